"""Who judges which words of a pool, and in what order."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations


def assign(words: list[str], people: list[str], overlap: float, seed: str) -> Iterator[tuple[str, int, str]]:
    """Annotator, position and word. Loads differ by one at most, and those who have met least share the next word."""
    shuffler = random.Random(seed)
    shares: dict[str, list[str]] = {name: [] for name in people}
    met: Counter[frozenset[str]] = Counter()
    for n, word in enumerate(shuffler.sample(words, len(words))):
        team: list[str] = []
        for _ in range(int((n + 1) * overlap + 0.5) - int(n * overlap + 0.5)):
            free = (name for name in people if name not in team)
            team.append(min(free, key=lambda one: (len(shares[one]), sum(met[frozenset((one, t))] for t in team))))
            shares[team[-1]].append(word)
        met.update(map(frozenset, combinations(team, 2)))
    for name, share in shares.items():
        yield from ((name, position, word) for position, word in enumerate(shuffler.sample(share, len(share))))

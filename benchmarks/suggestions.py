"""How many DEOs a simulated annotator finds in 300 judgements, in each order of the queue.

    python benchmarks/suggestions.py CORPUS SHIFTERS.csv

CORPUS is in the workspace. The annotator starts with no labels, and answers DEO for the published DEOs and for the
lemmas whose `shifter` is `yes`. The learner sees the answers after every ten.
"""

import argparse
import time
from pathlib import Path

from deoexplore import Workspace
from deoexplore.knowledge.catalogue import Resources
from deoexplore.labels.gold import MAJORITY, Gold, Use
from deoexplore.labels.judgements import PUBLISHED
from deoexplore.lexicon.suggestions.suggester import Suggester
from deoexplore.tables import read_table

JUDGEMENTS, ROUND = 300, 10


class NoResources(Resources):
    def location(self, name: str) -> None:
        return None


def simulate(suggester: Suggester, deos: set[str]) -> str:
    uses, expected, started = [], 0.0, time.process_time()
    for _ in range(JUDGEMENTS // ROUND):
        table = suggester.table(Gold(suggester.run.corpus.language.code, uses), ROUND)
        uses += [Use(word, "", "deo" if word in deos else "non-deo", MAJORITY) for word in table["word"]]
        expected += table["probability"].sum()
    found = {use.word for use in uses} & deos
    unranked, each = found - set(suggester.run.ranking["word"]), (time.process_time() - started) * ROUND / JUDGEMENTS
    return f"{len(found)} ({len(unranked)} below the cut-offs; expected {expected:.0f}; {each:.2f} CPU s a round)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("shifters", type=Path)
    arguments, workspace = parser.parse_args(), Workspace()
    shifters = read_table(arguments.shifters, ["lemma", "shifter"])
    run = workspace.run(arguments.corpus, method="rate")
    deos = {*shifters["lemma"][shifters["shifter"] == "yes"]}
    deos |= workspace.labels.gold(run.corpus.language.code, PUBLISHED).deos
    for method in ("certainty", "rate"):
        ranking = workspace.run(arguments.corpus, method=method, unit="lemma").ranking
        print(f"{method} order: {ranking['word'].head(JUDGEMENTS).isin(deos).sum()}")
    present = " and ".join(filter(workspace.resources.has, ["wordnet", "catvar"]))
    for title, resources in {
        "no resources": NoResources(Path()),
        present or "no resources": workspace.resources,
    }.items():
        started = time.process_time()
        suggester = Suggester(run, resources)
        suggester.describe()
        described = f"{len(suggester.words):,} words described in {time.process_time() - started:.1f} CPU s"
        print(f"learning, with {title}: {simulate(suggester, deos)}; {described}")


if __name__ == "__main__":
    main()

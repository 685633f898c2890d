"""Named versions of the gold list, which later judgements do not change."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

import orjson
import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels.database import now
from deoexplore.labels.gold import Gold, Use, Vote
from deoexplore.labels.judgements import PUBLISHED, parse_name, parse_note
from deoexplore.labels.store import Labels

FORMAT = 1
_LISTED = ["name", "language", "items", "deos", "hash", "time", "note"]


class FrozenGold:
    """`frozen[name]` is that version's gold list."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels
        self._load = lru_cache(maxsize=4)(self._read)

    def freeze(self, name: str, language: str = "en", annotators: Collection[str] = (), note: str = "") -> Gold:
        """Keep the gold list as it is now, with who said what. A name is used once."""
        name, gold = parse_name(name, "version"), self.labels.gold(language, annotators)
        if not (items := len(gold.table())):
            raise DeoError(f"The gold list for {language!r} is empty. Label some words before you freeze it.")
        row = {"name": name, "language": gold.language, "items": items, "deos": len(gold.deos), "hash": gold.hash}
        row |= {"time": now(), "note": parse_note(note), "uses": orjson.dumps(self._uses(gold)).decode()}
        with self.labels.database.write() as db:
            if db.table("gold_versions").count_where("name = ?", [name]):
                raise DeoError(f"A version called {name!r} is frozen already, and never changes. Choose a new name.")
            db.table("gold_versions").insert(row)
        return self[name]

    def table(self, language: str | None = None) -> pd.DataFrame:
        """The versions, oldest first."""
        query = f"SELECT {', '.join(_LISTED)} FROM gold_versions WHERE language = coalesce(?, language) ORDER BY rowid"
        with self.labels.database.read() as db:
            return pd.DataFrame(db.execute(query, [language]).fetchall(), columns=_LISTED)

    def __getitem__(self, name: str) -> Gold:
        versions = self.table()
        listed = versions[versions["name"] == parse_name(name, "version")]
        if listed.empty:
            known = ", ".join(versions["name"]) or "none yet; `deoexplore gold freeze NAME` makes one"
            raise DeoError(f"No frozen gold is called {name!r}. Frozen versions: {known}.")
        return self._load(*listed[["name", "hash", "time"]].iloc[0])

    def _read(self, name: str, *identity: str) -> Gold:
        """After a restore a name may mean another version, so the cache is keyed by hash and time as well."""
        version = self._version(name)
        uses = (
            Use(use["word"], use["frame"], use["label"], use["basis"], tuple(map(_vote, use["judgements"])))
            for use in version["uses"]
        )
        return Gold(version["language"], uses, version["name"])

    def provenance(self, gold: Gold) -> str:
        """A frozen version, or the gold list now, as JSON with every judgement behind it."""
        if gold.version:
            version = self._version(gold.version)
        else:
            version = {"language": gold.language, "hash": gold.hash, "time": now(), "uses": self._uses(gold)}
        return orjson.dumps({"format": FORMAT, **version}, option=orjson.OPT_INDENT_2).decode()

    def diff(self, before: str, after: str | None = None) -> pd.DataFrame:
        """What changed from one version to another, or to the gold list now."""
        earlier = self[before]
        return changes(earlier, self[after] if after else self.labels.gold(earlier.language))

    def _version(self, name: str) -> dict[str, Any]:
        with self.labels.database.read() as db:
            row = db.table("gold_versions").get(name)
        return row | {"uses": orjson.loads(row["uses"])}

    def _uses(self, gold: Gold) -> list[dict[str, Any]]:
        details = {}
        for adjudication in (False, True):
            table = self.labels.standing(gold.language, {*gold.annotators, *PUBLISHED}, adjudication=adjudication)
            for _, word, frame, label, annotator, note, time in table.to_numpy().tolist():
                details[word, frame, Vote(annotator, label, adjudication)] = {"note": note, "time": time}
        uses = []
        for word, frame, label, basis, votes in gold:
            judgements = [vote._asdict() | details.get((word, frame, vote), {}) for vote in votes]
            uses.append({"word": word, "frame": frame, "label": label, "basis": basis, "judgements": judgements})
        return uses


def changes(before: Gold, after: Gold) -> pd.DataFrame:
    """The uses that were added, removed or relabelled between two gold lists."""
    if before.language != after.language:
        raise DeoError(f"These lists are for {before.language!r} and {after.language!r}. Choose two of one language.")
    both = before.table().merge(after.table(), "outer", ["language", "word", "frame"], sort=True).fillna("")
    both = both.rename(columns={"label_x": "before", "label_y": "after"})
    change = pd.Series("relabelled", both.index).mask(both["before"] == "", "added")
    both["change"] = change.mask(both["after"] == "", "removed")
    return both[both["before"] != both["after"]].reset_index(drop=True)


def _vote(judgement: dict[str, Any]) -> Vote:
    return Vote(judgement["annotator"], judgement["label"], judgement["adjudication"])

"""Named versions of the gold list, which later judgements do not change."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

import orjson
import pandas as pd

from deoexplore.errors import DeoError
from deoexplore.labels.details import DETAILS, Details
from deoexplore.labels.gold import Gold, Use
from deoexplore.labels.judgements import PUBLISHED, parse_name, parse_note
from deoexplore.labels.store import Labels
from deoexplore.labels.times import now
from deoexplore.labels.verdicts import Vote

FORMAT = 1
_LISTED = ["name", "language", "items", "deos", "hash", "time", "note"]


class FrozenGold:
    """`frozen[name]` is that version's gold list."""

    def __init__(self, labels: Labels) -> None:
        self.labels = labels

    def freeze(
        self, name: str, language: str = "en", annotators: Collection[str] = (), note: str | None = None
    ) -> Gold:
        """Keep the gold list as it is now, with who said what, and return it.

        Args:
            name: A name that no version has yet.
            annotators: Count only these people's judgements.
            note: What the version is for.

        Example:
            ws.study.frozen.freeze("first", note="before the second round").hash
        """
        name = parse_name(name, "version")
        self.labels.check_annotators(annotators)
        gold = self.labels.gold(language, annotators)
        items = len(gold.table())
        if not items:
            raise DeoError(f"The gold list for {language!r} is empty. Label some words before you freeze it.")
        row = {
            "name": name,
            "language": gold.language,
            "items": items,
            "deos": len(gold.deos),
            "hash": gold.hash,
            "time": now(),
            "note": parse_note(note),
            "uses": orjson.dumps(self._records(gold)).decode(),
        }
        with self.labels.database.write() as db:
            versions = db.table("gold_versions")
            if versions.count_where("name = ?", [name]):
                raise DeoError(f"A version called {name!r} is frozen already, and never changes. Choose a new name.")
            versions.insert(row)
        return self[name]

    def table(self, language: str | None = None) -> pd.DataFrame:
        """The versions, or those of one language, oldest first."""
        with self.labels.database.read() as db:
            rows = list(db.table("gold_versions").rows_where(select=", ".join(_LISTED), order_by="rowid"))
        if language:
            wanted = self.labels.language(language).code
            rows = [row for row in rows if self.labels.language(row["language"]).code == wanted]
        return pd.DataFrame(rows, columns=_LISTED)

    def __getitem__(self, name: str) -> Gold:
        versions = self.table()
        listed = versions[versions["name"] == parse_name(name, "version")]
        if listed.empty:
            known = ", ".join(versions["name"]) or "none yet"
            raise DeoError(f"No frozen gold is called {name!r}. Frozen versions: {known}.")
        # After a restore a name may mean another version, so the hash and time are part of the key.
        name, digest, time = listed[["name", "hash", "time"]].iloc[0]
        return self.labels.cache.get((FrozenGold, name, digest, time), lambda: self._read(name))

    def _read(self, name: str) -> Gold:
        version = self._version(name)
        language = self.labels.language(version["language"]).code
        spelled = cache(self.labels.name)
        uses = (_use(record, spelled) for record in version["uses"])
        return Gold(language, uses, version["name"], frozen_code=version["language"])

    def provenance(self, gold: Gold) -> str:
        """A frozen version, or the gold list now, as JSON with every judgement behind it."""
        if gold.version:
            version = self._version(gold.version)
        else:
            version = {"language": gold.language, "hash": gold.hash, "time": now(), "uses": self._records(gold)}
        return orjson.dumps({"format": FORMAT, **version}, option=orjson.OPT_INDENT_2).decode()

    def diff(self, before: str, after: str | None = None) -> pd.DataFrame:
        """What changed from one version to another, or to the gold list now.

        Example:
            ws.study.frozen.diff("first")[["word", "before", "after"]]
        """
        earlier = self[before]
        return changes(earlier, self[after] if after else self.labels.gold(earlier.language))

    def _version(self, name: str) -> dict[str, Any]:
        with self.labels.database.read() as db:
            row = db.table("gold_versions").get(name)
        return row | {"uses": orjson.loads(row["uses"])}

    def _records(self, gold: Gold) -> list[dict[str, Any]]:
        """Each use with its judgements. Their notes and times are not part of a gold list, so they are looked up."""
        standing = self.labels.standing(gold.language, {*gold.annotators, *PUBLISHED}, adjudication=None)
        columns = ["word", "frame", "annotator", "adjudication", "label", "note", "time"]
        remarks = {tuple(key): (note, time) for *key, note, time in standing[columns].to_numpy().tolist()}

        def record(word: str, vote: Vote) -> dict[str, Any]:
            note, time = remarks.get((word, vote.frame, vote.annotator, vote.adjudication, vote.label), ("", ""))
            who = {"annotator": vote.annotator, "label": vote.label, "adjudication": vote.adjudication}
            details = {name: value for name, value in vote.details._asdict().items() if value}
            return {**who, "note": note, "time": time, "frame": vote.frame, **details}

        return [
            {
                "word": use.word,
                "frame": use.frame,
                "label": use.label,
                "basis": use.basis,
                "judgements": [record(use.word, vote) for vote in use.votes],
            }
            for use in gold
        ]


def changes(before: Gold, after: Gold) -> pd.DataFrame:
    """The uses that were added, removed or relabelled between two gold lists."""
    if before.language != after.language:
        raise DeoError(f"These lists are for {before.language!r} and {after.language!r}. Choose two of one language.")
    old, new = ({(row.word, row.frame): row.label for row in gold.table().itertuples()} for gold in (before, after))
    rows = []
    for use in sorted(old.keys() | new.keys()):
        if old.get(use) != new.get(use):
            change = "added" if use not in old else "removed" if use not in new else "relabelled"
            rows.append((after.language, *use, old.get(use, ""), new.get(use, ""), change))
    return pd.DataFrame(rows, columns=["language", "word", "frame", "before", "after", "change"], dtype="str")


def _use(record: dict[str, Any], spelled: Callable[[str], str]) -> Use:
    """A stored use, with each name as the workspace spells it. Its label is always the one that was frozen.

    Version 0.1 stored no frame with a judgement, and took *anna* and *Anna* for two. Their newer judgement counts.
    """
    votes: dict[tuple[str, bool, str], Vote] = {}
    times: dict[tuple[str, bool, str], str] = {}
    for one in record["judgements"]:
        details = Details(*(one.get(name, "") for name in DETAILS))
        frame = one.get("frame", record["frame"])
        vote = Vote(spelled(one["annotator"]), one["label"], one["adjudication"], frame, details)
        whose = vote.annotator, vote.adjudication, vote.frame
        if one["time"] >= times.get(whose, ""):
            votes[whose], times[whose] = vote, one["time"]
    return Use(record["word"], record["frame"], record["label"], record["basis"], tuple(votes.values()))

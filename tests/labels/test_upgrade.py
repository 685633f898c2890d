"""A database in format 1, as version 0.1 wrote it, opens with nothing lost."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from deoexplore.labels.database import APPLICATION_ID, SCHEMA
from deoexplore.study.report_subject import pools_behind

JUDGEMENTS = [
    ("en", "ready", "to", "deo", "Anna", 2024),
    ("en", "ready", "", "non-deo", "B", 2024),
    ("en", "ready", "", "non-deo", "C", 2024),
    ("en", "tame", "of", "deo", "B", 2024),
    ("en", "tame", "", "non-deo", "B", 2024),
    ("en", "shun", "", "deo", "Anna", 2024),
    ("en", "shun", "", "other", "anna", 2020),
    ("eng", "balk", "", "deo", "ANNA", 2024),
    ("en-us", "spurn", "", "deo", "B", 2024),
]
FROZEN_HASH = sha256(b"en-us\tspurn\t\tdeo\n").hexdigest()


@pytest.fixture
def upgraded(workspace):
    workspace.folder.mkdir()
    with closing(sqlite3.connect(workspace.database.path)) as db, db:
        for script in sorted(SCHEMA.glob("1-*.sql")):
            db.executescript(script.read_text(encoding="utf-8"))
        db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1")
        for number, (*judgement, year) in enumerate(JUDGEMENTS):
            row = [f"token {number}", *judgement, f"note {number}", f"{year}-01-01T00:00:00Z"]
            db.execute("INSERT INTO judgements VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, '', 0, NULL)", row)

        db.execute("INSERT INTO pools VALUES ('round', 'en-us', 5, 1, 0, '[\"tiny: rate\"]', '2024-01-01T00:00:00Z')")
        for name, position, word in [("anna", 0, "sing"), ("anna", 1, "shun"), ("Anna", 0, "hum"), ("Anna", 1, "sing")]:
            db.execute("INSERT INTO pool_assignments VALUES ('round', ?, ?, ?)", [name, position, word])

        said = [
            {"annotator": name, "label": label, "adjudication": False, "note": "", "time": time}
            for name, label, time in [("B", "deo", "2024"), ("anna", "deo", "2024"), ("Anna", "other", "2020")]
        ]
        uses = json.dumps([{"word": "spurn", "frame": "", "label": "deo", "basis": "majority", "judgements": said}])
        db.execute("INSERT INTO gold_versions VALUES ('first', 'en-us', ?, '2025', '', 1, 1, ?)", [FROZEN_HASH, uses])
    return workspace


def test_names_and_languages_are_joined_under_their_first_spelling(upgraded):
    assert upgraded.labels.annotators() == ["Anna", "B", "C"]
    assert set(upgraded.labels.history()["note"]) == {f"note {number}" for number in range(len(JUDGEMENTS))}
    annas = upgraded.labels.standing("en", "anna")
    assert dict(annas[["word", "label"]].to_numpy()) == {"ready": "deo", "balk": "deo", "shun": "deo"}
    pool = upgraded.pools["round"]
    assert (pool.language, pool.assigned) == ("en", {"Anna": ["hum", "sing", "shun"]})


def test_a_frozen_version_keeps_its_rows_and_hash(upgraded):
    frozen = upgraded.study.gold(frozen="first")
    assert (frozen.hash, frozen.language) == (FROZEN_HASH, "en")
    assert upgraded.study.frozen.table("en")["name"].tolist() == ["first"]


def test_a_frozen_version_has_one_anna_and_the_pools_of_its_time(upgraded):
    agreement = upgraded.study.agreement(frozen="first")
    assert (agreement.annotators, agreement.estimates["raw_agreement"].value) == (["Anna", "B"], 1)
    pools = pools_behind(upgraded.labels, upgraded.study.gold(frozen="first"), "tiny")
    assert [pool.name for pool in pools] == ["round"]


def test_a_command_shows_what_the_upgrade_changed_and_nothing_later(upgraded, cli):
    upgraded.labels.add("hum", "deo", "B")
    assert [(row["word"], row["before"], row["after"]) for row in cli.rows("gold", "rule-changes")] == [
        ("balk", "", "deo"),
        ("ready", "deo", "non-deo"),
        ("shun", "disputed", "deo"),
        ("spurn", "", "deo"),
    ]
    assert upgraded.labels.gold().frames("tame") == {"of": "deo", "": "non-deo"}

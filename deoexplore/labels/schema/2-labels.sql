-- The functions name_key, joined_language, joined_word and joined_queue are in `labels/upgrade.py`.

-- Each person's name, as it was first spelled.
CREATE TABLE annotators (
    key TEXT PRIMARY KEY,                           -- the name without its case
    name TEXT NOT NULL
);
INSERT OR IGNORE INTO annotators SELECT name_key(annotator), annotator FROM judgements ORDER BY id;
INSERT OR IGNORE INTO annotators SELECT name_key(annotator), annotator FROM pool_assignments;

-- The log is made anew, because SQLite cannot change a CHECK.
DROP VIEW not_undone;
DROP TRIGGER the_last_judgement_stands;
CREATE TEMPORARY TABLE old_judgements AS SELECT * FROM judgements;

-- What stood at the upgrade, as it was then spelled. It is kept to show which gold labels the upgrade changed.
CREATE TABLE standing_in_format_1 AS SELECT id, language, annotator FROM standing;

DROP TABLE judgements;
DELETE FROM standing;

-- Every judgement, adjudication, withdrawal and undo, in the order they were made. Rows are only ever appended.
CREATE TABLE judgements (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,                     -- a repeated send has the same token, and counts once
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    frame TEXT NOT NULL,
    label TEXT CHECK (label IN ('deo', 'non-deo', 'other', 'withdrawn')),
    annotator TEXT NOT NULL,
    note TEXT NOT NULL,
    time TEXT NOT NULL,
    run TEXT NOT NULL,
    adjudication INTEGER NOT NULL,                  -- 1 if it settles the gold label
    undoes INTEGER UNIQUE REFERENCES judgements,    -- an undo has this, and no label
    word_class TEXT NOT NULL DEFAULT '',
    argument TEXT NOT NULL DEFAULT '',
    strictness TEXT NOT NULL DEFAULT '',
    example TEXT NOT NULL DEFAULT '',
    part_of INTEGER REFERENCES judgements,          -- the correction that made this withdrawal, and is undone with it
    CHECK ((label IS NULL) <> (undoes IS NULL))
);
INSERT INTO judgements (id, token, language, word, frame, label, annotator, note, time, run, adjudication, undoes)
SELECT id, token, joined_language(language), joined_word(language, word), joined_word(language, frame), label,
    annotators.name, note, time, run, adjudication, undoes
FROM old_judgements JOIN annotators ON key = name_key(annotator);

CREATE INDEX judgements_by_word ON judgements (language, word, frame, annotator);
CREATE INDEX judgements_by_annotator ON judgements (annotator, language, adjudication);
CREATE INDEX judgements_by_correction ON judgements (part_of) WHERE part_of IS NOT NULL;

CREATE TRIGGER judgements_are_never_changed BEFORE UPDATE ON judgements
BEGIN SELECT RAISE(ABORT, 'judgements are only ever appended'); END;
CREATE TRIGGER judgements_are_never_deleted BEFORE DELETE ON judgements
BEGIN SELECT RAISE(ABORT, 'judgements are only ever appended'); END;

-- The judgements and withdrawals that have not been undone; then the judgements alone.
CREATE VIEW steps AS
SELECT * FROM judgements AS made
WHERE label IS NOT NULL AND NOT EXISTS (SELECT 1 FROM judgements WHERE undoes = made.id);
CREATE VIEW not_undone AS SELECT * FROM steps WHERE label <> 'withdrawn';

INSERT INTO standing
SELECT language, word, frame, annotator, adjudication, label, max(id) FROM steps
GROUP BY language, word, frame, annotator, adjudication;

CREATE TRIGGER the_last_step_stands AFTER INSERT ON judgements
BEGIN
    DELETE FROM standing
    WHERE (language, word, frame, annotator, adjudication)
        = (new.language, new.word, new.frame, new.annotator, new.adjudication);
    INSERT INTO standing SELECT * FROM (
        SELECT language, word, frame, annotator, adjudication, label, id FROM steps
        WHERE (language, word, frame, annotator) = (new.language, new.word, new.frame, new.annotator)
            AND +adjudication = new.adjudication    -- the plus keeps SQLite on the index by word
        ORDER BY id DESC LIMIT 1
    ) WHERE label <> 'withdrawn';
END;

-- Where joining leaves one person two judgements of a use, the newer stands, even if the older was imported after it.
INSERT INTO judgements (token, language, word, frame, label, annotator, note, time, run, adjudication)
SELECT hex(randomblob(16)), language, word, frame, label, annotator, note, time, run, adjudication
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY language, word, frame, annotator, adjudication ORDER BY time DESC, id DESC
    ) AS recency
    FROM judgements WHERE id IN (SELECT id FROM standing_in_format_1)
)
WHERE recency = 1 AND id NOT IN (SELECT id FROM standing);

-- A person who was in a pool under two spellings gets both shares.
CREATE TEMPORARY TABLE old_assignments AS SELECT * FROM pool_assignments;
DELETE FROM pool_assignments;
INSERT INTO pool_assignments (pool, annotator, position, word)
SELECT pool, name, row_number() OVER (PARTITION BY pool, name ORDER BY min(position), word) - 1, word
FROM old_assignments JOIN annotators ON key = name_key(annotator)
GROUP BY pool, name, word;

UPDATE pools SET language = joined_language(language);
UPDATE skips SET queue = joined_queue(
    queue, (SELECT name FROM annotators WHERE key = name_key(json_extract(queue, '$[2]')))
);

DROP TABLE old_judgements;
DROP TABLE old_assignments;

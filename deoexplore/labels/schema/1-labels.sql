-- Every judgement, adjudication and undo, in the order they were made. Rows are only ever appended.
CREATE TABLE judgements (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,                     -- a repeated send has the same token, and counts once
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    frame TEXT NOT NULL,
    label TEXT CHECK (label IN ('deo', 'non-deo', 'other')),
    annotator TEXT NOT NULL,
    note TEXT NOT NULL,
    time TEXT NOT NULL,
    run TEXT NOT NULL,
    adjudication INTEGER NOT NULL,                  -- 1 if it settles the gold label
    undoes INTEGER UNIQUE REFERENCES judgements,    -- an undo has this, and no label
    CHECK ((label IS NULL) <> (undoes IS NULL))
);
CREATE INDEX judgements_by_word ON judgements (language, word, frame, annotator);
CREATE INDEX judgements_by_annotator ON judgements (annotator, language, adjudication);

CREATE TRIGGER judgements_are_never_changed BEFORE UPDATE ON judgements
BEGIN SELECT RAISE(ABORT, 'judgements are only ever appended'); END;
CREATE TRIGGER judgements_are_never_deleted BEFORE DELETE ON judgements
BEGIN SELECT RAISE(ABORT, 'judgements are only ever appended'); END;

CREATE VIEW not_undone AS
SELECT * FROM judgements AS made
WHERE label IS NOT NULL AND NOT EXISTS (SELECT 1 FROM judgements WHERE undoes = made.id);

-- Each annotator's last judgement of each word and frame. The trigger below keeps it; nothing else writes to it.
CREATE TABLE standing (
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    frame TEXT NOT NULL,
    annotator TEXT NOT NULL,
    adjudication INTEGER NOT NULL,
    label TEXT NOT NULL,
    id INTEGER NOT NULL REFERENCES judgements,
    PRIMARY KEY (language, word, frame, annotator, adjudication)
) WITHOUT ROWID;

CREATE TRIGGER the_last_judgement_stands AFTER INSERT ON judgements
BEGIN
    DELETE FROM standing
    WHERE (language, word, frame, annotator, adjudication)
        = (new.language, new.word, new.frame, new.annotator, new.adjudication);
    INSERT INTO standing
    SELECT language, word, frame, annotator, adjudication, label, id FROM not_undone
    WHERE (language, word, frame, annotator) = (new.language, new.word, new.frame, new.annotator)
        AND +adjudication = new.adjudication        -- the plus keeps SQLite on the index by word
    ORDER BY id DESC LIMIT 1;
END;

-- Frozen versions of the gold list.
CREATE TABLE gold_versions (
    name TEXT PRIMARY KEY,
    language TEXT NOT NULL,
    hash TEXT NOT NULL,
    time TEXT NOT NULL,
    note TEXT NOT NULL,
    items INTEGER NOT NULL,
    deos INTEGER NOT NULL,
    uses TEXT NOT NULL                              -- JSON: each word and frame, with its label and who said what
);

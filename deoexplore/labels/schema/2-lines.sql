-- Each NPI token that has been judged or handed out, with enough of its text to do without its corpus.
CREATE TABLE lines (
    key TEXT PRIMARY KEY,                           -- made from the document's text and the token's number in it
    id TEXT NOT NULL,                               -- the token's id at the time, which may since point elsewhere
    language TEXT NOT NULL,
    "left" TEXT NOT NULL,
    npi TEXT NOT NULL,
    "right" TEXT NOT NULL,
    repeated INTEGER NOT NULL                       -- 1 if its corpus had the same passage elsewhere too
);

-- Every judgement of a line, adjudication, withdrawal and undo, in order. Rows are only ever appended.
CREATE TABLE line_judgements (
    step INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,                     -- a repeated send has the same token, and counts once
    line TEXT NOT NULL REFERENCES lines,
    annotator TEXT NOT NULL,
    adjudication INTEGER NOT NULL,
    environment TEXT,                               -- or 'withdrawn'
    licenser TEXT NOT NULL DEFAULT '',
    place INTEGER NOT NULL DEFAULT 0,               -- -1 for the nearest such word on the left, 1 on the right
    note TEXT NOT NULL DEFAULT '',
    seed INTEGER,                                   -- of the random sample in which it was judged
    time TEXT NOT NULL,
    imported INTEGER NOT NULL DEFAULT 0,
    undoes INTEGER UNIQUE REFERENCES line_judgements,   -- an undo has this, and no environment
    CHECK ((environment IS NULL) <> (undoes IS NULL))
);
CREATE INDEX line_judgements_by_line ON line_judgements (line, annotator);
CREATE INDEX line_judgements_by_annotator ON line_judgements (annotator);

CREATE TRIGGER line_judgements_are_never_changed BEFORE UPDATE ON line_judgements
BEGIN SELECT RAISE(ABORT, 'judgements are only ever appended'); END;
CREATE TRIGGER line_judgements_are_never_deleted BEFORE DELETE ON line_judgements
BEGIN SELECT RAISE(ABORT, 'judgements are only ever appended'); END;

-- How far the log had come when a gold list was frozen, so that its report stays the same.
CREATE TABLE frozen_lines (
    version TEXT PRIMARY KEY,
    step INTEGER NOT NULL
);
CREATE TRIGGER freeze_lines AFTER INSERT ON gold_versions BEGIN
    INSERT INTO frozen_lines SELECT new.name, coalesce(max(step), 0) FROM line_judgements;
END;

-- Lines that were handed to some annotators, each with the guess of that time.
CREATE TABLE line_batches (
    name TEXT PRIMARY KEY,
    about TEXT NOT NULL,
    seed INTEGER,                                   -- if the lines are a random sample
    annotators TEXT NOT NULL,                       -- JSON: their names
    time TEXT NOT NULL
);
CREATE TABLE line_batch_lines (
    batch TEXT NOT NULL REFERENCES line_batches ON DELETE CASCADE,
    position INTEGER NOT NULL,
    line TEXT NOT NULL REFERENCES lines,
    environment TEXT NOT NULL,
    licenser TEXT NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (batch, position)
) WITHOUT ROWID;

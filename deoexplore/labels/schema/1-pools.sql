-- A pool keeps its own copy of each word's lines, so it outlives the corpus and all annotators see the same evidence.
CREATE TABLE pools (
    name TEXT PRIMARY KEY,
    language TEXT NOT NULL,
    depth INTEGER NOT NULL,
    overlap REAL NOT NULL,
    with_judged INTEGER NOT NULL,
    runs TEXT NOT NULL,                             -- JSON: the description of each run
    time TEXT NOT NULL
);

CREATE TABLE pool_words (
    pool TEXT NOT NULL REFERENCES pools ON DELETE CASCADE,
    word TEXT NOT NULL,
    corpus TEXT NOT NULL,                           -- where the lines came from
    lines TEXT NOT NULL,                            -- JSON: concordance lines, cut up for display
    PRIMARY KEY (word, pool)
);

CREATE TABLE pool_assignments (
    pool TEXT NOT NULL REFERENCES pools ON DELETE CASCADE,
    annotator TEXT NOT NULL,
    position INTEGER NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (pool, annotator, position)
) WITHOUT ROWID;

-- Words that an annotator has put off until the end of a queue. A skip is no judgement.
CREATE TABLE skips (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    queue TEXT NOT NULL,                            -- names the annotator and the language too
    word TEXT NOT NULL,
    after INTEGER NOT NULL                          -- the id of the last judgement then, which orders undo
);
CREATE INDEX skips_by_queue ON skips (queue);

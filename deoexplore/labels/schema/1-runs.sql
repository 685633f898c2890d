-- A saved run is its recipe, from which the ranking is computed again whenever it is opened.
CREATE TABLE runs (
    name TEXT PRIMARY KEY,
    corpus TEXT NOT NULL,
    recipe TEXT NOT NULL,                           -- JSON: the options that were given
    time TEXT NOT NULL
);

-- A saved run keeps its ranking, its counts and what it was made from. One of format 1 gets them when first opened.
ALTER TABLE runs ADD COLUMN about TEXT;             -- JSON: settings, notices, and what the run was made from
ALTER TABLE runs ADD COLUMN ranking BLOB;           -- Parquet
ALTER TABLE runs ADD COLUMN counts BLOB;            -- Parquet

-- The default method was `rate` when these were saved.
UPDATE runs SET recipe = json_insert(recipe, '$.method', 'rate');

-- Each pool as a report describes it.
CREATE VIEW pool_summaries AS
SELECT name, language, depth, overlap, with_judged, runs, time,
    (SELECT json_group_array(DISTINCT annotator) FROM pool_assignments WHERE pool = name) AS annotators,
    (SELECT json_group_array(DISTINCT word) FROM pool_assignments WHERE pool = name) AS words
FROM pools;

-- The pools that there were when a gold list was frozen, so that its report stays the same when pools come and go.
CREATE TABLE frozen_pools AS
SELECT gold_versions.name AS version, pool_summaries.*
FROM gold_versions JOIN pool_summaries ON pool_summaries.language = joined_language(gold_versions.language)
WHERE pool_summaries.time <= gold_versions.time;

CREATE TRIGGER freeze_pools AFTER INSERT ON gold_versions BEGIN
    INSERT INTO frozen_pools SELECT new.name, * FROM pool_summaries WHERE language = new.language;
END;

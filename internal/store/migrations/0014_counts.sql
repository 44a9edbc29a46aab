-- How many tasks and records each source has, so that its status reads a few rows however many there are.
-- A task's label is its kind and outcome, and run 0 holds the sum of all runs. A record's is its state and records.filled.
CREATE TABLE counts (
    source TEXT NOT NULL,
    topic  TEXT NOT NULL,
    run    BIGINT NOT NULL,
    label  TEXT NOT NULL,
    n      BIGINT NOT NULL,
    PRIMARY KEY (source, topic, run, label)
) {narrow};

-- The counters that a source holds of each series of document numbers. Repeats is JSON, and held a roaring bitmap.
CREATE TABLE series (
    source   TEXT NOT NULL,
    name     TEXT NOT NULL,
    held     {blob} NOT NULL,
    repeats  TEXT NOT NULL,
    has_gaps BOOLEAN NOT NULL,
    PRIMARY KEY (source, name)
) {narrow};
CREATE INDEX series_gaps ON series (source, has_gaps) WHERE has_gaps;

-- Triggers note each change here, and the transaction moves its own into counts and series before it commits.
-- PostgreSQL would take quadratic time to update one row of counts again and again in a transaction.
CREATE TABLE count_changes (
    source TEXT NOT NULL,
    topic  TEXT NOT NULL,
    run    BIGINT NOT NULL,
    label  TEXT NOT NULL,
    n      BIGINT NOT NULL,
    writer BIGINT NOT NULL DEFAULT {writer}
);

-- A merged record is a copy of a document that is stored under another URL.
ALTER TABLE records ADD COLUMN merged BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE records SET merged = TRUE WHERE id IN (SELECT record FROM matches) AND NOT EXISTS (
    SELECT 1 FROM memberships JOIN documents ON documents.id = document
    WHERE record = records.id AND documents.public_id = records.public_id);

INSERT INTO count_changes (source, topic, run, label, n)
SELECT source, 'tasks', run, kind || ' ' || outcome, count(*) FROM tasks GROUP BY 1, 3, 4
UNION ALL
SELECT source, 'records', 0, CASE WHEN excluded <> '' THEN 'excluded ' WHEN merged THEN 'merged ' ELSE 'stored ' END || filled, count(*)
FROM records GROUP BY 1, 4
UNION ALL
SELECT source, 'numbers', 0, number, 1 FROM records WHERE number <> '';

DROP INDEX records_source;
CREATE INDEX records_source ON records (source, id);

-- The documents whose references must be resolved again.
CREATE TABLE due (
    document BIGINT PRIMARY KEY
);

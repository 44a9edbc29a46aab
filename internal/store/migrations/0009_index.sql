-- The search index lives beside the database, and follows the change feed.
DROP TABLE IF EXISTS terms;
DROP TABLE IF EXISTS vocabularies;
DROP TABLE IF EXISTS passages;
ALTER TABLE documents DROP COLUMN day;
ALTER TABLE documents DROP COLUMN title_length;
ALTER TABLE documents DROP COLUMN tags;

-- A random mark for the first change of each transaction, by which a follower knows a restored backup.
CREATE TABLE feed_marks (
    seq  BIGINT PRIMARY KEY,
    mark TEXT NOT NULL
);
INSERT INTO feed_marks VALUES (0, CAST(random() AS VARCHAR));

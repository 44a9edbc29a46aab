-- GIN keeps no positions, so a phrase must be checked in every row that has all
-- its terms. Doing that in a tsvector means fetching it from TOAST, so terms only
-- feeds the index, and the check is a substring search in text, which stays in the row.
CREATE TABLE passages (
    document BIGINT NOT NULL,
    title    BOOLEAN NOT NULL,
    text     TEXT NOT NULL,
    terms    TSVECTOR NOT NULL
) WITH (toast_tuple_target = 128);
ALTER TABLE passages ALTER text SET STORAGE PLAIN, ALTER terms SET STORAGE EXTERNAL;
CREATE INDEX passages_document ON passages (document);
CREATE INDEX passages_terms ON passages USING gin (terms);
CREATE INDEX passages_title ON passages USING gin (terms) WHERE title;

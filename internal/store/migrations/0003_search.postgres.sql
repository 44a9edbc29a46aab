-- GIN finds the documents that have all of a phrase's terms. The terms themselves
-- are never read again, so they are kept out of the rows, which a search scans.
CREATE TABLE vocabularies (
    document BIGINT NOT NULL,
    title    BOOLEAN NOT NULL,
    terms    TSVECTOR NOT NULL
) WITH (toast_tuple_target = 128);
ALTER TABLE vocabularies ALTER terms SET STORAGE EXTERNAL;
CREATE INDEX vocabularies_document ON vocabularies (document);
CREATE INDEX vocabularies_terms ON vocabularies USING gin (terms);
CREATE INDEX vocabularies_title ON vocabularies USING gin (terms) WHERE title;

-- GIN keeps no positions, so a phrase is then sought in the text. That is several
-- times quicker than fetching a tsvector's positions from TOAST.
CREATE TABLE passages (
    document BIGINT NOT NULL,
    title    BOOLEAN NOT NULL,
    text     TEXT NOT NULL
);
ALTER TABLE passages ALTER text SET STORAGE PLAIN;
CREATE INDEX passages_document ON passages (document, title);

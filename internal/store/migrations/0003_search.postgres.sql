-- A tsvector holds few positions, so a document is cut into overlapping passages.
CREATE TABLE passages (
    document BIGINT NOT NULL,
    title    BOOLEAN NOT NULL,
    terms    TSVECTOR NOT NULL
);
CREATE INDEX passages_document ON passages (document);
CREATE INDEX passages_terms ON passages USING gin (terms);
CREATE INDEX passages_title ON passages USING gin (terms) WHERE title;

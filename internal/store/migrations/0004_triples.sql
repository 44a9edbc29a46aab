-- What each triple store was last sent of each document. A digest of 0 marks a write that may not have finished.
CREATE TABLE triples_sent (
    target    BIGINT NOT NULL,
    public_id TEXT NOT NULL,
    subject   TEXT NOT NULL,
    version   TEXT NOT NULL,
    digest    BIGINT NOT NULL,
    PRIMARY KEY (target, public_id)
) {narrow};

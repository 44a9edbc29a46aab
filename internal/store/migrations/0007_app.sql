-- Every table's source column holds a source's id. A removed source keeps its row without a name,
-- so that its id is never given again.
ALTER TABLE sources RENAME COLUMN name TO id;
ALTER TABLE sources ADD COLUMN name TEXT;
UPDATE sources SET name = id;
CREATE UNIQUE INDEX sources_name ON sources (name);

-- One row: the salted hash of the generated password, in base64.
CREATE TABLE credentials (
    salt TEXT NOT NULL,
    hash TEXT NOT NULL
);
INSERT INTO credentials SELECT value{json} ->> 'Salt', coalesce(value{json} ->> 'Hash', '') FROM notes WHERE topic = 'credential';

-- A token itself is never stored, so a copy of the database opens no session.
CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    data       {blob} NOT NULL,
    expires_at BIGINT NOT NULL
);

DELETE FROM notes WHERE topic = 'credential';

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

-- One row: when the raw layer was last pruned, in RFC 3339.
CREATE TABLE prunings (
    pruned_at TEXT NOT NULL
);
INSERT INTO prunings SELECT trim(value, '"') FROM notes WHERE topic = 'pruned';

-- What each source's last rebuild did, as JSON.
CREATE TABLE rebuilds (
    source TEXT PRIMARY KEY,
    report TEXT NOT NULL
);
INSERT INTO rebuilds SELECT source, value FROM notes WHERE topic = 'rebuilt';

DELETE FROM notes WHERE topic IN ('credential', 'pruned', 'rebuilt');

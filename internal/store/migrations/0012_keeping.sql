-- The documents and articles that users have collected. A collection is its items.
-- Document is a public id, which outlasts rebuilds and merges; kept is the item as it was then, in JSON.
CREATE TABLE collected (
    collection TEXT NOT NULL,
    document   TEXT NOT NULL,
    provision  TEXT NOT NULL,
    note       TEXT NOT NULL,
    kept       TEXT NOT NULL,
    place      BIGINT NOT NULL,
    PRIMARY KEY (collection, document, provision)
);

-- Saved searches with alerts: what was asked for, and what has been told, both in JSON.
CREATE TABLE subscriptions (
    id         TEXT PRIMARY KEY,
    definition TEXT NOT NULL,
    progress   TEXT NOT NULL
);

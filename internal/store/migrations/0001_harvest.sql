-- Moments are Unix seconds. {id} and {blob} are each database's own types.

CREATE TABLE sources (
    name       TEXT PRIMARY KEY,
    definition TEXT NOT NULL
);

-- What Acta remembers for itself, as JSON. The source is '' for the whole library.
CREATE TABLE notes (
    source TEXT NOT NULL,
    topic  TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (source, topic)
);

CREATE TABLE runs (
    id          {id},
    source      TEXT NOT NULL,
    started_at  BIGINT NOT NULL,
    finished_at BIGINT NOT NULL DEFAULT 0,
    revisit     BOOLEAN NOT NULL,
    walk        BOOLEAN NOT NULL,
    delay       BIGINT,
    max_pages   BIGINT NOT NULL,
    pages       BIGINT NOT NULL DEFAULT 0,
    requests    BIGINT NOT NULL DEFAULT 0,
    complete    BOOLEAN NOT NULL DEFAULT FALSE,
    report      TEXT NOT NULL DEFAULT ''
);
CREATE INDEX runs_source ON runs (source, id);

CREATE TABLE hosts (
    host       TEXT PRIMARY KEY,
    free_at_ms BIGINT NOT NULL
);

-- Every URL that a source has met. An empty outcome means that it waits for its turn.
CREATE TABLE frontier (
    id       {id},
    source   TEXT NOT NULL,
    url      TEXT NOT NULL,
    host     TEXT NOT NULL,
    role     TEXT NOT NULL,
    turn     BIGINT NOT NULL,
    barren   BIGINT NOT NULL,
    trail    BIGINT NOT NULL,
    listed   TEXT NOT NULL,
    run      BIGINT NOT NULL,
    outcome  TEXT NOT NULL,
    reason   TEXT NOT NULL,
    failures BIGINT NOT NULL,
    tried_at BIGINT NOT NULL,
    seen     TEXT NOT NULL,
    beyond   TEXT NOT NULL,
    UNIQUE (source, url)
);
CREATE INDEX frontier_queue ON frontier (source, host, turn, id) WHERE outcome = '';

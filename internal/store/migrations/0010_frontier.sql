-- Every request that a source has met. An empty outcome means that it waits for its turn.
-- The request is empty for a plain GET of the key. Request, cursor, listed, path, seen and content are JSON.
CREATE TABLE tasks (
    id          {id},
    source      TEXT NOT NULL,
    key         TEXT NOT NULL,
    host        TEXT NOT NULL,
    kind        TEXT NOT NULL,
    priority    BIGINT NOT NULL,
    request     TEXT NOT NULL DEFAULT '',
    list        TEXT NOT NULL DEFAULT '',
    page        BIGINT NOT NULL DEFAULT 0,
    cursor      TEXT NOT NULL DEFAULT '',
    listed      TEXT NOT NULL,
    day         TEXT NOT NULL,
    twin        BIGINT NOT NULL DEFAULT 0,
    path        TEXT NOT NULL DEFAULT '',
    run         BIGINT NOT NULL,
    first_run   BIGINT NOT NULL DEFAULT 0,
    checked_run BIGINT NOT NULL DEFAULT 0,
    tried_at    BIGINT NOT NULL,
    outcome     TEXT NOT NULL,
    code        TEXT NOT NULL,
    message     TEXT NOT NULL,
    gap         TEXT NOT NULL DEFAULT '',
    failures    BIGINT NOT NULL,
    seen        TEXT NOT NULL,
    doubt       TEXT NOT NULL DEFAULT '',
    body        BIGINT NOT NULL DEFAULT 0,
    content     TEXT NOT NULL DEFAULT '',
    UNIQUE (source, key)
);

-- The further pages of lists are left out. Each source's next run reads its lists to their end, and meets them again.
INSERT INTO tasks (source, key, host, kind, priority, list, listed, day, run, tried_at, outcome, code, message, failures, seen)
SELECT source, url, host, role,
    CASE turn WHEN 1 THEN 1 WHEN 2 THEN 2 WHEN 100003 THEN 5 ELSE 4 END,
    CASE role WHEN 'list' THEN url ELSE '' END,
    listed, coalesce(listed{json} ->> 'date', ''), run, tried_at,
    CASE outcome WHEN 'held' THEN '' WHEN 'spoiled' THEN 'kept' ELSE outcome END,
    CASE WHEN outcome = 'held' OR reason = '' AND failures = 0 THEN ''
        WHEN outcome = 'skipped' THEN 'out_of_scope'
        WHEN reason = '' OR reason LIKE 'HTTP 404%' OR reason LIKE 'HTTP 410%' THEN 'missing'
        WHEN reason LIKE 'stored without %' THEN 'parts_skipped'
        WHEN outcome IN ('failed', 'spoiled') THEN 'unreachable'
        ELSE 'parts_failed' END,
    CASE outcome WHEN 'held' THEN '' ELSE reason END,
    CASE WHEN failures > 1 THEN 1 ELSE failures END,
    seen
FROM frontier WHERE role <> 'list' OR turn = 100002 ORDER BY id;
DROP TABLE frontier;

CREATE INDEX tasks_queue ON tasks (source, host, priority, id) WHERE outcome = '';
-- A run reads only the tasks that it meets, however many the source has.
CREATE INDEX tasks_run ON tasks (source, run, kind, outcome);
CREATE INDEX tasks_unsettled ON tasks (source) WHERE outcome IN ('', 'skipped') OR failures > 0 OR kind NOT IN ('item', 'list');
CREATE INDEX tasks_held ON tasks (source, code) WHERE outcome = 'held';
CREATE INDEX tasks_gaps ON tasks (source) WHERE gap <> '';
CREATE INDEX tasks_doubts ON tasks (source, body) WHERE doubt <> '';
CREATE INDEX tasks_twins ON tasks (source, twin) WHERE twin <> 0;
CREATE INDEX tasks_pages ON tasks (source, list, page) WHERE kind = 'list';
CREATE INDEX tasks_unchecked ON tasks (source, checked_run, id) WHERE kind = 'item';
CREATE INDEX tasks_newest ON tasks (source, day DESC, first_run DESC, id) WHERE kind = 'item';

CREATE TABLE lists (
    source   TEXT NOT NULL,
    url      TEXT NOT NULL,
    expected BIGINT NOT NULL,
    held     BIGINT NOT NULL,
    slack    BIGINT NOT NULL,
    short    BOOLEAN NOT NULL,
    pages    BIGINT NOT NULL,
    template TEXT NOT NULL,
    PRIMARY KEY (source, url)
);

-- What each list, and each family of addresses, has shown: the hashes of rows and of texts.
CREATE TABLE shown (
    source TEXT NOT NULL,
    owner  BIGINT NOT NULL,
    hash   BIGINT NOT NULL,
    PRIMARY KEY (source, owner, hash)
) {narrow};

CREATE TABLE families (
    source TEXT NOT NULL,
    family BIGINT NOT NULL,
    empty_pages BIGINT NOT NULL,
    PRIMARY KEY (source, family)
) {narrow};

CREATE TABLE source_states (
    source       TEXT PRIMARY KEY,
    shape        TEXT NOT NULL,
    arrivals     TEXT NOT NULL,
    renders      BOOLEAN NOT NULL,
    unaudited    BOOLEAN NOT NULL,
    scheduled_at BIGINT NOT NULL
);
INSERT INTO source_states
SELECT source, value,
    coalesce((SELECT value FROM notes WHERE source = shapes.source AND topic = 'arrivals'), ''),
    EXISTS (SELECT 1 FROM notes WHERE source = shapes.source AND topic = 'renders'),
    TRUE, 0
FROM notes AS shapes WHERE topic = 'shape';

CREATE TABLE layouts (
    source TEXT PRIMARY KEY,
    memory TEXT NOT NULL
);
INSERT INTO layouts SELECT source, value FROM notes WHERE topic = 'layouts';

-- The first page of the list at each start URL, as last read well.
CREATE TABLE list_layouts (
    source TEXT NOT NULL,
    url    TEXT NOT NULL,
    layout TEXT NOT NULL,
    PRIMARY KEY (source, url)
);
INSERT INTO list_layouts SELECT source, substr(topic, length('list at ') + 1), value FROM notes WHERE topic LIKE 'list at %';

DROP TABLE notes;

ALTER TABLE runs RENAME COLUMN complete TO lists_whole;
ALTER TABLE runs ADD COLUMN since TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN cancelled BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE runs ADD COLUMN caught_up BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE runs ADD COLUMN scans_began BIGINT NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN scans_after BIGINT NOT NULL DEFAULT 0;
UPDATE runs SET lists_whole = FALSE, cancelled = (finished_at = 0);

-- What the library knows of itself, in one row. The identity is empty until it is first needed.
CREATE TABLE library (
    identity  TEXT NOT NULL,
    pruned_at BIGINT NOT NULL
);
INSERT INTO library SELECT coalesce(max(replace(value, '"', '')), ''), 0 FROM notes WHERE topic = 'identity';

-- How far each webhook, MySQL database and triple store has followed the changes.
CREATE TABLE followers (
    name          TEXT PRIMARY KEY,
    seq           BIGINT NOT NULL,
    record        BIGINT NOT NULL,
    settings      TEXT NOT NULL,
    last_document TEXT NOT NULL
);
INSERT INTO followers SELECT topic, CAST(value AS BIGINT), 0, '', '' FROM notes WHERE topic LIKE 'mysql %';
INSERT INTO followers
SELECT topic,
       CAST(value{json} ->> 'Seq' AS BIGINT),
       coalesce(CAST(value{json} ->> 'Record' AS BIGINT), 0),
       coalesce(value{json} ->> 'Settings', ''),
       coalesce(value{json} ->> 'Last', '')
FROM notes WHERE topic LIKE 'triples %' OR topic LIKE 'webhook %';

-- The sources that a webhook has been told are broken.
CREATE TABLE alerts (
    follower TEXT NOT NULL,
    source   TEXT NOT NULL,
    PRIMARY KEY (follower, source)
);
INSERT INTO alerts
SELECT DISTINCT hooks.topic, broken.value
FROM (SELECT topic, value{json} -> 'Broken' AS sources FROM notes
      WHERE topic LIKE 'webhook %' AND value LIKE '%"Broken":[%') AS hooks,
     {each text}(hooks.sources) AS broken;

-- The last time that all of a source's records were refined again.
CREATE TABLE rebuilds (
    source    TEXT PRIMARY KEY,
    settings  BIGINT NOT NULL,
    knowledge BIGINT NOT NULL,
    outcomes  TEXT NOT NULL,
    failures  TEXT NOT NULL
);
INSERT INTO rebuilds
SELECT source, CAST(value{json} ->> 'Source' AS BIGINT), CAST(value{json} ->> 'Knowledge' AS BIGINT), '', ''
FROM notes WHERE topic = 'refined with';

-- The records whose document has so many copies that it is published once, at the end of a job.
CREATE TABLE ungrouped (
    record BIGINT PRIMARY KEY
);

DELETE FROM notes WHERE topic IN ('identity', 'pruned', 'rebuilt', 'refined with')
    OR topic LIKE 'mysql %' OR topic LIKE 'triples %' OR topic LIKE 'webhook %';

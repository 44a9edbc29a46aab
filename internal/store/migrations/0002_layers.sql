-- The raw layer.

CREATE TABLE bodies (
    hash {blob} PRIMARY KEY,
    data {blob} NOT NULL
);

CREATE TABLE responses (
    id         {id},
    key_hash   BIGINT NOT NULL,
    request    TEXT NOT NULL,
    url        TEXT NOT NULL,
    via        TEXT NOT NULL,
    status     BIGINT NOT NULL,
    header     TEXT NOT NULL,
    hash       {blob} NOT NULL,
    fetched_at BIGINT NOT NULL
);
CREATE INDEX responses_key ON responses (key_hash, id);

-- The integration layer. Data is JSON, compressed with zstd.

CREATE TABLE records (
    id        {id},
    source    TEXT NOT NULL,
    url       TEXT NOT NULL,
    public_id TEXT NOT NULL,
    revision  BIGINT NOT NULL,
    excluded  TEXT NOT NULL,
    number    TEXT NOT NULL,
    filled    BIGINT NOT NULL,
    scans     BOOLEAN NOT NULL,
    origin    TEXT NOT NULL,
    print     TEXT NOT NULL,
    data      {blob} NOT NULL
);
CREATE UNIQUE INDEX records_page ON records (public_id, source);
CREATE INDEX records_source ON records (source, id);
CREATE INDEX records_scans ON records (source, id) WHERE scans;

-- The records that a change has replaced.
CREATE TABLE versions (
    record  BIGINT NOT NULL,
    version BIGINT NOT NULL,
    origin  TEXT NOT NULL,
    data    {blob} NOT NULL,
    PRIMARY KEY (record, version)
);

-- Records that share a key may be copies of one another; matches holds, both ways, those that are.
CREATE TABLE record_keys (
    hash   BIGINT NOT NULL,
    record BIGINT NOT NULL,
    PRIMARY KEY (hash, record)
) {narrow};

CREATE TABLE matches (
    record BIGINT NOT NULL,
    other  BIGINT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (record, other)
) {narrow};

-- The application layer.

CREATE TABLE memberships (
    record   BIGINT PRIMARY KEY,
    document BIGINT NOT NULL
);
CREATE INDEX memberships_document ON memberships (document);

-- A withdrawn document keeps its row, so that whoever follows seq learns of it.
CREATE TABLE documents (
    id           {id},
    public_id    TEXT NOT NULL UNIQUE,
    live         BOOLEAN NOT NULL,
    seq          BIGINT NOT NULL,
    -- news is the seq at which the document arrived or got its last version.
    news         BIGINT NOT NULL,
    review_on    TEXT,
    day          BIGINT NOT NULL,
    changed_at   BIGINT NOT NULL,
    title_length BIGINT NOT NULL,
    tags         TEXT NOT NULL
);
CREATE INDEX documents_seq ON documents (seq);
CREATE INDEX documents_news ON documents (news);
CREATE INDEX documents_review ON documents (review_on) WHERE review_on IS NOT NULL;

CREATE TABLE contents (
    document BIGINT PRIMARY KEY,
    data     {blob} NOT NULL
);

-- The numbers and titles that a document answers to, and those that it mentions.
CREATE TABLE names (
    hash     BIGINT NOT NULL,
    document BIGINT NOT NULL,
    card     TEXT NOT NULL,
    PRIMARY KEY (hash, document)
) {narrow};

CREATE TABLE mentions (
    hash     BIGINT NOT NULL,
    document BIGINT NOT NULL,
    PRIMARY KEY (hash, document)
) {narrow};

CREATE TABLE links (
    target   TEXT NOT NULL,
    document BIGINT NOT NULL,
    relation TEXT NOT NULL,
    since    TEXT NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (target, relation, document)
) {narrow};

CREATE TABLE corrections (
    public_id TEXT NOT NULL,
    field     TEXT NOT NULL,
    value     TEXT NOT NULL,
    PRIMARY KEY (public_id, field)
);

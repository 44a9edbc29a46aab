CREATE TABLE IF NOT EXISTS acta_state (
    id      INT PRIMARY KEY,
    library VARCHAR(64) NOT NULL,
    filters TEXT NOT NULL,
    seq     BIGINT NOT NULL
) ENGINE InnoDB CHARACTER SET utf8mb4;

CREATE TABLE IF NOT EXISTS acta_documents (
    id           CHAR(16) PRIMARY KEY,
    url          TEXT NOT NULL,
    source       TEXT,
    region       TEXT,
    lang         TEXT,
    title        MEDIUMTEXT,
    author       MEDIUMTEXT,
    date         DATE,
    issued       DATE,
    issuer       MEDIUMTEXT,
    number       MEDIUMTEXT,
    kind         TEXT,
    status       TEXT,
    sector       TEXT,
    organization MEDIUMTEXT,
    summary      MEDIUMTEXT,
    text         LONGTEXT,
    crc          INT UNSIGNED NOT NULL,
    version      INT NOT NULL,
    fetched_at   DATETIME,
    changed_at   DATETIME,
    gone_at      DATETIME,
    details      LONGTEXT NOT NULL COMMENT 'The Document as JSON, without the texts',
    KEY (date),
    KEY (region(40))
) ENGINE InnoDB CHARACTER SET utf8mb4;

CREATE TABLE IF NOT EXISTS acta_attachments (
    document_id CHAR(16) NOT NULL,
    position    INT NOT NULL,
    url         TEXT,
    name        MEDIUMTEXT,
    media_type  TEXT,
    text        LONGTEXT,
    PRIMARY KEY (document_id, position),
    FOREIGN KEY (document_id) REFERENCES acta_documents (id) ON DELETE CASCADE
) ENGINE InnoDB CHARACTER SET utf8mb4;

CREATE TABLE IF NOT EXISTS acta_provisions (
    document_id CHAR(16) NOT NULL,
    position    INT NOT NULL,
    id          TEXT NOT NULL,
    type        TEXT NOT NULL,
    label       TEXT,
    heading     TEXT,
    parent      TEXT,
    attachment  INT NOT NULL COMMENT '0 for the text of the document',
    start       INT NOT NULL COMMENT 'Its words are SUBSTRING(text, start, length)',
    length      INT NOT NULL,
    PRIMARY KEY (document_id, position),
    FOREIGN KEY (document_id) REFERENCES acta_documents (id) ON DELETE CASCADE
) ENGINE InnoDB CHARACTER SET utf8mb4;

CREATE TABLE IF NOT EXISTS acta_references (
    document_id CHAR(16) NOT NULL,
    position    INT NOT NULL,
    relation    TEXT NOT NULL,
    number      TEXT,
    title       TEXT,
    target_id   CHAR(16),
    PRIMARY KEY (document_id, position),
    KEY (target_id),
    FOREIGN KEY (document_id) REFERENCES acta_documents (id) ON DELETE CASCADE
) ENGINE InnoDB CHARACTER SET utf8mb4

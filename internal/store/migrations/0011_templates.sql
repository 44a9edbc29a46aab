-- What a source's pages have in common, as JSON.
CREATE TABLE templates (
    source   TEXT PRIMARY KEY,
    template TEXT NOT NULL
);

-- The outline of each page, list or document, as it was last read. Advice is the hash of
-- the template's advice that the reading followed. Lot, a hash of the address, picks the sample.
CREATE TABLE outlines (
    id      {id},
    source  TEXT NOT NULL,
    url     TEXT NOT NULL,
    layout  BIGINT NOT NULL,
    lot     BIGINT NOT NULL,
    advice  BIGINT NOT NULL,
    checked BOOLEAN NOT NULL,
    outline {blob} NOT NULL,
    UNIQUE (source, url)
);
CREATE INDEX outlines_sample ON outlines (source, layout, lot);
CREATE INDEX outlines_unchecked ON outlines (source, id) WHERE NOT checked;

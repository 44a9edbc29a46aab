-- A document's texts, with its provisions and analysis, are stored once, for its record, its versions, its published form and the row that
-- it was imported from. Where texts_digest is NULL, as in earlier formats, they are inside data.
CREATE TABLE texts (
    digest {blob} PRIMARY KEY,
    packed {blob} NOT NULL
);
ALTER TABLE records ADD COLUMN texts_digest {blob};
ALTER TABLE versions ADD COLUMN texts_digest {blob};
ALTER TABLE contents ADD COLUMN texts_digest {blob};
-- The first text, as JSON spells it, belongs at this byte of the body.
ALTER TABLE bodies ADD COLUMN texts_digest {blob};
ALTER TABLE bodies ADD COLUMN text_at BIGINT NOT NULL DEFAULT 0;

-- A document's summary is stored once too, not under each of its names.
CREATE TABLE summaries (
    document BIGINT PRIMARY KEY,
    -- One of these two is set: plain JSON, since SQL cannot compress, or what Acta wrote later.
    migrated TEXT,
    packed   {blob}
);
INSERT INTO summaries (document, migrated) SELECT document, min(card) FROM names GROUP BY document;
ALTER TABLE names DROP COLUMN card;

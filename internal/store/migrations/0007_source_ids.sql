-- Every table's source column holds a source's id. A removed source keeps its row without a name,
-- so that its id is never given again.
ALTER TABLE sources RENAME COLUMN name TO id;
ALTER TABLE sources ADD COLUMN name TEXT;
UPDATE sources SET name = id;
CREATE UNIQUE INDEX sources_name ON sources (name);

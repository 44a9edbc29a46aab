CREATE INDEX count_changes_writer ON count_changes (writer);

CREATE FUNCTION count_task() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO count_changes (source, topic, run, label, n) VALUES (old.source, 'tasks', old.run, old.kind || ' ' || old.outcome, -1);
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO count_changes (source, topic, run, label, n) VALUES (new.source, 'tasks', new.run, new.kind || ' ' || new.outcome, 1);
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER task_added_or_deleted AFTER INSERT OR DELETE ON tasks FOR EACH ROW EXECUTE FUNCTION count_task();
CREATE TRIGGER task_changed AFTER UPDATE ON tasks FOR EACH ROW
WHEN ((old.run, old.kind, old.outcome) <> (new.run, new.kind, new.outcome)) EXECUTE FUNCTION count_task();

-- Records are never deleted.
CREATE FUNCTION count_record() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'UPDATE' THEN
        INSERT INTO count_changes (source, topic, run, label, n) VALUES (old.source, 'records', 0,
            CASE WHEN old.excluded <> '' THEN 'excluded ' WHEN old.merged THEN 'merged ' ELSE 'stored ' END || old.filled, -1);
        INSERT INTO count_changes (source, topic, run, label, n) SELECT old.source, 'numbers', 0, old.number, -1 WHERE old.number <> '';
    END IF;
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (new.source, 'records', 0,
        CASE WHEN new.excluded <> '' THEN 'excluded ' WHEN new.merged THEN 'merged ' ELSE 'stored ' END || new.filled, 1);
    INSERT INTO count_changes (source, topic, run, label, n) SELECT new.source, 'numbers', 0, new.number, 1 WHERE new.number <> '';
    RETURN NULL;
END $$;
CREATE TRIGGER record_added AFTER INSERT ON records FOR EACH ROW EXECUTE FUNCTION count_record();
CREATE TRIGGER record_changed AFTER UPDATE ON records FOR EACH ROW
WHEN ((old.excluded, old.merged, old.filled, old.number) <> (new.excluded, new.merged, new.filled, new.number)) EXECUTE FUNCTION count_record();

-- A transaction that writes beside others keeps its claims here, and deletes them before it commits.
-- Another that inserts the same key waits for it. Advisory locks would do, but the server has room for few.
CREATE UNLOGGED TABLE claims (
    key BIGINT PRIMARY KEY
);

-- The names that each of the latest such transactions has changed, as JSON, for those that were open meanwhile.
CREATE TABLE commits (
    number BIGINT PRIMARY KEY,
    names  TEXT NOT NULL
);

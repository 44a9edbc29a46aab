-- Records are never deleted.

CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (new.source, 'tasks', new.run, new.kind || ' ' || new.outcome, 1);
END;
CREATE TRIGGER task_changed AFTER UPDATE ON tasks
WHEN (old.run, old.kind, old.outcome) <> (new.run, new.kind, new.outcome) BEGIN
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (old.source, 'tasks', old.run, old.kind || ' ' || old.outcome, -1);
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (new.source, 'tasks', new.run, new.kind || ' ' || new.outcome, 1);
END;
CREATE TRIGGER task_deleted AFTER DELETE ON tasks BEGIN
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (old.source, 'tasks', old.run, old.kind || ' ' || old.outcome, -1);
END;

CREATE TRIGGER record_added AFTER INSERT ON records BEGIN
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (new.source, 'records', 0,
        CASE WHEN new.excluded <> '' THEN 'excluded ' WHEN new.merged THEN 'merged ' ELSE 'stored ' END || new.filled, 1);
    INSERT INTO count_changes (source, topic, run, label, n) SELECT new.source, 'numbers', 0, new.number, 1 WHERE new.number <> '';
END;
CREATE TRIGGER record_changed AFTER UPDATE ON records
WHEN (old.excluded, old.merged, old.filled, old.number) <> (new.excluded, new.merged, new.filled, new.number) BEGIN
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (old.source, 'records', 0,
        CASE WHEN old.excluded <> '' THEN 'excluded ' WHEN old.merged THEN 'merged ' ELSE 'stored ' END || old.filled, -1);
    INSERT INTO count_changes (source, topic, run, label, n) SELECT old.source, 'numbers', 0, old.number, -1 WHERE old.number <> '';
    INSERT INTO count_changes (source, topic, run, label, n) VALUES (new.source, 'records', 0,
        CASE WHEN new.excluded <> '' THEN 'excluded ' WHEN new.merged THEN 'merged ' ELSE 'stored ' END || new.filled, 1);
    INSERT INTO count_changes (source, topic, run, label, n) SELECT new.source, 'numbers', 0, new.number, 1 WHERE new.number <> '';
END;

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/RoaringBitmap/roaring/v2/roaring64"

	"github.com/actalib/acta/internal/record"
)

// Backup writes a consistent copy of an embedded library into a new folder, while others go on using it.
func (s *Store) Backup(ctx context.Context, folder string) error {
	if isPostgres(s.location) {
		return errors.New("backup is for embedded libraries; use pg_dump, or 'acta copy' into a folder")
	}
	path := filepath.Join(folder, DatabaseFile)
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s holds a library already; name a new folder", folder)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return s.explain(vacuumInto(ctx, s.pool.db, path))
}

// vacuumInto writes a SQLite database to a file, which appears only once it is whole.
func vacuumInto(ctx context.Context, db *sql.DB, path string) error {
	partial := path + ".partial"
	if err := os.RemoveAll(partial); err != nil {
		return err
	}
	// The copy leaves the folder that guarded the original, so it is its owner's alone.
	if err := os.WriteFile(partial, nil, 0o600); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, "VACUUM INTO $1", partial); err != nil {
		return errors.Join(err, os.RemoveAll(partial))
	}
	return os.Rename(partial, path)
}

// Prune deletes the responses fetched before a moment, and returns how many. It
// keeps those that a record or version rests on, and the last to each request.
func (s *Store) Prune(ctx context.Context, before time.Time) (int, error) {
	deleted, err := s.deleteResponses(ctx, before)
	if err != nil {
		return 0, err
	}
	return deleted, s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, "UPDATE library SET pruned_at = $1", unix(time.Now()))
	})
}

// PrunedAt returns when the raw layer was last pruned; zero when it never was.
func (q Queries) PrunedAt(ctx context.Context) (time.Time, error) {
	return orZero(one(ctx, q, func(t *time.Time) []any { return []any{fromUnix(t)} }, "SELECT pruned_at FROM library"))
}

func (s *Store) deleteResponses(ctx context.Context, before time.Time) (int, error) {
	// The candidates are fixed first: a record written later can rest only on a response that was then in use or the last.
	old, err := all(ctx, s.Queries, itself[uint64], `SELECT id FROM responses AS r WHERE fetched_at < $1
		AND EXISTS (SELECT 1 FROM responses WHERE key_hash = r.key_hash AND id > r.id AND request = r.request)`, unix(before))
	if err != nil || len(old) == 0 {
		return 0, err
	}
	used, err := s.responsesOf(ctx, "TRUE")
	if err != nil {
		return 0, err
	}
	old = slices.DeleteFunc(old, used.Contains)
	if err := s.deleteWithBodies(ctx, old, "TRUE"); err != nil {
		return 0, err
	}
	return len(old), s.DeleteUnusedTexts(ctx)
}

// EraseOrigins deletes the earlier versions of a source's records, and the responses that only they and the records rest on.
// A response stays while any source has a task for its request, since a page that is held for review rests on it.
func (s *Store) EraseOrigins(ctx context.Context, source string) error {
	own, err := s.responsesOf(ctx, "source = $1", source)
	if err != nil {
		return err
	}
	others, err := s.responsesOf(ctx, "source <> $1", source)
	if err != nil {
		return err
	}
	own.AndNot(others)
	const unasked = "NOT EXISTS (SELECT 1 FROM sources JOIN tasks ON tasks.source = sources.id AND tasks.key = responses.request)"
	if err := s.deleteWithBodies(ctx, own.ToArray(), unasked); err != nil {
		return err
	}
	err = s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		if err := tx.exec(ctx, "DELETE FROM versions WHERE record IN (SELECT id FROM records WHERE source = $1)", source); err != nil {
			return err
		}
		return tx.exec(ctx, "UPDATE records SET origin = $2 WHERE source = $1", source, toJSON(record.Origin{}))
	})
	if err != nil {
		return err
	}
	return s.DeleteUnusedTexts(ctx)
}

// deleteWithBodies deletes those of some responses that meet a condition, and then the bodies that no response has.
func (s *Store) deleteWithBodies(ctx context.Context, ids []uint64, condition string) error {
	for batch := range slices.Chunk(ids, 10_000) {
		err := s.Write(ctx, func(ctx context.Context, tx *Tx) error {
			return tx.exec(ctx, "DELETE FROM responses WHERE "+condition+" AND id "+tx.dialect.among("$1"), jsonList(batch))
		})
		if err != nil {
			return err
		}
	}
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		return tx.exec(ctx, "DELETE FROM bodies WHERE hash IN (SELECT hash FROM bodies EXCEPT SELECT hash FROM responses)")
	})
}

// responsesOf returns the responses behind every version of the records that meet a condition.
func (s *Store) responsesOf(ctx context.Context, condition string, args ...any) (*roaring64.Bitmap, error) {
	rows, err := s.rows(ctx, "SELECT origin FROM records WHERE "+condition+
		" UNION ALL SELECT versions.origin FROM versions JOIN records ON id = record WHERE "+condition, args)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	used := roaring64.New()
	for rows.Next() {
		var origin record.Origin
		if err := rows.Scan(fromJSON(&origin)); err != nil {
			return nil, err
		}
		used.Add(uint64(origin.Response))
		for _, part := range origin.Parts {
			used.Add(uint64(part))
		}
	}
	return used, rows.Err()
}

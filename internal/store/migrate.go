package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// A file named NNNN_topic.sql serves both databases, NNNN_topic.DIALECT.sql only one.
//
//go:embed migrations/*.sql
var migrations embed.FS

// migrate applies the missing migrations in one transaction, together with the version number.
func (s *Store) migrate(ctx context.Context) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		return strings.Count(file, ".") > 1 && !strings.HasSuffix(file, "."+s.dialect.name()+".sql")
	})
	missing := func(ctx context.Context, q Queries) ([]string, error) {
		version, err := s.dialect.version(ctx, q)
		if version > len(files) {
			return nil, fmt.Errorf("%w (its format is %d, this one reads up to %d)", ErrNewer, version, len(files))
		}
		return files[version:], err
	}
	if pending, err := missing(ctx, s.Queries); err != nil || len(pending) == 0 {
		return err
	}
	return s.Write(ctx, func(ctx context.Context, tx *Tx) error {
		pending, err := missing(ctx, tx.Queries) // another process may have come first
		if err != nil {
			return err
		}
		for _, file := range pending {
			script, err := fs.ReadFile(migrations, file)
			if err != nil {
				return err
			}
			if _, err := tx.tx.ExecContext(ctx, s.dialect.types().Replace(string(script))); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		return s.dialect.setVersion(ctx, tx.Queries, len(files))
	})
}

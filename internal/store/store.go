// Package store holds all of Acta's SQL: the raw, integration and application
// layers, and the frontier. SQLite and PostgreSQL differ only
// behind the dialect interface.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// Errors that callers tell apart.
var (
	ErrNotFound  = errors.New("not found")
	ErrNoLibrary = errors.New("no library")
	ErrNewer     = errors.New("the library was written by a newer Acta; upgrade Acta to open it")
	ErrDiskFull  = errors.New("the disk is full; free some space and run again, nothing stored is lost")
	// ErrStale means that another writer changed a record after it was read.
	ErrStale = errors.New("record changed meanwhile")
)

// dialect is the seam between the two databases.
type dialect interface {
	name() string
	// types fills the placeholders of the migrations.
	types() *strings.Replacer
	version(ctx context.Context, q Queries) (int, error)
	setVersion(ctx context.Context, q Queries, version int) error
	// beginWrite makes the transaction the only writer.
	beginWrite(ctx context.Context, tx *sql.Tx) error
	// lock waits for a lock that dies with its process.
	lock(ctx context.Context, name string) (unlock func(), err error)
	diskFull(err error) bool
	// bulk runs a load of an empty library, whose rows come with their ids.
	bulk(ctx context.Context, q Queries, load func() error) error
	// nowMillis is the SQL for the database's clock.
	nowMillis() string
	// members is the SQL that selects the integers of the JSON array in $1.
	members() string
	// among is the SQL, after a column, for its being one of the integers of the JSON array in a parameter.
	among(parameter string) string
	// writer is the SQL for a number that tells the transaction from the others that are writing.
	writer() string
}

// Store is an open library. It is safe for concurrent use.
type Store struct {
	Queries
	location string
	writer   *pool
	writers  *writers
	// workingCopy is the folder that is used in the place of a read-only one.
	workingCopy   string
	refusesWrites bool
}

// Open opens a folder or a postgres:// URL, and brings its schema up to date.
// Unless create is set, a folder or database that holds no library is ErrNoLibrary.
func Open(ctx context.Context, location string, create bool) (*Store, error) {
	s, err := connect(ctx, location, create)
	if err != nil {
		return nil, err
	}
	if isPostgres(location) && !create {
		if err := s.checkExists(ctx); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open the library: %w", s.explain(err)), s.Close())
	}
	return s, nil
}

func (s *Store) checkExists(ctx context.Context) error {
	version, err := s.dialect.version(ctx, s.Queries)
	if err != nil {
		return fmt.Errorf("open the library: %w", err)
	}
	if version == 0 {
		return fmt.Errorf("%w in this database: run 'acta harvest URL' or 'acta copy' first, or check its name", ErrNoLibrary)
	}
	return nil
}

func connect(ctx context.Context, location string, create bool) (*Store, error) {
	scheme, _, isURL := strings.Cut(location, "://")
	switch {
	case isPostgres(location):
		return openPostgres(location)
	case isURL:
		return nil, fmt.Errorf("a library is a folder or a postgres:// URL, not %s://", scheme)
	case !isReadOnly(location):
		return openSQLite(location, create)
	case create:
		return nil, ErrReadOnly
	}
	return openWorkingCopy(ctx, location)
}

// Location returns the folder or URL that the store was opened with.
func (s *Store) Location() string { return s.location }

// Close releases the connections.
func (s *Store) Close() error {
	return errors.Join(s.pool.db.Close(), s.writer.db.Close(), s.writers.close())
}

// Lock waits until no other process or goroutine holds the named lock.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	return s.dialect.lock(ctx, name)
}

func (s *Store) explain(err error) error {
	if err != nil && s.dialect.diskFull(err) {
		return fmt.Errorf("%w (%w)", ErrDiskFull, err)
	}
	return err
}

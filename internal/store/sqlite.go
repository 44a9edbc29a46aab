package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/actalib/acta/internal/ident"
)

// DatabaseFile is the database inside a library's folder.
const DatabaseFile = "acta.db"

type sqliteDialect struct{ dir string }

func openSQLite(dir string, create bool) (*Store, error) {
	path, err := filepath.Abs(filepath.Join(dir, DatabaseFile))
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) && !create {
		return nil, fmt.Errorf("%w in %s: run 'acta harvest URL' first, or name another with --library", ErrNoLibrary, dir)
	}
	d := sqliteDialect{dir}
	// A writer waits for another process's transaction rather than fail. In WAL mode,
	// synchronous=NORMAL loses nothing to a killed process and never corrupts on power loss.
	address := fileAddress(path) + "?_pragma=busy_timeout(600000)&_pragma=synchronous(NORMAL)"
	if err := d.create(path, address); err != nil {
		return nil, fmt.Errorf("create the library in %s: %w", dir, err)
	}
	readers, err := sql.Open("sqlite", address+"&_pragma=cache_size(-2000)")
	if err != nil {
		return nil, err
	}
	readers.SetMaxOpenConns(2 * runtime.NumCPU())
	readers.SetMaxIdleConns(2 * runtime.NumCPU())
	writer, err := sql.Open("sqlite", address+"&_txlock=immediate&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(32000)&_pragma=journal_size_limit(134217728)&_pragma=temp_store(MEMORY)")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	return &Store{
		Queries: Queries{dialect: d, pool: &pool{db: readers, prepared: &sync.Map{}}}, location: dir,
		writer: &pool{db: writer}, writers: &writers{turns: make(chan struct{}, 1)},
	}, nil
}

// fileAddress returns SQLite's URI for an absolute path.
func fileAddress(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// create makes an empty database under a lock, since the switch to WAL does not wait for other processes.
func (d sqliteDialect) create(path, address string) error {
	if _, err := os.Stat(path + "-wal"); err == nil {
		return nil
	}
	// A new library's folder is its owner's alone. One that exists keeps its permissions.
	if err := os.MkdirAll(filepath.Dir(filepath.Dir(path)), 0o755); err != nil {
		return err
	}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return err
	}
	unlock, err := d.lock(context.Background(), "create")
	if err != nil {
		return err
	}
	defer unlock()
	// The folder may have been there, open to all. SQLite gives the journal the database's permissions.
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
	}
	db, err := sql.Open("sqlite", address)
	if err != nil {
		return err
	}
	// Larger pages would each hold one record and stay half empty, and cost more at each write to an index of hashes.
	_, err = db.Exec("PRAGMA page_size = 2048; PRAGMA journal_mode = WAL")
	return errors.Join(err, db.Close())
}

// withHiddenLimits keeps SQLite from compiling a prepared query again each time that its LIMIT is given.
func withHiddenLimits(query string) string {
	return strings.ReplaceAll(query, "LIMIT $", "LIMIT 0 + $")
}

func (sqliteDialect) name() string { return "sqlite" }

func (sqliteDialect) types() *strings.Replacer {
	return strings.NewReplacer(
		"{id}", "INTEGER PRIMARY KEY",
		"{blob}", "BLOB",
		"{narrow}", "WITHOUT ROWID",
		"{writer}", "0",
		"{json}", "",
		"{each text}", "json_each",
		"BIGINT", "INTEGER",
	)
}

func (sqliteDialect) version(ctx context.Context, q Queries) (int, error) {
	return scalar[int](ctx, q, "PRAGMA user_version")
}

func (sqliteDialect) setVersion(ctx context.Context, q Queries, version int) error {
	return q.exec(ctx, fmt.Sprint("PRAGMA user_version = ", version))
}

// beginWrite has nothing to add to BEGIN IMMEDIATE.
func (sqliteDialect) beginWrite(context.Context, *sql.Tx) error { return nil }

func (d sqliteDialect) lock(ctx context.Context, name string) (func(), error) {
	dir := filepath.Join(d.dir, "locks")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, fmt.Sprintf("%016x", uint64(ident.KeyOf(name)))))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	handOver(d.dir)
	return func() { _ = lock.Unlock() }, nil // the lock ends with the process in any case
}

func (sqliteDialect) diskFull(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	// A quota or a file size limit shows as a failed write, and a full disk as a WAL index that cannot grow.
	return errors.Is(err, syscall.ENOSPC) || ok && (failure.Code() == sqlite3.SQLITE_FULL ||
		failure.Code() == sqlite3.SQLITE_IOERR_WRITE || failure.Code() == sqlite3.SQLITE_IOERR_SHMSIZE)
}

func (sqliteDialect) bulk(_ context.Context, _ Queries, load func() error) error { return load() }

func (sqliteDialect) nowMillis() string { return "CAST(unixepoch('subsec') * 1000 AS INTEGER)" }

func (sqliteDialect) members() string { return "SELECT value FROM json_each($1)" }

func (sqliteDialect) writer() string { return "0" }

func (sqliteDialect) among(parameter string) string {
	return "IN (SELECT value FROM json_each(" + parameter + "))"
}

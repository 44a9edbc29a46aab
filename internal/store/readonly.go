package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/actalib/acta/internal/ident"
)

// ErrReadOnly refuses a change to a library in a folder that cannot be written.
var ErrReadOnly = errors.New("the library's folder is read-only; it can be searched and exported, and 'acta copy' makes one that can be changed")

// isReadOnly reports whether a folder holds a library, and takes no new file.
func isReadOnly(dir string) bool {
	if _, err := os.Stat(filepath.Join(dir, DatabaseFile)); err != nil {
		return false
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
	}
	_, _ = probe.Close(), os.Remove(probe.Name()) // it is empty, and harmless if it stays
	return false
}

// openWorkingCopy opens a copy, in the user's cache, of a read-only library. Even reading needs
// writes: the format may be old, the index missing, and legal force must be brought up to today.
func openWorkingCopy(ctx context.Context, dir string) (*Store, error) {
	original, err := filepath.Abs(filepath.Join(dir, DatabaseFile))
	if err != nil {
		return nil, err
	}
	copies, err := cacheFolder(original)
	if err != nil {
		return nil, fmt.Errorf("a read-only library needs a cache folder: %w", err)
	}
	if err := os.MkdirAll(copies, 0o700); err != nil {
		return nil, err
	}
	unlock, err := sqliteDialect{copies}.lock(ctx, "copy")
	if err != nil {
		return nil, err
	}
	defer unlock()
	current := filepath.Join(copies, "copy-"+stateOf(original))
	if _, err := os.Stat(filepath.Join(current, DatabaseFile)); err != nil {
		if err := makeWorkingCopy(ctx, original, current); err != nil {
			return nil, fmt.Errorf("copy the read-only library to %s: %w", copies, err)
		}
	}
	s, err := openSQLite(current, false)
	if err != nil {
		return nil, err
	}
	s.location, s.workingCopy = dir, current
	return s, nil
}

// stateOf changes whenever a database is written or replaced.
func stateOf(database string) string {
	state := ""
	for _, path := range []string{database, database + "-wal"} {
		info, err := os.Stat(path)
		if err == nil {
			state += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
		}
	}
	return ident.PublicID(state)
}

// makeWorkingCopy copies a database into a new folder, and deletes the copies of its earlier states beside that.
func makeWorkingCopy(ctx context.Context, original, folder string) error {
	slog.Info("the library is read-only, so a copy of it is made to read from", "folder", folder)
	beside, err := os.ReadDir(filepath.Dir(folder))
	if err != nil {
		return err
	}
	for _, entry := range beside {
		if strings.HasPrefix(entry.Name(), "copy-") {
			_ = os.RemoveAll(filepath.Join(filepath.Dir(folder), entry.Name())) // Windows keeps one that is in use, until the next time
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	// With no journal, nobody is writing, and SQLite must not try to make one.
	mode := "?immutable=1"
	if _, err := os.Stat(original + "-wal"); err == nil {
		mode = "?mode=ro"
	}
	db, err := sql.Open("sqlite", fileAddress(original)+mode)
	if err != nil {
		return err
	}
	defer db.Close()
	return vacuumInto(ctx, db, filepath.Join(folder, DatabaseFile))
}

// FinishOpening is called once what opening needs has been written. From then on, a read-only
// library refuses writes, which would only reach its working copy and be lost.
func (s *Store) FinishOpening() { s.refusesWrites = s.workingCopy != "" }

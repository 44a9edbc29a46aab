package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/store"
)

const defaultLocation = "./library"

// LoadConfig reads a configuration file, or the default one. Library, when set, names the library in its place.
func LoadConfig(path, library string) (*Config, error) {
	cfg, err := config.Load(path)
	if err != nil {
		return nil, err
	}
	cfg.Library = cmp.Or(library, os.Getenv("ACTA_LIBRARY"), cfg.Library)
	return cfg, CheckLocation(cfg.Library)
}

// CheckLocation refuses what cannot name a library.
func CheckLocation(location string) error { return store.CheckLocation(location) }

// IsShared reports whether the configured library is one that several machines can use.
func IsShared(cfg *Config) bool { return store.IsShared(cfg.Library) }

// Place names the configured library for a message.
func Place(cfg *Config) string { return store.Describe(cmp.Or(cfg.Library, defaultLocation)) }

// IsDatabaseFile reports whether a path names a part of an embedded library's database.
func IsDatabaseFile(path string) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), "-wal"), "-shm")
	_, err := os.Stat(filepath.Join(filepath.Dir(path), store.DatabaseFile))
	return err == nil && strings.EqualFold(name, store.DatabaseFile)
}

// Backup copies an embedded library into a folder, and returns it. With none
// named, the copy stands beside the library, under the name of this moment.
func (l *Library) Backup(ctx context.Context, folder string) (string, error) {
	if folder == "" {
		own, err := filepath.Abs(l.Store.Location())
		if err != nil {
			return "", err
		}
		folder = own + time.Now().Format("-backup-20060102-150405")
	}
	return folder, l.Store.Backup(ctx, folder)
}

// Copy copies a whole library into an empty one, and verifies it.
func Copy(ctx context.Context, from, to string) ([]store.TableCount, error) {
	src, err := store.Open(ctx, from, false)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	target, err := store.Open(ctx, to, true)
	if err != nil {
		return nil, err
	}
	counts, err := src.CopyTo(ctx, target)
	return counts, errors.Join(err, target.Close())
}

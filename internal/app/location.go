package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/store"
)

const defaultLocation = "./library"

// databaseLike is a database's address in any spelling, which must not become a folder's name.
var databaseLike = regexp.MustCompile(`://|(?i)^postgres(?:ql)?:|(?:^|\s)(?:host|dbname|password)=`)

// unescapedPassword would be read in part as a host or a database, and shown in errors as one.
var unescapedPassword = regexp.MustCompile(`^\w+://[^?]*[/@][^?]*@`)

// CheckLocation refuses what is neither a folder nor a PostgreSQL URL.
func CheckLocation(location string) error {
	if store.IsPostgres(location) {
		if unescapedPassword.MatchString(location) {
			return errors.New("the password in the library's URL has a / or an @; put it in PGPASSWORD instead")
		}
		return nil
	}
	if databaseLike.MatchString(location) {
		return errors.New("a library is a folder or a postgres:// URL, such as postgres://acta@db.example.org/acta")
	}
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; a library is the folder that holds %s", location, store.DatabaseFile)
	}
	return nil
}

// Place names the configured library for a message, without the password that its URL may hold.
func Place(cfg *config.Config) string {
	if store.IsPostgres(cfg.Library) {
		return "PostgreSQL"
	}
	return cmp.Or(cfg.Library, defaultLocation)
}

// Folder returns where the library keeps files of its own on this machine.
func (l *Library) Folder() (string, error) {
	if !store.IsPostgres(l.Store.Location()) {
		return l.Store.Location(), nil
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "acta", ident.PublicID(l.Store.Location())), err
}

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

package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/actalib/acta/internal/ident"
)

// isPostgres reports whether a library's location is a PostgreSQL URL.
func isPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// databaseLike is a database's address in any spelling, which must not become a folder's name.
var databaseLike = regexp.MustCompile(`://|(?i)^postgres(?:ql)?:|(?:^|\s)(?:host|dbname|password)=`)

// unescapedPassword would be read in part as a host or a database, and shown in errors as one.
var unescapedPassword = regexp.MustCompile(`^\w+://[^?]*[/@][^?]*@`)

// CheckLocation refuses what is neither a folder nor a PostgreSQL URL.
func CheckLocation(location string) error {
	if isPostgres(location) {
		if unescapedPassword.MatchString(location) {
			return errors.New("the password in the library's URL has a / or an @; put it in PGPASSWORD instead")
		}
		return nil
	}
	if databaseLike.MatchString(location) {
		return errors.New("a library is a folder or a postgres:// URL, such as postgres://acta@db.example.org/acta")
	}
	if info, err := os.Stat(location); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; a library is the folder that holds %s", location, DatabaseFile)
	}
	return nil
}

// IsShared reports whether a library at a location can be used from several machines, which then share a queue of jobs.
func IsShared(location string) bool { return isPostgres(location) }

// Shared is IsShared for an open library.
func (s *Store) Shared() bool { return IsShared(s.location) }

// Describe names a location for a message, without the password that it may hold.
func Describe(location string) string {
	if isPostgres(location) {
		return "PostgreSQL"
	}
	return location
}

// Folder returns where the library keeps files of its own on this machine.
func (s *Store) Folder() (string, error) {
	if !s.Shared() {
		return cmp.Or(s.workingCopy, s.location), nil
	}
	return cacheFolder(s.location)
}

// HandOver gives the files that a process run by root has made to the owner of the library's folder.
func (s *Store) HandOver() {
	if !s.Shared() {
		handOver(s.location)
	}
}

// cacheFolder returns where this user keeps files for a library that cannot hold them itself.
func cacheFolder(location string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "acta", ident.PublicID(location)), err
}

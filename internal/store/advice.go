package store

import (
	"errors"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Advice says what to do about a fault that a library's database reports in its own words, or is empty.
func Advice(err error) string {
	var code int
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code() & 0xff // without the extended part
	}
	var state string
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		state = failure.Code
	}
	switch {
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return "The library's " + DatabaseFile + " is damaged. Keep it, and name a backup or a new folder with --library."
	case code == sqlite3.SQLITE_BUSY:
		return "Another program is writing to the library. Close it, and run again."
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN:
		return "Acta needs to write in the library's folder. Run as its owner, or copy it to a folder of your own."
	case strings.HasPrefix(state, "28"):
		return "Check the user in the library's URL, and put the password in PGPASSWORD."
	case state == "3D000":
		return "Check the database's name, or create it with 'createdb --encoding UTF8 NAME'."
	case state == "42501":
		return "Give this user the database: ALTER DATABASE name OWNER TO user."
	}
	return ""
}

// IsLasting reports whether PostgreSQL has refused a statement that it would refuse again,
// unlike when it is away, busy or out of room for now.
func IsLasting(err error) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	passingClasses := []string{"08", "40", "53", "55", "57", "58"}
	return ok && !slices.Contains(passingClasses, failure.Code[:2])
}

package app

import (
	"cmp"
	"errors"
	"slices"

	"github.com/actalib/acta/internal/alert"
	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/index/opensearch"
	"github.com/actalib/acta/internal/linked/gate"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

// The stages' errors that the user's interfaces tell apart.
var (
	ErrNotFound         = store.ErrNotFound
	ErrNoLibrary        = store.ErrNoLibrary
	ErrIndexUnavailable = index.ErrUnavailable
	ErrDiskFull         = store.ErrDiskFull
)

// mistakes are the errors whose cause is in what the user asked for.
var mistakes = []error{ErrSource, ErrTarget, ErrEmbedded, alert.ErrSubscription, export.ErrMySQLTarget, opensearch.ErrAddress, search.ErrQuery, gate.ErrRefused, refine.ErrValue}

// mistake marks another error as one, and keeps its text.
type mistake struct{ error }

func (m mistake) Unwrap() error { return m.error }

// IsMistake reports whether the user can mend an error by asking otherwise. Its text is safe to show them.
func IsMistake(err error) bool {
	return errors.As(err, new(mistake)) || slices.ContainsFunc(mistakes, func(kind error) bool { return errors.Is(err, kind) })
}

// Advice says what to do about a fault that a database reports in its own words, or is empty.
func Advice(err error) string {
	return cmp.Or(store.Advice(err), export.MySQLAdvice(err))
}

package app

import (
	"context"
	"errors"
	"io"

	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/search"
)

// Export writes the documents that a query finds.
func (l *Library) Export(ctx context.Context, out io.Writer, format export.Format, query search.Query) error {
	return format.Write(ctx, out, l.exported(), query)
}

// Sync brings a database or a triple store in step with the documents that a query finds.
func (l *Library) Sync(ctx context.Context, target string, query search.Query) (export.Synced, error) {
	if export.IsMySQL(target) {
		return l.exported().SyncMySQL(ctx, target, query)
	}
	return l.syncTo(ctx, target, query)
}

// ErrTarget refuses a target of no known kind.
var ErrTarget = errors.New("--to takes a mysql:// URL, or a SPARQL endpoint's http(s) URL")

func (l *Library) exported() export.Library {
	return export.Library{Config: l.Config, Store: l.Store, Search: l.Search}
}

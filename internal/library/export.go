package library

import (
	"context"
	"io"

	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/search"
)

// Export writes the documents that a query finds.
func (l *Library) Export(ctx context.Context, out io.Writer, format export.Format, query search.Query) error {
	return format.Write(ctx, out, export.Library{Config: l.Config, Store: l.Store, Search: l.Search}, query)
}

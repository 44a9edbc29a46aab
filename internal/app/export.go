package app

import (
	"context"
	"errors"
	"io"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/search"
)

// Export writes the documents that a query finds.
func (l *Library) Export(ctx context.Context, out io.Writer, format export.Format, query search.Query) error {
	return format.Write(ctx, out, l.Exporter(), query)
}

// Sync brings a database or a triple store in step with the documents that a query finds.
func (l *Library) Sync(ctx context.Context, target string, query search.Query) (export.Synced, error) {
	if export.IsMySQL(target) {
		return l.Exporter().SyncMySQL(ctx, target, query)
	}
	return l.syncTo(ctx, target, query)
}

// ErrTarget refuses a target of no known kind.
var ErrTarget = errors.New("--to takes a mysql:// URL, or a SPARQL endpoint's http(s) URL")

// Exporter returns the library as the export stage sees it.
func (l *Library) Exporter() export.Library {
	return export.Library{Config: l.Config, Store: l.Store, Search: l.searcher}
}

// Formats lists the export formats; the first is the default.
var Formats = export.Formats

// FormatNames lists the names of Formats.
func FormatNames() []string { return export.FormatNames() }

// FormatNamed returns the format with a name.
func FormatNamed(name string) (Format, error) { return export.FormatNamed(name) }

// FormatOfFile returns the format that a file's extension stands for.
func FormatOfFile(path string) (Format, error) { return export.FormatOfFile(path) }

// What stands before and after the documents that WriteXML writes.
const (
	XMLStart = export.XMLStart
	XMLEnd   = export.XMLEnd
)

// WriteXML writes one document as XML.
func WriteXML(out io.Writer, d *document.Document) error { return export.WriteXML(out, d) }

package app

import (
	"cmp"
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// SavedResponse is a response as it was received.
type SavedResponse = raw.Response

// IsImported reports whether a saved response is an imported row.
func IsImported(response *SavedResponse) bool { return response.Via == raw.Imported }

// Document returns the document that an id stands for now, which is another's once it has been merged.
func (l *Library) Document(ctx context.Context, id string) (*Published, error) {
	return l.Store.Resolve(ctx, id)
}

// Correct sets a field of a document for good. A nil value takes the correction back.
func (l *Library) Correct(ctx context.Context, id, field string, value *string) error {
	if err := requireAdministrator(ctx); err != nil {
		return err
	}
	return l.documents().Correct(ctx, id, field, value)
}

// Cite writes a citation of a document, or of its provision with a label, as its language does.
func Cite(d *document.Document, label string) string { return law.Cite(d, label) }

// IsWebAddress reports whether a document's address can be opened, unlike one made for an imported file or row.
func IsWebAddress(address string) bool { return !weburl.IsFile(address) }

// FileName returns the name under which a saved response is downloaded.
func FileName(response *SavedResponse) string {
	return cmp.Or(response.FileName(), weburl.FileName(response.URL))
}

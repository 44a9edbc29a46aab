package intake

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

// Edits turns the cells that were changed in an exported table into corrections, which a later harvest keeps.
type Edits struct{ rows []editedRow }

type editedRow struct {
	place string
	// values has the row's address, version and editable fields.
	values document.Document
}

// Note keeps a row that differs from the document that it was exported from.
func (e *Edits) Note(ctx context.Context, in *Intake, place string, row document.Document) error {
	edited, err := editedFields(ctx, in.Store, &row)
	if len(edited) == 0 {
		return err
	}
	values := document.Document{URL: row.URL, Version: row.Version, CRC: row.CRC}
	for _, name := range edited {
		*values.Field(name) = *row.Field(name)
	}
	e.rows = append(e.rows, editedRow{place, values})
	return nil
}

// editedFields is empty for a row of another version. An empty cell is no edit, as its column may have been left out.
func editedFields(ctx context.Context, library *store.Store, row *document.Document) ([]string, error) {
	published, err := library.Resolve(ctx, ident.PublicID(row.URL))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	d := &published.Doc
	if d.URL != row.URL || d.Version != row.Version || d.CRC != row.CRC {
		return nil, nil
	}
	var edited []string
	for _, name := range document.EditableFields {
		cell := strings.Fields(*row.Field(name))
		if len(cell) > 0 && !slices.Equal(cell, strings.Fields(*d.Field(name))) {
			edited = append(edited, name)
		}
	}
	return edited, nil
}

// Apply corrects what the rows themselves have not changed. Its summary corrects that of their tasks.
func (e *Edits) Apply(ctx context.Context, in *Intake, failed func(string, error)) (Summary, error) {
	summary := Summary{}
	for _, row := range e.rows {
		edited, err := editedFields(ctx, in.Store, &row.values)
		if err != nil {
			return summary, err
		}
		if len(edited) == 0 {
			continue
		}
		for _, name := range edited {
			err = errors.Join(err, in.Library.Correct(ctx, ident.PublicID(row.values.URL), name, row.values.Field(name)))
		}
		summary[refine.Unchanged]--
		if err != nil {
			failed(row.place, err)
			summary[refine.Failed]++
			continue
		}
		summary[refine.Changed]++
	}
	return summary, nil
}

package store

import (
	"context"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/ident"
)

// Outline is the stored outline of a page.
type Outline struct {
	ID  int64
	URL string
	// Layout groups the pages of one design, and Advice is the key of the advice that the page was read with.
	Layout, Advice int64
	Encoded        []byte
}

// Outdated is the Advice of a page that must be read again, whatever the template says.
const Outdated = -1

func outlineColumns(o *Outline) []any { return []any{&o.ID, &o.URL, &o.Layout, &o.Advice, &o.Encoded} }

const selectOutlines = "SELECT id, url, layout, advice, outline FROM outlines "

// Template returns what is known of a source's template, which may be nothing.
func (q Queries) Template(ctx context.Context, source string) (*engine.Template, error) {
	template, err := orZero(one(ctx, q, jsonColumn[engine.Template], "SELECT template FROM templates WHERE source = $1", source))
	return &template, err
}

// SaveTemplate stores a source's template. If it has changed, all of the source's outlines are to be checked.
func (tx *Tx) SaveTemplate(ctx context.Context, source string, template *engine.Template) error {
	old, err := tx.Template(ctx, source)
	if err != nil || toJSON(old) == toJSON(template) {
		return err
	}
	err = tx.exec(ctx, "INSERT INTO templates VALUES ($1, $2) ON CONFLICT (source) DO UPDATE SET template = $2", source, toJSON(template))
	if err != nil {
		return err
	}
	return tx.exec(ctx, "UPDATE outlines SET checked = FALSE WHERE source = $1 AND checked", source)
}

// SaveOutline stores a page's outline. One that is new, or has changed, is to be checked.
func (tx *Tx) SaveOutline(ctx context.Context, source string, o *Outline) error {
	return tx.exec(ctx, `INSERT INTO outlines (source, url, layout, lot, advice, checked, outline) VALUES ($1, $2, $3, $4, $5, FALSE, $6)
		ON CONFLICT (source, url) DO UPDATE SET layout = $3, advice = $5, checked = FALSE, outline = $6
		WHERE outlines.outline <> $6 OR outlines.advice <> $5`,
		source, o.URL, o.Layout, int64(ident.KeyOf(o.URL)), o.Advice, o.Encoded)
}

// OutdateOutline has a page read again when its source's template is next applied.
func (tx *Tx) OutdateOutline(ctx context.Context, source, url string) error {
	return tx.exec(ctx, "UPDATE outlines SET advice = $3, checked = FALSE WHERE source = $1 AND url = $2", source, url, Outdated)
}

// UncheckedOutlines returns, after an id, the outlines that have not been compared with the source's present template.
func (q Queries) UncheckedOutlines(ctx context.Context, source string, after int64, limit int) ([]Outline, error) {
	return all(ctx, q, outlineColumns, selectOutlines+"WHERE source = $1 AND NOT checked AND id > $2 ORDER BY id LIMIT $3", source, after, limit)
}

// CountOutlines counts a source's outlines, up to a limit.
func (q Queries) CountOutlines(ctx context.Context, source string, limit int) (int, error) {
	return scalar[int](ctx, q, "SELECT count(*) FROM (SELECT 1 FROM outlines WHERE source = $1 LIMIT $2) AS counted", source, limit)
}

// OutdatedOutlines is UncheckedOutlines for those that OutdateOutline has marked.
func (q Queries) OutdatedOutlines(ctx context.Context, source string, after int64, limit int) ([]Outline, error) {
	return all(ctx, q, outlineColumns, selectOutlines+"WHERE source = $1 AND NOT checked AND id > $2 AND advice = $4 ORDER BY id LIMIT $3",
		source, after, limit, Outdated)
}

// CheckOutlines notes that a source's pages have been compared with its template.
func (tx *Tx) CheckOutlines(ctx context.Context, source string) error {
	return tx.exec(ctx, "UPDATE outlines SET checked = TRUE WHERE source = $1 AND NOT checked", source)
}

// SampleOutlines returns some outlines of each of a source's commonest layouts. Which they are depends only on the pages' addresses.
func (q Queries) SampleOutlines(ctx context.Context, source string, layouts, each int) ([]Outline, error) {
	commonest, err := all(ctx, q, itself[int64], "SELECT layout FROM outlines WHERE source = $1 GROUP BY layout ORDER BY count(*) DESC, layout LIMIT $2", source, layouts)
	if err != nil {
		return nil, err
	}
	var sample []Outline
	for _, layout := range commonest {
		some, err := all(ctx, q, outlineColumns, selectOutlines+"WHERE source = $1 AND layout = $2 ORDER BY lot LIMIT $3", source, layout, each)
		if err != nil {
			return nil, err
		}
		sample = append(sample, some...)
	}
	return sample, nil
}

package intake

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
)

// RedoAfter reads again, from the raw layer, the records that came after one.
func (j *Job) RedoAfter(ctx context.Context, record int64) error {
	_, err := j.Run(ctx, j.redoAll(ctx, record), func(url string, err error) { slog.Warn("kept as it was", "url", url, "reason", err) })
	return err
}

// onlyRedesigned reports whether two readings of a page differ by its layout alone.
func onlyRedesigned(then, now *reader.Reading) bool {
	rest := func(r *reader.Reading) uint32 {
		d := document.Document{Attachments: r.Attachments}
		if then.Validity != nil && now.Validity != nil { // a reworded label may hide or reveal it
			d.Validity = r.Validity
		}
		return refine.Checksum(&d)
	}
	return rest(then) == rest(now) && layout.OnlyRedesigned(then.Result, now.Result)
}

// RowAdds reports whether the rules have taken values from a list's row that its record lacks.
func (j *Job) RowAdds(old *record.Record, row document.Item) bool {
	return old != nil && len(j.Reader.Rules.ItemFields) > 0 && len(row.Fields) > 0 && !maps.EqualFunc(old.Origin.Listed.Fields, row.Fields, slices.Equal)
}

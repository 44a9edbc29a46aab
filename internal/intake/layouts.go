package intake

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// LayoutsNote is what is known of a source's layouts.
const LayoutsNote store.Note[repair.Memory] = "layouts"

// Layouts returns a source's LayoutsNote as it holds for the source's present rules.
func Layouts(ctx context.Context, q store.Queries, source source.Source) (repair.Memory, error) {
	memory, err := LayoutsNote.Get(ctx, q, source.ID)
	return memory.Under(repair.EditionOf(source.RulesText)), err
}

// Remember has the job read pages in the light of a memory. It must not be reading any.
func (j *Job) Remember(memory repair.Memory) (err error) {
	if j.Watch, err = repair.NewWatch(j.Reader.Rules, memory); err == nil {
		j.Reader.Apply = j.Watch.Apply
	}
	return err
}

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
	return rest(then) == rest(now) && repair.OnlyRedesigned(then.Result, now.Result)
}

// RowAdds reports whether the rules have taken values from a list's row that its record lacks.
func (j *Job) RowAdds(old *record.Record, row document.Item) bool {
	return old != nil && len(j.Reader.Rules.ItemFields) > 0 && len(row.Fields) > 0 && !maps.EqualFunc(old.Origin.Listed.Fields, row.Fields, slices.Equal)
}

package harvest

import (
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/store"
)

// meetRows accounts for a page's rows, and returns the hashes of their tasks' keys. Fresh gives the task for a row that is not known.
func (v *visit) meetRows(ctx context.Context, tx *store.Tx, fresh func(document.Item) frontier.Task) ([]ident.Key, error) {
	rows := v.leads.sheet.Rows
	keys := make([]ident.Key, len(rows))
	for i, row := range rows {
		task, err := v.taskOf(ctx, tx, row, rows)
		if err != nil {
			return nil, err
		}
		first := fresh(row)
		if task == nil {
			task = &first
			task.Row = row
			task.Outcome, task.Reason = v.scope.Load().refusal(task)
		} else {
			before := task.Row
			task.Meet(row, frontier.Meeting{
				Run:        v.run.ID,
				First:      first,
				GainsField: v.gainsField(task.Row, row),
				// The list of the present month or year stands at one end of its archive.
				Rereads: v.run.Walk || row.Title == "" || i == 0 || i == len(rows)-1,
			})
			if task.Outcome != frontier.Queued && frontier.SaysMore(task.Row, before) {
				if err := tx.OutdateOutline(ctx, v.Source.ID, task.Key); err != nil {
					return nil, err
				}
			}
		}
		keys[i] = ident.KeyOf(task.Key)
		if err := v.save(ctx, tx, task); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// taskOf returns a row's task, which may be known under another token, or nil.
func (v *visit) taskOf(ctx context.Context, tx *store.Tx, row document.Item, page []document.Item) (*frontier.Task, error) {
	task, err := tx.Task(ctx, v.Source.ID, row.URL)
	twin := frontier.Twin(row)
	if task != nil || err != nil || twin == 0 {
		return task, err
	}
	twins, err := tx.Twins(ctx, v.Source.ID, twin)
	if len(twins) != 1 || !frontier.DiffersByToken(twins[0].Key, row, page) {
		return nil, err
	}
	return &twins[0], nil
}

// gainsField reports whether a rule has given a row a field that it lacked.
func (s *session) gainsField(before, now document.Item) bool {
	return slices.ContainsFunc(s.Reader.Rules.ItemFields, func(f rules.Field) bool { return before.Fields[f.Name] == nil && now.Fields[f.Name] != nil })
}

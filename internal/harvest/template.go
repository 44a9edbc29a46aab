package harvest

import (
	"context"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/store"
)

func templateIsDue(ctx context.Context, q store.Queries, run *frontier.Run) (bool, error) {
	unchecked, err := q.UncheckedOutlines(ctx, run.Source, 0, 1)
	return len(unchecked) > 0, err
}

// applyTemplate learns what the site's pages have in common, and reads again those that were read without it.
func (s *session) applyTemplate(ctx context.Context) error {
	return s.ApplyTemplate(ctx, s.Source, s.afterReread)
}

// afterReread brings a page's task in step with its record. A page with no record, such as a list, is visited again.
func (s *session) afterReread(ctx context.Context, tx *store.Tx, url string) error {
	task, err := tx.Task(ctx, s.Source.ID, url)
	if err != nil || task == nil {
		return err
	}
	stored, err := tx.Record(ctx, s.Source.ID, url)
	if err != nil {
		return err
	}
	wasRead := task.Outcome == frontier.Passed || task.Reason.Code == frontier.NotDocument
	switch {
	case stored == nil && wasRead && task.Reason.Code != frontier.Reread:
		task.Outcome, task.Reason = frontier.Queued, frontier.Reason{Code: frontier.Reread}
		task.Priority = min(task.Priority, frontier.ItemPriority)
		return s.save(ctx, tx, task)
	case stored != nil && stored.Excluded != "" && task.Outcome.HasDocument():
		task.Outcome = frontier.Excluded
	case stored != nil && stored.Excluded == "" && task.Outcome == frontier.Excluded:
		task.Outcome = frontier.New
	default:
		return nil
	}
	return tx.SaveTask(ctx, task)
}

// saveOutline keeps what a page shows of its site's template, unless the change has done so.
func (v *visit) saveOutline(ctx context.Context, tx *store.Tx) error {
	task := &v.task
	isRead := task.Outcome.HasDocument() || task.Outcome == frontier.Passed || task.Reason.Code == frontier.NotDocument
	if v.outline == nil || !isRead {
		return nil
	}
	if !v.change.SavesOutline() {
		if err := tx.SaveOutline(ctx, v.Source.ID, v.outline); err != nil {
			return err
		}
	}
	if frontier.SaysMore(task.Row, v.before.Row) { // its row was read meanwhile
		return tx.OutdateOutline(ctx, v.Source.ID, task.Key)
	}
	return nil
}

package harvest

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
)

func catchUpIsDue(_ context.Context, _ store.Queries, run *frontier.Run) (bool, error) {
	return !run.CaughtUp && !run.Revisit && run.MaxPages == 0, nil
}

// catchUp queues the run's share of known pages, so that edits in place and rows that land deep in a list are seen.
func (s *session) catchUp(ctx context.Context) error {
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		run, err := tx.Run(ctx, s.run.ID)
		if err != nil || run.CaughtUp {
			return err
		}
		run.CaughtUp = true
		if err := tx.SaveProgress(ctx, run); err != nil {
			return err
		}
		if answers, err := s.anyStartAnswered(ctx, tx); err != nil || !answers {
			return err
		}
		if err := s.audit(ctx, tx); err != nil {
			return err
		}
		known, err := tx.CountDocuments(ctx, s.Source.ID)
		if err != nil {
			return err
		}
		budget := frontier.Budget(known)
		rechecks, err := tx.Rechecks(ctx, run, frontier.RecentRuns*frontier.Share(budget), 2*budget)
		if err != nil {
			return err
		}
		rechecks.Lists = slices.DeleteFunc(rechecks.Lists, func(task frontier.Task) bool { return task.Cursor.IsByToken() })
		for _, task := range rechecks.Choose(budget) {
			if err := s.recheck(ctx, tx, &task); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *session) anyStartAnswered(ctx context.Context, tx *store.Tx) (bool, error) {
	for _, start := range s.Source.Start {
		task, err := tx.Task(ctx, s.Source.ID, start)
		if err != nil || task != nil && !task.Outcome.IsFailure() {
			return err == nil, err
		}
	}
	return false, nil
}

func (s *session) recheck(ctx context.Context, tx *store.Tx, task *frontier.Task) error {
	if old := task.Cursor.Template; old != nil && old.IsPaged() { // its tokens are those of an earlier run
		list, err := tx.List(ctx, s.Source.ID, task.Cursor.List)
		if err != nil {
			return err
		}
		if fresh := list.Template; fresh != nil && fresh.IsPaged() {
			task.Cursor.Template, task.Request = fresh, fresh.For(task.Cursor.Page)
		}
	}
	task.Outcome, task.Cursor.Recheck = frontier.Queued, true
	return s.save(ctx, tx, task)
}

// suspectsPerStub is how many further documents are fetched for each that turns out to have been a stub.
const suspectsPerStub = 3

// recheckSuspects follows up a document that was stored with less than half of its text, as behind a paywall. Those
// that were fetched in the same run may be stubs too. Each that is leads to more, so one healthy run mends them all.
func (v *visit) recheckSuspects(ctx context.Context, tx *store.Tx) error {
	isFirstChange := v.task.Outcome == frontier.Changed && v.old != nil && v.old.Doc.Version == 1
	if !isFirstChange || v.task.FirstRun == v.run.ID || 2*len(v.old.Doc.Text) >= len(v.change.Record.Doc.Text) {
		return nil
	}
	suspects, err := tx.DocumentsCheckedIn(ctx, v.Source.ID, v.task.FirstRun, suspectsPerStub)
	if err != nil {
		return err
	}
	for _, task := range suspects {
		if err := v.recheck(ctx, tx, &task); err != nil {
			return err
		}
	}
	return nil
}

// audit queues the documents that are unlike their rows, among those that were stored with no such test. They may be stand-ins.
func (s *session) audit(ctx context.Context, tx *store.Tx) error {
	const batch = 256
	state, err := tx.State(ctx, s.Source.ID)
	if err != nil || !state.Unaudited {
		return err
	}
	for after := int64(0); ; {
		pages, err := tx.PagesOf(ctx, s.Source.ID, after, batch)
		if err != nil {
			return err
		}
		if len(pages) == 0 {
			return tx.UpdateState(ctx, s.Source.ID, func(state *frontier.State) { state.Unaudited = false })
		}
		for _, page := range pages {
			after = page.Record
			if err := s.auditRecord(ctx, tx, page.Record); err != nil {
				return err
			}
		}
	}
}

func (s *session) auditRecord(ctx context.Context, tx *store.Tx, id int64) error {
	stored, err := tx.RecordByID(ctx, id)
	if err != nil || !standin.IsUnlikeRow(&stored.Doc, stored.Origin.Listed) {
		return err
	}
	task, err := tx.Task(ctx, s.Source.ID, stored.Doc.URL)
	if task == nil || task.CheckedRun == s.run.ID {
		return err
	}
	return s.recheck(ctx, tx, task)
}

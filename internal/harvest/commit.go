package harvest

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// commit stores the responses, documents, discoveries and states of some visits in one transaction.
func (s *session) commit(ctx context.Context, batch []*visit) error {
	var fault error
	var claim store.Claim
	for _, v := range batch {
		v.change.AddTo(&claim)
	}
	err := s.writeRecords(ctx, claim, func(ctx context.Context, tx *store.Tx) error {
		for _, v := range batch {
			switch {
			case errors.Is(v.fault, context.Canceled): // the task stays queued
			case v.fault != nil:
				fault = v.fault
			default:
				if err := v.commit(ctx, tx); err != nil && !errors.Is(err, store.ErrStale) {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, v := range batch {
		v.keepPrepared()
	}
	return fault
}

func (v *visit) commit(ctx context.Context, tx *store.Tx) error {
	task := &v.task
	current, err := tx.Task(ctx, task.Source, task.Key)
	if err != nil || current == nil || current.Outcome != frontier.Queued { // another worker came first
		return err
	}
	if v.gainsField(task.Row, current.Row) { // its row was read meanwhile, so it stays queued
		return nil
	}
	if task.Kind != frontier.ListPage {
		task.Row = current.Row
	}
	for _, response := range v.responses {
		if err := tx.SaveResponse(ctx, response); err != nil {
			return err
		}
	}
	outcome, err := v.change.Apply(ctx, tx)
	if err != nil {
		return err
	}
	task.Outcome = cmp.Or(task.Outcome, frontier.Outcome(outcome))
	task.TriedAt = time.Now()
	task.CountFailure()
	for _, step := range []func(context.Context, *store.Tx) error{v.saveTask, v.saveState, v.saveListLayout, v.saveOutline, v.wakeOthers, v.recheckSuspects, v.discover} {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

func (v *visit) saveTask(ctx context.Context, tx *store.Tx) error {
	task := v.task
	// A list's page that has failed is owed to the library, so that its absence is no end of the list.
	isPending := task.Outcome == frontier.Held || task.Outcome.IsFailure() && task.Kind != frontier.ListPage
	if !isPending {
		task.Cursor.Recheck = false
	}
	task.Cursor.Resumed = false
	return v.save(ctx, tx, &task)
}

// saveState notes that the source needs a browser, or that a start URL has led to another site.
func (v *visit) saveState(ctx context.Context, tx *store.Tx) error {
	renders := v.rendered && !v.isStart(v.task.Key)
	if !renders && v.arrival == "" {
		return nil
	}
	return tx.UpdateState(ctx, v.Source.ID, func(state *frontier.State) {
		state.Renders = state.Renders || renders
		if v.arrival != "" {
			state.Arrivals = append(state.Arrivals, weburl.Origin(v.arrival))
			v.scope.Store(newScope(v.Source, state.Arrivals))
		}
	})
}

// wakeOthers queues the tasks that failed as this one did, now that it works: their cause has passed too.
func (v *visit) wakeOthers(ctx context.Context, tx *store.Tx) error {
	run, before, task := v.run, &v.before, &v.task
	if task.Failures > 0 && task.Outcome != frontier.Held || task.CheckedRun != run.ID {
		return nil
	}
	if before.IsResting() && task.Reason.Code != frontier.AwaitsSite {
		if err := tx.Wake(ctx, run, before.Reason.Code, math.MaxInt32); err != nil {
			return err
		}
	}
	if before.Content.Doubt != "" && before.Content.Body != task.Content.Body {
		return tx.WakeBody(ctx, run, before.Content.Body)
	}
	return nil
}

func (v *visit) discover(ctx context.Context, tx *store.Tx) error {
	switch v.task.Kind {
	case frontier.ListPage:
		return v.discoverList(ctx, tx)
	case frontier.SitePage, frontier.Guess:
		return v.discoverSite(ctx, tx)
	}
	return nil
}

package harvest

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Finish closes a run, whether or not work is left, and returns its report. Finishing it again gives the same report.
func (h *Harvester) Finish(ctx context.Context, runID int64) (Report, error) {
	if err := h.Intake.Library.Settle(ctx); err != nil {
		return Report{}, err
	}
	wentDown, err := h.wentDown(ctx, runID)
	if err != nil {
		return Report{}, err
	}
	return h.close(ctx, runID, ending{wentDown: wentDown})
}

// ending is how a run came to its end.
type ending struct {
	// fault is what ended it early, if anything.
	fault error
	// wentDown is set when the site stopped answering in its course.
	wentDown bool
}

// wentDown tells a site's new dead links from an outage that answers 404 or 403.
func (h *Harvester) wentDown(ctx context.Context, runID int64) (bool, error) {
	s, err := h.session(ctx, runID)
	if err != nil || !s.run.IsOpen() {
		return false, err
	}
	waiting, err := s.Store.QueuedHosts(ctx, s.Source.ID)
	if err != nil || len(waiting) > 0 {
		return false, err
	}
	failures, err := s.Store.Failures(ctx, s.run, maxTroubles)
	isNewlyDead := func(task frontier.Task) bool {
		isFirstFailure := task.Outcome.IsFailure() && task.Failures == 1
		isMereLink := task.Kind == frontier.SitePage && !s.isStart(task.Key)
		return isFirstFailure && isMereLink && task.Gap == ""
	}
	return slices.ContainsFunc(failures, isNewlyDead) && !s.siteAnswers(ctx), err
}

// Abort closes a run that a lasting fault has ended, so that the fault shows as its source's health.
func (h *Harvester) Abort(ctx context.Context, runID int64, fault error) (Report, error) {
	return h.close(ctx, runID, ending{fault: fault})
}

func (h *Harvester) close(ctx context.Context, runID int64, end ending) (Report, error) {
	run, err := h.Intake.Store.Run(ctx, runID)
	if err != nil {
		return Report{}, err
	}
	err = h.Intake.Store.WriteFor(ctx, run.Source, func(ctx context.Context, tx *store.Tx) (err error) {
		run, err = tx.Run(ctx, runID)
		if err != nil || !run.FinishedAt.IsZero() {
			return err
		}
		e, err := gatherEvidence(ctx, tx.Queries, run)
		if err != nil {
			return err
		}
		e.ending = end
		encoded, err := json.Marshal(e.verdict())
		if err != nil {
			return err
		}
		run.FinishedAt, run.Report, run.ListsWhole = time.Now(), string(encoded), e.listsAreWhole()
		return tx.FinishRun(ctx, run)
	})
	if err != nil {
		return Report{}, err
	}
	return ReportOf(run)
}

func gatherEvidence(ctx context.Context, q store.Queries, run *frontier.Run) (*evidence, error) {
	src, err := q.Source(ctx, run.Source)
	if err != nil {
		return nil, err
	}
	src.Since = cmp.Or(run.Since, src.Since)
	e := &evidence{run: run, source: *src}
	// Each query is as good as the others, so all are sent and their errors joined.
	var errs [9]error
	e.counts, errs[0] = Progress(ctx, q, run)
	e.counts.AwaitingOCR, errs[1] = q.CountAwaitingOCR(ctx, src.ID)
	e.failures, errs[2] = q.Failures(ctx, run, maxTroubles)
	e.skips, errs[3] = q.Skips(ctx, run, maxTroubles)
	e.gaps, errs[4] = q.Gaps(ctx, src.ID, maxTroubles)
	e.lists, errs[5] = q.CountedLists(ctx, src.ID)
	e.layouts, errs[6] = q.Layouts(ctx, *src)
	e.answered, errs[7] = q.CountAnswered(ctx, run)
	e.starts, errs[8] = startTasks(ctx, q, src)
	return e, cmp.Or(errs[:]...)
}

func startTasks(ctx context.Context, q store.Queries, src *source.Source) (tasks []frontier.Task, err error) {
	for _, start := range src.Start {
		task, err := q.Task(ctx, src.ID, start)
		if err != nil {
			return nil, err
		}
		if task != nil {
			tasks = append(tasks, *task)
		}
	}
	return tasks, nil
}

package harvest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Stage is a kind of work in a run.
type Stage string

// The stages, in their order. Each begins when those before it have nothing left, and may give them more.
const (
	// Fetching works off one host's queue.
	Fetching Stage = ""
	// CheckingLayouts looks into what may be a redesign.
	CheckingLayouts Stage = "layouts"
	// CatchingUp queues the run's share of known pages.
	CatchingUp Stage = "catch-up"
	// Reviewing tells stand-ins from documents. The known pages have shown by then whether they are walled too.
	Reviewing Stage = "review"
	// MarkingGone settles whether missing documents are gone, or their site is failing.
	MarkingGone Stage = "gone"
	// ApplyingTemplate learns what the site's pages have in common, and reads again those that it bears on.
	ApplyingTemplate Stage = "template"
	// ReadingScans puts stored scans through OCR.
	ReadingScans Stage = "scans"
)

// Work is a part of a run that one process does at a time.
type Work struct {
	Stage Stage `json:"stage,omitempty"`
	// Host is set for Fetching.
	Host string `json:"host,omitempty"`
}

// IsQuick reports whether the work is one transaction, which does nothing when it is repeated.
func (w Work) IsQuick() bool { return w.Stage == Reviewing || w.Stage == CatchingUp }

// laterStages are those after Fetching.
var laterStages = []struct {
	Stage
	isDue func(ctx context.Context, q store.Queries, run *frontier.Run) (bool, error)
	do    func(s *session, ctx context.Context) error
}{
	{CheckingLayouts, layoutsAreDue, (*session).checkLayouts},
	{CatchingUp, catchUpIsDue, (*session).catchUp},
	{Reviewing, holds(frontier.AwaitsReview, 1), (*session).review},
	{MarkingGone, holds(frontier.AwaitsSite, 1), (*session).markGone},
	{ApplyingTemplate, templateIsDue, (*session).applyTemplate},
	{ReadingScans, scansAreDue, (*session).readScans},
}

// holds returns a test of whether at least some tasks wait for one kind of evidence.
func holds(awaits frontier.Code, least int) func(context.Context, store.Queries, *frontier.Run) (bool, error) {
	return func(ctx context.Context, q store.Queries, run *frontier.Run) (bool, error) {
		held, err := q.CountHeld(ctx, run.Source, awaits)
		return held >= least, err
	}
}

// Due returns the work that a run has to give out now. None means that it can be finished.
func (h *Harvester) Due(ctx context.Context, runID int64) (due []Work, err error) {
	err = h.Intake.Store.Snapshot(ctx, func(q store.Queries) error {
		due, err = DueIn(ctx, q, runID)
		return err
	})
	return due, err
}

// DueIn is Due within a snapshot. Outside one, it would miss a page that a later stage hands back to an earlier one between its queries.
func DueIn(ctx context.Context, q store.Queries, runID int64) ([]Work, error) {
	run, err := q.Run(ctx, runID)
	if err != nil || !run.IsOpen() {
		return nil, err
	}
	due, err := fetchingDue(ctx, q, run)
	if err != nil || len(due) > 0 {
		return due, err
	}
	for _, stage := range laterStages {
		isDue, err := stage.isDue(ctx, q, run)
		if err != nil || isDue {
			return []Work{{Stage: stage.Stage}}, err
		}
	}
	return nil, nil
}

func fetchingDue(ctx context.Context, q store.Queries, run *frontier.Run) (due []Work, err error) {
	if run.IsAtLimit() {
		return nil, nil
	}
	hosts, err := q.QueuedHosts(ctx, run.Source)
	if err != nil || len(hosts) == 0 {
		return nil, err
	}
	for _, host := range hosts {
		due = append(due, Work{Host: host})
	}
	// A long run must not keep its documents waiting until its end.
	hasEnough, err := holds(frontier.AwaitsReview, reviewBatch)(ctx, q, run)
	if hasEnough {
		due = append(due, Work{Stage: Reviewing})
	}
	return due, err
}

// errCancelled ends the work of a run that has been asked to stop.
var errCancelled = errors.New("the run was cancelled")

// cancelPeriod is how often work looks whether its run has been asked to stop.
const cancelPeriod = 500 * time.Millisecond

// Do does some of a run's work. Doing it twice at once may fetch a page twice, but stores nothing twice.
func (h *Harvester) Do(ctx context.Context, runID int64, work Work) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a harvest failed", "run", runID, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%w: %v", ErrInternal, cause)
		}
	}()
	s, err := h.session(ctx, runID)
	if err != nil || !s.run.IsOpen() {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go s.watchForCancel(ctx, stop)

	do := func(s *session, ctx context.Context) error { return s.fetch(ctx, work.Host) }
	for _, stage := range laterStages {
		if stage.Stage == work.Stage {
			do = stage.do
		}
	}
	err = do(s, ctx)
	if errors.Is(context.Cause(ctx), errCancelled) {
		return nil
	}
	return err
}

// ErrInternal is a fault of Acta's own, which doing the work again would not mend.
var ErrInternal = errors.New("internal error")

func (s *session) watchForCancel(ctx context.Context, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(cancelPeriod):
		}
		run, err := s.Store.Run(ctx, s.run.ID)
		if err == nil && run.Cancelled {
			stop(errCancelled)
		}
	}
}

// NeedsBrowser reports whether a run's fetching should go to machines that have a browser.
func (h *Harvester) NeedsBrowser(ctx context.Context, runID int64) (bool, error) {
	q := h.Intake.Store.Queries
	run, err := q.Run(ctx, runID)
	if err != nil {
		return false, err
	}
	src, err := q.Source(ctx, run.Source)
	if err != nil {
		return false, err
	}
	state, err := q.State(ctx, src.ID)
	return src.Render == source.RenderAlways || state.Renders && src.Render != source.RenderNever, err
}

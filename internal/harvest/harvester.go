// Package harvest runs a source: it takes tasks from the frontier, fetches and reads them, and commits
// what they gave. All of a run's state is in the library, so any process can do any part of it, and a
// killed one loses nothing.
package harvest

import (
	"cmp"
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// Harvester harvests the sources of one library.
type Harvester struct {
	Intake *intake.Intake
	// Client returns the fetcher that a source may use.
	Client func(ctx context.Context, src source.Source) (*fetch.Client, error)

	// prepared holds pages that wait for review, by their tasks' ids.
	prepared *lru.Cache[int64, *prepared]
	// wordings holds the texts that pages in doubt share but for their figures.
	wordings *lru.Cache[wordingKey, *wording]
	// calendars holds how much text an endless chain of pages makes up, by the shape of its addresses.
	calendars *lru.Cache[wordingKey, func() int]
	// tallies holds which labelled figures count visits.
	tallies *lru.Cache[wordingKey, func() bool]
	// habits holds what was last counted of whole sites, by their runs' ids.
	habits *lru.Cache[int64, countedHabits]
	// probes holds which of a site's links have given files, by their runs' ids.
	probes *lru.Cache[int64, *reader.Probes]
}

// rememberedRuns is for how many runs a process remembers what it has found out about their sites.
const rememberedRuns = 256

// New returns the harvester of an intake's library.
func New(in *intake.Intake, client func(context.Context, source.Source) (*fetch.Client, error)) (*Harvester, error) {
	cache, err := lru.New[int64, *prepared](maxPrepared)
	if err != nil {
		return nil, err
	}
	wordings, err := lru.New[wordingKey, *wording](maxWordings)
	if err != nil {
		return nil, err
	}
	calendars, err := lru.New[wordingKey, func() int](maxWordings)
	if err != nil {
		return nil, err
	}
	tallies, err := lru.New[wordingKey, func() bool](maxWordings)
	if err != nil {
		return nil, err
	}
	habits, err := lru.New[int64, countedHabits](rememberedRuns)
	if err != nil {
		return nil, err
	}
	probes, err := lru.New[int64, *reader.Probes](rememberedRuns)
	return &Harvester{Intake: in, Client: client, prepared: cache, habits: habits, wordings: wordings, calendars: calendars, tallies: tallies, probes: probes}, err
}

// Options are the choices of one run.
type Options struct {
	// Full revisits every known page.
	Full bool
	// MaxPages, unless zero, ends the run after that many pages; the next goes on from there.
	MaxPages int64
	// Delay, when set, replaces the source's.
	Delay *time.Duration
	// Since, when set, replaces the source's.
	Since string
	// Join takes part in the source's unfinished run, if there is one, rather than begin another.
	Join bool
}

// Begin starts a run of a remembered source.
func (h *Harvester) Begin(ctx context.Context, src source.Source, options Options) (*frontier.Run, error) {
	run := &frontier.Run{Source: src.ID, StartedAt: time.Now(), Revisit: options.Full, MaxPages: options.MaxPages, Delay: options.Delay, Since: options.Since}
	src.Since = cmp.Or(options.Since, src.Since)
	return run, h.Intake.Store.WriteFor(ctx, src.ID, func(ctx context.Context, tx *store.Tx) error {
		last, err := tx.LastRun(ctx, src.ID)
		if err != nil {
			return err
		}
		if options.Join && last.ID != 0 && last.IsOpen() {
			*run = last
			return nil
		}
		reshaped, err := reshape(ctx, tx, src)
		if err != nil {
			return err
		}
		// Known rows mean "the rest is known too" only once every list has been read to its end.
		run.Walk = options.Full || reshaped || !last.ListsWhole
		if err := tx.AddRun(ctx, run); err != nil {
			return err
		}
		// What was out of reach may no longer be.
		if err := requeue(ctx, tx, run, reshaped || wasBroken(&last)); err != nil {
			return err
		}
		if err := observeLayouts(ctx, tx, src); err != nil {
			return err
		}
		return queueStarts(ctx, tx, src, run)
	})
}

// Cancel stops a source's run in whichever process works on it. What it has stored stays, and the next run goes on from there.
func (h *Harvester) Cancel(ctx context.Context, sourceID string) error {
	return h.Intake.Store.WriteFor(ctx, sourceID, func(ctx context.Context, tx *store.Tx) error { return tx.CancelRuns(ctx, sourceID) })
}

func wasBroken(run *frontier.Run) bool {
	report, err := ReportOf(run)
	return err == nil && report.Health == Broken
}

// requeue queues the tasks that a run begins with: among the resting ones all, or a sample.
func requeue(ctx context.Context, tx *store.Tx, run *frontier.Run, wakeAll bool) error {
	restedBy := run.StartedAt.Add(-frontier.RestPeriod)
	if wakeAll {
		restedBy = run.StartedAt.Add(time.Second)
	}
	if err := tx.Requeue(ctx, run, restedBy); err != nil {
		return err
	}
	for code, sample := range frontier.Samples {
		if err := tx.Wake(ctx, run, code, sample); err != nil {
			return err
		}
	}
	return nil
}

var startKinds = map[source.Scope]frontier.Kind{source.ScopeList: frontier.ListPage, source.ScopeSite: frontier.SitePage}

func queueStarts(ctx context.Context, tx *store.Tx, src source.Source, run *frontier.Run) error {
	for _, start := range src.Start {
		task, err := tx.Task(ctx, src.ID, start)
		if err != nil {
			return err
		}
		if task == nil || task.Kind == frontier.Item {
			task = new(frontier.NewTask(cmp.Or(startKinds[src.Scope], frontier.Start), 0, start, ""))
		}
		task.Source, task.Run, task.Outcome = src.ID, run.ID, frontier.Queued
		task.Priority = frontier.FirstPagePriority
		task.Cursor = frontier.Cursor{List: start}
		task.Path = frontier.Path{}
		if err := tx.SaveTask(ctx, task); err != nil {
			return err
		}
	}
	return nil
}

// reshape notes a change of what a source stands for. The frontier is dropped when it may hold pages that are no longer wanted.
func reshape(ctx context.Context, tx *store.Tx, src source.Source) (changed bool, err error) {
	state, err := tx.State(ctx, src.ID)
	shape := frontier.Shape{Start: src.Start, Hosts: src.Hosts, Within: src.Within, Scope: string(src.Scope), Since: src.Since, Rules: layout.EditionOf(src.RulesText)}
	if err != nil || shape.Equal(state.Shape) {
		return false, err
	}
	isOutgrown := shape.Outgrows(state.Shape)
	if isOutgrown {
		if err := tx.ForgetFrontier(ctx, src.ID); err != nil {
			return false, err
		}
	}
	if shape.Since != state.Shape.Since {
		if err := tx.WakeEarly(ctx, src.ID); err != nil {
			return false, err
		}
	}
	return true, tx.UpdateState(ctx, src.ID, func(state *frontier.State) {
		state.Shape = shape
		if isOutgrown {
			state.Arrivals = nil
		}
	})
}

package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

const (
	// parallelHosts is how many hosts one process works on at once.
	parallelHosts = 64
	// lookPeriod is how often a run is asked for more work while some is under way, which may have met new hosts.
	lookPeriod = 250 * time.Millisecond
)

// Local runs harvests inside this process.
type Local struct {
	work  Work
	slots chan struct{}
}

// NewLocal returns the engine of an embedded library.
func NewLocal(work Work) *Local {
	return &Local{work: work, slots: make(chan struct{}, parallelHosts)}
}

// Rebuild rebuilds a source at once.
func (l *Local) Rebuild(ctx context.Context, source string) error { return l.work.Rebuild(ctx, source) }

// Close has nothing to release.
func (*Local) Close() error { return nil }

// Harvest runs a source under a lock, so that two processes never fetch the same pages.
// One that had to wait for a whole run of another gives that run's report.
func (l *Local) Harvest(ctx context.Context, src source.Source, options harvest.Options, begun func(run int64)) (harvest.Report, error) {
	harvester, err := l.work.Harvester(ctx)
	if err != nil {
		return harvest.Report{}, err
	}
	library := harvester.Intake.Store
	before, err := library.LastRun(ctx, src.ID)
	if err != nil {
		return harvest.Report{}, err
	}
	notice := time.AfterFunc(2*time.Second, func() { slog.Info("waiting for another harvest of this source", "source", src.Name) })
	unlock, err := library.Lock(ctx, lockOf(src.ID))
	notice.Stop()
	if err != nil {
		return harvest.Report{}, err
	}
	defer unlock()
	after, err := library.LastRun(ctx, src.ID)
	if err != nil {
		return harvest.Report{}, err
	}
	endedMeanwhile := after.ID != before.ID || before.FinishedAt.IsZero()
	if endedMeanwhile && after.ListsWhole && (after.Revisit || !options.Full) {
		return harvest.ReportOf(&after)
	}

	run, err := harvester.Begin(ctx, src, options)
	if err != nil {
		return harvest.Report{}, err
	}
	begun(run.ID)
	err = l.drain(ctx, harvester, run.ID)
	if err != nil && !errors.Is(err, context.Canceled) {
		_, _ = harvester.Abort(context.WithoutCancel(ctx), run.ID, err) // a full disk refuses this too, and the first error says so
		return harvest.Report{}, err
	}
	report, finishErr := harvester.Finish(context.WithoutCancel(ctx), run.ID)
	return report, cmp.Or(finishErr, err)
}

func lockOf(source string) string { return "harvest " + source }

// IsAbandoned reports whether no process will go on with a source's unfinished run. In a shared library, any worker does.
func IsAbandoned(ctx context.Context, library *store.Store, source string) bool {
	if library.Shared() {
		return false
	}
	const patience = 20 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	unlock, err := library.Lock(ctx, lockOf(source))
	if err != nil {
		return false
	}
	unlock()
	return true
}

// drain does each piece of work that is due, until none is.
func (l *Local) drain(ctx context.Context, harvester *harvest.Harvester, run int64) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	busy, done := map[harvest.Work]bool{}, make(chan harvest.Work)
	for {
		due, err := harvester.Due(ctx, run)
		if err != nil {
			stop(err)
		}
		// A run at its limit of pages has no fetching due while its last pages are still on their way. The later stages wait for those.
		mustWait := len(busy) > 0 && !slices.ContainsFunc(due, func(work harvest.Work) bool { return work.Stage == harvest.Fetching })
		for _, work := range due {
			if mustWait || busy[work] || ctx.Err() != nil {
				continue
			}
			busy[work] = true
			go func() {
				l.slots <- struct{}{}
				if err := harvester.Do(ctx, run, work); err != nil {
					stop(err)
				}
				<-l.slots
				done <- work
			}()
		}
		if len(busy) == 0 {
			return context.Cause(ctx)
		}
		select {
		case work := <-done:
			delete(busy, work)
		case <-time.After(lookPeriod):
		}
	}
}

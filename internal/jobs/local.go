package jobs

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/actalib/acta/internal/crawl"
	"github.com/actalib/acta/internal/source"
)

// parallelHosts is how many hosts one process works on at once.
const parallelHosts = 64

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
func (l *Local) Harvest(ctx context.Context, source source.Source, options crawl.Options, begun func(run int64)) (crawl.Report, error) {
	crawler, err := l.work.Crawler(ctx)
	if err != nil {
		return crawl.Report{}, err
	}
	library := crawler.Intake.Store
	before, err := library.Runs(ctx, source.ID, 1)
	if err != nil {
		return crawl.Report{}, err
	}
	notice := time.AfterFunc(2*time.Second, func() { slog.Info("waiting for another harvest of this source", "source", source.Name) })
	unlock, err := library.Lock(ctx, "harvest "+source.ID)
	notice.Stop()
	if err != nil {
		return crawl.Report{}, err
	}
	defer unlock()
	after, err := library.Runs(ctx, source.ID, 1)
	if err != nil {
		return crawl.Report{}, err
	}
	if len(after) > 0 && after[0].Complete && (after[0].Revisit || !options.Full) &&
		(len(before) == 0 || before[0].ID != after[0].ID || before[0].FinishedAt.IsZero()) {
		return crawl.ReportOf(&after[0])
	}
	run, err := crawler.Begin(ctx, source, options)
	if err != nil {
		return crawl.Report{}, err
	}
	begun(run.ID)
	if err = l.drain(ctx, crawler, run.ID); err != nil && !errors.Is(err, context.Canceled) {
		return crawl.Report{}, err
	}
	report, finishErr := crawler.Finish(context.WithoutCancel(ctx), run.ID)
	return report, cmp.Or(finishErr, err)
}

// drain keeps one slice going for each host that has URLs waiting.
func (l *Local) drain(ctx context.Context, crawler *crawl.Crawler, run int64) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	busy, done := map[string]bool{}, make(chan string)
	for {
		hosts, err := crawler.Hosts(ctx, run)
		if err != nil {
			stop(err)
		}
		for _, host := range hosts {
			if !busy[host] && ctx.Err() == nil {
				busy[host] = true
				go func() {
					l.slots <- struct{}{}
					if err := crawler.Slice(ctx, run, host); err != nil {
						stop(err)
					}
					<-l.slots
					done <- host
				}()
			}
		}
		if len(busy) == 0 {
			return context.Cause(ctx)
		}
		select {
		case host := <-done:
			delete(busy, host)
		case <-time.After(250 * time.Millisecond): // a slice may have met new hosts
		}
	}
}

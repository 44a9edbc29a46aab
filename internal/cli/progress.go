package cli

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/actalib/acta/internal/app"
)

// progress follows runs through the library, wherever they are worked on: with
// a bar each on a terminal, and with log lines otherwise.
type progress struct {
	lib      *app.Library
	bars     *mpb.Progress
	done     chan struct{}
	watchers sync.WaitGroup
}

func watch(lib *app.Library, stderr io.Writer) *progress {
	p := &progress{lib: lib, done: make(chan struct{})}
	if isTerminal(stderr) {
		p.bars = mpb.New(mpb.WithOutput(stderr), mpb.WithWidth(24))
	}
	return p
}

// add follows a run until it has finished or stop is called.
func (p *progress) add(id int64) {
	p.watchers.Go(func() {
		show, period := logProgress, 10*time.Second
		if p.bars != nil {
			var label atomic.Value
			label.Store("")
			bar := p.bars.AddBar(0, mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return label.Load().(string) })))
			defer bar.Abort(true)
			show, period = func(r app.Report) {
				done := int64(r.Done())
				bar.SetTotal(done+int64(r.Waiting), false)
				bar.SetCurrent(done)
				label.Store(r.Name + ": " + counts(r))
			}, 300*time.Millisecond
		}
		// A run that is over within the first period shows nothing, and so leaves cron nothing to mail.
		for pause := period; ; {
			select {
			case <-p.done:
				return
			case <-time.After(pause):
			}
			began := time.Now()
			// A display that misses one update does no harm, so errors only skip it.
			report, finished, err := p.lib.RunProgress(context.Background(), id)
			if finished {
				return
			}
			if err == nil {
				show(report)
			}
			pause = max(period, 50*time.Since(began)) // counting a large frontier must not slow it
		}
	})
}

func logProgress(r app.Report) {
	slog.Info("harvesting", "source", r.Name, "requests", r.Requests, "new", r.New, "changed", r.Changed, "failed", r.FailedTotal, "waiting", r.Waiting)
}

func (p *progress) stop() {
	close(p.done)
	p.watchers.Wait()
	if p.bars != nil {
		p.bars.Wait()
	}
}

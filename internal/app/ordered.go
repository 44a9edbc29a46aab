package app

import (
	"context"
	"iter"
	"runtime"
)

// InOrder runs work for each input on every core, and yields the results in the
// inputs' order. It reads only a few inputs ahead, and stops early when ctx ends.
func InOrder[In, Out any](ctx context.Context, inputs iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		// Lasting workers keep the deep stacks that pages need.
		cores, jobs := runtime.GOMAXPROCS(0), make(chan func())
		for range cores {
			go func() {
				for job := range jobs {
					job()
				}
			}()
		}
		pending := make(chan chan Out, 8*cores)
		go func() {
			defer close(jobs)
			defer close(pending)
			for input := range inputs {
				done := make(chan Out, 1)
				select {
				case pending <- done:
					jobs <- func() { done <- work(input) }
				case <-ctx.Done():
					return
				}
			}
		}()
		for {
			select {
			case done, more := <-pending:
				if !more || !yield(<-done) {
					return
				}
			case <-ctx.Done(): // the inputs may be waiting for a terminal
				return
			}
		}
	}
}

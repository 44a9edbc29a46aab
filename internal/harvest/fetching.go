package harvest

import (
	"context"
	"slices"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/store"
)

const (
	// TurnTime is how long a process works on one host before it lets others have their turn.
	TurnTime = 10 * time.Second
	// With no delay, parallelRequests visits run at once, and up to window wait to be committed together.
	parallelRequests = 8
	window           = 96
	commitWait       = 150 * time.Millisecond
	// Of the links that may be a trap's, few are in flight at once, so that their family is judged in time.
	variantWindow = 8
)

// fetch works on one host's queue until it is empty or TurnTime has passed. It pauses to sketch the site's template.
func (s *session) fetch(ctx context.Context, host string) error {
	deadline := time.Now().Add(TurnTime)
	for {
		sketch, err := s.NextSketch(ctx)
		if err != nil {
			return err
		}
		read, err := s.visitQueue(ctx, host, deadline, sketch.Ahead)
		if err != nil {
			return err
		}
		if err := s.SketchTemplate(ctx, sketch); err != nil || read < sketch.Ahead {
			return err
		}
	}
}

// visitQueue takes tasks until the deadline, or until it has read enough web pages. It returns how many it has read.
func (s *session) visitQueue(ctx context.Context, host string, deadline time.Time, enough int) (read int, err error) {
	width := window
	if s.policy.Delay("http://"+host) > 0 {
		width = 1
	}
	visiting, stop := context.WithCancel(ctx)
	defer stop()
	inFlight := map[int64]frontier.Task{}
	taken, done := make(chan frontier.Task, width), make(chan *visit, width)
	defer close(taken)
	for range min(width, parallelRequests) {
		go func() {
			for task := range taken {
				done <- s.visit(visiting, task)
			}
		}()
	}
	for {
		if ctx.Err() == nil && time.Now().Before(deadline) && read < enough {
			tasks, err := s.take(ctx, host, width, inFlight)
			if err != nil && ctx.Err() == nil {
				return read, err
			}
			for _, task := range tasks {
				inFlight[task.ID] = task
				taken <- task
			}
		}
		if len(inFlight) == 0 {
			return read, ctx.Err()
		}
		// A third of the window goes on fetching while the rest is committed.
		batch := gather(done, min(len(inFlight), max(1, 2*width/3)))
		if err := s.commit(context.WithoutCancel(ctx), batch); err != nil {
			return read, err
		}
		for _, v := range batch {
			delete(inFlight, v.task.ID)
			if v.outline != nil {
				read++
			}
		}
	}
}

// take returns the next tasks to visit, within the width and the run's limit of pages.
func (s *session) take(ctx context.Context, host string, width int, inFlight map[int64]frontier.Task) ([]frontier.Task, error) {
	tasks, err := s.Store.Queue(ctx, s.Source.ID, host, width)
	mayBeTrap := func(task frontier.Task) bool { return task.Path.Variant && task.CheckedRun == 0 }
	variants := 0
	for _, task := range inFlight {
		if mayBeTrap(task) {
			variants++
		}
	}
	tasks = slices.DeleteFunc(tasks, func(task frontier.Task) bool {
		if _, isTaken := inFlight[task.ID]; isTaken || !mayBeTrap(task) {
			return isTaken
		}
		variants++
		return variants > variantWindow
	})
	tasks = tasks[:min(len(tasks), width-len(inFlight))]
	if err != nil || s.run.MaxPages == 0 || len(tasks) == 0 {
		return tasks, err
	}
	err = s.Store.WriteFor(ctx, s.Source.ID, func(ctx context.Context, tx *store.Tx) error {
		run, err := tx.Run(ctx, s.run.ID)
		if err != nil {
			return err
		}
		tasks = tasks[:min(int64(len(tasks)), max(0, run.MaxPages-run.Pages))]
		return tx.CountWork(ctx, run.ID, int64(len(tasks)), 0)
	})
	if err != nil {
		return nil, err
	}
	return tasks, nil
}

// gather waits for one visit, and briefly for more, up to n.
func gather(done <-chan *visit, n int) []*visit {
	batch := []*visit{<-done}
	timeout := time.After(commitWait)
	for len(batch) < n {
		select {
		case v := <-done:
			batch = append(batch, v)
		case <-timeout:
			return batch
		}
	}
	return batch
}

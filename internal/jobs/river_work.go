package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

const (
	// outage is how long a waiting command bears with a database that does not answer.
	outage = 30 * time.Second
	// A run that was joined when older than staleRun is followed by a new one, since its lists were read long ago.
	staleRun = 10 * time.Minute
)

// workArgs is one piece of a run's work.
type workArgs struct {
	harvest.Work
	Run   int64  `json:"run"`
	Queue string `json:"queue"`
}

func queueFor(work harvest.Work, needsBrowser bool) string {
	switch {
	case work.Stage == harvest.ReadingScans:
		return QueueOCR
	case needsBrowser:
		return QueueRender
	}
	return QueueHarvest
}

type (
	rebuildArgs struct {
		Source string `json:"source"`
	}
	tendArgs struct{}
	tickArgs struct{}
)

func (workArgs) Kind() string    { return "slice" }
func (tendArgs) Kind() string    { return "tend" }
func (tickArgs) Kind() string    { return "tick" }
func (rebuildArgs) Kind() string { return "rebuild" }

// Harvest queues a run, or joins the one under way, and waits for it. Should this process die, the workers finish it.
func (r *River) Harvest(ctx context.Context, source source.Source, options harvest.Options, begun func(run int64)) (harvest.Report, error) {
	harvester, err := r.work.Harvester(ctx)
	if err != nil {
		return harvest.Report{}, err
	}
	options.Join = true
	run, err := harvester.Begin(ctx, source, options)
	if err != nil {
		return harvest.Report{}, err
	}
	begun(run.ID)
	stale := time.Since(run.StartedAt) > staleRun || options.Full && !run.Revisit
	var advanced time.Time
	err = poll(ctx, func() (bool, error) {
		if time.Since(advanced) > TickPeriod {
			if _, err := r.advance(ctx, run.ID, nil); err != nil {
				return false, err
			}
			advanced = time.Now()
		}
		latest, err := r.store.Run(ctx, run.ID)
		if err == nil {
			run = latest
		}
		return !run.FinishedAt.IsZero(), err
	})
	switch {
	case errors.Is(err, context.Canceled):
		report, countErr := harvest.Progress(context.WithoutCancel(ctx), r.store.Queries, run)
		return report, cmp.Or(countErr, err)
	case err != nil:
		return harvest.Report{}, err
	case stale:
		return r.Harvest(ctx, source, options, begun)
	}
	return harvest.ReportOf(run)
}

// poll asks, ever less often, until the answer is yes or the database has been away too long.
func poll(ctx context.Context, done func() (bool, error)) error {
	for pause, answered := 20*time.Millisecond, time.Now(); ; pause = min(pause*5/4, time.Second) {
		finished, err := done()
		if err == nil {
			answered = time.Now()
		}
		if finished {
			return err
		}
		if time.Since(answered) > outage {
			return fmt.Errorf("the database has not answered for %s; nothing is lost, and the work goes on when it is back: %w", outage, err)
		}
		if !wait(ctx, pause) {
			return ctx.Err()
		}
	}
}

// doWork goes to the back of the queue when its host has more, so that a large site starves no other.
// A fault that would come again ends the run.
func (r *River) doWork(ctx context.Context, job *river.Job[workArgs]) error {
	harvester, err := r.work.Harvester(ctx)
	if err != nil {
		return err
	}
	err = doOwnWork(ctx, harvester, job.Args)
	if store.IsLasting(err) || errors.Is(err, harvest.ErrInternal) {
		_, err = harvester.Abort(ctx, job.Args.Run, err)
		return err
	}
	if err != nil {
		return err
	}
	more, err := r.advance(ctx, job.Args.Run, job)
	if more {
		return river.JobSnooze(0)
	}
	return err
}

// doOwnWork does a job's work and, for a while, what follows from it that any worker may do
// twice. A small run then needs one job, rather than a trip through the queue for each stage.
func doOwnWork(ctx context.Context, harvester *harvest.Harvester, args workArgs) error {
	began := time.Now()
	for work := args.Work; ; {
		if err := harvester.Do(ctx, args.Run, work); err != nil {
			return err
		}
		due, err := harvester.Due(ctx, args.Run)
		if err != nil || len(due) != 1 || time.Since(began) > harvest.TurnTime {
			return err
		}
		work = due[0]
		if work != args.Work && !work.IsQuick() {
			return nil
		}
	}
}

// tend advances every open run, which mends whatever a crash or a race has left without a job.
func (r *River) tend(ctx context.Context, _ *river.Job[tendArgs]) error {
	runs, err := r.store.OpenRuns(ctx)
	for _, run := range runs {
		_, failure := r.advance(ctx, run, nil)
		err = errors.Join(err, failure)
	}
	return err
}

// advance queues a job for each piece of work that is due, or finishes the run when
// there is none. It reports whether the calling job, if any, should go on.
func (r *River) advance(ctx context.Context, run int64, caller *river.Job[workArgs]) (more bool, err error) {
	harvester, err := r.work.Harvester(ctx)
	if err != nil {
		return false, err
	}
	due, err := harvester.Due(ctx, run)
	if err != nil {
		return false, err
	}
	if len(due) == 0 {
		return false, r.finish(ctx, harvester, run, caller)
	}
	needsBrowser, err := harvester.NeedsBrowser(ctx, run)
	if err != nil {
		return false, err
	}
	var jobs []river.InsertManyParams
	for _, work := range due {
		args := workArgs{work, run, queueFor(work, needsBrowser)}
		if caller != nil && args == caller.Args {
			more = true
		} else {
			jobs = append(jobs, river.InsertManyParams{Args: args, InsertOpts: once(args.Queue)})
		}
	}
	if len(jobs) > 0 {
		_, err = r.client.InsertMany(ctx, jobs)
	}
	return more, err
}

func (r *River) finish(ctx context.Context, harvester *harvest.Harvester, id int64, caller *river.Job[workArgs]) error {
	run, err := r.store.Run(ctx, id)
	if err != nil {
		return err
	}
	// At its limit of pages, a run has no work to give out while the last pages are still being fetched.
	if run.MaxPages > 0 {
		if idle, err := r.isIdle(ctx, id, caller); err != nil || !idle {
			return err
		}
	}
	_, err = harvester.Finish(ctx, id)
	return err
}

// isIdle reports whether a run has no work due and, at the same moment, no job running but the caller.
func (r *River) isIdle(ctx context.Context, run int64, caller *river.Job[workArgs]) (idle bool, err error) {
	var own int64
	if caller != nil {
		own = caller.ID
	}
	err = r.store.Snapshot(ctx, func(q store.Queries) error {
		running, err := q.RunningJobs(ctx, run, own)
		if err != nil {
			return err
		}
		due, err := harvest.DueIn(ctx, q, run)
		idle = running == 0 && len(due) == 0
		return err
	})
	return idle, err
}

func (r *River) workRebuild(ctx context.Context, job *river.Job[rebuildArgs]) error {
	err := r.work.Rebuild(ctx, job.Args.Source)
	if err != nil && job.Attempt >= 3 && ctx.Err() == nil { // not a passing fault
		return river.JobCancel(err)
	}
	return err
}

// Rebuild queues a rebuild for whichever process takes its queue, and waits for it.
func (r *River) Rebuild(ctx context.Context, source string) error {
	inserted, err := r.client.Insert(ctx, rebuildArgs{source}, once(QueueRebuild))
	if err != nil {
		return err
	}
	job := inserted.Job
	err = poll(ctx, func() (bool, error) {
		latest, err := r.client.JobGet(ctx, job.ID)
		if err == nil {
			job = latest
		}
		return job.FinalizedAt != nil, err
	})
	if err == nil && job.State != rivertype.JobStateCompleted && len(job.Errors) > 0 {
		err = fmt.Errorf("rebuild %s: %s", source, job.Errors[len(job.Errors)-1].Error)
	}
	return err
}

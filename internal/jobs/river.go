package jobs

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"github.com/actalib/acta/internal/store"
)

// The queues of a PostgreSQL library.
const (
	QueueHarvest = "harvest"
	// QueueRender takes the fetching of sources that need a browser.
	QueueRender  = "render"
	QueueOCR     = "ocr"
	QueueRebuild = "rebuild"
	// queueUpkeep is taken by every process, and queueSchedule by those that serve.
	queueUpkeep   = "upkeep"
	queueSchedule = "schedule"
)

// Queues lists those that a worker can choose among.
var Queues = []string{QueueHarvest, QueueRender, QueueOCR, QueueRebuild}

const (
	// River looks for silent jobs every 30 s and releases them within 5 s more,
	// so with rescueAfter a dead worker's job is taken over in under a minute.
	heartbeat   = 4 * time.Second
	rescueAfter = 15 * time.Second
	maxAttempts = 50
	// stopTime is how long Close waits for jobs to be handed back.
	stopTime = 20 * time.Second
	// riverConnections is the size of River's own pool; its listener takes one more.
	riverConnections = 3
)

// WorkerOptions say which jobs a process takes. The zero value takes all of a worker's.
type WorkerOptions struct {
	Queues []string
	// Concurrency is how many hosts it works on at once.
	Concurrency int
	// Tick, when set, is called by one process in turn to look at the schedule.
	Tick func()
}

// River spreads the work of a PostgreSQL library over every process that takes part.
type River struct {
	store  *store.Store
	work   Work
	pool   *pgxpool.Pool
	client *river.Client[pgx.Tx]
	// alive ends when this process stops taking jobs.
	alive context.Context
	stop  context.CancelFunc
}

// StartRiver migrates River's tables if need be, and starts taking jobs.
func StartRiver(ctx context.Context, library *store.Store, work Work, options WorkerOptions) (*River, error) {
	host, _ := os.Hostname() // the name only helps an operator to tell workers apart
	id := fmt.Sprintf("%.30s-%d-%.6s", host, os.Getpid(), rand.Text())
	settings, err := pgxpool.ParseConfig(library.Location())
	if err != nil {
		return nil, err
	}
	settings.MaxConns, settings.ConnConfig.RuntimeParams["application_name"] = riverConnections, store.WorkerName+id
	r := &River{store: library, work: work}
	r.pool, err = pgxpool.NewWithConfig(ctx, settings)
	if err != nil {
		return nil, err
	}
	r.alive, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err := r.start(ctx, id, options); err != nil {
		r.stop()
		r.pool.Close()
		return nil, fmt.Errorf("start the job queue: %w", err)
	}
	return r, nil
}

func (r *River) start(ctx context.Context, id string, options WorkerOptions) error {
	driver := riverpgxv5.New(r.pool)
	logger := newQuietLogger(os.Stderr)
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: logger})
	if err != nil {
		return err
	}
	unlock, err := r.store.Lock(ctx, "migrate river")
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	unlock()
	if err != nil {
		return err
	}
	// Heartbeats bear the database's time, and the rescuer compares them with this machine's.
	lead, err := r.store.ClockLead(ctx)
	if err != nil {
		return err
	}
	workers := river.NewWorkers()
	addWorker(r, workers, r.doWork)
	addWorker(r, workers, r.workRebuild)
	addWorker(r, workers, r.tend)
	addWorker(r, workers, func(context.Context, *river.Job[tickArgs]) error { options.Tick(); return nil })
	r.client, err = river.NewClient(driver, &river.Config{
		ID: id, Logger: logger, Workers: workers, Queues: options.queues(),
		PeriodicJobs:  []*river.PeriodicJob{periodic(tendArgs{}, queueUpkeep), periodic(tickArgs{}, queueSchedule)},
		FetchCooldown: 20 * time.Millisecond, FetchPollInterval: 500 * time.Millisecond,
		JobTimeout: rescueAfter, RescueStuckJobsAfter: rescueAfter + lead, JobStuckThreshold: 24 * time.Hour,
		MaxAttempts: maxAttempts, RetryPolicy: promptRetry{}, CompletedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		return err
	}
	return r.client.Start(context.WithoutCancel(ctx))
}

func (o WorkerOptions) queues() map[string]river.QueueConfig {
	// A browser or an OCR pass fills a machine by itself, and a rebuild uses every core.
	widths := map[string]int{QueueHarvest: parallelHosts, QueueRender: 2, QueueOCR: 1, QueueRebuild: 1}
	if o.Concurrency > 0 {
		widths[QueueHarvest] = o.Concurrency
	}
	if len(o.Queues) == 0 {
		o.Queues = Queues
	}
	queues := map[string]river.QueueConfig{queueUpkeep: {MaxWorkers: 1}}
	for _, name := range o.Queues {
		queues[name] = river.QueueConfig{MaxWorkers: widths[name]}
	}
	if o.Tick != nil {
		queues[queueSchedule] = river.QueueConfig{MaxWorkers: 1}
	}
	return queues
}

// Close hands this process's jobs back to the queue.
func (r *River) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), stopTime)
	defer cancel()
	r.stop()
	err := r.client.Stop(ctx)
	if err == nil { // closing waits for connections in use
		r.pool.Close()
	}
	return err
}

// addWorker runs jobs for as long as they take, beating for them meanwhile.
// River's own timeout only sets how soon a silent job may be rescued.
func addWorker[T river.JobArgs](r *River, workers *river.Workers, work func(context.Context, *river.Job[T]) error) {
	river.AddWorker(workers, river.WorkFunc(func(_ context.Context, job *river.Job[T]) error {
		ctx, done := context.WithCancel(r.alive)
		defer done()
		go func() {
			for wait(ctx, heartbeat) {
				_ = r.store.Heartbeat(ctx, job.ID, job.Attempt) // a missed beat at worst has the job done twice
			}
		}()
		if err := work(ctx, job); err == nil || r.alive.Err() == nil {
			return err
		}
		return river.JobSnooze(time.Second)
	}))
}

// wait reports whether a time has passed before the context ended.
func wait(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// once keeps a job from being queued again until it has ended.
func once(queue string) *river.InsertOpts {
	return &river.InsertOpts{Queue: queue, UniqueOpts: river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
		rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateRetryable, rivertype.JobStateScheduled,
	}}}
}

func periodic(args river.JobArgs, queue string) *river.PeriodicJob {
	return river.NewPeriodicJob(river.PeriodicInterval(TickPeriod), func() (river.JobArgs, *river.InsertOpts) { return args, once(queue) }, &river.PeriodicJobOpts{RunOnStart: true})
}

// promptRetry suits jobs that fail only when the database or a worker has gone away.
type promptRetry struct{}

func (promptRetry) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(time.Duration(min(len(job.Errors)+1, 30)) * time.Second)
}

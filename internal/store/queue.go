package store

import (
	"context"
	"database/sql"
	"time"
)

// These queries read River's table of jobs, which only PostgreSQL libraries have.

// Heartbeat tells River's rescuer that a job's worker is alive. The rescuer goes
// by when a job was started, so without this the time to take over a dead
// worker's job could be no shorter than the longest download.
func (s *Store) Heartbeat(ctx context.Context, job int64, attempt int) error {
	_, err := s.pool.db.ExecContext(ctx, "UPDATE river_job SET attempted_at = now() WHERE id = $1 AND attempt = $2 AND state = 'running'", job, attempt)
	return err
}

// ClockLead returns how far this machine's clock is ahead of the database's, or 0.
func (s *Store) ClockLead(ctx context.Context) (time.Duration, error) {
	milliseconds, err := scalar[int64](ctx, s.Queries, "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::BIGINT")
	return max(time.Since(time.UnixMilli(milliseconds)), 0), err
}

// RunningJobs counts a run's jobs that are being worked on, besides one.
func (q Queries) RunningJobs(ctx context.Context, run, besides int64) (int, error) {
	return scalar[int](ctx, q, "SELECT count(*) FROM river_job WHERE state = 'running' AND (args->>'run')::BIGINT = $1 AND id <> $2", run, besides)
}

// QueueCount is how many jobs of one queue are in one state.
type QueueCount struct {
	Queue, State string
	Jobs         int
}

// WorkerName starts the name under which a process that takes jobs connects.
const WorkerName = "acta worker "

// Queues returns the unfinished jobs, and the number of processes that take jobs.
// An embedded library has neither.
func (s *Store) Queues(ctx context.Context) (counts []QueueCount, workers int, err error) {
	if !isPostgres(s.location) {
		return nil, 0, nil
	}
	if table, err := scalar[sql.NullString](ctx, s.Queries, "SELECT to_regclass('river_job')::TEXT"); err != nil || !table.Valid {
		return nil, 0, err
	}
	counts, err = all(ctx, s.Queries, func(c *QueueCount) []any { return []any{&c.Queue, &c.State, &c.Jobs} },
		"SELECT queue, state::TEXT, count(*) FROM river_job WHERE finalized_at IS NULL GROUP BY 1, 2 ORDER BY 1, 2")
	if err != nil {
		return nil, 0, err
	}
	workers, err = scalar[int](ctx, s.Queries, `SELECT count(DISTINCT application_name) FROM pg_stat_activity
		WHERE datname = current_database() AND starts_with(application_name, $1)`, WorkerName)
	return counts, workers, err
}

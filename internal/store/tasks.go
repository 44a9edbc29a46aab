package store

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/weburl"
)

const selectTasks = `SELECT id, source, key, kind, priority, request, list, page, cursor, listed, path, run, first_run, checked_run,
	tried_at, outcome, code, message, gap, failures, seen, doubt, body, content FROM tasks `

func taskColumns(t *frontier.Task) []any {
	request := scanner(func(column any) error {
		t.Request.URL = t.Key
		return fromJSON(&t.Request)(column)
	})
	return []any{
		&t.ID, &t.Source, &t.Key, &t.Kind, &t.Priority, request, &t.Cursor.List, &t.Cursor.Page, fromJSON(&t.Cursor),
		fromJSON(&t.Row), fromJSON(&t.Path), &t.Run, &t.FirstRun, &t.CheckedRun, fromUnix(&t.TriedAt),
		&t.Outcome, &t.Reason.Code, &t.Reason.Message, &t.Gap, &t.Failures, fromJSON(&t.Seen),
		&t.Content.Doubt, &t.Content.Body, fromJSON(&t.Content),
	}
}

func (q Queries) tasks(ctx context.Context, condition string, args ...any) ([]frontier.Task, error) {
	return all(ctx, q, taskColumns, selectTasks+"WHERE source = $1 AND "+condition, args...)
}

// Task returns a source's task with a key, or nil when it has not met it.
func (q Queries) Task(ctx context.Context, source, key string) (*frontier.Task, error) {
	return optional(one(ctx, q, taskColumns, selectTasks+"WHERE source = $1 AND key = $2", source, key))
}

// Twins returns up to two tasks whose rows differ from one only in their query.
func (q Queries) Twins(ctx context.Context, source string, twin ident.Key) ([]frontier.Task, error) {
	return q.tasks(ctx, "twin = $2 AND twin <> 0 LIMIT 2", source, int64(twin))
}

// Queue returns the first tasks that wait on one host.
func (q Queries) Queue(ctx context.Context, source, host string, limit int) ([]frontier.Task, error) {
	return q.tasks(ctx, "host = $2 AND outcome = '' ORDER BY priority, id LIMIT $3", source, host, limit)
}

// QueuedHosts returns the hosts on which a source has tasks waiting.
func (q Queries) QueuedHosts(ctx context.Context, source string) ([]string, error) {
	// Stepping from host to host through the index costs the same however long the queues are.
	return all(ctx, q, itself[string], `WITH RECURSIVE queued (host) AS (
			SELECT min(host) FROM tasks WHERE source = $1 AND outcome = ''
			UNION ALL SELECT (SELECT min(host) FROM tasks WHERE source = $1 AND outcome = '' AND host > queued.host) FROM queued WHERE queued.host IS NOT NULL
		) SELECT host FROM queued WHERE host IS NOT NULL`, source)
}

// Held returns the first tasks that wait for one kind of evidence, lists first.
func (q Queries) Held(ctx context.Context, source string, awaits frontier.Code, limit int) ([]frontier.Task, error) {
	return q.tasks(ctx, "outcome = 'held' AND code = $2 ORDER BY kind <> 'list', id LIMIT $3", source, string(awaits), limit)
}

// CountHeld counts the tasks that wait for one kind of evidence.
func (q Queries) CountHeld(ctx context.Context, source string, awaits frontier.Code) (int, error) {
	return scalar[int](ctx, q, "SELECT count(*) FROM tasks WHERE source = $1 AND outcome = 'held' AND code = $2", source, string(awaits))
}

// SaveTask adds or updates a task.
func (tx *Tx) SaveTask(ctx context.Context, t *frontier.Task) error {
	return tx.exec(ctx, `INSERT INTO tasks (source, key, host, kind, priority, request, list, page, cursor, listed, day, twin, path,
			run, first_run, checked_run, tried_at, outcome, code, message, gap, failures, seen, doubt, body, content)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25)
		ON CONFLICT (source, key) DO UPDATE SET host = $3, kind = $4, priority = $5, request = $6, list = $7, page = $8, cursor = $9,
			listed = $10, day = $11, twin = $12, path = $13, run = $14, checked_run = $15, tried_at = $16, outcome = $17, code = $18,
			message = $19, gap = $20, failures = $21, seen = $22, doubt = $23, body = $24, content = $25`,
		t.Source, t.Key, weburl.Host(t.Request.URL), string(t.Kind), int64(t.Priority), toJSON(t.Request), t.Cursor.List, t.Cursor.Page, toJSON(t.Cursor),
		toJSON(t.Row), t.Row.Date, int64(frontier.Twin(t.Row)), toJSON(t.Path), t.Run, t.CheckedRun, unix(t.TriedAt),
		string(t.Outcome), string(t.Reason.Code), t.Reason.Message, t.Gap, t.Failures, toJSON(t.Seen),
		string(t.Content.Doubt), int64(t.Content.Body), toJSON(t.Content))
}

// unsettled repeats the words of the index tasks_unsettled, so that the databases use it.
const unsettled = "(outcome IN ('', 'skipped') OR failures > 0 OR kind NOT IN ('item', 'list'))"

// Requeue starts a run on a source's tasks. It queues what earlier runs left, the pages of whole sites, the skips that
// cost no request, every item if the run revisits, and the failures that do not rest or have rested since restedBy.
func (tx *Tx) Requeue(ctx context.Context, run *frontier.Run, restedBy time.Time) error {
	// What an earlier run held may have been an outage that is over.
	err := tx.exec(ctx, "UPDATE tasks SET outcome = '', run = $2 WHERE source = $1 AND outcome = 'held' AND code <> $3",
		run.Source, run.ID, string(frontier.AwaitsLayout))
	if err != nil {
		return err
	}
	among := unsettled
	if run.Revisit {
		among = "TRUE"
	}
	return tx.exec(ctx, `UPDATE tasks SET outcome = '', run = $2 WHERE source = $1 AND `+among+` AND (outcome = ''
		OR outcome <> 'attached' AND (kind <> 'list' OR failures > 0) AND (
			$3 OR outcome = 'skipped' AND code <> $6 OR failures = 0 AND kind <> 'item' OR failures > 0 AND (failures < $4 OR tried_at < $5)))`,
		run.Source, run.ID, run.Revisit, frontier.MaxFailures, unix(restedBy), string(frontier.NotDocument))
}

// Wake queues the tasks that rest for one reason and that the run has not tried, the longest untried first.
func (tx *Tx) Wake(ctx context.Context, run *frontier.Run, code frontier.Code, limit int) error {
	return tx.exec(ctx, `UPDATE tasks SET outcome = '', run = $2 WHERE id IN (SELECT id FROM tasks WHERE source = $1 AND `+unsettled+`
		AND failures > 0 AND code = $3 AND outcome NOT IN ('', 'held') AND checked_run < $2 ORDER BY checked_run, id LIMIT $4)`,
		run.Source, run.ID, string(code), limit)
}

// WakeEarly queues the tasks that were published before the source's first day, when that day has changed.
func (tx *Tx) WakeEarly(ctx context.Context, source string) error {
	return tx.exec(ctx, "UPDATE tasks SET outcome = '' WHERE source = $1 AND code = $2", source, string(frontier.TooEarly))
}

// WakeBody queues the tasks that last gave one doubtful body, and that the run has not tried.
func (tx *Tx) WakeBody(ctx context.Context, run *frontier.Run, body ident.Key) error {
	return tx.exec(ctx, `UPDATE tasks SET outcome = '', run = $2
		WHERE source = $1 AND doubt <> '' AND body = $3 AND outcome <> 'held' AND checked_run < $2`, run.Source, run.ID, int64(body))
}

// Release queues a run's lists, or its other tasks, that waited for a check of the layout. They count once against its limit of pages.
func (tx *Tx) Release(ctx context.Context, run *frontier.Run, lists bool) error {
	released, err := all(ctx, tx.Queries, itself[int64], `UPDATE tasks SET outcome = ''
		WHERE source = $1 AND outcome = 'held' AND code = $2 AND (kind = 'list') = $3 RETURNING id`, run.Source, string(frontier.AwaitsLayout), lists)
	if err != nil || run.MaxPages == 0 {
		return err
	}
	return tx.CountWork(ctx, run.ID, -int64(len(released)), 0)
}

// DropPagesAfter forgets the pages that a list had beyond its present last.
func (tx *Tx) DropPagesAfter(ctx context.Context, source, list string, page int) error {
	return tx.exec(ctx, "DELETE FROM tasks WHERE source = $1 AND kind = 'list' AND list = $2 AND page > $3", source, list, page)
}

// ForgetFrontier makes a source meet its URLs afresh. Its documents stay.
func (tx *Tx) ForgetFrontier(ctx context.Context, source string) error {
	for _, table := range []string{"tasks", "lists", "shown", "families"} {
		if err := tx.exec(ctx, "DELETE FROM "+table+" WHERE source = $1", source); err != nil {
			return err
		}
	}
	return nil
}

package store

import (
	"context"
	"strings"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/standin"
)

// Tally counts the tasks of one kind and outcome.
type Tally struct {
	Kind    frontier.Kind
	Outcome frontier.Outcome
	Count   int
}

// Tallies counts the tasks that a run has met; run 0 counts all the source's.
func (q Queries) Tallies(ctx context.Context, source string, run int64) ([]Tally, error) {
	counts, err := q.counts(ctx, source, "tasks", run)
	tallies := make([]Tally, len(counts))
	for i, c := range counts {
		kind, outcome, _ := strings.Cut(c.label, " ")
		tallies[i] = Tally{frontier.Kind(kind), frontier.Outcome(outcome), c.n}
	}
	return tallies, err
}

const wasSkipped = "(outcome = 'skipped' OR code = '" + string(frontier.PartsSkipped) + "')"

// Failures returns the tasks of a run that failed. Lists come first.
func (q Queries) Failures(ctx context.Context, run *frontier.Run, limit int) ([]frontier.Task, error) {
	return q.troubles(ctx, run, "NOT "+wasSkipped, limit)
}

// Skips returns the tasks of a run that were skipped, whole or in part. Lists come first.
func (q Queries) Skips(ctx context.Context, run *frontier.Run, limit int) ([]frontier.Task, error) {
	return q.troubles(ctx, run, wasSkipped, limit)
}

func (q Queries) troubles(ctx context.Context, run *frontier.Run, condition string, limit int) ([]frontier.Task, error) {
	return q.tasks(ctx, `run = $2 AND message <> '' AND outcome NOT IN ('', 'held') AND code <> $3
		AND `+condition+` ORDER BY kind <> 'list', key LIMIT $4`,
		run.Source, run.ID, string(frontier.TooEarly), limit)
}

// Gaps returns the tasks that have a sign of documents which they did not get to, whichever run saw it. Lists come first.
func (q Queries) Gaps(ctx context.Context, source string, limit int) ([]frontier.Task, error) {
	return q.tasks(ctx, "gap <> '' ORDER BY kind = 'item', key LIMIT $2", source, limit)
}

const hasDocument = "outcome IN ('new', 'changed', 'unchanged', 'duplicate', 'excluded')"

// CountAnswered counts the documents that a run has fetched and found to be there.
func (q Queries) CountAnswered(ctx context.Context, run *frontier.Run) (int, error) {
	return scalar[int](ctx, q, "SELECT count(*) FROM tasks WHERE source = $1 AND run = $2 AND checked_run = $2 AND "+hasDocument, run.Source, run.ID)
}

// Answered returns the first of the tasks that CountAnswered counts.
func (q Queries) Answered(ctx context.Context, run *frontier.Run, limit int) ([]frontier.Task, error) {
	return q.tasks(ctx, "run = $2 AND checked_run = $2 AND "+hasDocument+" LIMIT $3", run.Source, run.ID, limit)
}

// isDocument selects the tasks that are checked again as documents.
const isDocument = "kind = 'item' AND code <> 'too_early' AND " + hasDocument

// DocumentsCheckedIn returns some of the documents that a run was the last to fetch.
func (q Queries) DocumentsCheckedIn(ctx context.Context, source string, run int64, limit int) ([]frontier.Task, error) {
	return q.tasks(ctx, isDocument+" AND checked_run = $2 ORDER BY id LIMIT $3", source, run, limit)
}

// Rechecks returns up to limit of each sort of known page that a run has not fetched. Recent is how many of the newest documents count as such.
func (q Queries) Rechecks(ctx context.Context, run *frontier.Run, recent, limit int) (r frontier.Rechecks, err error) {
	r.Recent, err = q.tasks(ctx, `checked_run < $2 AND id IN (SELECT id FROM tasks WHERE source = $1 AND `+isDocument+`
		ORDER BY day DESC, first_run DESC, id LIMIT $3) ORDER BY checked_run, day DESC, first_run DESC, id`, run.Source, run.ID, recent)
	if err != nil {
		return r, err
	}
	r.Lists, err = q.tasks(ctx, "kind = 'list' AND checked_run < $2 AND outcome = 'passed' ORDER BY checked_run, page, id LIMIT $3", run.Source, run.ID, limit)
	if err != nil {
		return r, err
	}
	const mostSuspects = 500 // the likeliest are chosen among them
	r.Suspects, err = q.tasks(ctx, "doubt IN ('off_title', 'blank', 'teaser', 'gated') AND doubt <> '' AND "+isDocument+`
		AND checked_run = first_run AND checked_run < $2 LIMIT $3`, run.Source, run.ID, mostSuspects)
	if err != nil {
		return r, err
	}
	r.Documents, err = q.tasks(ctx, isDocument+" AND checked_run < $2 ORDER BY checked_run, id LIMIT $3", run.Source, run.ID, limit)
	return r, err
}

// Doubted is a page that has been in doubt.
type Doubted struct {
	standin.Content
	Outcome frontier.Outcome
}

func doubtedColumns(d *Doubted) []any {
	return []any{&d.Doubt, &d.Body, fromJSON(&d.Content), &d.Outcome}
}

const selectDoubts = "SELECT doubt, body, content, outcome FROM tasks WHERE source = $1 AND doubt <> ''"

// Doubts returns what a source's pages in doubt have shown.
func (q Queries) Doubts(ctx context.Context, source string) ([]Doubted, error) {
	return all(ctx, q, doubtedColumns, selectDoubts, source)
}

// DoubtsWithBody returns those of them that have shown one body.
func (q Queries) DoubtsWithBody(ctx context.Context, source string, body ident.Key) ([]Doubted, error) {
	return all(ctx, q, doubtedColumns, selectDoubts+" AND body = $2", source, int64(body))
}

package harvest

import (
	"context"
	"reflect"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/standin"
)

// Most pages in doubt turn out to be documents. A process keeps up to maxPrepared of them ready to be
// stored, so that they need not be read again. Those with more than preparedBytes of responses are.
const (
	maxPrepared   = 2 * reviewBatch
	preparedBytes = 1 << 20
)

// prepared is what a visit would have committed, had its page not been held for review.
type prepared struct {
	task   frontier.Task
	change *intake.Change
}

// prepareAhead finishes the work on a new page in doubt, with no effect on the visit.
func (v *visit) prepareAhead(ctx context.Context, p *page, evidence standin.Page) {
	if v.old != nil || v.size > preparedBytes {
		return
	}
	trial := *v
	if trial.takeDocument(ctx, p, evidence) == nil && trial.change != nil {
		v.ahead = &prepared{trial.task, trial.change}
	}
}

// keepPrepared is called once the visit's responses are stored.
func (v *visit) keepPrepared() {
	if v.ahead == nil || v.capture.Main.ID == 0 {
		return
	}
	v.capture.Main.Body = nil
	v.ahead.task.Seen = v.task.Seen
	v.prepared.Add(v.task.ID, v.ahead)
}

// takePrepared ends the visit of a page that the review has cleared, and reports whether it could.
func (v *visit) takePrepared() bool {
	kept, isKept := v.prepared.Peek(v.task.ID)
	if !isKept {
		return false
	}
	v.prepared.Remove(v.task.ID)
	isSameRun := kept.task.CheckedRun == v.run.ID && v.before.CheckedRun == v.run.ID
	isSamePage := v.old == nil && reflect.DeepEqual(kept.task.Row, v.before.Row) && kept.task.Content.Body == v.before.Content.Body
	if v.before.Reason.Code != frontier.Cleared || !isSameRun || !isSamePage {
		return false
	}
	v.task.Reason, v.task.Gap = kept.task.Reason, kept.task.Gap
	v.change, v.seen = kept.change, kept.task.Seen
	return true
}

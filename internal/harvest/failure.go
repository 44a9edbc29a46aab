package harvest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/weburl"
)

var (
	errSoftNotFound = frontier.Because(frontier.SoftMissing, "soft 404: the server answered 200 with a not-found page")
	errSentHome     = frontier.Because(frontier.SoftMissing, "soft 404: the page redirects to the home page")
	errNoRows       = frontier.Because(frontier.NoRows, "no items found on the list; 'acta extract URL' shows what is read, and a rules file can name the rows")
	errEmptyPage    = frontier.Because(frontier.StandIn, "a stand-in page: it has no rows, where the pager promised some")
	errHole         = frontier.Because(frontier.StandIn, "a stand-in page: it lacks its rows, and the list goes on after it")
	errSameAsHome   = frontier.Because(frontier.StandIn, "a stand-in page: the site gives the same as its home page")
	errUnlikeLinks  = frontier.Because(frontier.StandIn, "a stand-in page: it is short, undated, and unrelated to the site's own links to it")
	errUnlikeHome   = frontier.Because(frontier.StandIn, "a stand-in page: it is short, undated, and has none of the home page's design")
	errTrap         = frontier.Because(frontier.Trap, "pages like it have given nothing new, as in an endless calendar")

	errAwaitsLayout = frontier.Because(frontier.AwaitsLayout, "waits for a check of the site's layout")
	errAwaitsReview = frontier.Because(frontier.AwaitsReview, "waits to be compared with the site's other pages")
)

// unreadable are the errors of a response that has arrived.
var unreadable = []error{refine.ErrStep, files.ErrUnsupported, files.ErrCut, files.ErrCorrupt, files.ErrPassword}

// CodeOf sorts an error of any stage.
func CodeOf(err error) frontier.Code {
	if reason, ok := errors.AsType[frontier.Reason](err); ok {
		return reason.Code
	}
	switch {
	case fetch.IsMissing(err):
		return frontier.Missing
	case errors.Is(err, fetch.ErrRobots):
		return frontier.Robots
	case errors.Is(err, fetch.ErrOutOfScope), errors.Is(err, weburl.ErrTooLong):
		return frontier.OutOfScope
	case errors.Is(err, intake.ErrWorse), errors.Is(err, layout.ErrDoubtful):
		return frontier.StandIn
	case fetch.IsUnknownHost(err):
		return frontier.NoHost
	case fetch.IsDenied(err):
		return frontier.Denied
	case fetch.IsInsecure(err):
		return frontier.Insecure
	case errors.Is(err, fetch.ErrPrivate):
		return frontier.Private
	case errors.Is(err, browser.ErrNotInstalled), errors.Is(err, reader.ErrNeverRendered):
		return frontier.NeedsBrowser
	case errors.Is(err, reader.ErrNoCharset):
		return frontier.NoCharset
	case errors.Is(err, fetch.ErrTooLarge), errors.Is(err, files.ErrLimit):
		return frontier.TooLarge
	case slices.ContainsFunc(unreadable, func(kind error) bool { return errors.Is(err, kind) }):
		return frontier.Unreadable
	}
	return frontier.Unreachable
}

// isRefusal reports whether it is Acta that leaves a page alone.
func isRefusal(code frontier.Code) bool {
	return code == frontier.Robots || code == frontier.OutOfScope || code == frontier.NotDocument
}

// failure is a visit that gave nothing, with what decides its outcome.
type failure struct {
	frontier.Reason
	task     *frontier.Task
	isStart  bool
	isStored bool
	// isGone is set when the stored document is marked as gone already.
	isGone bool
	// mayPass is set when the server or the network failed, rather than refused.
	mayPass bool
}

// outcome returns what a failure makes of its task.
func (f failure) outcome() (frontier.Outcome, frontier.Reason) {
	unreported := frontier.Reason{Code: f.Code}
	switch {
	case f.Code == frontier.AwaitsLayout, f.Code == frontier.AwaitsReview:
		return frontier.Held, f.Reason
	case f.task.Kind == frontier.Guess:
		return frontier.Passed, frontier.Reason{Code: frontier.Missing}
	case f.isPastTheEnd():
		return frontier.Passed, frontier.Reason{}
	case isRefusal(f.Code) && f.task.Kind != frontier.ListPage && !f.isStart:
		return frontier.Skipped, f.Reason
	case f.isGone && f.Code.IsMissing() && !f.isStart: // it was reported when it went
		return frontier.Passed, unreported
	case f.isStored && !f.isGone && f.Code.IsMissing():
		return frontier.Held, frontier.Reason{Code: frontier.AwaitsSite, Message: f.Message}
	case f.isStored && f.Code == frontier.StandIn:
		return frontier.Kept, f.Reason
	}
	return frontier.Failed, f.Reason
}

// isPastTheEnd reports whether a list's page is missing that no page of this run has linked to: a counter's, or one that the list once had.
func (f failure) isPastTheEnd() bool {
	cursor := f.task.Cursor
	if f.task.Kind != frontier.ListPage || f.isStart {
		return false
	}
	wasOnlyGuessed := cursor.Extra && f.Reason != errHole
	isUnlinked := cursor.Template != nil || cursor.Recheck
	return wasOnlyGuessed || isUnlinked && f.Code.IsMissing()
}

// gap returns the sign of lost documents that a failure is, if any. A dead link is none, nor is a page that the source leaves out.
func (f failure) gap(outcome frontier.Outcome) string {
	task := f.task
	isPromised := task.Kind == frontier.Item || task.Row.Date != ""
	switch {
	case f.Code == frontier.Robots && (isPromised || task.Kind == frontier.ListPage):
		return f.Message + ", which Acta obeys; ask the site's owner to allow it"
	case !outcome.IsFailure():
		return ""
	case f.isStart:
		return f.Message
	case task.Kind == frontier.ListPage:
		return fmt.Sprintf("page %d of the list, %s, failed: %s; the next run tries again", task.Cursor.Page+1, task.Request.URL, f.Message)
	// A list's page that stays missing was one of a list that has shrunk.
	case task.Cursor.Promised, task.Content.IsList && (!f.Code.IsMissing() || !task.IsResting()):
		return "a page of a list failed: " + f.Message + "; the next run tries again"
	case f.Code.IsMissing(), task.Cursor.Recheck && f.isStored:
		return ""
	case isPromised || f.mayPass:
		return f.Message + "; the next run tries again"
	}
	return ""
}

// fail gives a visit its outcome and reason.
func (v *visit) fail(ctx context.Context, err error) {
	f := v.failureOf(&v.task, frontier.Reason{Code: CodeOf(err), Message: err.Error()})
	f.isStored = v.old != nil
	f.isGone = v.old != nil && !v.old.Doc.GoneAt.IsZero()
	f.mayPass = fetch.MayPass(err)
	f.apply()
	if f.isPastTheEnd() {
		v.leads = leads{sheet: paging.Sheet{Ended: true}}
	}
	if v.task.Outcome == frontier.Failed && v.old == nil && len(v.task.Row.Fields[engine.TextField]) > 0 && v.takeRow(ctx) == nil {
		v.task.Outcome, v.task.Gap = frontier.Queued, ""
		v.task.Reason = frontier.Because(frontier.PartsFailed, "%s; stored with the text that its list gives", f.Message)
	}
}

func (s *session) failureOf(task *frontier.Task, reason frontier.Reason) failure {
	return failure{Reason: reason, task: task, isStart: s.isStart(task.Key)}
}

func (f failure) apply() {
	f.task.Outcome, f.task.Reason = f.outcome()
	f.task.Gap = f.gap(f.task.Outcome)
}

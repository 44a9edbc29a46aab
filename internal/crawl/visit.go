package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// result is a visit that waits to be committed. An empty Outcome is left to the change.
type result struct {
	store.Visit
	responses []store.Packed
	change    *intake.Change
	leads
	// missing is set when the page is not there.
	missing bool
	// arrival is where a start URL led, when that is out of scope.
	arrival string
	// rendered is set when the page needed the browser.
	rendered bool
	// list is a start URL's list, if it was read well; warning is a cause for the source's health.
	list    *repair.List
	warning string
	// fault means that the visit did not take place.
	fault error
}

var (
	errSoftNotFound = errors.New("soft 404: the server answered 200 with a not-found page")
	errSentHome     = errors.New("soft 404: the page redirects to the home page")
	errNoItems      = errors.New("no items found on the list; 'acta extract URL' shows what is read, and a rules file can name the rows")
	errTrap         = errors.New("looks like an endless calendar or another trap")
)

// visit fetches and reads one URL. It writes nothing.
func (s *session) visit(ctx context.Context, visit store.Visit) *result {
	r := &result{Visit: visit}
	r.Reason = ""
	l := &loader{session: s, replies: map[string]reply{}}
	if s.wasHeld(visit) {
		l.replay(ctx, reader.RequestAt(visit.URL))
	}
	old, err := s.Store.Record(ctx, s.Source.ID, visit.URL)
	if err != nil {
		r.fault = err
		return r
	}
	if err := s.read(ctx, l, r, old); err != nil {
		s.fail(r, old, err)
	}
	if r.Seen = l.seen; r.Reason != "" || r.missing {
		r.Seen = nil
	}
	r.responses = l.packed()
	r.fault = cmp.Or(ctx.Err(), l.fault)
	return r
}

func (s *session) read(ctx context.Context, l *loader, r *result, old *record.Record) error {
	if r.Barren > barrenBudget {
		return errTrap
	}
	if err := s.checkAddress(r, isExpectedDocument(r)); err != nil {
		return err
	}
	request, policy := reader.RequestAt(r.URL), s.policy
	if s.isStart(r.URL) {
		policy.InScope = nil // a site that has moved takes its source along
	}
	response, err := l.fetch(ctx, request, policy)
	if request.URL != r.URL && fetch.IsMissing(err) { // a counter has run past the list's end
		r.Outcome = store.Passed
		return nil
	}
	if err != nil {
		return err
	}
	if !s.inScope(response.URL) && s.isStart(r.URL) {
		r.arrival = response.URL
	}
	// A site's page is read for its links again when the source may have been given more hosts.
	rereads := r.Role == store.RoleList || s.isStart(r.URL) || r.Role == store.RolePage && s.run.Walk && !s.run.Revisit
	if !rereads && !s.RowAdds(old, r.Listed) && l.unchanged(ctx, r.Seen) {
		r.Outcome = restingOutcome(old)
		return nil
	}
	if weburl.IsRoot(response.URL) && !weburl.IsRoot(r.URL) && (r.Role != store.RoleStart || old != nil) && (r.Role != store.RolePage || !s.isStart(r.URL)) {
		return errSentHome
	}
	if response, err = l.load(ctx, request); err != nil {
		return err
	}
	capture := &reader.Capture{Main: response, Listed: r.Listed, Visit: s.visitOf(r)}
	defer l.keep(capture)
	reading, err := s.Reader.Read(ctx, capture, l.load)
	r.rendered = capture.Rendered
	switch {
	case err != nil:
		return err
	case reading.Obstacle == extract.NotFound:
		return errSoftNotFound
	case reading.Obstacle != "":
		return obstacle(reading.Obstacle)
	}
	if r.Role == store.RoleStart {
		r.Role = roleOf(r.URL, reading)
	}
	if err := s.watch(ctx, r, old, reading); errors.Is(err, errHeld) || err != nil && r.Role != store.RolePage {
		return err
	} else if err != nil { // a site's page leads on, even when it is kept out
		r.leads, _ = s.leadsOf(ctx, r, response, reading)
		return err
	}
	if r.leads, err = s.leadsOf(ctx, r, response, reading); err != nil {
		return err
	}
	if r.Role == store.RoleList || old == nil && !isDocument(r, reading) {
		return pass(r, reading)
	}
	if err := s.checkAddress(r, true); err != nil {
		return err
	}
	r.Reason = problemsOf(reading)
	r.change, err = s.Revise(ctx, r.URL, old, capture, reading)
	if err != nil && !errors.Is(err, intake.ErrWorse) && !errors.Is(err, refine.ErrStep) {
		l.fault = err
	}
	if r.change == nil && err == nil {
		r.Outcome = restingOutcome(old)
	}
	return err
}

// restingOutcome is that of a page that has not changed.
func restingOutcome(record *record.Record) store.Outcome {
	switch {
	case record == nil:
		return store.Passed
	case record.Excluded != "":
		return store.Excluded
	}
	return store.Unchanged
}

// roleOf decides what a start URL stands for. A single document stays a start URL.
func roleOf(url string, reading *reader.Reading) store.Role {
	switch {
	case reading.PageType == document.Home, weburl.IsRoot(url) && isHTML(reading):
		return store.RolePage
	case reading.PageType == document.List:
		return store.RoleList
	}
	return store.RoleStart
}

func isHTML(reading *reader.Reading) bool { return strings.Contains(reading.MediaType, "html") }

func isDocument(r *result, reading *reader.Reading) bool {
	if reading.PageType != document.Detail {
		return false
	}
	if r.Role == store.RoleItem {
		return true
	}
	hasContent := reading.Text != "" || len(reading.Attachments) > 0 || len(reading.Pictures) > 0 || reading.Waiting ||
		reading.Title != "" && reading.Date != "" // such as a video
	return hasContent && r.Role != store.RoleGuess && (r.Role != store.RolePage || !weburl.IsRoot(r.URL) && (!isCalendar(r.URL) || hasSubstance(reading.Text)))
}

// pass ends the visit of a page that only leads to others.
func pass(r *result, reading *reader.Reading) error {
	r.Outcome, r.Reason = store.Passed, problemsOf(reading)
	if r.Role == store.RoleItem {
		r.Outcome, r.Reason = store.Skipped, fmt.Sprintf("a %s page, not a document", reading.PageType)
	}
	// An empty further page is how many lists end.
	if r.Role == store.RoleList && len(reading.Items) == 0 && r.Turn == turnStart {
		return errNoItems
	}
	return nil
}

// maxProblems is how many of one page's missing parts are named; the others are counted.
const maxProblems = 50

// problemsOf names the parts that are missing. Those that Acta may not fetch are skipped rather than failed.
func problemsOf(reading *reader.Reading) string {
	var reasons []string
	prefix := store.SkippedParts
	for i, problem := range reading.Problems {
		if i < maxProblems {
			reasons = append(reasons, fmt.Sprintf("%s: %v", problem.Key, problem.Err))
		} else if i == maxProblems {
			reasons = append(reasons, fmt.Sprintf("and %d more", len(reading.Problems)-i))
		}
		if !isRefusal(problem.Err) {
			prefix = ""
		}
	}
	if reasons == nil {
		return ""
	}
	return prefix + strings.Join(reasons, "; ")
}

func isRefusal(err error) bool {
	return errors.Is(err, fetch.ErrRobots) || errors.Is(err, fetch.ErrOutOfScope) || errors.Is(err, errTrap) || errors.Is(err, weburl.ErrTooLong)
}

type obstacle extract.Obstacle

func (o obstacle) Error() string { return "the server answered with a " + string(o) }

// fail gives a visit its outcome and reason. A stored document is at most marked as gone.
func (s *session) fail(r *result, old *record.Record, err error) {
	r.Outcome, r.Reason = store.Failed, err.Error()
	_, blocked := errors.AsType[obstacle](err)
	soft := errors.Is(err, errSoftNotFound) || errors.Is(err, errSentHome)
	r.missing = soft || fetch.IsMissing(err)
	switch {
	case errors.Is(err, errHeld):
		r.Outcome = store.Held
	case errors.As(err, new(ruledOut)):
		r.Outcome = store.Skipped
	case r.Role == store.RoleGuess:
		r.Outcome, r.Reason, r.missing = store.Passed, "", true
	case isRefusal(err) && r.Role != store.RoleList && !s.isStart(r.URL):
		r.Outcome = store.Skipped
	case old == nil:
	case r.missing:
		r.change = s.Presence(old, time.Now().UTC().Truncate(time.Second))
		switch {
		case s.isStart(r.URL):
		case r.change == nil: // reported when it went
			r.Outcome, r.Reason = store.Passed, ""
		case soft:
			r.Outcome = store.Spoiled
		default:
			r.Outcome, r.Reason = store.Gone, ""
		}
	case blocked || errors.Is(err, intake.ErrWorse) || errors.Is(err, repair.ErrDoubtful):
		r.Outcome = store.Spoiled
	}
}

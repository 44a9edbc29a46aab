package harvest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/weburl"
)

// use decides what a page that has been read is, and what it does to the library.
func (v *visit) use(ctx context.Context, p *page) error {
	switch {
	case p.Obstacle == engine.NotFound:
		return errSoftNotFound
	case p.Obstacle != "":
		return frontier.Because(frontier.StandIn, "the server answered with a %s", p.Obstacle)
	}
	task := &v.task
	if task.Kind == frontier.Start {
		task.Kind = kindOfStart(task.Key, p)
	}
	if v.hasStoodInForList(p) {
		v.change = v.Presence(v.old, time.Now().UTC().Truncate(time.Second))
		v.old = nil
	}
	if task.Kind == frontier.ListPage {
		return v.useList(ctx, p)
	}
	if v.mayShowRedesign(p) && v.Watch.HoldsPage(p.Result, v.marks(), v.old != nil) {
		return errAwaitsLayout
	}
	if task.Kind == frontier.SitePage || task.Kind == frontier.Guess {
		v.leads = v.siteLeads(ctx, p)
	}
	v.noteProblems(p)
	if v.old == nil && !v.isDocument(p) {
		if v.before.Content.IsList && len(p.Items)+len(p.Links()) == 0 {
			return errEmptyPage
		}
		task.Outcome, task.Cursor.Promised = frontier.Passed, false
		task.Content = standin.Content{IsList: hasDatedRows(p)}
		if task.Kind == frontier.Item {
			return v.notADocument(p)
		}
		return nil
	}
	return v.useDocument(ctx, p)
}

// kindOfStart decides what a start URL stands for. A single document stays a start URL.
func kindOfStart(address string, p *page) frontier.Kind {
	switch {
	case p.PageType == document.Home, weburl.IsRoot(address) && p.opened.IsHTML():
		return frontier.SitePage
	case p.PageType == document.List:
		return frontier.ListPage
	}
	return frontier.Start
}

func (v *visit) useList(ctx context.Context, p *page) (err error) {
	task := &v.task
	if v.isStart(task.Key) {
		v.list, err = v.Watch.JudgeList(ctx, site{v.loader}, task.Key, p.rows(), len(v.Source.Start) == 1)
		if v.blame(err) != nil {
			return err
		}
		if v.list.Holds {
			return errAwaitsLayout
		}
	}
	switch {
	case p.sheet.AfterHole != "":
		if len(task.Cursor.Later) == 0 {
			task.Cursor.Later = []string{p.sheet.AfterHole}
		}
		return errHole
	case len(p.sheet.Rows) > 0:
	case v.isStart(task.Key) && p.sheet.Gap != "":
		return frontier.Because(frontier.NoRows, "%s", p.sheet.Gap)
	case v.isStart(task.Key):
		return errNoRows
	case task.Cursor.Page > 0 && !paging.IsTrueEnd(p.opened, task.Cursor, p.known):
		return errEmptyPage
	}
	task.Outcome = frontier.Passed
	v.leads = listLeads(p)
	v.noteProblems(p)
	if p.sheet.Next != nil && task.Cursor.Page+1 == frontier.MaxListPages {
		v.leads.sheet.Next = nil
		task.Gap = fmt.Sprintf("the list goes on past the limit of %d pages; add %s to the source's start", frontier.MaxListPages, task.Request.URL)
	}
	return nil
}

// mayShowRedesign reports whether a page was a document, is one, or should have been one.
func (v *visit) mayShowRedesign(p *page) bool {
	if p.PageType == document.Detail {
		return true
	}
	isFreshRow := v.task.Kind == frontier.Item && v.task.Failures == 0
	return p.opened.IsHTML() && (v.old != nil || isFreshRow)
}

func (v *visit) marks() map[string]rules.Mark {
	if v.old == nil {
		return nil
	}
	return v.old.Marks
}

func (v *visit) isDocument(p *page) bool {
	task := &v.task
	switch {
	case p.PageType != document.Detail, task.Kind == frontier.Guess:
		return false
	case task.Kind == frontier.Item:
		return true
	case task.Kind == frontier.SitePage && (weburl.IsRoot(task.Key) || v.leads.isMadeUp || v.isGridPage(p)):
		return false
	}
	isDatedPlayer := p.Title != "" && p.Date != "" // such as a video
	hasFiles := len(p.Attachments)+len(p.Pictures) > 0 || p.Waiting
	return p.Text != "" || hasFiles || isDatedPlayer
}

// notADocument returns why a row gave no document. A page with rows of its own is skipped, unless it has nothing to do with the row.
func (v *visit) notADocument(p *page) error {
	if reader.Dated(p.Items) == 0 && standin.Judge(v.evidence(p), standin.Content{}).Doubt == standin.UnlikeRow {
		return frontier.Because(frontier.StandIn, "a stand-in page: it is unrelated to its row in the list")
	}
	return frontier.Because(frontier.NotDocument, "a %s page, not a document", p.PageType)
}

func (v *visit) useDocument(ctx context.Context, p *page) error {
	task := &v.task
	if why := v.Reader.Rules.Refuses(task.Key, true); why != "" && !v.isStart(task.Key) {
		return frontier.Because(frontier.OutOfScope, "%s", why)
	}
	evidence := v.evidence(p)
	if mayStandIn(p) {
		task.Content = standin.Judge(evidence, v.before.Content)
	} else {
		task.Content = standin.JudgeFile(evidence, v.before.Content)
	}
	if v.before.Content.IsAlone && v.old != nil && task.Content.Doubt == "" && p.Text == v.old.Doc.Text { // it cannot vouch for itself
		task.Content = v.before.Content
	}
	if task.Content.IsFeatureless() {
		if err := v.checkAgainstHome(ctx, p, evidence); err != nil {
			return err
		}
	}
	if task.Content.Doubt != "" && !v.isCleared() {
		v.noteWording(ctx, p)
		v.prepareAhead(ctx, p, evidence)
		return errAwaitsReview
	}
	return v.takeDocument(ctx, p, evidence)
}

// takeDocument prepares the change that a page makes to the library.
func (v *visit) takeDocument(ctx context.Context, p *page, evidence standin.Page) (err error) {
	task := &v.task
	if scope := v.scope.Load(); v.old == nil && scope.isTooEarly(p.Day()) {
		task.Outcome, task.Reason, task.Gap = frontier.Excluded, scope.tooEarly(), ""
		return nil
	}
	if v.mayShowRedesign(p) {
		isWorthKeeping := v.marks() != nil && !evidence.Mends()
		if err := v.Watch.Admit(p.Result, task.Row, isWorthKeeping); err != nil {
			return err
		}
	}
	v.change, err = v.Revise(ctx, task.Key, v.old, v.capture, p.Reading, v.onlyCountersDiffer)
	switch {
	case errors.Is(err, intake.ErrWorse), errors.Is(err, refine.ErrStep):
	case err != nil:
		return v.blame(err)
	case v.change == nil:
		task.Outcome = restingOutcome(v.old)
	}
	return err
}

// isCleared reports whether a review has passed this very body, just now or when it was stored.
func (v *visit) isCleared() bool {
	before := &v.before
	wasStored := v.old != nil && before.Failures == 0 && before.Reason.Code != frontier.AwaitsReview
	return v.task.Content.Body == before.Content.Body && (before.Reason.Code == frontier.Cleared || wasStored)
}

// takeRow makes a document of the text that its row holds.
func (v *visit) takeRow(ctx context.Context) (err error) {
	v.task.CheckedRun = v.run.ID
	v.responses, v.change, err = v.FromRow(ctx, v.task.Key, v.task.Row)
	if err == nil && v.change == nil {
		v.task.Outcome = restingOutcome(v.old)
	}
	return err
}

// maxProblems is how many of one page's missing parts are named; the others are counted.
const maxProblems = 50

// noteProblems names the parts that a page lacks. Those that Acta may not fetch are skipped rather than failed.
func (v *visit) noteProblems(p *page) {
	task := &v.task
	task.Gap = p.sheet.Gap
	if p.Cut != nil {
		p.Problems = append(p.Problems, reader.Problem{Key: task.Request.URL, Err: p.Cut, Missed: true})
	}
	problems := slices.Concat(p.Problems, v.leads.problems)
	if len(problems) == 0 {
		return
	}
	var named []string
	code, prefix := frontier.PartsSkipped, "stored without "
	for i, problem := range problems {
		text := fmt.Sprintf("%s: %v", problem.Key, problem.Err)
		if i < maxProblems {
			named = append(named, text)
		}
		cause := CodeOf(problem.Err)
		if !isRefusal(cause) {
			code, prefix = frontier.PartsFailed, ""
		}
		if problem.Missed && !cause.IsMissing() && cause != frontier.OutOfScope && task.Gap == "" {
			task.Gap = "a part of the page could not be had: " + text
		}
	}
	if len(problems) > maxProblems {
		named = append(named, fmt.Sprintf("and %d more", len(problems)-maxProblems))
	}
	task.Reason = frontier.Reason{Code: code, Message: prefix + strings.Join(named, "; ")}
}

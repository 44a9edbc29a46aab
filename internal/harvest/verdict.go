package harvest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/source"
)

// Health is a source's state after a run.
type Health string

// The states of health.
const (
	OK       Health = "ok"
	Repaired Health = "repaired"
	Degraded Health = "degraded"
	Broken   Health = "broken"
)

// evidence is all that the verdict on a run rests on.
type evidence struct {
	run    *frontier.Run
	source source.Source
	counts Report
	// failures and skips are the run's; gaps are the source's, whichever run saw them.
	failures, skips, gaps []frontier.Task
	// answered counts the documents that the run has fetched.
	answered int
	// starts holds the tasks of the source's start URLs.
	starts []frontier.Task
	// lists holds those that state their length.
	lists   []frontier.List
	layouts layout.Memory
	ending
}

// verdict returns the run's report.
func (e *evidence) verdict() Report {
	report := e.counts
	for _, task := range e.failures {
		report.Failed = append(report.Failed, troubleOf(task))
	}
	for _, task := range e.skips {
		report.Skipped = append(report.Skipped, troubleOf(task))
	}
	for _, list := range e.lists {
		if e.isStart(list.URL) {
			report.Expected += list.Expected
		}
	}
	signs := e.signs()
	report.Interrupted = e.run.Cancelled || report.Waiting > 0 && !e.run.IsAtLimit()
	health, why := e.health(&report, signs)
	report.Health, report.Cause, report.CauseCodes = health, why.text, why.codes
	report.Incomplete = append(report.Incomplete, signs...)
	if unfinished := e.unfinished(&report); unfinished.text != "" && len(e.source.Start) > 0 {
		report.Incomplete = append(report.Incomplete, Trouble{e.source.Start[0], unfinished.text, unfinished.codes[0]})
	}
	report.Complete = len(report.Incomplete) == 0
	e.addLayouts(&report)
	return report
}

func (e *evidence) isStart(key string) bool { return slices.Contains(e.source.Start, key) }

// isMetAfresh reports whether the run has met the source as if for the first time, as after a change of address.
// Then an old dead link cannot be told from a new one.
func (e *evidence) isMetAfresh() bool {
	return len(e.starts) > 0 && !slices.ContainsFunc(e.starts, func(t frontier.Task) bool { return t.FirstRun != e.run.ID })
}

// signs returns the signs of documents that were not got to. The rows of one page make one sign.
func (e *evidence) signs() []Trouble {
	var signs []Trouble
	rows := map[string][]frontier.Task{}
	for _, task := range e.gaps {
		switch {
		case task.Outcome == frontier.Queued:
		case task.Kind == frontier.ListPage:
			signs = append(signs, Trouble{task.Cursor.List, task.Gap, gapCode(task)})
		case task.Outcome.HasDocument(), task.Outcome == frontier.Passed, task.Request.From == "":
			signs = append(signs, Trouble{task.Key, task.Gap, gapCode(task)})
		default:
			rows[task.Request.From] = append(rows[task.Request.From], task)
		}
	}
	for _, list := range e.lists {
		isNamed := slices.ContainsFunc(signs, func(sign Trouble) bool { return sign.URL == list.URL })
		if list.Short && list.Held < list.Expected && !isNamed && e.source.Since == "" {
			signs = append(signs, Trouble{list.URL, fmt.Sprintf(
				"the list says that it has %d items, and its pages show %d; if a browser shows the others, add their pages to the source's start", list.Expected, list.Held), cause.ShortList})
		}
	}
	// Where all that a source gives is one short page, that is more often a notice than what was wanted.
	if len(e.starts) == 1 {
		start := e.starts[0]
		if start.Content.IsAlone && start.Outcome.HasDocument() && !start.Content.HasLasted(e.run.StartedAt) {
			signs = append(signs, Trouble{start.Key, "the address gives only a short, undated page, which may be a notice in the place of a list; " +
				"it is stored, and the next run looks again", cause.LonePage})
		}
	}
	if e.wentDown {
		signs = append(signs, Trouble{e.source.Start[0], "the site stopped answering in the course of the run; the next run tries again", cause.SiteWentDown})
	}
	for _, page := range slices.Sorted(maps.Keys(rows)) {
		first := rows[page][0]
		text := fmt.Sprintf("%d of the pages that it links to could not be read, such as %s: %s", len(rows[page]), first.Key, first.Gap)
		signs = append(signs, Trouble{page, text, cause.LinksFailed})
	}
	return signs
}

// gapCode sorts a task's gap. On a page that was read, it is a pager that could not be followed, unless a part of the page is missing.
func gapCode(task frontier.Task) cause.Code {
	isUnread := task.Outcome.IsFailure() || task.Outcome == frontier.Skipped
	switch {
	case task.Outcome.IsFailure() && task.Cursor.Page > 0:
		return cause.ListBrokeOff
	case isUnread, task.Outcome.HasDocument() && task.Reason.Code != "":
		return cause.Code(task.Reason.Code)
	}
	return cause.MorePages
}

// explanation is a cause as text, and as codes from the general to the particular. The zero value says nothing.
type explanation struct {
	text  string
	codes []cause.Code
}

func because(code cause.Code, format string, args ...any) explanation {
	return explanation{fmt.Sprintf(format, args...), []cause.Code{code}}
}

// shownBy ends an explanation with an example.
func (x explanation) shownBy(example Trouble) explanation {
	return explanation{x.text + example.String(), append(x.codes, example.Code)}
}

// unfinished says why the run as a whole has left something, if it has.
func (e *evidence) unfinished(report *Report) explanation {
	switch {
	case e.fault != nil:
		return because(cause.RunFault, "the run was ended by a fault: %v", e.fault)
	case report.Interrupted:
		return because(cause.Interrupted, "the run was interrupted with %d pages waiting; the next goes on from there", report.Waiting)
	case report.Waiting > 0:
		return because(cause.PageLimit, "the run stopped at its limit of pages with %d waiting; the next goes on from there", report.Waiting)
	case report.Health == Broken && len(report.Incomplete) == 0:
		return explanation{report.Cause, report.CauseCodes}
	}
	return explanation{}
}

func (e *evidence) failuresWhere(keep func(frontier.Task) bool) []frontier.Task {
	return slices.DeleteFunc(slices.Clone(e.failures), func(task frontier.Task) bool { return !keep(task) })
}

// health gives a run's health and its cause. A source that gave nothing is never a quiet success.
func (e *evidence) health(report *Report, signs []Trouble) (Health, explanation) {
	deadStarts := e.failuresWhere(func(t frontier.Task) bool { return t.Outcome.IsFailure() && e.isStart(t.Key) })
	kept := e.failuresWhere(func(t frontier.Task) bool { return t.Outcome == frontier.Kept })
	newFailures := e.failuresWhere(func(t frontier.Task) bool {
		return t.Outcome.IsFailure() && t.FirstRun == e.run.ID && (t.Kind == frontier.Item || t.Row.Date != "")
	})
	failedRechecks := e.failuresWhere(func(t frontier.Task) bool { return t.Outcome.IsFailure() && t.Cursor.Recheck })
	isOver := report.Waiting == 0
	switch {
	case e.fault != nil:
		return Broken, because(cause.RunFault, "%v", e.fault)
	case len(deadStarts) > 0 && len(deadStarts) == len(e.source.Start):
		return Broken, because(cause.StartFailed, "").shownBy(troubleOf(deadStarts[0]))
	case report.Documents()+len(failedRechecks) == 0 && isOver && !report.Interrupted:
		if named := slices.Concat(report.Failed, signs, report.Skipped); len(named) > 0 {
			return Broken, because(cause.NoDocuments, "the source gave no documents; ").shownBy(named[0])
		}
		return Broken, because(cause.NoDocuments, "the source gave no documents")
	case len(deadStarts) > 0:
		return Degraded, because(cause.StartFailed, "").shownBy(troubleOf(deadStarts[0]))
	case len(kept) > 0:
		return Degraded, because(cause.DocumentsKept, "%d stored documents could not be read again, such as ", len(kept)).shownBy(troubleOf(kept[0]))
	case len(signs) > 0:
		return Degraded, explanation{text: "the harvest is incomplete; "}.shownBy(signs[0])
	case report.Interrupted:
		return Degraded, e.unfinished(report)
	case report.FailedTotal > report.Documents() && isOver:
		return Degraded, because(cause.PagesFailed, "most pages failed (%d of %d)", report.FailedTotal, report.FailedTotal+report.Documents())
	case len(failedRechecks) > max(e.answered, 1):
		return Degraded, because(cause.DocumentsKept, "%d known pages could not be read again, such as ", len(failedRechecks)).shownBy(troubleOf(failedRechecks[0]))
	case len(newFailures) > report.New+report.Duplicates && !e.isMetAfresh() && isOver:
		return Degraded, because(cause.NewFailed, "%d new items could not be read, such as ", len(newFailures)).shownBy(troubleOf(newFailures[0]))
	}
	return OK, explanation{}
}

// addLayouts adds to a report what the run has found out about the site's design.
func (e *evidence) addLayouts(report *Report) {
	findings := e.layouts.Findings
	report.Repairs, report.Moves = findings.Changes, findings.Moves
	causes := findings.Causes
	if e.layouts.Fault.Cause != "" {
		causes = append(causes, e.layouts.Fault.Cause)
	}
	if len(causes) > 0 {
		report.CauseCodes = slices.Insert(report.CauseCodes, 0, cause.Redesigned)
	}
	if len(causes) > 0 && report.Health != Broken {
		report.Health = Degraded
	}
	if report.Health == OK && len(report.Repairs) > 0 {
		report.Health, report.Cause = Repaired, "the site has been redesigned; new rules were learnt from known values and verified"
		report.CauseCodes = []cause.Code{cause.Repaired}
	}
	if report.Cause != "" {
		causes = append(causes, report.Cause)
	}
	for _, move := range report.Moves {
		causes = append(causes, fmt.Sprintf("the list seems to have moved to %s, which could be the source's start", move.To))
	}
	if len(report.Moves) > 0 {
		report.CauseCodes = append(report.CauseCodes, cause.ListMoved)
	}
	report.Cause = strings.Join(causes, "; ")
}

// listsAreWhole reports whether the next run may stop at known rows. A list that broke off must
// be walked again, unless its next page is simply not there.
func (e *evidence) listsAreWhole() bool {
	brokeOff := func(task frontier.Task) bool {
		if e.isStart(task.Key) && task.Outcome.IsFailure() {
			return e.run.Walk
		}
		return task.Kind == frontier.ListPage && task.Reason.Code != frontier.Missing && task.Reason.Code != frontier.Robots
	}
	return e.counts.Waiting == 0 && !e.run.Cancelled && e.fault == nil && !slices.ContainsFunc(e.gaps, brokeOff)
}

package harvest

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
)

const start = "http://example.org/list"

func TestOutcomeOfAFailure(t *testing.T) {
	item, page := frontier.Task{Kind: frontier.Item}, frontier.Task{Kind: frontier.ListPage}
	link := frontier.Task{Kind: frontier.SitePage}
	nextLink := frontier.Task{Kind: frontier.SitePage, Cursor: frontier.Cursor{Promised: true}}
	counted := frontier.Task{Kind: frontier.ListPage, Cursor: frontier.Cursor{Template: &frontier.Template{}}}
	for name, c := range map[string]struct {
		failure
		code  frontier.Code
		want  frontier.Outcome
		isGap bool
	}{
		"a dead row":                      {failure{task: &item}, frontier.Missing, frontier.Failed, false},
		"a refused row":                   {failure{task: &item}, frontier.Unreachable, frontier.Failed, true},
		"a row that robots.txt shuts":     {failure{task: &item}, frontier.Robots, frontier.Skipped, true},
		"a row on another site":           {failure{task: &item}, frontier.OutOfScope, frontier.Skipped, false},
		"a document that is missing":      {failure{task: &item, isStored: true}, frontier.Missing, frontier.Held, false},
		"one that is gone already":        {failure{task: &item, isStored: true, isGone: true}, frontier.Missing, frontier.Passed, false},
		"a stand-in for a document":       {failure{task: &item, isStored: true}, frontier.StandIn, frontier.Kept, true},
		"a list's page that is linked":    {failure{task: &page}, frontier.Missing, frontier.Failed, true},
		"one past a counter's end":        {failure{task: &counted}, frontier.Missing, frontier.Passed, false},
		"a site's refused link":           {failure{task: &link}, frontier.Unreachable, frontier.Failed, false},
		"a site's link, in an outage":     {failure{task: &link, mayPass: true}, frontier.Unreachable, frontier.Failed, true},
		"a site's link to a list's page":  {failure{task: &nextLink}, frontier.SoftMissing, frontier.Failed, true},
		"a sitemap that was only a guess": {failure{task: &frontier.Task{Kind: frontier.Guess}}, frontier.Unreachable, frontier.Passed, false},
	} {
		c.Reason = frontier.Because(c.code, "cause")
		got, _ := c.outcome()
		if got != c.want || (c.gap(got) != "") != c.isGap {
			t.Errorf("%s: %s with gap %q", name, got, c.gap(got))
		}
	}
}

func TestVerdict(t *testing.T) {
	failed := func(key string, kind frontier.Kind, outcome frontier.Outcome) []frontier.Task {
		return []frontier.Task{{Key: key, Kind: kind, Outcome: outcome, FirstRun: 2, Gap: "cause", Reason: frontier.Because(frontier.Unreachable, "cause")}}
	}
	some := Report{Unchanged: 10}
	for name, c := range map[string]struct {
		evidence
		health     Health
		isComplete bool
		cause      string
	}{
		"all is well":        {evidence{counts: some}, OK, true, ""},
		"nothing at all":     {evidence{}, Broken, false, "no documents"},
		"a dead start":       {evidence{failures: failed(start, frontier.ListPage, frontier.Failed)}, Broken, false, "cause"},
		"a fault":            {evidence{counts: some, ending: ending{fault: errors.New("disk full")}}, Broken, false, "disk full"},
		"a site going down":  {evidence{counts: some, ending: ending{wentDown: true}}, Degraded, false, "stopped answering"},
		"a list broken off":  {evidence{counts: some, gaps: failed("page 2", frontier.ListPage, frontier.Failed)}, Degraded, false, "incomplete"},
		"a list too short":   {evidence{counts: some, lists: []frontier.List{{URL: start, Expected: 30, Held: 10, Short: true}}}, Degraded, false, "30 items"},
		"a kept document":    {evidence{counts: some, failures: failed("1", frontier.Item, frontier.Kept)}, Degraded, true, "stored documents"},
		"all new rows dead":  {evidence{counts: some, failures: failed("1", frontier.Item, frontier.Failed)}, Degraded, true, "new items"},
		"most pages failing": {evidence{counts: Report{New: 1, FailedTotal: 9}}, Degraded, true, "most pages"},
		"pages left waiting": {evidence{counts: Report{New: 1, Waiting: 9}}, Degraded, false, "interrupted"},
		"a limit of pages":   {evidence{counts: Report{New: 1, Waiting: 9}, run: &frontier.Run{MaxPages: 2, Pages: 2}}, OK, false, ""},
	} {
		c.source = source.Source{Start: []string{start}}
		if c.run == nil {
			c.run = &frontier.Run{ID: 2}
		}
		report := c.verdict()
		if report.Health != c.health || report.Complete != c.isComplete || !strings.Contains(report.Cause, c.cause) {
			t.Errorf("%s: %s, complete %v: %s", name, report.Health, report.Complete, report.Cause)
		}
		codes := report.CauseCodes
		for _, sign := range report.Incomplete {
			codes = append(codes, sign.Code)
		}
		if (report.Cause == "") != (len(report.CauseCodes) == 0) || slices.Contains(codes, "") {
			t.Errorf("%s: the codes %q leave something unsaid", name, codes)
		}
	}
}

func TestPanicFailsOnePageAndIsLogged(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))

	withNoSession := &visit{task: frontier.NewTask(frontier.Item, frontier.ItemPriority, start, "")}
	err := withNoSession.guarded(t.Context())
	if CodeOf(err) != frontier.Unreadable || !strings.Contains(log.String(), start) {
		t.Errorf("%v, with the log %q", err, log.String())
	}
}

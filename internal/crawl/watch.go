package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// errHeld sets a page aside, with its response stored, until the layout has been checked.
var errHeld = errors.New("waits for a check of the site's layout")

// ruledOut is a URL that the source's rules keep out.
type ruledOut string

func (r ruledOut) Error() string { return string(r) }

// listNote is the first page of the list at a start URL, as last read well.
func listNote(start string) store.Note[repair.List] {
	return store.Note[repair.List]("list at " + start)
}

func (s *session) knownList(ctx context.Context, start string) (repair.List, error) {
	known, err := listNote(start).Get(ctx, s.Store.Queries, s.Source.ID)
	if known.Edition != s.Watch.Edition {
		known = repair.List{}
	}
	return known, err
}

// observe notes, as a run begins, what the source's latest documents are like.
func observe(ctx context.Context, tx *store.Tx, source source.Source) error {
	memory, err := intake.Layouts(ctx, tx.Queries, source)
	if err != nil {
		return err
	}
	records, err := tx.LatestRecords(ctx, source.ID, repair.SampleSize)
	if err != nil {
		return err
	}
	var latest []repair.Sample
	for _, record := range records {
		if record.Marks != nil && record.Doc.GoneAt.IsZero() {
			latest = append(latest, repair.Sample{Record: record.ID, Marks: record.Marks})
		}
	}
	memory.Observe(latest)
	memory.Findings = repair.Findings{}
	return intake.LayoutsNote.Put(ctx, tx, source.ID, memory)
}

// gainsField reports whether a rule has given a row a field that it lacked.
func (s *session) gainsField(before, now document.Item) bool {
	return slices.ContainsFunc(s.Reader.Rules.ItemFields, func(f rules.Field) bool { return before.Fields[f.Name] == nil && now.Fields[f.Name] != nil })
}

// checkAddress refuses a URL that the rules' patterns keep out.
func (s *session) checkAddress(r *result, isDocument bool) error {
	if why := s.Reader.Rules.Refuses(r.URL, isDocument); why != "" && !s.isStart(r.URL) {
		return ruledOut(why)
	}
	return nil
}

// isExpectedDocument reports whether a URL is taken for a document before it is fetched. A sitemap's row may be another sitemap.
func isExpectedDocument(r *result) bool {
	return r.Role == store.RoleItem && !slices.Contains([]string{"xml", "gz"}, extension(r.URL))
}

// replay answers a request from the raw layer, for a page that this run has fetched and held.
func (l *loader) replay(ctx context.Context, request raw.Request) {
	response, err := l.Store.LatestResponse(ctx, request.Key())
	if l.fault = cmp.Or(l.fault, err); response != nil {
		l.replies[request.Key()] = reply{response: response}
		l.seen = append(l.seen, store.Seen{Request: request, Sum: response.Hash()})
	}
}

func (s *session) wasHeld(visit store.Visit) bool {
	return visit.Reason == errHeld.Error() && visit.TriedAt.Unix() >= s.run.StartedAt.Unix()
}

// watch holds a page that may show a redesign, and refuses a document that cannot be trusted.
func (s *session) watch(ctx context.Context, r *result, old *record.Record, reading *reader.Reading) error {
	if r.Role == store.RoleList {
		return s.watchList(ctx, r, reading)
	}
	if old == nil && reading.PageType != document.Detail && (r.Role != store.RoleItem || r.Failures > 0) || !isHTML(reading) && reading.PageType != document.Detail {
		return nil
	}
	moved := old != nil && old.Marks != nil && !maps.Equal(old.Marks, reading.Marks)
	if !s.Watch.Findings.PagesChecked && len(s.Watch.Usual.Samples) > 0 && (s.Watch.Suspects(reading.Result) && (old == nil || moved) || moved && s.Watch.Loses(old.Marks, reading.Result)) {
		return errHeld
	}
	if old == nil && !isDocument(r, reading) {
		return nil
	}
	return s.Watch.Admit(reading.Result, r.Listed, old != nil && old.Marks != nil)
}

// listIn returns the result that holds a list's rows.
func listIn(reading *reader.Reading) *extraction.Result { return cmp.Or(reading.Reply, reading.Result) }

func (s *session) watchList(ctx context.Context, r *result, reading *reader.Reading) error {
	if !s.isStart(r.URL) {
		return nil
	}
	known, err := s.knownList(ctx, r.URL)
	if err != nil {
		return err
	}
	findings, list := s.Watch.Findings, s.Watch.ListOf(listIn(reading))
	if !slices.Contains(findings.ListsChecked, r.URL) && s.Watch.ListFault(known, listIn(reading)) != "" {
		return errHeld
	}
	isAstray := slices.Contains(findings.ListsAstray, r.URL)
	if list.Size > 0 && !isAstray {
		r.list = &list
	}
	if s.Reader.Rules.Items != nil && !list.Ruled && !isAstray && len(s.Source.Start) == 1 && len(findings.Causes) == 0 {
		r.warning = r.URL + ": the items rule matches nothing, so the rows were found automatically"
	} else if shrinkage := known.Shrinkage(list); shrinkage != "" {
		r.warning = r.URL + ": " + shrinkage
	}
	return nil
}

// noteList stores what watchList has seen.
func (s *session) noteList(ctx context.Context, tx *store.Tx, r *result) error {
	if r.list != nil {
		if err := listNote(r.URL).Put(ctx, tx, r.Source, *r.list); err != nil {
			return err
		}
	}
	if r.warning == "" {
		return nil
	}
	memory, err := intake.Layouts(ctx, tx.Queries, s.Source)
	if err != nil {
		return err
	}
	memory.Findings.Causes = append(memory.Findings.Causes, r.warning)
	return intake.LayoutsNote.Put(ctx, tx, r.Source, memory)
}

// judgeLayouts adds to a report what the run has found out about the site's design.
func judgeLayouts(report *Report, memory repair.Memory) {
	findings := memory.Findings
	report.Repairs, report.Moves = findings.Changes, findings.Moves
	causes := findings.Causes
	if memory.Fault.Cause != "" {
		causes = append(causes, memory.Fault.Cause)
	}
	if len(causes) > 0 && report.Health != Broken {
		report.Health = Degraded
	}
	if report.Health == OK && len(report.Repairs) > 0 {
		report.Health, report.Cause = Repaired, "the site has been redesigned; new rules were learnt from known values and verified"
	}
	if report.Cause != "" {
		causes = append(causes, report.Cause)
	}
	for _, move := range report.Moves {
		causes = append(causes, fmt.Sprintf("the list seems to have moved to %s, which could be the source's start", move.To))
	}
	report.Cause = strings.Join(causes, "; ")
}

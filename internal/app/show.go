package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/law/diff"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/weburl"
)

// Shown is what a citation names.
type Shown struct {
	Document *document.Document
	// Passage is set when the citation names a provision.
	Passage *law.Passage
}

// MarshalJSON writes the passage, or else the document.
func (s Shown) MarshalJSON() ([]byte, error) {
	if s.Passage != nil {
		return json.Marshal(s.Passage)
	}
	return json.Marshal(s.Document)
}

// AmbiguousError lists the acts that a citation could mean.
type AmbiguousError struct {
	Citation   string      `json:"citation"`
	Candidates []Candidate `json:"candidates"`
}

// Candidate is one of them.
type Candidate struct {
	ID           string   `json:"id"`
	Title        string   `json:"title"`
	Number       string   `json:"number,omitempty"`
	Jurisdiction []string `json:"jurisdiction,omitempty"`
	Date         string   `json:"date,omitempty"`
}

// maxCandidates is the most that an AmbiguousError spells out.
const maxCandidates = 50

func (e *AmbiguousError) Error() string {
	lines := []string{fmt.Sprintf("%q could mean %d documents; name one by its id, or add its place or day:", e.Citation, len(e.Candidates))}
	for _, c := range e.Candidates[:min(len(e.Candidates), maxCandidates)] {
		facts := slices.DeleteFunc([]string{c.ID, c.Title, c.Number, strings.Join(c.Jurisdiction, " "), c.Date}, func(fact string) bool { return fact == "" })
		lines = append(lines, "  "+strings.Join(facts, "  "))
	}
	return strings.Join(lines, "\n")
}

// maxCitationRunes leaves room for the longest URL.
const maxCitationRunes = 4096

// Show returns the document or the provision that an id, a URL or a citation names.
// Given a day, it returns the edition of that day, with the force that it had then.
func (l *Library) Show(ctx context.Context, name, on string) (*Shown, error) {
	day := time.Now().In(l.Config.Location()).Format(time.DateOnly)
	if on != "" {
		var isDay bool
		day, isDay = fields.Date(on)
		if !isDay {
			return nil, mistake{fmt.Errorf("on: %q is not a day such as 2024-03-05", on)}
		}
	}
	if strings.TrimSpace(name) == "" {
		return nil, mistake{errors.New("name a document by its id, its URL or a citation")}
	}
	if utf8.RuneCountInString(name) > maxCitationRunes {
		return nil, mistake{fmt.Errorf("the citation is longer than the limit of %d characters", maxCitationRunes)}
	}
	citation := law.ParseCitation(name)
	found, err := l.cited(ctx, citation, day, on != "")
	if errors.Is(err, ErrNotFound) && citation.NamesProvision() { // a title may end like a citation
		citation = law.Citation{Act: name}
		if whole, wholeErr := l.cited(ctx, citation, day, on != ""); wholeErr == nil {
			found, err = whole, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if on != "" {
		found.Doc.Validity = law.ValidityOn(&found.Doc, found.Summary, day)
	}
	shown := &Shown{Document: &found.Doc}
	if !citation.NamesProvision() {
		return shown, nil
	}
	span, ok := citation.Locate(&found.Doc)
	if !ok {
		return nil, MissingError{fmt.Sprintf("%s (%s) has no provision %s", found.Doc.Title, found.Doc.ID, cmp.Or(citation.Provision, citation.Label))}
	}
	shown.Passage = new(law.PassageOf(&found.Doc, span))
	return shown, nil
}

// MissingError is ErrNotFound in words of its own, which are safe to show.
type MissingError struct{ text string }

func (e MissingError) Error() string { return e.text }

// Is makes it ErrNotFound.
func (e MissingError) Is(target error) bool { return target == ErrNotFound }

// cited returns the edition of a day of the act that a citation names. An id or a URL names its own edition, unless a day was asked for.
func (l *Library) cited(ctx context.Context, citation law.Citation, day string, dayWasGiven bool) (*record.Published, error) {
	id := citation.Act
	if url, err := weburl.Canonical(id); err == nil {
		id = ident.PublicID(url)
	}
	names := nameLookup{ctx: ctx, library: l}
	var found []law.Summary
	switch p, err := l.Store.Resolve(ctx, id); {
	case err == nil && (!dayWasGiven || p.Summary.ID == ""):
		return p, nil
	case err == nil:
		found = []law.Summary{p.Summary}
		if !citation.NamesProvision() { // the same part of the act, in the edition of that day
			citation.Provision = "art_" + strconv.Itoa(p.Act.FirstArticle)
		}
	case errors.Is(err, ErrNotFound):
		found = citation.Find(names.lookup)
	default:
		return nil, err
	}

	var acts []law.Summary
	seen := map[string]bool{}
	for _, summary := range found {
		if seen[summary.ID] {
			continue
		}
		editions := law.Editions(summary, names.lookup)
		for _, edition := range editions {
			seen[edition.ID] = true
		}
		if !dayWasGiven {
			editions = citation.Meant(editions)
		}
		if len(editions) > 0 {
			acts = append(acts, law.EditionOn(citation.Narrow(editions), day))
		}
	}
	if names.err != nil {
		return nil, names.err
	}
	if citation.NamesProvision() {
		acts = citation.Narrow(acts)
	}
	switch {
	case len(acts) == 0:
		return nil, MissingError{fmt.Sprintf("no document in the library answers to %q; a search may find it by its words", citation.Act)}
	case len(acts) > 1:
		return nil, ambiguity(citation, acts)
	}
	return l.Store.Resolve(ctx, acts[0].ID)
}

func ambiguity(citation law.Citation, acts []law.Summary) error {
	err := &AmbiguousError{Citation: citation.Act}
	for _, act := range acts {
		place := act.Place
		if place == nil && act.Region != "" {
			place = []string{act.Region}
		}
		err.Candidates = append(err.Candidates, Candidate{act.ID, act.Title, act.Number, place, act.Day})
	}
	slices.SortFunc(err.Candidates, func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(a.ID, b.ID)) })
	return err
}

// nameLookup gives package law the library's names, and keeps the first error.
type nameLookup struct {
	ctx     context.Context
	library *Library
	err     error
}

func (n *nameLookup) lookup(name ident.Key, limit int) []law.Summary {
	summaries, err := n.library.Store.Named(n.ctx, name, limit)
	n.err = cmp.Or(n.err, err)
	return summaries
}

// WorkEdition is one of the editions of an act.
type WorkEdition struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Date  string `json:"date,omitempty"`
	From  string `json:"from,omitempty"`
}

// WorkEditions returns the editions of a document's work, the earliest first, or none when it is the only one.
func (l *Library) WorkEditions(ctx context.Context, p *record.Published) ([]WorkEdition, error) {
	if p.Doc.Work == "" {
		return nil, nil
	}
	names := nameLookup{ctx: ctx, library: l}
	var editions []WorkEdition
	for _, s := range law.Editions(p.Summary, names.lookup) {
		editions = append(editions, WorkEdition{s.ID, s.Title, s.Day, s.Start})
	}
	if len(editions) < 2 {
		return nil, names.err
	}
	return editions, names.err
}

// ByPromulgation is the evidence's method for a start that is only the earliest possible.
const ByPromulgation = law.ByPromulgation

// Change tells what has become of one article between two texts.
type Change = diff.Edit

// What may have become of an article, or of some of its words.
const (
	TextSame    = diff.Same
	TextChanged = diff.Changed
	TextAdded   = diff.Added
	TextRemoved = diff.Removed
)

// Diff compares two texts of a document article by article.
func Diff(before, after *document.Document) []Change { return diff.Documents(before, after) }

// Difference is a comparison of two documents.
type Difference struct {
	From    WorkEdition `json:"from"`
	To      WorkEdition `json:"to"`
	Changes []Change    `json:"changes"`
}

// DiffEditions compares the documents that two ids, URLs or citations name.
// Without the earlier one, it takes the edition before the later.
func (l *Library) DiffEditions(ctx context.Context, earlier, later string) (*Difference, error) {
	to, err := l.Show(ctx, later, "")
	if err != nil {
		return nil, err
	}
	if earlier == "" {
		earlier, err = l.editionBefore(ctx, to.Document.ID)
		if err != nil {
			return nil, err
		}
	}
	from, err := l.Show(ctx, earlier, "")
	if err != nil {
		return nil, err
	}
	name := func(d *document.Document) WorkEdition { return WorkEdition{ID: d.ID, Title: d.Title, Date: d.Day()} }
	return &Difference{name(from.Document), name(to.Document), Diff(from.Document, to.Document)}, nil
}

func (l *Library) editionBefore(ctx context.Context, id string) (string, error) {
	p, err := l.Store.Resolve(ctx, id)
	if err != nil {
		return "", err
	}
	editions, err := l.WorkEditions(ctx, p)
	if err != nil {
		return "", err
	}
	at := slices.IndexFunc(editions, func(e WorkEdition) bool { return e.ID == id })
	for at > 0 && editions[at-1].Date == editions[at].Date { // parts of one edition
		at--
	}
	if at < 1 {
		return "", MissingError{"the library holds no earlier edition of " + p.Doc.Title}
	}
	return editions[at-1].ID, nil
}

package app

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/tokenize"
	"github.com/actalib/acta/internal/weburl"
	"github.com/actalib/acta/lang/tokens"
)

// Edition is one text that a document has had: a version of one of its copies.
type Edition struct {
	// Key names the edition within its document.
	Key string `json:"key"`
	// Current is false for a version that a later one has replaced.
	Current bool `json:"current"`
	// Differs is set when its words are not those of the document.
	Differs  bool              `json:"differs"`
	Document document.Document `json:"document"`

	origin record.Origin
	markup record.Markup
}

// Editions returns every version of every copy of a document: the preferred copy's first, each newest first.
func (l *Library) Editions(ctx context.Context, p *record.Published) ([]Edition, error) {
	members, err := l.Store.Members(ctx, p.ID)
	if err != nil {
		return nil, err
	}
	if err := l.nameSources(ctx, members); err != nil {
		return nil, err
	}
	own := slices.IndexFunc(members, func(r record.Record) bool { return r.Doc.URL == p.Doc.URL && r.Doc.Source == p.Doc.Source })
	if own > 0 {
		members[0], members[own] = members[own], members[0]
	}
	var editions []Edition
	for _, member := range members {
		older, err := l.Store.Versions(ctx, member.ID)
		if err != nil {
			return nil, err
		}
		for i, record := range slices.Backward(append(older, member)) {
			record.Doc.Source = member.Doc.Source
			editions = append(editions, Edition{
				Key: fmt.Sprintf("%d-%d", member.ID, record.Doc.Version), Current: i == len(older), Document: record.Doc,
				Differs: len(editions) > 0 && wordsDiffer(record.Doc.FullText(), p.Doc.FullText()),
				origin:  record.Origin, markup: record.Markup,
			})
		}
	}
	return editions, err
}

func wordsDiffer(a, b string) bool { return a != b && tokens.Key(a) != tokens.Key(b) }

// nameSources puts the sources' names, which readers know, in the place of the ids that records hold.
func (l *Library) nameSources(ctx context.Context, records []record.Record) error {
	for i := range records {
		src, err := l.Store.Source(ctx, records[i].Doc.Source)
		if err != nil {
			return err
		}
		records[i].Doc.Source = src.Name
	}
	return nil
}

// Saved returns the response that an edition was read from or, given an attachment's URL, that attachment.
func (l *Library) Saved(ctx context.Context, edition Edition, attachment string) (*raw.Response, error) {
	if attachment != "" {
		return l.Store.Response(ctx, edition.origin.Parts[attachment])
	}
	saved, err := l.Store.Response(ctx, edition.origin.Response)
	if err != nil || saved.Via != raw.Imported || !weburl.IsFile(saved.URL) {
		return saved, err
	}
	// A WARC export brings a file's Document as a row, and the file beside it.
	originals, err := l.Store.ResponsesTo(ctx, saved.URL)
	for _, original := range slices.Backward(originals) {
		if !original.Time.After(edition.Document.FetchedAt) {
			return l.Store.Response(ctx, original.ID)
		}
	}
	return saved, err
}

// HasSaved reports whether the raw layer holds one of the edition's attachments.
func (e Edition) HasSaved(attachment string) bool { return e.origin.Parts[attachment] != 0 }

// Markdown returns the edition's text with the headings, lists, tables and links of its page, or "" when it has none.
func (e Edition) Markdown() string { return e.markup.Apply(e.Document.Text) }

// Referrer is a document that refers to another.
type Referrer = store.Referrer

// Referrers returns up to limit documents for each way of referring to one, repeals first. Each comes once, under its first way.
func (l *Library) Referrers(ctx context.Context, p *record.Published, limit int) ([]Referrer, error) {
	var referrers []Referrer
	isListed := map[string]bool{}
	for _, relation := range []document.Relation{document.Repeals, document.Amends, document.Interprets, document.BasedOn, document.Cites} {
		more, err := l.Store.Referrers(ctx, p.Doc.ID, relation, limit)
		if err != nil {
			return nil, err
		}
		for _, referrer := range more {
			if !isListed[referrer.Document.ID] {
				isListed[referrer.Document.ID] = true
				referrers = append(referrers, referrer)
			}
		}
	}
	return referrers, nil
}

// Similar returns the documents of other regions that come closest to one, a region at most once.
func (l *Library) Similar(ctx context.Context, p *record.Published, limit int) ([]document.Document, error) {
	const candidates, leastLikeness = 30, 0.15
	everything, err := l.searcher.Count(ctx, search.Query{}, index.Region)
	if err != nil {
		return nil, err
	}
	var elsewhere []string
	for _, region := range everything.Facets[index.Region] {
		if !slices.Contains(p.Regions, region.Value) && !slices.Contains(p.Doc.Jurisdiction, region.Value) {
			elsewhere = append(elsewhere, region.Value)
		}
	}
	topics := topicsOf(&p.Doc)
	var found []record.Published
	// The fewer topics are asked for at once, the more is found.
	for n := min(len(topics), 3); n > 0 && len(found) < candidates/2 && len(elsewhere) > 0; n-- {
		more, err := l.searcher.Top(ctx, search.Query{Text: `"` + strings.Join(topics[:n], `" "`) + `"`, Limit: candidates - len(found)}.With(index.Region, elsewhere...))
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	own, likeness := profile(&p.Doc), map[int64]float64{}
	for _, other := range found {
		terms, shared := profile(&other.Doc), 0
		for term := range terms {
			if own[term] {
				shared++
			}
		}
		likeness[other.ID] = float64(2*shared) / float64(len(own)+len(terms))
	}
	slices.SortStableFunc(found, func(a, b record.Published) int { return cmp.Compare(likeness[b.ID], likeness[a.ID]) })
	var similar []document.Document
	for _, other := range found {
		if likeness[other.ID] >= leastLikeness && len(similar) < limit && !slices.ContainsFunc(similar, func(d document.Document) bool { return d.Region == other.Doc.Region }) {
			similar = append(similar, other.Doc)
		}
	}
	return similar, nil
}

// topicsOf returns a document's keywords that name no place or body, those of its title first.
func topicsOf(d *document.Document) []string {
	topics := slices.DeleteFunc(slices.Clone(d.Keywords), func(keyword string) bool {
		const maxPhraseBytes = 100
		fitsQuery := len(keyword) <= maxPhraseBytes && !strings.Contains(keyword, `"`)
		namesRegion := d.Region != "" && strings.Contains(keyword, d.Region)
		isName := slices.ContainsFunc(d.Entities, func(e document.Entity) bool { return strings.EqualFold(e.Text, keyword) })
		return !fitsQuery || namesRegion || isName
	})
	title := strings.ToLower(d.Title)
	outside := func(keyword string) int { return 1 - min(strings.Count(title, strings.ToLower(keyword)), 1) }
	slices.SortStableFunc(topics, func(a, b string) int { return outside(a) - outside(b) })
	return topics
}

func profile(d *document.Document) map[string]bool {
	terms := map[string]bool{}
	for term := range pairsOf(d.Title + "\n" + strings.Join(d.Keywords, "\n")) {
		terms[term] = true
	}
	return terms
}

// pairsOf yields a text's words, and each two Chinese characters that stand together.
func pairsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		terms := tokenize.Terms(text)
		for i, term := range terms {
			isWord := !tokenize.IsHan(term) && term != tokenize.Break
			endsPair := i > 0 && tokenize.IsHan(term) && tokenize.IsHan(terms[i-1])
			if endsPair {
				term = terms[i-1] + term
			}
			if (isWord || endsPair) && !yield(term) {
				return
			}
		}
	}
}

// Package ask finds the passages that answer a question in ordinary words. The index gives candidates
// by BM25, and two small linear models, fitted by ./train, put them in order: one drafts a ranking, and
// the other also sees how each candidate compares with the draft's leaders.
package ask

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

const (
	// MaxLimit is the most answers to one question.
	MaxLimit = 100
	// The model sees up to candidateCount passages, from up to documentsRead documents beyond one for each answer.
	candidateCount = 300
	documentsRead  = 40
	// titleShareInIndex is index.Question's TitleShare.
	titleShareInIndex = 0.25
	// sameRule is the likeness from which passages of two editions are one rule.
	sameRule = 0.7
	// A passage whose fit leads the first's by so much takes the first or the second place.
	leadForFirst  = 3.5
	leadForSecond = 0.7
	// ownPlaceBonus puts a province's own rules before those of its cities.
	ownPlaceBonus = 2
)

// Asker answers questions from one library. It is safe for concurrent use.
type Asker struct {
	Search *search.Engine
	Acts   *Acts
}

// New returns an asker.
func New(library *store.Store, engine *search.Engine) *Asker {
	return &Asker{engine, NewActs(library)}
}

// Answers are the passages that best answer a question, the best first.
type Answers struct {
	Hits []law.Passage `json:"hits"`
	// Within names the places or the act that the question names, and that the answers are from.
	Within []string `json:"within,omitempty"`
	// Lacking is a place that the question names and the library has no documents of. Other places' rules do not answer for it.
	Lacking string `json:"place_not_in_library,omitempty"`
}

// Candidate is a passage that may answer a question.
type Candidate struct {
	Document *document.Document
	Span     law.Span
	Features [FeatureCount]float64
	Wording  Wording
	Score    float64

	// place is that among its document's passages, and retrieved is the index's score.
	act       *Act
	place     int
	retrieved float64
	// chapterStart is the place of the first passage under the same headings.
	chapterStart int
	evidence     []evidence
	// isAskedKind is set for a penalty, or the like, when the question asks for one.
	isAskedKind bool
	// chance is how likely the draft ranking makes it the answer.
	chance float64
	// fit is the score without the document's standing.
	fit float64
}

// Ask answers the question that a query's text is, from the documents that pass its filters.
func (a *Asker) Ask(ctx context.Context, q search.Query) (*Answers, error) {
	if q.Limit < 0 || q.Limit > MaxLimit {
		return nil, fmt.Errorf("%w: the limit must be between 0 and %d", search.ErrQuery, MaxLimit)
	}
	candidates, named, err := a.scopedCandidates(ctx, q)
	if err != nil {
		return nil, err
	}
	if named.act != "" {
		candidates = withCited(candidates, named.rest)
	}
	answers := &Answers{Hits: []law.Passage{}, Within: named.names(), Lacking: named.lacking}
	for _, c := range Best(candidates, q.Limit) {
		answers.Hits = append(answers.Hits, law.PassageOf(c.Document, c.Span))
	}
	return answers, nil
}

// Candidates returns the measured and scored passages that may answer a question.
func (a *Asker) Candidates(ctx context.Context, q search.Query) ([]Candidate, error) {
	candidates, _, err := a.scopedCandidates(ctx, q)
	return candidates, err
}

func (a *Asker) scopedCandidates(ctx context.Context, q search.Query) (candidates []Candidate, named scope, err error) {
	if strings.TrimSpace(q.Text) == "" {
		return nil, named, fmt.Errorf("%w: ask a question", search.ErrQuery)
	}
	err = a.Search.WithIndex(ctx, q, func(x index.Engine, filter index.All) error {
		named, err = scopeOf(ctx, x, q.Text)
		if err != nil {
			return err
		}
		if len(named.match) > 0 {
			text := named.rest
			if len(runsOf(text)) == 0 { // the name is all that was asked
				text = q.Text
			}
			candidates, err = a.candidates(ctx, x, text, slices.Concat(filter, named.match), q.Limit)
			if err != nil || len(candidates) > 0 || named.lacking != "" {
				favourOwn(candidates, named.places)
				return err
			}
			named = scope{}
		}
		candidates, err = a.candidates(ctx, x, q.Text, filter, q.Limit)
		return err
	})
	return candidates, named, err
}

// Like returns the passages, among some documents, that have most of a text's words.
func (a *Asker) Like(ctx context.Context, text string, among index.Match) (candidates []Candidate, err error) {
	err = a.Search.WithIndex(ctx, search.Query{}, func(x index.Engine, _ index.All) error {
		candidates, err = a.candidates(ctx, x, text, index.All{among}, MaxLimit)
		return err
	})
	return candidates, err
}

func favourOwn(candidates []Candidate, places []string) {
	for i, c := range candidates {
		governed := c.Document.Jurisdiction
		if len(governed) > 0 && slices.Contains(places, governed[len(governed)-1]) {
			candidates[i].Score += ownPlaceBonus
		}
	}
}

func (a *Asker) candidates(ctx context.Context, x index.Engine, text string, among index.All, limit int) ([]Candidate, error) {
	question := Parse(text, a.Search.Synonyms())
	found, err := x.Passages(ctx, index.Question{Among: among, Clues: question.Clues, TitleShare: titleShareInIndex, Limit: candidateCount})
	if err != nil {
		return nil, err
	}
	var rows []uint32
	for _, passage := range found.Best {
		if len(rows) < documentsRead+limit && !slices.Contains(rows, passage.Row) {
			rows = append(rows, passage.Row)
		}
	}
	acts, err := a.Acts.Read(ctx, rows)
	if err != nil {
		return nil, err
	}
	cited, err := citationsOf(ctx, x, acts)
	if err != nil {
		return nil, err
	}
	gauge := newGauge(question, found)
	var candidates []Candidate
	for _, passage := range found.Best {
		at := slices.Index(rows, passage.Row)
		if at < 0 || acts[at] == nil || passage.Passage >= len(acts[at].Spans) { // it is not read, or has just changed
			continue
		}
		c := Candidate{Document: acts[at].Document, Span: acts[at].Spans[passage.Passage], act: acts[at], place: passage.Passage, retrieved: passage.Score}
		gauge.measureText(&c)
		c.Features[citations] = cited[at]
		candidates = append(candidates, c)
	}
	if len(candidates) == 0 {
		return nil, nil
	}
	measureAmong(candidates)
	draft, final := weightsFor(text)
	Review(candidates, draft)
	for i := range candidates {
		candidates[i].Rescore(&final)
	}
	return candidates, nil
}

// citationsOf measures how many documents refer to each act by name, as a logarithm up to 1 for the most cited of them.
func citationsOf(ctx context.Context, x index.Engine, acts []*Act) ([]float64, error) {
	// manyCitations keeps one citation in a small library from counting as much as a code's hundreds.
	const manyCitations = 50
	mentions := make([]index.Match, len(acts))
	for i, act := range acts {
		mentions[i] = index.Any{}
		if act != nil {
			mentions[i] = index.Any{index.Tag{Facet: index.Mentions, Value: index.NameKey(act.Title)}, index.Tag{Facet: index.Cites, Value: act.ID}}
		}
	}
	counts, err := x.Count(ctx, mentions...)
	most := slices.Max(append(counts, manyCitations))
	measured := make([]float64, len(counts))
	for i, count := range counts {
		measured[i] = math.Log1p(float64(count)) / math.Log1p(float64(most))
	}
	return measured, err
}

// Rescore sets the candidate's score from its features.
func (c *Candidate) Rescore(weights *Weights) {
	c.Score = 0
	for feature, weight := range weights {
		if Feature(feature) == citations {
			c.fit = c.Score
		}
		c.Score += weight * c.Features[feature]
	}
}

func bestFirst(a, b *Candidate) int { return cmp.Compare(b.Score, a.Score) }

// Best returns the best candidates in order. A rule that several editions of an act have comes once, in the current one.
func Best(candidates []Candidate, limit int) []Candidate {
	candidates = slices.SortedStableFunc(slices.Values(candidates), func(a, b Candidate) int { return bestFirst(&a, &b) })
	promoteBestFit(candidates)
	var best []Candidate
	for _, c := range candidates {
		at := slices.IndexFunc(best, func(other Candidate) bool { return isSameRule(&c, &other) })
		switch {
		case at < 0 && len(best) < limit:
			best = append(best, c)
		case at >= 0 && isMoreCurrent(c.Document, best[at].Document):
			best[at] = c
		}
	}
	return best
}

// promoteBestFit moves up a passage that fits the question much better than the first, whatever its
// document's standing. A city's rule thus stays in sight beside the national codes.
func promoteBestFit(sorted []Candidate) {
	best := 0
	for i := range sorted {
		if sorted[i].fit > sorted[best].fit && !index.StatusOf(sorted[i].Document).Ended() {
			best = i
		}
	}
	if best == 0 {
		return
	}
	to := best
	switch lead := sorted[best].fit - sorted[0].fit; {
	case lead > leadForFirst:
		to = 0
	case lead > leadForSecond:
		to = 1
	}
	promoted := sorted[best]
	copy(sorted[to+1:best+1], sorted[to:best])
	sorted[to] = promoted
}

func isSameRule(a, b *Candidate) bool {
	if a.Document == b.Document {
		return false
	}
	return sameAct(a.Document, b.Document) && a.Wording.Likeness(b.Wording) >= sameRule
}

func isMoreCurrent(a, b *document.Document) bool {
	return cmp.Or(cmp.Compare(index.WeightOf(a), index.WeightOf(b)), cmp.Compare(a.Day(), b.Day())) > 0
}

package embedded

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/actalib/acta/internal/index"
)

const (
	// maxScored is the most hits that are scored. Words that more documents have tell little between them.
	maxScored = 5000
)

// The tiers of relevance.
const (
	otherTier = iota
	titledTier
	namedTier
)

type hit struct {
	*document
	tier  int8
	score float32
}

// Search implements index.Engine.
func (e *Engine) Search(ctx context.Context, request index.Request) (*index.Page, error) {
	page := &index.Page{}
	return page, e.read(func(parts []part) error {
		found, err := matchAll(ctx, parts, request.Match)
		if err != nil {
			return err
		}
		page.Total = total(found)
		if request.Limit > 0 && request.Offset < page.Total {
			page.Rows, err = rank(ctx, parts, found, request)
			if err != nil {
				return err
			}
		}
		page.Facets, err = countFacets(ctx, parts, found, request.Facets)
		return err
	})
}

// matchAll returns the documents of each part that a match finds.
func matchAll(ctx context.Context, parts []part, match index.Match) ([]*bitset.BitSet, error) {
	return inParallel(ctx, parts, func(_ int, p part) *bitset.BitSet { return p.match(match, p.live) })
}

func total(found []*bitset.BitSet) int {
	sum := 0
	for _, set := range found {
		sum += int(set.Count())
	}
	return sum
}

func newestFirst(a, b hit) int {
	if a.numbers[index.Day] != b.numbers[index.Day] {
		return cmp.Compare(b.numbers[index.Day], a.numbers[index.Day])
	}
	return cmp.Compare(a.publicID, b.publicID)
}

var orders = map[index.Order]func(a, b hit) int{
	index.ByDate: newestFirst,
	index.ByOldest: func(a, b hit) int {
		// An unknown day is 0, which wraps round to the end.
		return cmp.Or(cmp.Compare(a.numbers[index.Day]-1, b.numbers[index.Day]-1), newestFirst(a, b))
	},
	index.ByChange: func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.numbers[index.Changed], a.numbers[index.Changed]), cmp.Compare(b.row, a.row))
	},
	index.ByRelevance: func(a, b hit) int {
		switch {
		case a.tier != b.tier:
			return int(b.tier - a.tier)
		case a.score != b.score:
			return cmp.Compare(b.score, a.score)
		}
		return newestFirst(a, b)
	},
}

// rank returns the rows of the page of hits that a request asks for.
func rank(ctx context.Context, parts []part, found []*bitset.BitSet, request index.Request) ([]uint32, error) {
	var scoring *scoring
	if request.Order == index.ByRelevance && total(found) <= maxScored {
		var err error
		scoring, err = newScoring(ctx, parts, found, request.Scored)
		if err != nil {
			return nil, err
		}
	}
	order, wanted := orders[request.Order], min(request.Offset+request.Limit, total(found))
	tops, err := inParallel(ctx, parts, func(i int, p part) []hit {
		top := newBest(wanted, order)
		named, titled := p.match(request.Named, found[i]), p.match(request.Titled, found[i])
		scores := scoring.scores(p.segment, found[i])
		for doc := range found[i].EachSet() {
			h := hit{document: &p.documents[doc]}
			h.score = h.weight
			switch {
			case named.Test(doc):
				h.tier = namedTier
			case titled.Test(doc):
				h.tier = titledTier
				h.score *= (1 + scores[doc]) * index.TitleWeight(h.numbers[index.TitleLength])
			default:
				h.score *= 1 + scores[doc]
			}
			top.add(h)
		}
		return top.sorted()
	})
	if err != nil {
		return nil, err
	}
	hits := slices.Concat(tops...)
	slices.SortFunc(hits, order)
	var rows []uint32
	for _, h := range hits[request.Offset:wanted] {
		rows = append(rows, h.row)
	}
	return rows, nil
}

// scoring holds what BM25 needs to know of the whole index.
type scoring struct {
	phrases     []index.Phrase
	rarities    []float64
	usualLength float64
}

func newScoring(ctx context.Context, parts []part, found []*bitset.BitSet, phrases []index.Phrase) (*scoring, error) {
	s := &scoring{phrases: phrases}
	documents, length := 0, 0
	for i, p := range parts {
		documents += int(p.live.Count())
		for doc := range found[i].EachSet() {
			length += p.lengthOf(doc)
		}
	}
	s.usualLength = float64(length) / float64(total(found))
	for _, phrase := range phrases {
		having := found
		if len(phrases) > 1 {
			var err error
			having, err = matchAll(ctx, parts, phrase)
			if err != nil {
				return nil, err
			}
		}
		s.rarities = append(s.rarities, index.Rarity(total(having), documents))
	}
	return s, nil
}

func (s *segment) lengthOf(doc uint) int {
	return int(s.documents[doc+1].start - s.documents[doc].start)
}

// scores returns the BM25 of a segment's documents, which is 0 for all without a scoring.
func (s *scoring) scores(in *segment, among *bitset.BitSet) []float32 {
	scores := make([]float32, in.size())
	if s == nil {
		return scores
	}
	for i, phrase := range s.phrases {
		in.eachWithPhrase(phrase, among, math.MaxInt, func(doc uint32, times int) {
			scores[doc] += float32(s.rarities[i] * index.Saturation(float64(times), float64(in.lengthOf(uint(doc)))/s.usualLength))
		})
	}
	return scores
}

// Count implements index.Engine.
func (e *Engine) Count(ctx context.Context, matches ...index.Match) ([]int, error) {
	counts := make([]int, len(matches))
	return counts, e.read(func(parts []part) error {
		for i, match := range matches {
			found, err := matchAll(ctx, parts, match)
			if err != nil {
				return err
			}
			counts[i] = total(found)
		}
		return nil
	})
}

// List implements index.Engine.
func (e *Engine) List(ctx context.Context, match index.Match, facets ...index.Facet) ([]index.Listing, error) {
	var listings []index.Listing
	err := e.read(func(parts []part) error {
		lists, err := inParallel(ctx, parts, func(_ int, p part) []index.Listing { return p.list(p.match(match, p.live), facets) })
		listings = slices.Concat(lists...)
		return err
	})
	slices.SortFunc(listings, func(a, b index.Listing) int { return cmp.Compare(a.PublicID, b.PublicID) })
	return listings, err
}

func (s *segment) list(found *bitset.BitSet, facets []index.Facet) []index.Listing {
	listings := make([]index.Listing, 0, found.Count())
	for doc := range found.EachSet() {
		d := &s.documents[doc]
		listings = append(listings, index.Listing{Row: d.row, PublicID: d.publicID, Numbers: d.numbers})
	}
	for _, facet := range facets {
		prefix := facetPrefix(facet)
		from, to := s.withPrefix(prefix)
		values := make([]string, to-from)
		next := listings
		for doc := range found.EachSet() {
			for _, id := range s.tagsOf(doc) {
				at := int(id) - from
				if at < 0 || at >= len(values) {
					continue
				}
				if values[at] == "" {
					values[at] = strings.Clone(s.text(int(id))[len(prefix):])
				}
				next[0].Tags = append(next[0].Tags, index.Tag{Facet: facet, Value: values[at]})
			}
			next = next[1:]
		}
	}
	return listings
}

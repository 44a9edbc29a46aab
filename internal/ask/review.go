package ask

import (
	"math"
	"slices"

	"github.com/actalib/acta/internal/index"
)

// A review is the second look at the candidates. The draft ranking shows what the likely answers have in common. That
// is the question's topic, and the clues that they lack are what tells the answer from its neighbours.

const (
	// doubt flattens the draft scores, so that more than the first few candidates count as likely.
	doubt = 2
	// leastSpread bounds the worth of a clue that no likely answer has.
	leastSpread = 0.03
)

// evidence is a clue that a candidate has.
type evidence struct {
	clue int
	// worth is the clue's, and score its part of the candidate's BM25. Both are against the best candidate's BM25.
	worth, score float64
	// rarity is the clue's among all passages.
	rarity    float64
	inOpening bool
}

// position names a passage.
type position struct {
	act   *Act
	place int
}

// review holds what the draft ranking says of a question's candidates.
type review struct {
	// ranked has the likeliest first.
	ranked []*Candidate
	at     map[position]*Candidate
	byAct  map[*Act][]*Candidate
	// spread is the chance that the answer has a clue.
	spread [maxClues]float64
}

// Review sets the features that depend on a draft ranking, which it makes with some weights.
func Review(candidates []Candidate, draft Weights) {
	if len(candidates) == 0 {
		return
	}
	r := &review{at: map[position]*Candidate{}, byAct: map[*Act][]*Candidate{}}
	for i := range candidates {
		c := &candidates[i]
		c.ClearReview()
		c.Rescore(&draft)
		r.ranked = append(r.ranked, c)
		r.at[position{c.act, c.place}] = c
		r.byAct[c.act] = append(r.byAct[c.act], c)
	}
	slices.SortStableFunc(r.ranked, bestFirst)
	r.setChances()
	for _, c := range r.ranked {
		r.measureDetail(c)
		r.measureNeighbours(c)
		r.measureChapter(c)
	}
	for _, siblings := range r.byAct {
		measureWithinAct(siblings)
	}
}

// ClearReview unsets the features that Review sets.
func (c *Candidate) ClearReview() { clear(c.Features[detailScore:citations]) }

func (r *review) setChances() {
	sum := 0.0
	for _, c := range r.ranked {
		c.chance = math.Exp((c.Score - r.ranked[0].Score) / doubt)
		sum += c.chance
	}
	for _, c := range r.ranked {
		c.chance /= sum
		for _, e := range c.evidence {
			r.spread[e.clue] += c.chance
		}
	}
}

// measureDetail counts a candidate's clues by how few of the likely answers have them.
func (r *review) measureDetail(c *Candidate) {
	for _, e := range c.evidence {
		c.Features[detailScore] -= e.score * math.Log(r.spread[e.clue]+leastSpread)
		if e.inOpening {
			c.Features[openingDetail] += e.worth * (1 - r.spread[e.clue])
		}
	}
}

// measureNeighbours compares a candidate's clues with those of the passages before and after it.
func (r *review) measureNeighbours(c *Candidate) {
	var nearby [maxClues]float64
	for _, place := range []int{c.place - 1, c.place + 1} {
		neighbour := r.at[position{c.act, place}]
		if neighbour == nil {
			continue
		}
		for _, e := range neighbour.evidence {
			nearby[e.clue] = e.worth
		}
	}
	for _, e := range c.evidence {
		if nearby[e.clue] > 0 {
			c.Features[neighboursRepeat] += e.score
			nearby[e.clue] = 0
		}
	}
	for _, worth := range &nearby {
		c.Features[neighboursAdd] += worth
	}
}

// measureChapter sets how likely the other passages of a candidate's chapter are.
func (r *review) measureChapter(c *Candidate) {
	inChapter, earlier := 0.0, 0.0
	for _, other := range r.byAct[c.act] {
		if other == c || other.chapterStart != c.chapterStart {
			continue
		}
		inChapter += other.chance
		isRival := other.Features[unaskedKind] == 0 // an act's purpose comes first, but is no rule
		if isRival && other.place < c.place {
			earlier += other.chance
		}
	}
	c.Features[chapterChance] = math.Sqrt(inChapter)
	if !c.isAskedKind { // the general rule comes first, but penalties stand in no such order
		c.Features[earlierChance] = math.Sqrt(earlier)
	}
}

// measureWithinAct scores the candidates of one act as if they were the whole library.
func measureWithinAct(siblings []*Candidate) {
	var having [maxClues]int
	for _, c := range siblings {
		for _, e := range c.evidence {
			having[e.clue]++
		}
	}
	for _, c := range siblings {
		for _, e := range c.evidence {
			c.Features[scoreInAct] += e.score / e.rarity * index.Rarity(having[e.clue], len(siblings))
		}
	}
}

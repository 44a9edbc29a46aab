package embedded

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/actalib/acta/internal/index"
)

// sightings lists the passages of a segment that have a clue, with how often each has it.
type sightings struct {
	passages []uint32
	times    []uint8
}

// survey is what one segment has of a question's clues.
type survey struct {
	among *bitset.BitSet
	clues []sightings
	// passages counts those that were looked in, and length is their number of terms.
	passages, length int
}

// Passages implements index.Engine. It first finds every clue, since how rare one is depends on all segments, and then scores.
func (e *Engine) Passages(ctx context.Context, question index.Question) (*index.Candidates, error) {
	found := &index.Candidates{Frequencies: make([]int, len(question.Clues))}
	return found, e.read(func(parts []part) error {
		surveys, err := inParallel(ctx, parts, func(_ int, p part) survey { return p.survey(question.Clues, p.match(question.Among, p.live)) })
		if err != nil {
			return err
		}
		length := 0
		for _, s := range surveys {
			found.Passages += s.passages
			length += s.length
			for i, clue := range s.clues {
				found.Frequencies[i] += len(clue.passages)
			}
		}
		worths := make([]float32, len(question.Clues))
		for i, clue := range question.Clues {
			worths[i] = float32(clue.Weight * index.Rarity(found.Frequencies[i], found.Passages))
		}
		usualLength := float32(max(length, 1)) / float32(max(found.Passages, 1))
		tops, err := inParallel(ctx, parts, func(i int, p part) []scoredPassage { return p.bestPassages(question, surveys[i], worths, usualLength) })
		all := slices.Concat(tops...)
		slices.SortFunc(all, bestPassageFirst)
		for _, scored := range all[:min(len(all), question.Limit)] {
			found.Best = append(found.Best, index.Candidate{Row: scored.row, Passage: int(scored.passage), Score: float64(scored.score)})
		}
		return err
	})
}

func (s *segment) survey(clues []index.Clue, among *bitset.BitSet) survey {
	result := survey{among: among, clues: make([]sightings, len(clues))}
	for doc := range among.EachSet() {
		result.passages += int(s.documents[doc+1].firstPassage - s.documents[doc].firstPassage)
		result.length += int(s.documents[doc].passageTerms)
	}
	if result.passages == 0 {
		return result
	}
	decoded := map[string][]uint32{}
	positionsOf := func(text string) []uint32 {
		if _, known := decoded[text]; !known {
			decoded[text] = s.positionsOf(text, among)
		}
		return decoded[text]
	}
	var pairs []uint32
	for i, clue := range clues {
		positions := positionsOf(clue.Terms[0])
		if len(clue.Terms) > 1 {
			pairs = appendAdjacent(pairs[:0], positions, positionsOf(clue.Terms[1]))
			positions = pairs
		}
		result.clues[i] = s.sightingsAt(positions)
	}
	return result
}

// positionsOf returns a term's positions in some documents, counted through the whole segment.
func (s *segment) positionsOf(text string, among *bitset.BitSet) []uint32 {
	id, known := s.find(text)
	if !known {
		return nil
	}
	c := s.cursor(id)
	positions := make([]uint32, 0, len(c.positions)*int(among.Count())/s.size())
	for ; c.doc != exhausted; c.next() {
		if !among.Test(uint(c.doc)) {
			continue
		}
		position := s.documents[c.doc].start
		for at := c.at; at < c.end; {
			var step uint32
			step, at = readNumber(c.positions, at)
			position += step
			positions = append(positions, position)
		}
	}
	return positions
}

// appendAdjacent adds those of the first positions that one of the second follows at once.
func appendAdjacent(adjacent, first, second []uint32) []uint32 {
	next := 0
	for _, position := range first {
		for next < len(second) && second[next] <= position {
			next++
		}
		if next < len(second) && second[next] == position+1 {
			adjacent = append(adjacent, position)
		}
	}
	return adjacent
}

func (s *segment) sightingsAt(positions []uint32) sightings {
	found := sightings{make([]uint32, 0, len(positions)), make([]uint8, 0, len(positions))}
	for _, position := range positions {
		at := s.passageAt[position/passageStep]
		for s.passages[at].end <= position {
			at++
		}
		last := len(found.passages) - 1
		switch {
		case position < s.passages[at].start: // it is in a title or a heading
		case last < 0 || found.passages[last] != at:
			found.passages, found.times = append(found.passages, at), append(found.times, 1)
		case found.times[last] < math.MaxUint8:
			found.times[last]++
		}
	}
	return found
}

type scoredPassage struct {
	*document
	passage uint32
	score   float32
}

func bestPassageFirst(a, b scoredPassage) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Or(cmp.Compare(a.publicID, b.publicID), cmp.Compare(a.passage, b.passage))
}

func (s *segment) bestPassages(question index.Question, found survey, worths []float32, usualLength float32) []scoredPassage {
	if found.passages == 0 {
		return nil
	}
	// This is index.Saturation, with the part that depends on a passage's length worked out once.
	type tally struct{ damping, score float32 }
	tallies := make([]tally, len(s.passages))
	for i, p := range s.passages {
		tallies[i].damping = index.K1 * (1 - index.B + index.B*float32(p.end-p.start)/usualLength)
	}
	titleScores := make([]float32, s.size())
	for i, clue := range found.clues {
		worth := worths[i] * (index.K1 + 1)
		for n, at := range clue.passages {
			times := float32(clue.times[n])
			tallies[at].score += worth * times / (times + tallies[at].damping)
		}
		s.eachWithPhrase(index.Phrase{Terms: question.Clues[i].Terms, InTitle: true}, found.among, 1, func(doc uint32, _ int) {
			titleScores[doc] += worths[i] * float32(question.TitleShare)
		})
	}
	top := newBest(question.Limit, bestPassageFirst)
	for doc := range found.among.EachSet() {
		d := &s.documents[doc]
		for at, t := range tallies[d.firstPassage:s.documents[doc+1].firstPassage] {
			if t.score != 0 {
				top.add(scoredPassage{d, uint32(at), (t.score + titleScores[doc]) * d.weight})
			}
		}
	}
	return top.sorted()
}

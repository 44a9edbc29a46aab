package ask

import (
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

// Matcher finds a question's clues in texts.
type Matcher struct {
	clues int
	// terms holds each term of any clue.
	terms map[string]*clueTerm
}

type clueTerm struct {
	// alone is the clue that the term is by itself, or -1.
	alone int
	// after maps a term that may stand before this one to the clue that the two are.
	after map[*clueTerm]int
}

// NewMatcher returns the matcher of some clues.
func NewMatcher(clues []index.Clue) *Matcher {
	m := &Matcher{clues: len(clues), terms: map[string]*clueTerm{}}
	termOf := func(text string) *clueTerm {
		if m.terms[text] == nil {
			m.terms[text] = &clueTerm{alone: -1, after: map[*clueTerm]int{}}
		}
		return m.terms[text]
	}
	for i, clue := range clues {
		if len(clue.Terms) == 1 {
			termOf(clue.Terms[0]).alone = i
		} else {
			termOf(clue.Terms[1]).after[termOf(clue.Terms[0])] = i
		}
	}
	return m
}

// Sighting is a clue in a text.
type Sighting struct {
	Clue int
	// Term counts the terms before its last one, and End is its end in bytes.
	Term, End int
}

// Find returns the sightings in a text, in order, and how many terms the text has.
func (m *Matcher) Find(text string) (sightings []Sighting, length int) {
	var scanner tokenize.Scanner
	scanner.Reset(text)
	var previous *clueTerm
	for ; scanner.Scan(); length++ {
		term := m.terms[scanner.Term()]
		if term != nil && term.alone >= 0 {
			sightings = append(sightings, Sighting{term.alone, length, scanner.End})
		}
		if term != nil && previous != nil {
			if clue, isPair := term.after[previous]; isPair {
				sightings = append(sightings, Sighting{clue, length, scanner.End})
			}
		}
		previous = term
	}
	return sightings, length
}

// Count returns how often some sightings have each clue.
func (m *Matcher) Count(sightings []Sighting) []int {
	times := make([]int, m.clues)
	for _, s := range sightings {
		times[s.Clue]++
	}
	return times
}

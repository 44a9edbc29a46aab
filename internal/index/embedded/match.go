package embedded

import (
	"cmp"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/actalib/acta/internal/index"
)

// exhausted is the document of a cursor that has passed the last, and likewise the position.
const exhausted = math.MaxUint32

// cursor walks through the documents that have a term.
type cursor struct {
	postings, positions []byte
	// nextPosting is the place in postings; at and end bound the current document's unread positions.
	nextPosting, at, end int

	doc uint32
	// position is the last one read; it is only valid once one has been.
	position uint32
	// documents counts those that have the term, and offset is its place in a phrase.
	documents, offset uint32
}

// cursor returns one that stands at the term's first document.
func (s *segment) cursor(id int) cursor {
	from, to := s.terms[id], s.terms[id+1]
	c := cursor{postings: s.postings[from.postings:to.postings], positions: s.positions[from.positions:to.positions], documents: from.documents}
	c.next()
	return c
}

func (c *cursor) next() {
	if c.nextPosting == len(c.postings) {
		c.doc = exhausted
		return
	}
	posting, at := readNumber(c.postings, c.nextPosting)
	step, length := posting&longStep, posting>>stepBits
	if step == longStep {
		step, at = readNumber(c.postings, at)
	}
	c.nextPosting, c.doc, c.position = at, c.doc+step, 0
	c.at, c.end = c.end, c.end+int(length)
}

// reaches moves to the first document that is not before doc, and reports whether that is doc.
func (c *cursor) reaches(doc uint32) bool {
	for c.doc < doc {
		c.next()
	}
	return c.doc == doc
}

// readTo reads one position, and more until one is not before a target. It returns that one.
func (c *cursor) readTo(target uint32) uint32 {
	position, at := c.position, c.at
	for at < c.end {
		var step uint32
		step, at = readNumber(c.positions, at)
		position += step
		if position >= target {
			c.position, c.at = position, at
			return position
		}
	}
	c.position, c.at = exhausted, at
	return exhausted
}

// eachWithPhrase calls found for each document among some that has a phrase, with how often, counted up to a limit.
func (s *segment) eachWithPhrase(phrase index.Phrase, among *bitset.BitSet, limit int, found func(doc uint32, times int)) {
	among, certain := s.narrow(among, phrase.Terms)
	if certain && limit == 1 && !phrase.InTitle {
		for doc := range among.EachSet() {
			found(uint32(doc), 1)
		}
		return
	}
	cursors := make([]cursor, len(phrase.Terms))
	for i, text := range phrase.Terms {
		if phrase.InTitle {
			text = titlePrefix + text
		}
		id, known := s.find(text)
		if !known {
			return
		}
		cursors[i] = s.cursor(id)
		cursors[i].offset = uint32(i)
	}
	// The rarest term leads, so that the others' positions are mostly skipped.
	slices.SortStableFunc(cursors, func(a, b cursor) int { return cmp.Compare(len(a.positions), len(b.positions)) })
	lead := &cursors[0]
	for doc, more := among.NextSet(uint(lead.doc)); more; doc, more = among.NextSet(max(doc+1, uint(lead.doc))) {
		if !lead.reaches(uint32(doc)) {
			continue
		}
		times := 1
		if len(cursors) > 1 || limit > 1 {
			times = occurrences(cursors, limit)
		}
		if times > 0 {
			found(lead.doc, times)
		}
	}
}

// occurrences counts, up to a limit, the places of the leading cursor's document at which all terms stand in order.
func occurrences(cursors []cursor, limit int) int {
	lead := &cursors[0]
	// Cursors are moved to the document only once those before them agree on a place.
	moved, times := 1, 0
	for start := uint32(0); times < limit; {
		if lead.readTo(start+lead.offset) == exhausted {
			break
		}
		start = lead.position - lead.offset
		agreed := true
		for i := 1; agreed && i < len(cursors); i++ {
			other := &cursors[i]
			wanted := start + other.offset
			if i == moved {
				if !other.reaches(lead.doc) {
					return 0
				}
				moved++
				other.readTo(wanted)
			} else if other.position < wanted {
				other.readTo(wanted)
			}
			if other.position == exhausted {
				return times
			}
			agreed = other.position == wanted
			start = other.position - other.offset
		}
		if agreed {
			times++
			start++
		}
	}
	return times
}

// match returns the documents among some that a match finds. It does not change among.
func (s *segment) match(match index.Match, among *bitset.BitSet) *bitset.BitSet {
	found := bitset.New(uint(s.size()))
	if among.None() {
		return found
	}
	switch match := match.(type) {
	case index.All:
		found.InPlaceUnion(among)
		for _, part := range match {
			found = s.match(part, found)
		}
	case index.Any:
		for _, part := range match {
			found.InPlaceUnion(s.match(part, among.Difference(found)))
		}
	case index.Not:
		found = among.Difference(s.match(match.Match, among))
	case index.Phrase:
		s.eachWithPhrase(match, among, 1, func(doc uint32, _ int) { found.Set(uint(doc)) })
	case index.Tag:
		s.eachWithPhrase(index.Phrase{Terms: []string{tagTerm(match)}}, among, 1, func(doc uint32, _ int) { found.Set(uint(doc)) })
	case index.Range:
		for doc := range among.EachSet() {
			number := s.documents[doc].numbers[match.Number]
			found.SetTo(doc, number >= match.Min && number <= match.Max)
		}
	}
	return found
}

// Package dawg stores a map from words to short strings as a minimal acyclic
// automaton that is read in place, so that a dictionary costs nothing to load.
//
// A table is the offset of its root, then values and states. A value is a
// length byte and its bytes. A state is its number of edges, doubled, plus one
// if a word ends there (2 bytes); the offset of that word's value; and its
// edges in order, each a character (2 bytes) and a state's offset. Offsets take
// 3 bytes, and all numbers are big-endian.
package dawg

import "iter"

// Table is an encoded map. The empty Table holds no word.
type Table string

// State is a position in a Table. Zero is the dead end.
type State int

const (
	offsetSize = 3
	headerSize = 2
	edgeSize   = 2 + offsetSize
)

func (t Table) uint16(at int) int { return int(t[at])<<8 | int(t[at+1]) }
func (t Table) offset(at int) int { return int(t[at])<<16 | int(t[at+1])<<8 | int(t[at+2]) }

// edges returns where a state's edges begin, and their number.
func (t Table) edges(s State) (at, count int) {
	header := t.uint16(int(s))
	return int(s) + headerSize + header&1*offsetSize, header >> 1
}

// Edges yields the characters that can follow a live state, with the states that they lead to.
func (t Table) Edges(s State) iter.Seq2[rune, State] {
	return func(yield func(rune, State) bool) {
		for at, count := t.edges(s); count > 0 && yield(rune(t.uint16(at)), State(t.offset(at+2))); count-- {
			at += edgeSize
		}
	}
}

// Root is the state before any character.
func (t Table) Root() State {
	if t == "" {
		return 0
	}
	return State(t.offset(0))
}

// Next follows one character.
func (t Table) Next(s State, r rune) State {
	if s == 0 {
		return 0
	}
	edges, count := t.edges(s)
	for low, high := 0, count; low < high; {
		middle := (low + high) >> 1
		at := edges + middle*edgeSize
		switch label := rune(t.uint16(at)); {
		case label == r:
			return State(t.offset(at + 2))
		case label < r:
			low = middle + 1
		default:
			high = middle
		}
	}
	return 0
}

// Value returns the value of the word that ends at s, or "".
func (t Table) Value(s State) string {
	if s == 0 || t[s+1]&1 == 0 {
		return ""
	}
	at := t.offset(int(s) + headerSize)
	return string(t[at+1 : at+1+int(t[at])])
}

// Get returns the value of a word, or "".
func (t Table) Get(word string) string {
	s := t.Root()
	for _, r := range word {
		s = t.Next(s, r)
		if s == 0 {
			return ""
		}
	}
	return t.Value(s)
}

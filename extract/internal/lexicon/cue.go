package lexicon

import (
	"sync"
	"unicode/utf8"
)

// Cue returns a test of whether a text contains an entry of key, in any letter
// case, where a word begins. The entries are in lower case.
func Cue(key string) func(text string) bool {
	index := sync.OnceValue(func() *cues { return newCues(Words(key)()) })
	return func(text string) bool { return index().occurIn(text) }
}

// cues files entries by their first two characters. Most places of a text are
// ruled out by one look into the small tables.
type cues struct {
	// opens marks the low bits of the entries' first characters.
	opens [cueSlots]bool
	// slots counts from 1 in entries.
	slots   [cueSlots]uint16
	entries [][]string
}

const cueSlots = 2048

func slotOf(first, second rune) uint32 { return uint32(first*67+second) % cueSlots }

func newCues(words []string) *cues {
	c := &cues{entries: [][]string{nil}}
	for _, word := range words {
		runes := append([]rune(word), 0)
		slot := &c.slots[slotOf(runes[0], runes[1])]
		if *slot == 0 {
			*slot, c.entries = uint16(len(c.entries)), append(c.entries, nil)
		}
		c.opens[runes[0]%cueSlots], c.entries[*slot] = true, append(c.entries[*slot], word)
	}
	return c
}

func (c *cues) occurIn(text string) bool {
	letters := letters()
	// lower returns a character in lower case, and whether it is a letter; Han text has no word bounds.
	lower := func(r rune) (rune, bool) {
		if uint32(r) < uint32(len(letters)) && letters[r] > '9' {
			return letters[r], true
		}
		return r, false
	}
	inWord := false
	for at, r := range text {
		first, letter := lower(r)
		begins := !inWord || !letter
		inWord = letter
		if !begins || !c.opens[uint32(first)%cueSlots] {
			continue
		}
		next, _ := utf8.DecodeRuneInString(text[min(at+utf8.RuneLen(r), len(text)):])
		second, _ := lower(next)
		if c.start(text[at:], slotOf(first, second)) || !letter && r >= utf8.RuneSelf && c.start(text[at:], slotOf(first, 0)) {
			return true
		}
	}
	return false
}

// start reports whether a text starts with one of a slot's entries.
func (c *cues) start(text string, slot uint32) bool {
	for _, word := range c.entries[c.slots[slot]] {
		last := len(word) - 1
		if last >= len(text) {
			continue
		}
		const caseBit = 0x20
		mayEndAlike := word[last] >= utf8.RuneSelf || text[last]|caseBit == word[last]|caseBit
		if mayEndAlike && equalInLowerCase(text[:len(word)], word) {
			return true
		}
	}
	return false
}

// equalInLowerCase compares a text with an entry of as many bytes. Unlike strings.EqualFold, it is quick to tell two Han characters apart.
func equalInLowerCase(text, entry string) bool {
	letters := letters()
	for at, r := range text {
		wanted, _ := utf8.DecodeRuneInString(entry[at:])
		isCapital := int(r) < len(letters) && letters[r] == wanted
		if r != wanted && !isCapital {
			return false
		}
	}
	return true
}

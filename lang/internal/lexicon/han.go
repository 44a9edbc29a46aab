package lexicon

import (
	"sync"

	"github.com/actalib/acta/lang/internal/dawg"
)

const firstHan, lastHan = 0x4E00, 0x9FFF

// Character is what the Chinese dictionary says of one character.
type Character struct {
	// Words is the state after the character, from which the words that begin with it go on.
	Words dawg.State
	// Alone is the entry of the character as a word by itself.
	Alone Entry
	costs [AsForeign - AsSurname + 1]uint8
}

// Cost says how rare the character is in one part of a name, from AsSurname to AsForeign; 0 means never.
func (c *Character) Cost(part rune) int { return int(c.costs[part-AsSurname]) }

// Characters indexes the Chinese dictionary by character, which spares the segmenter its widest searches.
type Characters [lastHan - firstHan + 1]Character

// Of returns what is known of a character.
func (c *Characters) Of(r rune) *Character {
	if r < firstHan || r > lastHan {
		return &unknownCharacter
	}
	return &c[r-firstHan]
}

var unknownCharacter Character

// Han returns the index, building it on first use.
var Han = sync.OnceValue(func() *Characters {
	var characters Characters
	d := Of("zh").Dictionary
	for r, state := range d.Edges(d.Root()) {
		switch {
		case r >= firstHan && r <= lastHan:
			characters[r-firstHan].Words = state
			characters[r-firstHan].Alone = Entry(d.Value(state))
		case r >= AsSurname && r <= AsForeign:
			for character, end := range d.Edges(state) {
				characters[character-firstHan].costs[r-AsSurname] = uint8(Entry(d.Value(end)).Cost())
			}
		}
	}
	return &characters
})

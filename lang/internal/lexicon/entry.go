package lexicon

import (
	"math"
	"unicode/utf8"
)

// Entry is what a dictionary holds for one word: a byte of cost, then its
// readings, likeliest first. The empty Entry means that the word is unknown.
type Entry string

// Reading is one way to understand a word. Its lemma is the word without its
// last Cut bytes, followed by Ending.
type Reading struct {
	Tags   Tags
	Cut    int
	Ending string
}

const readingHeader = 4 // two bytes of tags, the cut, the ending's length

// Keys that begin with one of these marks hold statistics, not words.
const (
	// WordEnding and NameEnding precede an ending spelled backwards, and give the
	// usual reading of the words that have it.
	WordEnding = '\x01'
	NameEnding = '\x02'
	// These precede a Han character, and give its cost in that part of a name.
	AsSurname     = '\x03'
	AsGivenFirst  = '\x04'
	AsGivenSecond = '\x05'
	AsForeign     = '\x06'
)

// CostPerNat scales costs, which are negative logarithms of probabilities.
const CostPerNat = 4

// CostOf turns a probability into a cost.
func CostOf(probability float64) int {
	return min(math.MaxUint8, int(math.Round(-CostPerNat*math.Log(probability))))
}

// NewReading returns the reading that turns word into lemma.
func NewReading(word, lemma string, tags Tags) Reading {
	shared := 0
	for shared < len(word) && shared < len(lemma) && word[shared] == lemma[shared] {
		shared++
	}
	for shared < len(word) && !utf8.RuneStart(word[shared]) {
		shared--
	}
	return Reading{tags, len(word) - shared, lemma[shared:]}
}

// Lemma applies the reading to its word.
func (r Reading) Lemma(word string) string { return word[:len(word)-r.Cut] + r.Ending }

// NewEntry encodes an entry.
func NewEntry(cost int, readings ...Reading) Entry {
	entry := []byte{byte(cost)}
	for _, r := range readings {
		entry = append(entry, byte(r.Tags>>8), byte(r.Tags), byte(r.Cut), byte(len(r.Ending)))
		entry = append(entry, r.Ending...)
	}
	return Entry(entry)
}

// Cost says how rare the word is. Only Chinese words have one.
func (e Entry) Cost() int { return int(e[0]) }

// Readings yields the word's readings, likeliest first.
func (e Entry) Readings(yield func(Reading) bool) {
	for at := 1; at < len(e); {
		end := at + readingHeader + int(e[at+3])
		if !yield(Reading{Tags(e[at])<<8 | Tags(e[at+1]), int(e[at+2]), string(e[at+readingHeader : end])}) {
			return
		}
		at = end
	}
}

// Tags joins the tags of all readings.
func (e Entry) Tags() (tags Tags) {
	for reading := range e.Readings {
		tags |= reading.Tags
	}
	return tags
}

package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/lang/internal/lexicon"
)

// dictionary collects the readings of each word, likeliest first.
type dictionary map[string][]lexicon.Reading

const (
	maxReadings   = 5
	maxEnding     = 5 // letters
	minEndingUses = 4
	verbal        = lexicon.Verb | lexicon.Participle
)

// add merges a reading into one of the same lemma and kind, or appends it.
func (d dictionary) add(word, lemma string, tags lexicon.Tags) {
	reading := lexicon.NewReading(word, lemma, tags)
	for i, r := range d[word] {
		if r.Cut == reading.Cut && r.Ending == reading.Ending && (r.Tags^tags)&(verbal|lexicon.Common) == 0 {
			d[word][i].Tags |= tags
			return
		}
	}
	if len(d[word]) < maxReadings || !tags.Has(lexicon.Common) {
		d[word] = append(d[word], reading)
	}
}

// addName adds a name with and without its accents.
func (d dictionary) addName(name string, tags lexicon.Tags) {
	name = lexicon.Lower(strings.TrimSpace(name))
	if len(name) > 2 && len(name) < 60 {
		d.add(name, name, tags|lexicon.Proper)
		d.add(lexicon.Fold(name), lexicon.Fold(name), tags|lexicon.Proper)
	}
}

// encode returns the table's entries: the words, and the endings by which unknown ones are guessed.
func (d dictionary) encode() map[string]string {
	entries := make(map[string]string, len(d))
	votes := map[string]map[lexicon.Reading]int{}
	for word, readings := range d {
		entries[word] = string(lexicon.NewEntry(0, readings...))
		reading, key := readings[0], string(lexicon.WordEnding)
		if !reading.Tags.Has(lexicon.Common) {
			key = string(lexicon.NameEnding)
		}
		reading.Tags &^= lexicon.Common | lexicon.Proper
		letters := []rune(word)
		for i := 1; i <= maxEnding && i < len(letters)-1 && !strings.Contains(word, " "); i++ {
			key += string(letters[len(letters)-i])
			if reading.Cut < len(key) {
				if votes[key] == nil {
					votes[key] = map[lexicon.Reading]int{}
				}
				votes[key][reading]++
			}
		}
	}
	for key, counts := range votes {
		if best, uses := elect(counts); uses >= minEndingUses {
			entries[key] = string(lexicon.NewEntry(0, best))
		}
	}
	return entries
}

// elect returns the commonest change of ending, with the tags that most of its words have.
func elect(counts map[lexicon.Reading]int) (best lexicon.Reading, uses int) {
	changes := map[lexicon.Reading]int{}
	for r, n := range counts {
		changes[lexicon.Reading{Cut: r.Cut, Ending: r.Ending}] += n
	}
	best = slices.MinFunc(slices.Collect(maps.Keys(changes)), func(a, b lexicon.Reading) int {
		return cmp.Or(changes[b]-changes[a], a.Cut-b.Cut, cmp.Compare(a.Ending, b.Ending))
	})
	uses = changes[best]
	for tag := lexicon.Noun; tag <= lexicon.Proper; tag <<= 1 {
		with := 0
		for r, n := range counts {
			if r.Tags.Has(tag) && r.Cut == best.Cut && r.Ending == best.Ending {
				with += n
			}
		}
		if 3*with > 2*uses {
			best.Tags |= tag
		}
	}
	return best, uses
}

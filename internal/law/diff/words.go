package diff

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/actalib/acta/lang/tokens"
)

var kinds = map[diffmatchpatch.Operation]Kind{diffmatchpatch.DiffEqual: Same, diffmatchpatch.DiffDelete: Removed, diffmatchpatch.DiffInsert: Added}

// vocabulary gives each distinct word a rune of its own, since runes are what the library compares.
// Two texts of maxPairBytes have too few words to reach the surrogates.
type vocabulary struct {
	words []string
	codes map[string]rune
}

func (v *vocabulary) encode(text string) []rune {
	var encoded []rune
	add := func(word string) {
		if _, known := v.codes[word]; !known {
			v.codes[word] = rune(len(v.words))
			v.words = append(v.words, word)
		}
		encoded = append(encoded, v.codes[word])
	}
	addMarks := func(marks string) {
		for mark := range strings.SplitSeq(marks, "") {
			add(mark)
		}
	}
	done := 0
	for word := range tokens.Units(text) {
		addMarks(text[done:word.Start])
		add(text[word.Start:word.End])
		done = word.End
	}
	addMarks(text[done:])
	return encoded
}

// words compares two short texts word by word, and Chinese character by character.
func words(before, after string) []Stretch {
	v := vocabulary{codes: map[string]rune{}}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	var parts []Stretch
	for _, change := range differ.DiffCleanupSemantic(differ.DiffMainRunes(v.encode(before), v.encode(after), false)) {
		var text strings.Builder
		for _, code := range change.Text {
			text.WriteString(v.words[code])
		}
		parts = append(parts, Stretch{kinds[change.Type], text.String()})
	}
	return parts
}

// Package copies decides which records hold the same real document. It would
// rather keep two documents than lose one in a merge.
package copies

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/goccy/go-yaml"

	"github.com/actalib/acta/lang/tokens"
)

//go:embed cues.yaml
var cuesYAML []byte

type cueLists struct {
	Forwarding, Editorial, Edition, Amended, First []string
	Places, Numerals                               string
}

var cues = sync.OnceValue(func() (lists cueLists) {
	if err := yaml.Unmarshal(cuesYAML, &lists); err != nil {
		panic(err) // the file is embedded, and every test loads it
	}
	return lists
})

func hasCue(text string, list []string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(list, func(cue string) bool { return strings.Contains(text, cue) })
}

// word is a unit of a text, with what it may stand for.
type word struct {
	text string
	// start is its place in the text, in bytes.
	start int
	// numeral and name mark the words that tell years, numbers and places apart.
	numeral, name bool
}

func words(text string) []word {
	var all []word
	for unit := range tokens.Units(text) {
		w := word{text: unit.Text, start: unit.Start}
		if unit.Han {
			w.numeral, w.name = strings.Contains(cues().Numerals, unit.Text), strings.Contains(cues().Places, unit.Text)
		} else {
			w.numeral, w.name = strings.ContainsFunc(unit.Text, unicode.IsDigit), strings.ContainsFunc(text[unit.Start:unit.End], unicode.IsUpper)
		}
		all = append(all, w)
	}
	return all
}

func sameWord(a, b word) bool { return a.text == b.text }

package mention

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

//go:embed cues.yaml
var cuesYAML []byte

// language is one language's part of cues.yaml, which explains the fields.
type language struct {
	Before, After                                                 map[document.Relation][]string
	Described, Resumed, Ended, Partial, Announces, Draft, Issuing []string
	Quoted, Titled, Kinds, Excepted, Withheld, Note, Self         []string
	Supposed, Oblique, Opens, Conditional, Own                    []string
	PreambleRecounts                                              bool `yaml:"preamble_recounts"`
}

var languages = sync.OnceValue(func() (all map[string]*language) {
	if err := yaml.Unmarshal(cuesYAML, &all); err != nil {
		panic(err) // the file is embedded, and every test loads it
	}
	return all
})

// cue is a phrase found in a sentence.
type cue struct {
	start, end int
	relation   document.Relation
}

// The cues that steer a sentence without naming a relation.
const (
	described document.Relation = "described"
	resumed   document.Relation = "resumed"
	ended     document.Relation = "ended"
)

func findPhrases(found []cue, text string, relation document.Relation, phrases []string) []cue {
	for _, phrase := range phrases {
		for from := 0; ; {
			at := pattern.Index(text[from:], phrase)
			if at < 0 {
				break
			}
			at += from
			first, _ := utf8.DecodeRuneInString(phrase)
			previous, _ := utf8.DecodeLastRuneInString(text[:at])
			insideWord := !tokens.IsHan(first) && unicode.IsLetter(first) && unicode.IsLetter(previous)
			if !insideWord {
				found = append(found, cue{at, at + len(phrase), relation})
			}
			from = at + len(phrase)
		}
	}
	return found
}

// findCues adds a table's cues to found and returns them in order, without those that stand inside another.
// A repeal that is withheld only cites.
func (l *language) findCues(found []cue, text string, table map[document.Relation][]string) []cue {
	for relation, phrases := range table {
		found = findPhrases(found, text, relation, phrases)
	}
	slices.SortFunc(found, func(a, b cue) int {
		if a.start != b.start {
			return a.start - b.start
		}
		return b.end - a.end
	})
	end := 0
	found = slices.DeleteFunc(found, func(c cue) bool {
		inside := c.start < end
		end = max(end, c.end)
		return inside
	})
	for i, c := range found {
		if c.relation == document.Repeals && l.withholds(text[:c.start]) {
			found[i].relation = document.Cites
		}
	}
	return found
}

// withholds reports whether a text ends in a word that takes back the repeal which follows it.
func (l *language) withholds(before string) bool {
	const longestBytes = 48
	last := strings.TrimRight(engine.Tail(before, longestBytes), " ")
	return slices.ContainsFunc(findPhrases(nil, last, "", l.Withheld), func(word cue) bool { return word.end == len(last) })
}

func hasPhrase(text string, phrases []string) bool {
	return len(findPhrases(nil, text, "", phrases)) > 0
}

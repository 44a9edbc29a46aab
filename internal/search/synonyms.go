package search

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/actalib/acta/internal/tokenize"
)

//go:embed data/synonyms.txt
var bundledSynonyms string

// Synonyms say what else to look for when a word or phrase is asked for.
type Synonyms struct {
	// byFirstTerm holds the rules by the first term of what they replace.
	byFirstTerm map[string][]synonym
}

type synonym struct {
	terms []string
	also  []string
}

var defaultSynonyms = sync.OnceValue(func() *Synonyms { return MustSynonyms(bundledSynonyms) })

// MustSynonyms reads a text of synonyms that is compiled in.
func MustSynonyms(text string) *Synonyms {
	s := &Synonyms{byFirstTerm: map[string][]synonym{}}
	if err := s.add(text); err != nil {
		panic(err) // the text is compiled in, and tested
	}
	return s
}

// MustPhrases reads a list of phrases that is compiled in, as synonyms of nothing, so that In finds them.
func MustPhrases(text string) *Synonyms {
	s := MustSynonyms("")
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		for _, listed := range splitSynonyms(line) {
			s.addRule(listed, nil)
		}
	}
	return s
}

func (s *Synonyms) addRule(text string, also []string) {
	terms := tokenize.Terms(text)
	s.byFirstTerm[terms[0]] = append(s.byFirstTerm[terms[0]], synonym{terms, also})
}

// NewSynonyms returns the bundled synonyms with those of a user's file. A line of "a, b" makes
// each stand for the other, and "a, b => c" makes both stand for c as well.
func NewSynonyms(text string) (*Synonyms, error) {
	s := MustSynonyms(bundledSynonyms)
	return s, s.add(text)
}

// maxSynonyms is the most on one line. Each stands for all the others, so they take quadratic room.
const maxSynonyms = 100

func (s *Synonyms) add(text string) error {
	for n, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		left, right, oneWay := strings.Cut(line, "=>")
		asked, meant := splitSynonyms(left), splitSynonyms(right)
		switch {
		case len(asked)+len(meant) == 0:
			continue
		case len(asked)+len(meant) > maxSynonyms:
			return fmt.Errorf("line %d has more words than the limit of %d; put each group of synonyms on a line of its own", n+1, maxSynonyms)
		case !oneWay && len(asked) > 1:
			meant = asked
		case len(asked) == 0 || len(meant) == 0:
			return fmt.Errorf("line %d: write synonyms as \"a, b\", or as \"a => b\" for one way only", n+1)
		}
		for _, word := range asked {
			s.addRule(word, slices.DeleteFunc(slices.Clone(meant), func(other string) bool { return other == word }))
		}
	}
	return nil
}

// splitSynonyms cuts a list at its commas. Chinese, which has no spaces within a phrase, is cut at those too.
func splitSynonyms(list string) []string {
	isChinese := !strings.ContainsAny(list, ",，") && slices.ContainsFunc(tokenize.Terms(list), tokenize.IsHan)
	var words []string
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(",，、;；=\t", r) || isChinese && unicode.IsSpace(r) }) {
		if len(tokenize.Terms(word)) > 0 {
			words = append(words, strings.TrimSpace(word))
		}
	}
	return words
}

// Stretch is a part of a text, in bytes, with its synonyms.
type Stretch struct {
	Start, End int
	Also       []string
}

// In returns the stretches of a text that have synonyms: at each place the longest, and none that overlap.
func (s *Synonyms) In(text string) []Stretch {
	terms := scan(text)
	var all []Stretch
	for at := 0; at < len(terms); {
		longest, also := 0, []string(nil)
		for _, rule := range s.byFirstTerm[terms[at].text] {
			length := len(rule.terms)
			if length < longest || !hasPrefix(terms[at:], rule.terms) {
				continue
			}
			if length > longest {
				longest, also = length, nil
			}
			also = append(also, rule.also...)
		}
		if longest > 0 {
			slices.Sort(also)
			all = append(all, Stretch{terms[at].start, terms[at+longest-1].end, slices.Compact(also)})
		}
		at += max(longest, 1)
	}
	return all
}

// maxAlternatives bounds the synonyms of one phrase.
const maxAlternatives = 16

// alternatives returns a text with each of its stretches that has synonyms replaced in turn.
func (s *Synonyms) alternatives(text string) []string {
	var texts []string
	for _, stretch := range s.In(text) {
		for _, other := range stretch.Also {
			texts = append(texts, text[:stretch.Start]+other+text[stretch.End:])
		}
	}
	return texts[:min(len(texts), maxAlternatives)]
}

// placed is a term with its place in a text, in bytes.
type placed struct {
	text       string
	start, end int
}

func scan(text string) []placed {
	terms := make([]placed, 0, len(text)/3)
	var scanner tokenize.Scanner
	scanner.Reset(text)
	for scanner.Scan() {
		terms = append(terms, placed{scanner.Term(), scanner.Start, scanner.End})
	}
	return terms
}

func hasPrefix(terms []placed, prefix []string) bool {
	return len(terms) >= len(prefix) && slices.EqualFunc(terms[:len(prefix)], prefix, func(t placed, text string) bool { return t.text == text })
}

// Find returns the first place, in bytes, at which a text has a phrase.
func Find(text, phrase string) (start, end int, found bool) {
	terms, wanted := scan(text), tokenize.Terms(phrase)
	for at := range terms {
		if len(wanted) > 0 && hasPrefix(terms[at:], wanted) {
			return terms[at].start, terms[at+len(wanted)-1].end, true
		}
	}
	return 0, 0, false
}

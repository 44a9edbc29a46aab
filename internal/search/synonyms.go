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

var defaultSynonyms = sync.OnceValue(func() *Synonyms { return mustParseSynonyms(bundledSynonyms) })

func mustParseSynonyms(text string) *Synonyms {
	s := &Synonyms{byFirstTerm: map[string][]synonym{}}
	if err := s.add(text); err != nil {
		panic(err) // the text is compiled in, and tested
	}
	return s
}

// NewSynonyms returns the bundled synonyms with those of a user's file. A line of "a, b" makes
// each stand for the other, and "a, b => c" makes both stand for c as well.
func NewSynonyms(text string) (*Synonyms, error) {
	s := mustParseSynonyms(bundledSynonyms)
	return s, s.add(text)
}

func (s *Synonyms) add(text string) error {
	for n, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		left, right, oneWay := strings.Cut(line, "=>")
		asked, meant := splitSynonyms(left), splitSynonyms(right)
		switch {
		case len(asked)+len(meant) == 0:
			continue
		case !oneWay && len(asked) > 1:
			meant = asked
		case len(asked) == 0 || len(meant) == 0:
			return fmt.Errorf("line %d: write synonyms as \"a, b\", or as \"a => b\" for one way only", n+1)
		}
		for _, word := range asked {
			terms := tokenize.Terms(word)
			also := slices.DeleteFunc(slices.Clone(meant), func(other string) bool { return other == word })
			s.byFirstTerm[terms[0]] = append(s.byFirstTerm[terms[0]], synonym{terms, also})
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

// found is a stretch of a text, in bytes, with its synonyms.
type found struct {
	start, end int
	also       []string
}

// in returns the stretches of a text that have synonyms: at each place the longest, and none that overlap.
func (s *Synonyms) in(text string) []found {
	terms := scan(text)
	var all []found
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
			all = append(all, found{terms[at].start, terms[at+longest-1].end, slices.Compact(also)})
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
	for _, stretch := range s.in(text) {
		for _, other := range stretch.also {
			texts = append(texts, text[:stretch.start]+other+text[stretch.end:])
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

package search

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/tokenize"
	"github.com/actalib/acta/lang/tokens"
)

// The limits of a query.
const (
	MaxQueryRunes = 500
	MaxPhrases    = 64
	MaxLimit      = 1000
)

// ErrQuery marks a query that cannot be run as given.
var ErrQuery = errors.New("bad query")

// Sort is the order of hits.
type Sort string

// The orders. With no words to look for, ByRelevance is ByDate.
const (
	ByRelevance Sort = "relevance"
	ByDate      Sort = "date"
	ByOldest    Sort = "oldest"
	// ByChange puts the documents stored or changed last first.
	ByChange Sort = "changed"
)

// Query asks for documents. The zero value matches all of them.
type Query struct {
	// Text holds words, "phrases", -exclusions and OR.
	Text string
	// InTitle looks for the words in titles alone.
	InTitle bool
	// Filters must all hold, each through any one of its values. An entity is named by its text or IRI.
	Filters       map[store.Facet][]string
	Sort          Sort
	Offset, Limit int
}

// Check reports whether the query's text is within the limits.
func (q Query) Check() error {
	_, err := parse(q.Text)
	return err
}

// expression is a parsed text: each group must match through one of its phrases, and no excluded phrase may.
type expression struct {
	groups   [][]string
	excluded []string
}

const (
	openQuotes  = `"“«„`
	closeQuotes = `"”»“`
)

func separates(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("，、；", r) }

// parse accepts any text: an unclosed quote runs to the end, and a stray operator is dropped.
func parse(text string) (expression, error) {
	var e expression
	if utf8.RuneCountInString(text) > MaxQueryRunes {
		return e, fmt.Errorf("%w: longer than %d characters", ErrQuery, MaxQueryRunes)
	}
	phrases, alternative := 0, false
	for text = strings.TrimFunc(text, separates); text != ""; text = strings.TrimLeftFunc(text, separates) {
		var phrase string
		var excluded bool
		text, excluded = strings.CutPrefix(text, "-")
		first, size := utf8.DecodeRuneInString(text)
		quoted := strings.ContainsRune(openQuotes, first)
		if quoted {
			phrase, text = cutFunc(text[size:], func(r rune) bool { return strings.ContainsRune(closeQuotes, r) })
		} else {
			phrase, text = cutFunc(text, separates)
		}
		switch {
		case !quoted && (phrase == "OR" || phrase == "|"):
			alternative = len(e.groups) > 0
			continue
		case tokens.Key(phrase) == "" || !quoted && phrase == "AND":
			continue
		case excluded:
			e.excluded = append(e.excluded, phrase)
		case alternative:
			e.groups[len(e.groups)-1] = append(e.groups[len(e.groups)-1], phrase)
		default:
			e.groups = append(e.groups, []string{phrase})
		}
		alternative = false
		if phrases++; phrases > MaxPhrases {
			return e, fmt.Errorf("%w: more than %d words and phrases", ErrQuery, MaxPhrases)
		}
	}
	return e, nil
}

func cutFunc(text string, isEnd func(rune) bool) (before, after string) {
	end := strings.IndexFunc(text, isEnd)
	if end < 0 {
		return text, ""
	}
	_, size := utf8.DecodeRuneInString(text[end:])
	return text[:end], text[end+size:]
}

func termsOf(phrase string) []string {
	var terms []string
	for term := range tokenize.Terms(phrase) {
		terms = append(terms, term.Text)
	}
	return terms
}

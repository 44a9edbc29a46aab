package names

import (
	"slices"
	"strings"
	"unicode/utf8"

	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

// cutUnit returns the first step of a word through the trie: a Han character, or its part before a hyphen.
func cutUnit(word string, shape parse.Shape) (unit, rest string) {
	if shape == parse.Han {
		_, size := utf8.DecodeRuneInString(word)
		return word[:size], word[size:]
	}
	unit, rest, _ = strings.Cut(word, "-")
	return lex.Fold(strings.ReplaceAll(unit, ".", "")), rest
}

// match is a run of tokens that spells a name of the register.
type match struct {
	mention
	node int32
	// inflected says that a lemma, and not the word as written, matched.
	inflected bool
}

// follow walks one word from a node, and returns 0 when no name goes that way.
func (t *trie) follow(node int32, word string, shape parse.Shape) int32 {
	for word != "" {
		var unit string
		unit, word = cutUnit(word, shape)
		node = t.edges[trieEdge{node, unit}]
		if node == 0 {
			break
		}
	}
	return node
}

// extend records in best the longest name that goes on from node at token i.
func (t *trie) extend(best *match, node int32, i int, inflected bool) {
	s := best.sentence
	for skipped := 0; node != 0 && skipped < 2 && i < len(s) && mayStandInName(&s[i]); skipped++ {
		i++
	}
	token := s.At(i)
	if token.Shape == parse.Punctuation {
		return
	}
	for _, word := range [...]string{token.Word, token.Lemma} {
		if next := t.follow(node, word, token.Shape); next != 0 {
			if len(t.targets[next]) > 0 && i >= best.to {
				best.to, best.node, best.inflected = i+1, next, inflected
			}
			t.extend(best, next, i+1, inflected)
		}
		if token.Lemma == token.Word {
			break
		}
		inflected = true
	}
}

// matches returns the longest names of a text, left to right.
func (t *trie) matches(text *parse.Text) (matches []match) {
	for _, s := range text.Sentences {
		for i := 0; i < len(s); i++ {
			m := match{mention: mention{sentence: s, from: i}}
			t.extend(&m, 0, i, false)
			if m.node != 0 && slices.ContainsFunc(t.targets[m.node], m.spells) {
				matches, i = append(matches, m), m.to-1
			}
		}
	}
	return matches
}

// spells reports whether the match is written as a name of that class must be.
func (m *match) spells(to target) bool {
	first, last := &m.sentence[m.from], &m.sentence[m.to-1]
	switch {
	case first.Shape == parse.Han || to.class == post:
		return true
	case m.inflected && !russian(first):
		return false
	case to.acronym:
		return first.Shape == parse.Upper || first.Shape == parse.Title && !first.Known && len(first.Word) > 4
	case to.class == organization && m.to-m.from > 2:
		return true
	case russian(first):
		return first.Capital() || to.class == organization && m.to-m.from > 1
	}
	return (first.Capital() || first.Is(lex.Determiner)) && last.Shape != parse.Lower
}

func mayStandInName(t *parse.Token) bool {
	return t.Shape == parse.Punctuation && strings.Contains(`-–.,«»"“”·`, t.Word)
}

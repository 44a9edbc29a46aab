package names

import (
	"slices"
	"sort"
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
		if node = t.edges[trieEdge{node, unit}]; node == 0 {
			break
		}
	}
	return node
}

// extend records in best the longest name that goes on from node at token i.
func (t *trie) extend(best *match, node int32, i int, inflected bool) {
	s := best.sentence
	for skipped := 0; node != 0 && skipped < 2 && i < len(s) && s[i].Shape == parse.Punctuation && strings.Contains(`-–.,«»"“”·`, s[i].Word); skipped++ {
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
			if t.extend(&m, 0, i, false); m.node != 0 && slices.ContainsFunc(t.targets[m.node], m.spells) {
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

// linker decides which matches of one text are mentions of the register's entries.
type linker struct {
	*trie
	// found are the names found without the register, in text order.
	found []mention
	// sure holds the folded names of the matches that needed no support.
	sure map[string]bool
}

// link returns the found names and the register's, in text order; where both cover the same words, the register's.
func (r *Register) link(text *parse.Text, found []mention) []mention {
	l := linker{r.index(), found, map[string]bool{}}
	matches := slices.DeleteFunc(l.matches(text), l.partOfAnother)
	for i := range matches {
		if m := &matches[i]; !l.doubtful(m) {
			l.sure[m.key()] = true
		}
	}
	settled := map[int32]target{} // what a name meant once, it means throughout, unless the context says otherwise
	var linked []mention
	for _, final := range []bool{false, true} {
		for i := range matches {
			m := &matches[i]
			to, ok := settled[m.node]
			if !final {
				if to, ok = l.choose(m); ok {
					settled[m.node] = to
				}
			}
			if ok && m.iri == "" && m.spells(to) && (!final || !opens(m.sentence, m.from) || !l.doubtful(m)) {
				m.class, m.iri = to.class, to.IRI
				linked = append(linked, m.mention)
			}
		}
	}
	all := append(linked, found...)
	slices.SortStableFunc(all, byPosition)
	covered := 0
	return slices.DeleteFunc(all, func(m mention) bool {
		if m.iri != "" && m.class != post {
			covered = m.end()
		}
		return m.iri == "" && m.end() <= covered
	})
}

func (m *match) key() string { return lex.Fold(join(m.tokens(), russian(&m.sentence[m.from]))) }

// around returns the found name, other than a post, that overlaps the match.
func (l *linker) around(m *match) *mention {
	after := sort.Search(len(l.found), func(i int) bool { return l.found[i].start() >= m.end() })
	for i := after - 1; i >= 0 && i >= after-2; i-- {
		if f := &l.found[i]; f.class != post && f.end() > m.start() {
			return f
		}
	}
	return nil
}

// partOfAnother reports whether a match is only a piece of a longer name, as
// "Teruel" is in "Ana Teruel" but is not in "Ayuntamiento de Teruel".
func (l *linker) partOfAnother(m match) bool {
	f := l.around(&m)
	if f == nil || f.start() >= m.start() && f.end() <= m.end() || m.sentence[m.from].Shape == parse.Han {
		return false
	}
	previous := m.sentence.At(m.from - 1)
	switch l.targets[m.node][0].class {
	case place:
		head := &f.sentence[f.from]
		administrative := head.Language.Kind(lex.Fold(head.Word)) != ""
		return f.end() > m.end() || f.class == person || !previous.Is(lex.Link) || !administrative && (f.class == place && !head.Is(lex.PlaceHead) || head.Is(lex.PlaceHead) && !head.Is(lex.Common) || l.doubtful(&m))
	case organization:
		return f.end() > m.end() && !m.sentence.At(m.to).Is(lex.WideLink) && !russian(&m.sentence[m.from]) && !m.sentence.At(m.to+1).Is(lex.OrganizationHead)
	case person:
		return f.class == place || f.class == person && !russian(&m.sentence[m.from]) && f.start() < m.start() && previous.Is(lex.Given)
	}
	return false
}

// doubtful reports whether a match could well be a common noun, a person or a foreign namesake.
func (l *linker) doubtful(m *match) bool {
	run, to := m.tokens(), l.targets[m.node][0]
	last := &run[len(run)-1]
	switch {
	case last.Shape == parse.Han:
		return len(run) == 1 && last.Is(lex.Common) && characters(last) <= 2 && to.class != post
	case to.class == organization:
		return len(run) == 1 && last.Is(lex.Common) && last.Known && (opens(m.sentence, m.from) && !to.acronym || to.acronym && m.sentence.At(m.to).Shape == parse.Upper)
	case to.class != place:
		return false
	}
	if f := l.around(m); f != nil && f.class == person && f.evidence[person] >= strong {
		return true
	}
	if len(run) > 1 { // "La Muela", "San Agustín"
		return len(run) == 2 && (run[0].Is(lex.Stop|lex.PlaceHead) && last.Is(lex.Common|lex.Given))
	}
	if russian(last) {
		return last.Is(lex.Given|lex.Surname) && !last.Is(lex.Place) || last.Is(lex.Common) && opens(m.sentence, m.from)
	}
	return last.Is(lex.Given|lex.Country|lex.Organization) || last.Is(lex.Common|lex.Surname) && !last.Is(lex.Place) || last.Is(lex.Common) && last.Is(lex.Surname) || characters(last) < 4
}

// choose returns the one entry that a match can mean in its context.
func (l *linker) choose(m *match) (target, bool) {
	targets := slices.DeleteFunc(slices.Clone(l.targets[m.node]), func(to target) bool { return !m.spells(to) })
	doubtful := l.doubtful(m)
	if len(targets) == 1 && !doubtful {
		return targets[0], true
	}
	kind, own := m.kind(), m.key()
	best, bestScore, tied := target{}, -1, false
	for _, to := range targets {
		score := 0
		for _, clue := range to.clues() {
			if kind != "" && m.sentence[m.from].Language.Kind(clue) == kind {
				score += strong
			} else if clue != own && l.sure[clue] {
				score += hint
			}
		}
		if f := l.around(m); f != nil && f.class == to.class {
			score += fair
		}
		if score > bestScore {
			best, bestScore, tied = to, score, false
		} else if score == bestScore && to.IRI != best.IRI {
			tied = true
		}
	}
	return best, !tied && (!doubtful || best.class == place && l.supported(m, kind))
}

// kind returns the kind of place that the words before a match announce: "provincia" for "Diputación de".
func (m *match) kind() string {
	at := m.from - 1
	if t := m.sentence.At(at); t.Is(lex.Link) || t.Word == "." {
		at--
	}
	for _, t := range []*parse.Token{m.sentence.At(at), m.sentence.At(at - 1)} {
		if t.Shape < parse.Lower {
			break
		}
		if kind := t.Language.Kind(lex.Fold(t.Lemma)); kind != "" || !t.Is(lex.Adjective) {
			return kind
		}
	}
	return ""
}

// supported reports whether the context shows that a doubtful word is the register's place.
func (l *linker) supported(m *match, kind string) bool {
	s := m.sentence
	if next := s.At(m.to).Word; next == "(" && s.At(m.to+1).Capital() { // "Luna (Zaragoza)", but not "Luna (Ohio)"
		return l.sure[lex.Fold(s[m.to+1].Word)]
	}
	if kind != "" {
		return !s[m.from].Is(lex.Country) || len(l.sure) > 0
	}
	return s.At(m.from-1).Is(lex.Locative) && len(l.sure) > 1 && !s[m.from].Is(lex.Country)
}

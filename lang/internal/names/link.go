package names

import (
	"slices"
	"sort"
	"strings"

	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

// doubt says how easily a match could be something else than the register's name.
type doubt uint8

const (
	none doubt = iota
	// slight: nothing shows that the word is a place, and nothing that it is not.
	slight
	// grave: it is also a common noun or a person's name.
	grave
	// namesake: better-known places elsewhere have that name.
	namesake
	// generic: it begins as the name of a body or a document does, like Cortes de Aragón or Plan.
	generic
)

// linker decides which matches of one text are mentions of the register's entries.
type linker struct {
	*trie
	// found are the names found without the register, in text order.
	found []mention
	// sure holds the folded names of the matches that are beyond doubt.
	sure map[string]bool
}

// link returns the found names and the register's, in text order; where both cover the same words, the register's.
func (r *Register) link(text *parse.Text, found []mention) []mention {
	l := linker{r.index(), found, map[string]bool{}}
	matches := slices.DeleteFunc(l.matches(text), l.partOfAnother)
	for i := range matches {
		if m := &matches[i]; l.doubt(m) == none {
			l.sure[m.key()] = true
		}
	}
	var all []mention
	for i := range matches {
		m := &matches[i]
		if to, ok := l.choose(m); ok {
			m.class, m.iri = to.class, to.IRI
			all = append(all, m.mention)
		}
	}
	all = append(all, found...)
	slices.SortStableFunc(all, byPosition)
	covered, postCovered := 0, 0 // a post may hold a name of its own
	return slices.DeleteFunc(all, func(m mention) bool {
		if m.iri != "" && m.class == post {
			postCovered = m.end()
		} else if m.iri != "" {
			covered = m.end()
		}
		return m.iri == "" && (m.end() <= covered || m.class == post && m.end() <= postCovered)
	})
}

func (m *match) key() string { return lex.Fold(join(m.tokens(), russian(&m.sentence[m.from]))) }

// around returns the found name, other than a post, that overlaps the match; or nil.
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
// "Teruel" is in "Ana Teruel" and "calle de Teruel", but is not in "Ayuntamiento de Teruel".
func (l *linker) partOfAnother(m match) bool {
	s, f := m.sentence, l.around(&m)
	if f == nil || f.start() >= m.start() && f.end() <= m.end() || s[m.from].Shape == parse.Han {
		return false
	}
	previous, goesOn := s.At(m.from-1), f.end() > m.end()
	switch l.targets[m.node][0].class {
	case place:
		head := &f.sentence[f.from]
		if russian(head) {
			return goesOn || f.class == person
		}
		isBodyOfPlace := previous.Is(lex.Link) && head.Is(heads) && !head.Is(lex.Street) && head.Is(lex.Common)
		return goesOn || f.class == person || !isBodyOfPlace
	case organization:
		return goesOn && !russian(&s[m.from]) && !s.At(m.to).Is(lex.WideLink) && !s.At(m.to+1).Is(lex.OrganizationHead)
	case person: // a street or a school may bear a person's name, and another person may share a part of it
		isLongerName := f.class == person && !russian(&s[m.from]) && f.start() < m.start() && previous.Is(lex.Given)
		return f.class == place || isLongerName
	}
	return false
}

func (l *linker) doubt(m *match) doubt {
	run, to := m.tokens(), l.targets[m.node][0]
	last, single := &run[len(run)-1], len(run) == 1
	common := single && last.Is(lex.Common) && last.Known
	switch {
	case last.Shape == parse.Han && common && characters(last) <= 2 && to.class != post,
		to.class == organization && common && !to.acronym && opens(m.sentence, m.from),
		to.acronym && common && shouted(m.sentence, m.from):
		return grave
	case to.class == place && last.Shape != parse.Han:
		return l.placeDoubt(m, to)
	}
	return none
}

func (l *linker) placeDoubt(m *match, to target) doubt {
	run, f := m.tokens(), l.around(m)
	first, last := &run[0], &run[len(run)-1]
	// Inside "Ayuntamiento de …" a name is a place; on its own, the evidence must say so.
	placed := f != nil && (f.class == place || f.from < m.from)
	local := func(clue string) bool { return last.Language.Kind(clue) != "" }
	switch {
	case !russian(first) && first.Is(lex.Common) && first.Is(lex.OrganizationHead|lex.OtherHead):
		return generic
	case len(run) == 2 && first.Is(lex.PlaceHead) && last.Is(lex.Given): // "San Agustín"
		return namesake
	case len(run) == 1 && last.Is(lex.Country) && slices.ContainsFunc(to.clues, local): // "Andorra", the town
		return namesake
	case !placed && len(run) < 3 && isLikelyPerson(f):
		return grave
	case len(run) == 2 && arePlainWords(first, last):
		return grave // "La Muela", "Fuentes Claras"
	case len(run) > 1, placed && last.Is(lex.Country), placed && last.Language.Listed(last.Lemma).Has(lex.Place):
		return none
	case russian(last):
		if last.Is(lex.Common) && last.Known && opens(m.sentence, m.from) {
			return grave
		}
		return none
	case last.Is(lex.Given | lex.Surname | lex.Organization), last.Is(lex.Common) && last.Known, characters(last) < 4:
		return grave
	case !placed && (characters(last) < 5 || f != nil && slices.Max(f.evidence[:]) > hint):
		return slight
	case last.Shape == parse.Title && !strings.Contains(lex.Lower(to.Name), last.Word): // the accents differ
		return slight
	}
	return none
}

// choose returns the one entry that a match can mean in its context.
func (l *linker) choose(m *match) (target, bool) {
	targets := slices.DeleteFunc(slices.Clone(l.targets[m.node]), func(to target) bool { return !m.spells(to) })
	doubt := l.doubt(m)
	if len(targets) == 1 && doubt == none {
		return targets[0], true
	}
	kind, own, f := m.kind(), m.key(), l.around(m)
	best, bestScore, tied := target{}, -1, false
	for _, to := range targets {
		score := 0
		for _, clue := range to.clues {
			if kind != "" && m.sentence[m.from].Language.Kind(clue) == kind {
				score += strong
			} else if clue != own && l.sure[clue] {
				score += hint
			}
		}
		if f != nil && f.class == to.class && f.from == m.from {
			score += fair
		}
		if score > bestScore {
			best, bestScore, tied = to, score, false
		} else if score == bestScore && to.IRI != best.IRI {
			tied = true
		}
	}
	return best, !tied && (doubt == none || best.class == place && l.supported(m, doubt, kind))
}

// kind returns the kind of place that the words before a match announce: "provincia" for "Diputación de".
func (m *match) kind() string {
	s, at := m.sentence, m.from-1
	language := s[m.from].Language
	if s.At(at).Word == "(" && s.At(at-1).Capital() && s.At(m.to).Word == ")" { // "Luna (Zaragoza)"
		return language.Kind("()")
	}
	if t := s.At(at); t.Is(lex.Link) || t.Word == "." {
		at--
	}
	if kind := language.Kind(lex.Fold(s.At(at).Lemma)); kind != "" || !s.At(at).Is(lex.Adjective) {
		return kind
	}
	return language.Kind(lex.Fold(s.At(at - 1).Lemma))
}

// supported reports whether the context shows that a doubtful word is the register's place.
func (l *linker) supported(m *match, doubt doubt, kind string) bool {
	s := m.sentence
	if f := l.around(m); f != nil && f.short && kind == "" { // the surname of a person whom the text names in full
		return false
	}
	if s.At(m.to).Word == "(" && s.At(m.to+1).Capital() { // "Luna (Zaragoza)", but not "Luna (Ohio)"
		return l.sure[lex.Fold(s[m.to+1].Word)]
	}
	first, previous := &s[m.from], s.At(m.from-1)
	nearby := len(l.sure) > 0 // the text speaks of other names of the register
	announced := kind != "" && previous.Word != "("
	inList := l.sure[lex.Fold(s.At(m.from-2).Word)] && (previous.Word == "," || previous.Is(lex.WideLink)) ||
		l.sure[lex.Fold(s.At(m.to+1).Word)] && (s.At(m.to).Word == "," || s.At(m.to).Is(lex.WideLink))
	switch doubt {
	case generic: // a village takes no article, and nothing qualifies it
		next := s.At(m.to)
		qualified := next.Is(lex.Link) || next.Is(lex.Adjective) && !next.Is(lex.Verb) || next.Capital()
		if previous.Is(lex.Determiner) {
			return false
		}
		isLocated := previous.Is(lex.Locative) && first.Shape == parse.Title
		return announced || !qualified && (inList || isLocated)
	case slight:
		if previous.Is(lex.Determiner) { // a team is named after a city, a district after a river
			return !first.Is(lex.Place) && (nearby || s.At(m.from-2).Is(lex.Locative|lex.PlaceKind))
		}
		return announced || nearby || previous.Is(lex.Locative)
	case grave:
		capital := first.Shape == parse.Title && !opens(s, m.from) && !previous.Is(lex.Determiner) && !first.Is(lex.Given)
		if previous.Is(lex.Locative) { // "en Jaca"
			return nearby || capital && m.to == m.from+1
		}
		isOnlyPlace := first.Is(lex.Proper) && !first.Is(lex.Surname)
		return announced || inList || nearby && capital && isOnlyPlace
	}
	return nearby && (announced || inList)
}

func isLikelyPerson(m *mention) bool {
	return m != nil && m.class == person && (m.evidence[person] > hint || m.short)
}

// arePlainWords reports whether a name of two words could as well be an ordinary phrase.
func arePlainWords(first, last *parse.Token) bool {
	isArticleAndNoun := first.Is(lex.Stop) && last.Is(lex.Common)
	return isArticleAndNoun || ordinary(first) && ordinary(last) && !russian(last)
}

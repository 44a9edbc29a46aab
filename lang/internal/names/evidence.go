package names

import (
	"slices"

	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

// Weights of evidence.
const (
	hint     = 1
	fair     = 3
	strong   = 6
	decisive = 20
)

// weigh gathers the evidence of a name's own words and of its neighbours.
func weigh(m *mention) {
	if m.evidence[m.class] < decisive {
		weighWords(m)
		weighContext(m)
	}
}

func weighWords(m *mention) {
	run, e := m.tokens(), &m.evidence
	first, last, whole := &run[0], &run[len(run)-1], listed(run)
	if whole.Has(lex.Place) {
		e[place] += strong
	}
	if whole.Has(lex.Country) {
		e[place] += strong
	}
	if whole.Has(lex.Organization) {
		e[organization] += 2 * strong
	}
	head := first
	if first.Language.Code == "en" {
		head = last
		if at := slices.IndexFunc(run, func(t parse.Token) bool { return t.Is(lex.Link | lex.WideLink) }); at > 0 {
			head = &run[at-1]
		}
	}
	opening := first.Language.Listed(join(run[:min(2, len(run))], false))
	single, weight := len(run) == 1, 2*strong
	if head.Is(lex.Given) || single {
		weight = fair + hint
	}
	switch {
	case (head.Tags | opening).Has(lex.OtherHead):
		e[other] += weight
	case head.Is(lex.OrganizationHead), !single && last.Is(lex.OrganizationHead) && !last.Is(lex.Surname):
		e[organization] += weight
	case !single && (head.Is(lex.PlaceHead) || first.Is(lex.PlaceHead)):
		e[place] += weight
	}
	plain := !slices.ContainsFunc(run, func(t parse.Token) bool { return !ordinary(&t) })
	switch {
	case single && first.Shape == parse.Upper && !first.Is(lex.Name):
		e[organization] += fair + hint
	case first.Language.Code == "" && first.Language.Dictionary == "": // Latin letters in Russian or Chinese
		e[organization] += fair
	case plain && single:
		e[other] += fair
	case plain:
		e[other] += hint
		e[organization] += 2 * hint
	case single:
		weighWord(m, first)
	case first.Is(lex.Given) || first.Initial():
		e[person] += strong + fair
	case !slices.ContainsFunc(run, func(t parse.Token) bool { return ordinary(&t) && !t.Is(lex.Particle) || acronym(&t) }):
		e[person] += fair
		if last.Is(lex.Surname | lex.Given) {
			e[person] += fair
		}
	case run[1].Is(lex.Link) && first.Is(lex.Place|lex.Proper):
		e[place] += 2 * hint
	default:
		e[organization] += 2 * hint
	}
}

// weighWord weighs a name of one word.
func weighWord(m *mention, t *parse.Token) {
	e := &m.evidence
	switch {
	case t.Is(lex.Common) && opens(m.sentence, m.from) && t.Known:
		e[other] += strong + hint
	case t.Is(lex.Given|lex.Surname) && t.Known:
		e[person] += fair + hint
	case t.Is(lex.Given | lex.Surname):
		e[person] += 2 * hint
	case t.Is(lex.Proper) && !t.Is(lex.Name):
		e[place] += 2 * hint
	default:
		e[organization] += hint
	}
}

func weighContext(m *mention) {
	s, e := m.sentence, &m.evidence
	at, next := m.from-1, s.At(m.to)
	quoted := s.At(at).Word == "«" || s.At(at).Word == `"` || s.At(at).Word == "“"
	if quoted && (next.Word == "»" || next.Word == `"` || next.Word == "”") {
		if at--; russian(&s[m.from]) {
			e[organization] += 2 * strong
			if s.At(at).Is(lex.OtherHead) {
				e[other] += decisive
			}
		} else {
			e[other] += fair
		}
	}
	previous := s.At(at)
	if previous.Word == "." { // "Sr. Gil", "г. Тверь"
		previous = s.At(at - 1)
	}
	// The noun that introduces a name may have an adjective: "la empresa española Talgo".
	kind := previous.Tags
	if previous.Shape == parse.Lower && previous.Is(lex.Adjective) && !previous.Is(lex.Stop) {
		kind |= s.At(at - 1).Tags
	}
	switch {
	case previous.Is(lex.Link):
		before := s.At(at - 1)
		if before.Is(lex.PlaceKind) || before.Is(lex.Adjective) && s.At(at-2).Is(lex.PlaceKind) {
			e[place] += strong
		} else if before.Is(lex.PostHead) {
			e[organization] += 2 * hint
		}
		if previous.Is(lex.Determiner) {
			weighArticle(m)
		}
	case previous.Is(lex.Determiner):
		weighArticle(m)
	case previous.Is(lex.Locative):
		e[place] += fair + hint
	case kind.Has(lex.OrganizationKind):
		e[organization] += strong + fair
	case kind.Has(lex.Honorific | lex.PostHead):
		if !russian(previous) || !s[m.from].Is(lex.Place|lex.Organization) && s[m.from].Shape == parse.Title {
			e[person] += strong
		}
	case kind.Has(lex.PlaceKind):
		e[place] += strong + hint
	case previous.Is(lex.Speech):
		e[person] += fair
	}
	if next.Is(lex.Speech) || next.Word == "," && s.At(m.to+1).Word == "quien" {
		e[person] += fair
	}
	if next.Word == "(" && s.At(m.to+2).Word == ")" {
		if inside := &s[m.to+1]; inside.Is(lex.Place) && inside.Shape == parse.Title {
			e[place] += fair
		} else if acronym(inside) && m.to-m.from > 1 && inside.Word[0] == s[m.from].Word[0] {
			e[organization] += strong
		}
	}
}

// weighArticle: persons and towns take no article, but teams and firms named after them do.
func weighArticle(m *mention) {
	if first := &m.sentence[m.from]; first.Language.Code == "es" && !first.Is(lex.Country|heads) && !ordinary(first) && !first.Language.Listed(first.Word).Has(lex.Place) {
		m.evidence[organization] += strong + hint
	}
}

// settle gives each mention its class, letting the mentions of one name inform each other.
func settle(mentions []mention) {
	keys := make([]string, len(mentions))
	totals := make(map[string][other + 1]int, len(mentions))
	for i := range mentions {
		m := &mentions[i]
		keys[i] = join(m.tokens(), russian(&m.sentence[m.from]))
		total := totals[keys[i]]
		for c, weight := range m.evidence {
			total[c] = max(total[c], weight)
		}
		totals[keys[i]] = total
	}
	// One word of a person's full name stands for that person; an acronym, for the name before it.
	aliases := map[string]class{}
	for i := range mentions {
		m := &mentions[i]
		total := totals[keys[i]]
		for c := range total {
			total[c] += m.evidence[c]
		}
		if m.class = class(slices.Index(total[:], slices.Max(total[:]))); m.to-m.from == 1 {
			continue
		}
		if m.class == person {
			for j := m.from; j < m.to; j++ {
				if t := &m.sentence[j]; t.Capital() && !t.Is(lex.Country) {
					aliases[t.Word], aliases[t.Lemma] = person, person
				}
			}
		} else if short := m.sentence.At(m.to + 1); m.class != post && m.sentence.At(m.to).Word == "(" && acronym(short) && !short.Is(lex.Name) {
			aliases[short.Word] = m.class
		}
	}
	for i := range mentions {
		m := &mentions[i]
		first, last := &m.sentence[m.from], &m.sentence[m.to-1]
		if c, ok := aliases[keys[i]]; ok && m.evidence[place] < strong+fair {
			m.class = c
		} else if c, ok := aliases[first.Word]; ok && c == person && m.to-m.from == 2 && m.class != post {
			if c, ok := aliases[last.Word]; ok && c == person {
				m.class = person
			}
		}
	}
}

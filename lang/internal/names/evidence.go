package names

import (
	"slices"
	"strings"
	"unicode/utf8"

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
	if len(run) == 1 && first.Shape == parse.Upper && characters(first) < 5 && !whole.Has(lex.Country) {
		whole = whole&lex.Organization | first.Language.Listed(first.Word) // "INA" is not the town of Ina
	}
	isAlsoPlainWord := len(run) == 1 && whole.Has(lex.Common) && first.Known && !russian(first)
	if whole.Has(lex.Place) && (!isAlsoPlainWord || whole.Has(lex.Surname)) {
		e[place] += strong
	}
	if whole.Has(lex.Place) && (len(run) > 1 || first.Language.Listed(first.Word).Has(lex.Place)) {
		e[place] += strong
	}
	if whole.Has(lex.Place) {
		e[place] += hint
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
	case single && first.Shape == parse.Upper && ordinary(first):
		e[other] += fair
	case single && first.Shape == parse.Upper && !whole.Has(lex.Name):
		e[organization] += fair + hint
	case first.Language.Code == "" && first.Language != m.sentence[len(m.sentence)-1].Language: // Latin letters in Russian or Chinese
		e[organization] += fair
		if single && (m.sentence.At(m.from-1).Shape == parse.Han || m.sentence.At(m.to).Shape == parse.Han) {
			e[other] += strong + fair
		}
	case plain && single:
		e[other] += fair
		e[place] -= fair
	case plain:
		e[other] += fair + hint
		e[place] -= fair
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
	case !t.Is(lex.Name) && isSymbol(m, t):
		e[other] += strong
	case t.Is(lex.Common) && opens(m.sentence, m.from) && t.Known:
		e[other] += strong + hint
	case t.Language.Dictionary == "", attribute(t) && !t.Is(lex.Name):
		e[other] += fair
	case t.Is(lex.Given|lex.Surname) && t.Known:
		e[person] += fair + hint
	case t.Is(lex.Given | lex.Surname):
		e[person] += 2 * hint
	case t.Is(lex.Proper) && !t.Is(lex.Name):
		e[place] += 2 * hint
	case !t.Is(lex.Name) && (strings.Contains(t.Word, ".") || commonEnding(t)):
		e[other] += hint
	case !t.Is(lex.Name):
		e[person] += hint // a body would mostly have an article or a noun before it
	}
}

// isSymbol reports whether a word is a unit or an abbreviation: "100 Kg", "MWh", or "Ref." as a sentence of its own.
func isSymbol(m *mention, t *parse.Token) bool {
	const longest = 3 // letters
	isAlone := m.from == 0 && len(m.sentence) <= 2
	followsNumber := m.sentence.At(m.from-1).Shape == parse.Number
	lacksVowels := !t.Known && !strings.ContainsAny(t.Word[1:], "aeiouyáéíóúаеиоуыэюя")
	return isAlone || characters(t) <= longest && (followsNumber || lacksVowels)
}

// commonEnding reports whether an unknown word ends as many common nouns do, like "Citología".
func commonEnding(t *parse.Token) bool {
	return t.Known && t.Is(lex.Common) || characters(t) > 8 && strings.ContainsAny(t.Word[len(t.Word)-4:], "íó")
}

func weighContext(m *mention) {
	s, e := m.sentence, &m.evidence
	at, next := m.from-1, s.At(m.to)
	quoted := s.At(at).Word == "«" || s.At(at).Word == `"` || s.At(at).Word == "“"
	if quoted && (next.Word == "»" || next.Word == `"` || next.Word == "”") {
		at--
		if russian(&s[m.from]) {
			e[organization] += 2 * strong
			if s.At(at).Is(lex.OtherHead) {
				e[other] += decisive
			} else if s.At(at).Is(lex.PlaceKind) {
				e[place] += decisive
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
		} else if before.Is(lex.PostHead | lex.OrganizationKind) {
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
	first := &m.sentence[m.from]
	if first.Language.Code == "es" && first.Is(lex.OrganizationHead) && m.to-m.from > 1 { // "las Cortes de Aragón" are no village
		m.evidence[organization] = max(m.evidence[organization], m.evidence[place]+hint)
	}
	if first.Language.Code == "es" && !(listed(m.tokens()) | first.Tags).Has(lex.Country|lex.Region|heads) && !ordinary(first) {
		m.evidence[organization] += max(strong, m.evidence[place]) + hint
	}
}

// weighLists lets the members of a list, "Gil, Lasa y Otal", lend each other their class.
func weighLists(mentions []mention) {
	for from, to := 0, 1; from < len(mentions); from, to = to, to+1 {
		for to < len(mentions) && adjoins(&mentions[to-1], &mentions[to]) {
			to++
		}
		if to-from < 3 {
			continue
		}
		var votes [other + 1]int
		for i := from; i < to; i++ {
			votes[heaviest(mentions[i].evidence)]++
		}
		if c := heaviest(votes); c != other && 2*votes[c] >= to-from {
			for i := from; i < to; i++ {
				mentions[i].evidence[c] += fair + hint
			}
		}
	}
}

func adjoins(a, b *mention) bool {
	between := a.sentence.At(a.to)
	separates := between.Word == "," || between.Word == ";" || between.Is(lex.WideLink) && characters(between) == 1
	return &a.sentence[0] == &b.sentence[0] && b.from == a.to+1 && separates
}

func heaviest(evidence [other + 1]int) class {
	return class(slices.Index(evidence[:], slices.Max(evidence[:])))
}

// settle gives each mention its class, letting the mentions of one name inform each other.
func settle(mentions []mention) {
	weighLists(mentions)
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
	// One word of a person's full name stands for that person; an acronym, for the name before it;
	// and the stem of a Chinese place, for the place.
	aliases := map[string]class{}
	for i := range mentions {
		m := &mentions[i]
		total := totals[keys[i]]
		for c := range total {
			total[c] += m.evidence[c]
		}
		m.class = heaviest(total)
		if last := &m.sentence[m.to-1]; m.class == place && last.Shape == parse.Han && strings.ContainsRune(placeEndings, lastCharacter(last)) {
			stem := strings.TrimSuffix(keys[i], string(lastCharacter(last))) // 慈圣 beside 慈圣镇
			if utf8.RuneCountInString(stem) > 1 {
				aliases[stem] = place
			}
		}
		if m.to-m.from == 1 {
			continue
		}
		if m.class == person {
			for j := m.from; j < m.to; j++ {
				if t := &m.sentence[j]; t.Capital() && !t.Is(lex.Country) {
					aliases[t.Word], aliases[t.Lemma] = person, person
				}
			}
			continue
		}
		short := m.sentence.At(m.to + 1)
		acronymFollows := m.sentence.At(m.to).Word == "(" && acronym(short)
		if m.class != post && acronymFollows && !short.Is(lex.Country|lex.Organization) {
			aliases[short.Word] = m.class
		}
	}
	namesPerson := func(word string) bool {
		alias, isAlias := aliases[word]
		return isAlias && alias == person
	}
	for i := range mentions {
		m := &mentions[i]
		first, last := &m.sentence[m.from], &m.sentence[m.to-1]
		alias, isAlias := aliases[keys[i]]
		isSure := max(m.evidence[place], m.evidence[organization]) >= strong+fair
		mayBeFullName := m.to-m.from == 2 && m.class != post
		switch {
		case isAlias && !isSure:
			m.class, m.short = alias, alias == person
		case mayBeFullName && namesPerson(first.Word) && namesPerson(last.Word):
			m.class = person
		}
	}
}

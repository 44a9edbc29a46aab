package names

import (
	"strings"
	"unicode/utf8"

	lex "github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

// maxName is the greatest number of tokens in a name.
const maxName = 14

const heads = lex.OrganizationHead | lex.PlaceHead | lex.OtherHead

func russian(t *parse.Token) bool { return t.Language != nil && t.Language.Code == "ru" }

// ordinary reports whether a word is in the dictionary, and only in lower case.
func ordinary(t *parse.Token) bool {
	return t.Is(lex.Stop) || t.Known && t.Is(lex.Common) && !t.Is(lex.Name|lex.Proper)
}

func acronym(t *parse.Token) bool {
	letters := utf8.RuneCountInString(t.Word)
	mayBeAcronym := letters < 5 || !t.Known
	return t.Shape == parse.Upper && letters > 1 && mayBeAcronym && !t.Is(lex.Stop)
}

// opens reports whether a word would have a capital in that position anyway.
func opens(s parse.Sentence, i int) bool {
	previous := s.At(i - 1)
	afterOpener := previous.Shape == parse.Punctuation && strings.Contains(`:"“«¿¡-–—•*|`, previous.Word)
	afterBullet := i == 1 && previous.Shape < parse.Lower && previous.Word != "("
	afterItemNumber := previous.Word == ")" && i < 4
	afterStop := previous.Word == "." && !s.At(i-2).Is(lex.Abbreviation)
	return afterOpener || afterBullet || afterItemNumber || afterStop
}

// listed returns what the dictionary and the word lists say of a whole run.
func listed(run parse.Sentence) lex.Tags {
	if len(run) == 1 {
		return run[0].Tags
	}
	language := run[0].Language
	tags := language.Tags(join(run, false))
	if tags == 0 && russian(&run[0]) {
		tags = language.Tags(join(run, true))
	}
	return tags
}

// findCapitalised appends the names of a sentence in a script that has capitals.
func findCapitalised(mentions []mention, s parse.Sentence) []mention {
	for i := 0; i < len(s); {
		token := &s[i]
		if token.Shape < parse.Lower || token.Shape == parse.Han || token.Shape == parse.Lower && !token.Is(lex.PostHead|lex.OrganizationHead|lex.Street) {
			i++
			continue
		}
		if headsPost(s, i) {
			mentions, i = findPost(mentions, s, i)
			continue
		}
		m, ok := mention{}, false
		if russian(token) {
			m, ok = russianPhrase(s, i)
		}
		if token.Is(lex.Street) && token.Shape == parse.Lower {
			m = certain(s, i, runEnd(s, i), place)
			ok = m.to > i+1
		} else if token.Shape == parse.Upper && shouted(s, i) {
			m, ok = headlineName(s, i)
		} else if !ok && token.Capital() {
			m, ok = capitalisedRun(s, i)
		}
		if !ok {
			i++
			continue
		}
		weigh(&m)
		mentions, i = append(mentions, m), m.to
	}
	return mentions
}

// shouted reports whether a word is part of a headline in capitals, which then say nothing.
func shouted(s parse.Sentence, i int) bool {
	for _, step := range [...]int{-1, 1} {
		for j := i; s.At(j).Shape == parse.Upper && (j-i)*step < 4; j += step {
			t := &s[j]
			isPlainWord := t.Is(lex.Common) && !t.Is(lex.Place|lex.Organization) && characters(t) > 3
			if isPlainWord && (j != i || s.At(i+step).Shape == parse.Upper) {
				return true
			}
		}
	}
	return false
}

// headlineName returns the name at i in a headline, where only the dictionary can tell one.
func headlineName(s parse.Sentence, i int) (mention, bool) {
	for to := min(len(s), i+4); to > i; to-- {
		if tags := listed(s[i:to]); s[to-1].Shape == parse.Upper && tags.Has(lex.Place|lex.Organization) && (!tags.Has(lex.Common) || tags.Has(lex.Country)) {
			return mention{sentence: s, from: i, to: to}, true
		}
	}
	to := i
	for s.At(to).Shape == parse.Upper && s[to].Is(lex.Given|lex.Surname) && !s[to].Is(lex.Stop) {
		to++
	}
	return certain(s, i, to, person), to > i+1 && s[i].Is(lex.Given) && !s[i].Is(lex.Common)
}

// capitalisedRun returns the name that begins with the capital at i.
func capitalisedRun(s parse.Sentence, i int) (mention, bool) {
	first := &s[i]
	m := mention{sentence: s, from: i, to: runEnd(s, i)}
	// The longest listed phrase, such as "Castilla y León", may pass where a run stops.
	known := false
	for to := i + 2; to <= min(len(s), i+5) && s[to-1].Shape >= parse.Lower && (s[to-1].Capital() || s[to-1].Is(lex.Stop)); to++ {
		if to >= m.to && s[to-1].Capital() && listed(s[i:to]).Has(lex.Place|lex.Organization) {
			m.to, known = to, true
		}
	}
	single := m.to == i+1
	isNoName := first.Is(lex.NoName) && (single || !first.Is(lex.Given))
	isHonorific := first.Is(lex.Honorific) && (!single || !first.Is(lex.Surname))
	isLegalForm := first.Shape == parse.Upper && first.Is(lex.OrganizationKind) && russian(first) // such as ООО
	switch {
	case known:
		return m, true
	case isNoName, isHonorific, single && (code(first) || isLegalForm):
		return m, false
	case first.Initial():
		return m, !single && s[i+1].Word == "."
	case first.Is(lex.Stop):
		// "El Salvador" and "La Caixa" keep their article, unless it only opens the sentence.
		isArticle := first.Is(lex.Determiner) && first.Shape == parse.Title
		return m, acronymListed(first) || !single && isArticle && !opens(s, i)
	case first.Shape == parse.Upper && !acronym(first):
		return m, !ordinary(first) || first.Is(heads) && !single
	case !opens(s, i) || !first.Is(lex.Common) || acronym(first):
		return m, true
	case single:
		return m, first.Is(lex.Name)
	}
	isEnglishCompound := first.Language.Code == "en" && first.Is(lex.Noun|lex.Adjective) && s[i+1].Is(lex.Common)
	return m, first.Is(lex.Name|heads) || !first.Known || isEnglishCompound
}

// code reports whether a word is a reference or a model number, such as "A-23".
func code(t *parse.Token) bool {
	return strings.ContainsAny(t.Word[max(0, len(t.Word)-2):][:1], "0123456789") || t.Word[0] <= '9'
}

func acronymListed(t *parse.Token) bool {
	return t.Shape == parse.Upper && t.Is(lex.Organization|lex.Place) && t.Language.Code == "en"
}

// runEnd returns where the run of capitals that begins at i ends.
func runEnd(s parse.Sentence, i int) int {
	headed, end := s[i].Is(heads) && !s[i].Is(lex.Given), i+1
	for end < len(s) && end-i < maxName {
		last, next := &s[end-1], &s[end]
		isAbbreviated := last.Initial() || strings.Contains(last.Word, ".") && len(last.Word) < 6
		mayListSubjects := headed && end > i+2 || s.At(i-2).Is(lex.PostHead) || s.At(i-3).Is(lex.PostHead)
		switch {
		case next.Word == "." && isAbbreviated && s.At(end+1).Capital():
			end += 2
		case next.Word == "," && last.Is(lex.Common) && mayListSubjects && enumerates(s, end+1):
			end += 2
		case next.Word == "&" && s.At(end+1).Capital():
			end += 2
		case next.Capital() && !next.Is(lex.Link|lex.WideLink):
			if !continues(&s[i], last, next, headed) {
				return end
			}
			headed = headed || next.Is(heads) && next.Language.Code == "en"
			end++
		default:
			after := end + 1
			for after < end+3 && s.At(after).Is(lex.Determiner|lex.Particle) && !s[after].Capital() {
				after++
			}
			if !s.At(after).Capital() || !bridges(s[i:end], next, s[after:], headed) {
				return end
			}
			end = after + 1
		}
	}
	return end
}

// enumerates reports whether the subjects of a department go on at i: "Cultura y Deporte" after "Educación,".
func enumerates(s parse.Sentence, i int) bool {
	for end := min(len(s), i+maxName/2); i < end; i++ {
		switch t := &s[i]; {
		case t.Is(lex.WideLink):
			return characters(t) == 1 && s[i-1].Capital() && s.At(i+1).Capital()
		case t.Word != "," && (t.Shape != parse.Title || !t.Is(lex.Common) || t.Is(lex.Given|lex.OrganizationHead)):
			return false
		}
	}
	return false
}

// continues reports whether two capitalised words side by side belong to one name.
func continues(first, last, next *parse.Token, headed bool) bool {
	switch {
	case next.Language != last.Language, next.Is(lex.NoName) && !headed, next.Is(lex.PostHead) && !next.Is(lex.Surname|lex.Adjective|lex.OrganizationHead):
		return false
	case russian(next): // "мэр Москвы Юрий Лужков"
		personal := first.Is(lex.Given) || first.Initial() || !first.Known && first.Shape == parse.Title
		if next.Initial() {
			return last.Is(lex.Surname) && !last.Is(lex.Place)
		}
		ended := last.Is(lex.Place|lex.Organization) || ordinary(last) && next.Is(lex.Given)
		return last.Shape == parse.Title && next.Shape == parse.Title && (personal || !ended)
	case last.Shape == parse.Upper && next.Shape == parse.Title && isWholeWord(last):
		return false // a headline, then the text
	case last.Shape == parse.Upper && next.Shape == parse.Upper && !headed:
		return !ordinary(next)
	}
	ended := acronym(last) || last.Is(lex.Country) && !last.Is(lex.Given) // "del PSOE Ana Gil"
	return headed || !ended || !next.Is(lex.Given) || next.Is(lex.Surname)
}

// bridges reports whether a name goes on over a small word such as "de".
func bridges(name parse.Sentence, link *parse.Token, rest parse.Sentence, headed bool) bool {
	first, next := &name[0], &rest[0]
	switch {
	case link.Is(lex.Particle) && (!link.Is(lex.Stop) || link.Language.Code != "es"):
		return true
	case link.Is(lex.WideLink):
		subject := next.Is(lex.Common) && !next.Is(lex.OrganizationHead|lex.PostHead|lex.Stop|lex.Given|lex.Country)
		joinsSubjects := subject && name[len(name)-1].Is(lex.Common)
		return (headed || ordinary(first)) && !russian(link) && joinsSubjects
	case !link.Is(lex.Link) || next.Is(lex.NoName):
		return false
	case headed:
		return !next.Is(lex.OrganizationHead) || len(name) < 3
	case first.Is(lex.Given):
		isHomeTown := len(name) > 1 && next.Is(lex.Place) && !next.Is(lex.Surname)
		return !next.Is(lex.OrganizationHead|lex.Organization|lex.Country) && next.Shape == parse.Title && !isHomeTown
	}
	return !acronym(first) && !acronym(next) && !next.Is(lex.OrganizationHead|lex.Country) && !first.Is(lex.Country)
}

// headsPost tells a post from a surname, a body ("la Coordinadora") and an adjective ("plan director").
func headsPost(s parse.Sentence, i int) bool {
	t := &s[i]
	return t.Is(lex.PostHead) && !t.Is(lex.Surname) &&
		(!t.Is(lex.OrganizationHead) || t.Shape == parse.Lower) &&
		(!t.Is(lex.Adjective) || !s.At(i-1).Is(lex.Noun))
}

// findPost appends the post whose head is at i, and returns where to look on:
// at the body or place within the post, which is a name of its own, or else after it.
func findPost(mentions []mention, s parse.Sentence, i int) ([]mention, int) {
	from, end := i, postEnd(s, i)
	if before := s.At(i - 1); s[i].Language.Code == "en" && before.Shape == parse.Title && before.Is(lex.Common) && !before.Is(lex.Country|lex.Stop|lex.Verb) {
		from-- // "Prime Minister"
	}
	if end > from+1 {
		mentions = append(mentions, certain(s, from, end, post))
	}
	for i++; i < end; i++ {
		t := &s[i]
		subject := t.Known && t.Is(lex.Common) && !t.Is(lex.Country) // "Educación" is not a name of its own
		headsName := t.Is(lex.OrganizationHead) || t.Is(lex.PlaceHead) && t.Language.Code == "es"
		if headsName || t.Capital() && !subject {
			break
		}
	}
	return mentions, i
}

// postEnd returns where the post whose head is at i ends: "director general de Salud Pública".
func postEnd(s parse.Sentence, i int) int {
	if russian(&s[i]) {
		return genitiveEnd(s, i+1)
	}
	end := i + 1
	next := s.At(end)
	isSpanishAdjective := next.Is(lex.Adjective) && !next.Is(lex.Name|lex.Stop) && next.Language.Code == "es"
	if isSpanishAdjective && s.At(end+1).Is(lex.Link) || next.Word == "general" {
		end++
	}
	at := end + 1
	if s.At(at).Is(lex.Determiner) && !s[at].Capital() {
		at++
	}
	if s.At(end).Is(lex.Link) && s.At(at).Capital() {
		end = runEnd(s, at)
		for j := at + 1; j < end; j++ { // the holder's name may follow without a comma
			if s[j].Is(lex.Given) && !s[j].Is(lex.Common) && s[j-1].Capital() {
				return j
			}
		}
	}
	return end
}

// isWholeWord reports whether a word in capitals is too long for an acronym.
func isWholeWord(t *parse.Token) bool { return t.Known && characters(t) > 3 || characters(t) > 5 }

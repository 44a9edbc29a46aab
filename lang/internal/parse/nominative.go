package parse

import (
	"strings"
	"unicode"

	"github.com/actalib/acta/lang/internal/lexicon"
)

func hasEnding(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

func declines(t *Token) bool {
	return t.Language.Code == "ru" && (t.Shape == Lower || t.Shape == Title)
}

// Base returns a noun phrase as written, but a Russian one in the nominative: the
// first noun and the adjectives before it change, and what depends on them does not.
func (t *Text) Base(run Sentence) string {
	head := 0
	for head < len(run)-1 && declines(&run[head]) && run[head].Is(lexicon.Adjective) && run[head+1].Shape != Punctuation {
		head++
	}
	noun := &run[head]
	// A plural cannot be rebuilt from its lemma. A phrase may become singular, but a name may not.
	pluralNoun := noun.Is(lexicon.Common) && hasEnding(noun.Word, "и", "ы") && noun.Is(lexicon.Nominative) && !noun.Is(lexicon.Place)
	plural := head > 0 && hasEnding(run[0].Word, pluralEndings...) || head == 0 && pluralNoun
	isKnownNoun := declines(noun) && noun.Is(lexicon.Noun) && noun.Known
	if !isKnownNoun || plural && run[0].Capital() {
		return t.Written(run)
	}
	forms := make([]string, head+1)
	for i := range head {
		var ok bool
		forms[i], ok = agree(&run[i], noun.Lemma)
		if !ok {
			return t.Written(run)
		}
	}
	forms[head] = noun.Lemma
	return t.rewritten(run, forms)
}

var (
	pluralEndings   = []string{"ыми", "ими", "ые", "ие", "ых", "их"}
	feminineEndings = []string{"ая", "яя", "ую", "юю", "ой", "ей"}
)

// agree returns an adjective in the nominative, in the gender and number that its ending or its noun's lemma shows.
// It fails for one whose lemma has another stem, as "лучший" has.
func agree(adjective *Token, noun string) (string, bool) {
	stem := adjective.Lemma[:max(0, len(adjective.Lemma)-len("ый"))]
	if !hasEnding(adjective.Lemma, "ый", "ий", "ой") || !strings.HasPrefix(adjective.Word, stem) {
		return "", false
	}
	soft, hushing := hasEnding(adjective.Lemma, "ний"), hasEnding(stem, "ш", "щ", "ч", "ж")
	feminine := hasEnding(noun, "а", "я", "сть") || hasEnding(noun, "ь") && hasEnding(adjective.Word, feminineEndings...)
	switch onlyPlural := hasEnding(noun, "и", "ы") && hasEnding(adjective.Word, pluralEndings...); { // "сутки", "выборы"
	case onlyPlural && (soft || hushing || hasEnding(stem, "г", "к", "х")):
		return stem + "ие", true
	case onlyPlural:
		return stem + "ые", true
	case feminine && soft:
		return stem + "яя", true
	case feminine:
		return stem + "ая", true
	case !hasEnding(noun, "о", "е"):
		return adjective.Lemma, true
	case soft || hushing && hasEnding(adjective.Lemma, "ий"):
		return stem + "ее", true
	}
	return stem + "ое", true
}

// PersonBase returns a person's name as written, but a Russian one in the nominative.
// A name without a known given name stays, as "Иванова" may be a woman or a man's genitive.
func (t *Text) PersonBase(run Sentence) string {
	var given *Token
	for i := range run {
		if token := &run[i]; given == nil && declines(token) && token.Known && token.Is(lexicon.Given) {
			given = token
		}
	}
	if given == nil {
		return t.Written(run)
	}
	// In "Иван Петрова" the given name only seems to be in the nominative.
	surnameDisagrees := hasEnding(run[len(run)-1].Word, "ова", "ева", "ина") && !hasEnding(given.Word, "а", "я", "ь")
	if given.Lemma == given.Word && !surnameDisagrees {
		return t.Written(run)
	}
	forms := make([]string, len(run))
	for i := range run {
		token := &run[i]
		forms[i] = token.Word
		// Никита and Илья end as women's names do, so there the surname decides.
		hasMansSurname := hasEnding(given.Lemma, "ита", "лья") && hasEnding(token.Word, "ова", "ева", "ина", "ову", "еву", "ину", "ым")
		isMan := !hasEnding(given.Lemma, "а", "я") || hasMansSurname
		switch {
		case !declines(token):
		case token == given || isMan:
			forms[i] = token.Lemma
		case hasEnding(token.Word, "ской", "скую", "цкой", "цкую"):
			forms[i] = token.Word[:len(token.Word)-len("ой")] + "ая"
		case hasEnding(token.Word, "овой", "евой", "иной", "вной"):
			forms[i] = strings.TrimSuffix(token.Word, "ой") + "а"
		case hasEnding(token.Word, "ову", "еву", "ину", "вну", "вны", "вне"):
			forms[i] = token.Word[:len(token.Word)-len("у")] + "а"
		}
	}
	return t.rewritten(run, forms)
}

// rewritten writes the first words of a run in other forms, keeping their capitals and their ё.
func (t *Text) rewritten(run Sentence, forms []string) string {
	var out strings.Builder
	for i := range run {
		if i > 0 && run[i].Start > run[i-1].End {
			out.WriteByte(' ')
		}
		written := t.Source[run[i].Start:run[i].End]
		if i >= len(forms) || forms[i] == run[i].Word {
			out.WriteString(written)
			continue
		}
		old, form := []rune(written), []rune(forms[i])
		for j := range min(len(old), len(form)) {
			if lower := unicode.ToLower(old[j]); lower == form[j] || lower == 'ё' && form[j] == 'е' {
				form[j] = old[j]
			}
		}
		out.WriteString(string(form))
	}
	return out.String()
}

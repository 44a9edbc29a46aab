package parse

import (
	"strings"

	"github.com/actalib/acta/lang/internal/lexicon"
)

// ofAnyReading are the tags that a token takes from all its readings, not only the chosen one.
const ofAnyReading = lexicon.Name | lexicon.Country | lexicon.Proper | lexicon.Common | lexicon.Nominative | lexicon.Genitive

// lemmatize gives each word of a sentence its likeliest reading.
func lemmatize(s Sentence) {
	for i := range s {
		token := &s[i]
		token.Lemma = token.Word
		if token.Shape < Lower {
			continue
		}
		language := token.Language
		token.Tags |= language.Listed(token.Word)
		if token.Shape == Han {
			continue
		}
		if token.Is(lexicon.Stop) {
			token.Tags |= lexicon.Common
			continue
		}
		named := token.Capital() && s.At(i-1).Shape != Punctuation || token.Capital() && s.At(i+1).Shape == Title
		best, bestScore := lexicon.Reading{}, -1<<30
		rank := 0
		for reading := range lookUp(token, named).Readings {
			token.Tags |= reading.Tags & ofAnyReading
			score := -rank
			if reading.Tags.Has(lexicon.Proper) != named {
				score -= 20
			}
			if prefer := grammars[language.Code]; prefer != nil {
				score += prefer(s, i, reading)
			}
			if score > bestScore {
				best, bestScore = reading, score
			}
			rank++
		}
		if language.Code == "es" && best.Tags.Has(lexicon.Verb) && standsAsNoun(s, i) {
			best = lexicon.NewReading(token.Word, strings.TrimSuffix(token.Word, "s"), lexicon.Noun)
		}
		token.Tags |= best.Tags
		token.Lemma = best.Lemma(token.Word)
		if token.Lemma != token.Word {
			// A surname or place is one only as it is listed: "Campos" is not "campo".
			token.Tags |= language.Listed(token.Lemma) &^ notInflected(language)
		}
	}
}

func notInflected(language *lexicon.Language) lexicon.Tags {
	if language.Code == "ru" {
		return lexicon.Abbreviation
	}
	return lexicon.Abbreviation | lexicon.Name | lexicon.Stop | lexicon.NoName
}

// lookUp returns the entry of a word, of the last part of a compound, or of its ending.
func lookUp(token *Token, named bool) lexicon.Entry {
	language := token.Language
	entry := language.Lookup(token.Word)
	token.Known = entry != ""
	if token.Known {
		return entry
	}
	if at := strings.LastIndexByte(token.Word, '-'); at > 0 {
		entry = language.Lookup(token.Word[at+1:])
		if entry != "" {
			return entry
		}
	}
	switch {
	case token.Shape == Lower:
		return language.Guess(lexicon.WordEnding, token.Word)
	case token.Shape == Title && language.Code == "ru" && named:
		return language.Guess(lexicon.NameEnding, token.Word)
	}
	return ""
}

// grammars scores a reading by its neighbours.
var grammars = map[string]func(s Sentence, i int, r lexicon.Reading) int{"es": spanishScore, "en": englishScore, "ru": russianScore}

// standsAsNoun finds the nouns that the Spanish dictionary knows only as verb forms: "los recortes".
func standsAsNoun(s Sentence, i int) bool {
	word, previous := s[i].Word, s.At(i-1)
	if !strings.ContainsAny(word[len(word)-1:], "aeos") || strings.HasSuffix(word, "ndo") || strings.HasSuffix(word, "se") || strings.HasSuffix(word, "mos") {
		return false
	}
	if previous.Is(lexicon.Adjective) && s.At(i-2).Is(lexicon.Determiner) { // "los primeros recortes"
		return strings.HasSuffix(word, "s") && strings.HasSuffix(previous.Word, "s")
	}
	if previous.Word == "la" || previous.Word == "los" || previous.Word == "las" { // these are pronouns too
		return strings.HasSuffix(word, "s") && previous.Word != "la"
	}
	return previous.Is(lexicon.Determiner) || previous.Is(lexicon.Link) && !strings.Contains(word[len(word)/2:], "r")
}

func spanishScore(s Sentence, i int, r lexicon.Reading) int {
	previous, next := s.At(i-1), s.At(i+1)
	if previous.Is(lexicon.Adverb) {
		previous = s.At(i - 2)
	}
	afterNoun := previous.Content() && previous.Is(lexicon.Noun)
	switch {
	case r.Tags.Has(lexicon.Participle):
		if previous.Is(lexicon.Auxiliary) {
			return 15
		}
		return -10
	case r.Tags.Has(lexicon.Verb):
		switch {
		case previous.Is(lexicon.Determiner):
			return -10
		case previous.Is(lexicon.BeforeVerb) && !strings.HasSuffix(s[i].Word, "s"), r.Cut == 0 && r.Ending == "" && !afterNoun:
			return 12
		case next.Is(lexicon.Determiner) && previous.Shape >= Title && !strings.HasSuffix(s[i].Word, "o"), // "Sanidad anuncia el…"
			next.Word == "que" && !previous.Is(lexicon.Stop|lexicon.Verb) && strings.ContainsAny(s[i].Word[len(s[i].Word)-1:], "aen"):
			return 10
		}
		return -5
	case r.Tags.Has(lexicon.Feminine):
		if afterNoun || previous.Word == "más" || previous.Word == "muy" {
			return 5
		}
		return -3
	}
	return 0
}

// russianScore finds the adjective in "Тверской области", which a capital alone would make a noun.
func russianScore(s Sentence, i int, r lexicon.Reading) int {
	if next := s.At(i + 1); r.Tags.Has(lexicon.Adjective) && s[i].Shape == Title && next.Shape == Lower && !s.At(i-1).Is(lexicon.Given) {
		for reading := range next.Language.Lookup(next.Word).Readings {
			if next.Language.Listed(reading.Lemma(next.Word)).Has(lexicon.PlaceHead | lexicon.OrganizationHead) {
				return 30
			}
		}
	}
	return 0
}

func englishScore(s Sentence, i int, r lexicon.Reading) int {
	switch previous := s.At(i - 1); {
	case !r.Tags.Has(lexicon.Verb):
		return 0
	case previous.Is(lexicon.Determiner):
		return -5
	case previous.Is(lexicon.BeforeVerb | lexicon.Auxiliary):
		return 5
	}
	return 0
}

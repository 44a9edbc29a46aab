package fields

import (
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	// solemnDate matches a part of a date as a signature spells it out, and solemnPadding the words that only pad one.
	solemnDate    = lexicon.Pattern("solemn.date")
	solemnPadding = lexicon.Pattern("solemn.padding")
	numberWords   = lexicon.Table("numeral")
)

// withPlainDate rewrites "a los cuatro días del mes de marzo del año dos mil diez" as "a los 4 de marzo del 2010".
func withPlainDate(line string) string {
	const longest = 400 // bytes
	if len(line) > longest || !solemnDate.MatchString(line) {
		return line
	}
	words := strings.Fields(solemnPadding.ReplaceAllString(line, ""))
	var plain []string
	for len(words) > 0 {
		value, count := spelledNumber(words)
		if count == 0 {
			plain, words = append(plain, words[0]), words[1:]
			continue
		}
		last := words[count-1]
		punctuation := last[len(withoutPunctuation(last)):]
		plain, words = append(plain, strconv.Itoa(value)+punctuation), words[count:]
	}
	return strings.Join(plain, " ")
}

func withoutPunctuation(word string) string { return strings.TrimRight(word, ".,;-–—") }

// spelledNumber adds up the number that some words start with, and counts its words.
func spelledNumber(words []string) (value, count int) {
	const thousand = 1000
	for i, word := range words {
		meaning := lexicon.Look(numberWords(), word)
		if meaning == "and" && i > 0 {
			continue
		}
		part, err := strconv.Atoi(meaning)
		if err != nil {
			break
		}
		if part == thousand {
			value = max(value, 1) * thousand
		} else {
			value += part
		}
		count = i + 1
		if withoutPunctuation(word) != word {
			break
		}
	}
	return value, count
}

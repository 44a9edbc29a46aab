package fields

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// Names gives an attribute's name its meaning.
// The zero value knows the lexicon's names.
type Names struct {
	own   map[string]string
	grams gramIndex
}

var (
	builtInNames = lexicon.Table("attribute")
	noneWords    = lexicon.Table("none")
	statusWords  = lexicon.Table("status")
)

// NewNames adds a user's keys and their synonyms, which win over the built-in ones.
func NewNames(synonyms map[string][]string) Names {
	own := map[string]string{}
	for key, names := range synonyms {
		for _, name := range names {
			// A name under two keys gets the same one whatever the map's order.
			folded := lexicon.Fold(name)
			if own[folded] == "" || key < own[folded] {
				own[folded] = key
			}
		}
	}
	return Names{own, indexGrams(own)}
}

// Known returns the key of a name that is in the dictionary, or "".
func (n Names) Known(name string) string {
	if n.IsOwn(name) {
		return lexicon.Look(n.own, name)
	}
	return lexicon.Look(builtInNames(), name)
}

// Meaning returns the key of a pair: that of its name or of the most similar
// known name, provided that the value is of the key's type.
func (n Names) Meaning(name, value string) string {
	folded := lexicon.Fold(name)
	if key := n.own[folded]; key != "" {
		return key
	}
	if key := builtInNames()[folded]; key != "" {
		if fits(key, value, false) {
			return key
		}
		return ""
	}
	return n.guess(folded, value)
}

// leastSimilarity is how like a known name another must be to share its key.
const leastSimilarity = 0.66

// guess returns the key of the known name that is most like a folded one, and that fits the value.
func (n Names) guess(folded, value string) string {
	grams := bigrams(folded)
	if len(grams) < 2 {
		return ""
	}
	bestKey, bestScore := "", leastSimilarity
	for _, index := range [...]gramIndex{builtInGrams(), n.grams} {
		for _, gram := range grams {
			for _, known := range index[gram] {
				tooLong := len(known.name) > 2*len(folded)
				tooShort := 3*len(known.name) < 2*len(folded)
				if tooLong || tooShort {
					continue
				}
				score := similarity(grams, known.name)
				isBetter := score > bestScore || score == bestScore && known.key < bestKey
				if isBetter && fits(known.key, value, true) {
					bestKey, bestScore = known.key, score
				}
			}
		}
	}
	return bestKey
}

type knownName struct{ name, key string }

// gramIndex files the names of four characters or more under their first and last pair of them.
type gramIndex map[string][]knownName

var builtInGrams = sync.OnceValue(func() gramIndex { return indexGrams(builtInNames()) })

func indexGrams(names map[string]string) gramIndex {
	index := gramIndex{}
	for name, key := range names {
		grams := bigrams(name)
		if len(grams) < 3 {
			continue
		}
		for _, gram := range [...]string{grams[0], grams[len(grams)-1]} {
			index[gram] = append(index[gram], knownName{name, key})
		}
	}
	return index
}

// bigrams returns every two neighbouring characters.
func bigrams(s string) []string {
	var grams []string
	first, second := -1, -1
	for i := range s + " " {
		if first >= 0 {
			grams = append(grams, s[first:i])
		}
		first, second = second, i
	}
	return grams
}

// similarity is Dice's coefficient over pairs of characters.
func similarity(grams []string, other string) float64 {
	shared := 0
	for _, gram := range grams {
		if strings.Contains(other, gram) {
			shared++
		}
	}
	count := utf8.RuneCountInString(other) - 1
	return 2 * float64(min(shared, count)) / float64(len(grams)+count)
}

// fits checks a value's type. A guessed meaning needs firmer proof than a known one.
func fits(key, value string, guessed bool) bool {
	const longestNumber, longestName = 120, 200
	if SaysNone(value) {
		return !guessed
	}
	switch key {
	case "date", "issued", "created", "modified", "valid_from", "valid_until":
		_, ok := Date(value)
		return ok
	case "number":
		if guessed {
			return len(FindNumbers(value)) > 0
		}
		return len(value) < longestNumber && hasNumeral(value)
	case "deadline":
		_, isDate := Date(value)
		isPeriod := hasNumeral(value) && strings.ContainsFunc(value, unicode.IsLetter)
		return !guessed || isDate || isPeriod
	case "status":
		return lexicon.Look(statusWords(), value) != ""
	case "issuer", "publisher", "author":
		return lexicon.Size(value) < longestName && !lexicon.HasDigit(lexicon.Head(value, 1))
	}
	return true
}

// IsOwn reports whether the user gave a name its key.
func (n Names) IsOwn(name string) bool { return len(n.own) > 0 && lexicon.Look(n.own, name) != "" }

// SaysNone reports whether a value is a way to write "none", such as 无.
func SaysNone(value string) bool { return len(value) < 40 && lexicon.Look(noneWords(), value) != "" }

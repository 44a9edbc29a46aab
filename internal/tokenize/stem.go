package tokenize

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
)

// recentStems spares the stemmers the few thousand words that make up most of any text.
var (
	recentStems [1 << 16]atomic.Pointer[[2]string]
	stemSeed    = maphash.MakeSeed()
)

// uninflected are little words whose stems would be those of nouns: "paro" would find every text with "para".
var uninflected = []string{"para", "como", "pero"}

// Stem reduces a folded word so that its inflections meet: Russian for Cyrillic
// words, and Spanish, with English plurals, for Latin ones.
func Stem(word string) string {
	if len(word) < 3 || word[len(word)-1] <= '9' {
		return word
	}
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	if entry := slot.Load(); entry != nil && entry[0] == word {
		return entry[1]
	}
	word = strings.Clone(word) // the cache must not keep a whole document alive
	stem := word
	switch first, _ := utf8.DecodeRuneInString(word); {
	case slices.Contains(uninflected, word):
	case first < utf8.RuneSelf:
		stem = stemLatin(word)
	case first >= 'а' && first <= 'я':
		stem = stemRussian(word)
	}
	slot.Store(&[2]string{word, stem})
	return stem
}

func snowball(word string, stemmer func(*snowballstem.Env) bool) string {
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return env.Current()
}

func stemRussian(word string) string {
	// Snowball takes some bare nouns for verbs (кредит → кред) but not their cases (кредита → кредит); a second pass joins them.
	stem := snowball(snowball(word, russian.Stem), russian.Stem)
	// The vowel of порядок and владелец drops out in the other cases.
	for ending, short := range map[string]string{"ок": "к", "ек": "к", "лец": "льц", "нец": "нц", "вец": "вц", "зец": "зц"} {
		if base, ok := strings.CutSuffix(stem, ending); ok && utf8.RuneCountInString(base) >= 3 {
			return base + short
		}
	}
	return stem
}

func stemLatin(word string) string {
	isVowel := func(fromEnd int) bool { return strings.IndexByte("aeiou", word[len(word)-fromEnd]) >= 0 }
	// Plurals go first, since Snowball reads the singulars joven and orden as verbs and their plurals as nouns.
	for len(word) > 4 && strings.HasSuffix(word, "es") && strings.IndexByte("nlrdsyc", word[len(word)-3]) >= 0 && isVowel(4) {
		word = word[:len(word)-2]
	}
	switch last := len(word) - 1; {
	case word[last] == 's' && !isVowel(2) && word[last-1] != 's':
		word = word[:last]
	case strings.HasSuffix(word, "ies"):
		word = word[:last-1]
	case word[last] == 'y' && len(word) > 3 && !isVowel(2):
		word = word[:last] + "i"
	case word[last] == 'z':
		word = word[:last] + "c"
	case strings.HasSuffix(word, "cion"):
		word = word[:last-1] + "ón" // Snowball knows the suffix by its accent
	}
	return snowball(word, spanish.Stem)
}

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

// Shorter words and bases are left as they are, or unrelated ones would meet.
const (
	minStemmedBytes = 3
	minBaseLetters  = 3
)

type stemmed struct{ word, stem string }

// recentStems spares the stemmers the few thousand words that make up most of any text.
var (
	recentStems [1 << 16]atomic.Pointer[stemmed]
	stemSeed    = maphash.MakeSeed()
)

// uninflected are little words whose stems would be those of nouns: "paro" would find every text with "para".
var uninflected = []string{"para", "como", "pero"}

// fleetingVowels are Russian endings whose vowel drops out in the other cases, as in порядок and порядка.
var fleetingVowels = []struct{ full, short string }{
	{"ок", "к"}, {"ек", "к"}, {"лец", "льц"}, {"нец", "нц"}, {"вец", "вц"}, {"зец", "зц"},
}

// Stem reduces a folded word so that its inflections meet: Russian for Cyrillic
// words, and Spanish, with English plurals and participles, for Latin ones.
func Stem(word string) string {
	if len(word) < minStemmedBytes || endsInDigit(word) {
		return word
	}
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	if entry := slot.Load(); entry != nil && entry.word == word {
		return entry.stem
	}
	word = strings.Clone(word) // the cache must not keep a whole document alive
	entry := &stemmed{word, stemByScript(word)}
	slot.Store(entry)
	return entry.stem
}

func endsInDigit(word string) bool { return word[len(word)-1] <= '9' }

func stemByScript(word string) string {
	first, _ := utf8.DecodeRuneInString(word)
	switch {
	case slices.Contains(uninflected, word):
		return word
	case first < utf8.RuneSelf:
		return stemLatin(word)
	case first >= 'а' && first <= 'я':
		return stemRussian(word)
	}
	return word
}

func snowball(word string, stemmer func(*snowballstem.Env) bool) string {
	env := snowballstem.NewEnv(word)
	stemmer(env)
	return env.Current()
}

func stemRussian(word string) string {
	// Snowball takes some bare nouns for verbs (кредит → кред) but not their cases (кредита → кредит); a second pass joins them.
	stem := snowball(snowball(word, russian.Stem), russian.Stem)
	for _, ending := range fleetingVowels {
		base, found := strings.CutSuffix(stem, ending.full)
		if found && utf8.RuneCountInString(base) >= minBaseLetters {
			return base + ending.short
		}
	}
	return stem
}

func stemLatin(word string) string {
	// Plurals go first, since Snowball reads the singulars joven and orden as verbs and their plurals as nouns.
	for hasPluralInEs(word) {
		word = strings.TrimSuffix(word, "es")
	}
	rest, last := word[:len(word)-1], word[len(word)-1]
	afterConsonant := !endsIn(rest, vowels)
	switch {
	case last == 's' && afterConsonant && !endsIn(rest, "s"): // permits
		word = rest
	case strings.HasSuffix(word, "ies"): // policies meets policy, below
		word = strings.TrimSuffix(word, "es")
	case last == 'y' && afterConsonant && len(rest) >= minBaseLetters:
		word = rest + "i"
	case last == 'z': // juez meets jueces
		word = rest + "c"
	case strings.HasSuffix(word, "cion"): // Snowball knows the suffix by its accent
		word = strings.TrimSuffix(word, "on") + "ón"
	}
	return snowball(englishVerb(word), spanish.Stem)
}

// notParticiples are nouns that Spanish has borrowed: "renting" would find every text with "renta".
var notParticiples = strings.Fields("camping renting catering factoring confirming")

// englishVerb returns a form of an English participle that has the stem of its verb, and any other word as it is.
func englishVerb(word string) string {
	base, found := strings.CutSuffix(word, "ing")
	if !found && !strings.HasSuffix(word, "eed") {
		base, found = strings.CutSuffix(word, "ed")
	}
	isParticiple := found && len(base) >= minBaseLetters && strings.ContainsAny(base, vowels)
	if !isParticiple || slices.Contains(notParticiples, word) {
		return word
	}
	rest, last := base[:len(base)-1], base[len(base)-1:]
	switch {
	case endsIn(base, "bgmnprt") && strings.HasSuffix(rest, last): // planned
		return rest
	case last == "y" && !endsIn(rest, vowels): // applying, like apply above
		return rest + "i"
	case hasSilentE(base): // required
		return base + "e"
	}
	return base
}

// hasSilentE guesses whether a participle's base has lost an e. One vowel stands before the last consonant of
// require and provide, and two in repair and avoid. Verbs in -er and -en have none.
func hasSilentE(base string) bool {
	rest := base[:len(base)-1]
	hasOneVowel := endsIn(rest, "aiou") && !endsIn(strings.TrimSuffix(rest[:len(rest)-1], "u"), vowels)
	return hasOneVowel && !endsIn(base, vowels)
}

const vowels = "aeiou"

// hasPluralInEs is true of leyes and ciudades, whose singulars end in a vowel and a consonant.
func hasPluralInEs(word string) bool {
	singular, found := strings.CutSuffix(word, "es")
	if !found || len(singular) < minBaseLetters {
		return false
	}
	return endsIn(singular, "nlrdsyc") && endsIn(singular[:len(singular)-1], vowels)
}

func endsIn(word, letters string) bool {
	return word != "" && strings.IndexByte(letters, word[len(word)-1]) >= 0
}

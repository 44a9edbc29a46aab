package parse

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/actalib/acta/lang/data"
	"github.com/actalib/acta/lang/internal/lexicon"
)

type script int

const (
	latin script = iota
	cyrillic
	han
	kana
	hangul
	other
)

// scripts gives the script of the languages that are not written in Latin letters.
var scripts = map[string]script{"ru": cyrillic, "uk": cyrillic, "bg": cyrillic, "zh": han, "ja": kana, "ko": hangul}

type profile struct {
	codes []string
	// users maps a function word to the positions in codes of the languages that have it.
	users map[string][]int
}

var profiles = sync.OnceValue(func() (p profile) {
	p.users = map[string][]int{}
	for code, word := range data.Words(data.Read("languages.txt")) {
		if len(p.codes) == 0 || p.codes[len(p.codes)-1] != code {
			p.codes = append(p.codes, code)
		}
		p.users[word] = append(p.users[word], len(p.codes)-1)
	}
	return p
})

// sampleSize is how many bytes are read at each of three places in a text.
const sampleSize = 800

// Detect returns the ISO 639-1 code of a text's main language, or "" when it cannot tell.
func Detect(text string) string {
	if len(text) > 3*sampleSize {
		text = text[:sampleSize] + " " + text[len(text)/3:][:sampleSize] + " " + text[len(text)/3*2:][:sampleSize]
	}
	main := mainScript(text)
	switch main {
	case han:
		return "zh"
	case kana:
		return "ja"
	case hangul:
		return "ko"
	case other:
		return ""
	}
	p := profiles()
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !inWord(r) })
	votes, best := make([]int, len(p.codes)), -1
	voted := make(map[string]bool, 32) // a word votes once, so that a repeated acronym decides nothing
	for _, word := range words {
		if users := p.users[word]; users != nil && !voted[word] {
			voted[word] = true
			for _, i := range users {
				votes[i]++
			}
		}
	}
	for i, code := range p.codes { // on a tie, the language listed first wins
		if scripts[code] == main && votes[i] > 0 && (best < 0 || votes[i] > votes[best]) {
			best = i
		}
	}
	// Spanish and Russian, the first of their scripts, share many of these words with their neighbours.
	first := slices.IndexFunc(p.codes, func(code string) bool { return scripts[code] == main })
	const sureVotes, sureLead = 4, 3
	switch {
	case best >= 0 && votes[best] >= sureVotes && (best == first || votes[best]-votes[first] >= sureLead):
		return p.codes[best]
	case main == cyrillic && best > first && strings.ContainsAny(text, "іїє"):
		return p.codes[best]
	case main == cyrillic:
		return p.codes[first]
	}
	share := 0.4
	if best >= 0 && votes[best] > votes[first]+1 && lexicon.Of(p.codes[best]).Dictionary == "" {
		share = 0.7
	}
	if code := byVocabulary(words, share); code != "" || best < 0 {
		return code
	}
	return p.codes[best]
}

func mainScript(text string) script {
	const wordCharacter = 3 // a Han character says as much as three letters
	var weights [other + 1]int
	for _, r := range text {
		switch {
		case isHan(r):
			weights[han] += wordCharacter
		case isCyrillic(r):
			weights[cyrillic]++
		case !unicode.IsLetter(r):
		case r < 0x250 || unicode.Is(unicode.Latin, r):
			weights[latin]++
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			weights[kana] += 4 * wordCharacter // Japanese may be mostly Han
		case unicode.Is(unicode.Hangul, r):
			weights[hangul] += wordCharacter
		default:
			weights[other]++
		}
	}
	main := other
	for s, weight := range weights {
		if weight > weights[main] {
			main = script(s)
		}
	}
	return main
}

// byVocabulary decides a text with too few function words, such as a title,
// by the dictionary that knows most of its words, if that is at least the given share.
func byVocabulary(words []string, share float64) (best string) {
	most := 0
	for _, code := range []string{"es", "en"} {
		language, known, all := lexicon.Of(code), 0, 0
		for _, word := range words {
			if word[0] > '9' {
				all++
				if language.Tags(word).Has(lexicon.Common | lexicon.Stop) {
					known++
				}
			}
		}
		if known > most && float64(known) >= share*float64(all) {
			best, most = code, known
		}
		if known == all {
			break
		}
	}
	return best
}

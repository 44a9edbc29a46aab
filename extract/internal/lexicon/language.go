package lexicon

import (
	"strings"
	"sync"
	"unicode"
)

var commonWords = sync.OnceValue(func() map[string][]string {
	languages := map[string][]string{}
	for _, line := range Lines("common") {
		for _, word := range line.Entries {
			languages[word] = append(languages[word], line.Lang)
		}
	}
	return languages
})

// Language names the language of text by its script and commonest words.
// The declared language settles what the text leaves open.
func Language(text, declared string) string {
	text = Head(text, 800)
	var han, kana, hangul, cyrillic, other int
	for _, r := range text {
		switch {
		case IsHan(r):
			han++
		case 0x3040 <= r && r <= 0x30ff:
			kana++
		case 0xac00 <= r && r <= 0xd7af:
			hangul++
		case 0x400 <= r && r <= 0x4ff:
			cyrillic++
		case unicode.IsLetter(r):
			other++
		}
	}
	switch {
	case kana*5 > han && kana*5 > other:
		return "ja"
	case hangul > han && hangul*3 > other:
		return "ko"
	case han*4 > other+cyrillic:
		return "zh"
	}
	common := commonWords()
	votes, words, best := map[string]int{}, 0, ""
	for word := range strings.FieldsSeq(text) {
		words++
		for _, lang := range common[word] {
			votes[lang]++
			if votes[lang] > votes[best] {
				best = lang
			}
		}
	}
	switch {
	case votes[best] >= 3 && votes[best]*8 >= words && votes[best] > votes[declared]:
		return best
	case cyrillic > other && (declared == "" || declared == "en"):
		return "ru"
	case declared != "":
		return declared
	}
	return best
}

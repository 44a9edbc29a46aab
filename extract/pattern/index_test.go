package pattern

import (
	"strings"
	"testing"
)

func FuzzIndex(f *testing.F) {
	for _, word := range []string{"", "a", "本", "本条例", "条", "施行。", "丬", "закон", "н", "\xe6", "\xac"} {
		f.Add("丬 a 本办法和本条例 закон 施行。", word)
		f.Add("", word)
		f.Add(word, word)
	}
	f.Fuzz(func(t *testing.T, text, word string) {
		if got, want := Index(text, word), strings.Index(text, word); got != want {
			t.Errorf("%q is at %d in %q, want %d", word, got, text, want)
		}
	})
}

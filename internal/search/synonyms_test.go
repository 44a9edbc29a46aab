package search

import (
	"strings"
	"testing"
)

func TestALineOfSynonymsHasALimit(t *testing.T) {
	line := func(words int) string { return "# mine\n" + strings.Repeat("word, ", words) }
	if _, err := NewSynonyms(line(maxSynonyms)); err != nil {
		t.Error(err)
	}
	if _, err := NewSynonyms(line(maxSynonyms + 1)); err == nil || !strings.Contains(err.Error(), "line 2 has more words than the limit of 100") {
		t.Errorf("the error is %v", err)
	}
}

func FuzzSynonyms(f *testing.F) {
	f.Add("托育, 婴幼儿照护 # both\nparo => desempleo", "el paro y 托育")
	f.Fuzz(func(t *testing.T, file, text string) {
		s := MustSynonyms("")
		if s.add(file) != nil {
			return
		}
		end := 0
		for _, stretch := range s.In(text) {
			if stretch.Start < end || stretch.End <= stretch.Start || stretch.End > len(text) {
				t.Fatalf("%+v after %d", stretch, end)
			}
			end = stretch.End
		}
		if n := len(s.alternatives(text)); n > maxAlternatives {
			t.Errorf("%d alternatives", n)
		}
	})
}

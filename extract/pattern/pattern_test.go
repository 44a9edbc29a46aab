package pattern

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func agrees(t *testing.T, ours *Regexp, theirs *regexp.Regexp, text string) {
	t.Helper()
	if got, want := ours.MatchString(text), theirs.MatchString(text); got != want {
		t.Fatalf("%q matches %q: %v, want %v", theirs, text, got, want)
	}
	if got, want := ours.FindStringSubmatchIndex(text), theirs.FindStringSubmatchIndex(text); !slices.Equal(got, want) {
		t.Fatalf("%q in %q: %v, want %v", theirs, text, got, want)
	}
	for _, most := range []int{-1, 0, 2} {
		if got, want := ours.FindAllStringSubmatchIndex(text, most), theirs.FindAllStringSubmatchIndex(text, most); !reflect.DeepEqual(got, want) {
			t.Fatalf("%d of %q in %q: %v, want %v", most, theirs, text, got, want)
		}
	}
	if got, want := ours.FindAllStringSubmatch(text, -1), theirs.FindAllStringSubmatch(text, -1); !reflect.DeepEqual(got, want) {
		t.Fatalf("all of %q in %q: %q, want %q", theirs, text, got, want)
	}
}

func draw(random *rand.Rand, parts []string, most int) string {
	var drawn strings.Builder
	for range random.IntN(most + 1) {
		drawn.WriteString(parts[random.IntN(len(parts))])
	}
	return drawn.String()
}

func TestAgreesWithPackageRegexp(t *testing.T) {
	syntax := strings.Fields(`a b k я 通 知 \d \s \w \W \pL \p{Han} [^a] [а-я] . ^ $ \b \B \n ( ) (a|b) | ? * + *? {2} {1,3} (?i) (?m) (?s) \x{fffd}`)
	characters := []string{"a", "b", "A", "k", "K", "\u212a", "я", "Я", "通", "知", "1", "_", " ", "\n", "\xff", "\U0010ffff"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		source := draw(random, syntax, 6)
		theirs, err := regexp.Compile(source)
		if err != nil {
			continue
		}
		ours := New(source)
		for range 20 {
			agrees(t, ours, theirs, draw(random, characters, 6))
		}
	}
}

func TestAnAutomatonThatIsFullStillAnswers(t *testing.T) {
	const source = `a[ab]{20}c` // it has a million states
	ours, theirs := New(source), regexp.MustCompile(source)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		agrees(t, ours, theirs, draw(random, []string{"a", "b"}, 60)+"c")
	}
	a := ours.automaton()
	if size := len(a.states) * len(a.start.next); size < maxTransitions || size > maxTransitions+len(a.start.next) {
		t.Errorf("%d transitions, want the limit of %d", size, maxTransitions)
	}
}

func FuzzAgreesWithPackageRegexp(f *testing.F) {
	f.Add(`(?i)\b(?:pdf|docx?)\b|\d\s?кб$`, "Informe (PDF, 12 КБ)")
	f.Fuzz(func(t *testing.T, source, text string) {
		if theirs, err := regexp.Compile(source); err == nil {
			agrees(t, New(source), theirs, text)
		}
	})
}

package dawg_test

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/actalib/acta/lang/internal/dawg"
)

func TestATableIsItsMap(t *testing.T) {
	words := rapid.StringOfN(rapid.RuneFrom([]rune("\x01abñя成都")), 0, 5, -1)
	rapid.Check(t, func(t *rapid.T) {
		entries := rapid.MapOf(words, rapid.SampledFrom([]string{"x", "\x00\x00", "long"})).Draw(t, "entries")
		table, err := dawg.Build(entries)
		if err != nil {
			t.Fatal(err)
		}
		asked := rapid.SliceOf(words).Draw(t, "asked")
		for word := range entries {
			asked = append(asked, word)
		}
		for _, word := range asked {
			if got := table.Get(word); got != entries[word] {
				t.Fatalf("%q gave %q, want %q", word, got, entries[word])
			}
		}
	})
}

// Every run tries the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "2027") }

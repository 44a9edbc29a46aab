// Package lexicon holds what extraction knows of each language: month names,
// attribute names, pager words, document-number patterns and other cues.
//
// Each file under data/ is one language, named by its code; markup.txt holds
// the words of class names and meta tags. A line reads "key: entry | entry",
// and a key may repeat. Lookups merge all the files, since pages mix languages.
package lexicon

import (
	"embed"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"
)

//go:embed data/*.txt
var files embed.FS

// Line is one line of a language's file.
type Line struct {
	Lang, Key string
	Entries   []string
}

var lines = sync.OnceValue(func() []Line {
	var all []Line
	names, _ := files.ReadDir("data") // embedded, so neither read can fail
	for _, name := range names {
		text, _ := files.ReadFile("data/" + name.Name())
		for line := range strings.Lines(string(text)) {
			key, entries, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if ok && key[0] != '#' {
				all = append(all, Line{strings.TrimSuffix(name.Name(), ".txt"), key, strings.Split(entries, " | ")})
			}
		}
	}
	return all
})

// Lines returns the lines whose key is key, or starts with key and a dot. In
// the second case Key holds only what follows the dot.
func Lines(key string) []Line {
	var found []Line
	for _, line := range lines() {
		if rest, ok := strings.CutPrefix(line.Key, key); ok && (rest == "" || rest[0] == '.') {
			line.Key = strings.TrimPrefix(rest, ".")
			found = append(found, line)
		}
	}
	return found
}

// Words returns a lazy list of the entries of key.
func Words(key string) func() []string {
	return sync.OnceValue(func() []string {
		var words []string
		for _, line := range Lines(key) {
			words = append(words, line.Entries...)
		}
		return words
	})
}

// Table returns a lazy map from each folded entry of "key.meaning" to its meaning.
// The entries of the bare key mean the key itself.
func Table(key string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		table := map[string]string{}
		for _, line := range Lines(key) {
			if line.Key == "" {
				line.Key = key
			}
			for _, entry := range line.Entries {
				table[Fold(entry)] = line.Key
			}
		}
		return table
	})
}

// Pattern returns a lazy regular expression that matches any entry of key.
func Pattern(key string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(Words(key)(), "|")) })
}

// Cue returns a test of whether a lower-case text contains an entry of key.
func Cue(key string) func(lower string) bool {
	byStart := sync.OnceValue(func() map[[2]byte][]string {
		index := map[[2]byte][]string{}
		for _, word := range Words(key)() {
			start := [2]byte{word[0], word[1]}
			index[start] = append(index[start], word)
		}
		return index
	})
	return func(lower string) bool {
		index := byStart()
		inWord := false
		for i, r := range lower {
			// A cue begins where a word does; Han text has no such bounds.
			letter := r < 0x2e80 && unicode.IsLetter(r)
			if (!inWord || !letter) && r != ' ' && i+1 < len(lower) {
				for _, word := range index[[2]byte{lower[i], lower[i+1]}] {
					if strings.HasPrefix(lower[i:], word) {
						return true
					}
				}
			}
			inWord = letter
		}
		return false
	}
}

// Fold keeps only the letters and digits of s, in lower case and narrow width.
func Fold(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', IsHan(r):
			return r
		case r >= 0xff00 && r <= 0xff5e:
			r = width.LookupRune(r).Narrow()
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// IsHan reports whether r is a common Chinese character.
func IsHan(r rune) bool { return 0x3400 <= r && r <= 0x9fff }

// Size measures text in Latin letters: a Chinese, Japanese or Korean character
// says about as much as three.
func Size(s string) int {
	size := 0
	for i := range len(s) {
		switch c := s[i]; {
		case c >= 0xe3 && c <= 0xed:
			size += 3
		case c&0xc0 != 0x80:
			size++
		}
	}
	return size
}

// Head returns the first n bytes of s at most, ending on a whole character.
func Head(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && s[n]&0xc0 == 0x80 {
		n--
	}
	return s[:n]
}

// Tail returns the last n bytes of s at most, starting on a whole character.
func Tail(s string, n int) string {
	start := max(len(s)-n, 0)
	for start < len(s) && s[start]&0xc0 == 0x80 {
		start++
	}
	return s[start:]
}

// ByLanguage returns a lazy map from each language to its first entry of key.
func ByLanguage(key string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		table := map[string]string{}
		for _, line := range Lines(key) {
			table[line.Lang] = line.Entries[0]
		}
		return table
	})
}

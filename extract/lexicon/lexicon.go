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

// Cue returns a test of whether a text contains an entry of key, in any letter
// case, where a word begins. The entries are in lower case.
func Cue(key string) func(text string) bool {
	// Entries are filed by their first two characters.
	slot := func(first, second rune) int { return int(first*31+second) % 512 }
	index := sync.OnceValue(func() *[512][]string {
		var index [512][]string
		for _, word := range Words(key)() {
			runes := append([]rune(word), 0)
			index[slot(runes[0], runes[1])] = append(index[slot(runes[0], runes[1])], word)
		}
		return &index
	})
	return func(text string) bool {
		index, letters := index(), letters()
		// opening is the previous character if a word may begin with it; Han text has no word bounds.
		opening, at, inWord := rune(0), 0, false
		for i, r := range text {
			letter := int(r) < len(letters) && letters[r] > '9'
			if letter {
				r = letters[r]
			}
			if opening != 0 && startsWithAny(text[at:], index[slot(opening, r)]) || !letter && r >= 0x80 && startsWithAny(text[i:], index[slot(r, 0)]) {
				return true
			}
			if opening, at = 0, i; r != ' ' && (!inWord || !letter) {
				opening = r
			}
			inWord = letter
		}
		return false
	}
}

func startsWithAny(text string, words []string) bool {
	for _, word := range words {
		if start := Head(text, len(word)); len(start) == len(word) && strings.EqualFold(start, word) {
			return true
		}
	}
	return false
}

// ByLanguage returns a lazy map from each language to its entries of key.
func ByLanguage(key string) func() map[string][]string {
	return sync.OnceValue(func() map[string][]string {
		table := map[string][]string{}
		for _, line := range Lines(key) {
			table[line.Lang] = append(table[line.Lang], line.Entries...)
		}
		return table
	})
}

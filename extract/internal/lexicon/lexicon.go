// Package lexicon holds what extraction knows of each language: month names,
// attribute names, pager words, document-number patterns and other cues.
//
// Each file under data/ is one language, named by its code; markup.txt holds
// the words of class names and meta tags. A line reads "key: entry | entry",
// and a key may repeat. Lookups merge all the files, since pages mix languages.
package lexicon

import (
	"embed"
	"strings"
	"sync"

	"github.com/actalib/acta/extract/pattern"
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

// Pattern returns a regular expression that matches any entry of key.
func Pattern(key string) *pattern.Regexp {
	return pattern.From(func() string { return strings.Join(Words(key)(), "|") })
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

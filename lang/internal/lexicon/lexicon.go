// Package lexicon answers what a language's dictionary and word lists say of a word.
package lexicon

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/lang/data"
	"github.com/actalib/acta/lang/internal/dawg"
)

// Language is the data of one language. An unsupported language has only its
// commonest function words.
type Language struct {
	Code       string
	Dictionary dawg.Table
	listed     map[string]Tags
	// mayBeListed is set at the sketch of each listed word, and spares most other words the map.
	mayBeListed [sketches]bool
	// kinds maps a word such as "ayuntamiento" to the kind of place that it implies.
	kinds map[string]string
}

var loaded sync.Map // code → func() *Language

// Of returns a language, loading it on first use.
func Of(code string) *Language {
	load, ok := loaded.Load(code)
	if !ok {
		load, _ = loaded.LoadOrStore(code, sync.OnceValue(func() *Language { return read(code) }))
	}
	return load.(func() *Language)()
}

func read(code string) *Language {
	l := &Language{Code: code, Dictionary: dawg.Table(data.Read(code + "/dictionary.dawg")), listed: map[string]Tags{}, kinds: map[string]string{}}
	for section, word := range data.Words(data.Read("languages.txt")) {
		if section == code && l.Dictionary == "" {
			l.listed[word] = Stop
		}
	}
	for section, word := range data.Words(data.Read(code + "/words.txt")) {
		if kind, ok := strings.CutPrefix(section, "kind "); ok {
			l.kinds[Fold(word)] = kind
			continue
		}
		tags, ok := sections[section]
		if !ok {
			panic("lang: unknown section [" + section + "] in " + code + "/words.txt")
		}
		l.listed[word] |= tags
		if tags.Has(Name | OrganizationHead | PlaceHead) { // capitals often lose their accents
			l.listed[Fold(word)] |= tags
		}
	}
	for word := range l.listed {
		l.mayBeListed[sketch(word)] = true
	}
	return l
}

const sketches = 1 << 14

// sketch is a hash that costs the same for any word: of its length and three of its bytes.
func sketch(word string) int {
	if word == "" {
		return 0
	}
	last := len(word) - 1
	return (len(word) + int(word[last])*31 + int(word[last/2])*997 + int(word[max(last-1, 0)])*5003) % sketches
}

// Lookup returns the dictionary's entry for a word in lower case.
func (l *Language) Lookup(word string) Entry { return Entry(l.Dictionary.Get(word)) }

// Listed returns the tags that words.txt gives a word or phrase in lower case.
func (l *Language) Listed(word string) Tags {
	if !l.mayBeListed[sketch(word)] {
		return 0
	}
	return l.listed[word]
}

// Tags returns all that is known of a word or phrase in lower case.
func (l *Language) Tags(word string) Tags { return l.Listed(word) | l.Lookup(word).Tags() }

// Kind returns the kind of place that a folded word implies, or "".
func (l *Language) Kind(word string) string { return l.kinds[word] }

// Guess returns the entry of the longest known ending of a word; mark is
// WordEnding or NameEnding. Two letters always remain as the stem.
func (l *Language) Guess(mark rune, word string) (entry Entry) {
	state := l.Dictionary.Next(l.Dictionary.Root(), mark)
	for left := utf8.RuneCountInString(word); left > 2 && state != 0; left-- {
		r, size := utf8.DecodeLastRuneInString(word)
		word, state = word[:len(word)-size], l.Dictionary.Next(state, r)
		if value := l.Dictionary.Value(state); value != "" {
			entry = Entry(value)
		}
	}
	return entry
}

const firstAccented, afterAccented = 0xC0, 0x250

var unaccented = sync.OnceValue(func() (table [afterAccented - firstAccented]rune) {
	for i := range table {
		table[i], _ = utf8.DecodeRuneInString(norm.NFD.String(string(rune(firstAccented + i))))
	}
	table['ñ'-firstAccented] = 'ñ' // a letter of its own: "año" is not "ano"
	return table
})

// Fold drops the accents of a Latin word in lower case.
func Fold(word string) string { return strings.Map(FoldRune, word) }

// FoldRune drops the accent of a Latin letter.
func FoldRune(r rune) rune {
	if r >= firstAccented && r < afterAccented {
		return unaccented()[r-firstAccented]
	}
	return r
}

// Lower writes a word as dictionaries do: in lower case and ordinary width,
// without soft hyphens, and with е for ё.
func Lower(word string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'ё' || r == 'Ё':
			return 'е'
		case r == '\u00ad':
			return -1
		case r == '’':
			return '\''
		case r >= '！' && r <= '～':
			r -= '！' - '!'
		}
		return unicode.ToLower(r)
	}, word)
}

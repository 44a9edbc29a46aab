package dawg

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Build encodes a map. Words must be of Unicode's basic plane, and values of 1 to 255 bytes.
func Build(entries map[string]string) (Table, error) {
	words := slices.Sorted(maps.Keys(entries))
	for _, word := range words {
		wide := strings.ContainsFunc(word, func(r rune) bool { return r > math.MaxUint16 })
		if size := len(entries[word]); wide || !utf8.ValidString(word) || size == 0 || size > math.MaxUint8 {
			return "", fmt.Errorf("%q does not fit a table", word)
		}
	}
	b := builder{entries: entries, out: make([]byte, offsetSize), written: map[string]int{}}
	root := b.state(words, 0)
	if len(b.out) >= 1<<(8*offsetSize) {
		return "", errors.New("too many words for one table")
	}
	copy(b.out, appendOffset(nil, root))
	return Table(b.out), nil
}

type builder struct {
	entries map[string]string
	out     []byte
	written map[string]int
}

// state writes the state shared by sorted words that agree on their first depth bytes.
func (b *builder) state(words []string, depth int) int {
	record, header := make([]byte, headerSize), 0
	if len(words) > 0 && len(words[0]) == depth {
		value := b.entries[words[0]]
		record = appendOffset(record, b.once(append([]byte{byte(len(value))}, value...)))
		words, header = words[1:], 1
	}
	for len(words) > 0 {
		r, size := utf8.DecodeRuneInString(words[0][depth:])
		n := 1
		for n < len(words) && strings.HasPrefix(words[n], words[0][:depth+size]) {
			n++
		}
		record = appendOffset(append(record, byte(r>>8), byte(r)), b.state(words[:n], depth+size))
		words, header = words[n:], header+2
	}
	record[0], record[1] = byte(header>>8), byte(header)
	return b.once(record)
}

// once writes a record unless an equal one is there, which is what makes the automaton minimal.
func (b *builder) once(record []byte) int {
	at, ok := b.written[string(record)]
	if !ok {
		at = len(b.out)
		b.written[string(record)] = at
		b.out = append(b.out, record...)
	}
	return at
}

func appendOffset(to []byte, offset int) []byte {
	return append(to, byte(offset>>16), byte(offset>>8), byte(offset))
}

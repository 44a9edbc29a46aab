package pattern

import (
	"strings"
	"unicode/utf8"
)

// Index is strings.Index, and several times quicker on Chinese and Russian. That one looks
// for a word's first byte, which most characters of these scripts share. The last byte of a character is rarer.
func Index(text, word string) int {
	_, size := utf8.DecodeRuneInString(word)
	if size < 2 {
		return strings.Index(text, word)
	}
	lead, rest := word[:size-1], word[size-1:]
	for from := len(lead); from <= len(text); from++ {
		at := strings.Index(text[from:], rest)
		if at < 0 {
			break
		}
		from += at
		if strings.HasSuffix(text[:from], lead) {
			return from - len(lead)
		}
	}
	return -1
}

// Contains is strings.Contains, by way of Index.
func Contains(text, word string) bool { return Index(text, word) >= 0 }

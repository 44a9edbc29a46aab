package lexicon

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// alphabet maps the Latin, Greek and Cyrillic letters and digits to lower case, and all else below them to 0.
type alphabet [0x530]rune

var letters = sync.OnceValue(func() *alphabet {
	var table alphabet
	for r := range rune(len(table)) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			table[r] = unicode.ToLower(r)
		}
	}
	return &table
})

// Fold keeps only the letters and digits of s, in lower case and narrow width.
func Fold(s string) string {
	var buffer [256]byte
	return string(appendFolded(buffer[:0], s))
}

// Look returns the meaning of s in a Table, or "".
func Look(table map[string]string, s string) string {
	var buffer [96]byte
	if len(s) > len(buffer) {
		return ""
	}
	return table[string(appendFolded(buffer[:0], s))]
}

func appendFolded(folded []byte, s string) []byte {
	letters := letters()
	end := len(folded)
	folded = slices.Grow(folded, len(s))
	folded = folded[:cap(folded)]
	for i := 0; i < len(s); {
		// Writing every byte, and keeping only some, spares the processor a guess at each word's end.
		if c := s[i]; c < utf8.RuneSelf {
			lower := letters[c]
			folded[end] = byte(lower)
			end += int(min(lower, 1))
			i++
			continue
		}
		r, width := utf8.DecodeRuneInString(s[i:])
		i += width
		r = letters.fold(r)
		if r != 0 {
			folded = slices.Grow(utf8.AppendRune(folded[:end], r), len(s)-i) // lower case may be longer
			end = len(folded)
			folded = folded[:cap(folded)]
		}
	}
	return folded[:end]
}

// fold returns a letter or digit in lower case and narrow width, and 0 for any other character.
func (a *alphabet) fold(r rune) rune {
	if r >= '！' && r <= '～' {
		r -= '！' - '!'
	}
	switch {
	case int(r) < len(a):
		return a[r]
	case IsHan(r) || unicode.IsLetter(r) || unicode.IsDigit(r):
		return r
	}
	return 0
}

// IsSpelled reports whether r is a letter of an alphabet, whose words have spaces between them.
func IsSpelled(r rune) bool {
	if r < 0x80 {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return int(r) < len(alphabet{}) && letters()[r] != 0
}

// IsHan reports whether r is a common Chinese character.
func IsHan(r rune) bool { return 0x3400 <= r && r <= 0x9fff }

// Size measures text in Latin letters: a Chinese, Japanese or Korean character
// says about as much as three.
func Size[Text string | []byte](s Text) int {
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

// HanBytes is the length of a common Chinese character in UTF-8.
const HanBytes = 3

// HasHan reports whether a text has a Chinese character.
func HasHan(text string) bool { return strings.ContainsFunc(text, IsHan) }

// IsDigit reports whether a byte is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// HasDigit reports whether a text has an ASCII digit.
func HasDigit(text string) bool {
	for i := range len(text) {
		if IsDigit(text[i]) {
			return true
		}
	}
	return false
}

// Initial returns a text's first character.
func Initial(text string) rune {
	first, _ := utf8.DecodeRuneInString(text)
	return first
}

// HasAnySuffix reports whether a text ends in one of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// HasAnyPrefix reports whether a text starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// EndsSentence reports whether a text ends in a full stop.
func EndsSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。")
}

// EndsInColon reports whether a text ends in a colon of either width.
func EndsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// IsCutShort reports whether a text ends in an ellipsis.
func IsCutShort(text string) bool {
	return strings.HasSuffix(text, "..") || strings.HasSuffix(text, "…")
}

package tokens

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// simplifiedPairs holds a traditional character and its simplified form on each line.
//
//go:generate sh generate.sh
//go:embed simplified.txt
var simplifiedPairs string

const firstHan, lastHan = 0x3400, 0x9FFF

var simplified = sync.OnceValue(func() *[lastHan - firstHan + 1]rune {
	var table [lastHan - firstHan + 1]rune
	for line := range strings.Lines(simplifiedPairs) {
		if pair := []rune(line); pair[0] >= firstHan && pair[0] <= lastHan {
			table[pair[0]-firstHan] = pair[1]
		}
	}
	return &table
})

// Simplify returns the simplified form of a traditional Chinese character, and any other rune as it is.
func Simplify(r rune) rune {
	if r >= firstHan && r <= lastHan {
		if simple := simplified()[r-firstHan]; simple != 0 {
			return simple
		}
	}
	return r
}

// IsHan reports whether a rune is a Chinese character.
func IsHan(r rune) bool {
	return r >= 0x3005 && (r >= 0x4E00 && r <= lastHan || unicode.Is(unicode.Han, r))
}

// Fold drops a rune's case, width and accent, and simplifies Chinese.
func Fold(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		return r
	case r >= firstHan && r <= lastHan:
		return Simplify(r)
	case r == 'ё' || r == 'Ё':
		return 'е'
	case r >= 0x400 && r <= 0x4FF: // й is a letter of its own
		return unicode.ToLower(r)
	case r >= 0xFF01 && r <= 0xFF5E:
		return Fold(r - 0xFF01 + '!')
	case mayDecompose(r) && unicode.IsLetter(r):
		var buffer [utf8.UTFMax]byte
		if decomposed := norm.NFD.Properties(utf8.AppendRune(buffer[:0], r)).Decomposition(); decomposed != nil {
			r, _ = utf8.DecodeRune(decomposed)
		}
	}
	return unicode.ToLower(r)
}

// mayDecompose reports whether a rune is Latin, Greek or a compatibility ideograph.
func mayDecompose(r rune) bool {
	isExtended := r >= 0x1E00 && r < 0x2000
	isCompatibility := r >= 0xF900 && r <= 0xFAFF
	return r < 0x400 || isExtended || isCompatibility
}

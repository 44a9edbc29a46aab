package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/lang/tokens"
)

const (
	// maxWordBytes cuts runs of letters that are data rather than words.
	maxWordBytes = 64
	// maxCodeRunes is the length of codes such as A1, 5G and CO₂, which stay whole so that A1 is not found in "a 1 de mayo".
	maxCodeRunes = 3
)

// class says what a rune may be a part of.
type class int

const (
	outside class = iota
	letter
	digit
	// numberSign is a rune such as ① or ², which does not continue the number before it.
	numberSign
)

// classOf returns the class of a folded rune.
func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return letter
	case r == 'º' || r == 'ª': // 1.º is also typed 1º and 1°
		return outside
	case tokens.IsHan(r):
		return outside
	case unicode.IsLetter(r) || isRomanNumeral(r):
		return letter
	case unicode.IsDigit(r):
		return digit
	case unicode.IsNumber(r):
		return numberSign
	}
	return outside
}

func isRomanNumeral(r rune) bool { return r >= 'Ⅰ' && r <= 'ⅿ' }

// isInvisible reports whether a rune is a combining accent or a soft hyphen, which stand inside words.
func isInvisible(r rune) bool { return r >= 0xAD && unicode.In(r, unicode.Mn, unicode.Cf) }

// scanWord reads a word or a number. Letters and digits part where they meet, so GB18871 is GB 18871, and 44ФЗ is 44-ФЗ.
func (s *Scanner) scanWord(start int) {
	followsWord := start == s.End && s.Char == 0 && len(s.word) > 0
	s.Char, s.Start, s.End, s.word = 0, start, start, s.word[:0]
	previous := outside
	for s.End < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.End:])
		r = tokens.Fold(r)
		current := classOf(r)
		if current == outside && isInvisible(r) {
			s.word = withBreve(s.word, r)
			s.End += size
			continue
		}
		if current == outside {
			return
		}
		if changesClass(previous, current) {
			hasLetter := previous == letter || current == letter
			isCode := hasLetter && !followsWord && startsWithCode(s.text[start:])
			if !isCode {
				return
			}
		}
		if len(s.word) < maxWordBytes {
			s.word = appendPlain(s.word, r)
		}
		s.End += size
		previous = current
	}
}

func changesClass(previous, current class) bool {
	return previous != outside && (current != previous || current == numberSign)
}

// startsWithCode reports whether the letters and digits with which a text begins are few enough to be a code.
func startsWithCode(text string) bool {
	length := 0
	for _, r := range text {
		if length > maxCodeRunes || classOf(tokens.Fold(r)) == outside {
			break
		}
		length++
	}
	return length <= maxCodeRunes
}

// appendPlain appends a rune as it is typed on a keyboard: ﬁ as fi, Ⅳ as iv, and ² or ② as 2.
func appendPlain(word []byte, r rune) []byte {
	if r < utf8.RuneSelf || unicode.Is(unicode.Cyrillic, r) {
		return utf8.AppendRune(word, r)
	}
	before := len(word)
	for _, part := range norm.NFKC.String(string(r)) {
		part = tokens.Fold(part)
		if classOf(part) != outside || part == fractionSlash {
			word = utf8.AppendRune(word, part)
		}
	}
	if len(word) == before { // ㈢ has no such spelling
		return utf8.AppendRune(word, r)
	}
	return word
}

// fractionSlash keeps ½ from being read as 12.
const fractionSlash = '⁄'

// withBreve makes й of an и that a combining breve follows. Other invisible runes change nothing.
func withBreve(word []byte, invisible rune) []byte {
	const combiningBreve = '\u0306'
	if invisible == combiningBreve && strings.HasSuffix(string(word), "и") {
		return append(word[:len(word)-len("и")], "й"...)
	}
	return word
}

package fields

import (
	"strings"
	"unicode/utf8"
)

// numeral is a number as it is written.
type numeral struct {
	value, digits int
	// size is its length in bytes, 0 when there is no number.
	size int
}

// maxDigits is how many digits of a number count towards its value.
const maxDigits = 9

// zeroLookalikes are typed for the zero of a Chinese year, as in 二O二四.
const zeroLookalikes = "OＯoОΟ○"

// readNumeral reads the number at the start of s, in ASCII, full-width or Chinese numerals.
func readNumeral(s string) numeral {
	var n numeral
	chinese := false
	multiples := 0 // the sum of the tens, hundreds and thousands so far
	for n.size < len(s) {
		r, width := utf8.DecodeRuneInString(s[n.size:])
		digit, han := digitOf(r)
		inChineseYear := chinese && multiples == 0 && n.digits < 4
		if inChineseYear && (digit == 0 || strings.ContainsRune(zeroLookalikes, r)) {
			digit, han = 0, true
		}
		changesScript := n.size > 0 && han != chinese
		if digit < 0 || changesScript {
			break
		}
		chinese = han
		n.size += width
		if digit >= 10 {
			multiples += max(n.value, 1) * digit
			n.value = 0
			continue
		}
		n.digits++
		if n.digits <= maxDigits {
			n.value = n.value*10 + digit
		}
	}
	if multiples > 0 {
		n.value += multiples
		n.digits = 0
		for rest := n.value; rest > 0; rest /= 10 {
			n.digits++
		}
	}
	return n
}

var hanDigits = map[rune]int{
	'〇': 0, '零': 0, '一': 1, '二': 2, '两': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9,
	'十': 10, '廿': 20, '百': 100, '千': 1000,
}

// digitOf returns the value of a numeral, or -1.
func digitOf(r rune) (digit int, han bool) {
	switch {
	case '0' <= r && r <= '9':
		return int(r - '0'), false
	case '０' <= r && r <= '９':
		return int(r - '０'), false
	case r >= '〇':
		if digit, ok := hanDigits[r]; ok {
			return digit, true
		}
	}
	return -1, false
}

// hasNumeral reports whether a text has a digit in any script.
func hasNumeral(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		digit, _ := digitOf(r)
		return digit >= 0
	})
}

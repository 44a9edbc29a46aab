package fields

import "unicode/utf8"

// readNumeral reads the number at the start of s, in ASCII, full-width or
// Chinese numerals. Size is its length in bytes, 0 when there is none.
func readNumeral(s string) (value, digits, size int) {
	chinese, sum := false, 0
	for size < len(s) {
		r, n := utf8.DecodeRuneInString(s[size:])
		digit, han := digitOf(r)
		// Inside a Chinese year, zero is typed with whatever looks like it.
		if chinese && sum == 0 && digits < 4 && (r == 'O' || r == 'Ｏ' || r == 'o' || r == 'О' || r == 'Ο' || r == '○' || digit == 0) {
			digit, han = 0, true
		}
		if digit < 0 || size > 0 && han != chinese {
			break
		}
		chinese, size = han, size+n
		if digit >= 10 {
			sum, value = sum+max(value, 1)*digit, 0
		} else if digits++; digits <= 9 {
			value = value*10 + digit
		}
	}
	if sum > 0 {
		value, digits = value+sum, 0
		for rest := value; rest > 0; rest /= 10 {
			digits++
		}
	}
	return value, digits, size
}

var hanDigits = map[rune]int{
	'〇': 0, '零': 0, '一': 1, '二': 2, '两': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9, '十': 10, '廿': 20, '百': 100, '千': 1000,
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

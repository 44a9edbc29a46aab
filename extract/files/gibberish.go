package files

import (
	"strings"
	"unicode"
)

// commonHan holds the commonest characters of Chinese prose, names and tables, in both scripts.
const commonHan = "的一是在不了有和人中大为為上个個国國以要时時年月日市县縣区區省局公司会會工作本行第条條号號业業学學王李张張刘劉陈陳"

// census counts the kinds of character in a page's text layer.
type census struct {
	// visible counts all but white space and the signs that draw lines and leaders.
	visible int
	// unmapped counts the codes that stand for no character.
	unmapped, signs         int
	latin, vowels, accented int
	han, commonHan          int
}

func takeCensus(text []rune) (c census) {
	for _, r := range text {
		if unicode.IsSpace(r) || strings.ContainsRune(".-_=*·…—–|+\x02\ufffe", r) {
			continue
		}
		c.visible++
		switch {
		case unicode.IsControl(r), r == unicode.ReplacementChar, unicode.Is(unicode.Co, r):
			c.unmapped++
		case r < unicode.MaxASCII && unicode.IsLetter(r):
			c.latin++
			if strings.ContainsRune("aeiouAEIOU", r) {
				c.vowels++
			}
		case strings.ContainsRune("!\"#$&'<>?@[\\]^`{}~", r):
			c.signs++
		case 0xa1 <= r && r <= 0xff:
			c.accented++
		case unicode.Is(unicode.Han, r):
			c.han++
			if strings.ContainsRune(commonHan, r) {
				c.commonHan++
			}
		}
	}
	return c
}

// isGibberish reports whether a page's text is not what the page shows, as
// happens when a font maps its shapes to no characters, or to the wrong ones.
func isGibberish(text []rune) bool {
	const sample, fewest, enoughLetters = 1500, 30, 100
	c := takeCensus(text[:min(len(text), sample)])
	if c.visible < fewest {
		return false
	}
	share := func(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
	// Every language that is written in Latin letters has over 30% of vowels.
	lacksVowels := c.latin >= enoughLetters && share(c.latin, c.visible) > 0.7 && share(c.vowels+c.accented, c.latin+c.accented) < 0.25
	lacksCommonHan := c.han >= enoughLetters && share(c.commonHan, c.han) < 0.01
	switch {
	case share(c.unmapped, c.visible) > 0.4, share(c.accented, c.visible) > 0.5, share(c.signs, c.visible) > 0.25:
		return true
	}
	return lacksVowels || lacksCommonHan
}

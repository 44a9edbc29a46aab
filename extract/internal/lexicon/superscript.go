package lexicon

import (
	"strings"
	"unicode/utf8"
)

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// Superscript returns a raised text as it must be written after a line. Figures
// after a figure become superscript characters, so that article 12¹ does not
// turn into article 121. Anything else stays as it is.
func Superscript(line []byte, raised string) string {
	last, _ := utf8.DecodeLastRune(line)
	followsFigure := '0' <= last && last <= '9' || strings.ContainsRune(string(superscripts)+"⁻", last)
	if !followsFigure || strings.Trim(raised, "0123456789-− ") != "" {
		return raised
	}
	return strings.Map(func(r rune) rune {
		switch {
		case '0' <= r && r <= '9':
			return superscripts[r-'0']
		case r == '-', r == '−':
			return '⁻'
		}
		return r
	}, raised)
}

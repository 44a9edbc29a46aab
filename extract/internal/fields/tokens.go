package fields

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	monthNames = lexicon.Table("month")
	dateWords  = lexicon.Table("date")
)

// The years that a date may have.
const firstYear, lastYear = 1800, 2199

// token is a number, a word, a Han character or a sign.
type token struct {
	Span
	text string
	// digits is 0 for all but numbers.
	value, digits int
}

func (t token) isNumber() bool { return t.digits > 0 }

func (t token) isYear() bool {
	return t.digits == 4 && firstYear <= t.value && t.value <= lastYear
}

// isDay reports whether a token could be a day, and so perhaps a month.
func (t token) isDay() bool { return t.digits <= 2 && 1 <= t.value && t.value <= 31 }

func (t token) touches(next token) bool { return t.End == next.Start }

// month returns the number of the month that a word names, or 0.
func (t token) month() int {
	const shortest, longest = 3, 18 // bytes
	if t.isNumber() || len(t.text) < shortest || len(t.text) > longest {
		return 0
	}
	name := lexicon.Look(monthNames(), t.text)
	if name == "" {
		return 0
	}
	month, _ := strconv.Atoi(name) // the lexicon's keys are month.1 to month.12
	return month
}

// unit returns "year", "month" or "day" for 年, 月 and 日.
func (t token) unit() string {
	if len(t.text) != lexicon.HanBytes {
		return ""
	}
	return dateWords()[t.text]
}

// isDateSign reports whether a token may join the figures of a date.
func (t token) isDateSign() bool {
	switch t.text {
	case "-", "/", ".", "－", "／", "．", "–":
		return true
	}
	return false
}

// isFiller reports whether a token may stand between a day, a month's name and a year.
func (t token) isFiller() bool {
	const longest = 4 // bytes
	if t.text == "," || t.text == "»" || t.isDateSign() {
		return true
	}
	return len(t.text) <= longest && lexicon.Look(dateWords(), t.text) == "filler"
}

type tokens []token

// at returns the token at an index, or an empty one beyond either end.
func (t tokens) at(i int) token {
	if i < 0 || i >= len(t) {
		return token{}
	}
	return t[i]
}

// skipFillers returns the index of the first token from i on that is no filler.
func (t tokens) skipFillers(i int) int {
	const maxFillers = 3
	end := min(i+maxFillers, len(t))
	for i < end && t[i].isFiller() {
		i++
	}
	return i
}

// tokenize appends the tokens of s.
func tokenize(s string, into tokens) tokens {
	for i := 0; i < len(s); {
		r, width := utf8.DecodeRuneInString(s[i:])
		number := readNumeral(s[i:])
		switch {
		case number.size > 0:
			width = number.size
		case unicode.IsSpace(r):
			i += width
			continue
		case lexicon.IsSpelled(r):
			width = len(s[i:]) - len(strings.TrimLeftFunc(s[i:], lexicon.IsSpelled))
		}
		end := i + width
		into = append(into, token{Span: Span{i, end}, text: s[i:end], value: number.value, digits: number.digits})
		i = end
	}
	return into
}

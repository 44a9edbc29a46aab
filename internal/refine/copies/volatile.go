package copies

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// counterValue is a count or a moment, with perhaps a unit.
	counterValue = pattern.New(`^[\d\s.,:/年月日时分秒-]+\p{L}{0,10}\.?$`)
	// tokenValue is longer than any registry's code for a company or a file.
	tokenValue = pattern.New(`^[0-9A-Za-z+/_=-]{24,}$`)
)

// IsVolatile reports whether an attribute is a counter, a clock or a token, which differs at each visit.
func IsVolatile(a document.Attribute) bool {
	if a.Key == "modified" {
		return true
	}
	if tokenValue.MatchString(a.Value) && strings.ContainsFunc(a.Value, unicode.IsDigit) && strings.Count(a.Value, "/") < 2 {
		return true
	}
	isOneWord := !strings.ContainsFunc(a.Value, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf })
	return containsCue(strings.ToLower(a.Name), cues().Volatile) && (isOneWord || counterValue.MatchString(a.Value))
}

var (
	// tally is a count of times, and temperature one of degrees.
	tally       = pattern.New(`\d\s*(?:次|人次|veces|vez|раз|times|views|visitas|просмотр)`)
	temperature = pattern.New(`\d\s*(?:°|º\s?c|℃|градус|grados|degrees)`)
)

// The longest lines that may be a counter's and a weather box's, in characters.
const maxTallyRunes, maxWeatherRunes = 50, 120

// IsWidget reports whether a line of a page's text says how often it was read, or what the weather is.
func IsWidget(line string) bool {
	length := utf8.RuneCountInString(line)
	if length > maxWeatherRunes {
		return false
	}
	line = strings.ToLower(line)
	isTally := length <= maxTallyRunes && tally.MatchString(line) && containsCue(line, cues().Tallies)
	return isTally || temperature.MatchString(line) && containsCue(line, cues().Weather)
}

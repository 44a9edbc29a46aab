// Package fields reads a document's facts: title, dates, number, issuer,
// labelled attributes, validity and kind.
package fields

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// Span bounds a part of a text, in bytes.
type Span struct{ Start, End int }

// DateSpan is a date in a text.
type DateSpan struct {
	Span
	// ISO is the day as printed, whatever the time zone: YYYY-MM-DD.
	ISO string
	// Inferred is set when the year or the whole date comes from Calendar.Now.
	Inferred bool
}

// Calendar settles what a written date leaves open.
type Calendar struct {
	// Now anchors "yesterday" and dates without a year; if zero, they are not read.
	Now time.Time
	// MonthFirst reads 03/05/2026 as 5 March.
	MonthFirst bool
}

// Date returns the first full date in s as YYYY-MM-DD, in any spelling of any
// known language. Where the order is open, the day comes before the month.
func Date(s string) (iso string, ok bool) {
	if s = strings.TrimSpace(s); len(s) == 8 || len(s) == 12 || len(s) == 14 {
		if t, err := time.Parse("20060102150405"[:len(s)], s); err == nil && t.Year() >= 1900 && t.Year() < 2200 {
			return t.Format(time.DateOnly), true
		}
	}
	if dates := (Calendar{}).Find(s); len(dates) > 0 {
		return dates[0].ISO, true
	}
	return "", false
}

var (
	monthNames = lexicon.Table("month")
	dateWords  = lexicon.Table("date")
	dayWords   = lexicon.Table("days")
	agoWords   = lexicon.Table("ago")
	timeUnits  = lexicon.Table("unit")
)

// token is a number, a word, a Han character or a sign.
type token struct {
	Span
	text string
	// digits is 0 for all but numbers.
	value, digits int
}

type tokens []token

func (t tokens) at(i int) token {
	if i < 0 || i >= len(t) {
		return token{}
	}
	return t[i]
}

func (t token) isYear() bool  { return t.digits == 4 && t.value >= 1800 && t.value < 2200 }
func (t token) isSmall() bool { return t.digits > 0 && t.digits <= 2 && t.value >= 1 && t.value <= 31 }

func (t token) month() int {
	if t.digits > 0 || len(t.text) < 3 || len(t.text) > 18 {
		return 0
	}
	if name := lexicon.Look(monthNames(), t.text); name != "" {
		month, _ := strconv.Atoi(name)
		return month
	}
	return 0
}

func tokenize(s string, into tokens) tokens {
	for i := 0; i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		t := token{Span: Span{i, i + n}}
		if value, digits, size := readNumeral(s[i:]); size > 0 {
			t.value, t.digits, t.End = value, digits, i+size
		} else if unicode.IsSpace(r) {
			i += n
			continue
		} else if lexicon.IsSpelled(r) {
			if size := strings.IndexFunc(s[i:], func(r rune) bool { return !lexicon.IsSpelled(r) }); size > 0 {
				t.End = i + size
			} else {
				t.End = len(s)
			}
		}
		t.text, i = s[i:t.End], t.End
		into = append(into, t)
	}
	return into
}

// Find returns every date in s.
func (c Calendar) Find(s string) []DateSpan {
	// Only "yesterday" and the like, which stand nearly alone, have no numeral.
	if (c.Now.IsZero() || len(s) > 24) && !strings.ContainsFunc(s, func(r rune) bool { return r <= '9' && r >= '0' || r == '月' || r >= '０' && r <= '９' }) {
		return nil
	}
	var buffer [32]token
	var dates []DateSpan
	t := tokenize(s, buffer[:0])
	for i := 0; i < len(t); i++ {
		year, month, day, end := c.read(t, i)
		inferred := year == 0
		if end == 0 && !c.Now.IsZero() {
			year, month, day, end = c.readRelative(s, t, i)
		}
		if end == 0 || year == 0 && c.Now.IsZero() {
			continue
		}
		if year == 0 {
			if year = c.Now.Year(); time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).After(c.Now.AddDate(0, 0, 2)) {
				year--
			}
		}
		date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
		if date.Day() == day && int(date.Month()) == month {
			dates = append(dates, DateSpan{Span{t[i].Start, t[end-1].End}, date.Format(time.DateOnly), inferred})
			i = end - 1
		}
	}
	return dates
}

// read matches a written date at t[i]. End is 0 when there is none, and year
// is 0 when the date has none.
func (c Calendar) read(t tokens, i int) (year, month, day, end int) {
	first := t[i]
	if first.digits == 0 {
		return readMonthFirst(t, i)
	}
	sign, second, third := t.at(i+1).text, t.at(i+2), t.at(i+4)
	if before := t.at(i - 1); before.End == first.Start && (before.text == "." || before.text == ":") && t.at(i-2).digits > 0 && t.at(i-2).End == before.Start {
		return 0, 0, 0, 0 // inside a version, a price or a time
	}
	mark := ""
	if len(sign) == 3 {
		mark = dateWords()[sign]
	}
	switch {
	case mark == "year" && first.isYear() && second.isSmall() && dateWords()[t.at(i+3).text] == "month" && third.isSmall():
		if end = i + 5; dateWords()[t.at(end).text] == "day" {
			end++
		}
		return first.value, second.value, third.value, end
	case mark == "month" && first.isSmall() && second.isSmall() && dateWords()[t.at(i+3).text] == "day":
		return 0, first.value, second.value, i + 4
	case isDateSign(sign) && second.isSmall() && t.at(i+3).text == sign && third.digits > 0:
		return c.readFigures(t, i)
	case first.isYear():
		if j := skipFillers(t, i+1); t.at(j).month() > 0 {
			if k := skipFillers(t, j+1); t.at(k).isSmall() && t.at(k+1).text != ":" && !t.at(skipFillers(t, k+1)).isYear() {
				return first.value, t[j].month(), t[k].value, k + 1
			}
		}
	case first.isSmall():
		if j := skipFillers(t, i+1); t.at(j).month() > 0 {
			year, end = readYear(t, j+1)
			return year, t[j].month(), first.value, end
		}
	}
	return 0, 0, 0, 0
}

func isDateSign(s string) bool {
	return s == "-" || s == "/" || s == "." || s == "－" || s == "／" || s == "．" || s == "–"
}

// readFigures orders three numbers that are joined by one sign.
func (c Calendar) readFigures(t tokens, i int) (year, month, day, end int) {
	first, sign, second, third := t[i], t[i+1].text, t[i+2], t[i+4]
	switch {
	case first.isYear() && third.isSmall():
		return first.value, second.value, third.value, i + 5
	case first.isYear() && third.digits == 4 && t.at(i+5).text == ":": // the hour follows with no space
		return first.value, second.value, third.value / 100, i + 5
	case !first.isSmall():
		return 0, 0, 0, 0
	case third.isYear():
		year = third.value
	case third.digits == 2 && (sign == "/" || first.digits+second.digits == 4) && (t.at(i+5).text != sign || t.at(i+6).digits == 0):
		if year = 2000 + third.value; third.value > 60 {
			year -= 100
		}
	default:
		return 0, 0, 0, 0
	}
	if second.value > 12 || c.MonthFirst && sign != "." && first.value <= 12 {
		return year, first.value, second.value, i + 5
	}
	return year, second.value, first.value, i + 5
}

func readMonthFirst(t tokens, i int) (year, month, day, end int) {
	j := i + 1
	if sign := t.at(j).text; sign == "." || sign == "-" || sign == "/" {
		j++
	}
	if !t.at(j).isSmall() || t.at(j+1).text == ":" && t.at(j+2).digits == 2 {
		return 0, 0, 0, 0
	}
	if month = t[i].month(); month == 0 || t.at(skipFillers(t, j+1)).month() > 0 {
		return 0, 0, 0, 0
	}
	year, end = readYear(t, j+1)
	return year, month, t[j].value, end
}

// readYear reads the year that may follow a day and a month at t[i].
func readYear(t tokens, i int) (year, end int) {
	j := skipFillers(t, i)
	switch next := t.at(j); {
	case next.isYear():
		return next.value, j + 1
	case (next.text == "'" || next.text == "’") && t.at(j+1).digits == 2:
		return 2000 + t[j+1].value, j + 2
	case next.digits == 2 && j == i+1 && t[i].text == "-" && t[i].End == next.Start:
		return 2000 + next.value, j + 1
	case next.digits > 0 && t.at(j+1).text == ":": // "Nov 19 10:00:00 UTC 2019"
		for k := j + 3; k < min(j+7, len(t)); k++ {
			if t[k].isYear() {
				return t[k].value, k + 1
			}
		}
	}
	return 0, i
}

func skipFillers(t tokens, i int) int {
	for n := 0; n < 3 && i < len(t); n++ {
		if s := t[i].text; s != "," && s != "»" && !isDateSign(s) && (len(s) > 4 || lexicon.Look(dateWords(), s) != "filler") {
			break
		}
		i++
	}
	return i
}

// readRelative matches "yesterday", "3 days ago" or "hace 3 días" at t[i].
func (c Calendar) readRelative(s string, t tokens, i int) (year, month, day, end int) {
	// word looks up the token at j, or two Han characters from there.
	word := func(table map[string]string, j int) (string, int) {
		if j+1 < len(t) && len(t[j].text) == 3 && table[s[t[j].Start:t[j+1].End]] != "" {
			return table[s[t[j].Start:t[j+1].End]], j + 2
		}
		return lexicon.Look(table, t.at(j).text), j + 1
	}
	var back time.Duration
	if t[i].digits == 0 {
		// Alone or beside a time: "today" in a sentence is no dateline.
		if len(t) > 14 {
			return 0, 0, 0, 0
		}
		days, next := word(dayWords(), i)
		if days == "" || next-i < len(t) && !strings.Contains(s, ":") {
			return 0, 0, 0, 0
		}
		back, end = time.Duration(days[0]-'0')*24*time.Hour, next
	} else {
		unit, next := word(timeUnits(), i+1)
		if unit == "" {
			return 0, 0, 0, 0
		}
		after, past := word(agoWords(), next)
		before, _ := word(agoWords(), max(i-1, 0))
		if end = past; after == "" {
			end = next
		}
		if after == "" && before == "" || t[i].digits > 3 {
			return 0, 0, 0, 0
		}
		back = time.Duration(t[i].value) * unitLengths[unit]
	}
	then := c.Now.Add(-back)
	return then.Year(), int(then.Month()), then.Day(), end
}

var unitLengths = map[string]time.Duration{"minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour, "week": 7 * 24 * time.Hour}

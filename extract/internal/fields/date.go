// Package fields reads a document's facts: title, dates, number, issuer,
// labelled attributes, validity and kind.
package fields

import (
	"strings"
	"time"
)

// Span bounds a part of a text, in bytes.
type Span struct{ Start, End int }

// In returns the part of a text that the span bounds.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Len returns the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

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
	// YearFirst reads 19-04-16 as 16 April 2019.
	YearFirst bool
}

// Date returns the first full date in s as YYYY-MM-DD, in any spelling of any
// known language. Where the order is open, the day comes before the month.
func Date(s string) (iso string, ok bool) {
	s = strings.TrimSpace(s)
	if iso, ok := compactDate(s); ok {
		return iso, true
	}
	dates := fullDates(s)
	if len(dates) == 0 {
		return "", false
	}
	return dates[0].ISO, true
}

// fullDates returns the dates in s that state their year.
func fullDates(s string) []DateSpan { return Calendar{}.Find(s) }

// compactDate reads 20260305, with perhaps a time after it.
func compactDate(s string) (iso string, ok bool) {
	const layout = "20060102150405"
	if len(s) != 8 && len(s) != 12 && len(s) != 14 {
		return "", false
	}
	t, err := time.Parse(layout[:len(s)], s)
	if err != nil || t.Year() < 1900 || t.Year() > lastYear {
		return "", false
	}
	return t.Format(time.DateOnly), true
}

// Horizon returns the last moment at which something can have been published.
// It allows for other time zones and for wrong clocks.
func (c Calendar) Horizon() time.Time { return c.Now.AddDate(0, 0, 2) }

// Latest returns the last day up to Now that falls on monthDay (MM-DD), or "".
func (c Calendar) Latest(monthDay string) string {
	horizon := c.Horizon().Format(time.DateOnly)
	for _, year := range [...]time.Time{c.Now, c.Now.AddDate(-1, 0, 0)} {
		date, ok := Date(year.Format("2006-") + monthDay)
		if ok && date <= horizon {
			return date
		}
	}
	return ""
}

// match is a date among tokens. The zero value means that there is none.
type match struct {
	// year is 0 when the date has none.
	year, month, day int
	// end is the index of the token after it.
	end int
}

func (m match) found() bool { return m.end > 0 }

func (m match) time() time.Time {
	return time.Date(m.year, time.Month(m.month), m.day, 0, 0, 0, 0, time.UTC)
}

// exists reports whether the calendar has such a day.
func (m match) exists() bool {
	_, month, day := m.time().Date()
	return day == m.day && int(month) == m.month
}

// Find returns every date in s.
func (c Calendar) Find(s string) []DateSpan {
	if !c.mayHoldDate(s) {
		return nil
	}
	var buffer [32]token
	var dates []DateSpan
	t := tokenize(s, buffer[:0])
	for i := 0; i < len(t); i++ {
		m := c.readWritten(t, i)
		inferred := m.year == 0
		if inferred {
			m = c.infer(m, s, t, i)
		}
		if m.found() && m.exists() {
			span := Span{t[i].Start, t[m.end-1].End}
			dates = append(dates, DateSpan{Span: span, ISO: m.time().Format(time.DateOnly), Inferred: inferred})
			i = m.end - 1
		}
	}
	return dates
}

// mayHoldDate spares most texts the tokenizer. Only "yesterday" and the like,
// which stand nearly alone, have no figure.
func (c Calendar) mayHoldDate(s string) bool {
	const longestRelative = 24 // bytes
	if len(s) <= longestRelative && !c.Now.IsZero() {
		return true
	}
	return strings.ContainsFunc(s, func(r rune) bool {
		return '0' <= r && r <= '9' || '０' <= r && r <= '９' || r == '月'
	})
}

// infer gives a date its missing year or, where none is written, reads a relative one.
func (c Calendar) infer(m match, s string, t tokens, i int) match {
	if c.Now.IsZero() {
		return match{}
	}
	if !m.found() {
		return c.readRelative(s, t, i)
	}
	m.year = c.Now.Year()
	if m.time().After(c.Horizon()) {
		m.year--
	}
	return m
}

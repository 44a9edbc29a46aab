package fields

import (
	"cmp"
	"slices"
	"time"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// Order says how to read the dates in figures that could be read in two ways.
type Order struct {
	// MonthFirst reads 03/05/2026 as 5 March.
	MonthFirst bool
	// YearFirst reads 19-04-16 as 16 April 2019.
	YearFirst bool
}

// Order returns the calendar's order.
func (c Calendar) Order() Order { return Order{c.MonthFirst, c.YearFirst} }

// In returns the calendar with another order.
func (c Calendar) In(order Order) Calendar {
	c.MonthFirst, c.YearFirst = order.MonthFirst, order.YearFirst
	return c
}

// Witness is what some dates show of their order.
type Witness struct {
	// MonthFirst and YearFirst count the dates that speak for each, less those that speak against it.
	MonthFirst, YearFirst int32
	// OpenMonth and OpenYear are set when a date depends on the one or the other.
	OpenMonth, OpenYear bool
}

// Plus adds up two witnesses' counts.
func (w Witness) Plus(other Witness) Witness {
	w.MonthFirst += other.MonthFirst
	w.YearFirst += other.YearFirst
	return w
}

// Direction keeps only the signs of the counts.
func (w Witness) Direction() Witness {
	return Witness{MonthFirst: int32(cmp.Compare(w.MonthFirst, 0)), YearFirst: int32(cmp.Compare(w.YearFirst, 0))}
}

// Settle returns an order as the evidence corrects it.
func (w Witness) Settle(order Order) Order {
	if w.MonthFirst != 0 {
		order.MonthFirst = w.MonthFirst > 0
	}
	if w.YearFirst != 0 {
		order.YearFirst = w.YearFirst > 0
	}
	return order
}

// DependsOn reports whether two orders read the witnessed dates differently.
func (w Witness) DependsOn(a, b Order) bool {
	return w.OpenMonth && a.MonthFirst != b.MonthFirst || w.OpenYear && a.YearFirst != b.YearFirst
}

// Observe adds the dates of a text to the witness. A date speaks for the order in
// which alone it exists, or in which alone it is one of the known days.
func (w *Witness) Observe(text string, knownDays ...string) {
	if !hasJoinedFigures(text) {
		return
	}
	var buffer [32]token
	t := tokenize(text, buffer[:0])
	for i := range t {
		if t[i].isDay() && startsThreeFigures(t, i) && !continuesFigure(t, i) {
			w.observeFigures(t, i, knownDays)
		}
	}
}

func (w *Witness) observeFigures(t tokens, i int, knownDays []string) {
	first, second, third := t[i].value, t[i+2].value, t[i+4].value
	year, yearFirst := third, 0
	isShort := hasShortYear(t, i)
	if !isShort && !t[i+4].isYear() {
		return
	}
	if isShort {
		year = fullYear(third)
	}
	if isShort && t[i].digits == 2 {
		yearFirst = weigh(match{year: fullYear(first), month: second, day: third}, knownDays)
	}
	dayFirst := weigh(match{year: year, month: second, day: first}, knownDays)
	monthFirst := dayFirst
	// Nobody writes the month first with full stops.
	mayBeSwapped := t[i+1].text != "." && first != second
	if mayBeSwapped {
		monthFirst = weigh(match{year: year, month: first, day: second}, knownDays)
	}
	yearLast := max(dayFirst, monthFirst)
	if isShort {
		w.YearFirst += int32(yearFirst - yearLast)
		w.OpenYear = w.OpenYear || min(yearFirst, yearLast) > 0
	}
	if mayBeSwapped && yearLast > yearFirst {
		w.MonthFirst += int32(monthFirst - dayFirst)
	}
	w.OpenMonth = w.OpenMonth || mayBeSwapped && min(dayFirst, monthFirst) > 0
}

// weigh returns 0 for a reading that is impossible, 1 for a possible one, and more for a known day.
func weigh(m match, knownDays []string) int {
	const known = 4
	switch {
	case !m.exists():
		return 0
	case slices.Contains(knownDays, m.time().Format(time.DateOnly)):
		return known
	}
	return 1
}

// hasJoinedFigures spares most texts the tokenizer: it looks for a figure of one or two digits between two like signs.
func hasJoinedFigures(text string) bool {
	for i := 1; i+3 < len(text); i++ {
		sign := text[i]
		joins := sign == '/' || sign == '-' || sign == '.'
		if !joins || !lexicon.IsDigit(text[i-1]) || !lexicon.IsDigit(text[i+1]) {
			continue
		}
		if text[i+2] == sign || text[i+3] == sign {
			return true
		}
	}
	return false
}

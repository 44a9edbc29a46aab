package lists

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// readDates finds each row's date in its record or, in lists such as dl, between the records.
func (l *List) readDates(p *page.Page, calendar fields.Calendar) {
	calendar = l.settleOrder(p, calendar)
	l.Dated = 0
	for i := range l.Rows {
		l.Rows[i].Date = ""
		l.setDate(i, l.Rows[i].date(p, calendar))
	}
	if !l.IsMostlyDated() && len(l.Rows) > 1 {
		l.readDatesBetween(p, calendar)
	}
}

// setDate dates a row that has no date yet.
func (l *List) setDate(i int, date string) {
	if l.Rows[i].Date == "" && date != "" {
		l.Rows[i].Date = date
		l.Dated++
	}
}

// readDatesBetween reads the dates that head one or more rows or, if the first row has none above it, that follow each.
func (l *List) readDatesBetween(p *page.Page, calendar fields.Calendar) {
	const reachAbove, reachBelow = 60, 200 // bytes
	heading := ""
	for i := range l.Rows {
		above := calendar.Find(lexicon.Tail(l.textBefore(p, i), reachAbove))
		if len(above) > 0 {
			heading = above[len(above)-1].ISO
		}
		if heading == "" {
			break
		}
		l.setDate(i, heading)
	}
	if heading != "" {
		return
	}
	for i := range l.Rows {
		below := calendar.Find(lexicon.Head(l.textBefore(p, i+1), reachBelow))
		if len(below) > 0 {
			l.setDate(i, below[0].ISO)
		}
	}
}

// textBefore returns the list's text between row i-1 and row i, either of which may be beyond its ends.
func (l *List) textBefore(p *page.Page, i int) string {
	from, to := p.Elements[l.Element].Start, p.Elements[l.Element].Stop
	if i > 0 {
		from = p.Elements[l.Rows[i-1].Element].Stop
	}
	if i < len(l.Rows) {
		to = p.Elements[l.Rows[i].Element].Start
	}
	return p.Text[from:max(from, to)]
}

// settleOrder lets a date such as 03/25/2026, or one that its row's address repeats, decide how the list's other dates are read.
func (l *List) settleOrder(p *page.Page, calendar fields.Calendar) fields.Calendar {
	const maxRows, longestRow = 60, 600
	var witness fields.Witness
	for _, row := range l.Rows[:min(len(l.Rows), maxRows)] {
		witness.Observe(lexicon.Head(p.TextOf(row.Element), longestRow), fields.DateInURL(p.Links[row.Link].Href))
	}
	if witness == (fields.Witness{}) { // the dates may stand between the rows
		witness.Observe(lexicon.Head(p.TextOf(l.Element), 8000))
	}
	return calendar.In(witness.Settle(calendar.Order()))
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// date prefers a full date on a short line, outside the title, to one in an excerpt.
func (r Row) date(p *page.Page, calendar fields.Calendar) string {
	if date, ok := r.markedDate(p); ok {
		return date
	}
	text := r.textBesideTitle(p)
	dates := calendar.Find(text)
	for _, date := range dates {
		if !date.Inferred {
			return date.ISO
		}
	}
	inURL := fields.DateInURL(p.Links[r.Link].Href)
	if len(dates) == 0 {
		return partialDate(strings.Fields(text), inURL, calendar)
	}
	monthAndDay := dates[0].ISO[len("2026"):]
	if strings.HasSuffix(inURL, monthAndDay) {
		return inURL
	}
	return dates[0].ISO
}

// markedDate returns the date in a row's time element.
func (r Row) markedDate(p *page.Page) (iso string, ok bool) {
	const maxElements = 200
	end := min(p.Elements[r.Element].End, r.Element+maxElements)
	for i := r.Element; i < end; i++ {
		e := &p.Elements[i]
		if e.Tag != atom.Time || e.Hints&page.Modified != 0 {
			continue
		}
		if iso, ok := fields.Date(page.Attr(e.Node, "datetime")); ok {
			return iso, true
		}
	}
	return "", false
}

// textBesideTitle returns a row's short texts and the openings of its long ones. A bar stands for what is left out.
func (r Row) textBesideTitle(p *page.Page) string {
	const maxRuns, dateSize, longestLine = 40, 24, 130
	record, anchor := &p.Elements[r.Element], &p.Elements[r.anchor(p)]
	runs := p.RunsIn(record.Start, record.Stop)
	var text strings.Builder
	for _, run := range runs[:min(len(runs), maxRuns)] {
		piece := p.TextOfRun(run)
		isLinked := anchor.Start <= run.Start && run.Stop <= anchor.Stop
		fillsLink := len(piece) >= anchor.Bytes()-1
		switch {
		case isLinked && (fillsLink || lexicon.Size(piece) > dateSize):
			text.WriteString("| ")
		case len(piece) > longestLine:
			text.WriteString(lexicon.Head(piece, dateSize))
			text.WriteString(" | ")
		default:
			text.WriteString(piece)
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// partialDate reads "03-05" alone, or a calendar leaf such as "05" beside "2026-03".
func partialDate(words []string, inURL string, calendar fields.Calendar) string {
	for i, word := range words {
		word = strings.Trim(word, "[]()（）【】")
		neighbours := words[max(i-1, 0):min(i+2, len(words))]
		var date string
		switch {
		case isYearAndMonth(word):
			date = withDay(word, neighbours)
		case isMonthAndDay(word):
			date = withYear(word, neighbours, inURL, calendar)
		}
		if date != "" {
			return date
		}
	}
	return ""
}

func isYearAndMonth(word string) bool {
	return len(word) == len("2026-03") && isDigits(word[:4]) && isDigits(word[5:])
}

func isMonthAndDay(word string) bool {
	if len(word) != len("03-05") {
		return false
	}
	return isDigits(word[:2]) && strings.Contains("-/.", word[2:3]) && isDigits(word[3:])
}

func withDay(yearAndMonth string, neighbours []string) string {
	sign := yearAndMonth[4:5]
	for _, day := range neighbours {
		date, ok := fields.Date(yearAndMonth + sign + day)
		if ok && len(day) <= 2 {
			return date
		}
	}
	return ""
}

// withYear takes the year from beside the day, from the row's address, or from the time of fetching.
func withYear(monthAndDay string, neighbours []string, inURL string, calendar fields.Calendar) string {
	sign := monthAndDay[2:3]
	for _, year := range neighbours {
		date, ok := fields.Date(year + sign + monthAndDay)
		if ok && len(year) == 4 {
			return date
		}
	}
	monthAndDay = strings.Replace(monthAndDay, sign, "-", 1)
	switch {
	case strings.HasSuffix(inURL, monthAndDay):
		return inURL
	case sign == ".": // more likely a price or a time
		return ""
	}
	return calendar.Latest(monthAndDay)
}

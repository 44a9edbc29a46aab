package lists

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Items returns each row's address, full title, date and further cells.
func (l *List) Items(p *page.Page, calendar fields.Calendar, names fields.Names) []document.Item {
	items := make([]document.Item, 0, len(l.Rows))
	seen := map[string]bool{"": true, p.URL: true}
	for _, row := range l.Rows {
		if address := p.Resolve(p.Links[row.Link].Href); !seen[address] {
			seen[address] = true
			item := document.Item{URL: address, Title: row.title(p, calendar), Date: row.Date}
			if cells := row.cells(p, calendar, names, item.Title); cells != nil {
				item.Fields = map[string][]string{"row": cells}
			}
			items = append(items, item)
		}
	}
	return items
}

func (r Row) title(p *page.Page, calendar fields.Calendar) string {
	link := p.Links[r.Link]
	anchor := &p.Elements[link.Element]
	title := page.Squeeze(p.TextOf(link.Element))
	if anchor.EndBlock-anchor.FirstBlock > 1 {
		title = headline(p, link.Element)
	}
	title = withoutDate(p, anchor, title, calendar)
	shown := strings.TrimRight(title, ".… ")
	for _, name := range [...]string{"title", "aria-label"} {
		full := page.Squeeze(page.Attr(anchor.Node, name))
		if len(full) > len(shown) && strings.HasPrefix(lexicon.Fold(full), lexicon.Fold(shown)) && lexicon.Look(moreWords(), full) == "" {
			return full
		}
	}
	if title == "" || lexicon.Look(moreWords(), title) != "" {
		beside := headline(p, r.Element)
		return strings.TrimSpace(withoutDate(p, &p.Elements[r.Element], strings.TrimSuffix(beside, title), calendar))
	}
	return title
}

// headline returns the heading of a card, or else its first line that is long enough for one.
func headline(p *page.Page, element int) string {
	e := &p.Elements[element]
	best := ""
	for _, b := range p.Blocks[e.FirstBlock:e.EndBlock] {
		text := p.Text[max(b.Start, e.Start):max(min(b.Start+len(b.Text), e.Stop), b.Start, e.Start)]
		if _, dated := fields.Date(text); dated && b.Size < 24 || strings.Trim(text, "0123456789-./ ") == "" || lexicon.Look(moreWords(), text) != "" {
			continue
		}
		if b.Heading > 0 || p.Near(b.Inner, p.Elements[b.Inner].Depth-e.Depth-1)&page.Title != 0 {
			return text
		}
		if lexicon.Size(best) < 24 && len(text) > len(best) {
			best = text
		}
	}
	return best
}

// withoutDate drops a date that has an element of its own at either end of a title.
func withoutDate(p *page.Page, e *page.Element, title string, calendar fields.Calendar) string {
	for _, run := range p.RunsIn(e.Start, e.Stop) {
		if text := p.Text[run.Start:run.Stop]; len(text) < 32 {
			if dates := calendar.Find(text); len(dates) == 1 && len(text)-(dates[0].End-dates[0].Start) <= 9 {
				title = strings.TrimSuffix(strings.TrimPrefix(title, text), text)
			}
		}
	}
	return strings.TrimSpace(title)
}

// readDates finds each row's date in its record or, in lists such as dl, between the records.
func (l *List) readDates(p *page.Page, calendar fields.Calendar) {
	calendar = l.settleOrder(p, calendar)
	l.Dated = 0
	for i := range l.Rows {
		if l.Rows[i].Date = l.Rows[i].date(p, calendar); l.Rows[i].Date != "" {
			l.Dated++
		}
	}
	if l.Dated*2 > len(l.Rows) || len(l.Rows) < 2 {
		return
	}
	before, current := true, ""
	// gap returns the dates between row i-1 and row i, at the end where they stand.
	gap := func(i int) []fields.DateSpan {
		from, to := p.Elements[l.Element].Start, p.Elements[l.Element].Stop
		if i > 0 {
			from = p.Elements[l.Rows[i-1].Element].Stop
		}
		if i < len(l.Rows) {
			to = p.Elements[l.Rows[i].Element].Start
		}
		if before {
			return calendar.Find(lexicon.Tail(p.Text[from:max(from, to)], 60))
		}
		return calendar.Find(lexicon.Head(p.Text[from:max(from, to)], 200))
	}
	before = len(gap(0)) > 0
	for i := range l.Rows {
		if !before {
			current = ""
			if dates := gap(i + 1); len(dates) > 0 {
				current = dates[0].ISO
			}
		} else if dates := gap(i); len(dates) > 0 {
			current = dates[len(dates)-1].ISO // a date may head several rows
		}
		if l.Rows[i].Date == "" && current != "" {
			l.Rows[i].Date = current
			l.Dated++
		}
	}
}

// settleOrder lets a date such as 03/25/2026 decide how the list's other dates are read.
func (l *List) settleOrder(p *page.Page, calendar fields.Calendar) fields.Calendar {
	text := lexicon.Head(p.TextOf(l.Element), 8000)
	for i := 2; i+4 < len(text); i++ {
		if text[i] != '/' && text[i] != '.' && text[i] != '-' || text[i+3] != text[i] || !isDigits(text[i+1:i+3]) || !isDigits(text[i-1:i]) || i > 2 && isDigits(text[i-3:i-1]) {
			continue
		}
		if first := text[i-2 : i]; isDigits(first) && first > "12" {
			calendar.MonthFirst = false
			break
		} else if text[i+1:i+3] > "12" {
			calendar.MonthFirst = true
			break
		}
	}
	return calendar
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// date prefers a full date on a short line, outside the title, to one in an excerpt.
func (r Row) date(p *page.Page, calendar fields.Calendar) string {
	record, anchor := &p.Elements[r.Element], &p.Elements[p.Links[r.Link].Element]
	for i := r.Element; i < min(record.End, r.Element+200); i++ {
		if e := &p.Elements[i]; e.Tag == atom.Time && e.Hints&page.Modified == 0 {
			if date, ok := fields.Date(page.Attr(e.Node, "datetime")); ok {
				return date
			}
		}
	}
	var text strings.Builder
	runs := p.RunsIn(record.Start, record.Stop)
	for _, run := range runs[:min(len(runs), 40)] {
		switch piece := p.Text[run.Start:run.Stop]; {
		case anchor.Start <= run.Start && run.Stop <= anchor.Stop && (lexicon.Size(piece) > 24 || len(piece) >= anchor.Stop-anchor.Start-1):
			piece = "|" // the title
			fallthrough
		case len(piece) <= 130:
			text.WriteString(piece)
			text.WriteByte(' ')
		default:
			text.WriteString(lexicon.Head(piece, 24))
			text.WriteString(" | ")
		}
	}
	dates := calendar.Find(text.String())
	for _, date := range dates {
		if !date.Inferred {
			return date.ISO
		}
	}
	dated := fields.DateInURL(p.Links[r.Link].Href)
	if len(dates) > 0 {
		if dated != "" && dated[4:] == dates[0].ISO[4:] {
			return dated
		}
		return dates[0].ISO
	}
	return partialDate(strings.Fields(text.String()), dated, calendar)
}

// partialDate reads "03-05" alone, or a calendar leaf such as "05" beside "2026-03".
func partialDate(words []string, inURL string, calendar fields.Calendar) string {
	for i, word := range words {
		word = strings.Trim(word, "[]()（）【】")
		switch {
		case len(word) == 7 && isDigits(word[:4]) && isDigits(word[5:]):
			for _, day := range words[max(i-1, 0):min(i+2, len(words))] {
				if date, ok := fields.Date(word + word[4:5] + day); ok && len(day) <= 2 {
					return date
				}
			}
		case len(word) == 5 && isDigits(word[:2]) && isDigits(word[3:]) && strings.Contains("-/.", word[2:3]):
			for _, year := range words[max(i-1, 0):min(i+2, len(words))] {
				if date, ok := fields.Date(year + word[2:3] + word); ok && len(year) == 4 {
					return date
				}
			}
			if strings.HasSuffix(inURL, word[:2]+"-"+word[3:]) {
				return inURL
			}
			if date := calendar.Latest(word[:2] + "-" + word[3:]); word[2] != '.' {
				return date
			}
		}
	}
	return ""
}

package lists

import (
	"strings"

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
		address := p.Resolve(p.Links[row.Link].Href)
		if seen[address] {
			continue
		}
		seen[address] = true
		item := document.Item{URL: address, Title: row.title(p, calendar), Date: row.Date}
		if cells := row.cells(p, calendar, names, item.Title); cells != nil {
			item.Fields = map[string][]string{"row": cells}
		}
		items = append(items, item)
	}
	return items
}

func (r Row) title(p *page.Page, calendar fields.Calendar) string {
	anchor := &p.Elements[r.anchor(p)]
	title := page.Squeeze(p.TextOf(r.anchor(p)))
	if anchor.Blocks() > 1 {
		title = headline(p, r.anchor(p))
	}
	title = withoutDate(p, anchor, title, calendar)
	if full := fullTitle(anchor, title); full != "" {
		return full
	}
	if title == "" || saysMore(title) {
		beside := strings.TrimSuffix(headline(p, r.Element), title)
		return withoutDate(p, &p.Elements[r.Element], beside, calendar)
	}
	return title
}

// fullTitle returns the link's tooltip, if that is its text before it was cut short.
func fullTitle(anchor *page.Element, title string) string {
	shown := strings.TrimRight(title, ".… ")
	for _, name := range [...]string{"title", "aria-label"} {
		full := page.Squeeze(page.Attr(anchor.Node, name))
		goesOn := len(full) > len(shown) && strings.HasPrefix(lexicon.Fold(full), lexicon.Fold(shown))
		if goesOn && !saysMore(full) {
			return full
		}
	}
	return ""
}

// headline returns the heading of a card, or else its first line that is long enough for one.
func headline(p *page.Page, element int) string {
	const headlineSize = 24
	card := &p.Elements[element]
	best := ""
	for _, b := range p.Blocks[card.FirstBlock:card.EndBlock] {
		start := max(b.Start, card.Start)
		text := p.Text[start:max(min(b.Stop(), card.Stop), start)]
		_, hasDate := fields.Date(text)
		isDate := hasDate && b.Size < headlineSize || strings.Trim(text, "0123456789-./ ") == ""
		if isDate || saysMore(text) {
			continue
		}
		depthInCard := p.Elements[b.Inner].Depth - card.Depth
		if b.Heading > 0 || p.Hinted(b.Inner, depthInCard-1, page.Title) {
			return text
		}
		if lexicon.Size(best) < headlineSize && len(text) > len(best) {
			best = text
		}
	}
	return best
}

// withoutDate drops a date that has an element of its own at either end of a title.
func withoutDate(p *page.Page, e *page.Element, title string, calendar fields.Calendar) string {
	const longestRun, longestRest = 31, 9 // bytes; the rest is a time or brackets
	for _, run := range p.RunsIn(e.Start, e.Stop) {
		text := p.TextOfRun(run)
		if len(text) > longestRun {
			continue
		}
		dates := calendar.Find(text)
		if len(dates) == 1 && len(text)-dates[0].Len() <= longestRest {
			title = strings.TrimSuffix(strings.TrimPrefix(title, text), text)
		}
	}
	return strings.TrimSpace(title)
}

package paging

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/weburl"
)

var yearLabel = pattern.New(`^\D{0,6}((?:19|20)\d\d)\D{0,8}$`)

// yearIn returns the year that a label such as "2023", "2023年" or "Año 2023" stands for, or "".
func yearIn(label string) string {
	if match := yearLabel.FindStringSubmatch(strings.TrimSpace(label)); match != nil {
		return match[1]
	}
	return ""
}

func newestYear(rows []document.Item) (year string) {
	for _, row := range rows {
		year = max(year, row.Date[:min(len(row.Date), len("2006"))])
	}
	return year
}

// oldestYear is past every year when no row has a date.
func oldestYear(rows []document.Item) string {
	year := "9999"
	for _, row := range rows {
		if row.Date != "" {
			year = min(year, row.Date[:len("2006")])
		}
	}
	return year
}

// yearChoice is a link or an option that chooses a year. Its address is empty when it takes a script or a form.
type yearChoice struct{ year, address string }

// otherYears returns the choices of year on a list's last page, if one is older than the list's own rows.
func (l *list) otherYears() []yearChoice {
	p := l.page.Page()
	if p == nil || l.Cursor.Depth > 0 || l.page.PageType != document.List {
		return nil
	}
	var choices []yearChoice
	for _, link := range p.Links {
		year, address := yearIn(p.TextOf(link.Element)), ""
		if year == "" {
			continue
		}
		address = p.Resolve(link.Href)
		isInChrome := p.Elements[link.Element].Within&(engine.Chrome|engine.Header) != 0
		if address != p.URL && (!isInChrome || isNear(address, p.URL)) {
			choices = append(choices, yearChoice{year, address})
		}
	}
	for node := range p.Root.Descendants() {
		if node.DataAtom != atom.Option && node.DataAtom != atom.Button {
			continue
		}
		choice := yearChoice{year: yearIn(engine.NodeText(node))}
		if value := engine.Attr(node, "value"); strings.ContainsAny(value, "/?.") {
			choice.address = p.Resolve(value)
		}
		if choice.year != "" && choice.address != p.URL {
			choices = append(choices, choice)
		}
	}
	if l.page.Scripts.Unknown {
		choices = append(choices, yearTabs(p)...)
	}
	oldest := oldestYear(l.page.Items)
	hasOlder := slices.ContainsFunc(choices, func(c yearChoice) bool { return c.year < oldest })
	if !hasOlder {
		return nil
	}
	return choices
}

// yearTabs returns the years that stand side by side in elements which only a script could make controls of.
func yearTabs(p *engine.Page) (choices []yearChoice) {
	const longestTab = 16
	yearOf := func(element int) string {
		e := &p.Elements[element]
		isTab := (e.Tag == atom.Li || e.Tag == atom.Span) && e.Links() == 0 && e.Stop-e.Start <= longestTab
		if !isTab || !isContent(e) {
			return ""
		}
		return yearIn(p.TextOf(element))
	}
	for i := range p.Elements {
		year, next := yearOf(i), p.Elements[i].End
		if year == "" || next == len(p.Elements) || p.Elements[next].Parent != p.Elements[i].Parent {
			continue
		}
		if other := yearOf(next); other != "" && other != year {
			choices = append(choices, yearChoice{year: year}, yearChoice{year: other})
		}
	}
	return choices
}

// periodLabel is a short label with a year in it, such as "Curso 2022-2023" or "Постановления за 2023 год".
var periodLabel = pattern.New(`^\D{0,30}(?:19|20)\d\d(?:[-/–.年]\d{1,4})?\D{0,8}$`)

// periodOptions returns the addresses behind the choices of a month or a term, where they take no script.
func periodOptions(p *engine.Page) (addresses []string) {
	for choice := range p.Root.Descendants() {
		if choice.DataAtom != atom.Select {
			continue
		}
		for option := range choice.Descendants() {
			label := engine.Squeeze(engine.NodeText(option))
			if option.DataAtom != atom.Option || !periodLabel.MatchString(label) || yearIn(label) != "" {
				continue
			}
			value := cmp.Or(engine.Attr(option, "value"), label)
			if strings.HasPrefix(value, "/") || strings.Contains(value, "?") || strings.Contains(value, "://") {
				addresses = append(addresses, p.Resolve(value))
			} else if isSentInAddress(choice) {
				addresses = append(addresses, withParameter(p.URL, engine.Attr(choice, "name"), value))
			}
		}
	}
	return addresses
}

// isNear reports whether an address lies in the folder of a list that is not at the site's top.
func isNear(address, list string) bool {
	base, _ := weburl.Parameters(list)
	folder := base[:strings.LastIndexByte(base, '/')+1]
	return strings.HasPrefix(address, base) || strings.HasPrefix(address, folder) && !weburl.IsRoot(folder)
}

// earlierYears returns the lists of other years that plain addresses lead to.
func (l *list) earlierYears() (addresses []string) {
	for _, choice := range l.otherYears() {
		if choice.address != "" {
			addresses = append(addresses, choice.address)
		}
	}
	return addresses
}

// hidesYears reports whether earlier years are behind a script or a form. Beside a list that has
// run through several years by itself, such a choice is only a filter.
func (l *list) hidesYears() bool {
	oldest := oldestYear(l.page.Items)
	isOneYear := l.Cursor.Page == 0 || l.Cursor.Newest <= oldest
	return isOneYear && slices.ContainsFunc(l.otherYears(), func(c yearChoice) bool { return c.address == "" && c.year < oldest })
}

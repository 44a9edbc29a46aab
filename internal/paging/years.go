package paging

import (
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
	oldest := oldestYear(l.page.Items)
	hasOlder := slices.ContainsFunc(choices, func(c yearChoice) bool { return c.year < oldest })
	if !hasOlder {
		return nil
	}
	return choices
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

package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
)

// Values returns what the field's rule finds within a node, each value once.
// The field's name gives the type where a selector does not: url, next and
// attachments are addresses, and text keeps its lines.
func (f Field) Values(p *Page, within *html.Node) []Match {
	for _, s := range f.Rule {
		kind := s.Type
		if kind == "" && (f.Name == "url" || f.Name == "next" || f.Name == "attachments") {
			kind = URL
		}
		if matches := s.values(p, within, kind, f.Name == "text"); len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// nodes applies the parts of a selector that pick places.
func (s *Selector) nodes(p *Page, within *html.Node) []Match {
	found := []Match{{Node: engine.Node{Node: within}}}
	if s.css != nil {
		found = nil
		for n := within; n != nil; n = engine.NextNode(n, within) {
			// A record is itself a match only when nothing in it is.
			if n != within && n.Type == html.ElementNode && s.css.Match(n) {
				found = append(found, Match{Node: engine.Node{Node: n}})
			}
		}
		if found == nil && within.Type == html.ElementNode && s.css.Match(within) {
			found = []Match{{Node: engine.Node{Node: within}}}
		}
	}
	if s.xpath != nil {
		var selected []Match
		for _, m := range found {
			for _, n := range s.xpath.Select(m.Node) {
				selected = append(selected, Match{Node: n})
			}
		}
		found = selected
	}
	if len(s.label) > 0 {
		found = p.beside(s.label, within, found)
	}
	if s.JSON != "" {
		var tops []*html.Node
		for _, m := range found {
			switch {
			case m.Type == html.DocumentNode && p.IsJSON:
				tops = append(tops, engine.TopElement(m.Node.Node))
			case m.Type == html.DocumentNode:
				tops = p.LinkedData()
			case p.IsJSON || !engine.Contains(p.Root, m.Node.Node):
				tops = append(tops, m.Node.Node)
			default:
				tops = append(tops, jsonIn(m.Text())...)
			}
		}
		found = nil
		for _, n := range walkJSON(tops, s.json) {
			found = append(found, Match{Node: engine.Node{Node: n}})
		}
	}
	return found
}

func (s *Selector) values(p *Page, within *html.Node, kind Type, keepLines bool) (matches []Match) {
	seen := map[string]bool{}
	add := func(m Match, text string) {
		for _, part := range s.parts(text) {
			m.Value, m.By = p.Convert(s.fill(tidy(part, keepLines)), kind), s
			if m.Value != "" && (!seen[m.Value] || keepLines || s.Nth != 0) {
				seen[m.Value], matches = true, append(matches, m)
			}
		}
	}
	if s.Automatic != "" {
		add(Match{}, *p.Automatic.Field(s.Automatic))
		return matches
	}
	for _, m := range s.nodes(p, within) {
		text := s.read(p, &m, kind)
		add(m, text)
		if s.Nth != 0 && len(matches) >= s.Nth {
			return matches[s.Nth-1 : s.Nth]
		}
	}
	if s.Nth != 0 {
		return nil
	}
	return matches
}

// read returns the text that a match stands for.
func (s *Selector) read(p *Page, m *Match, kind Type) string {
	if s.Attr != "" {
		return engine.Attr(m.Node.Node, s.Attr)
	}
	if isElement := m.Type == html.ElementNode && m.Attribute == 0; isElement && s.Regex+s.Template == "" {
		if kind == Date && m.DataAtom == atom.Time && engine.Attr(m.Node.Node, "datetime") != "" {
			return engine.Attr(m.Node.Node, "datetime")
		}
		if kind == URL {
			if link := p.linkOf(m.Node.Node); link != "" || p.ElementOf(m.Node.Node) != 0 && !strings.Contains(p.textOf(m), "://") {
				return link
			}
		}
	}
	text := p.textOf(m)
	// JSON and XML often hold a piece of HTML as a string.
	inData := s.JSON != "" || p.Text == ""
	if inData && kind != URL && s.Regex == "" && mayBeHTML(text) {
		if fragment, err := engine.ParsePage([]byte(strings.ReplaceAll(text, "\n", "<br>")), "", ""); err == nil {
			return fragment.Text
		}
	}
	return text
}

func (s *Selector) parts(text string) (parts []string) {
	if s.regex == nil {
		return []string{text}
	}
	for _, groups := range s.regex.FindAllStringSubmatch(strings.TrimSpace(text), -1) {
		parts = append(parts, cmp.Or(groups[min(1, len(groups)-1):]...))
	}
	return parts
}

func (s *Selector) fill(value string) string {
	if s.Template == "" || value == "" {
		return value
	}
	return strings.ReplaceAll(s.Template, "{}", value)
}

func tidy(text string, keepLines bool) string {
	if !keepLines {
		return engine.Squeeze(text)
	}
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = engine.Squeeze(lines[i])
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Convert returns a text as a value of a type, or "" if it holds none.
func (p *Page) Convert(value string, kind Type) string {
	switch kind {
	case Date:
		return p.DayOf(value)
	case Number:
		return numberIn(value, p.Automatic.Lang)
	case URL:
		return p.Resolve(value)
	}
	return value
}

// DayOf returns the first date in a text, or the day in UTC of a Unix time, as YYYY-MM-DD.
func (p *Page) DayOf(text string) string {
	if stamp, err := strconv.ParseInt(text, 10, 64); err == nil && (len(text) == 10 || len(text) == 13) {
		if len(text) == 13 {
			stamp /= 1000
		}
		if p.Automatic.Lang == "zh" { // one zone holds in all of China
			stamp += 8 * 3600
		}
		return time.Unix(stamp, 0).UTC().Format(time.DateOnly)
	}
	if dates := p.Calendar.Find(text); len(dates) > 0 {
		return dates[0].ISO
	}
	day, _ := fields.Date(text)
	return day
}

var figure = pattern.New(`(?:^-|\s-)?\d+(?:[ '’]\d{3}\b|[.,]\d+)*`)

// numberIn returns the first number in a text. The last separator is the decimal
// one unless it repeats, or three digits follow it and the language groups with it.
func numberIn(text, language string) string {
	number := strings.NewReplacer(" ", "", "'", "", "’", "").Replace(figure.FindString(text))
	ungroup := strings.NewReplacer(".", "", ",", "")
	last := strings.LastIndexAny(number, ".,")
	if last < 0 {
		return number
	}
	whole, separator, fraction := number[:last], number[last:last+1], number[last+1:]
	grouping := map[string]string{"": ",", "en": ",", "zh": ",", "ru": " "}[language]
	isLoneGroup := len(fraction) == 3 && !strings.ContainsAny(whole, ".,") && strings.Trim(whole, "-0") != ""
	if strings.Contains(whole, separator) || isLoneGroup && separator == cmp.Or(grouping, ".") {
		return ungroup.Replace(number)
	}
	return ungroup.Replace(whole) + "." + fraction
}

func mayBeHTML(text string) bool {
	return strings.Contains(text, "</") || strings.Contains(text, "<br") || strings.Contains(text, "&")
}

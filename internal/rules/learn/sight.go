package learn

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/rules"
)

// index is a page's text in folded form, in which values are looked for.
type index struct {
	folded string
	// offsets gives, for each byte of folded, that of its character in the page's text.
	offsets []int32
}

func newIndex(p *rules.Page) *index {
	var folded []byte
	var offsets []int32
	for at, r := range p.Text {
		if r >= utf8.RuneSelf {
			folded = append(folded, engine.Fold(string(r))...)
		} else if isWordy(r) {
			folded = append(folded, byte(unicode.ToLower(r)))
		}
		for len(offsets) < len(folded) {
			offsets = append(offsets, int32(at))
		}
	}
	return &index{string(folded), offsets}
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// sighting is a place where a value stands: a part of the page's text, or a node that is not shown.
type sighting struct {
	start, stop int
	node        *html.Node
	// kind is the type as which the text there gives the value.
	kind rules.Type
}

// mostSightings bounds the work on a value that a page repeats.
const mostSightings = 24

func (t *task) sightings(e *example, value string) []sighting {
	p := e.Page
	scope := p.Elements[p.ElementOf(e.scope())]
	var all []sighting
	switch t.kind {
	case rules.Date:
		for _, b := range p.Blocks[scope.FirstBlock:scope.EndBlock] {
			for _, date := range p.Calendar.Find(engine.Head(b.Text, 400)) {
				if date.ISO == value {
					all = append(all, sighting{start: b.Start + date.Start, stop: b.Start + date.End, kind: rules.Date})
				}
			}
		}
	case rules.Number:
		for _, run := range p.Runs[p.RunAt(scope.Start):p.RunAt(scope.Stop)] {
			if text := p.Text[run.Start:run.Stop]; p.Convert(text, rules.Number) == value {
				all = append(all, sighting{start: run.Start + strings.IndexFunc(text, unicode.IsDigit), stop: run.Stop, kind: rules.Number})
			}
		}
	default:
		all = e.shown(value)
		if first, _, hasLines := strings.Cut(value, "\n"); hasLines {
			all = append(all, e.shown(first)...)
		}
	}
	all = slices.DeleteFunc(all, func(s sighting) bool { return s.start < scope.Start || s.stop > scope.Stop })
	// A value that has a text node to itself is likelier the field than a mention of it.
	slices.SortStableFunc(all, func(a, b sighting) int { return e.surplus(a) - e.surplus(b) })
	return append(all[:min(len(all), mostSightings)], t.unshown(e, value)...)
}

// surplus is how much else the text nodes of a sighting hold, in steps of a short label's length.
func (e *example) surplus(s sighting) int {
	p := e.Page
	return (s.start - p.Runs[p.RunAt(s.start)].Start + p.Runs[p.RunAt(s.stop-1)].Stop - s.stop) / 16
}

// shown finds a value in the text, as whole words.
func (e *example) shown(value string) (all []sighting) {
	text, folded := e.Page.Text, engine.Fold(value)
	if folded == "" {
		return nil
	}
	lead, trail := value[:max(strings.IndexFunc(value, isWordy), 0)], value[len(strings.TrimRightFunc(value, func(r rune) bool { return !isWordy(r) })):]
	for from := 0; ; {
		at := strings.Index(e.folded[from:], folded)
		if at < 0 {
			return all
		}
		from += at + len(folded)
		start, last := int(e.offsets[from-len(folded)]), int(e.offsets[from-1])
		_, size := utf8.DecodeRuneInString(text[last:])
		if !e.isBoundary(start) || !e.isBoundary(last+size) {
			continue
		}
		s := sighting{start: start, stop: last + size}
		lead = strings.TrimLeft(lead, ": ")
		if strings.HasSuffix(text[:start], lead) {
			s.start -= len(lead)
		}
		if strings.HasPrefix(text[s.stop:e.Page.Runs[e.Page.RunAt(last)].Stop], trail) {
			s.stop += len(trail)
		}
		all = append(all, s)
	}
}

func (e *example) isBoundary(at int) bool {
	p := e.Page
	before, _ := utf8.DecodeLastRuneInString(p.Text[:at])
	after, _ := utf8.DecodeRuneInString(p.Text[at:])
	insideWord := isWordy(before) && isWordy(after) && !engine.IsHan(before) && !engine.IsHan(after)
	return !insideWord || p.Runs[p.RunAt(at)].Start == at
}

// unshown finds a value in meta tags, links, times and data.
func (t *task) unshown(e *example, value string) (all []sighting) {
	p := e.Page
	kind := t.kind
	gives := func(text string) bool {
		if kind != "" {
			return len(text) < 2000 && p.Convert(engine.Squeeze(text), kind) == value
		}
		return len(text) < 3*len(value)+50 && t.closeness(html.UnescapeString(text), []string{value}) == 1
	}
	tops := []*html.Node{e.scope()}
	if e.Within == nil {
		tops = append(tops, p.LinkedData()...)
	}
	for i, top := range tops {
		for n := top; n != nil; n = engine.NextNode(n, top) {
			switch href := engine.Attr(n, "href"); {
			case n.Type == html.TextNode && (i > 0 || p.Text == "") && gives(n.Data):
				all = append(all, sighting{node: n.Parent, kind: kind})
			case n.DataAtom == atom.Meta && gives(engine.Attr(n, "content")), n.DataAtom == atom.Time && kind == rules.Date && gives(engine.Attr(n, "datetime")):
				all = append(all, sighting{node: n, kind: kind})
			case n.DataAtom == atom.Title && kind == "" && strings.Contains(engine.Squeeze(engine.NodeText(n)), value):
				all = append(all, sighting{node: n})
			case href != "" && strings.Contains(value, "/") && p.Resolve(strings.TrimSpace(href)) == value:
				all = append(all, sighting{node: n, kind: rules.URL})
			}
		}
	}
	return all[:min(len(all), mostSightings)]
}

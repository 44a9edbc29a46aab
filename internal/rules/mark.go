package rules

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
)

// Mark is what stays the same about a field from page to page, until the site is redesigned.
type Mark struct {
	// Place is a hash of the tags and classes around the value, and of its label.
	Place uint32 `json:"place"`
	// Label is a hash of the label alone, or 0.
	Label uint32 `json:"label,omitempty"`
	Shape Shape  `json:"shape"`
	// Automatic is set when no rule gave the value.
	Automatic bool `json:"automatic,omitempty"`
}

// Shape is the rough form of a value.
type Shape string

// The shapes.
const (
	DateShape   Shape = "date"
	FigureShape Shape = "figure"
	WordsShape  Shape = "words"
)

// ShapeOf tells dates and values that are largely digits from other text.
func ShapeOf(value string) Shape {
	const longest = 48
	if len(value) > longest || !strings.ContainsFunc(value, unicode.IsDigit) {
		return WordsShape
	}
	if _, isDate := fields.Date(value); isDate {
		return DateShape
	}
	digits := len(value) - len(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, value))
	if 4*digits >= len([]rune(value)) {
		return FigureShape
	}
	return WordsShape
}

// MarkOf returns the mark of a field's match.
func (p *Page) MarkOf(name string, m Match) Mark {
	mark, place := Mark{Shape: WordsShape}, fnv.New32a()
	// A heading or a body has no label, and may say anything.
	if name != "title" && name != "text" {
		mark.Shape = ShapeOf(m.Value)
		if label := engine.Fold(p.labelOf(m)); label != "" {
			place.Write([]byte(label))
			mark.Label = place.Sum32()
		}
	}
	const ancestors = 6
	for n, depth := m.Node.Node, 0; n != nil && n.Data != "body" && depth < ancestors; n = n.Parent {
		if n.Type == html.ElementNode {
			depth++
			place.Write([]byte("/" + n.Data + engine.Attr(n, "name") + engine.Attr(n, "property")))
			for class := range strings.FieldsSeq(engine.Attr(n, "class")) {
				if !strings.ContainsAny(class, "0123456789") && !slices.Contains(passing, class) {
					place.Write([]byte("." + class))
				}
			}
		}
	}
	mark.Place = place.Sum32()
	return mark
}

// labelOf returns the label before a match, if it is surely one or has a small element to share with the value.
func (p *Page) labelOf(m Match) string {
	if m.Node.Node == nil {
		return ""
	}
	p.Locate(&m)
	if m.Stop <= m.Start {
		return ""
	}
	text := p.Text[m.Start:m.Stop]
	if at := strings.Index(text, m.Value); at >= 0 {
		m.Start += at
	} else if colon := labelEnd(text); colon >= 0 {
		m.Start += colon
	}
	label, sure := p.LabelBefore(m.Start)
	run := p.RunAt(m.Start)
	if sure || label == "" || run == 0 || run == len(p.Runs) {
		return label
	}
	pair := &p.Elements[p.Common(p.Runs[run-1].Element, p.Runs[run].Element)]
	if strings.ContainsFunc(label, unicode.IsDigit) || pair.Start < p.Runs[run-1].Start-1 || pair.Stop > m.Stop {
		return ""
	}
	return label
}

var generated = pattern.New(`\d{3}|\d\D+\d|\d[a-zA-Z]{2}|[A-Z]{2}[a-z]*[A-Z]|[a-z][A-Z][a-z]?[A-Z]|[A-Z][a-z][A-Z][a-z]?$|^(?:css|sc|jsx|svelte|emotion|ng|_)[-_]|__[\w-]*\d|[^\pL\pN_-]|^[-\d]|(?i:[bcdfghjklmnpqrstvwxz]{6})`)

// IsStable reports whether a class or id looks chosen by a person, and not made by a tool or for one page.
func IsStable(name string) bool {
	if name == "" || len(name) > 48 {
		return false
	}
	return !strings.ContainsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }) && len(name) < 6 || !generated.MatchString(name)
}

// passing lists the classes that tell of a state or a position.
var passing = strings.Fields("odd even first last active current selected on hover clearfix clear cf")

// StableClasses returns an element's stable classes.
func StableClasses(n *html.Node) []string {
	return slices.DeleteFunc(strings.Fields(engine.Attr(n, "class")), func(class string) bool { return !IsStable(class) || slices.Contains(passing, class) })
}

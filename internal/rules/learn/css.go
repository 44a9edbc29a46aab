package learn

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/rules"
)

// way is a CSS selector that reaches an element, and its cost.
type way struct {
	css  string
	cost float64
}

// namingAttributes are those that say what an element is.
var namingAttributes = strings.Fields("itemprop property rel name data-testid data-test data-qa data-field data-component role")

// names returns the ways to an element by its own stable names.
func (t *task) names(n *html.Node) (ways []way) {
	add := func(css, name string, cost float64) {
		// A name that spells a value, such as "team-boston", is this page's alone.
		for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' || r == '_' }) {
			if len(word) > 3 && t.data[engine.Fold(word)] {
				return
			}
		}
		if !t.data[engine.Fold(name)] && !strings.Contains(n.Data, ":") {
			ways = append(ways, way{css, cost - t.affinity(name)})
		}
	}
	if id := engine.Attr(n, "id"); rules.IsStable(id) {
		add("#"+id, id, 2)
	} else if ending := id[strings.LastIndexByte(id, '_')+1:]; len(ending) > 5 && rules.IsStable(ending) { // as server controls number their ids
		add(fmt.Sprintf("[id$='%s']", ending), ending, 2.4)
	}
	classes := rules.StableClasses(n)
	for _, class := range classes[:min(len(classes), 4)] {
		add(n.Data+"."+class, class, 2.2+0.2*float64(len(classes)-1))
	}
	for _, key := range namingAttributes {
		if value := engine.Attr(n, key); rules.IsStable(strings.NewReplacer(":", "", " ", "").Replace(value)) {
			add(fmt.Sprintf("%s[%s='%s']", n.Data, key, value), value, 2)
		}
	}
	if link, err := url.Parse(engine.Attr(n, "href")); err == nil && n.DataAtom == atom.A {
		if folders := strings.Split(link.Path, "/"); len(folders) > 2 && rules.IsStable(folders[1]) && t.affinity(folders[1]) > 0 {
			add(fmt.Sprintf("a[href*='/%s/']", folders[1]), folders[1], 3.2)
		}
	}
	if n.DataAtom == atom.H1 {
		ways = append(ways, way{"h1", 1.5})
	}
	return ways
}

// ways returns the ways to an element: by its names, below a named ancestor, or after a named sibling.
func (t *task) ways(e *example, n *html.Node) []way {
	named := t.names(n)
	bare := way{n.Data, 4}
	if slices.Contains([]atom.Atom{atom.H2, atom.H3, atom.Time, atom.Address, atom.Article, atom.Main, atom.Caption}, n.DataAtom) || e.Within != nil {
		bare.cost = 3
	}
	own := append(slices.Clone(named), bare)
	ways := append(named, way{bare.css, bare.cost + 1.5})
	if n == e.Within {
		return ways
	}
	if sibling := previousElement(n); sibling != nil {
		for _, before := range t.names(sibling) {
			ways = append(ways, way{before.css + " + " + n.Data, before.cost + 2.5})
		}
	}
	const farthest, mostAnchors = 8, 3
	path, placed, anchors := n.Data, n.Data+position(n), 0
	inScope := func(n *html.Node) bool {
		return n != nil && n.Type == html.ElementNode && engine.Contains(e.scope(), n)
	}
	for above, distance := n.Parent, 1; distance <= farthest && anchors < mostAnchors && inScope(above); above, distance = above.Parent, distance+1 {
		names := t.names(above)
		if above == e.Within {
			names = []way{{above.Data, 2}}
		}
		for _, anchor := range names[:min(len(names), 3)] {
			far := 0.4*(anchor.cost-2) + 0.15*float64(distance) + 0.3*float64(anchors)
			for _, last := range own {
				ways = append(ways, way{anchor.css + " " + last.css, last.cost + far - 0.3*(last.cost-2) + 0.3})
			}
			if distance <= 4 {
				ways = append(ways, way{anchor.css + " > " + path, 4 + far}, way{anchor.css + " > " + placed, 5 + far + 0.7*float64(strings.Count(placed, ":"))})
			}
		}
		if len(names) > 0 {
			anchors++
		}
		path, placed = above.Data+" > "+path, above.Data+position(above)+" > "+placed
	}
	return ways
}

func previousElement(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; {
		n = n.PrevSibling
	}
	return n
}

// position tells an element from its siblings of the same tag, if it has any.
func position(n *html.Node) string {
	nth, count := 0, 0
	for sibling := range n.Parent.ChildNodes() {
		if sibling.Type == html.ElementNode && sibling.Data == n.Data {
			count++
			if sibling == n {
				nth = count
			}
		}
	}
	if count == 1 {
		return ""
	}
	return fmt.Sprintf(":nth-of-type(%d)", nth)
}

// Package page parses HTML once and lays it out flat: one text, cut into
// blocks, with the elements, links and images that cover it. Every later step
// of extraction reads these slices and never walks the tree again.
package page

import (
	"net/url"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/pattern"
)

// Page is a parsed page. Its slices are in document order and refer to one
// another by index.
type Page struct {
	// Root is the whole tree, scripts and comments included.
	Root *html.Node
	// URL is the page's address, or the one that it declares when none was given.
	URL string
	// Title is the text of the title element, and Lang the declared language tag in lower case.
	Title, Lang string
	// Text holds the blocks, one a line.
	Text string

	// Elements[0] stands for the document.
	Elements []Element
	Blocks   []Block
	Runs     []Run
	Links    []Link
	// Images and Frames index Elements. Frames include embedded objects.
	Images, Frames []int
	// Handlers indexes the elements that have an onclick attribute.
	Handlers    []int
	Meta        []Meta
	LockedBoxes []LockedBox
	// Scripts holds the script elements, inline or not.
	Scripts []*html.Node
	// HasPassword is set when a form asks for a password.
	HasPassword bool

	base *whatwg.Url
	// encodeQuery is nil on a page that was not parsed from bytes.
	encodeQuery func(query string) string
}

// Element is an element that may be shown.
type Element struct {
	Node      *html.Node
	Class, ID string
	Tag       atom.Atom
	// Hints is what the element's own tag and names suggest. Within adds those
	// of its ancestors, except for wrappers around most of the page.
	Hints, Within Hint
	// Hidden is set when it or an ancestor is styled or marked as not shown.
	Hidden bool
	// Parent is 0 at the top. The descendants are the elements before End.
	Parent, End, Depth int
	// Start and Stop bound its part of Page.Text.
	Start, Stop int
	// It overlaps Blocks[FirstBlock:EndBlock] and holds Links[FirstLink:EndLink].
	FirstBlock, EndBlock, FirstLink, EndLink int
}

// Block is a line of the page: a paragraph, heading, cell or list item, or a
// part of one between line breaks.
type Block struct {
	Text string
	// Start is the offset of Text in Page.Text.
	Start int
	// Element is the nearest block-level element, and Inner the smallest
	// element that holds all of the text.
	Element, Inner int
	// Size is the length by lexicon.Size; Linked and Bold are parts of it.
	Size, Linked, Bold int
	// Heading is 1 to 6 inside a heading.
	Heading int
	// Cell is the table cell that holds the block, or 0.
	Cell int
	// Its text nodes are Runs[FirstRun:EndRun].
	FirstRun, EndRun int
}

// Run is the part of Page.Text that one text node gave.
type Run struct{ Start, Stop, Element int }

// Link is an anchor. Href is as written, and may be empty.
type Link struct {
	Href    string
	Element int
}

// Meta is a meta tag, a link element (named "link:" and its rel) or a
// microdata value in a meta tag. Name is in lower case.
type Meta struct {
	Name, Content string
	Node          *html.Node
}

// TextOf returns an element's text, with a line break between blocks.
func (p *Page) TextOf(element int) string {
	e := &p.Elements[element]
	return strings.TrimSpace(p.Text[e.Start:e.Stop])
}

// Contains reports whether inner is outer or lies within it.
func (p *Page) Contains(outer, inner int) bool {
	return outer <= inner && inner < p.Elements[outer].End
}

// Common returns the smallest element that contains both a and b.
func (p *Page) Common(a, b int) int {
	for !p.Contains(a, b) {
		a = p.Elements[a].Parent
	}
	return a
}

// Children iterates over the child elements of parent.
func (p *Page) Children(parent int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for child := parent + 1; child < p.Elements[parent].End && yield(child); {
			child = p.Elements[child].End
		}
	}
}

// Near returns the hints of an element and of its closest ancestors.
func (p *Page) Near(element, ancestors int) Hint {
	var hints Hint
	for ; ancestors >= 0; ancestors-- {
		hints |= p.Elements[element].Hints
		element = p.Elements[element].Parent
	}
	return hints
}

// FindMeta returns the first of the named meta tags that has content.
func (p *Page) FindMeta(names ...string) Meta {
	for _, name := range names {
		for _, meta := range p.Meta {
			if meta.Name == name {
				return meta
			}
		}
	}
	return Meta{}
}

// isNormal matches the plainest of the addresses that the URL standard leaves as they are. Parsing one takes microseconds.
var isNormal = pattern.New(`^https?://(?:[a-z0-9]+(?:-[a-z0-9]+)*\.)+[a-z]+/(?:[\w-][\w.-]*/?)*(?:\?[\w=&.-]+)?$`)

// Resolve makes href absolute as a browser would, without its fragment. It
// returns "" for what is not an HTTP address. On a page with no address, a
// relative href stays as it is.
func (p *Page) Resolve(href string) string {
	if !Navigates(href) {
		return ""
	}
	if isNormal.MatchString(href) {
		return href
	}
	if path, query, ok := strings.Cut(href, "?"); ok && p.encodeQuery != nil && len(query) > utf8.RuneCountInString(query) {
		href = path + "?" + p.encodeQuery(query)
	}
	parse := whatwg.Parse
	if p.base != nil {
		parse = p.base.Parse
	}
	u, err := parse(href)
	switch {
	case err != nil && p.base == nil && !strings.Contains(href, "://"):
		return href
	case err != nil || u.Scheme() != "http" && u.Scheme() != "https":
		return ""
	}
	// A fragment that is a path is a script's route, and names a page.
	route := strings.HasPrefix(u.Fragment(), "/") || strings.HasPrefix(u.Fragment(), "!/")
	address := u.Href(!route)
	// A name in another script stays readable, as the page wrote it.
	if len(href) > utf8.RuneCountInString(href) && !strings.Contains(href, "%") && !strings.Contains(p.URL, "%") {
		if readable, err := url.PathUnescape(strings.ReplaceAll(address, "%20", "%2520")); err == nil && !strings.ContainsAny(readable, "\"<>`") {
			return readable
		}
	}
	return address
}

// Navigates reports whether href may lead to another page.
func Navigates(href string) bool {
	if href == "" || href[0] == '#' {
		return strings.HasPrefix(href, "#/") || strings.HasPrefix(href, "#!/")
	}
	scheme, _, hasColon := strings.Cut(href, ":")
	return !hasColon || strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http") || strings.ContainsAny(scheme, "/?")
}

// Attr returns the value of an attribute, or "".
func Attr(n *html.Node, name string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == name {
			return n.Attr[i].Val
		}
	}
	return ""
}

// XPath returns the absolute path of an element, or "" for nil.
func XPath(n *html.Node) string {
	if n == nil || n.Type != html.ElementNode {
		return ""
	}
	position := 1
	for sibling := n.PrevSibling; sibling != nil; sibling = sibling.PrevSibling {
		if sibling.Type == html.ElementNode && sibling.Data == n.Data {
			position++
		}
	}
	return XPath(n.Parent) + "/" + nameTest(n) + "[" + strconv.Itoa(position) + "]"
}

func nameTest(n *html.Node) string {
	if strings.Contains(n.Data, ":") {
		return "*[name()='" + n.Data + "']"
	}
	return n.Data
}

// ElementAt returns the element of a tree for which XPath gives a path, or nil.
func ElementAt(root *html.Node, path string) *html.Node {
	n := root
	for step := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
		bracket := strings.LastIndexByte(step, '[')
		if bracket < 0 || n == nil {
			return nil
		}
		position, _ := strconv.Atoi(strings.TrimSuffix(step[bracket+1:], "]")) // no element is at 0
		n = childAt(n, step[:bracket], position)
	}
	return n
}

func childAt(parent *html.Node, name string, position int) *html.Node {
	for child := range parent.ChildNodes() {
		if child.Type != html.ElementNode || nameTest(child) != name {
			continue
		}
		position--
		if position == 0 {
			return child
		}
	}
	return nil
}

// Squeeze trims s and turns each run of white space into one space.
func Squeeze(s string) string {
	s = strings.TrimSpace(s)
	afterSpace := false
	for _, r := range s {
		isSpace := unicode.IsSpace(r)
		if isSpace && (afterSpace || r != ' ') {
			return strings.Join(strings.Fields(s), " ")
		}
		afterSpace = isSpace
	}
	return strings.Clone(s) // a part of a page would keep all of it alive
}

// HostEndsIn reports whether the page's host is in one of the domains. A domain
// that ends in a dot, such as "gov.", also matches below a country's.
func (p *Page) HostEndsIn(domains []string) bool {
	if p.base == nil {
		return false
	}
	host := "." + p.base.Hostname()
	return slices.ContainsFunc(domains, func(domain string) bool {
		return strings.HasSuffix(host, "."+strings.TrimSuffix(domain, ".")) || strings.HasSuffix(host[:max(len(host)-2, 0)], "."+domain) && strings.HasSuffix(domain, ".")
	})
}

// IsOnSite reports whether a link stays on the page's host.
func (p *Page) IsOnSite(href string) bool {
	address, err := url.Parse(p.Resolve(href))
	return err == nil && (address.Host == "" || p.base != nil && address.Host == p.base.Host())
}

// RunsIn returns the runs that overlap a part of Text.
func (p *Page) RunsIn(start, stop int) []Run {
	first := sort.Search(len(p.Runs), func(i int) bool { return p.Runs[i].Stop > start })
	rest := p.Runs[first:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= stop })]
}

// Blocks returns how many blocks the element overlaps.
func (e *Element) Blocks() int { return e.EndBlock - e.FirstBlock }

// Links returns how many links the element holds.
func (e *Element) Links() int { return e.EndLink - e.FirstLink }

// Bytes returns the length of the element's text.
func (e *Element) Bytes() int { return e.Stop - e.Start }

// In reports whether the element, or an ancestor, has one of the roles.
func (e *Element) In(roles Hint) bool { return e.Within&roles != 0 }

// IsCell reports whether the element is a table's cell.
func (e *Element) IsCell() bool { return e.Tag == atom.Td || e.Tag == atom.Th }

// Stop returns the offset in Page.Text at which the block ends.
func (b *Block) Stop() int { return b.Start + len(b.Text) }

// Runs returns how many text nodes the block has.
func (b *Block) Runs() int { return b.EndRun - b.FirstRun }

// IsLink reports whether all of the block's text is linked.
func (b *Block) IsLink() bool { return b.Linked == b.Size }

// IsBold reports whether all of the block's text is bold.
func (b *Block) IsBold() bool { return b.Bold == b.Size }

// IsMainHeading reports whether the block is a heading of the first or second level.
func (b *Block) IsMainHeading() bool { return b.Heading == 1 || b.Heading == 2 }

// Inner returns the smallest element that holds all of a block's text.
func (p *Page) Inner(block int) *Element { return &p.Elements[p.Blocks[block].Inner] }

// Outer returns a block's nearest block-level element.
func (p *Page) Outer(block int) *Element { return &p.Elements[p.Blocks[block].Element] }

// TextOfRun returns a run's text.
func (p *Page) TextOfRun(run Run) string { return p.Text[run.Start:run.Stop] }

// Hinted reports whether an element, or one of its closest ancestors, has one of the roles.
func (p *Page) Hinted(element, ancestors int, roles Hint) bool {
	return p.Near(element, ancestors)&roles != 0
}

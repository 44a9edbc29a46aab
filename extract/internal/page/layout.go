package page

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

// layout is the state of the one walk over the tree.
type layout struct {
	*Page
	text   []byte
	open   Block // the block being written; it has begun once it has a run
	space  bool  // white space is due before the next character
	hints  *hintCache
	styles styleSheets
}

// setting is what an element inherits.
type setting struct {
	element, block, cell, heading      int
	linked, bold, raised, preformatted bool
	locked                             bool // inside a disabled fieldset
}

func layOut(p *Page) {
	elements, texts, bytes := measure(p.Root)
	l := layout{Page: p, text: make([]byte, 0, bytes), hints: hintCaches.Get().(*hintCache)}
	defer hintCaches.Put(l.hints)
	p.Elements = append(make([]Element, 0, elements+1), Element{Node: p.Root})
	p.Runs = make([]Run, 0, texts)
	p.Blocks = make([]Block, 0, texts*2/3)
	p.Links = make([]Link, 0, elements/4)
	l.children(p.Root, setting{})
	l.endBlock()
	l.leave(0)

	p.Text = string(l.text)
	for i := range p.Blocks {
		b := &p.Blocks[i]
		b.Text = p.Text[b.Start:p.Runs[b.EndRun-1].Stop]
	}
	for i := 1; i < len(p.Elements); i++ {
		e := &p.Elements[i]
		e.Within = p.Elements[e.Parent].Within
		// "has-sidebar" on a wrapper says nothing of the article inside it.
		if (e.Stop-e.Start)*10 <= len(p.Text)*6 || e.Tag == atom.Nav || e.Tag == atom.Footer {
			e.Within |= e.Hints
		}
	}
}

// measure counts what a tree holds, so that each slice is allocated once.
func measure(root *html.Node) (elements, texts, bytes int) {
	for n := root.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if size := len(skipSpace(n.Data)); size > 0 {
				texts, bytes = texts+1, bytes+size+1
			}
		case n.Type == html.ElementNode && !isMute(n):
			e, t, b := measure(n)
			elements, texts, bytes = elements+e+1, texts+t, bytes+b
		}
	}
	return elements, texts, bytes
}

func (l *layout) children(parent *html.Node, s setting) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.ElementNode:
			l.element(n, s)
		case n.Type != html.TextNode:
		case s.preformatted:
			for line := range strings.Lines(n.Data) {
				l.write(line, s)
				if strings.HasSuffix(line, "\n") {
					l.endBlock()
				}
			}
		case s.raised && !l.space:
			l.write(lexicon.Superscript(l.text, n.Data), s)
		default:
			l.write(n.Data, s)
		}
	}
}

// isHiddenInLine reports whether an element is such as a tooltip or a counter, within a line that is shown.
func (l *layout) isHiddenInLine(element int) bool {
	e := &l.Elements[element]
	return e.Hidden && !l.Elements[e.Parent].Hidden && l.open.EndRun > 0
}

func (l *layout) element(n *html.Node, s setting) {
	if isBox(n) && (s.locked || isLocked(n)) {
		l.lockedBox(n, s.element)
		return
	}
	if isMute(n) {
		l.note(n)
		return
	}
	if n.DataAtom == atom.Br {
		l.endBlock()
		return
	}
	block := isBlock(n.DataAtom)
	if block {
		l.endBlock()
	}
	index := l.enter(n, s.element)
	s.element = index
	if block {
		s.block = index
	} else if l.isHiddenInLine(index) {
		l.leave(index)
		return
	}
	switch n.DataAtom {
	case atom.Html:
		l.Lang = strings.ToLower(strings.TrimSpace(Attr(n, "lang")))
	case atom.A, atom.Area:
		href := strings.TrimSpace(Attr(n, "href"))
		if !Navigates(href) {
			href = cmp.Or(literalTarget(href), literalTarget(Attr(n, "onclick")), Attr(n, "data-href"), href)
		}
		l.Links = append(l.Links, Link{href, index})
		s.linked = s.linked || href != ""
	case atom.Li, atom.Tr:
		if href := literalTarget(Attr(n, "onclick")); href != "" {
			l.Links, s.linked = append(l.Links, Link{href, index}), true
		}
	case atom.Img:
		l.Images = append(l.Images, index)
	case atom.Iframe, atom.Frame, atom.Embed, atom.Object:
		l.Frames = append(l.Frames, index)
	case atom.Input:
		l.HasPassword = l.HasPassword || strings.EqualFold(Attr(n, "type"), "password")
	case atom.Fieldset:
		s.locked = s.locked || isLocked(n)
	case atom.B, atom.Strong, atom.Dt:
		s.bold = true
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		s.heading = int(n.Data[1] - '0')
	case atom.Td, atom.Th:
		s.cell, s.bold = index, n.DataAtom == atom.Th
	case atom.Sup:
		s.raised = true
	case atom.Pre:
		s.preformatted = true
	}
	if n.DataAtom != atom.Iframe {
		l.children(n, s)
	}
	if block {
		l.endBlock()
	}
	l.leave(index)
}

func (l *layout) enter(n *html.Node, parent int) int {
	e := Element{
		Node: n, Tag: n.DataAtom, Hints: tagHint(n.DataAtom), Parent: parent, Depth: l.Elements[parent].Depth + 1,
		Hidden: l.Elements[parent].Hidden, Start: len(l.text), FirstBlock: len(l.Blocks), FirstLink: len(l.Links),
	}
	for i := range n.Attr {
		switch value := n.Attr[i].Val; n.Attr[i].Key {
		case "class":
			e.Class = value
		case "id":
			e.ID = value
		case "role", "itemprop":
			e.Hints |= l.hints.of(value)
		case "onclick":
			l.Handlers = append(l.Handlers, len(l.Elements))
		case "hidden":
			e.Hidden = true
		case "aria-hidden":
			if value == "true" {
				e.Hints |= Unseen
			}
		case "style":
			e.Hidden = e.Hidden || hidingStyle.MatchString(value)
		}
	}
	if e.Tag == atom.Body || e.Tag == atom.Html {
		e.Hidden = false // hidden only until a script has run
	} else if n.FirstChild != nil {
		e.Hints |= l.hints.of(e.Class) | l.hints.of(e.ID)
		e.Hidden = e.Hidden || l.styles.hide(&e)
	}
	if e.Tag == atom.Main {
		e.Hints &^= Chrome // its id may well be "skip-nav-target"
	}
	l.Elements = append(l.Elements, e)
	return len(l.Elements) - 1
}

func (l *layout) leave(index int) {
	e := &l.Elements[index]
	e.End, e.Stop, e.EndBlock, e.EndLink = len(l.Elements), len(l.text), len(l.Blocks), len(l.Links)
	if l.open.EndRun > 0 && e.Stop > e.Start {
		e.EndBlock++
	}
}

var opensLiteral = pattern.New(`^(?:javascript:)? ?(?:window\.)?(?:open\(|location(?:\.href)? ?= ?)['"]([^'"]+)['"] ?(?:[,);]|$)`)

// literalTarget returns the address in a handler that does nothing but open it.
func literalTarget(code string) string {
	if !strings.Contains(code, "open(") && !strings.Contains(code, "location") {
		return ""
	}
	if m := opensLiteral.FindStringSubmatch(code); m != nil {
		return m[1]
	}
	return ""
}

// note keeps what an element without visible text says about the page.
func (l *layout) note(n *html.Node) {
	add := func(name, content string) {
		content = strings.TrimSpace(content)
		if name != "" && content != "" {
			l.Meta = append(l.Meta, Meta{strings.ToLower(name), content, n})
		}
	}
	switch n.DataAtom {
	case atom.Script:
		l.Scripts = append(l.Scripts, n)
	case atom.Style:
		l.styles.add(n)
	case atom.Title:
		if l.Title == "" && n.FirstChild != nil {
			l.Title = Squeeze(n.FirstChild.Data)
			add("<title>", l.Title)
		}
	case atom.Base:
		add("base", Attr(n, "href"))
	case atom.Link:
		if rel := strings.ToLower(Attr(n, "rel")); rel == "canonical" || rel == "next" || rel == "prev" {
			add("link:"+rel, Attr(n, "href"))
		}
	case atom.Meta:
		content := Attr(n, "content")
		for _, key := range [...]string{"name", "property", "itemprop", "http-equiv"} {
			add(Attr(n, key), content)
		}
	}
}

// write adds a text node to the open block, with white space collapsed.
func (l *layout) write(data string, s setting) {
	start := -1
	for i := 0; i < len(data); {
		if data[i] <= ' ' {
			l.space, i = true, len(data)-len(skipSpace(data[i:]))
			continue
		}
		end := i
		for end < len(data) && (isPlain(data[end]) || end > i && isLoneSpace(data, end)) {
			end++
		}
		if end == i {
			r, n := utf8.DecodeRuneInString(data[i:])
			end += n
			if space := unicode.IsSpace(r); space || r == 0xad || r == 0x200b || r == 0xfeff {
				l.space, i = l.space || space, end
				continue
			}
		}
		if l.space && (start >= 0 || l.open.EndRun > 0) {
			l.text = append(l.text, ' ')
		}
		if start < 0 {
			start = len(l.text)
		}
		l.text, l.space, i = append(l.text, data[i:end]...), false, end
	}
	if start >= 0 {
		l.addRun(start, s)
	}
}

// isPlain reports whether a byte of UTF-8 cannot begin a space or an invisible character.
func isPlain(c byte) bool {
	const latin1, firstWide, lastWide, byteOrderMark = 0xc2, 0xe1, 0xe3, 0xef // their first bytes
	mayBeWideSpace := firstWide <= c && c <= lastWide
	return c > ' ' && c != latin1 && !mayBeWideSpace && c != byteOrderMark
}

func (l *layout) addRun(start int, s setting) {
	b := &l.open
	if b.EndRun == 0 {
		*b = Block{Start: start, Element: s.block, Inner: s.element, Heading: s.heading, Cell: s.cell, FirstRun: len(l.Runs)}
	}
	// An element that has not ended yet holds this run too.
	for l.Elements[b.Inner].End != 0 {
		b.Inner = l.Elements[b.Inner].Parent
	}
	l.Runs = append(l.Runs, Run{start, len(l.text), s.element})
	b.EndRun = len(l.Runs)
	size := lexicon.Size(l.text[start:])
	b.Size += size
	if s.linked {
		b.Linked += size
	}
	if s.bold {
		b.Bold += size
	}
}

func (l *layout) endBlock() {
	if l.open.EndRun > 0 {
		l.Blocks = append(l.Blocks, l.open)
		l.text = append(l.text, '\n')
		l.open = Block{}
	}
}

func isLoneSpace(data string, at int) bool {
	return data[at] == ' ' && at+1 < len(data) && isPlain(data[at+1])
}

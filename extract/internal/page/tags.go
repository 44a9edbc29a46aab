package page

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// class is a set of the roles that the HTML standard gives a tag in building the tree.
type class uint16

const (
	void class = 1 << iota
	inHead
	closesP
	heading
	formatting
	list
	table
	// tableFrame holds only other table parts; inTable may stand among them all the same.
	tableFrame
	tablePart
	inTable
	// An end tag does not reach past a special element unless it is special
	// itself, and never past a scope. A new list item does not reach past an itemBound.
	special
	scope
	itemBound
	// rawText holds no tags.
	rawText

	bound = special | itemBound
)

func classOf(tag atom.Atom) class {
	switch tag {
	case atom.Div, atom.P, atom.Address:
		return closesP | special
	case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return formatting
	case atom.Ul, atom.Ol:
		return closesP | bound | list
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return closesP | bound | heading
	case atom.Li, atom.Dd, atom.Dt, atom.Dl, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Details, atom.Dialog, atom.Dir, atom.Fieldset, atom.Figcaption,
		atom.Figure, atom.Footer, atom.Header, atom.Hgroup, atom.Main, atom.Menu, atom.Nav, atom.Pre, atom.Section, atom.Summary:
		return closesP | bound
	case atom.Form:
		return closesP | bound | inTable
	case atom.Hr:
		return closesP | void
	case atom.Table:
		return closesP | bound | scope | table | tableFrame
	case atom.Tbody, atom.Thead, atom.Tfoot, atom.Tr:
		return bound | tablePart | tableFrame
	case atom.Td, atom.Th, atom.Caption:
		return bound | scope | tablePart
	case atom.Colgroup:
		return tablePart
	case atom.Col:
		return tablePart | void
	case atom.Meta, atom.Link, atom.Base, atom.Basefont, atom.Bgsound:
		return void | inHead
	case atom.Script, atom.Style:
		return inHead | inTable | rawText
	case atom.Title, atom.Noframes:
		return inHead | rawText
	case atom.Textarea, atom.Iframe, atom.Noembed, atom.Xmp:
		return rawText
	case atom.Noscript:
		return inHead | bound | rawText
	case atom.Template:
		return inHead | inTable | bound | scope
	case atom.Input:
		return void | inTable
	case atom.Br, atom.Img, atom.Area, atom.Embed, atom.Frame, atom.Keygen, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return void
	case atom.Button, atom.Select:
		return bound
	case atom.Body, atom.Object, atom.Applet, atom.Marquee:
		return bound | scope
	}
	return 0
}

// isMute reports whether a reader sees none of an element's text as prose.
func isMute(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Noscript:
		return n.FirstChild == n.LastChild && (n.FirstChild == nil || n.FirstChild.Type == html.TextNode)
	case atom.Script, atom.Style, atom.Title, atom.Meta, atom.Link, atom.Base, atom.Template, atom.Svg,
		atom.Select, atom.Textarea, atom.Noframes, atom.Noembed, atom.Video, atom.Audio, atom.Canvas, atom.Datalist, atom.Rt, atom.Rp:
		return true
	}
	return false
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.P, atom.Li, atom.Ul, atom.Ol, atom.Td, atom.Th, atom.Tr, atom.Table, atom.Tbody, atom.Thead, atom.Tfoot, atom.Caption,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Dl, atom.Dt, atom.Dd, atom.Pre, atom.Blockquote, atom.Hr, atom.Center,
		atom.Section, atom.Article, atom.Aside, atom.Nav, atom.Header, atom.Footer, atom.Main, atom.Figure, atom.Figcaption, atom.Address,
		atom.Form, atom.Fieldset, atom.Legend, atom.Details, atom.Summary, atom.Dialog, atom.Menu, atom.Hgroup, atom.Body, atom.Button, atom.Marquee:
		return true
	}
	return false
}

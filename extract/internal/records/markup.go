package records

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

type anchor struct {
	node       *html.Node
	url, title string
}

var (
	nextWords  = lexicon.Table("pager.next")
	otherWords = lexicon.Table("pager.other")
)

func anchorsOf(markup string, base *page.Page) (anchors []anchor) {
	if strings.HasPrefix(strings.ToLower(lexicon.Head(markup, 8)), "<tr") {
		markup = "<table>" + markup
	}
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return nil
	}
	for node := range root.Descendants() {
		if href := page.Attr(node, "href"); node.DataAtom == atom.A && page.Navigates(href) {
			title := textOf(node)
			if full := plain(page.Attr(node, "title")); len(full) > len(title) || full != "" && strings.Contains(title, full) {
				title = full
			}
			anchors = append(anchors, anchor{node, base.Resolve(href), title})
		}
	}
	return anchors
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for n := range node.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if n.DataAtom != atom.Em && n.DataAtom != atom.B && n.DataAtom != atom.Font {
			text.WriteByte(' ')
		}
	}
	return page.Squeeze(text.String())
}

// Like returns the rows of a page whose addresses are shaped like those of known
// items. It finds the one or two rows of a list's last page.
func Like(markup []byte, base string, known []document.Item) []document.Item {
	shapes := map[string]bool{}
	for _, item := range known {
		shapes[Shape(item.URL)] = true
	}
	anchors := anchorsOf(string(markup), page.FromTree(&html.Node{Type: html.DocumentNode}, base))
	return rowsOf(slices.DeleteFunc(anchors, func(a anchor) bool { return !shapes[Shape(a.url)] }))
}

var identifier = pattern.New(`[0-9a-f]*\d[0-9a-f]*`)

// Shape returns an address with its numbers and ids masked.
func Shape(address string) string { return identifier.ReplaceAllString(address, "0") }

// rowsOf reads links that are known to hold rows, however few: of those that
// stand alike, it takes the set with the most text.
func rowsOf(anchors []anchor) []document.Item {
	alike, weight, best := map[string][]anchor{}, map[string]int{}, ""
	for _, a := range anchors {
		word := lexicon.Fold(a.title)
		_, next := nextWords()[word]
		_, other := otherWords()[word]
		if next || other || strings.Trim(word, "0123456789") == "" || a.url == "" {
			continue
		}
		path := ""
		for above := range a.node.Ancestors() {
			path += above.Data + "/"
		}
		alike[path] = append(alike[path], a)
		weight[path] += len(a.title)
		if weight[path] > weight[best] {
			best = path
		}
	}
	// A row is the largest element around a link that holds no other of the set.
	holders := map[*html.Node]int{}
	for _, a := range alike[best] {
		for above := range a.node.Ancestors() {
			holders[above]++
		}
	}
	var items []document.Item
	for _, a := range alike[best] {
		row := a.node
		for holders[row.Parent] == 1 && row.DataAtom != atom.Li && row.DataAtom != atom.Tr {
			row = row.Parent
		}
		if row == a.node && row.Parent.DataAtom != atom.Body && holders[row.Parent] <= 3 {
			row = row.Parent
		}
		date, _ := fields.Date(strings.Replace(textOf(row), a.title, " ", 1))
		items = append(items, document.Item{URL: a.url, Title: a.title, Date: date})
	}
	return items
}

// Dated returns the dated rows of a page that is known to be a list's, however few they are.
func Dated(markup []byte, options Options) []document.Item {
	_, text := parse(markup, options.ContentType)
	anchors := anchorsOf(text, page.FromTree(&html.Node{Type: html.DocumentNode}, options.Base))
	const widestRow = 400 // bytes
	return rowsOf(slices.DeleteFunc(anchors, func(a anchor) bool {
		for above := range a.node.Ancestors() {
			if above.DataAtom == atom.Li || above.DataAtom == atom.Tr || above.DataAtom == atom.Dd {
				row := textOf(above)
				_, dated := fields.Date(row)
				return !dated || len(row) > widestRow
			}
		}
		return true
	}))
}

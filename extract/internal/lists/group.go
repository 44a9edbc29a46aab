package lists

import (
	"hash/maphash"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/page"
)

// groupLinks gathers the links that have the same path from the root.
func groupLinks(p *page.Page) [][]int {
	paths := pathsOf(p)
	groupOf := map[uint64]int{}
	var groups [][]int
	for i, link := range p.Links {
		if !page.Navigates(link.Href) || isNavigation(&p.Elements[link.Element]) {
			continue
		}
		path := paths[link.Element]
		group, known := groupOf[path]
		if !known {
			group = len(groups)
			groupOf[path] = group
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
	}
	return groups
}

// shortestHeadline is a length in bytes.
const shortestHeadline = 16

// isNavigation reports whether a link is a short one in a menu, a footer, a pager or a trail.
func isNavigation(anchor *page.Element) bool {
	const longestMenuItem = 19 // bytes
	inMenu := anchor.In(page.Menu|page.Footer) && anchor.Bytes() <= longestMenuItem
	inPager := anchor.In(page.Pager|page.Crumb) && anchor.Bytes() < shortestHeadline
	return inMenu || inPager
}

var seed = maphash.MakeSeed()

// siblings counts the children of one element that hold links.
type siblings struct {
	bySelector map[uint64]int
	anchors    int
}

// pathsOf hashes the path of each element that holds a link.
func pathsOf(p *page.Page) []uint64 {
	const largeMap = 64 // clearing one costs more than making a new one
	paths := make([]uint64, len(p.Elements))
	family := siblings{bySelector: map[uint64]int{}}
	for index := range p.Elements {
		parent := &p.Elements[index]
		if parent.Links() == 0 || parent.End == index+1 {
			continue
		}
		if len(family.bySelector) > largeMap {
			family.bySelector = map[uint64]int{}
		}
		clear(family.bySelector)
		family.anchors = 0
		// Until its path is known, a child's place in paths holds its selector.
		for child := range p.Children(index) {
			e := &p.Elements[child]
			if e.Links() == 0 {
				continue
			}
			paths[child] = maphash.String(seed, stem(e)) + uint64(e.Tag)
			family.bySelector[paths[child]]++
			if e.Tag == atom.A {
				family.anchors++
			}
		}
		column := 0
		for child := range p.Children(index) {
			column++
			e := &p.Elements[child]
			if addsNoStep(e, parent) {
				paths[child] = paths[index]
				continue
			}
			paths[child] = (paths[index] ^ family.step(e, paths[child], column)) * 0x9e3779b97f4a7c15
		}
	}
	return paths
}

// addsNoStep reports whether an element only styles its text, or is a row that nests in one never closed.
func addsNoStep(e, parent *page.Element) bool {
	switch e.Tag {
	case atom.B, atom.Strong, atom.Font, atom.Em, atom.I:
		return true
	case atom.Td, atom.A, atom.Li, atom.Tr, atom.Article:
		return false
	}
	return e.Class != "" && e.Class == parent.Class && e.Tag == parent.Tag
}

// step returns an element's part of a path: its selector, which is its tag and
// first class. Siblings that repeat are one step whatever their class, since
// records are often marked "odd", "even" or "post-17".
func (s siblings) step(e *page.Element, selector uint64, column int) uint64 {
	const repeats, maxLinksOfRecord = 3, 6
	switch {
	case e.Tag == atom.Td:
		return uint64(column)
	case e.Tag == atom.A:
		// The few links of one record differ by class: title, author, column.
		if 1 < s.anchors && s.anchors <= maxLinksOfRecord {
			return selector
		}
		return uint64(e.Tag)
	case isRecordTag(e.Tag), e.Class != "" && s.bySelector[selector] >= repeats:
		return uint64(e.Tag)
	}
	return selector
}

func isRecordTag(tag atom.Atom) bool { return tag == atom.Li || tag == atom.Tr || tag == atom.Article }

// stem returns an element's first class, or else its id, up to any digit.
func stem(e *page.Element) string {
	name := strings.TrimSpace(e.Class)
	if name == "" {
		name = e.ID
	}
	if end := strings.IndexAny(name, " 0123456789"); end >= 0 {
		return name[:end]
	}
	return name
}

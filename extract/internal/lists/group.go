package lists

import (
	"hash/maphash"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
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
	// selectors holds the children's, in ascending order.
	selectors []uint64
	anchors   int
}

// repeat reports whether several of the siblings have a selector.
func (s siblings) repeat(selector uint64) bool {
	const repeats = 3
	first, _ := slices.BinarySearch(s.selectors, selector)
	return first+repeats <= len(s.selectors) && s.selectors[first+repeats-1] == selector
}

// pathsOf hashes the path of each element that holds a link.
func pathsOf(p *page.Page) []uint64 {
	paths := make([]uint64, len(p.Elements))
	var family siblings
	for index := range p.Elements {
		parent := &p.Elements[index]
		if parent.Links() == 0 || parent.End == index+1 {
			continue
		}
		family = siblings{selectors: family.selectors[:0]}
		// Until its path is known, a child's place in paths holds its selector.
		for child := range p.Children(index) {
			e := &p.Elements[child]
			if e.Links() == 0 {
				continue
			}
			paths[child] = maphash.String(seed, stem(e)) + uint64(e.Tag)
			family.selectors = append(family.selectors, paths[child])
			if e.Tag == atom.A {
				family.anchors++
			}
		}
		slices.Sort(family.selectors)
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
	const maxLinksOfRecord = 6
	switch {
	case e.Tag == atom.Td:
		return uint64(column)
	case e.Tag == atom.A:
		// The few links of one record differ by class: title, author, column.
		if 1 < s.anchors && s.anchors <= maxLinksOfRecord {
			return selector
		}
		return uint64(e.Tag)
	case isRecordTag(e.Tag), e.Class != "" && s.repeat(selector):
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
	for i := range len(name) {
		if name[i] == ' ' || lexicon.IsDigit(name[i]) {
			return name[:i]
		}
	}
	return name
}

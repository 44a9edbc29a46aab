// Package provision finds the numbered parts of an act in its plain text: books,
// chapters, articles, paragraphs, items and annexes, or the outline of a document
// that has no articles.
//
// A line that begins like a provision is only a candidate. It is believed when it
// is not quoted, not part of a table of contents, and in sequence with the others.
package provision

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
)

// Provision is a document.Provision with its place counted in bytes.
type Provision struct {
	ID, Parent     string
	Type           document.ProvisionType
	Label, Heading string
	Start, End     int
}

// node is a provision while its text is parsed.
type node struct {
	kind document.ProvisionType
	// name is the last part of its id.
	name, label, heading string
	// It runs from line first up to line end.
	first, end int
	children   []*node
	// level is set on what a word announces, and style on the item of a list.
	level *level
	style style
}

// Parse returns a text's provisions in order. Their ids begin with prefix, which may be empty.
func Parse(text, prefix string) []Provision {
	lines, markers := markedLines(text)
	root := buildTree(markers, lines)
	divide(root, lines)
	f := flattener{lines: lines, repeated: repeatedLevels(root)}
	if len(root.children) > 0 { // most lines then begin one
		f.taken, f.found = make(map[string]bool, len(lines)), make([]Provision, 0, len(lines))
	}
	f.add(root, "", prefix)
	return f.found
}

// buildTree nests the provisions by their levels.
func buildTree(markers []marker, lines []Line) *node {
	root := &node{end: len(lines), level: &level{depth: -1}}
	open := []*node{root}
	for i, m := range markers {
		for {
			last := open[len(open)-1]
			if last.level.depth < m.level.depth && !last.level.holdsText() {
				break
			}
			last.end = m.line
			open = open[:len(open)-1]
		}
		n := &node{kind: m.level.kind, name: m.level.prefix + "_" + m.String(), label: m.label, first: m.line, end: len(lines), level: m.level}
		if m.Number == (Number{}) {
			n.name = m.level.prefix + "_1"
		}
		next := len(lines)
		if i+1 < len(markers) {
			next = markers[i+1].line
		}
		n.heading = headingOf(m, lines[m.line+1:next])
		parent := open[len(open)-1]
		parent.children = append(parent.children, n)
		open = append(open, n)
	}
	return root
}

// bracketedHeading matches a Chinese article's heading. One in round brackets has the rest of the line to itself.
var bracketedHeading = pattern.New(`^[【〔\[]([^】〕\]]{1,40})[】〕\]]|^[（(]([^。]{1,40})[）)]$`)

// headingOf finds a provision's heading on its own line or, for a chapter, on the next.
func headingOf(m marker, below []Line) string {
	heading := m.rest
	switch {
	case m.level == article && isChinese(m.label):
		if match := bracketedHeading.FindStringSubmatch(m.rest); match != nil && (match[1] != "" || len(below) > 0) {
			return match[1] + match[2]
		}
		return ""
	case m.level.holdsText() && len(below) == 0:
		return "" // the rest of the line is all its text
	case heading == "" && len(below) > 0 && !m.level.holdsText():
		heading = below[0].Text
	}
	if !isHeading(heading) {
		return ""
	}
	if isChinese(m.label) { // 总　　则
		return strings.Join(strings.Fields(heading), "")
	}
	return strings.TrimRight(heading, ".")
}

func isChinese(label string) bool {
	return strings.HasPrefix(label, "第") || strings.HasPrefix(label, "附")
}

// divide gives articles their paragraphs, and whatever has no articles its outline.
func divide(n *node, lines []Line) {
	if n.level.holdsText() {
		n.end = endOfBody(lines, n.first, n.end)
		from := n.first
		rest := strings.TrimLeft(lines[from].Text[len(n.label):], ".:-–— 　")
		// A heading of several sentences is known by the paragraph 1 after it.
		standsAboveFirst := from+1 < n.end && strings.HasPrefix(lines[from+1].Text, "1. ") && !strings.HasSuffix(rest, ":")
		isHeadingLine := !isChinese(n.label) && (n.heading != "" || standsAboveFirst)
		isOnlyHeading := n.heading != "" && len(rest) <= len("【"+n.heading+"】")
		if rest == "" || isHeadingLine || isOnlyHeading {
			from++
		}
		n.children = paragraphsOf(lines, from, n.end, isChinese(n.label))
		if len(n.children) == 1 && n.children[0].label == n.label { // its own "Primera." is no paragraph
			n.children = n.children[0].children
		}
		return
	}
	for _, child := range n.children {
		divide(child, lines)
	}
	isBody := func(child *node) bool { return child.level.depth > 1 || child.level == part }
	if slices.ContainsFunc(n.children, isBody) {
		return
	}
	end := n.end
	if len(n.children) > 0 {
		end = n.children[0].first
	}
	n.children = append(sectionsOf(lines, n.first, endOfBody(lines, n.first, end)), n.children...)
}

// closing matches the line with which an act's signature begins.
var closing = pattern.New(`^(?:Por tanto[,:]|Mando a todos|Así lo dispongo|Dad[oa] (?:en|el) |Lo que (?:comunico|digo|se hace)|\p{Lu}[\p{L} -]{2,30}, (?:a )?\d{1,2} de \p{L}+ de \d{4}\.(?:$|\s*[–—-])|Президент Российской Федерации|Председатель Правительства)`)

func beginsSignature(line string) bool {
	const maxSpanishBytes, maxRussianBytes, formulaBytes = 400, 120, 80
	mayBeSpanish := line[0] < utf8.RuneSelf && len(line) < maxSpanishBytes
	mayBeRussian := strings.HasPrefix(line, "Пре") && len(line) < maxRussianBytes
	return (mayBeSpanish || mayBeRussian) && closing.MatchString(line[:min(len(line), formulaBytes)])
}

// repealedRun matches the line that stands for several repealed articles.
var repealedRun = pattern.New(`^(?:Artículos \d+ (?:al?|y) \d+\.(?:$| \()|Статьи \d[\d. ,–-]+\(?[Уу]тратили)`)

func namesSeveral(line string) bool {
	return (strings.HasPrefix(line, "Artículos") || strings.HasPrefix(line, "Статьи")) && repealedRun.MatchString(line)
}

// endOfBody returns the line before which a provision ends: that of the act's
// signature, of some repealed articles, or of a heading such as 二、其他 that stands between two articles.
func endOfBody(lines []Line, first, end int) int {
	for i := first + 1; i < end; i++ {
		text := lines[i].Text
		endsBody := namesSeveral(text) || beginsSignature(text)
		if endsBody && !lines[i].Quoted && endsSentence(lines[i-1].Text) {
			return i
		}
	}
	if last := lines[max(end-1, 0):end]; end-1 > first && isHeading(last[0].Text) {
		if b, ok := readBullet(last[0].Text); ok && b.style == chineseHeading {
			return end - 1
		}
	}
	return end
}

// repeatedLevels returns the levels whose numbers start again within each parent, such as a code's chapters.
func repeatedLevels(root *node) map[*level]bool {
	type numbered struct {
		level *level
		name  string
	}
	repeated := map[*level]bool{section: true, subsection: true}
	seen := map[numbered]bool{}
	var walk func(n *node)
	walk = func(n *node) {
		for _, child := range n.children {
			if child.level == nil || child.level.holdsText() || child.level == annex {
				continue
			}
			key := numbered{child.level, child.name}
			repeated[child.level] = repeated[child.level] || seen[key]
			seen[key] = true
			walk(child)
		}
	}
	walk(root)
	return repeated
}

// flattener lists a tree's provisions and gives each an id of its own.
type flattener struct {
	lines    []Line
	repeated map[*level]bool
	taken    map[string]bool
	// copies counts the provisions that would have had one id.
	copies map[string]int
	found  []Provision
}

// add lists a node's descendants. Scope is the id within which articles are numbered.
func (f *flattener) add(n *node, id, scope string) {
	for _, child := range n.children {
		within := scope
		if id != "" && (child.level == nil || f.repeated[child.level]) {
			within = id
		}
		childID := f.unique(join(within, child.name))
		f.found = append(f.found, Provision{
			ID: childID, Parent: id, Type: child.kind, Label: child.label, Heading: child.heading,
			Start: f.lines[child.first].Start, End: f.lines[child.end-1].End,
		})
		if child.level == annex {
			f.add(child, childID, childID)
		} else {
			f.add(child, childID, scope)
		}
	}
}

func join(scope, name string) string {
	if scope == "" {
		return name
	}
	return scope + "__" + name
}

// unique tells apart the provisions of one number, as when an act and the regulation that it approves both have an article 1.
func (f *flattener) unique(id string) string {
	if !f.taken[id] {
		f.taken[id] = true
		return id
	}
	if f.copies == nil {
		f.copies = map[string]int{}
	}
	f.copies[id]++
	return fmt.Sprintf("%s_%d", id, f.copies[id]+1)
}

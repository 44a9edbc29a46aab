package rules

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
)

const (
	colons = ":："
	// padding is what may stand between a label and its value, or after the value.
	padding = " \n:：|｜•·"
)

// span bounds a part of Page.Text.
type span struct{ start, stop int }

// beside returns the parts of the found nodes that are the value of a label.
// So a selector may name the box that holds the pair, or the elements inside the value.
func (p *Page) beside(label []rune, within *html.Node, found []Match) (matches []Match) {
	scope := p.Elements[p.ElementOf(within)]
	boxes := p.boxesOf(found)
	best := 0
	for _, name := range p.occurrences(label, span{scope.Start, scope.Stop}) {
		rank := p.rank(name)
		if rank == 0 || rank < best {
			continue
		}
		var own []Match
		for _, value := range p.valuesAfter(name) {
			for _, box := range overlapping(boxes, value) {
				if part := p.trim(span{max(value.start, box.start), min(value.stop, box.stop)}); part.start < part.stop && value.stop <= scope.Stop {
					holder := p.Common(p.Runs[p.RunAt(part.start)].Element, p.Runs[p.RunAt(part.stop-1)].Element)
					own = append(own, Match{Node: engine.Node{Node: p.Elements[holder].Node}, Start: part.start, Stop: part.stop})
				}
			}
		}
		// A true label with an empty value outranks a menu entry with the same words.
		if rank > best && (own != nil || len(overlapping(boxes, name)) > 0) {
			best, matches = rank, nil
		}
		matches = append(matches, own...)
	}
	return matches
}

// boxesOf returns the spans of some nodes in order, without those that lie in another.
func (p *Page) boxesOf(found []Match) (boxes []span) {
	for _, m := range found {
		p.Locate(&m)
		if m.Type == html.DocumentNode {
			m.Stop = len(p.Text)
		}
		if m.Stop > m.Start && (len(boxes) == 0 || m.Start >= boxes[len(boxes)-1].stop) {
			boxes = append(boxes, span{m.Start, m.Stop})
		}
	}
	return boxes
}

func overlapping(boxes []span, s span) []span {
	boxes = boxes[sort.Search(len(boxes), func(i int) bool { return boxes[i].stop > s.start }):]
	return boxes[:sort.Search(len(boxes), func(i int) bool { return boxes[i].start >= s.stop })]
}

func (p *Page) trim(s span) span {
	if s.start >= s.stop {
		return span{}
	}
	text := strings.TrimRight(p.Text[s.start:s.stop], padding+"【[")
	return span{s.start + len(text) - len(strings.TrimLeft(text, padding)), s.start + len(text)}
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// occurrences finds a folded label in any letter case, with any spaces and signs inside it.
func (p *Page) occurrences(label []rune, scope span) (all []span) {
	for _, first := range slices.Compact([]rune{label[0], unicode.ToUpper(label[0])}) {
		for at := scope.start; ; at++ {
			next := strings.IndexRune(p.Text[at:scope.stop], first)
			if next < 0 {
				break
			}
			at += next
			if length := spells(p.Text[at:scope.stop], label); length > 0 {
				all = append(all, span{at, at + length})
			}
		}
	}
	slices.SortFunc(all, func(a, b span) int { return a.start - b.start })
	return all
}

// spells returns the length of the start of text that folds to label, or 0.
// A final s may come or go, as it does with the number of values.
func spells(text string, label []rune) int {
	for i, r := range text {
		switch {
		case i > 3 && len(label) == 1 && label[0] == 's' && strings.ContainsRune(colons+"\n", r):
			return i
		case i > 3 && len(label) == 1 && unicode.ToLower(r) == label[0] && strings.HasPrefix(text[i+1:], "s:"):
			return i + 2
		case unicode.ToLower(r) == label[0] || r >= '！' && r <= '～' && unicode.ToLower(r-'！'+'!') == label[0]:
			label = label[1:]
			if len(label) == 0 {
				return i + utf8.RuneLen(r)
			}
		case r == '\n' || isWordy(r):
			return 0
		}
	}
	return 0
}

// rank says how surely some words are a label, and not part of a sentence, a longer label or a menu.
func (p *Page) rank(name span) int {
	first, last, block := p.Runs[p.RunAt(name.start)], p.Runs[p.RunAt(name.stop-1)], &p.Blocks[p.BlockAt(name.start)]
	before := strings.TrimRight(p.Text[block.Start:name.start], " ")
	previous, _ := utf8.DecodeLastRuneInString(before)
	opens := !strings.ContainsFunc(p.Text[first.Start:name.start], isWordy)
	after := strings.TrimLeft(p.Text[name.stop:block.Start+len(block.Text)], " .)）*?#")
	if next, _ := utf8.DecodeRuneInString(after); strings.ContainsRune(colons+"】", next) {
		switch spaced := block.Start+len(before) < name.start; {
		case opens, !unicode.IsLetter(previous):
			return 4
		case spaced && (strings.ContainsAny(before, colons) || engine.IsHan(previous)):
			return 2
		}
		return 0
	}
	switch e := &p.Elements[last.Element]; {
	case !opens || strings.ContainsFunc(p.Text[name.stop:last.Stop], isWordy):
		return 0
	case e.Within&(engine.Menu|engine.Footer) != 0, block.Linked > 0 && block.Cell == 0 && block.Bold == 0 && e.Tag == atom.A:
		return 1
	case block.Cell != 0 || block.Bold > 0 || e.Tag == atom.Label:
		return 4
	}
	return 3
}

// valuesAfter returns the rest of a label's line, or else the element or line that follows it.
func (p *Page) valuesAfter(name span) []span {
	index := p.BlockAt(name.start)
	block := &p.Blocks[index]
	end := block.Start + len(block.Text)
	rest := strings.TrimLeft(p.Text[name.stop:end], ".)）*?")
	if colon := strings.IndexAny(rest, colons+"】"); colon >= 0 && !strings.ContainsFunc(rest[:colon], isWordy) {
		rest = strings.TrimPrefix(rest[colon:], "】")
	}
	if inline := p.trim(span{end - len(rest), end}); inline.start < inline.stop {
		return []span{p.untilLabel(inline)}
	}
	holder, own := block.Element, p.Runs[p.RunAt(name.stop-1)].Element
	if own != holder && p.isEmptyValue(own) && p.Elements[p.Elements[own].End].Stop <= end {
		return nil
	}
	for e := &p.Elements[holder]; e.Parent != 0 && !isCell(e.Tag) && e.Tag != atom.Dt && p.Elements[e.Parent].EndBlock-p.Elements[e.Parent].FirstBlock == 1; e = &p.Elements[holder] {
		if p.isEmptyValue(holder) {
			return nil
		}
		holder = e.Parent
	}
	e := &p.Elements[holder]
	if e.EndBlock-e.FirstBlock > 1 { // a line before a line break or a child block
		return p.lineAt(index+1, e)
	}
	if isCell(e.Tag) {
		return p.cellAfter(holder)
	}
	var values []span
	for next := e.End; next < p.Elements[e.Parent].End; next = p.Elements[next].End {
		switch v := &p.Elements[next]; {
		case e.Tag == atom.Dt && v.Tag == atom.Dd:
			values = append(values, span{v.Start, v.Stop})
		case e.Tag == atom.Dt, e.Tag == atom.Li:
			return values
		case v.FirstBlock > index+1 || v.Stop > v.Start && v.EndBlock-v.FirstBlock == 1:
			return p.lineAt(index+1, &p.Elements[e.Parent])
		case v.Stop > v.Start:
			return []span{{v.Start, v.Stop}}
		case isTextHolder(v.Tag) && !strings.Contains(v.Class, "clear"):
			return nil
		}
	}
	if e.Tag == atom.Dt {
		return values
	}
	return p.lineAt(index+1, &p.Elements[e.Parent])
}

func isCell(tag atom.Atom) bool { return tag == atom.Td || tag == atom.Th }

func isTextHolder(tag atom.Atom) bool {
	return tag == atom.Div || tag == atom.P || tag == atom.Span || tag == atom.Li
}

// isEmptyValue reports whether an element is followed by an empty one that would hold its value.
func (p *Page) isEmptyValue(label int) bool {
	e := &p.Elements[label]
	return e.End < p.Elements[e.Parent].End && isTextHolder(p.Elements[e.End].Tag) && !strings.Contains(p.Elements[e.End].Class, "clear")
}

// lineAt returns a block inside an element, unless it starts another pair.
func (p *Page) lineAt(index int, inside *engine.Element) []span {
	if index >= inside.EndBlock {
		return nil
	}
	block := &p.Blocks[index]
	line := span{block.Start, block.Start + len(block.Text)}
	if colon := labelEnd(block.Text); colon > 0 && engine.Size(block.Text[:colon]) <= longestLabel && !strings.ContainsFunc(block.Text[:colon], unicode.IsDigit) {
		return nil
	}
	return []span{line}
}

// cellAfter returns the cell beside a label's or, in a row of headings, the one below it.
func (p *Page) cellAfter(cell int) []span {
	row := &p.Elements[p.Elements[cell].Parent]
	first, next := p.Elements[cell].Parent+1, p.Elements[cell].End
	if p.areHeadings(first, row.End) || cell == first && next == row.End {
		below := row.End
		if below < len(p.Elements) && p.Elements[below].Tag == atom.Tbody {
			below++
		}
		if below >= len(p.Elements) || p.Elements[below].Tag != atom.Tr {
			return nil
		}
		row, next = &p.Elements[below], below+1
		for above := first; above != cell && next < row.End; {
			above, next = p.Elements[above].End, p.Elements[next].End
		}
	} else if next < row.End && p.Elements[next].End < row.End && len(p.TextOf(next)) <= 3 && strings.ContainsAny(p.TextOf(next), colons) {
		next = p.Elements[next].End // the colon has a cell of its own
	}
	if next >= row.End {
		return nil
	}
	return []span{{p.Elements[next].Start, p.Elements[next].Stop}}
}

// areHeadings reports whether a cell and its siblings up to end are all th.
func (p *Page) areHeadings(cell, end int) bool {
	for cell < end && p.Elements[cell].Tag == atom.Th {
		cell = p.Elements[cell].End
	}
	return cell >= end
}

// longestLabel is the most letters, by engine.Size, that a label is taken to have.
const longestLabel = 40

// labelEnd returns the offset of the first colon that is not part of a time or an address, or -1.
func labelEnd(text string) int {
	for i, r := range text {
		if r == '：' || r == ':' && !strings.HasPrefix(text[i:], "://") && !isBetweenDigits(text, i) {
			return i
		}
	}
	return -1
}

// untilLabel ends a value where the next pair of its line begins.
func (p *Page) untilLabel(value span) span {
	if bracket := strings.Index(p.Text[value.start:value.stop], "【"); bracket > 0 && strings.Contains(p.Text[max(value.start-len("】 "), 0):value.start], "】") {
		value.stop = value.start + bracket
	}
	colon := labelEnd(p.Text[value.start:value.stop])
	if colon <= 0 {
		return value
	}
	head := strings.TrimRight(p.Text[value.start:value.start+colon], " ")
	run := p.Runs[p.RunAt(value.start+len(head)-1)]
	last, _ := utf8.DecodeLastRuneInString(head)
	afterFigure := strings.LastIndexFunc(head, unicode.IsDigit)
	switch separator := strings.LastIndexAny(head, "|｜·•;；【"); {
	case engine.Size(p.Text[run.Start:value.start+len(head)]) <= longestLabel && (run.Start > value.start || run.Start == value.start && run.Stop <= value.start+colon+len("：")):
		value.stop = run.Start
	case separator >= 0:
		value.stop = value.start + separator
	case engine.IsHan(last) && strings.Contains(head, " "):
		value.stop = value.start + strings.LastIndexByte(head, ' ')
	case afterFigure >= 0 && len(head)-afterFigure <= longestLabel && strings.Contains(head[afterFigure:], " "):
		value.stop = value.start + afterFigure + strings.IndexByte(head[afterFigure:], ' ')
	}
	return value
}

// LabelBefore returns the words that stand as a label before an offset of Text, or "".
// It is sure of them when a colon or their markup says so.
func (p *Page) LabelBefore(offset int) (label string, sure bool) {
	before := strings.TrimRight(p.Text[:offset], " \n")
	trimmed := strings.TrimRight(before, padding+"】")
	if trimmed == "" {
		return "", false
	}
	hasColon := strings.ContainsAny(before[len(trimmed):], colons+"】") || strings.HasPrefix(strings.TrimLeft(p.Text[offset:], " "), ":")
	run := p.Runs[p.RunAt(len(trimmed)-1)]
	block, e := &p.Blocks[p.BlockAt(run.Start)], &p.Elements[run.Element]
	label = p.Text[run.Start:len(trimmed)]
	if !strings.ContainsFunc(label, isWordy) { // a bracket after a link
		label = p.Text[block.Start:len(trimmed)]
	}
	if cut := strings.LastIndexAny(label, colons+"|｜•·;；【"); cut >= 0 {
		_, size := utf8.DecodeRuneInString(label[cut:])
		label = label[cut+size:]
		if last, _ := utf8.DecodeLastRuneInString(label); engine.IsHan(last) {
			label = label[strings.LastIndexByte(label, ' ')+1:]
		}
	}
	if figure := strings.LastIndexFunc(label, unicode.IsDigit); hasColon && figure >= 0 && strings.Contains(label[figure:], " ") {
		label = label[figure+strings.IndexByte(label[figure:], ' '):]
	}
	label = strings.Trim(label, " *-,")
	if engine.Size(label) > longestLabel || !strings.ContainsFunc(label, unicode.IsLetter) {
		return "", false
	}
	holder := p.Elements[block.Element].Tag
	class := strings.ToLower(e.Class)
	byTag := holder == atom.Th || holder == atom.Dt || e.Tag == atom.Label
	byClass := strings.Contains(class, "label") || strings.Contains(class, "key")
	isEarlierCell := block.Cell != 0 && p.Elements[block.Cell].Stop <= offset && p.Elements[p.Elements[block.Cell].Parent].Stop > offset
	opensLine := run.Start == block.Start && offset < block.Start+len(block.Text)
	isBoldOpening := (e.Tag == atom.B || e.Tag == atom.Strong) && opensLine
	marked := byTag || byClass || isEarlierCell || isBoldOpening
	return label, hasColon || marked && run.Stop <= offset && !strings.ContainsFunc(label, unicode.IsDigit)
}

func isBetweenDigits(text string, at int) bool {
	return at > 0 && at+1 < len(text) && unicode.IsDigit(rune(text[at-1])) && unicode.IsDigit(rune(text[at+1]))
}

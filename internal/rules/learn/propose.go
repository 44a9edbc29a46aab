package learn

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/rules"
)

var literal = pattern.New(`'[^']*'|"[^"]*"`)

// wordsOf returns the beginnings of a name's words, or its pairs of Chinese characters.
func wordsOf(name string) (words []string) {
	for _, word := range strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		letters := []rune(word)
		if !engine.IsHan(letters[0]) && len(letters) >= 4 {
			words = append(words, string(letters[:min(len(letters), 6)]))
		}
		for i := 1; i < len(letters) && engine.IsHan(letters[0]); i++ {
			words = append(words, string(letters[i-1:i+1]))
		}
	}
	return words
}

// affinity lowers the cost of a label or class that names the field.
func (t *task) affinity(text string) (bonus float64) {
	text = strings.ToLower(text)
	for _, word := range t.words {
		if strings.Contains(text, word) {
			bonus = cmp.Or(bonus, 0.8) + 0.2
		}
	}
	if (engine.Names{}).Known(text) == t.name {
		bonus++
	}
	return bonus
}

// offer adds a candidate, or lowers the cost of one that it has.
func (t *task) offer(s rules.Selector, cost float64) {
	if s.Type == rules.URL && t.kind == rules.URL && t.former == nil {
		s.Type = ""
	}
	key := s.String()
	if known := t.candidates[key]; known != nil {
		known.cost = min(known.cost, cost)
	} else if s.Compile(nil) == nil {
		t.candidates[key] = &candidate{Selector: &s, cost: cost}
	}
}

// proposeAt offers the selectors that lead to a sighting.
func (t *task) proposeAt(e *example, s sighting, cost float64) {
	if s.node != nil {
		t.proposeNode(e, s, cost)
		return
	}
	p := e.Page
	first, last := p.Runs[p.RunAt(s.start)], p.Runs[p.RunAt(s.stop-1)]
	holder := p.Common(first.Element, last.Element)
	if h := &p.Elements[holder]; h.Within&engine.Chrome != 0 || h.Hidden {
		cost++
	}
	if e.surplus(s) > 4 { // a mention in a sentence
		cost += 3
	}
	cost += 1.5 * float64(s.start) / float64(len(p.Text)) // what a page is about comes before what it recommends
	t.proposeLabels(e, s, holder, cost)
	t.proposeAfterHeading(e, s, holder, cost)
	// The value's element, the wrappers that hold nothing else, and one that holds a little more.
	for at, steps := holder, 0; at != 0 && steps < 4 && engine.Contains(e.scope(), p.Elements[at].Node); at, steps = p.Elements[at].Parent, steps+1 {
		h := &p.Elements[at]
		before, after := p.Text[h.Start:s.start], p.Text[s.stop:h.Stop]
		isWhole := !strings.ContainsFunc(before+after, isWordy)
		if !isWhole && at != holder && len(before)+len(after) > 80 {
			break
		}
		for _, way := range t.ways(e, h.Node) {
			selector := rules.Selector{CSS: way.css, Type: s.kind}
			t.offer(selector, cost+way.cost+0.1*float64(steps))
			if isWhole {
				continue
			}
			t.offerCuts(selector, before, after, cost+way.cost+2)
			if at == holder && first == last && first.Element == holder {
				selector.XPath = fmt.Sprintf("text()[normalize-space()][%d]", ownTextsBefore(p, holder, s.start)+1)
				t.offer(selector, cost+way.cost+1)
				t.offerCuts(selector, p.Text[first.Start:s.start], p.Text[s.stop:first.Stop], cost+way.cost+3)
			}
		}
	}
}

func ownTextsBefore(p *rules.Page, element, offset int) (n int) {
	for _, run := range p.Runs[p.RunAt(p.Elements[element].Start):p.RunAt(offset)] {
		if run.Element == element {
			n++
		}
	}
	return n
}

func (t *task) proposeLabels(e *example, s sighting, holder int, cost float64) {
	p := e.Page
	block := p.Blocks[p.BlockAt(s.stop-1)]
	tag := p.Elements[holder].Node.Data
	offer := func(label string, sure bool, from int, cost float64) {
		if label == "" || t.data[engine.Fold(label)] {
			return
		}
		cost += 1 - t.affinity(label)
		if !sure {
			cost += 3.5
		}
		// A label is a word or two. A sentence, or a text with a figure, may be this page's alone.
		cost += max(0, 0.6*float64(strings.Count(label, " ")-1))
		if strings.ContainsFunc(label, unicode.IsDigit) && t.affinity(label) == 0 {
			cost += 3
		}
		if t.name == "title" || t.name == "name" { // a page's subject is in its heading, and a label only mentions it
			cost++
		}
		selector := rules.Selector{Label: label, Type: s.kind}
		t.offer(selector, cost)
		t.offerCuts(selector, p.Text[from:s.start], p.Text[s.stop:block.Start+len(block.Text)], cost+2)
		selector.CSS = tag
		t.offer(selector, cost+0.3)
	}
	label, sure := p.LabelBefore(s.start)
	offer(label, sure, s.start, cost)
	// The value may be the later part of a text, or stand in a later part of its cell or under a heading cell.
	first := p.RunAt(s.start)
	for i := first; i >= max(first-3, 0); i-- {
		if from := p.Runs[i].Start; from < s.start {
			if label, sure := p.LabelBefore(from); sure {
				offer(label, true, from, cost+1.5)
			}
		}
	}
	if cell := block.Cell; cell != 0 {
		offer(headingOf(p, cell), true, s.start, cost+0.5)
	}
	for i := first - 1; i >= max(first-4, 0) && e.Within == nil; i-- {
		anchor := p.Elements[p.Runs[i].Element]
		text := engine.Squeeze(engine.NodeText(anchor.Node))
		const longestAnchor = 40
		isLabel := engine.Size(text) <= longestAnchor && !strings.ContainsAny(text, "'0123456789") && strings.ContainsFunc(text, unicode.IsLetter)
		if !isLabel || t.data[engine.Fold(text)] || anchor.End > holder {
			continue
		}
		nth := ordinal(p, anchor.End, holder)
		path := fmt.Sprintf("//%s[normalize-space()='%s']/following::%s[%d]", anchor.Node.Data, text, tag, nth)
		t.offer(rules.Selector{XPath: path, Type: s.kind}, cost+5+0.4*float64(first-i+nth+strings.Count(text, " "))-t.affinity(text))
	}
}

// ordinal counts the elements of one's tag from an earlier element up to it.
func ordinal(p *rules.Page, from, element int) (n int) {
	for _, between := range p.Elements[from : element+1] {
		if between.Node.Data == p.Elements[element].Node.Data {
			n++
		}
	}
	return n
}

// proposeAfterHeading offers the place of a value that closely follows the main heading, as a byline does.
func (t *task) proposeAfterHeading(e *example, s sighting, holder int, cost float64) {
	p := e.Page
	at := slices.IndexFunc(p.Elements, func(e engine.Element) bool { return e.Tag == atom.H1 })
	if at < 0 || e.Within != nil || p.Elements[at].End > holder || s.start-p.Elements[at].Stop > 200 {
		return
	}
	nth := ordinal(p, p.Elements[at].End, holder)
	t.offer(rules.Selector{XPath: fmt.Sprintf("//h1/following::%s[%d]", p.Elements[holder].Node.Data, nth), Type: s.kind}, cost+4+0.6*float64(nth))
}

// headingOf returns the text of the heading cell above a cell, or "".
func headingOf(p *rules.Page, cell int) string {
	row := p.Elements[cell].Parent
	column := slices.Index(slices.Collect(p.Children(row)), cell)
	for above := row - 1; above > 0 && p.Elements[above].Tag != atom.Table; above-- {
		if p.Elements[above].Tag == atom.Tr {
			if cells := slices.Collect(p.Children(above)); column < len(cells) && p.Elements[cells[column]].Tag == atom.Th {
				return p.TextOf(cells[column])
			}
			break
		}
	}
	return ""
}

// offerCuts offers a selector with the patterns that cut a value out of the text around it.
func (t *task) offerCuts(selector rules.Selector, before, after string, cost float64) {
	for _, s := range t.former {
		selector.Regex, selector.Template = s.Regex, s.Template
		if s.Regex != "" {
			t.offer(selector, cost-2)
		}
	}
	before, after = strings.TrimLeft(before, " \n:："), strings.TrimRight(after, " \n")
	selector.Template = ""
	if before == "" && after == "" || selector.Type != "" && before == "" {
		return
	}
	if sign := firstRune(after); before == "" && strings.ContainsRune(",;/|、，", sign) { // the first of a list
		selector.Regex = "[^" + string(sign) + "]+"
		t.offer(selector, cost-0.5)
	}
	opening, closing := "^", "$"
	if before != "" {
		opening = landmark(before, true)
	}
	if after != "" {
		closing = landmark(after, false)
	}
	if opening == "" || closing == "" {
		return
	}
	if sign := firstRune(after); after != "" && !isWordy(sign) && sign != ':' { // what follows a sign is often left out
		closing = "(?:" + closing + "|$)"
	}
	selector.Regex = opening + "(.+?)" + closing
	// A word beside the value may be other data, and a sign cannot be.
	for _, r := range []rune{lastRune(before), firstRune(after)} {
		if isWordy(r) {
			cost += 2
		}
	}
	if before != "" && after != "" {
		cost++
	}
	t.offer(selector, cost)
}

func firstRune(text string) rune { r, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); return r }
func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
	return r
}

// landmark returns a pattern for the line break, sign or word that comes just before or after a value.
func landmark(text string, isBefore bool) string {
	letters := []rune(text)
	if isBefore {
		slices.Reverse(letters)
	}
	spaces := slices.IndexFunc(letters, func(r rune) bool { return r != ' ' })
	end := spaces + 1
	switch edge := letters[spaces]; {
	case edge == '\n':
		return `\n`
	case unicode.IsDigit(edge):
		return ""
	case unicode.IsLetter(edge), edge == ':' && isBefore, edge == '：' && isBefore:
		for end < len(letters) && unicode.IsLetter(letters[end]) && (end < spaces+4 || !engine.IsHan(letters[end])) {
			end++
		}
	case end < len(letters) && letters[end] == ' ':
		end++
	}
	letters = letters[:end]
	if isBefore {
		slices.Reverse(letters)
	}
	return regexp.QuoteMeta(string(letters))
}

// proposeNode offers the selectors of a value that is not in the page's text.
func (t *task) proposeNode(e *example, s sighting, cost float64) {
	p, n := e.Page, s.node
	selector := rules.Selector{Type: s.kind}
	switch inPage := engine.Contains(p.Root, n); {
	case p.IsJSON || !inPage:
		var keys []string
		for ; n.Parent.Parent != nil && n != e.Within; n = n.Parent {
			if n.Data != engine.JSONMember && n.Data != "@graph" {
				keys = slices.Insert(keys, 0, n.Data)
			}
		}
		selector.JSON = strings.Join(keys, ".")
		t.offer(selector, cost+0.4+0.3*float64(len(keys))+t.misnamed(selector.JSON))
	case p.Text == "":
		selector.XPath = ".//" + n.Data
		t.offer(selector, cost+1)
		selector.XPath = ".//" + n.Parent.Data + "/" + n.Data
		t.offer(selector, cost+1.5)
	case n.DataAtom == atom.Title:
		title := engine.Squeeze(engine.NodeText(n))
		selector.CSS = "title"
		t.offer(selector, cost+3)
		for _, value := range e.wanted {
			if before, after, found := strings.Cut(title, value); found {
				t.offerCuts(selector, before, after, cost+3.5+min(float64(len(before)), 2))
			}
		}
	case n.DataAtom == atom.Meta:
		for _, key := range []string{"property", "name", "itemprop"} {
			if name := engine.Attr(n, key); name != "" && !strings.Contains(name, "'") {
				selector.CSS = fmt.Sprintf("meta[%s='%s']", key, name)
				t.offer(selector, cost+1.2+t.misnamed(name))
			}
		}
	default:
		for _, way := range t.ways(e, n) {
			selector.CSS = way.css
			t.offer(selector, cost+way.cost)
		}
	}
}

var declaredNames = engine.Table("meta")

// misnamed is the cost of a declared value whose name does not say that it is the field:
// a page's date of change, or its publisher, may equal its date or its author by chance.
func (t *task) misnamed(name string) float64 {
	key, _, _ := strings.Cut(name, ".")
	meaning := cmp.Or(engine.Look(declaredNames(), name), engine.Look(declaredNames(), key))
	switch {
	case meaning == t.name, meaning == "published" && t.kind == rules.Date, meaning == "title" && t.name != "author":
		return 0
	case meaning == "modified", meaning == "site":
		return 4
	case t.affinity(name) > 0:
		return 0.5
	}
	return 2.5
}

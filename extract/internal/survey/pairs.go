package survey

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// OwnPair is a pair of the page's own content or byline.
type OwnPair struct {
	fields.Pair
	// Tabled is set in the attribute table and the byline, which are not part of the text.
	Tabled bool
}

// pairGroup is a run of pairs on neighbouring lines.
type pairGroup struct {
	pairs []fields.Pair
	// known counts the names that are in the dictionary, and knownLines the blocks that open with one.
	known, knownLines int
	// marked counts the names that markup sets apart.
	marked int
	// parallel counts those that are in a series.
	parallel int
	// It stands around the title, below the text, or within it.
	head, foot, inside bool
}

// tablePairs is the fewest pairs that make a table.
const tablePairs = 3

func (g pairGroup) isMostlyKnown() bool { return g.known*2 >= len(g.pairs) }

// isTable reports whether the group is a document's table of attributes.
func (g pairGroup) isTable() bool {
	isSetAsTable := g.marked >= tablePairs && g.isMostlyKnown()
	return g.known >= tablePairs && (g.head || isSetAsTable)
}

// pairGroups returns the groups that belong to the content or its byline.
func (s *Survey) pairGroups() []pairGroup {
	var groups []pairGroup
	rest := s.Pairs
	for len(rest) > 0 && rest[len(rest)-1].FirstBlock >= s.imprintStart { // the owner's address is no fact of the document
		rest = rest[:len(rest)-1]
	}
	for len(rest) > 0 {
		end := 1
		for end < len(rest) && rest[end].FirstBlock <= rest[end-1].EndBlock+1 {
			end++
		}
		if g := s.newGroup(rest[:end]); s.isOwnGroup(g) {
			groups = append(groups, g)
		}
		rest = rest[end:]
	}
	return groups
}

func (s *Survey) newGroup(pairs []fields.Pair) pairGroup {
	const reachAbove, reachBelow, maxTextAbove = 12, 5, 250
	g := pairGroup{pairs: pairs}
	for i, pair := range pairs {
		if pair.Marked {
			g.marked++
		}
		if pair.Parallel {
			g.parallel++
		}
		if s.keyOf(pair) == "" {
			continue
		}
		g.known++
		if i == 0 || pair.FirstBlock != pairs[i-1].FirstBlock {
			g.knownLines++
		}
	}
	top := min(s.Top(), s.First)
	first, end := pairs[0].FirstBlock, pairs[len(pairs)-1].EndBlock
	nearTitle := end > top-reachAbove && first < s.Top()+headBlocks
	g.head = nearTitle && s.keptBetween(0, first) < maxTextAbove+len(s.Title.Text)
	g.foot = s.First <= first && first < s.End+reachBelow && s.keptBetween(end, s.End) == 0
	g.inside = top <= first && first < s.End
	return g
}

func (s *Survey) isOwnGroup(g pairGroup) bool {
	if g.marked >= tablePairs && (s.IsSheet() || g.known > 1) {
		return true
	}
	first := g.pairs[0].FirstBlock
	if !s.Keep[first] && s.Page.Inner(first).In(page.Sidebar|page.Related|page.Share|page.Form) {
		return s.isFactBox(g)
	}
	if g.head || g.foot || g.inside {
		return true
	}
	return g.marked > 0 && s.IsSheet() || g.parallel > 0 && s.isWithTitle(first)
}

// isFactBox reports whether a group in a sidebar or a form tells of the document, and not of the site.
// It is set as a table of plain values. A sidebar must be within what the page calls its main content.
func (s *Survey) isFactBox(g pairGroup) bool {
	p, first := s.Page, g.pairs[0].FirstBlock
	facts, _ := countFacts(p, g.pairs)
	if facts < tablePairs || !s.Title.IsShown() || p.Inner(first).In(page.Related|page.Share) {
		return false
	}
	if !p.Inner(first).In(page.Sidebar) { // a form that shows values is no search box
		return g.head || g.foot || g.inside
	}
	for at := p.Common(p.Blocks[s.Title.First].Element, p.Blocks[first].Element); at > 0; at = p.Elements[at].Parent {
		if tag := p.Elements[at].Tag; tag == atom.Article || tag == atom.Main {
			return true
		}
	}
	return false
}

// isWithTitle reports whether a block is near the title or the text, and outside the frame.
func (s *Survey) isWithTitle(block int) bool {
	const reachAbove, reachBelow = 5, 30
	if s.Page.Inner(block).In(page.Chrome | page.Widget | page.Header) {
		return false
	}
	return s.Top()-reachAbove <= block && block < max(s.End, s.Top())+reachBelow
}

// IsSheet reports whether the page is a record of facts more than a text.
func (s *Survey) IsSheet() bool {
	const fewestFacts, textPerFact, textPerGuess = 6, 300, 80
	outweighText := s.facts*textPerFact+s.guessedFacts*textPerGuess > s.keptSize()
	return s.facts+s.guessedFacts >= fewestFacts && outweighText
}

// countFacts counts the distinct names that markup pairs with a value that is no link.
// The other names of a series are counted as guesses.
func countFacts(p *page.Page, pairs []fields.Pair) (facts, guesses int) {
	sure, all := map[string]bool{}, map[string]bool{}
	for _, pair := range pairs {
		if !pair.Marked || pair.Value == "" {
			continue
		}
		isLink := hasLink(p, pair)
		if !pair.IsGuess && (!isLink || pair.Parallel) {
			sure[pair.Name] = true
		}
		if !isLink || sure[pair.Name] {
			all[pair.Name] = true
		}
	}
	return len(sure), len(all) - len(sure)
}

func hasLink(p *page.Page, pair fields.Pair) bool {
	return slices.ContainsFunc(p.Blocks[pair.FirstBlock:pair.EndBlock], func(b page.Block) bool { return b.Linked > 0 })
}

var (
	furnitureCue = lexicon.Cue("furniture")
	notNames     = lexicon.Table("unnamed")
)

// pairPicker tells a page's own pairs from its other colons and cells.
type pairPicker struct {
	*Survey
	// uses counts the pairs of each name.
	uses map[string]int
	// hasTable is set when the page has a full table of attributes.
	hasTable bool
}

// OwnPairs picks the pairs of the main content and byline, and gives them their keys.
func (s *Survey) OwnPairs() []OwnPair {
	groups := s.pairGroups()
	picker := pairPicker{Survey: s, uses: map[string]int{}}
	picker.hasTable = slices.ContainsFunc(groups, func(g pairGroup) bool { return g.isTable() && g.known > tablePairs })
	for _, pair := range s.Pairs {
		picker.uses[pair.Name]++
	}
	var own []OwnPair
	for _, g := range groups {
		own = append(own, picker.pick(g)...)
	}
	return own
}

func (s pairPicker) pick(g pairGroup) []OwnPair {
	var own []OwnPair
	firstValues := map[string]string{} // by key
	for i, pair := range g.pairs {
		key := s.keyOf(pair)
		inTable := g.isTable() && s.belongs(pair, g.pairs[max(i-1, 0)], g)
		if key == "" && !s.acceptsUnknown(pair, g, inTable) || key != "" && !s.acceptsKnown(pair, g) {
			continue
		}
		if firstValues[key] == "" {
			firstValues[key] = pair.Value
		}
		// A second "time" below the byline is the time of the meeting that the text announces.
		if key != "" && firstValues[key] != pair.Value && s.mayOpenText(pair, g) {
			own = append(own, OwnPair{Pair: pair})
			continue
		}
		own = append(own, s.interpret(pair, g, inTable))
	}
	return own
}

// mayOpenText reports whether a pair is a line at the start of the text, and not of a table.
func (s *Survey) mayOpenText(pair fields.Pair, g pairGroup) bool {
	return pair.Blocks() == 1 && g.knownLines <= tablePairs && s.keptBetween(pair.FirstBlock, pair.FirstBlock+3) > 0
}

func (s pairPicker) acceptsUnknown(pair fields.Pair, g pairGroup, inTable bool) bool {
	const maxUses = 2 // a name that recurs is a speaker's or a record's
	if s.uses[pair.Name] > maxUses || lexicon.Look(notNames(), pair.Name) != "" {
		return false
	}
	if furnitureCue(pair.Name+": ") || furnitureCue(pair.Name+"：") {
		return false
	}
	// Beside a table of attributes, other colons are just text.
	return inTable || !s.hasTable && s.isValue(pair, g)
}

func (s pairPicker) acceptsKnown(pair fields.Pair, g pairGroup) bool {
	const maxUses = 3
	isFurniture := furnitureCue(pair.Name+"："+pair.Value) && s.keyOf(pair) != "editor"
	recurs := s.uses[pair.Name] > maxUses && !g.head
	if isFurniture || recurs {
		return false
	}
	return g.isTable() || s.suitsKnownName(pair)
}

// interpret gives a pair its key, unless it is a fact of something that the text only speaks of.
func (s pairPicker) interpret(pair fields.Pair, g pairGroup, inTable bool) OwnPair {
	const bylineSize = 100
	key := s.keyOf(pair)
	known := key != ""
	describesPage := s.describesPage(pair, g)
	isListedFact := pair.Marked && len(g.pairs) > 1 && !s.hasTable
	closesChineseText := g.foot && known && key != "date" && s.Lang == "zh"
	if describesPage || isListedFact || closesChineseText || s.Names.IsOwn(pair.Name) {
		pair.Key = s.Names.Meaning(pair.Name, pair.Value)
	}
	isShortFact := pair.Key != "" && s.Page.Blocks[pair.FirstBlock].Size < bylineSize
	inByline := known && (g.known > 1 || isShortFact)
	inTable = inTable || g.isTable() && pair.Key != ""
	return OwnPair{Pair: pair, Tabled: describesPage && (inByline || inTable)}
}

// describesPage reports whether a pair stands in the table or a byline, above the text or below it.
func (s *Survey) describesPage(pair fields.Pair, g pairGroup) bool {
	if g.isTable() {
		return true
	}
	outsideText := !s.Keep[pair.FirstBlock]
	besideText := (g.head || g.foot) && outsideText
	inByline := besideText || g.head && g.isMostlyKnown()
	return inByline && !s.isAnnounced(pair.FirstBlock)
}

// belongs reports whether a pair is part of its group's table, and not the opening of the text below it.
func (s *Survey) belongs(pair, previous fields.Pair, g pairGroup) bool {
	p := s.Page
	name, value := &p.Blocks[pair.FirstBlock], &p.Blocks[pair.EndBlock-1]
	isLaidOut := name.Element != value.Element && (g.knownLines >= 2 || name.Cell != 0)
	sharesLine := pair.FirstBlock == previous.FirstBlock && pair != previous
	if isLaidOut || sharesLine {
		return true
	}
	if g.knownLines < tablePairs || strings.Contains(pair.Value, "。") {
		return false
	}
	areSiblings := p.Outer(pair.FirstBlock).Parent == p.Outer(previous.FirstBlock).Parent
	return pair.Marked || pair.Value != "" && areSiblings
}

package survey

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	// lines counts the blocks that have a known name.
	known, marked, lines int
	// It stands around the title, below the text, or within it.
	head, foot, inside bool
}

// isTable reports whether the group is a document's table of attributes.
func (g pairGroup) isTable() bool {
	return g.known >= 3 && (g.head || g.marked >= 3 && g.known*2 >= len(g.pairs))
}

func (s *Survey) pairGroups() []pairGroup {
	var groups []pairGroup
	top := min(s.Top(), s.First)
	for start, end := 0, 0; start < len(s.Pairs); start = end {
		var g pairGroup
		for end = start; end < len(s.Pairs) && (end == start || s.Pairs[end].FirstBlock <= s.Pairs[end-1].EndBlock+1); end++ {
			if s.Names.Known(s.Pairs[end].Name) != "" {
				if g.known++; end == start || s.Pairs[end].FirstBlock != s.Pairs[end-1].FirstBlock {
					g.lines++
				}
			}
			if s.Pairs[end].Marked {
				g.marked++
			}
		}
		g.pairs = s.Pairs[start:end]
		first, last := g.pairs[0].FirstBlock, g.pairs[len(g.pairs)-1].EndBlock
		g.head = last > top-12 && first < s.Top()+40 && s.keptBetween(0, first) < 250+len(s.Title.Text)
		g.foot = first >= s.First && s.keptBetween(last, s.End) == 0 && first < s.End+5
		g.inside = first >= top && first < s.End
		aside := s.Page.Elements[s.Page.Blocks[first].Inner].Within&(page.Sidebar|page.Related|page.Share|page.Form) != 0 && !s.Keep[first]
		if g.marked >= 3 && (s.IsSheet() || g.known > 1) || !aside && (g.head || g.foot || g.inside || g.marked >= 1 && s.IsSheet()) {
			groups = append(groups, g)
		}
	}
	return groups
}

// IsSheet reports whether the page is a record of facts more than a text.
func (s *Survey) IsSheet() bool {
	return s.facts >= 6 && s.facts*300 > s.keptBetween(0, s.End)
}

// countFacts counts the distinct names that markup pairs with a value that is no link.
func countFacts(p *page.Page, pairs []fields.Pair) int {
	names := map[string]bool{}
	for _, pair := range pairs {
		if pair.Marked && pair.Value != "" && linkedIn(p, pair) == 0 {
			names[pair.Name] = true
		}
	}
	return len(names)
}

func linkedIn(p *page.Page, pair fields.Pair) (size int) {
	for _, b := range p.Blocks[pair.FirstBlock:pair.EndBlock] {
		size += b.Linked
	}
	return size
}

var (
	furnitureCue = lexicon.Cue("furniture")
	notNames     = lexicon.Table("unnamed")
)

// OwnPairs picks the pairs of the main content and byline, and gives them their keys.
func (s *Survey) OwnPairs() []OwnPair {
	groups := s.pairGroups()
	hasTable := slices.ContainsFunc(groups, func(g pairGroup) bool { return g.isTable() && g.known >= 4 })
	uses := map[string]int{}
	for _, pair := range s.Pairs {
		uses[pair.Name]++
	}
	var own []OwnPair
	for _, g := range groups {
		said := map[string]string{}
		for i, pair := range g.pairs {
			block := &s.Page.Blocks[pair.FirstBlock]
			known := s.Names.Known(pair.Name) != ""
			member := g.isTable() && s.belongs(pair, g.pairs[max(i-1, 0)], g)
			// A name that recurs is a speaker's or a record's; beside a table of attributes, other colons are just text.
			if !known && (uses[pair.Name] > 2 || !member && (hasTable || !s.isValue(pair, g)) || lexicon.Look(notNames(), pair.Name) != "" || furnitureCue(pair.Name+": ") || furnitureCue(pair.Name+"：")) {
				continue
			}
			if known && furnitureCue(pair.Name+"："+pair.Value) && s.Names.Known(pair.Name) != "editor" || known && uses[pair.Name] > 3 && !g.head {
				continue
			}
			if known && !g.isTable() && !s.suitsKnownName(pair) {
				continue
			}
			// The facts of something that the text speaks of are not the document's own.
			beside := g.head && (g.known*2 >= len(g.pairs) || !s.Keep[pair.FirstBlock]) || g.foot && !s.Keep[pair.FirstBlock] || g.isTable()
			// A second "time" below the byline is the time of the meeting that the text announces.
			if key := s.Names.Known(pair.Name); known && s.keptBetween(pair.FirstBlock, pair.FirstBlock+3) > 0 && pair.EndBlock-pair.FirstBlock == 1 && g.lines < 4 && said[key] != "" && said[key] != pair.Value {
				own = append(own, OwnPair{Pair: pair})
				continue
			} else if said[key] == "" {
				said[key] = pair.Value
			}
			beside = beside && (g.isTable() || !s.isAnnounced(pair.FirstBlock))
			if beside || pair.Marked && len(g.pairs) > 1 && !hasTable || s.Names.IsOwn(pair.Name) || g.foot && known && s.Lang == "zh" && s.Names.Known(pair.Name) != "date" {
				pair.Key = s.Names.Meaning(pair.Name, pair.Value)
			}
			tabled := beside && (known && (g.known > 1 || block.Size < 100 && pair.Key != "") || member || g.isTable() && pair.Key != "")
			own = append(own, OwnPair{pair, tabled})
		}
	}
	return own
}

// suitsKnownName tells a known name's value from code, a teaser, or a sentence that the word only opens.
func (s *Survey) suitsKnownName(pair fields.Pair) bool {
	block, size := &s.Page.Blocks[pair.EndBlock-1], lexicon.Size(pair.Value)
	name, _ := utf8.DecodeRuneInString(pair.Name)
	value, _ := utf8.DecodeRuneInString(pair.Value)
	switch key := s.Names.Known(pair.Name); {
	case pair.Value == "" || s.Names.IsOwn(pair.Name):
		return true
	case block.Linked > 60, size > 150 && !pair.Marked, s.Page.Elements[block.Element].Tag == atom.Pre, unicode.IsLower(name) && (key != "author" || unicode.IsLower(value)):
		return false
	case key == "date" || key == "modified":
		return len(s.Calendar.Find(pair.Value)) > 0 || size < 30 && strings.ContainsAny(pair.Value, "0123456789")
	case key == "summary" || key == "title" || key == "keywords":
		return true
	}
	return size < 60 || strings.Count(pair.Value, " ") < 12 && !strings.ContainsAny(pair.Value, "。$=")
}

// belongs reports whether a pair is part of its group's table, and not the opening of the text below it.
func (s *Survey) belongs(pair, previous fields.Pair, g pairGroup) bool {
	p := s.Page
	apart := p.Blocks[pair.FirstBlock].Element != p.Blocks[pair.EndBlock-1].Element
	if apart && (g.lines >= 2 || p.Blocks[pair.FirstBlock].Cell != 0) || pair.FirstBlock == previous.FirstBlock && pair != previous {
		return true
	}
	siblings := p.Elements[p.Blocks[pair.FirstBlock].Element].Parent == p.Elements[p.Blocks[previous.FirstBlock].Element].Parent
	return g.lines >= 3 && !strings.Contains(pair.Value, "。") && (pair.Marked || pair.Value != "" && siblings)
}

// isValue tells an unknown name's value from a headline, sentence or quotation that follows a colon.
func (s *Survey) isValue(pair fields.Pair, g pairGroup) bool {
	p := s.Page
	first, last := &p.Blocks[pair.FirstBlock], &p.Blocks[pair.EndBlock-1]
	size, words := lexicon.Size(pair.Value), strings.Count(pair.Value, " ")+1
	initial, _ := utf8.DecodeRuneInString(pair.Name)
	// Cells and definition lists are made for pairs; anything else has to look like one.
	holder := p.Elements[first.Element].Tag
	built := pair.EndBlock-pair.FirstBlock > 1 && (first.Cell != 0 && first.Cell != last.Cell || holder == atom.Dt)
	switch {
	case pair.FirstBlock >= s.Title.First && pair.FirstBlock < s.Title.End, first == last && first.Heading > 0, first.Linked == first.Size && !built:
		return false
	case !unicode.IsUpper(initial) && !lexicon.IsHan(initial) && !unicode.IsDigit(initial), strings.ContainsAny(pair.Name, "_|»>／╱") || strings.Contains(strings.Trim(pair.Name, "."), ".") && !built:
		return false
	case linkedIn(p, pair) > 0 && (!s.IsSheet() && !s.Keep[pair.EndBlock-1] || pair.EndBlock-pair.FirstBlock > 2 && words > 8 && !s.IsSheet() || first != last && first.Linked > 0 && !s.IsSheet()),
		last.Linked > 26 && (!s.IsSheet() || words > 3 && !strings.Contains(pair.Value, ",")), last.Linked > 0 && lexicon.IsHan(initial), strings.HasSuffix(pair.Value, "»"), p.Elements[first.Inner].Hidden && !built:
		return false // a teaser or a row of links
	case unicode.IsDigit(initial) && (len(s.Calendar.Find(pair.Name)) > 0 || strings.Contains(lexicon.Head(pair.Name, 4), " ")), strings.HasPrefix(pair.Value, "(") && size < 8:
		return false // an entry of a timeline, a quantity, or a filter with its count
	case !s.IsSheet() && !g.head && !s.Keep[pair.FirstBlock] && !s.Keep[pair.EndBlock-1] && len(g.pairs) < 3:
		return false // a stray label in a widget
	case built:
		return last.Bold < last.Size || first.Bold < first.Size
	}
	sentence := strings.ContainsAny(pair.Value, "。？！?!") || strings.ContainsAny(lexicon.Tail(pair.Value, 3), ".”\"…") && words > 3 || strings.IndexAny(pair.Value, "\"“«„「") == 0
	figure := strings.ContainsAny(pair.Value, "0123456789@")
	switch {
	case pair.Marked && s.IsSheet() && len(g.pairs) > 1 && (first.Cell != 0 || !sentence && s.keptBetween(0, s.End) < 4000):
		return true
	case sentence || strings.Count(pair.Name, " ") > 3 || strings.Contains(pair.Value, "://") && !pair.Marked:
		return false
	case last.Linked > 0 && !figure && g.known == 0:
		return false
	case pair.Marked:
		return size < 60 && words <= 5 && (len(g.pairs) > 1 || figure)
	}
	return size < 50 && words <= 4 && (g.known > 1 && size < 30 && (words == 1 || figure || !lexicon.IsHan(initial)) || figure && (len(g.pairs) > 1 || size < 24) || len(g.pairs) > 3 && words <= 2 && size < 24)
}

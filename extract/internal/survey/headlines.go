package survey

import (
	"html"
	"strings"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// Headline is a candidate for a page's title.
type Headline struct {
	Text string
	// It covers Blocks[First:End]; both are -1 when it is declared and not shown.
	First, End int
	Rating     float32

	folded string
	meta   page.Meta
	// A declared title may have lost parts before and after it.
	cutBefore, cutAfter int
	// partial is set for a part of a block.
	partial bool
	// prior ranks it before the content is known.
	prior float32
}

// claim is a title that the page declares.
type claim struct {
	folded  string
	element bool
}

const (
	maxTitleSize = 700
	maxHeadlines = 300
)

var withoutBreaks = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ")

func (s *Survey) gatherHeadlines() {
	p := s.Page
	seen := map[string]bool{"": true}
	for _, meta := range append([]page.Meta{p.FindMeta("<title>"), s.tabledTitle()}, s.Declared["title"]...) {
		if meta.Content == "" && len(s.claims) > 0 {
			continue
		}
		text := page.Squeeze(html.UnescapeString(withoutBreaks.Replace(lexicon.Head(meta.Content, 2000))))
		s.claims = append(s.claims, claim{lexicon.Fold(text), meta.Name == "<title>"})
		parts := fields.TitleParts(text)
		parts = parts[:min(len(parts), 6)]
		for from := range parts {
			for to := from; to < len(parts); to++ {
				if part := text[parts[from].Start:parts[to].End]; (from <= 1 || from == to) && !seen[part] && lexicon.Fold(part) != "" {
					seen[part] = true
					s.Headlines = append(s.Headlines, Headline{Text: part, First: -1, End: -1, folded: lexicon.Fold(part), meta: meta, cutBefore: from, cutAfter: len(parts) - 1 - to})
				}
			}
		}
	}
	for i := range p.Blocks {
		if b := &p.Blocks[i]; b.Size >= 4 && b.Size <= maxTitleSize && len(s.Headlines) < maxHeadlines {
			s.shownHeadlines(i)
		}
	}
	s.Anchor = -1
	best := float32(0.9)
	for _, h := range s.Headlines {
		if h.prior > best {
			best, s.Anchor = h.prior, h.First
		}
	}
}

// tabledTitle returns the title that a table of attributes gives, if there is one.
func (s *Survey) tabledTitle() page.Meta {
	for i, pair := range s.Pairs {
		if s.Names.Known(pair.Name) != "title" || pair.Value == "" {
			continue
		}
		keys := map[string]bool{"": true}
		for _, other := range s.Pairs[max(i-8, 0):min(i+8, len(s.Pairs))] {
			keys[s.Names.Known(other.Name)] = true
		}
		if len(keys) > 3 && (keys["index"] || keys["number"] || keys["issuer"] || keys["publisher"]) {
			return page.Meta{Name: "<table>", Content: pair.Value, Node: s.Page.Elements[s.Page.Blocks[pair.EndBlock-1].Inner].Node}
		}
	}
	return page.Meta{}
}

// claimed returns the greatest share of a declared title that a text makes up.
func (s *Survey) claimed(folded string) (share float32) {
	for _, c := range s.claims {
		if strings.Contains(c.folded, folded) {
			share = max(share, model.Ratio(len(folded), len(c.folded)))
		}
	}
	return share
}

// shownHeadlines adds block i if it looks like a title, with its longer and shorter readings.
func (s *Survey) shownHeadlines(i int) {
	p := s.Page
	b := &p.Blocks[i]
	styled := b.Heading > 0 && b.Heading <= 4 || p.Near(b.Inner, 1)&page.Title != 0
	if !styled && b.Linked == b.Size && b.Size < 24 {
		return
	}
	folded := lexicon.Fold(b.Text)
	share := s.claimed(folded)
	if share < 0.2 && (!styled || b.Heading != 1 && (b.Linked > 0 || p.Elements[b.Inner].Within&page.Chrome != 0)) && !s.isListed(folded) {
		return
	}
	s.addShown(b.Text, i, i+1, false)
	e := &p.Elements[b.Element]
	for end := i + 2; end <= min(i+3, len(p.Blocks)); end++ {
		last := &p.Blocks[end-1]
		folded += lexicon.Fold(lexicon.Head(last.Text, maxTitleSize))
		if last.Size < 300 && (styled && e.FirstBlock == i && e.EndBlock == end || s.claimed(folded) > 0 && (end <= e.EndBlock || !s.IsBanner(i))) {
			s.addShown(joinLines(p.Text[b.Start:last.Start+len(last.Text)]), i, end, false)
		}
	}
	if styled && b.EndRun-b.FirstRun > 1 && b.EndRun-b.FirstRun < 5 {
		for _, run := range p.Runs[b.FirstRun:b.EndRun] {
			if (run.Stop-run.Start)*5 > len(b.Text)*2 {
				s.addShown(p.Text[run.Start:run.Stop], i, i+1, true)
			}
		}
	}
}

// joinLines closes up Chinese lines, and puts a space between others.
func joinLines(text string) string {
	if strings.ContainsFunc(lexicon.Head(text, 12), lexicon.IsHan) {
		return strings.ReplaceAll(text, "\n", "")
	}
	return strings.ReplaceAll(text, "\n", " ")
}

func (s *Survey) addShown(text string, first, end int, partial bool) {
	b := &s.Page.Blocks[first]
	h := Headline{Text: text, First: first, End: end, folded: lexicon.Fold(text), partial: partial}
	h.prior = 3*s.claimed(h.folded) + float32(min(b.Size, 60))/100
	if b.Heading > 0 {
		h.prior += 1.4 / float32(b.Heading)
	}
	if s.Page.Near(b.Inner, 1)&page.Title != 0 {
		h.prior += 0.6
	}
	if e := &s.Page.Elements[b.Inner]; e.Hidden || e.Within&page.Chrome != 0 || b.Linked > 0 {
		h.prior -= 0.8
	}
	if b.Size < 30 || h.folded == lexicon.Fold(s.Site) || s.IsBanner(first) {
		h.prior--
	}
	if s.isListed(h.folded) {
		h.prior += 3
	}
	if h.folded != "" {
		s.Headlines = append(s.Headlines, h)
	}
}

// isListed reports whether a text is the title that the list gave, which may have been cut short.
func (s *Survey) isListed(folded string) bool {
	if s.Listed.Title == "" {
		return false
	}
	listed := lexicon.Fold(s.Listed.Title)
	cut := strings.HasSuffix(s.Listed.Title, "..") || strings.HasSuffix(s.Listed.Title, "…")
	return listed != "" && (folded == listed || cut && len(listed) >= 12 && strings.HasPrefix(folded, listed))
}

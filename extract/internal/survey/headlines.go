package survey

import (
	"html"
	"slices"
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
	// isAdvised is set when a template has chosen it.
	isAdvised bool
}

// IsShown reports whether the headline stands in the page's text.
func (h *Headline) IsShown() bool { return h.First >= 0 }

// covers reports whether a block is one of the headline's.
func (h *Headline) covers(block int) bool { return h.First <= block && block < h.End }

// claim is a title that the page declares. The first is always the title element's.
type claim struct {
	folded         string
	isTitleElement bool
}

const (
	minTitleSize = 4
	maxTitleSize = 700
	maxHeadlines = 300
	// anchorPrior is the prior above which a headline may be the Anchor.
	anchorPrior = 0.9
)

func (s *Survey) gatherHeadlines() {
	s.gatherDeclared()
	for i := range s.Page.Blocks {
		size := s.Page.Blocks[i].Size
		if minTitleSize <= size && size <= maxTitleSize && len(s.Headlines) < maxHeadlines {
			s.gatherShown(i)
		}
	}
	s.Anchor = -1
	best := float32(anchorPrior)
	for _, h := range s.Headlines {
		if h.prior > best {
			best, s.Anchor = h.prior, h.First
		}
	}
}

var withoutBreaks = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ")

// gatherDeclared adds the declared titles, whole and without their leading or trailing parts.
func (s *Survey) gatherDeclared() {
	const longest, maxParts = 2000, 6
	seen := map[string]bool{}
	metas := append([]page.Meta{s.Page.FindMeta("<title>"), s.tabledTitle()}, s.Declared["title"]...)
	for i, meta := range metas {
		if meta.Content == "" && i > 0 {
			continue
		}
		text := withoutBreaks.Replace(lexicon.Head(meta.Content, longest))
		text = page.Squeeze(html.UnescapeString(text))
		s.claims = append(s.claims, claim{lexicon.Fold(text), meta.Name == "<title>"})
		parts := fields.TitleParts(text)
		parts = parts[:min(len(parts), maxParts)]
		for from := range parts {
			for to := from; to < len(parts); to++ {
				reading := text[parts[from].Start:parts[to].End]
				folded := lexicon.Fold(reading)
				losesTooMuch := from > 1 && to > from
				if losesTooMuch || folded == "" || seen[reading] {
					continue
				}
				seen[reading] = true
				s.Headlines = append(s.Headlines, Headline{
					Text: reading, First: -1, End: -1,
					folded: folded, meta: meta, cutBefore: from, cutAfter: len(parts) - 1 - to,
				})
			}
		}
	}
}

// tabledTitle returns the title that a table of attributes gives, if there is one.
func (s *Survey) tabledTitle() page.Meta {
	const reach, fewestKeys = 8, 3
	for i, pair := range s.Pairs {
		if s.keyOf(pair) != "title" || pair.Value == "" {
			continue
		}
		keys := map[string]bool{}
		for _, other := range s.Pairs[max(i-reach, 0):min(i+reach, len(s.Pairs))] {
			keys[s.keyOf(other)] = true
		}
		delete(keys, "")
		isOfficial := keys["index"] || keys["number"] || keys["issuer"] || keys["publisher"]
		if isOfficial && len(keys) >= fewestKeys {
			return page.Meta{Name: "<table>", Content: pair.Value, Node: s.Page.Inner(pair.EndBlock - 1).Node}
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

// gatherShown adds block i if it looks like a title, with its longer and shorter readings.
func (s *Survey) gatherShown(i int) {
	const menuItemSize, leastClaim = 24, 0.2
	p := s.Page
	b := &p.Blocks[i]
	styled := 1 <= b.Heading && b.Heading <= 4 || p.Hinted(b.Inner, 1, page.Title)
	if !styled && b.IsLink() && b.Size < menuItemSize {
		return
	}
	isHeading := b.Heading == 1 || styled && b.Linked == 0 && !p.Inner(i).In(page.Chrome)
	if !isHeading && !s.mayBeNamed(b.Text) {
		return
	}
	folded := lexicon.Fold(b.Text)
	if !isHeading && s.claimed(folded) < leastClaim && !s.isListed(folded) {
		return
	}
	s.addShown(b.Text, i, i+1, false)
	s.addWithNextLines(i, folded, styled)
	if styled {
		s.addMainRuns(i)
	}
}

// mayBeNamed reports whether a text's opening is in a declared title, or agrees with the row's. It spares most lines the folding.
func (s *Survey) mayBeNamed(text string) bool {
	const openingBytes = 24
	opening := lexicon.Fold(lexicon.Head(text, openingBytes))
	shared := min(len(opening), len(s.listedFolded))
	if s.listedFolded != "" && opening[:shared] == s.listedFolded[:shared] {
		return true
	}
	return slices.ContainsFunc(s.claims, func(c claim) bool { return strings.Contains(c.folded, opening) })
}

// addWithNextLines adds a block joined to the one or two below it, when they
// fill one heading or are declared together.
func (s *Survey) addWithNextLines(i int, folded string, styled bool) {
	const maxLines, maxLineSize = 3, 300
	p := s.Page
	e := p.Outer(i)
	for end := i + 2; end <= min(i+maxLines, len(p.Blocks)); end++ {
		last := &p.Blocks[end-1]
		folded += lexicon.Fold(lexicon.Head(last.Text, maxTitleSize))
		if last.Size >= maxLineSize {
			continue
		}
		fillHeading := styled && e.FirstBlock == i && e.EndBlock == end
		declaredTogether := s.claimed(folded) > 0 && (end <= e.EndBlock || !s.IsBanner(i))
		if fillHeading || declaredTogether {
			s.addShown(joinLines(p.Text[p.Blocks[i].Start:last.Stop()]), i, end, false)
		}
	}
}

// addMainRuns adds a heading without the label or date that has an element of its own in it.
func (s *Survey) addMainRuns(i int) {
	const maxRuns = 4
	b := &s.Page.Blocks[i]
	if b.Runs() < 2 || b.Runs() > maxRuns {
		return
	}
	for _, run := range s.Page.Runs[b.FirstRun:b.EndRun] {
		text := s.Page.TextOfRun(run)
		if len(text)*5 > len(b.Text)*2 {
			s.addShown(text, i, i+1, true)
		}
	}
}

// joinLines closes up Chinese lines, and puts a space between others.
func joinLines(text string) string {
	if lexicon.HasHan(lexicon.Head(text, 12)) {
		return strings.ReplaceAll(text, "\n", "")
	}
	return strings.ReplaceAll(text, "\n", " ")
}

func (s *Survey) addShown(text string, first, end int, partial bool) {
	folded := lexicon.Fold(text)
	if folded != "" {
		s.Headlines = append(s.Headlines, Headline{
			Text: text, First: first, End: end,
			folded: folded, partial: partial, prior: s.priorOf(folded, first),
		})
	}
}

// priorOf adds up the signs that a shown text is the title.
func (s *Survey) priorOf(folded string, block int) float32 {
	const fullSize, shortSize = 60, 30
	b, e := &s.Page.Blocks[block], s.Page.Inner(block)
	prior := 3*s.claimed(folded) + float32(min(b.Size, fullSize))/100
	if b.Heading > 0 {
		prior += 1.4 / float32(b.Heading)
	}
	if s.Page.Hinted(b.Inner, 1, page.Title) {
		prior += 0.6
	}
	if e.Hidden || e.In(page.Chrome) || b.Linked > 0 {
		prior -= 0.8
	}
	if b.Size < shortSize || folded == lexicon.Fold(s.Site) || s.IsBanner(block) {
		prior--
	}
	if s.isListed(folded) {
		prior += 3
	}
	return prior
}

// isListed reports whether a text is the title that the list gave, which may have been cut short.
func (s *Survey) isListed(folded string) bool {
	const shortestPrefix = 12 // bytes
	listed := s.listedFolded
	if listed == "" {
		return false
	}
	if lexicon.IsCutShort(s.Listed.Title) && len(listed) >= shortestPrefix {
		return strings.HasPrefix(folded, listed)
	}
	return folded == listed
}

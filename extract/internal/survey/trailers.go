package survey

import (
	"slices"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/lists"
	"github.com/actalib/acta/extract/internal/page"
)

// The model leans towards the longest text, so under a short one it keeps what
// only trails it. The rules here take that out again.

func (s *Survey) dropTrailers(keep []bool) {
	if !s.Title.IsShown() {
		return
	}
	s.dropTeasers(keep)
	s.dropImprint(keep)
	s.dropDisclaimer(keep)
	s.dropLastHeading(keep)
}

// dropLastHeading takes out a heading that ends the text, when it only heads links to other pages.
func (s *Survey) dropLastHeading(keep []bool) {
	last := len(keep) - 1
	for last >= 0 && !keep[last] {
		last--
	}
	if last >= s.Title.End && last+1 < len(keep) && s.Page.Blocks[last].Heading > 0 && s.opensTeaser(last+1) {
		keep[last] = false
	}
}

var teaserCue = lexicon.Cue("teasers")

// dropTeasers takes out a heading such as "related news" that headlines follow, and the rest of its box.
func (s *Survey) dropTeasers(keep []bool) {
	const headingSize = 45
	p := s.Page
	for i := s.Title.End; i < min(s.End, len(p.Blocks)-1); i++ {
		b := &p.Blocks[i]
		if b.Size >= headingSize || b.Linked > 0 || !s.opensTeaser(i+1) {
			continue
		}
		if !teaserCue(b.Text) && !s.headsTrailingTeasers(i) {
			continue
		}
		end := i + 2
		for box := s.boxAfter(i); end < box.EndBlock && s.isInTeaser(end); {
			end++
		}
		clear(keep[i:end])
	}
}

// headsTrailingTeasers reports whether a line, whatever its words, heads the
// page's list, and that is a few short records of the site's own which close a short text.
func (s *Survey) headsTrailingTeasers(block int) bool {
	const shortText, teaserLines = 600, 4
	p, list := s.Page, s.List
	if list == nil || len(list.Rows) < 2 || list.Above(p) != block || isProse(p.Blocks[block]) {
		return false
	}
	_, end := list.Blocks(p)
	above := s.keptBetween(s.Title.End, block)
	if above == 0 || above > shortText || s.keptBetween(end, s.End) > 0 || s.isAnnounced(block+1) {
		return false
	}
	return !slices.ContainsFunc(list.Rows, func(row lists.Row) bool {
		lines := p.Elements[row.Element].Blocks()
		return lines < 2 || lines > teaserLines || !p.IsOnSite(p.Links[row.Link].Href)
	})
}

// opensTeaser reports whether a headline that leads to another page stands at a block, or under its date.
func (s *Survey) opensTeaser(block int) bool {
	const headlineSize = 15
	p := s.Page
	if p.Blocks[block].Size < 2*headlineSize && block+1 < len(p.Blocks) && p.Blocks[block].Linked == 0 {
		block++
	}
	b, e := &p.Blocks[block], p.Outer(block)
	if b.Linked*2 <= b.Size || b.Linked < headlineSize {
		return false
	}
	return !slices.ContainsFunc(p.Links[e.FirstLink:e.EndLink], func(link page.Link) bool { return fields.IsFile(link.Href) })
}

// boxAfter returns the smallest element that holds a block and the next one.
func (s *Survey) boxAfter(block int) *page.Element {
	p := s.Page
	return &p.Elements[p.Common(p.Blocks[block].Element, p.Blocks[block+1].Element)]
}

// isInTeaser reports whether a block is a headline or a short line, or the excerpt under one. The article may go on after an inset.
func (s *Survey) isInTeaser(block int) bool {
	const lineSize = 100
	p := s.Page
	if b := p.Blocks[block]; !isProse(b) && b.Size-b.Linked < lineSize {
		return true
	}
	headline := block - 1
	if p.Blocks[headline].Linked == 0 && !isProse(p.Blocks[headline]) { // its date
		headline--
	}
	if !p.Blocks[headline].IsLink() {
		return false
	}
	// An excerpt is under a linked heading, or in one small box with its link.
	const teaserLines = 4
	box := &p.Elements[p.Common(p.Blocks[headline].Element, p.Blocks[block].Element)]
	return box.Blocks() <= teaserLines || p.Blocks[headline].Heading > 0 && p.Outer(headline).Parent == p.Outer(block).Parent
}

var (
	rightsCue  = lexicon.Cue("imprint.rights")
	imprintCue = lexicon.Cue("imprint")
)

// dropImprint takes out the box at the end of the page that claims the site's rights, or is a footer, and gives its address.
func (s *Survey) dropImprint(keep []bool) {
	const lastBlocks = 10
	p := s.Page
	title := p.Blocks[s.Title.First].Element
	for i := max(len(p.Blocks)-lastBlocks, s.Title.End); i < len(p.Blocks); i++ {
		inFooter := p.Hinted(p.Blocks[i].Element, 3, page.Footer) && imprintCue(p.Blocks[i].Text)
		if !inFooter && !rightsCue(p.Blocks[i].Text) {
			continue
		}
		box := p.Blocks[i].Element
		for !p.Contains(p.Elements[box].Parent, title) {
			box = p.Elements[box].Parent
		}
		e := &p.Elements[box]
		isNamedFooter := e.Hints&page.Footer != 0 && e.Hints&(page.Body|page.Prose) == 0
		isClosingFooter := isNamedFooter && e.EndBlock == len(p.Blocks) && e.Blocks() <= lastBlocks
		if e.FirstBlock >= s.Title.End && (isClosingFooter || s.isImprint(e)) {
			clear(keep[e.FirstBlock:e.EndBlock])
			s.imprintStart = min(s.imprintStart, e.FirstBlock)
		}
	}
}

// isImprint reports whether most of an element's plain text is that of a site's footer.
func (s *Survey) isImprint(e *page.Element) bool {
	const maxLineSize = 400
	imprint, other := 0, 0
	for _, b := range s.blocksBetween(e.FirstBlock, e.EndBlock) {
		if b.Size < maxLineSize && imprintCue(b.Text) {
			imprint += b.Size
		} else {
			other += b.Size - b.Linked
		}
	}
	return imprint > 2*other
}

var (
	disclaimerLabel = lexicon.Cue("disclaimer.label")
	disclaimerClaim = lexicon.Cue("disclaimer.claim")
	disclaimerSelf  = lexicon.Cue("disclaimer.self")
)

func isDisclaimer(text string) bool { return disclaimerClaim(text) && disclaimerSelf(text) }

// dropDisclaimer takes out the closing paragraphs in which the site disowns its pages.
func (s *Survey) dropDisclaimer(keep []bool) {
	const maxParagraphs, labelBytes = 4, 24
	first := slices.Index(keep[s.Title.End:], true) + s.Title.End
	if disclaimerLabel(s.Title.Text) || first < s.Title.End {
		return
	}
	seen := 0
	for i := len(keep) - 1; i > first && seen < maxParagraphs; i-- {
		if !keep[i] {
			continue
		}
		seen++
		text := s.Page.Blocks[i].Text
		switch {
		case disclaimerLabel(lexicon.Head(text, labelBytes)):
			clear(keep[i:s.endOfLabelled(i)])
		case isDisclaimer(text) && !slices.Contains(keep[i+1:], true):
			keep[i] = false
		}
	}
}

// endOfLabelled returns the end of what a label opens: its own line or, if it is a heading, the paragraph below too.
func (s *Survey) endOfLabelled(block int) int {
	const headingSize = 30
	if s.Page.Blocks[block].Size < headingSize {
		return min(block+2, len(s.Page.Blocks))
	}
	return block + 1
}

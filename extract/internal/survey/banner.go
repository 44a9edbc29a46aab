package survey

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// The rules here tell a page's title from the site's name and other lines near it.

// headsText reports whether a headline is set as one, just above the text of a small page.
func (s *Survey) headsText(h *Headline) bool {
	b := &s.Page.Blocks[h.First]
	return len(s.Page.Links) < plainLinks && !h.partial && b.Linked == 0 && (h.First <= s.First+1 || s.keptBetween(0, h.First) < 150) && s.Page.Elements[b.Inner].Within&page.Chrome == 0 &&
		(b.Heading == 1 || b.Heading == 2 || s.Page.Near(b.Inner, 0)&page.Title != 0 || b.Bold == b.Size && h.First <= s.First && !strings.ContainsAny(b.Text, ":：") && s.Names.Known(b.Text) == "" && !s.hasHeadingAbove(h.First)) && !asideCue(b.Text)
}

func (s *Survey) hasHeadingAbove(block int) bool {
	return slices.ContainsFunc(s.Page.Blocks[max(block-8, 0):block], func(b page.Block) bool { return b.Heading > 0 })
}

// outranksUnshown reports whether a small page's headline is to be preferred to a
// title element that shares no word with it and is shown nowhere: that is the site's name.
func (s *Survey) outranksUnshown(h, declared *Headline) bool {
	return h.First >= 0 && len(s.claims) == 1 && s.headsText(h) && s.proseAfter(h.End) > 0 && lexicon.Size(h.Text) > lexicon.Size(declared.Text) &&
		wordShare(h.Text, declared.folded) == 0 && !strings.Contains(s.Page.Text, declared.Text)
}

// isAttribute reports whether a block opens with the name of an attribute other than the title.
func (s *Survey) isAttribute(block int) bool {
	name, _, found := strings.Cut(strings.Replace(lexicon.Head(s.Page.Blocks[block].Text, 60), "：", ":", 1), ":")
	key := s.Names.Known(name)
	return found && (key == "number" || key == "issuer" || key == "date" || key == "issued" || key == "source")
}

var asideCue = lexicon.Cue("aside")

var ownerCue = lexicon.Cue("owner")

// imprintOf returns, folded, the lines at a page's end that name the site's owner.
func imprintOf(p *page.Page) (imprint string) {
	for _, b := range p.Blocks[max(len(p.Blocks)-6, 0):] {
		if b.Size < 200 && ownerCue(b.Text) {
			imprint += lexicon.Fold(b.Text)
		}
	}
	return imprint
}

// IsBanner reports whether a block is the site's name at the top of the page.
func (s *Survey) IsBanner(block int) bool {
	p := s.Page
	b := &p.Blocks[block]
	if block > 2 || b.Size > 80 {
		return false
	}
	if folded := lexicon.Fold(b.Text); folded == lexicon.Fold(s.Site) || strings.Contains(s.imprint, folded) || block == 0 && b.Text == p.Title && fields.NamesBody(b.Text) {
		return true
	}
	if e := &p.Elements[b.Inner]; strings.Contains(e.Class+e.ID, "logo") {
		return true
	}
	// A line in the page's header, or a link at its very top, names the site when a menu or a headline comes next.
	if p.Near(b.Inner, 2)&page.Header == 0 && (block > 0 || b.Linked == 0 || b.Text != p.Title) || p.Near(b.Inner, 8)&(page.Article|page.Main) != 0 {
		return false
	}
	for i := block + 1; i < min(block+4, len(p.Blocks)); i++ {
		next := &p.Blocks[i]
		if next.Heading == 1 || p.Elements[next.Inner].Within&page.Menu != 0 && b.Size < 30 || (next.Heading == 2 || p.Near(next.Inner, 0)&page.Title != 0) && (next.Size > b.Size && s.datedBetween(i+1, i+2) || b.Linked > 0) {
			return true
		}
		if next.Size > 60 && next.Linked == 0 {
			break
		}
	}
	return false
}

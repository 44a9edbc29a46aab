package survey

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// The corrections to the title model's ratings. They stand for the conventions
// of official sites, of which the corpora have too few pages to teach.
const (
	// listedBonus is for the title that the list gave.
	listedBonus = 0.5
	// officialBonus is for a title that an attribute table or the ArticleTitle tag gives.
	officialBonus = 0.6
	// actFloor lets an act's formal title beat a doubtful heading.
	actFloor = 0.2
	// headingFloor lets a plain page's heading beat whatever has been demoted.
	headingFloor = 0.11
	// demotion divides the rating of a line that is known to be something else.
	demotion = 10
	// doubtfulTitle is the rating below which the list's title is taken for one that the page does not show.
	doubtfulTitle = 0.15
)

// FindTitle picks the title, and the place where it is shown if it is.
func (s *Survey) FindTitle() {
	s.Title = Headline{First: -1, End: -1}
	known := knownTitles{article: s.articleTitle(), tabled: lexicon.Fold(s.tabledTitle().Content), banner: s.banner()}
	for i, row := range s.TitleRows() {
		h := &s.Headlines[i]
		h.Rating = s.correctTitle(h, model.Title.Rate(row), known)
		if h.Rating > s.Title.Rating {
			s.Title = *h
		}
	}
	s.joinBrokenTitle()
	s.placeTitle()
	s.readActHead()
	if s.Listed.Title != "" && s.Title.Rating < doubtfulTitle && !s.Title.IsShown() {
		s.Title = s.listedTitle()
	}
	s.cutByline()
	s.dropIslands()
	if s.Title.IsShown() {
		s.dropImprint(s.Keep)
		s.measureKept()
	}
}

func (s *Survey) listedTitle() Headline {
	return Headline{Text: s.Listed.Title, First: -1, End: -1, Rating: 0.6, meta: page.Meta{Name: "list"}}
}

// knownTitles holds, folded, the texts whose role the page makes plain.
type knownTitles struct{ article, tabled, banner string }

func (s *Survey) correctTitle(h *Headline, rating float32, known knownTitles) float32 {
	if s.isListed(h.folded) && !lexicon.IsCutShort(h.Text) {
		rating += listedBonus
	}
	switch {
	case h.folded == known.tabled, h.folded == known.article && h.IsShown():
		return rating + officialBonus
	case s.isActTitle(h):
		return max(rating, actFloor)
	case isRemark(h.Text), s.isMasthead(h), s.namesOwner(h), h.folded == known.banner:
		return rating / demotion
	case h.IsShown() && s.headsText(h):
		return max(rating, headingFloor)
	case !h.IsShown() && s.isOutranked(h), h.IsShown() && s.isOtherLine(h):
		return rating / demotion
	}
	return rating
}

var gazetteCue = lexicon.Cue("title.gazette")

// isActTitle reports whether the content opens with an act's formal title.
func (s *Survey) isActTitle(h *Headline) bool {
	return h.IsShown() && h.First <= s.First+2 && fields.IsFormalTitle(h.Text)
}

// isRemark reports whether a Chinese text is all one parenthesis.
func isRemark(text string) bool {
	return strings.HasPrefix(text, "（") && strings.Index(text, "）") == len(text)-len("）")
}

// isMasthead reports whether a headline above the content names a gazette.
func (s *Survey) isMasthead(h *Headline) bool {
	const maxSize = 70
	return h.First <= s.First && lexicon.Size(h.Text) < maxSize && gazetteCue(lexicon.Head(h.Text, 20))
}

// namesOwner reports whether a headline is the name of the site or of its owner.
func (s *Survey) namesOwner(h *Headline) bool {
	const longestName = 80 // bytes
	endsTitleElement := !h.IsShown() && h.cutBefore > 0 && h.Text == s.Site
	inImprint := s.isPlain() && len(h.folded) < longestName && strings.Contains(s.imprint, h.folded)
	endsPage := h.First > 0 && h.End >= len(s.Page.Blocks)-2
	return endsTitleElement || inImprint || endsPage && ownerCue(h.Text)
}

// isOtherLine reports whether a shown headline is a dateline, an attribute, a sentence or a clock.
func (s *Survey) isOtherLine(h *Headline) bool {
	if h.End != h.First+1 {
		return false
	}
	isDateline, _ := s.isDateline(h.First)
	isSentence := strings.HasSuffix(h.Text, "。") && s.claimed(h.folded) == 0
	isClock := h.First < bannerBlocks && clockCue(h.Text) && s.datedBetween(h.First, h.End)
	return isDateline || isSentence || isClock || s.isAttribute(h.First)
}

// isAttribute reports whether a block opens with the name of an attribute other than the title.
func (s *Survey) isAttribute(block int) bool {
	opening := strings.Replace(lexicon.Head(s.Page.Blocks[block].Text, 60), "：", ":", 1)
	name, _, found := strings.Cut(opening, ":")
	return found && slices.Contains([]string{"number", "issuer", "date", "issued", "source"}, s.Names.Known(name))
}

var asideCue = lexicon.Cue("aside")

// headsText reports whether a shown headline is set as one, just above the text of a plain page.
func (s *Survey) headsText(h *Headline) bool {
	const maxTextAbove = 150
	b := &s.Page.Blocks[h.First]
	if !s.isPlain() || h.partial || b.Linked > 0 || s.Page.Inner(h.First).In(page.Chrome) {
		return false
	}
	isAtTop := h.First <= s.First+1 || s.keptBetween(0, h.First) < maxTextAbove
	isSetAsTitle := b.IsMainHeading() || s.Page.Hinted(b.Inner, 0, page.Title) || s.isBoldTitle(h.First)
	return isAtTop && isSetAsTitle && !asideCue(b.Text)
}

// isBoldTitle reports whether a bold line, which is no label, stands in for a heading above the content.
func (s *Survey) isBoldTitle(block int) bool {
	const reach = 8
	b := &s.Page.Blocks[block]
	if !b.IsBold() || block > s.First {
		return false
	}
	isLabel := strings.ContainsAny(b.Text, ":：") || s.Names.Known(b.Text) != ""
	hasHeading := slices.ContainsFunc(s.blocksBetween(block-reach, block), func(b page.Block) bool { return b.Heading > 0 })
	return !isLabel && !hasHeading
}

// isOutranked reports whether a title element that is shown nowhere shares hardly a
// word with the longer heading of a plain page. Then it is the site's name.
func (s *Survey) isOutranked(declared *Headline) bool {
	const maxShared = 0.25 // a headline may well name the town
	if len(s.claims) > 1 {
		return false
	}
	hasRival := slices.ContainsFunc(s.Headlines, func(h Headline) bool {
		if !h.IsShown() || !s.headsText(&h) || s.proseAfter(h.End) == 0 {
			return false
		}
		return lexicon.Size(h.Text) > lexicon.Size(declared.Text) && wordShare(h.Text, declared.folded) <= maxShared
	})
	return hasRival && !strings.Contains(s.Page.Text, declared.Text)
}

// joinBrokenTitle makes one title of a Chinese heading that is broken over
// lines, unless the page or the list gives just one line of it.
func (s *Survey) joinBrokenTitle() {
	if s.Lang != "zh" || !s.Title.IsShown() {
		return
	}
	for _, h := range s.Headlines {
		title := s.Title
		isLonger := h.covers(title.First) && title.End <= h.End && h.End-h.First > title.End-title.First
		if !isLonger || s.claimed(h.folded) < s.claimed(title.folded) || s.isListed(title.folded) {
			continue
		}
		added := strings.Replace(h.Text, title.Text, "", 1)
		isByline := strings.ContainsAny(added, "0123456789：:（")
		if !isByline {
			s.Title = h
			s.Title.Rating = title.Rating
		}
	}
}

// placeTitle picks among the places that show the title: a trail, a table and a heading may all do so.
func (s *Survey) placeTitle() {
	var best *Headline
	for i := range s.Headlines {
		h := &s.Headlines[i]
		if h.folded != s.Title.folded || !h.IsShown() {
			continue
		}
		if best == nil || h.prior+h.Rating > best.prior+best.Rating {
			best = h
		}
	}
	if best != nil {
		s.Title.Text, s.Title.First, s.Title.End = best.Text, best.First, best.End
	}
}

// cutByline ends the title where a labelled date or source begins inside its heading.
func (s *Survey) cutByline() {
	const shortestTitle = 13 // bytes
	for _, pair := range s.Pairs {
		if pair.FirstBlock != s.Title.First || !slices.Contains([]string{"date", "issued", "source"}, s.keyOf(pair)) {
			continue
		}
		at := strings.Index(s.Title.Text, pair.Name)
		if at >= shortestTitle && s.Names.Meaning(pair.Name, pair.Value) != "" {
			s.Title.Text = strings.TrimSpace(s.Title.Text[:at])
		}
	}
}

// TitleEvidence says where the title came from.
func (s *Survey) TitleEvidence() document.Evidence {
	if s.Title.IsShown() {
		method := "heading"
		if s.Title.isAdvised {
			method = byTemplate
		}
		return s.evidence(method, s.Page.Blocks[s.Title.First].Inner, s.Title.Rating)
	}
	meta := s.Title.meta
	return document.Evidence{Method: fields.Method(meta), XPath: page.XPath(meta.Node), Confidence: confidence(s.Title.Rating)}
}

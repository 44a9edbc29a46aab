package survey

import (
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// dropIslands leaves out the doubtful text that is cut off from an article
// which follows its title: teasers above it, legal notes and comments far below.
func (s *Survey) dropIslands() {
	const (
		sureTitle, sureText  = 0.7, 0.85
		keptAbove, keptBelow = 0.9, 0.7
		articleSize          = 200
		reach, longGap       = 30, 12
	)
	title := s.Title.First
	if !s.Title.IsShown() || s.Title.Rating < sureTitle || s.keptBetween(title, title+reach) < articleSize {
		return
	}
	// Walk down from the title until a long stretch has no content.
	end := title
	var bestRating float32
	for i := title; i < s.End; i++ {
		if i-end >= longGap && s.keptBetween(title, end) >= articleSize {
			break
		}
		if s.Keep[i] {
			end = i + 1
			bestRating = max(bestRating, s.ratings[i])
		}
	}
	if bestRating <= sureText {
		return
	}
	for i := s.First; i < s.End; i++ {
		doubtfulAbove := i < title-3 && s.ratings[i] < keptAbove
		doubtfulBelow := i >= end && s.ratings[i] < keptBelow
		if doubtfulAbove || doubtfulBelow {
			s.Keep[i] = false
		}
	}
	s.measureKept()
}

// Refine corrects a document's kept blocks by what is known once the title and lists are.
func (s *Survey) Refine(keep []bool) {
	if s.isPlain() && s.Title.IsShown() {
		s.dropPlainFrame(keep)
		s.keepPlainText(keep)
	}
	if s.isFormal() {
		s.rater.Complete(keep, s.ratings, s.Title.End)
		s.keepSignature(keep)
	} else {
		s.rater.Trim(keep, s.ratings, s.Title.First)
	}
	s.rater.KeepAnnounced(keep)
	s.rater.KeepTables(keep)
	s.dropSideList(keep)
	s.dropTrailers(keep)
	s.dropDatelines(keep)
}

var publicDomains = lexicon.Words("public")

// isFormal reports whether the page is an official document or a plain page,
// whose short lines are content, and not an article amid its trimmings.
func (s *Survey) isFormal() bool {
	const officialFacts = 3
	switch {
	case s.isPlain(), s.headFacts() >= officialFacts:
		return true
	case s.Page.FindMeta("articletitle", "siteidcode").Content != "", s.Page.HostEndsIn(publicDomains()):
		return true
	}
	return s.Lang != "en" && fields.KindOfTitle(s.Title.Text, s.Lang) != ""
}

// dropPlainFrame takes out the site's name and clock above the title of a plain page, and the owner's line at its end.
func (s *Survey) dropPlainFrame(keep []bool) {
	const maxBlocksAbove, headerSize, imprintSize = 8, 60, 120
	blocks := s.Page.Blocks
	if s.Title.First < maxBlocksAbove {
		for i, b := range blocks[:s.Title.First] {
			if b.Size < headerSize && (s.IsBanner(i) || s.datedBetween(i, i+1)) {
				keep[i] = false
			}
		}
	}
	for i := max(len(blocks)-2, 0); i < len(blocks); i++ {
		b := &blocks[i]
		if b.Size < imprintSize && ownerCue(lexicon.Head(b.Text, 12)) && !lexicon.EndsSentence(b.Text) {
			keep[i] = false
		}
	}
}

// keepPlainText keeps the sentences that follow the title of a plain page.
func (s *Survey) keepPlainText(keep []bool) {
	const reach = 16
	p := s.Page
	title := p.Outer(s.Title.First)
	for i := s.Title.End; i < min(s.Title.End+reach, len(p.Blocks)); i++ {
		b, e := &p.Blocks[i], p.Inner(i)
		if b.Linked > 0 {
			break
		}
		ownRoles := e.Within &^ title.Within
		isSetAside := e.Hidden || ownRoles&(page.Chrome|page.Caption|page.Form) != 0
		if isSetAside || ownerCue(b.Text) || s.rater.IsTrimming(i) {
			continue
		}
		if lexicon.EndsSentence(b.Text) || s.isAnnounced(i) {
			keep[i] = true
		}
	}
}

// keepSignature keeps the names of bodies and the date below them, when they follow the text in a box of their own.
func (s *Survey) keepSignature(keep []bool) {
	blocks := s.Page.Blocks
	first := len(keep)
	for first > 0 && !keep[first-1] {
		first--
	}
	if first == 0 {
		return
	}
	date := first
	for date < len(blocks)-1 && blocks[date].Linked == 0 && fields.NamesBody(blocks[date].Text) {
		date++
	}
	if date == first {
		return
	}
	isDateline, labelled := s.isDateline(date)
	if !isDateline || labelled {
		return
	}
	for i := first; i <= date; i++ {
		keep[i] = true
	}
}

// dropSideList takes out a list that stands beside the text, with its heading, but for paragraphs that are surely content.
func (s *Survey) dropSideList(keep []bool) {
	const sureText, paragraphSize = 0.9, 100
	if s.List == nil || !s.List.Aside || s.titleHeadsList() {
		return
	}
	first, end := s.List.Blocks(s.Page)
	if !s.inList(first) {
		return
	}
	for i := max(first-1, 0); i < end; i++ {
		keep[i] = keep[i] && s.ratings[i] > sureText && s.Page.Blocks[i].Size > paragraphSize
	}
}

// isAnnounced reports whether a block follows a line of the text that ends in a colon.
func (s *Survey) isAnnounced(block int) bool {
	if block <= max(s.Title.End, 0) || !s.Keep[block-1] {
		return false
	}
	above := s.Page.Blocks[block-1].Text
	return lexicon.EndsInColon(above) && s.Names.Known(above) == ""
}

package survey

import (
	"slices"

	"golang.org/x/net/html/atom"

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
	s.keepShortText(keep)
	s.dropDatelines(keep)
	s.dropHiddenLines(keep)
}

// keepShortText keeps the sentences right under the title, when the model has kept none of the page's own.
// On a page with many links it takes a notice of one line for a part of the frame.
func (s *Survey) keepShortText(keep []bool) {
	const maxLinesAbove = 3 // such as a date and a source
	p := s.Page
	if !s.Title.IsShown() || s.keepsOwnText(keep) {
		return
	}
	first := s.Title.End + slices.IndexFunc(s.blocksBetween(s.Title.End, s.Title.End+maxLinesAbove+1), isProse)
	if first < s.Title.End {
		return
	}
	box := &p.Elements[p.Common(s.topElement(), p.Blocks[first].Element)]
	holdsFrame := box.Links()*2 > len(p.Links)
	if holdsFrame {
		return
	}
	for i := first; i < min(box.EndBlock, s.imprintStart) && isProse(p.Blocks[i]) && !s.isSetAside(i); i++ {
		keep[i] = true
	}
	s.dropDisclaimer(keep)
}

// keepsOwnText reports whether anything but a disclaimer is kept below the title.
func (s *Survey) keepsOwnText(keep []bool) bool {
	for i := s.Title.End; i < len(keep); i++ {
		if keep[i] && !isDisclaimer(s.Page.Blocks[i].Text) {
			return true
		}
	}
	return false
}

// isSetAside reports whether a block's markup or words part it from the text under the title.
func (s *Survey) isSetAside(block int) bool {
	e := s.Page.Inner(block)
	ownRoles := e.Within &^ s.Page.Outer(s.Title.First).Within
	isMarked := e.Hidden || ownRoles&(page.Chrome|page.Caption|page.Form) != 0
	return isMarked || ownerCue(s.Page.Blocks[block].Text) || s.rater.IsTrimming(block)
}

// dropHiddenLines takes out the few hidden lines that nothing would unfold, such as a form's
// message or a trap for robots. An answer under its question stays, and so does the rest after "read more".
func (s *Survey) dropHiddenLines(keep []bool) {
	const maxLines = 3
	p := s.Page
	for first := 1; first < len(keep); first++ {
		if !p.Inner(first).Hidden {
			continue
		}
		end := first + 1
		for end < len(keep) && p.Inner(end).Hidden {
			end++
		}
		followsText := keep[first-1] && lexicon.EndsSentence(p.Blocks[first-1].Text)
		precedesControl := end < len(keep) && (p.Blocks[end].IsLink() || p.Inner(end).Tag == atom.Button)
		isMinor := end-first <= maxLines && s.keptBetween(first, end)*3 < s.keptSize()*2
		if followsText && !precedesControl && isMinor {
			clear(keep[first:end])
		}
		first = end
	}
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
	for i := s.Title.End; i < min(s.Title.End+reach, len(p.Blocks)); i++ {
		b := &p.Blocks[i]
		if b.Linked > 0 {
			break
		}
		if s.isSetAside(i) {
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

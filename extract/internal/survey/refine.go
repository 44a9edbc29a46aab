package survey

import (
	"slices"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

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
	s.keepGallery(keep)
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

// keepGallery keeps the captions among the lines of a text that has little else to say.
func (s *Survey) keepGallery(keep []bool) {
	const fewestCaptions = 5
	top := max(s.Title.End, 0)
	first := s.First
	if s.First >= s.End { // the model kept nothing, but a rule may have since
		first = slices.Index(keep, true)
	}
	if first < 0 {
		return
	}
	p := s.Page
	last := max(first, s.End-1)
	box := &p.Elements[p.Common(p.Outer(first).Parent, p.Blocks[last].Element)]
	var captions []int
	size, otherText := 0, 0
	for i := max(box.FirstBlock, top); i < box.EndBlock; i++ {
		b, e := &p.Blocks[i], p.Inner(i)
		if e.In(page.Caption) && !e.In(page.Chrome|page.Related) && !e.Hidden && b.Linked == 0 {
			captions = append(captions, i)
			size += b.Size
		} else if keep[i] {
			otherText += b.Size
		}
	}
	if len(captions) < fewestCaptions || size < otherText {
		return
	}
	for _, i := range captions {
		keep[i] = true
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

package survey

import (
	"slices"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/lists"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/template"
)

// byTemplate is the method of a value whose place the site's other pages have shown.
const byTemplate = "site's template"

// templateRating is the confidence in such a value.
const templateRating = 0.95

// Follow takes a template's advice on the page's Outline, which must have been made.
func (s *Survey) Follow(advice template.Advice) {
	s.advice = advice
	if !advice.IsOnlyOfDates() {
		s.dateCandidates = nil
	}
	if advice.Reorder {
		s.Calendar = s.Calendar.In(advice.Order)
	}
	if advice.List != 0 {
		s.List = s.listAt(advice.List)
	}
	if s.List != nil && (advice.List != 0 || advice.Reorder) {
		s.List.Complete(s.Page, s.Calendar)
	}
	s.Correct(s.Keep)
	s.measureKept()
	switch {
	case advice.Title != 0:
		s.Title = s.headlineAt(s.outliner.covers[advice.Title-1].Start)
	case advice.NotTitle != 0:
		s.replaceTitle(advice.NotTitle)
	}
}

func (s *Survey) listAt(place template.Key) *lists.List {
	for _, list := range s.allLists {
		if s.outliner.keyOf(s.Page.Links[list.Rows[0].Link].Element) == place {
			return list
		}
	}
	return s.List
}

// Correct marks and unmarks the blocks of the text as the advice says.
func (s *Survey) Correct(keep []bool) {
	for _, block := range s.blocksOf(slices.Concat(s.advice.Drop, s.advice.Abstract)) {
		keep[block] = false
	}
	for _, block := range s.blocksOf(s.advice.Add) {
		keep[block] = true
	}
}

// Abstract returns the lines that the advice has set apart as a summary of the text.
func (s *Survey) Abstract() (lines []string) {
	for _, block := range s.blocksOf(s.advice.Abstract) {
		lines = append(lines, s.Page.Blocks[block].Text)
	}
	return lines
}

// blocksOf returns the page's blocks that some of the outline's stand for.
func (s *Survey) blocksOf(outlined []int) (blocks []int) {
	for _, index := range outlined {
		cover := s.outliner.covers[index]
		for block := cover.Start; block < cover.End; block++ {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// headlineAt returns the best reading of the title that starts at a block.
func (s *Survey) headlineAt(block int) Headline {
	text := s.Page.Blocks[block].Text
	best := Headline{Text: text, First: block, End: block + 1, folded: lexicon.Fold(text)}
	for _, h := range s.Headlines {
		if h.First == block && h.Rating > best.Rating {
			best = h
		}
	}
	best.Rating, best.isAdvised = templateRating, true
	return best
}

// replaceTitle gives up a title that many pages share, for the row's or the next best.
func (s *Survey) replaceTitle(banner template.Key) {
	const plausible = 0.02
	if s.Listed.Title != "" && !lexicon.IsCutShort(s.Listed.Title) {
		s.Title = s.listedTitle()
		return
	}
	shared := lexicon.Fold(s.Title.Text)
	best := Headline{Rating: plausible}
	for _, h := range s.Headlines {
		if textKey(h.Text) != banner && h.Rating > best.Rating && s.isOwnHeadline(&h, shared) {
			best = h
		}
	}
	switch {
	case best.Text != "":
		s.Title = best
	case s.Listed.Title != "":
		s.Title = s.listedTitle()
	}
}

// isOwnHeadline reports whether a headline is neither a variant of the shared title nor in the site's frame.
func (s *Survey) isOwnHeadline(h *Headline, shared string) bool {
	if !h.IsShown() {
		return false
	}
	return !s.Page.Inner(h.First).In(page.Chrome) && !s.IsBanner(h.First) && h.folded != shared
}

package survey

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// This file takes out of a text what the model kept, and the rest of the page shows to be no part of it.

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

// dropSideList takes out a list that stands beside the text, with its heading, but for paragraphs that are surely content.
func (s *Survey) dropSideList(keep []bool) {
	const sureText, paragraphSize = 0.9, 100
	if s.List == nil || s.titleHeadsList() || !s.List.Aside && !s.isNewsBesideText() {
		return
	}
	first, end := s.List.Blocks(s.Page)
	if !s.inList(first) {
		return
	}
	hasHeading := first > 0 && !lexicon.EndsSentence(s.Page.Blocks[first-1].Text)
	if hasHeading {
		first--
	}
	for i := first; i < end; i++ {
		keep[i] = keep[i] && s.ratings[i] > sureText && s.Page.Blocks[i].Size > paragraphSize
	}
}

// isNewsBesideText reports whether the list is one of dated headlines, outside the box that holds the title and its text.
func (s *Survey) isNewsBesideText() bool {
	const reach = 4 // lines, such as a date and a source
	p := s.Page
	if !s.Title.IsShown() || !s.List.IsMostlyDated() || !s.List.HasHeadlines(p) {
		return false
	}
	text := slices.IndexFunc(s.blocksBetween(s.Title.End, s.Title.End+reach), isProse)
	if text < 0 {
		return false
	}
	box := p.Common(s.topElement(), p.Blocks[s.Title.End+text].Element)
	return !p.Contains(box, s.List.Element) && !p.Contains(s.List.Element, box)
}

package survey

import (
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// The corrections to the date model's ratings.
const (
	// listedDateBonus is for the day that the list gave.
	listedDateBonus = 0.3
	// labelledDateBonus puts what the byline calls the date of publication above meta tags, which are often a rebuild's.
	labelledDateBonus = 0.7
	// signedDateCeiling lets the day of signing stand in only when nothing else is known.
	signedDateCeiling = 0.15
	// datelineFloor puts a dateline above the day of signing.
	datelineFloor = 0.25
	// sureDate is the rating from which the page's date goes before the list's.
	sureDate = 0.5
	// leastDate is the rating below which no date is given.
	leastDate = 0.06
)

// Date returns the day of publication, or "" when none is likely enough.
func (s *Survey) Date() (string, document.Evidence) {
	var best DateCandidate
	var bestRating float32
	for _, c := range s.DateCandidates() {
		if s.isClock(c) || s.isPlain() && s.datesAnother(c) {
			continue
		}
		rating := s.correctDate(c, model.Date.Rate(c.Row))
		if rating > bestRating {
			best, bestRating = c, rating
		}
	}
	listDisagrees := s.Listed.Date != "" && s.Listed.Date != best.ISO
	switch {
	case listDisagrees && bestRating < sureDate:
		return s.Listed.Date, document.Evidence{Method: "list", Confidence: 0.7}
	case bestRating < leastDate:
		return "", document.Evidence{}
	}
	return best.ISO, document.Evidence{Method: best.method(), XPath: page.XPath(best.node), Confidence: confidence(bestRating)}
}

func (c DateCandidate) method() string {
	switch c.source {
	case inAddress:
		return "url"
	case inScript:
		return "script data"
	case inAttribute:
		return "time element"
	case inText:
		return "byline"
	}
	return fields.Method(page.Meta{Node: c.node})
}

func (s *Survey) correctDate(c DateCandidate, rating float32) float32 {
	const plausible = 0.3
	if c.ISO == s.Listed.Date {
		rating += listedDateBonus
	}
	isLabelled := c.label == "date" && c.source == inText && !c.span.Inferred && s.inHead(c.block)
	if isLabelled && (s.Lang == "zh" || s.isPlain() || rating > plausible || fields.IsFormalTitle(s.Title.Text)) {
		rating += labelledDateBonus
	}
	switch {
	case s.isSigningDate(c):
		return min(rating, signedDateCeiling)
	case c.source == published && s.Lang == "zh", c.source == inText && s.standsByText(c):
		return max(rating, datelineFloor)
	}
	return rating
}

// isSigningDate reports whether a date is labelled as that of issue, or stands bare in or under a Chinese text.
func (s *Survey) isSigningDate(c DateCandidate) bool {
	if c.isIssued() {
		return true
	}
	if s.Lang != "zh" || c.label != "" || c.block <= max(s.First, s.Title.End) {
		return false
	}
	return c.block < s.End+3 || s.Keep[c.block]
}

var clockCue = lexicon.Cue("clock")

// isClock reports whether a date is today's, as the top of a page shows it above the title.
func (s *Survey) isClock(c DateCandidate) bool {
	const shortSize = 60
	if !c.isShown() || c.block >= s.Top() || c.label != "" {
		return false
	}
	b := &s.Page.Blocks[c.block]
	saysToday := clockCue(b.Text) && !c.span.Inferred
	inBanner := c.block < bannerBlocks
	blocksToTitle := s.Top() - c.block
	if saysToday && blocksToTitle > 1 && (inBanner || s.Lang == "zh") {
		return true
	}
	day, _ := time.Parse(time.DateOnly, c.ISO) // a candidate's day is valid
	isToday := s.Calendar.Now.Sub(day) < 36*time.Hour
	if !isToday || s.Page.Hinted(c.element, 8, page.Article) {
		return false
	}
	return inBanner || saysToday || b.Size < shortSize && blocksToTitle > 3
}

// datesAnother reports whether a date is that of another page: it stands in a
// list's row or a sidebar, or shares its line with a link away from the title.
func (s *Survey) datesAnother(c DateCandidate) bool {
	const headlineSize = 20
	if s.inList(c.block) && (s.List.Aside || s.List.IsMostlyDated() && !s.inHead(c.block)) {
		return true
	}
	underTitle := s.Top() < c.block && c.block < s.Top()+4
	if c.source != inText || c.label != "" || underTitle {
		return false
	}
	b := &s.Page.Blocks[c.block]
	besideHeadline := b.Linked > max(headlineSize, c.span.Len()) && !b.IsLink()
	return besideHeadline || s.Page.Elements[c.element].In(page.Sidebar)
}

// standsByText reports whether a date has a line to itself just below the title or the text.
func (s *Survey) standsByText(c DateCandidate) bool {
	belowTitle := s.Title.End <= c.block && c.block <= s.Title.End+1
	belowText := s.End-3 <= c.block && c.block <= s.End+5
	if !belowTitle && !belowText || c.label == "modified" {
		return false
	}
	isDateline, _ := s.isDateline(c.block)
	return isDateline
}

// The table or byline around a title lies within these bounds of it.
const headBlocks, headTextSize = 40, 300

// inHead reports whether a block is in the table or byline around the title.
func (s *Survey) inHead(block int) bool {
	if distance(block, s.Top()) >= headBlocks || s.keptBetween(s.Top(), block) >= headTextSize {
		return false
	}
	return !s.Page.Inner(block).In(page.Footer | page.Sidebar | page.Related | page.Comment)
}

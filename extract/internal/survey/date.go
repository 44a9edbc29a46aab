package survey

import (
	"slices"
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
	for _, c := range s.dates() {
		isAdvised, isRefused := s.adviceOn(c)
		if isAdvised {
			return c.ISO, document.Evidence{Method: byTemplate, XPath: page.XPath(c.node), Confidence: templateRating}
		}
		if isRefused || s.isOtherDate(c) {
			continue
		}
		rating := s.correctDate(c, model.Date.Rate(c.Row))
		if rating > bestRating {
			best, bestRating = c, rating
		}
	}
	if date, script := s.scriptedDate(); date != "" && best.label != "date" {
		return date, document.Evidence{Method: "script", XPath: page.XPath(script), Confidence: 0.9}
	}
	listDisagrees := s.Listed.Date != "" && s.Listed.Date != best.ISO
	switch {
	case listDisagrees && (bestRating < sureDate || s.isInSentence(best)):
		return s.Listed.Date, document.Evidence{Method: "list", Confidence: 0.7}
	case bestRating < leastDate:
		return "", document.Evidence{}
	}
	return best.ISO, document.Evidence{Method: best.method(), XPath: page.XPath(best.node), Confidence: confidence(bestRating)}
}

// dates returns the DateCandidates, which it finds once.
func (s *Survey) dates() []DateCandidate {
	if s.dateCandidates == nil {
		s.dateCandidates = s.DateCandidates()
	}
	return s.dateCandidates
}

// adviceOn reports whether a template has named a date as the page's, or as something else.
func (s *Survey) adviceOn(c DateCandidate) (isAdvised, isRefused bool) {
	if s.advice.Date == 0 && len(s.advice.NotDates) == 0 {
		return false, false
	}
	key := s.outliner.dateKey(c)
	return key == s.advice.Date && s.hasOwnPlace(c), slices.Contains(s.advice.NotDates, key)
}

// hasOwnPlace reports whether a date could be in the same place on every page, unlike one in a text or a list.
func (s *Survey) hasOwnPlace(c DateCandidate) bool {
	return !s.isInSentence(c) && !s.isSigningDate(c) && !s.inList(c.block)
}

// isInSentence reports whether a date, with no label, stands in the title or a sentence of the text. It is then the day of some event.
func (s *Survey) isInSentence(c DateCandidate) bool {
	const sentenceSize = 50
	if c.source != inText || c.label != "" {
		return false
	}
	b := &s.Page.Blocks[c.block]
	if s.Title.covers(c.block) {
		return c.element == b.Inner
	}
	rest := b.Size - lexicon.Size(c.span.In(b.Text))
	isSentence := rest > sentenceSize || rest > sentenceSize/3 && lexicon.EndsSentence(b.Text)
	return s.Keep[c.block] && isSentence
}

// isCited reports whether a date is that of an act which a sentence names by its number.
func (s *Survey) isCited(c DateCandidate) bool {
	const reach = 40 // bytes
	if !s.isInSentence(c) || s.Title.covers(c.block) {
		return false
	}
	text := s.Page.Blocks[c.block].Text
	around := lexicon.Tail(text[:c.span.Start], reach) + lexicon.Head(text[c.span.Start:], c.span.Len()+reach)
	return len(fields.FindNumbers(around)) > 0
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

// isOtherDate reports whether a date is plainly that of the visit, of a deadline, of a cited act or of another document.
func (s *Survey) isOtherDate(c DateCandidate) bool {
	return s.isClock(c) || s.isDeadline(c) || s.isCited(c) || s.isPlain() && s.datesAnother(c)
}

// untilWord matches the word before the day on which something ends.
var untilWord = lexicon.Pattern("date.until")

func (s *Survey) isDeadline(c DateCandidate) bool {
	const reach = 16 // bytes
	return c.source == inText && untilWord.MatchString(lexicon.Tail(s.Page.Blocks[c.block].Text[:c.span.Start], reach))
}

// labelsAreReliable reports whether the page is of a kind that labels no other date near its title.
func (s *Survey) labelsAreReliable() bool {
	return s.Lang == "zh" || s.isPlain() || fields.IsFormalTitle(s.Title.Text)
}

func (s *Survey) correctDate(c DateCandidate, rating float32) float32 {
	const plausible = 0.3
	if c.ISO == s.Listed.Date {
		rating += listedDateBonus
	}
	isLabelled := c.label == "date" && c.source == inText && !c.span.Inferred && s.inHead(c.block)
	if isLabelled && (rating > plausible || s.labelsAreReliable()) {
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

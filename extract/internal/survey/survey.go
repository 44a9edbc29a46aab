// Package survey runs the fitted steps of automatic extraction over one page:
// main content, title, page type and date. Extraction and the trainer share
// it, so the models see the same features in both.
package survey

import (
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/lists"
	"github.com/actalib/acta/extract/internal/page"
)

// Context is what is known of a page beyond its markup.
type Context struct {
	Names   fields.Names
	Fetched time.Time
	Listed  document.Item
}

// Survey holds what the steps have found. After New, call FindContent,
// FindTitle and FindLists in that order.
type Survey struct {
	Context
	Page     *page.Page
	Declared fields.Declared
	Site     string
	Pairs    []fields.Pair
	facts    int
	imprint  string
	// Anchor is the block that looks most like the title before the content is known, or -1.
	Anchor    int
	Headlines []Headline
	claims    []claim

	rater   *content.Rater
	ratings []float32
	Keep    []bool
	// First and End bound the kept blocks; with none, both are the block after the anchor.
	First, End int
	// kept is the running sum of the kept blocks' sizes.
	kept     []int
	Lang     string
	Calendar fields.Calendar

	Title Headline
	List  *lists.List
	Pager lists.Pager
}

// New reads what needs no model.
func New(p *page.Page, context Context) *Survey {
	s := &Survey{Context: context, Page: p, Declared: fields.ReadDeclared(p), Pairs: fields.ReadPairs(p, context.Names)}
	s.Site = fields.Site(p, s.Declared)
	s.facts, s.imprint = countFacts(p, s.Pairs), imprintOf(p)
	s.gatherHeadlines()
	return s
}

// FindContent selects the main content and names its language.
func (s *Survey) FindContent() {
	p := s.Page
	s.rater = content.NewRater(p, s.Anchor)
	s.ratings = s.rater.Rate()
	s.Keep = s.rater.Select(s.ratings)
	s.measureKept()
	var opening strings.Builder
	for i := s.First; i < s.End && opening.Len() < 1000; i++ {
		if s.Keep[i] {
			opening.WriteString(lexicon.Head(p.Blocks[i].Text, 1000) + "\n")
		}
	}
	if opening.Len() < 200 {
		opening.WriteString(p.Title + "\n" + lexicon.Head(p.Text, 1000))
	}
	declared, _, _ := strings.Cut(strings.ReplaceAll(p.Lang, "_", "-"), "-")
	s.Lang = lexicon.Language(opening.String(), lexicon.Head(declared, 3))
	s.Calendar = fields.Calendar{Now: s.Fetched, MonthFirst: s.Lang == "en" && !slices.Contains(dayFirst(), strings.TrimPrefix(p.Lang, "en-")) && !p.HostEndsIn(dayFirst())}
	if s.Fetched.IsZero() {
		s.Calendar.Now = time.Now()
	}
	s.Calendar.Now = s.Calendar.Now.In(zoneOf(s.Lang))
}

// dayFirst holds the regions and domains where English puts the day before the month.
var dayFirst = lexicon.Words("dayfirst")

// zoneOf gives "today" the same meaning whatever the machine's own zone.
func zoneOf(lang string) *time.Location {
	if offset, err := time.ParseDuration(strings.Join(zones()[lang], "")); err == nil {
		return time.FixedZone("", int(offset.Seconds()))
	}
	return time.UTC
}

var zones = lexicon.ByLanguage("zone")

// keptBetween sums the kept text from one block up to another; it is negative when to comes first.
func (s *Survey) keptBetween(from, to int) int {
	last := len(s.kept) - 1
	return s.kept[max(min(to, last), 0)] - s.kept[max(min(from, last), 0)]
}

func (s *Survey) measureKept() {
	s.kept = make([]int, len(s.Keep)+1)
	s.First, s.End = s.Anchor+1, s.Anchor+1
	for i, keep := range s.Keep {
		if s.kept[i+1] = s.kept[i]; keep {
			if s.kept[i] == 0 {
				s.First = i
			}
			s.kept[i+1], s.End = s.kept[i]+s.Page.Blocks[i].Size, i+1
		}
	}
}

// dropIslands leaves out the doubtful text that is cut off from an article
// which follows its title: teasers above it, legal notes and comments far below.
func (s *Survey) dropIslands() {
	title := s.Title.First
	if title < 0 || s.Title.Rating < 0.7 || s.keptBetween(title, title+30) < 200 {
		return
	}
	// Walk down from the title until a long stretch has no content.
	end, gap, sure := title, 0, float32(0)
	for i := title; i < s.End && (gap < 12 || s.keptBetween(title, end) < 200); i++ {
		if gap++; s.Keep[i] {
			end, gap, sure = i+1, 0, max(sure, s.ratings[i])
		}
	}
	for i := s.First; i < s.End && sure > 0.85; i++ {
		if i < title-3 && s.ratings[i] < 0.9 || i >= end && s.ratings[i] < 0.7 {
			s.Keep[i] = false
		}
	}
	s.measureKept()
}

// Package survey runs the fitted steps of automatic extraction over one page:
// main content, title, page type and date. Extraction and the trainer share
// it, so the models see the same features in both.
//
// Sizes are in Latin letters, as lexicon.Size measures them. Distances are in
// blocks, and ratings run from 0 to 1.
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
	"github.com/actalib/acta/extract/internal/template"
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
	// facts counts the distinct names that markup pairs with a value, and guessedFacts those that only a series shows.
	facts, guessedFacts int
	// imprint holds, folded, the lines that name the site's owner.
	imprint string
	// imprintStart is the first block of the site's footer, or the number of blocks when none is known.
	imprintStart int
	// listedFolded is the row's title, folded.
	listedFolded string
	// ActHead holds the head of the act that the page prints and the line after it, or nothing.
	ActHead []string
	// Anchor is the block that looks most like the title before the content is known, or -1.
	Anchor    int
	Headlines []Headline
	claims    []claim

	rater   *content.Rater
	ratings []float32
	// Keep marks the blocks of the main content.
	Keep []bool
	// First and End bound the kept blocks; with none, both are the block after the anchor.
	First, End int
	// kept is the running sum of the kept blocks' sizes.
	kept     []int
	Lang     string
	Calendar fields.Calendar

	Title Headline
	List  *lists.List
	Pager lists.Pager

	// witness is what the page's dates show of their order.
	witness fields.Witness
	// allLists holds the groups of links that List was chosen from.
	allLists       []*lists.List
	dateCandidates []DateCandidate
	outliner       *outliner
	advice         template.Advice
}

// New reads what needs no model.
func New(p *page.Page, context Context) *Survey {
	s := &Survey{
		Context:  context,
		Page:     p,
		Declared: fields.ReadDeclared(p),
		Pairs:    fields.ReadPairs(p, context.Names),
		imprint:  imprintOf(p),

		imprintStart: len(p.Blocks),
		listedFolded: lexicon.Fold(context.Listed.Title),
	}
	s.Site = fields.Site(p, s.Declared)
	s.facts, s.guessedFacts = countFacts(p, s.Pairs)
	s.gatherHeadlines()
	return s
}

// FindContent selects the main content and names its language.
func (s *Survey) FindContent() {
	s.rater = content.NewRater(s.Page, s.Anchor)
	s.ratings = s.rater.Rate()
	s.Keep = s.rater.Select(s.ratings)
	s.measureKept()
	s.Lang = s.language()
	s.witness = s.observeDates()
	s.Calendar = s.calendar()
}

// language goes by the opening of the content or, if that is short, of the page.
func (s *Survey) language() string {
	const enough, tooLittle = 1000, 200 // bytes
	p := s.Page
	var sample strings.Builder
	for i := s.First; i < s.End && sample.Len() < enough; i++ {
		if s.Keep[i] {
			sample.WriteString(lexicon.Head(p.Blocks[i].Text, enough) + "\n")
		}
	}
	if sample.Len() < tooLittle {
		sample.WriteString(p.Title + "\n" + lexicon.Head(p.Text, enough))
	}
	declared, _, _ := strings.Cut(strings.ReplaceAll(p.Lang, "_", "-"), "-")
	return lexicon.Language(sample.String(), lexicon.Head(declared, 3))
}

// dayFirstRegions holds the regions and domains where English puts the day before the month.
var dayFirstRegions = lexicon.Words("dayfirst")

func (s *Survey) calendar() fields.Calendar {
	now := s.Fetched
	if now.IsZero() {
		now = time.Now()
	}
	region := strings.TrimPrefix(s.Page.Lang, "en-")
	dayFirst := s.Lang != "en" || slices.Contains(dayFirstRegions(), region) || s.Page.HostEndsIn(dayFirstRegions())
	usual := fields.Order{MonthFirst: !dayFirst, YearFirst: slices.Contains(yearFirstLanguages(), s.Lang)}
	return fields.Calendar{Now: now.In(zoneOf(s.Lang))}.In(s.witness.Settle(usual))
}

var yearFirstLanguages = lexicon.Words("yearfirst")

// observeDates weighs the page's short lines against the days that its row, address and meta tags give.
func (s *Survey) observeDates() (witness fields.Witness) {
	const lineSize = 160
	declared, _ := fields.Date(lexicon.Head(s.Declared.First("published").Content, len(time.DateOnly)))
	known := []string{s.Listed.Date, fields.DateInURL(s.Page.URL), declared}
	for i := range s.Page.Blocks {
		if b := &s.Page.Blocks[i]; b.Size < lineSize && (b.Linked == 0 || b.Size < lineSize/4) {
			witness.Observe(b.Text, known...)
		}
	}
	return witness
}

var zones = lexicon.ByLanguage("zone")

// zoneOf gives "today" the same meaning whatever the machine's own zone.
func zoneOf(lang string) *time.Location {
	offset, err := time.ParseDuration(strings.Join(zones()[lang], ""))
	if err != nil {
		return time.UTC
	}
	return time.FixedZone("", int(offset.Seconds()))
}

// keptBetween sums the kept text from one block up to another; it is negative when to comes first.
func (s *Survey) keptBetween(from, to int) int {
	last := len(s.kept) - 1
	return s.kept[max(min(to, last), 0)] - s.kept[max(min(from, last), 0)]
}

// keptSize returns the size of the main content.
func (s *Survey) keptSize() int { return s.keptBetween(0, s.End) }

func (s *Survey) measureKept() {
	s.kept = make([]int, len(s.Keep)+1)
	s.First, s.End = s.Anchor+1, s.Anchor+1
	for i, keep := range s.Keep {
		s.kept[i+1] = s.kept[i]
		if !keep {
			continue
		}
		if s.kept[i] == 0 {
			s.First = i
		}
		s.kept[i+1] += s.Page.Blocks[i].Size
		s.End = i + 1
	}
}

// Top returns the block of the title, or else the first of the content.
func (s *Survey) Top() int {
	if s.Title.IsShown() {
		return s.Title.First
	}
	return s.First
}

// topElement returns the block-level element at Top. The page must have a block.
func (s *Survey) topElement() int {
	return s.Page.Blocks[min(s.Top(), len(s.Page.Blocks)-1)].Element
}

// blocksBetween returns those of the blocks from one up to another that the page has.
func (s *Survey) blocksBetween(from, to int) []page.Block {
	to = max(min(to, len(s.Page.Blocks)), 0)
	from = min(max(from, 0), to)
	return s.Page.Blocks[from:to]
}

// plainLinks is the number of links below which a page is small and plain.
const plainLinks = 40

// isPlain reports whether the page is small and plain. The corpora have few
// such pages, so several rules correct the models on them.
func (s *Survey) isPlain() bool { return len(s.Page.Links) < plainLinks }

// keyOf returns the key of a pair's name, or "" when the name is not in the dictionary.
func (s *Survey) keyOf(pair fields.Pair) string { return s.Names.Known(pair.Name) }

func (s *Survey) evidence(method string, element int, rating float32) document.Evidence {
	return document.Evidence{Method: method, XPath: page.XPath(s.Page.Elements[element].Node), Confidence: confidence(rating)}
}

// confidence cuts a rating to two decimals, short of certainty either way.
func confidence(rating float32) float64 {
	return float64(int(min(max(rating, 0.01), 0.99)*100)) / 100
}

func distance(a, b int) int { return max(a-b, b-a) }

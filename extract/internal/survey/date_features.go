package survey

import (
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// unshown is the distance from the title of a day that the page does not show.
const unshown = 999

// support sums up the candidates that give one day.
type support struct {
	votes [sources]int
	// distance is that of the nearest of them from the title.
	distance int
}

// describeDates sets each candidate's Row.
func (s *Survey) describeDates(candidates []DateCandidate) {
	supports := map[string]*support{}
	var allVotes [sources]int
	nearest := unshown
	for _, c := range candidates {
		if supports[c.ISO] == nil {
			supports[c.ISO] = &support{distance: unshown}
		}
		day := supports[c.ISO]
		day.votes[c.source]++
		allVotes[c.source]++
		if c.isShown() {
			day.distance = min(day.distance, distance(c.block, s.Top()))
			nearest = min(nearest, day.distance)
		}
	}
	days := slices.Sorted(maps.Keys(supports))
	var seen [sources]int
	for i := range candidates {
		c := &candidates[i]
		day := supports[c.ISO]
		earlierDays, _ := slices.BinarySearch(days, c.ISO)
		laterDays := len(days) - 1 - earlierDays
		c.Row = make(model.Row, 0, 72)
		c.Row.Count(int(c.source), seen[c.source], earlierDays, laterDays)
		c.Row.Count(day.distance, day.distance-nearest, nearest)
		c.Row.Count(day.votes[:]...)
		c.Row.Count(allVotes[:]...)
		s.describeDay(c)
		s.describeDatePlace(c)
		seen[c.source]++
	}
}

func (s *Survey) describeDay(c *DateCandidate) {
	address, year, month := s.Page.URL, c.ISO[:4], c.ISO[5:7]
	c.Row.Flag(
		strings.Contains(address, year+"/"+month) || strings.Contains(address, year+month),
		strings.Contains(address, year),
		year < "1996", // before the web
		strings.HasSuffix(c.ISO, "-01-01"),
		c.span.Inferred,
		c.label == "date",
		c.label == "modified",
		c.isIssued(),
		c.label != "",
	)
}

func (s *Survey) describeDatePlace(c *DateCandidate) {
	const features = 25
	row := &c.Row
	if !c.isShown() {
		row.Skip(features)
		return
	}
	p := s.Page
	b, e := &p.Blocks[c.block], &p.Elements[c.element]
	withTitle := &p.Elements[p.Common(c.element, s.topElement())]
	hasTime := strings.Contains(lexicon.Head(b.Text[c.span.End:], 14), ":")
	followsHeadline := c.block > 0 && p.Blocks[c.block-1].Linked > 24

	row.Count(b.Size, c.span.Start, len(b.Text)-c.span.End, b.Heading)
	row.Count(c.block-s.Top(), c.block-s.First, c.block-s.End, s.keptBetween(s.Top(), c.block))
	row.Count(e.Depth-withTitle.Depth, withTitle.Links(), len(p.Blocks)-c.block)
	row.Add(model.Ratio(b.Linked, b.Size), s.ratings[c.block])
	row.Flag(
		p.Hinted(c.element, 2, page.Date),
		p.Hinted(c.element, 2, page.Modified),
		p.Hinted(c.element, 2, page.Byline|page.Author),
		e.Hidden,
		e.In(page.Comment),
		e.In(page.Sidebar|page.Related|page.Widget|page.Listing),
		e.In(page.Footer|page.Menu),
		e.In(page.Header),
		e.In(page.Caption|page.Media),
		e.In(page.Article|page.Body|page.Main),
		hasTime,
		followsHeadline,
	)
}

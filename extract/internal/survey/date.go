package survey

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/model"
	"github.com/actalib/acta/extract/internal/page"
)

// source is where a date stands.
type source int

const (
	published source = iota
	dated
	modified
	inAddress
	inScript
	inAttribute
	inText
	sources
)

// DateCandidate is a date that may be the day of publication.
type DateCandidate struct {
	ISO string
	Row model.Row

	source source
	node   *html.Node
	// block is -1 for a date that is not shown; span is its place in the block.
	block, element int
	span           fields.DateSpan
	// label is the meaning of the words before it, such as "modified".
	label string
}

const maxDates = 120

// Date returns the day of publication, or "" when none is likely enough.
func (s *Survey) Date() (string, document.Evidence) {
	var best DateCandidate
	var most float32
	for _, c := range s.DateCandidates() {
		if s.isClock(c) || len(s.Page.Links) < plainLinks && s.datesAnother(c) {
			continue
		}
		rating := model.Date.Rate(c.Row)
		if c.ISO == s.Listed.Date {
			rating += 0.3
		}
		// What the byline or table calls the date of publication outranks meta tags, which are often a rebuild's.
		if c.label == "date" && c.source == inText && !c.span.Inferred && s.inHead(c.block) && (s.Lang == "zh" || rating > 0.3 || len(s.Page.Links) < plainLinks) {
			rating += 0.7
		}
		// The day of signing stands in only when nothing else is known.
		if c.label == "issued" || c.label == "created" || s.Lang == "zh" && c.label == "" && c.block > max(s.First, s.Title.End) && (s.Keep[c.block] || c.block < s.End+3) {
			rating = min(rating, 0.15)
		} else if c.source == published && s.Lang == "zh" || c.source == inText && s.standsByText(c) {
			rating = max(rating, 0.25)
		}
		if rating > most {
			best, most = c, rating
		}
	}
	if s.Listed.Date != "" && most < 0.5 && best.ISO != s.Listed.Date {
		return s.Listed.Date, document.Evidence{Method: "list", Confidence: 0.7}
	}
	if most < 0.06 {
		return "", document.Evidence{}
	}
	method := [sources]string{inAddress: "url", inScript: "script data", inAttribute: "time element", inText: "byline"}[best.source]
	if method == "" {
		method = fields.Method(page.Meta{Node: best.node})
	}
	return best.ISO, document.Evidence{Method: method, XPath: page.XPath(best.node), Confidence: confidence(most)}
}

var clockCue = lexicon.Cue("clock")

// isClock reports whether a date is today's, as the top of a page shows it above the title.
func (s *Survey) isClock(c DateCandidate) bool {
	if c.block < 0 || c.block >= s.Top() || c.label != "" {
		return false
	}
	b := &s.Page.Blocks[c.block]
	if c.block < s.Top()-1 && clockCue(b.Text) && !c.span.Inferred && (c.block < 3 || s.Lang == "zh") {
		return true
	}
	day, _ := time.Parse(time.DateOnly, c.ISO) // a candidate's day is valid
	age := s.Calendar.Now.Sub(day)
	return age < 36*time.Hour && s.Page.Near(c.element, 8)&page.Article == 0 && (c.block < 3 || b.Size < 60 && s.Top()-c.block > 3 || clockCue(b.Text) && !c.span.Inferred)
}

// datesAnother reports whether a date is that of another page: it stands in a
// list's row or a sidebar, or shares its line with a link away from the title.
func (s *Survey) datesAnother(c DateCandidate) bool {
	if s.inList(c.block) && (s.List.Aside || s.List.Dated*2 > len(s.List.Rows) && !s.inHead(c.block)) {
		return true
	}
	if c.source != inText || c.label != "" || c.block > s.Top() && c.block < s.Top()+4 {
		return false
	}
	b := &s.Page.Blocks[c.block]
	return b.Linked > 20 && b.Linked > c.span.End-c.span.Start && b.Linked < b.Size || s.Page.Elements[c.element].Within&page.Sidebar != 0
}

// standsByText reports whether a date has a line to itself just below the title or the text.
func (s *Survey) standsByText(c DateCandidate) bool {
	if (c.block < s.Title.End || c.block > s.Title.End+1) && (c.block < s.End-3 || c.block > s.End+5) || c.label == "modified" {
		return false
	}
	dateline, _ := s.isDateline(c.block)
	return dateline
}

// inHead reports whether a block is in the table or byline around the title.
func (s *Survey) inHead(block int) bool {
	top := s.Top()
	return block > top-40 && block < top+40 && s.keptBetween(top, block) < 300 && s.Page.Elements[s.Page.Blocks[block].Inner].Within&(page.Footer|page.Sidebar|page.Related|page.Comment) == 0
}

// DateCandidates returns the page's dates with their features.
func (s *Survey) DateCandidates() []DateCandidate {
	found := slices.Concat(s.declaredDates(), s.markedDates(), s.shownDates())
	// Nothing was published after it was fetched.
	latest := s.Calendar.Now.AddDate(0, 0, 2).Format("2006-01-02")
	found = slices.DeleteFunc(found, func(c DateCandidate) bool { return c.ISO < "1949" || c.ISO > latest || c.ISO == "1970-01-01" })
	votes := map[string]*[sources]int{}
	var all [sources]int
	var days []string
	nearest := map[string]int{}
	for _, c := range found {
		if votes[c.ISO] == nil {
			votes[c.ISO], nearest[c.ISO], days = new([sources]int), 999, append(days, c.ISO)
		}
		votes[c.ISO][c.source]++
		if all[c.source]++; c.block >= 0 {
			nearest[c.ISO] = min(nearest[c.ISO], max(c.block-s.Top(), s.Top()-c.block))
		}
	}
	slices.Sort(days)
	closest := 999
	for _, distance := range nearest {
		closest = min(closest, distance)
	}
	var order [sources]int
	for i := range found {
		c := &found[i]
		row := make(model.Row, 0, 72)
		rank, _ := slices.BinarySearch(days, c.ISO)
		row.Count(int(c.source), order[c.source], rank, len(days)-1-rank, nearest[c.ISO], nearest[c.ISO]-closest, closest)
		row.Count(votes[c.ISO][:]...)
		row.Count(all[:]...)
		row.Flag(strings.Contains(s.Page.URL, c.ISO[:4]+"/"+c.ISO[5:7]) || strings.Contains(s.Page.URL, c.ISO[:4]+c.ISO[5:7]), strings.Contains(s.Page.URL, c.ISO[:4]), c.ISO < "1996",
			strings.HasSuffix(c.ISO, "-01-01"), c.span.Inferred, c.label == "date", c.label == "modified", c.label == "issued" || c.label == "created", c.label != "")
		s.describeShown(&row, c)
		c.Row = row
		order[c.source]++
	}
	return found
}

func (s *Survey) describeShown(row *model.Row, c *DateCandidate) {
	if c.block < 0 {
		*row = append(*row, make(model.Row, 25)...)
		return
	}
	p := s.Page
	b, e := &p.Blocks[c.block], &p.Elements[c.element]
	near, after := p.Near(c.element, 2), lexicon.Head(b.Text[c.span.End:], 14)
	joint := p.Common(c.element, p.Blocks[min(s.Top(), len(p.Blocks)-1)].Element)
	row.Count(b.Size, c.span.Start, len(b.Text)-c.span.End, b.Heading, c.block-s.Top(), c.block-s.First, c.block-s.End, s.keptBetween(s.Top(), c.block), e.Depth-p.Elements[joint].Depth,
		p.Elements[joint].EndLink-p.Elements[joint].FirstLink, len(p.Blocks)-c.block)
	row.Add(model.Ratio(b.Linked, b.Size), s.ratings[c.block])
	row.Flag(near&page.Date != 0, near&page.Modified != 0, near&(page.Byline|page.Author) != 0, e.Hidden, e.Within&page.Comment != 0, e.Within&(page.Sidebar|page.Related|page.Widget|page.Listing) != 0,
		e.Within&(page.Footer|page.Menu) != 0, e.Within&page.Header != 0, e.Within&(page.Caption|page.Media) != 0, e.Within&(page.Article|page.Body|page.Main) != 0, strings.Contains(after, ":"),
		c.block > 0 && p.Blocks[c.block-1].Linked > 24)
}

func (s *Survey) declaredDates() []DateCandidate {
	var found []DateCandidate
	add := func(from source, text string, node *html.Node) {
		date, ok := fields.Date(text)
		if dates := (fields.Calendar{MonthFirst: s.Calendar.MonthFirst}).Find(text); len(dates) > 0 {
			date, ok = dates[0].ISO, true
		} else if !ok {
			date, ok = fields.Date(lexicon.Head(text, 8))
		}
		if ok {
			found = append(found, DateCandidate{ISO: date, source: from, node: node, block: -1})
		}
	}
	for from, meaning := range [...]string{published: "published", dated: "dated", modified: "modified"} {
		for _, meta := range s.Declared[meaning] {
			add(source(from), meta.Content, meta.Node)
		}
	}
	add(inAddress, fields.DateInURL(s.Page.URL+" "+s.Page.FindMeta("link:canonical", "og:url").Content), nil)
	if len(found) > 0 {
		return found
	}
	// Only a key that names publication counts: scripts hold all sorts of other dates.
	for _, script := range s.Page.Scripts {
		if script.FirstChild == nil {
			continue
		}
		code := lexicon.Head(script.FirstChild.Data, 100_000)
		for _, key := range scriptKeys() {
			if at := strings.Index(code, key); at >= 0 && len(found) < 4 {
				add(inScript, lexicon.Head(code[at+len(key):], 28), script)
			}
		}
	}
	return found
}

var scriptKeys = lexicon.Words("script.published")

// markedDates reads the dates that elements carry in their attributes.
func (s *Survey) markedDates() []DateCandidate {
	p := s.Page
	var found []DateCandidate
	for i := range p.Elements {
		e := &p.Elements[i]
		if e.Hints&page.Date == 0 && e.Tag != atom.Abbr || len(p.Blocks) == 0 || len(found) == maxDates {
			continue
		}
		for _, attribute := range e.Node.Attr {
			if key := attribute.Key; key == "datetime" || key == "title" || key == "content" || strings.HasPrefix(key, "data-") && len(attribute.Val) < 40 {
				if date, ok := fields.Date(attribute.Val); ok {
					block := min(e.FirstBlock, len(p.Blocks)-1)
					before := p.Text[min(p.Blocks[block].Start, e.Start):e.Start]
					found = append(found, DateCandidate{ISO: date, source: inAttribute, node: e.Node, block: block, element: i, label: s.labelBefore(before, block)})
					break
				}
			}
		}
	}
	return found
}

// shownDates reads short lines, and the two ends of paragraphs.
func (s *Survey) shownDates() []DateCandidate {
	p := s.Page
	var found []DateCandidate
	// From the title on first, so that a long archive above it cannot use up the limit.
	for n := range p.Blocks {
		i := (n + max(s.Top()-40, 0)) % len(p.Blocks)
		b := &p.Blocks[i]
		text := b.Text
		if b.Size > 250 {
			if text = lexicon.Head(text, 70); i > s.First+1 {
				continue
			}
		}
		beside := i >= s.Top()-3 && i <= s.Top()+6 && b.Size < 80
		if len(found) >= maxDates || !beside && !hasTwoDigits(text) && !strings.Contains(text, "年") {
			continue
		}
		from := 0
		for _, date := range s.Calendar.Find(text) {
			label := s.labelBefore(text[from:date.Start], i)
			if date.Inferred && (!beside || s.Keep[i] && label == "" || s.Fetched.IsZero() && len(s.Declared["published"]) > 0) {
				continue
			}
			if label == "" && strings.HasSuffix(b.Text, "。") {
				continue // a day that a Chinese sentence speaks of
			}
			element := p.RunsIn(b.Start+date.Start, b.Start+date.End)[0].Element
			found = append(found, DateCandidate{
				ISO: date.ISO, source: inText, node: p.Elements[element].Node, block: i, element: element, span: date, label: label,
			})
			from = date.End
		}
	}
	return found
}

func hasTwoDigits(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i]-'0' < 10 && text[i-1]-'0' < 10 {
			return true
		}
	}
	return strings.Contains(text, "２")
}

// labelBefore returns the key of the longest known name that ends the text before a date.
func (s *Survey) labelBefore(before string, block int) string {
	if lexicon.Fold(before) == "" && block > 0 && s.Page.Blocks[block-1].Size < 40 {
		return s.Names.Known(s.Page.Blocks[block-1].Text)
	}
	before = lexicon.Tail(before, 40)
	previous := ' '
	for at, r := range before {
		if previous == ' ' || lexicon.IsHan(r) {
			if key := s.Names.Known(before[at:]); key != "" {
				return key
			}
		}
		// 时间 after other characters is the end of some other name, such as 报名时间.
		if previous = r; lexicon.IsHan(r) && len(lexicon.Fold(before[at:])) <= 9 {
			break
		}
	}
	return ""
}

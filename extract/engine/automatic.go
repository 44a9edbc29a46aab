package engine

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/content"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/survey"
)

//go:generate go run ../internal/train -corpora ../../../shared/corpora -weights ../internal/model/weights

// readPage reads an HTML page with no rules.
func (e *Extractor) readPage(p *page.Page, in Input) *Reading {
	s := survey.New(p, survey.Context{Names: e.names, Fetched: in.Fetched, Listed: in.Listed})
	s.FindContent()
	s.FindTitle()
	s.FindLists()

	r := readAs(s, s.PageType())
	r.Obstacle = r.obstacle()
	if e.template == nil {
		return r
	}
	return e.advised(s, r)
}

// readAs makes a Reading of what the survey has found.
func readAs(s *survey.Survey, pageType document.PageType) *Reading {
	p := s.Page
	r := &Reading{
		Document: document.Document{URL: p.URL, MediaType: "text/html", Lang: s.Lang, PageType: pageType, Title: s.Title.Text},
		Site:     s.Site,
		Redirect: redirectOf(p),
		Calendar: s.Calendar,
		page:     p,
		keep:     slices.Clone(s.Keep),
	}
	if r.Title != "" {
		r.Explain("title", s.TitleEvidence())
	}
	if r.PageType == document.Detail {
		r.readDetail(s)
	} else {
		r.readList(s)
	}
	return r
}

func (r *Reading) readList(s *survey.Survey) {
	const sureDate = 0.5
	r.Text = content.Text(r.page, r.keep)
	if s.List != nil {
		r.Items = s.List.Items(r.page, s.Calendar, s.Names)
		r.explain("items", "repeated links", s.List.Element, 0.9)
	}
	r.readNext(s)
	// With no dated rows, a date on the page is the page's own.
	if s.List == nil || s.List.Dated == 0 {
		date, evidence := s.Date()
		if evidence.Confidence > sureDate {
			r.Date = date
			r.Explain("date", evidence)
		}
	}
	if s.IsSheet() && r.Next == "" {
		r.readAttributes(s)
	}
}

func (r *Reading) readNext(s *survey.Survey) {
	r.Next = s.Pager.Next
	switch {
	case r.Next == "":
	case s.Pager.Element != 0:
		r.explain("next", "pager", s.Pager.Element, 0.9)
	default:
		link := r.page.FindMeta("link:next").Node
		r.Explain("next", document.Evidence{Method: "meta", XPath: page.XPath(link), Confidence: 0.8})
	}
}

func (r *Reading) readDetail(s *survey.Survey) {
	const captionSize = 200 // a text this short may only introduce a picture
	p := r.page
	if date, evidence := s.Date(); date != "" {
		r.Date = date
		r.Explain("date", evidence)
	}
	s.Refine(r.keep)
	r.keepForceNotices(s)
	s.Correct(r.keep)
	r.dropTitle(s)
	r.readAttributes(s)
	r.Text = content.Text(p, r.keep)
	if r.Text != "" {
		r.explain("text", "block model", content.Core(p, r.keep), 0.9)
	}
	from, to := s.Extent()
	r.Attachments = fields.Attachments(p, from, to)
	if lexicon.Size(r.Text) < captionSize {
		r.Pictures = s.Pictures()
	}
	if s.Pager.Extends(p.URL) {
		r.Continues = s.Pager.Next
	}
	fields.Complete(&r.Document, r.preamble(s), r.locate)
	r.readAuthor(s)
}

// preamble returns the short lines around the title that are not in the text, or an act's head.
// A number or an issuer there is evidence, whether or not it is content.
func (r *Reading) preamble(s *survey.Survey) []string {
	const linesAbove, linesIntoText, maxLines, lineSize = 2, 3, 30, 120
	if s.ActHead != nil {
		return slices.Clip(s.ActHead)
	}
	first := max(min(s.Top(), s.First)-linesAbove, 0)
	end := min(s.First+linesIntoText, s.Top()+maxLines, len(r.page.Blocks))
	var lines []string
	for i := first; i < end; i++ {
		b := &r.page.Blocks[i]
		if r.keep[i] || b.Text == r.Title || s.IsBanner(i) {
			continue
		}
		isShortLine := b.Size < lineSize && !r.tabled[i]
		isHeadingAbove := b.Heading > 0 && i < s.Top()
		isNavigation := b.Linked > 0 && !isHeadingAbove
		if (isShortLine || i == s.Title.First) && !isNavigation {
			lines = append(lines, b.Text)
		}
	}
	return lines
}

// readAuthor keeps the name that an attribute gave, or else looks for one.
func (r *Reading) readAuthor(s *survey.Survey) {
	r.Author = s.AuthorIn(r.Author)
	if r.Author != "" {
		return
	}
	delete(r.Evidence, "author")
	if author, evidence := s.Author(); author != "" {
		r.Author = author
		r.Explain("author", evidence)
	}
}

// dropTitle takes the title, and any copy of it at the top, out of the text.
// A block that is more than twice as long only opens with it.
func (r *Reading) dropTitle(s *survey.Survey) {
	const firstLines = 4
	blocks := r.page.Blocks
	for i := max(s.Title.First, 0); i < s.Title.End; i++ {
		if len(blocks[i].Text) <= 2*len(r.Title) {
			r.keep[i] = false
		}
	}
	title := lexicon.Fold(r.Title)
	for i := s.First; i < min(s.First+firstLines, s.End); i++ {
		if len(blocks[i].Text) < 2*len(r.Title) && lexicon.Fold(blocks[i].Text) == title {
			r.keep[i] = false
		}
	}
}

// readAttributes keeps the pairs of the content and byline, and takes the attribute table out of the text.
func (r *Reading) readAttributes(s *survey.Survey) {
	r.tabled = map[int]bool{}
	seen := map[document.Attribute]bool{}
	for _, pair := range s.OwnPairs() {
		if pair.Tabled {
			for i := pair.FirstBlock; i < pair.EndBlock; i++ {
				r.keep[i] = false
				r.tabled[i] = true
			}
		}
		for _, attribute := range r.attributesOf(pair.Pair) {
			if attribute.Value != "" && !seen[attribute] {
				seen[attribute] = true
				r.Attributes = append(r.Attributes, attribute)
			}
		}
	}
}

// attributesOf returns one attribute for each of a pair's values. A value with a meaning, such as joint issuers, stays whole.
func (r *Reading) attributesOf(pair fields.Pair) []document.Attribute {
	if pair.Key != "" || !pair.Marked {
		return []document.Attribute{pair.Attribute}
	}
	var attributes []document.Attribute
	for _, value := range pair.Values(r.page) {
		attributes = append(attributes, document.Attribute{Name: pair.Name, Value: value})
	}
	return attributes
}

func (r *Reading) explain(field, method string, element int, confidence float64) {
	place := page.XPath(r.page.Elements[element].Node)
	r.Explain(field, document.Evidence{Method: method, XPath: place, Confidence: confidence})
}

// locate returns the XPath of the first element that shows a value.
func (r *Reading) locate(value string) string {
	at := strings.Index(r.page.Text, lexicon.Head(value, 60))
	runs := r.page.RunsIn(at, at+1)
	if at < 0 || len(runs) == 0 {
		return ""
	}
	return page.XPath(r.page.Elements[runs[0].Element].Node)
}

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

// readPage is the automatic path, coarse to fine.
func (e *Extractor) readPage(p *page.Page, in Input) *Reading {
	s := survey.New(p, survey.Context{Names: e.names, Fetched: in.Fetched, Listed: in.Listed})
	s.FindContent()
	s.FindTitle()
	s.FindLists()

	r := &Reading{Site: s.Site, Redirect: redirectOf(p), page: p, keep: slices.Clone(s.Keep)}
	r.Calendar = s.Calendar
	r.URL, r.MediaType, r.Lang, r.PageType = p.URL, "text/html", s.Lang, s.PageType()
	if r.Title = s.Title.Text; r.Title != "" {
		r.Explain("title", s.TitleEvidence())
	}
	if r.PageType == document.Detail {
		r.readDetail(s)
	} else {
		r.readList(s)
	}
	r.Obstacle = r.obstacle()
	return r
}

func (r *Reading) readList(s *survey.Survey) {
	r.Text = content.Text(r.page, r.keep)
	if s.List != nil {
		r.Items = s.List.Items(r.page, s.Calendar, s.Names)
		r.explain("items", "repeated links", s.List.Element, 0.9)
	}
	if r.Next = s.Pager.Next; r.Next != "" && s.Pager.Element != 0 {
		r.explain("next", "pager", s.Pager.Element, 0.9)
	} else if r.Next != "" {
		r.Explain("next", document.Evidence{Method: "meta", XPath: page.XPath(r.page.FindMeta("link:next").Node), Confidence: 0.8})
	}
	// With no dated rows, a date on the page is the page's own.
	if s.List == nil || s.List.Dated == 0 {
		if date, evidence := s.Date(); evidence.Confidence > 0.5 {
			r.Date = date
			r.Explain("date", evidence)
		}
	}
	if s.IsSheet() && r.Next == "" {
		r.readAttributes(s)
	}
}

func (r *Reading) readDetail(s *survey.Survey) {
	p := r.page
	if date, evidence := s.Date(); date != "" {
		r.Date = date
		r.Explain("date", evidence)
	}
	s.Refine(r.keep)
	r.dropTitle(s)
	table := r.readAttributes(s)
	r.Text = content.Text(p, r.keep)
	if r.Text != "" {
		r.explain("text", "block model", content.Core(p, r.keep), 0.9)
	}
	from, to := s.Extent()
	r.Attachments = fields.Attachments(p, from, to)
	if lexicon.Size(r.Text) < 200 {
		r.Pictures = s.Pictures()
	}
	if s.Pager.Extends(p.URL) {
		r.Continues = s.Pager.Next
	}
	// A number line above the text is evidence, whether or not it is content.
	var preamble []string
	for i := max(min(s.Top(), s.First)-2, 0); i < min(s.First+3, s.Top()+30, len(p.Blocks)); i++ {
		if b := &p.Blocks[i]; !r.keep[i] && (!table[i] && b.Size < 120 || i == s.Title.First) && (b.Linked == 0 || b.Heading > 0 && i < s.Top()) && b.Text != r.Title && (i > 2 || !s.IsBanner(i)) {
			preamble = append(preamble, b.Text)
		}
	}
	fields.Complete(&r.Document, preamble, r.locate)
	if r.Author = s.AuthorIn(r.Author); r.Author == "" {
		delete(r.Evidence, "author")
		if author, evidence := s.Author(); author != "" {
			r.Author = author
			r.Explain("author", evidence)
		}
	}
}

// dropTitle takes the title, and any copy of it at the top, out of the text.
func (r *Reading) dropTitle(s *survey.Survey) {
	title := lexicon.Fold(r.Title)
	for i := max(s.Title.First, 0); i < s.Title.End; i++ {
		r.keep[i] = r.keep[i] && len(r.page.Blocks[i].Text) > 2*len(r.Title)
	}
	for i := s.First; i < min(s.First+4, s.End); i++ {
		if text := r.page.Blocks[i].Text; len(text) < 2*len(r.Title) && lexicon.Fold(text) == title {
			r.keep[i] = false
		}
	}
}

// readAttributes keeps the pairs of the content and byline, takes the
// attribute table out of the text, and returns the table's blocks.
func (r *Reading) readAttributes(s *survey.Survey) map[int]bool {
	table := map[int]bool{}
	seen := map[document.Attribute]bool{}
	for _, pair := range s.OwnPairs() {
		for i := pair.FirstBlock; pair.Tabled && i < pair.EndBlock; i++ {
			r.keep[i], table[i] = false, true
		}
		if pair.Value != "" && !seen[pair.Attribute] {
			seen[pair.Attribute] = true
			r.Attributes = append(r.Attributes, pair.Attribute)
		}
	}
	return table
}

func (r *Reading) explain(field, method string, element int, confidence float64) {
	r.Explain(field, document.Evidence{Method: method, XPath: page.XPath(r.page.Elements[element].Node), Confidence: confidence})
}

// locate returns the XPath of the first element that shows a value.
func (r *Reading) locate(value string) string {
	at := strings.Index(r.page.Text, lexicon.Head(value, 60))
	if runs := r.page.RunsIn(at, at+1); at >= 0 && len(runs) > 0 {
		return page.XPath(r.page.Elements[runs[0].Element].Node)
	}
	return ""
}

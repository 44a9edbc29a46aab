package extract

import (
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/content"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/lists"
	"github.com/actalib/acta/extract/page"
)

// readPage is the automatic path, coarse to fine.
func (e *Extractor) readPage(p *page.Page, in Input) *Result {
	r := &Result{page: p}
	r.URL, r.MediaType = p.URL, "text/html"
	declared := fields.ReadDeclared(p)
	r.Site = fields.Site(p, declared)
	headlines := fields.Headlines(p, declared, in.Listed.Title)
	headline := -1
	if len(headlines) > 0 {
		r.Title, headline = headlines[0].Text, headlines[0].FirstBlock
	}
	r.keep = content.Select(p, headline)
	r.Text = content.Text(p, r.keep)
	r.Lang = lexicon.Language(r.Title+"\n"+lexicon.Head(r.Text, 1500), lexicon.Head(p.Lang, 2))
	calendar := fields.Calendar{Now: in.Fetched, MonthFirst: r.Lang == "en" && (p.Lang == "" || p.Lang == "en" || p.Lang == "en-us")}
	if calendar.Now.IsZero() {
		calendar.Now = time.Now().UTC()
	}
	list, pager := lists.Find(p, calendar), lists.FindPager(p)
	r.PageType = r.pageType(list, pager)
	if r.PageType != document.Detail {
		if r.Next = pager.Next; list != nil {
			r.Items = list.Items(p, calendar)
		}
		return r
	}
	var evidence document.Evidence
	if r.Date, evidence = fields.Published(p, declared, calendar, headline); r.Date != "" {
		r.Explain("date", evidence)
	}
	for _, pair := range fields.ReadPairs(p, e.names) {
		if pair.Key = e.names.Meaning(pair.Name, pair.Value); pair.Value != "" && pair.Key != "" && !slices.Contains(r.Attributes, pair.Attribute) {
			r.Attributes = append(r.Attributes, pair.Attribute)
		}
	}
	r.Attachments = fields.Attachments(p, 0, len(p.Text))
	fields.Complete(&r.Document, nil, r.locate)
	return r
}

// locate returns the XPath of the first element that shows a value.
func (r *Result) locate(value string) string {
	at := strings.Index(r.page.Text, lexicon.Head(value, 60))
	if at < 0 {
		return ""
	}
	run := sort.Search(len(r.page.Runs), func(i int) bool { return r.page.Runs[i].Stop > at })
	return page.XPath(r.page.Elements[r.page.Runs[run].Element].Node)
}

func (r *Result) pageType(list *lists.List, pager lists.Pager) document.PageType {
	p := r.page
	if _, path, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(p.URL, "https://"), "http://"), "/"); p.URL != "" && (path == "" || path == "index.html") && !pager.Present && (list == nil || len(list.Rows)*2 < len(p.Links)) {
		return document.Home
	}
	if list == nil {
		return document.Detail
	}
	prose := 0
	for i, b := range p.Blocks {
		if r.keep[i] && b.Size-b.Linked > 80 && !p.Contains(list.Element, b.Element) {
			prose += b.Size
		}
	}
	if prose < 200 && list.Score > 3 || pager.Present && list.Size > prose {
		return document.List
	}
	return document.Detail
}

// Package paging knows the ways in which a list goes on, and when it has ended.
// Each way is one file; ways lists them from the cheapest to the most general.
package paging

import (
	"cmp"
	"context"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/reader"
)

// way is one means of getting a list's rows and its next page.
type way interface {
	// try fills in the list's sheet if the way suits it, and reports whether it did.
	try(ctx context.Context, l *list) (bool, error)
}

var ways = []way{byCursor{}, byRule{}, inData{}, byLink{}, byDeclaration{}, inFrame{}, byCounter{}, byTrial{}, inBrowser{}}

// Place is what a harvest knows of a list before it reads one of its pages.
type Place struct {
	Cursor frontier.Cursor
	// Known is the list as earlier runs left it.
	Known frontier.List
	// Walk asks for the list to its end, and for how it pages to be found afresh.
	Walk bool
	// IsKnown reports whether a row was met before.
	IsKnown func(ctx context.Context, address string) bool
}

// Sheet is what one page says of its list.
type Sheet struct {
	Rows []document.Item
	// Next is the following page, or nil.
	Next *frontier.Task
	// Branches are other lists that this one goes on in, such as those of earlier years.
	Branches []string
	// Total is the number of rows that the list says it has, or 0.
	Total int
	// Ended is set when nothing says that the list goes on.
	Ended bool
	// Gap says why a list that goes on could not be followed, and what the user can do.
	Gap string
	// AfterHole is set on a page that stands in the place of the list's own, to the address at which the list goes on.
	AfterHole string
	// Template is the request that gave the rows, if any.
	Template *frontier.Template
	// Reply is the reading of the list's request, when the source has an items rule.
	Reply *extraction.Result
}

// list is one page of a list, being read.
type list struct {
	Place
	pass  *reader.Pass
	page  *reader.Page
	sheet Sheet
	// closedRows counts the rows with no address on a page that the extractor took for no list.
	closedRows int
}

// Read reads a capture, which may be a document or a page of a list.
func Read(ctx context.Context, pass *reader.Pass, place Place) (*reader.Page, *Sheet, error) {
	l := &list{Place: place, pass: pass}
	if place.Cursor.Template == nil {
		page, err := pass.Open(ctx)
		if err != nil {
			return nil, nil, err
		}
		l.page = page
		l.takeDatedSiblings()
		if !l.mayBeList() {
			return page, &Sheet{Rows: page.Items, AfterHole: l.pageAfterHole(ctx)}, nil
		}
		l.findRows()
		l.addUnannouncedFiles(ctx)
	}
	for _, way := range ways {
		suits, err := way.try(ctx, l)
		if err != nil {
			return nil, nil, err
		}
		if suits {
			break
		}
	}
	if l.sheet.Next == nil {
		l.followLinkHeader()
	}
	l.sheet.AfterHole = l.pageAfterHole(ctx)
	return l.page, l.close(), nil
}

func (l *list) mayBeList() bool {
	hasOwnList := l.pass.Expect == reader.FirstPage && l.pass.Rules.Request != nil
	isData := l.pass.Expect.IsList() && !l.page.IsHTML() && l.page.Data != nil
	hasNext := l.page.Next != "" && l.pass.Expect != reader.Item
	mayList := !l.page.IsBlocked() && (l.page.MayList(l.pass.Expect) || l.introducesList())
	return hasOwnList || isData || hasNext || mayList
}

// introductionSize is that of the longest text that may only introduce a list, by engine.Size.
const introductionSize = 1500

// introducesList reports whether a source's own page is a few undated paragraphs above a frame or a search form.
func (l *list) introducesList() bool {
	p := l.page.Page()
	if p == nil || l.pass.Expect != reader.FirstPage || l.page.Date != "" || engine.Size(l.page.Text) > introductionSize {
		return false
	}
	opening, _, _ := strings.Cut(l.page.Text, "\n")
	return len(l.page.ContentFrames()) > 0 || hasSearchForm(p, strings.Index(p.Text, opening)+1)
}

// close completes the sheet with what every way shares.
func (l *list) close() *Sheet {
	sheet := &l.sheet
	sheet.Rows = l.page.Items
	sheet.Gap = cmp.Or(sheet.Gap, l.gapOfClosedRows())
	if sheet.Total == 0 && l.Cursor.Page == 0 {
		sheet.Total = claimOf(l.page).items
	}
	if sheet.Total < len(sheet.Rows) { // it counts something else
		sheet.Total = 0
	}
	if sheet.Next == nil {
		sheet.Branches = append(sheet.Branches, l.earlierYears()...)
		return sheet
	}
	next := &sheet.Next.Cursor
	next.List = l.Cursor.List
	next.Depth = l.Cursor.Depth
	next.Rows = l.Cursor.Rows + len(sheet.Rows)
	next.Look = cmp.Or(next.Look, lookOf(l.page.Response))
	next.Closed = isClosed(l.page.Response.Body)
	next.Newest = cmp.Or(l.Cursor.Newest, newestYear(sheet.Rows))
	next.RowShape = l.Cursor.RowShape
	if next.RowShape == "" && len(sheet.Rows) > 0 {
		next.RowShape = engine.URLShape(sheet.Rows[len(sheet.Rows)-1].URL)
	}
	return sheet
}

package frontier

import (
	"fmt"
	"net/http"

	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
)

// MaxListPages is the most pages of one list that a run follows.
const MaxListPages = 100_000

// Cursor is a page's place in its list, with what the pages before it have shown.
type Cursor struct {
	// List is the address of the list's first page, and Page counts from 0.
	List string `json:"-"`
	Page int    `json:"-"`
	// Depth is above 0 for a list that another leads to, such as a year's or a sitemap's.
	Depth int `json:"depth,omitempty"`
	// Template is set for a page that is loaded by request.
	Template *Template `json:"template,omitempty"`
	// Later holds the pages after this one that the pager linked to, with which to go on should this one fail.
	Later []string `json:"later,omitempty"`
	// Promised is set when the pager said that this page has rows.
	Promised bool `json:"promised,omitempty"`
	// Follows is set on a whole site's page that a pager's "next" link led to. Its number is not known.
	Follows bool `json:"follows,omitempty"`
	// InBrowser is set when it took a browser to find the link to this page.
	InBrowser bool `json:"in_browser,omitempty"`
	// Extra is set when the page before it looked like the last, so that this one is asked for only to be sure.
	Extra bool `json:"extra,omitempty"`
	// Resumed is set from a page that had failed to the list's end. Its known rows do not show that the later ones are known.
	Resumed bool `json:"resumed,omitempty"`
	// Recheck is set on a known page that is fetched only to catch up.
	Recheck bool `json:"recheck,omitempty"`

	// Rows counts the rows before this page, and RowShape is the shape of the first one's address.
	Rows     int    `json:"rows,omitempty"`
	RowShape string `json:"row_shape,omitempty"`
	// Size is the number of rows on the page before.
	Size int `json:"size,omitempty"`
	// Newest is the year of the list's first dated row.
	Newest string `json:"newest,omitempty"`
	// Look stands for what the previous page had besides its rows, and Previous for its rows.
	Look     ident.Key `json:"look,omitempty"`
	Previous ident.Key `json:"previous,omitempty"`
	// Closed is set when the previous page had its closing tag.
	Closed bool `json:"closed,omitempty"`
	// Repeats counts the pages in a row, before this one, that added nothing.
	Repeats int `json:"repeats,omitempty"`
}

// Template is the request that loads each page of a list.
type Template struct {
	records.Request
	// Method is empty for GET, or when the request has a Body.
	Method string      `json:"method,omitempty"`
	Header http.Header `json:"header,omitempty"`
	// ShownAt is the web page that shows the list.
	ShownAt string `json:"shown_at"`
	// Navigates is set when the replies are whole pages, which a visitor's click loads.
	Navigates bool `json:"navigates,omitempty"`
	// Token is set when each reply holds a value that asks for the next, which APIs call a cursor.
	Token *Token `json:"token,omitempty"`
}

// Token says where a reply holds that value, and in which parameter it is sent back.
type Token struct {
	Path      string `json:"path"`
	Parameter string `json:"parameter"`
}

// IsByToken reports whether the page can be had only through the one before it, since tokens expire.
func (c Cursor) IsByToken() bool { return c.Template != nil && c.Template.Token != nil }

// For returns the request for one page, counting from 0.
func (t *Template) For(page int) raw.Request {
	filled := t.Page(page)
	request := raw.Request{Method: t.Method, URL: filled.URL, Header: t.Header.Clone(), Body: filled.Body, From: t.ShownAt, ByScript: !t.Navigates}
	if filled.Body != "" {
		request.Method = http.MethodPost
	}
	if filled.ContentType != "" {
		if request.Header == nil {
			request.Header = http.Header{}
		}
		request.Header.Set("Content-Type", filled.ContentType)
	}
	return request
}

// Task returns the task of loading the cursor's page by its template. Its key
// leaves the request out, whose tokens may change with every run.
func (c Cursor) Task() Task {
	key := fmt.Sprintf("%s (page %d)", c.List, c.Page+1)
	return Task{Key: key, Kind: ListPage, Priority: FurtherPagePriority, Request: c.Template.For(c.Page), Cursor: c}
}

// List is what is known of one list from run to run.
type List struct {
	Source, URL string
	// Expected is the number of rows that the list says it has, or 0. Held counts the different rows that it has shown.
	Expected, Held int
	// Slack is what Held lacked of Expected when the list was last read to its end. Short is set if that was too much.
	Slack int
	Short bool
	// Pages is how many it then had.
	Pages int
	// Template is the request that its first page last gave, if any.
	Template *Template
}

// Lacks reports whether the list says that it has rows which neither this run nor the last whole reading has met.
func (l *List) Lacks(met int) bool { return l.Expected > 0 && l.Expected-l.Held-met > l.Slack }

// End notes that the list has been read to its end, which took some pages and rows.
func (l *List) End(pages, rows int) {
	// Real lists count a row or two in a hundred that link nowhere, and show some twice.
	const tolerance = 50
	lack := 0
	if l.Expected > 0 {
		lack = l.Expected - l.Held
	}
	wasShort := l.Short
	l.Short = lack > l.Expected/tolerance && rows != l.Expected
	// A list that falls short for the first time may only have had a bad moment, so the next run reads it again.
	if !l.Short || wasShort {
		l.Slack, l.Pages = lack, pages
	}
}

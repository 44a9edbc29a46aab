// Package frontier defines a source's tasks: what is to be fetched, in what order,
// what came of it, and when it is tried again. It is pure; store keeps the tasks.
package frontier

import (
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/weburl"
)

// Kind is what a source expects of a task.
type Kind string

// The kinds.
const (
	// Start is a start URL whose page has not yet shown what it is, or that is a single document.
	Start Kind = "start"
	// ListPage is a page of a list, and Item a row of one.
	ListPage Kind = "list"
	Item     Kind = "item"
	// SitePage is any page of a whole site; its links are followed.
	SitePage Kind = "page"
	// Guess is where a site may keep its sitemap; its absence is no failure.
	Guess Kind = "guess"
)

// Priority orders a host's queue, lowest first.
type Priority int

// Items go before the further pages of their list. Those go before first pages, so that a run which
// resumes makes progress. A site's files come last, when the pages that own them are known.
const (
	// ClearedPriority is that of a page that has been fetched already.
	ClearedPriority Priority = iota
	ItemPriority
	SitePagePriority
	FurtherPagePriority
	FirstPagePriority
	FilePriority
)

// Task is one request of a source, with all that is known of it.
type Task struct {
	ID     int64
	Source string
	// Key names the task within its source. It is the page's address, except for a list's page that is loaded by request.
	Key      string
	Kind     Kind
	Request  raw.Request
	Cursor   Cursor
	Priority Priority
	// Row is what a list said of the page.
	Row document.Item
	// Path is how a site's links led here.
	Path Path

	// Run is the last run that met the task, FirstRun the first, and CheckedRun the last that sent its request.
	Run, FirstRun, CheckedRun int64
	TriedAt                   time.Time

	Outcome Outcome
	// Reason explains a failure or a skip; beside another outcome it names a part that failed.
	Reason Reason
	// Gap is a sign of documents that the task did not get to, with what the user can do.
	Gap string
	// Failures counts the runs in a row in which the task, or a part of it, failed.
	Failures int
	// Seen lists the responses of the last good visit, or of one that is held.
	Seen []Seen
	// Content is what the page last showed.
	Content standin.Content
}

// Seen is a request and the hash of the body that answered it.
type Seen struct {
	raw.Request
	Sum []byte `json:"sum"`
}

// NewTask returns the task of fetching an address that a page links to.
func NewTask(kind Kind, priority Priority, address, from string) Task {
	return Task{Key: address, Kind: kind, Priority: priority, Request: raw.Request{URL: address, From: from}}
}

// IsFirstPage reports whether the task begins a list.
func (t *Task) IsFirstPage() bool { return t.Kind == ListPage && t.Cursor.Page == 0 }

// IsListed reports whether a list's row promised the task, unlike a mere link.
func (t *Task) IsListed() bool { return t.Row.URL != "" }

// Twin is what a row shares with itself under another query: its address without one, its title and its date. It is 0 for a row with no query.
func Twin(row document.Item) ident.Key {
	base, parameters := weburl.Parameters(row.URL)
	if len(parameters) == 0 || row.Title == "" {
		return 0
	}
	return ident.KeyOf(base + "\n" + row.Title + "\n" + row.Date)
}

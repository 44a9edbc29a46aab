package intake

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// Rows takes in the documents of one import. A row that its URL has had before
// waits for the end, and counts only if no later row has that URL. So a file with
// several versions of a page can be imported again, or resumed, and adds none twice.
type Rows struct {
	mu        sync.Mutex
	returning map[page]earlierRow
}

// earlierRow is a row that the raw layer holds already.
type earlierRow struct {
	job       *Job
	name, url string
	response  int64
}

// Task returns the task of importing a document. The row itself goes into the raw layer.
func (r *Rows) Task(job *Job, name string, d document.Document) Task {
	url, urlErr := addressOf(d.URL)
	own := page{job.Source.ID, url}
	isEmpty := d.Title == "" && size(&d) == 0
	spelled := sync.OnceValues(func() ([]byte, error) { return json.Marshal(d) }) // which then lets go of the document
	return Task{Name: name, Size: len(d.Text), page: own, Prepare: func(ctx context.Context) ([]store.Packed, *Change, error) {
		if urlErr != nil {
			return nil, nil, fmt.Errorf("url: %w", urlErr)
		}
		if isEmpty {
			return nil, nil, errors.New("the row has neither title nor text")
		}
		body, err := spelled()
		if err != nil {
			return nil, nil, err
		}
		response, earlier := rowResponse(url, body), earlierRow{job: job, name: name, url: url}
		responses, change, err := job.Take(ctx, url, response, nil)
		if err == nil && change != nil && change.Outcome == refine.Changed {
			earlier.response, err = job.Store.Repeated(ctx, response)
		}
		if err != nil {
			return responses, nil, err
		}
		r.note(own, earlier)
		if earlier.response != 0 {
			return nil, nil, nil
		}
		return responses, change, nil
	}}
}

var actMark = regexp.MustCompile(`#act-\d+$`)

// addressOf returns a row's URL in its one spelling. It keeps the addresses that Acta made for files and acts.
func addressOf(url string) (string, error) {
	if weburl.IsFile(url) {
		return url, nil
	}
	canonical, err := weburl.Canonical(url)
	return canonical + actMark.FindString(url), err
}

// note keeps a page's latest row if the raw layer holds it, and else forgets the page.
func (r *Rows) note(own page, row earlierRow) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.returning == nil {
		r.returning = map[page]earlierRow{}
	}
	r.returning[own] = row
	if row.response == 0 {
		delete(r.returning, own)
	}
}

// Finish stores the rows that bring a page back to what it once was. Its summary corrects that of the tasks.
func (r *Rows) Finish(ctx context.Context, in *Intake, failed func(string, error)) (Summary, error) {
	rows := slices.SortedFunc(maps.Values(r.returning), func(a, b earlierRow) int { return cmp.Compare(a.response, b.response) })
	summary, err := in.Run(ctx, func(yield func(Task, error) bool) {
		for _, row := range rows {
			if !yield(Task{Name: row.name, Prepare: row.prepare}, nil) {
				return
			}
		}
	}, failed)
	summary[refine.Unchanged] -= len(rows)
	return summary, err
}

func (row earlierRow) prepare(ctx context.Context) ([]store.Packed, *Change, error) {
	stored, err := row.job.Store.Response(ctx, row.response)
	if err != nil {
		return nil, nil, err
	}
	return row.job.Take(ctx, row.url, rowResponse(row.url, stored.Body), nil)
}

// FromRow prepares the document that a list's row holds whole.
func (j *Job) FromRow(ctx context.Context, url string, row document.Item) ([]store.Packed, *Change, error) {
	body, err := json.Marshal(document.Document{URL: url, Title: row.Title, Date: row.Date, Text: strings.Join(row.Fields[engine.TextField], "\n")})
	if err != nil {
		return nil, nil, err
	}
	return j.Take(ctx, url, rowResponse(url, body), nil)
}

func rowResponse(url string, body []byte) *raw.Response {
	// The key keeps the row apart from what a server answers at the same URL.
	return &raw.Response{
		Key: url + "#imported", URL: url, Via: raw.Imported, Status: http.StatusOK, Body: body,
		Header: http.Header{"Content-Type": {"application/json"}}, Time: time.Now().UTC().Truncate(time.Second),
	}
}

package refine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// Row returns the task of importing a document. The row itself goes into the raw layer.
func (j *Job) Row(name string, d document.Document) Task {
	return Task{Name: name, Size: len(d.Text), Prepare: func(ctx context.Context) ([]store.Packed, *Change, error) {
		url, err := weburl.Canonical(d.URL)
		if err != nil {
			return nil, nil, fmt.Errorf("url: %w", err)
		}
		if d.Title == "" && size(&d) == 0 {
			return nil, nil, errors.New("the row has neither title nor text")
		}
		body, err := json.Marshal(d)
		if err != nil {
			return nil, nil, err
		}
		// The key keeps the row apart from what a server answers at the same URL.
		return j.Take(ctx, url, &raw.Response{
			Key: url + "#imported", URL: url, Via: raw.Imported, Status: http.StatusOK, Body: body,
			Header: http.Header{"Content-Type": {"application/json"}}, Time: time.Now().UTC().Truncate(time.Second),
		}, nil)
	}}
}

// ErrNotDocument is a response that only leads to documents, or stands in the place of one.
var ErrNotDocument = errors.New("not a document")

// Take reads a response that did not come from a harvest, and prepares its change.
func (j *Job) Take(ctx context.Context, url string, response *raw.Response, load reader.Loader) ([]store.Packed, *Change, error) {
	responses := []store.Packed{store.Pack(response)}
	capture := &reader.Capture{Main: response}
	reading, err := j.Reader.Read(ctx, capture, load)
	if err != nil {
		return responses, nil, err
	}
	if response.Via != raw.Imported && (reading.PageType != document.Detail || reading.Obstacle != "") {
		return responses, nil, ErrNotDocument
	}
	old, err := j.Store.Record(ctx, j.Source.Name, url)
	if err != nil {
		return responses, nil, err
	}
	if old != nil && response.Via != raw.Imported && response.Time.Before(old.Doc.FetchedAt) { // an archive's older capture
		return responses, nil, nil
	}
	change, err := j.Revise(ctx, url, old, capture, reading)
	for _, part := range capture.Parts {
		responses = append(responses, store.Pack(part))
	}
	return responses, change, err
}

package intake

import (
	"context"
	"errors"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
)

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
	old, err := j.Store.Record(ctx, j.Source.ID, url)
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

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
	response.Hash()
	capture := &reader.Capture{Main: response}
	change, err := j.changeFor(ctx, url, capture, load)
	if response.Via == raw.Imported && change != nil && len(capture.Parts) == 0 {
		return []store.Packed{store.PackRow(response, &change.Record.Doc)}, change, err
	}
	return packAll(capture), change, err
}

func (j *Job) changeFor(ctx context.Context, url string, capture *reader.Capture, load reader.Loader) (*Change, error) {
	reading, err := j.Reader.Read(ctx, capture, load)
	if err != nil {
		return nil, err
	}
	isCaptured := capture.Main.Via != raw.Imported
	if isCaptured && (reading.PageType != document.Detail || reading.Obstacle != "") {
		return nil, ErrNotDocument
	}
	old, err := j.Store.Record(ctx, j.Source.ID, url)
	if err != nil {
		return nil, err
	}
	if isCaptured && old != nil && capture.Main.Time.Before(old.Doc.FetchedAt) { // an archive's older capture
		return nil, nil
	}
	return j.Revise(ctx, url, old, capture, reading, nil)
}

func packAll(capture *reader.Capture) []store.Packed {
	packed := []store.Packed{store.Pack(capture.Main)}
	for _, part := range capture.Parts {
		packed = append(packed, store.Pack(part))
	}
	return packed
}

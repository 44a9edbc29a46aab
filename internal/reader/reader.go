// Package reader turns responses into one document: a page together with the
// parts that it leads to. A harvest and a rebuild differ only in their Loader.
package reader

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/raw"
)

// Reader reads the pages of one source. It is safe for concurrent use.
type Reader struct {
	extractor *extract.Extractor
	source    config.Source
}

// New returns the reader of a source.
func New(extractor *extract.Extractor, source config.Source) (*Reader, error) {
	return &Reader{extractor: extractor, source: source}, nil
}

// Reading is what a Capture says.
type Reading struct {
	*extract.Result
	// Problems lists the parts that could not be had or read. The rest of the document stands.
	Problems []Problem
}

// Problem is a part that failed alone.
type Problem struct {
	// Key is the part's request key.
	Key string
	Err error
}

// Read reads a capture, adding to it the parts that it needs. With a nil Loader it stays offline.
func (r *Reader) Read(ctx context.Context, capture *Capture, load Loader) (*Reading, error) {
	if capture.Main.Via == raw.Imported {
		result := &extract.Result{}
		return &Reading{Result: result}, json.Unmarshal(capture.Main.Body, &result.Document)
	}
	result, err := r.extract(capture.Main, capture.Listed)
	if err != nil {
		return nil, err
	}
	reading := &Reading{Result: result}
	if result.PageType == document.Detail && result.Obstacle == "" {
		r.readAttachments(ctx, reading, capture, load)
	}
	return reading, ctx.Err()
}

func (r *Reader) extract(response *raw.Response, listed document.Item) (_ *extract.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("extraction failed: %v", cause) // one page must not end a harvest
		}
	}()
	return r.extractor.Extract(extract.Input{Body: response.Body, URL: response.URL, ContentType: response.ContentType(), Fetched: response.Time, Listed: listed})
}

func (r *Reader) readAttachments(ctx context.Context, reading *Reading, capture *Capture, load Loader) {
	for i := range reading.Attachments {
		attachment := &reading.Attachments[i]
		request := raw.Request{URL: attachment.URL}
		response, err := capture.part(ctx, request, load)
		var file *extract.Result
		if err == nil {
			file, err = r.extract(response, document.Item{})
		}
		if err != nil {
			reading.Problems = append(reading.Problems, Problem{request.Key(), err})
			continue
		}
		attachment.MediaType, attachment.Text = file.MediaType, file.Text
	}
}

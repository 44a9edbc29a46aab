package app

import (
	"context"
	"fmt"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// previewSamples is how many of a list's items a preview reads.
const previewSamples = 2

// Preview is what a source would give. Making one stores nothing.
type Preview struct {
	// Page is the start page, with its items.
	Page document.Document `json:"page"`
	// WholeSite is set when the URL stands for a site rather than a list.
	WholeSite bool `json:"whole_site"`
	// Samples are the first documents; Problems says why others could not be read.
	Samples  []document.Document `json:"samples"`
	Problems []Trouble           `json:"problems,omitempty"`
}

// Preview reads a URL as a source added on the web would.
func (l *Library) Preview(ctx context.Context, url string) (*Preview, error) {
	if err := requireAdministrator(ctx); err != nil {
		return nil, err
	}
	src := source.Source{Start: setting.List{url}, FromWeb: true}
	if err := src.Normalize(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrSource, err)
	}
	harvester, err := l.Harvester(ctx)
	if err != nil {
		return nil, err
	}
	job, err := harvester.Intake.Job(ctx, src)
	if err != nil {
		return nil, err
	}
	client, err := l.Client(ctx, src)
	if err != nil {
		return nil, err
	}
	load := func(ctx context.Context, request raw.Request) (*raw.Response, error) {
		return client.Do(ctx, request, nil, fetch.Policy{})
	}
	read := func(listed document.Item, expect reader.Expectation) (document.Document, error) {
		response, err := load(ctx, raw.Request{URL: listed.URL})
		if err != nil {
			return document.Document{}, err
		}
		pass := job.Reader.Begin(&reader.Capture{Main: response, Listed: listed}, load, expect)
		page, _, err := paging.Read(ctx, pass, paging.Place{IsKnown: func(context.Context, string) bool { return true }})
		if err != nil {
			return document.Document{}, err
		}
		reading, err := pass.Finish(ctx, page)
		if err != nil {
			return document.Document{}, err
		}
		if reading.Obstacle != "" {
			return document.Document{}, frontier.Because(frontier.StandIn, "the server answered with a %s", reading.Obstacle)
		}
		reading.URL = listed.URL
		return reading.Document, nil
	}
	preview := &Preview{Samples: []document.Document{}}
	preview.Page, err = read(document.Item{URL: src.Start[0]}, reader.FirstPage)
	if err != nil {
		return nil, Cause(harvest.CodeOf(err)).Errorf("%w %s: %w", ErrSource, src.Start[0], err)
	}
	preview.WholeSite = preview.Page.PageType == document.Home || weburl.IsRoot(src.Start[0])
	if preview.Page.PageType == document.Detail && !preview.WholeSite {
		preview.Samples = append(preview.Samples, preview.Page)
	}
	scope := weburl.NewScope(src.Start, nil)
	for _, item := range preview.Page.Items {
		if !scope.Contains(item.URL) || len(preview.Samples) == previewSamples || len(preview.Problems) == previewSamples {
			continue
		}
		if sample, err := read(item, reader.Item); err != nil {
			preview.Problems = append(preview.Problems, Trouble{URL: item.URL, Reason: err.Error(), Code: Cause(harvest.CodeOf(err))})
		} else {
			preview.Samples = append(preview.Samples, sample)
		}
	}
	return preview, nil
}

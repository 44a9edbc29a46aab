// Package reader turns responses into one document: a page together with the
// parts that it leads to. A harvest and a rebuild differ only in their Loader.
package reader

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/sandbox"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/source"
)

// Reader reads the pages of one source. It is safe for concurrent use.
type Reader struct {
	// Recall, if set, returns the raw layer's latest response under a key, or nil.
	// It spares the reader slow work that it has done before.
	Recall func(ctx context.Context, key string) (*raw.Response, error)
	// Rules are the source's own, and never nil.
	Rules *rules.Rules
	// Apply gives a page's automatic result what rules say. It starts as the application of Rules.
	Apply func(automatic *extraction.Result, expected document.PageType) *extraction.Result

	extractor *extraction.Extractor
	source    source.Source
	// scripts holds the external scripts that the source's pages share.
	scripts sync.Map
}

// New returns the reader of a source.
func New(extractor *extraction.Extractor, source source.Source) (*Reader, error) {
	own, err := rules.Parse(source.Rules, source.RulesText)
	apply := func(r *extraction.Result, expected document.PageType) *extraction.Result {
		return r.With(own, expected)
	}
	return &Reader{Rules: own, Apply: apply, extractor: extractor, source: source}, err
}

// StopProcesses ends the idle processes that readers have started: the browser and the sandbox's.
func StopProcesses() {
	browser.Stop()
	sandbox.Stop()
}

// Reading is what a Capture says.
type Reading struct {
	*extraction.Result
	// More is the address of the next page of a list that is loaded by request; see RequestAt.
	More string
	// Reply is the result of a list's request, when the source has an items rule.
	Reply *extraction.Result
	// Waiting is set when scans are left for a reading with Capture.OCR.
	Waiting bool
	// Problems lists the parts that could not be had or read. The rest of the document stands.
	Problems []Problem
}

// Problem is a part that failed alone.
type Problem struct {
	// Key is the part's request key.
	Key string
	Err error
}

// pass is one reading of one capture.
type pass struct {
	*Reader
	*Capture
	load  Loader
	visit Visit
	// alone is set when no link says what the page is.
	alone bool
	// bare leaves rules out.
	bare    bool
	reading Reading
}

func (r *Reader) begin(capture *Capture, load Loader) *pass {
	p := &pass{Reader: r, Capture: capture, load: load, visit: Visit{Expect: Item}}
	if capture.Visit != nil {
		p.visit = *capture.Visit
	}
	return p
}

// Read reads a capture, adding to it the parts that it needs. With a nil Loader it stays offline.
func (r *Reader) Read(ctx context.Context, capture *Capture, load Loader) (*Reading, error) {
	if capture.Main.Via == raw.Imported {
		result := &extraction.Result{}
		return &Reading{Result: result}, json.Unmarshal(capture.Main.Body, &result.Document)
	}
	p := r.begin(capture, load)
	if cursor, ok := parseCursor(p.visit.Address); ok {
		p.readListPage(cursor, capture.Main)
		return &p.reading, nil
	}
	if err := p.readMain(ctx); err != nil {
		return nil, err
	}
	if p.reading.PageType == document.Detail && p.reading.Obstacle == "" {
		p.joinPages(ctx)
		p.readPictures(ctx)
		p.readAttachments(ctx)
	}
	return &p.reading, ctx.Err()
}

// ReadAlone reads one file, with OCR, or one page with its scripts, and nothing
// that either leads to. With a nil Loader only inline scripts run.
func (r *Reader) ReadAlone(ctx context.Context, in extract.Input, load Loader) (*Reading, error) {
	response := &raw.Response{Key: in.URL, URL: in.URL, Header: http.Header{"Content-Type": {in.ContentType}}, Body: in.Body, Time: in.Fetched}
	p := r.begin(&Capture{Main: response, Listed: in.Listed, OCR: true, Visit: &Visit{Expect: Item}}, load)
	p.alone = true
	page, err := p.open(ctx, response, Anything)
	if err != nil {
		return nil, err
	}
	if p.reading.Waiting && page.Text == "" && len(p.reading.Problems) > 0 {
		return nil, fmt.Errorf("the file is a scan: %w", p.reading.Problems[0].Err)
	}
	p.reading.Result = page.Result
	if page.PageType != document.Detail {
		return &p.reading, nil
	}
	return &p.reading, p.build(ctx, page)
}

const maxRedirects = 3

// readMain reads the main response, or the page that it stands for.
func (p *pass) readMain(ctx context.Context) error {
	response := p.Main
	for hops := 0; ; hops++ {
		page, err := p.open(ctx, response, p.visit.Expect)
		if err != nil {
			return err
		}
		if p.visit.Expect == Start && p.Rules.Request != nil {
			return p.listByRule(ctx, page)
		}
		if p.listInData(page) {
			return nil
		}
		if page.Redirect == "" || page.Redirect == response.URL || !isEmpty(page.Result) || hops == maxRedirects {
			p.reading.Result = page.Result
			if isFile(response) {
				return nil
			}
			if hasFileName(p.Main.Key) && isEmpty(page.Result) && page.Obstacle == "" {
				page.Obstacle = extract.NotFound
			}
			if p.visit.Expect == FurtherPage && len(page.Items) == 0 && page.Obstacle == "" { // a last page may be too short to look like a list
				page.showItems(engine.DatedRecords(response.Body, records.Options{Base: response.URL, ContentType: response.ContentType()}))
			}
			return p.build(ctx, page)
		}
		if response, err = p.fetch(ctx, page.Redirect); err != nil {
			return fmt.Errorf("the page redirects to %s: %w", page.Redirect, err)
		}
	}
}

func (p *pass) fetch(ctx context.Context, url string) (*raw.Response, error) {
	return p.part(ctx, raw.Request{URL: url}, p.load)
}

// recall returns what was derived under a key, in this capture or at any time before.
func (p *pass) recall(ctx context.Context, key string) *raw.Response {
	if p.Parts[key] == nil && p.Recall != nil {
		if response, err := p.Recall(ctx, key); err != nil {
			p.problem(key, err)
		} else if response != nil {
			p.keep(key, response)
		}
	}
	return p.Parts[key]
}

func (p *pass) problem(key string, err error) {
	p.reading.Problems = append(p.reading.Problems, Problem{key, err})
}

func isFile(response *raw.Response) bool { return files.Is(response.Body, response.ContentType()) }

func (p *pass) input(response *raw.Response) extract.Input {
	return extract.Input{Body: response.Body, URL: response.URL, ContentType: response.ContentType(), Fetched: p.Main.Time, Listed: p.Listed}
}

func (p *pass) extract(in extract.Input) (_ *extraction.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("extraction failed: %v", cause) // one page must not end a harvest
		}
	}()
	result, err := p.extractor.Extract(in)
	if err != nil || p.bare {
		return result, err
	}
	return p.Apply(result, p.expectedType()), nil
}

// Package reader turns responses into one document: a page together with the
// parts that it leads to. A harvest and a rebuild differ only in their Loader.
package reader

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	quickjson "github.com/segmentio/encoding/json"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader/sandbox"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/source"
)

// Layout gives a page's automatic result what the rules of its design say.
type Layout interface {
	// Apply takes the type that the page was linked as, or "".
	Apply(automatic *extraction.Result, expected document.PageType) *extraction.Result
}

// ruled is the Layout of a site that one set of rules reads. With nil it changes nothing.
type ruled struct{ *rules.Rules }

func (r ruled) Apply(automatic *extraction.Result, expected document.PageType) *extraction.Result {
	return automatic.With(r.Rules, expected)
}

// Archive is the raw layer.
type Archive interface {
	// LatestResponse returns the newest response under a key, without its body, or nil.
	LatestResponse(ctx context.Context, key string) (*raw.Response, error)
	LoadBody(ctx context.Context, response *raw.Response) error
}

// Reader reads the pages of one source. It is safe for concurrent use.
type Reader struct {
	// Rules are the source's own, and never nil.
	Rules  *rules.Rules
	Source source.Source
	// Probes may be shared with the source's other readers.
	Probes *Probes

	extractor *extraction.Extractor
	layout    Layout
	// archive is nil for a reader outside any library.
	archive Archive
	// scripts holds the external scripts that the source's pages share.
	scripts *sync.Map
}

// New returns the reader of a source, which applies the source's own rules.
func New(extractor *extraction.Extractor, src source.Source) (*Reader, error) {
	own, err := rules.Parse(src.Rules, src.RulesText)
	if err != nil {
		return nil, err
	}
	return &Reader{Rules: own, Source: src, extractor: extractor, layout: ruled{own}, scripts: new(sync.Map), Probes: new(Probes)}, nil
}

// In returns a reader for a library, which knows the site's layouts and can use the raw layer.
func (r Reader) In(archive Archive, layout Layout) *Reader {
	r.archive = archive
	r.layout = layout
	return &r
}

// Automatic returns a reader that applies no rules.
func (r Reader) Automatic() *Reader {
	r.layout = ruled{}
	return &r
}

// StopProcesses ends the idle processes that readers have started: the browser and the sandbox's.
func StopProcesses() {
	browser.Stop()
	sandbox.Stop()
}

// Reading is what a Capture says.
type Reading struct {
	*extraction.Result
	// Waiting is set when scans are left for a reading with Capture.OCR.
	Waiting bool
	// Rendered is set when the browser was used.
	Rendered bool
	// Frame is the address of the frame that holds the page's body, if any.
	Frame string
	// Problems lists the parts that could not be had or read. The rest of the document stands.
	Problems []Problem
}

// Problem is a part that failed alone.
type Problem struct {
	// Key is the part's request key.
	Key string
	Err error
	// Missed is set when the part was never had, unlike one that was had and could not be read.
	Missed bool
}

// Read reads a stored or imported capture as a document. It starts no browser, and with a nil Loader it stays offline.
func (r *Reader) Read(ctx context.Context, capture *Capture, load Loader) (*Reading, error) {
	if capture.Main.Via == raw.Imported {
		result := &extraction.Result{}
		return &Reading{Result: result}, quickjson.Unmarshal(capture.Main.Body, &result.Document)
	}
	p := &Pass{Reader: r, Capture: capture, load: load, Expect: Item}
	page, err := p.Open(ctx)
	if err != nil {
		return nil, err
	}
	return p.Finish(ctx, page)
}

// ReadAlone reads one file, with OCR, or one page with its scripts, and nothing
// that either leads to. With a nil Loader only inline scripts run.
func (r *Reader) ReadAlone(ctx context.Context, in engine.Input, load Loader) (*Reading, error) {
	response := &raw.Response{Key: in.URL, URL: in.URL, Header: http.Header{"Content-Type": {in.ContentType}}, Body: in.Body, Time: in.Fetched}
	p := r.Begin(&Capture{Main: response, Listed: in.Listed, OCR: true}, load, Anything)
	page, err := p.OpenResponse(ctx, response, Anything)
	if err != nil {
		return nil, err
	}
	if p.reading.Waiting && page.Text == "" && len(p.reading.Problems) > 0 {
		return nil, fmt.Errorf("the file is a scan: %w", p.reading.Problems[0].Err)
	}
	if page.PageType == document.Detail {
		err = p.Build(ctx, page)
	}
	p.reading.Result = page.Result
	return &p.reading, err
}

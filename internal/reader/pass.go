package reader

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/raw"
)

// Expectation is what a page was linked as.
type Expectation int

// The expectations.
const (
	Anything Expectation = iota
	// FirstPage is a source's own URL, which is most often a list, or the beginning of another list.
	FirstPage
	FurtherPage
	Item
)

// IsList reports whether a list is expected.
func (e Expectation) IsList() bool { return e == FirstPage || e == FurtherPage }

// pageType is the type that rules take the page to be, or "" when the page must show it.
func (e Expectation) pageType() document.PageType {
	switch {
	case e == Item:
		return document.Detail
	case e.IsList():
		return document.List
	}
	return ""
}

// Pass is one reading of one capture: Open, then whatever paging does to a list, then Finish.
type Pass struct {
	*Reader
	*Capture
	Expect Expectation
	// IsKnownPage, when set, reports whether the source has met an address as a page of its own.
	IsKnownPage func(ctx context.Context, address string) bool

	load Loader
	// live is set when load reaches the network, so that a browser can be used.
	live bool
	// fallingBack has parts taken from Capture.Earlier.
	fallingBack bool
	reading     Reading
}

// Begin starts reading a capture that has just been fetched.
func (r *Reader) Begin(capture *Capture, load Loader, expect Expectation) *Pass {
	return &Pass{Reader: r, Capture: capture, Expect: expect, load: load, live: load != nil}
}

// maxRedirects is how often a page may send its reader on by script or meta tag.
const maxRedirects = 3

// Open reads the main response, or the page that it stands for.
func (p *Pass) Open(ctx context.Context) (*Page, error) {
	response := p.Main
	for hops := 0; ; hops++ {
		page, err := p.OpenResponse(ctx, response, p.Expect)
		if err != nil {
			return nil, err
		}
		target := page.standsFor()
		if target == "" || hops == maxRedirects {
			isMissingFile := hasFileName(p.Main.Key) && !isFile(response) && page.IsEmpty() && page.Obstacle == ""
			if isMissingFile {
				page.Obstacle = engine.NotFound
			}
			return page, nil
		}
		response, err = p.fetch(ctx, target)
		if err != nil {
			return nil, fmt.Errorf("the page redirects to %s: %w", target, err)
		}
	}
}

// Finish completes a document with what it leads to: its rendering, frame, further pages, pictures and files.
func (p *Pass) Finish(ctx context.Context, page *Page) (*Reading, error) {
	if err := p.Build(ctx, page); err != nil {
		return nil, err
	}
	p.reading.Result = page.Result
	if page.PageType == document.Detail && page.Obstacle == "" {
		p.readFrame(ctx)
		p.joinPages(ctx)
		p.readPictures(ctx)
		p.readAttachments(ctx, page)
	}
	return &p.reading, ctx.Err()
}

// Part returns a part of the capture with its body, loading and keeping it if need be.
func (p *Pass) Part(ctx context.Context, request raw.Request) (*raw.Response, error) {
	return p.partBy(ctx, request, p.load)
}

func (p *Pass) partBy(ctx context.Context, request raw.Request, load Loader) (response *raw.Response, err error) {
	key := request.Key()
	switch {
	case p.fallingBack:
		response = p.Earlier[key]
	case p.Parts[key] != nil:
		response = p.Parts[key]
	case load != nil:
		response, err = load(ctx, request)
	}
	if err == nil && response == nil {
		err = ErrNotCaptured
	}
	if err != nil {
		return nil, missedError{err}
	}
	p.keep(key, response)
	return p.withBody(ctx, response)
}

// Peek loads and reads a page that is no part of the capture, without its scripts.
func (p *Pass) Peek(ctx context.Context, request raw.Request) (*Page, error) {
	if p.load == nil {
		return nil, ErrNotCaptured
	}
	response, err := p.load(ctx, request)
	if err != nil {
		return nil, err
	}
	if isFile(response) {
		return nil, files.ErrUnsupported
	}
	result, err := p.Extract(response)
	return &Page{Result: result, Response: response}, err
}

// missedError is a part that could not be had.
type missedError struct{ error }

func (e missedError) Unwrap() error { return e.error }

func (p *Pass) withBody(ctx context.Context, response *raw.Response) (*raw.Response, error) {
	if response.Body != nil || response.ID == 0 {
		return response, nil
	}
	whole := new(*response)
	return whole, p.archive.LoadBody(ctx, whole)
}

// fetch loads what the page links to.
func (p *Pass) fetch(ctx context.Context, address string) (*raw.Response, error) {
	return p.Part(ctx, raw.Request{URL: address, From: p.Main.URL})
}

// orEarlier reads a part. If that fails, it notes the problem and reads the stored document's copy,
// so that a passing failure takes nothing out of the library. It reports whether either could be read.
func (p *Pass) orEarlier(key string, read func() error) bool {
	err := read()
	if err == nil {
		return true
	}
	p.Note(key, err)
	if len(p.Earlier) == 0 {
		return false
	}
	parts := maps.Clone(p.Parts)
	p.fallingBack = true
	err = read()
	p.fallingBack = false
	if err != nil {
		p.Parts = parts
	}
	return err == nil
}

// Recall returns what was derived under a key, in this capture or at any time before, or nil.
func (p *Pass) Recall(ctx context.Context, key string) (*raw.Response, error) {
	response := p.Parts[key]
	if response == nil && p.archive != nil {
		latest, err := p.archive.LatestResponse(ctx, key)
		if err != nil {
			return nil, err
		}
		response = latest
	}
	if response == nil {
		return nil, nil
	}
	p.keep(key, response)
	return p.withBody(ctx, response)
}

// Note records a part that failed alone.
func (p *Pass) Note(key string, err error) {
	_, missed := errors.AsType[missedError](err)
	p.reading.Problems = append(p.reading.Problems, Problem{Key: key, Err: err, Missed: missed})
}

// ContentType returns a response's media type, with the source's charset if the response names none.
func (p *Pass) ContentType(response *raw.Response) string {
	return engine.AssumeCharset(response.Body, response.ContentType(), p.Source.Charset)
}

func (p *Pass) input(response *raw.Response) engine.Input {
	return engine.Input{Body: response.Body, URL: response.URL, ContentType: p.ContentType(response), Fetched: p.Main.Time, Listed: p.Listed}
}

// Extract reads a page as it stands, with the rules of its layout and without its scripts.
func (p *Pass) Extract(response *raw.Response) (*extraction.Result, error) {
	return p.extract(p.input(response))
}

func (p *Pass) extract(in engine.Input) (_ *extraction.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("extraction failed", "url", in.URL, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("extraction failed: %v", cause)
		}
	}()
	automatic, err := p.extractor.Extract(in)
	if err != nil {
		return nil, p.advise(err)
	}
	return p.layout.Apply(automatic, p.Expect.pageType()), nil
}

// ErrNoCharset is engine.ErrCharset for someone who cannot change the page.
var ErrNoCharset = errors.New("the text is not UTF-8 and does not name its charset; " +
	"give the source a charset in acta.yaml, such as 'charset: gbk' or 'charset: windows-1251'")

// advise rewords a refusal for the operator of a source.
func (p *Pass) advise(err error) error {
	isGarbled := errors.Is(err, engine.ErrCharset) || errors.Is(err, files.ErrCharset)
	if isGarbled && len(p.Source.Start) > 0 {
		return ErrNoCharset
	}
	return err
}

package reader

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/raw"
)

// Capture is everything that one document is read from. Reading it needs no network.
type Capture struct {
	Main *raw.Response
	// Parts holds, by request key, the attachments, further pages and scripts that
	// Main led to, and what was derived from them. The caller stores those with no ID.
	Parts map[string]*raw.Response
	// Listed is what a list said of the page.
	Listed document.Item
	// Visit is set while a harvest reads the page.
	Visit *Visit
	// OCR has scans read that the raw layer has no text for. It takes seconds a page.
	OCR bool
	// Rendered is set by a reading that turned to the browser.
	Rendered bool
}

// Visit is what a harvest knows of a page.
type Visit struct {
	// Address is the page's URL, or a Reading's More.
	Address string
	Expect  Expectation
	// Walk asks for a list to its end, and for how it pages to be found afresh.
	Walk bool
	// Known reports whether an item was met before.
	Known func(ctx context.Context, url string) bool
}

// Expectation is what a page was linked as.
type Expectation int

// The expectations.
const (
	Anything Expectation = iota
	// Start is a source's own URL: most often the first page of a list.
	Start
	FurtherPage
	Item
)

// Loader obtains a part that a Capture lacks.
type Loader func(ctx context.Context, request raw.Request) (*raw.Response, error)

// ErrNotCaptured means that a part is not in the raw layer and there is no Loader.
var ErrNotCaptured = errors.New("not in the raw layer")

// part returns a part of the capture, loading and keeping it if need be.
func (c *Capture) part(ctx context.Context, request raw.Request, load Loader) (*raw.Response, error) {
	if response := c.Parts[request.Key()]; response != nil {
		return response, nil
	}
	if load == nil {
		return nil, ErrNotCaptured
	}
	response, err := load(ctx, request)
	if err != nil {
		return nil, err
	}
	c.keep(request.Key(), response)
	return response, nil
}

func (c *Capture) keep(key string, response *raw.Response) {
	if c.Parts == nil {
		c.Parts = map[string]*raw.Response{}
	}
	c.Parts[key] = response
}

// derive keeps something that Acta made of the resource at url.
func (c *Capture) derive(key, url, contentType string, body []byte) *raw.Response {
	response := &raw.Response{
		Key: key, URL: url, Via: raw.Derived, Status: http.StatusOK, Header: http.Header{"Content-Type": {contentType}},
		Body: body, Time: time.Now().UTC().Truncate(time.Second),
	}
	c.keep(key, response)
	return response
}

// Loader returns a Loader that gives the capture's own parts.
func (c *Capture) Loader() Loader {
	return func(ctx context.Context, request raw.Request) (*raw.Response, error) {
		return c.part(ctx, request, nil)
	}
}

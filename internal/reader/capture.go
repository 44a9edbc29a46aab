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
	// Parts holds, by request key, the attachments, further pages and scripts that Main led to, and
	// what was derived from them. The caller stores those with no ID. Stored ones may lack their bodies.
	Parts map[string]*raw.Response
	// Earlier holds the parts of the stored document, which stand in for those that fail this time.
	Earlier map[string]*raw.Response
	// Listed is what a list said of the page.
	Listed document.Item
	// OCR has scans read that the raw layer has no text for. It takes seconds a page.
	OCR bool
}

// Loader obtains a part that a Capture lacks.
type Loader func(ctx context.Context, request raw.Request) (*raw.Response, error)

// ErrNotCaptured means that a part is not in the raw layer and there is no Loader.
var ErrNotCaptured = errors.New("not in the raw layer")

// keep adds a part. The body of a stored one is let go, so that a page's files are never all in memory.
func (c *Capture) keep(key string, response *raw.Response) {
	if c.Parts == nil {
		c.Parts = map[string]*raw.Response{}
	}
	if response.ID != 0 {
		response = new(*response)
		response.Body = nil
	}
	c.Parts[key] = response
}

// Derive keeps something that Acta made of the resource at url.
func (c *Capture) Derive(key, url, contentType string, body []byte) *raw.Response {
	response := &raw.Response{
		Key:    key,
		URL:    url,
		Via:    raw.Derived,
		Status: http.StatusOK,
		Header: http.Header{"Content-Type": {contentType}},
		Body:   body,
		Time:   time.Now().UTC().Truncate(time.Second),
	}
	c.keep(key, response)
	return response
}

// Loader returns a Loader that gives the capture's own parts.
func (c *Capture) Loader() Loader {
	return func(_ context.Context, request raw.Request) (*raw.Response, error) {
		if response := c.Parts[request.Key()]; response != nil {
			return response, nil
		}
		return nil, ErrNotCaptured
	}
}

package reader

import (
	"context"
	"errors"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/raw"
)

// Capture is everything that one document is read from. Reading it needs no network.
type Capture struct {
	Main *raw.Response
	// Parts holds, by request key, the attachments, further pages and scripts that Main led to.
	Parts map[string]*raw.Response
	// Listed is what a list said of the page.
	Listed document.Item
}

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
	if c.Parts == nil {
		c.Parts = map[string]*raw.Response{}
	}
	c.Parts[request.Key()] = response
	return response, nil
}

// Loader returns a Loader that gives the capture's own parts.
func (c *Capture) Loader() Loader {
	return func(ctx context.Context, request raw.Request) (*raw.Response, error) {
		return c.part(ctx, request, nil)
	}
}

package crawl

import (
	"bytes"
	"context"
	"errors"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/store"
)

// loader makes the requests of one visit, each at most once and conditionally.
type loader struct {
	*session
	replies map[string]reply
	// seen lists the requests that were answered, in order.
	seen []store.Seen
	// fault is a failure of the library, which no page is to blame for.
	fault error
}

type reply struct {
	response *raw.Response
	err      error
}

// fetch leaves out the body of a response that the server says is unchanged.
func (l *loader) fetch(ctx context.Context, request raw.Request, policy fetch.Policy) (*raw.Response, error) {
	if r, ok := l.replies[request.Key()]; ok {
		return r.response, r.err
	}
	known, err := l.Store.LatestResponse(ctx, request.Key())
	if err != nil {
		l.fault = err
		return nil, err
	}
	if request.From != "" { // a page's scripts and data may be on any public host
		policy.InScope = nil
	}
	response, err := l.client.Do(ctx, request, known, policy)
	if errors.Is(err, fetch.ErrPacing) {
		l.fault = err
	}
	l.replies[request.Key()] = reply{response, err}
	if err == nil {
		l.seen = append(l.seen, store.Seen{Request: request, Sum: response.Hash()})
	}
	return response, err
}

// load is the reader's Loader.
func (l *loader) load(ctx context.Context, request raw.Request) (*raw.Response, error) {
	response, err := l.fetch(ctx, request, l.policy)
	if err == nil && response.ID != 0 {
		if err = l.Store.LoadBody(ctx, response); err != nil {
			l.fault = err
		}
	}
	return response, err
}

// unchanged reports whether every response of an earlier visit comes back the same.
func (l *loader) unchanged(ctx context.Context, earlier []store.Seen) bool {
	for _, seen := range earlier {
		if response, err := l.fetch(ctx, seen.Request, l.policy); err != nil || !bytes.Equal(response.Hash(), seen.Sum) {
			return false
		}
	}
	return len(earlier) > 0
}

// packed returns everything that servers have answered, errors included.
func (l *loader) packed() []store.Packed {
	var all []store.Packed
	for _, r := range l.replies {
		if r.response != nil {
			all = append(all, store.Pack(r.response))
		}
	}
	return all
}

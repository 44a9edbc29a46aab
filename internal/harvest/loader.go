package harvest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
)

// heldBytes is how much of its responses a visit keeps until its commit. Further ones are stored at once, and let go.
const heldBytes = 8 << 20

// loader makes the requests of one visit, conditionally, and gathers their responses for the raw layer.
type loader struct {
	*session
	// ready holds, by request key, the replies that are known before the reader asks for them.
	ready map[string]reply
	// unstored holds the responses that the commit is to store, and size their bytes.
	unstored []*raw.Response
	size     int
	// seen lists the requests that were answered, in order.
	seen []frontier.Seen
	// fault is a failure of the library, which no page is to blame for.
	fault error
}

type reply struct {
	response *raw.Response
	err      error
}

func (s *session) newLoader() *loader { return &loader{session: s, ready: map[string]reply{}} }

// ask sends a request ahead of the reader. The response has no body if the server says that it is unchanged.
func (l *loader) ask(ctx context.Context, request raw.Request, policy fetch.Policy) (*raw.Response, error) {
	r, isReady := l.ready[request.Key()]
	if !isReady {
		r.response, r.err = l.send(ctx, request, policy)
		l.ready[request.Key()] = r
	}
	return r.response, r.err
}

// load is the reader's Loader. A reply that was asked for ahead is used once, since a page may send one request for each of its pages.
func (l *loader) load(ctx context.Context, request raw.Request) (*raw.Response, error) {
	response, err := l.ask(ctx, request, l.policy)
	delete(l.ready, request.Key())
	if err != nil || response.ID == 0 {
		return response, err
	}
	whole := new(*response)
	return whole, l.blame(l.Store.LoadBody(ctx, whole))
}

func (l *loader) send(ctx context.Context, request raw.Request, policy fetch.Policy) (*raw.Response, error) {
	known, err := l.Store.LatestResponse(ctx, request.Key())
	if err != nil {
		return nil, l.blame(err)
	}
	if request.ByScript { // a page's scripts and data may be on any public host
		policy.InScope = nil
	}
	response, err := l.client.Do(ctx, request, known, policy)
	if errors.Is(err, fetch.ErrPacing) {
		return nil, l.blame(err)
	}
	if response != nil && response.ID == 0 {
		l.keep(ctx, response)
	}
	if err == nil {
		l.seen = append(l.seen, frontier.Seen{Request: request, Sum: response.Hash()})
	}
	return response, err
}

// keep has a response stored, errors included.
func (l *loader) keep(ctx context.Context, response *raw.Response) {
	if l.size+len(response.Body) <= heldBytes {
		l.size += len(response.Body)
		l.unstored = append(l.unstored, response)
		return
	}
	packed := store.Pack(response)
	if l.blame(l.Store.WriteFor(ctx, l.Source.ID, func(ctx context.Context, tx *store.Tx) error { return tx.SaveResponse(ctx, packed) })) == nil {
		response.Body = nil
	}
}

// blame notes an error as the library's.
func (l *loader) blame(err error) error {
	l.fault = cmp.Or(l.fault, err)
	return err
}

// replay answers from the raw layer the requests of a page that this run has fetched and held.
func (l *loader) replay(ctx context.Context, task *frontier.Task) {
	isHeld := task.Reason.Code == frontier.AwaitsLayout || task.Reason.Code == frontier.Cleared || task.Reason.Code == frontier.Reread
	if !isHeld || task.CheckedRun != l.run.ID {
		return
	}
	for _, seen := range task.Seen {
		response, err := l.Store.LatestResponse(ctx, seen.Key())
		if l.blame(err) == nil && response != nil && bytes.Equal(response.Hash(), seen.Sum) {
			l.ready[seen.Key()] = reply{response: response}
			l.seen = append(l.seen, seen)
		}
	}
}

// unchanged reports whether every response of an earlier visit comes back the same.
func (l *loader) unchanged(ctx context.Context, earlier []frontier.Seen) bool {
	for _, seen := range earlier {
		response, err := l.ask(ctx, seen.Request, l.policy)
		if err != nil || !bytes.Equal(response.Hash(), seen.Sum) {
			return false
		}
	}
	return len(earlier) > 0
}

// packed returns what is left to store, with those of a capture's parts that
// this visit did not fetch: shared scripts, and what the reader derived.
func (l *loader) packed(capture *reader.Capture) []store.Packed {
	responses := l.unstored
	if capture != nil {
		for _, part := range capture.Parts {
			if part.ID == 0 && !slices.Contains(responses, part) {
				responses = append(responses, part)
			}
		}
	}
	packed := make([]store.Packed, len(responses))
	for i, response := range responses {
		packed[i] = store.Pack(response)
	}
	return packed
}

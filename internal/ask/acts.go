package ask

import (
	"context"
	"runtime"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/store"
)

// The cache holds up to cachedActs documents of up to cachedBytes each. The same few codes answer most questions.
const (
	cachedActs  = 400
	cachedBytes = 600 << 10
)

// Act is a document cut into passages. It must not be changed.
type Act struct {
	*document.Document
	Spans []law.Span
}

// Acts reads documents and cuts them into passages. It is safe for concurrent use.
type Acts struct {
	library *store.Store
	cache   *lru.Cache[version, *Act]
}

// version names a document as the library had it at one change.
type version struct {
	row  uint32
	head store.FeedHead
}

// NewActs returns a reader of a library's documents.
func NewActs(library *store.Store) *Acts {
	cache, _ := lru.New[version, *Act](cachedActs) // it fails only for a size below 1
	return &Acts{library, cache}
}

// Read returns the documents of some rows. One that has left the library is nil.
func (a *Acts) Read(ctx context.Context, rows []uint32) ([]*Act, error) {
	head, err := a.library.FeedHead(ctx)
	if err != nil {
		return nil, err
	}
	acts := make([]*Act, len(rows))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, row := range rows {
		var isCached bool
		acts[i], isCached = a.cache.Get(version{row, *head})
		if isCached {
			continue
		}
		readers.Go(func() error {
			found, err := index.Documents(ctx, a.library, []uint32{row})
			if err != nil || len(found) == 0 {
				return err
			}
			d := found[0].Doc
			d.Provisions, d.Entities, d.References = nil, nil, nil // they would only fill the cache
			acts[i] = &Act{&d, law.Spans(&d)}
			if len(d.FullText()) <= cachedBytes {
				a.cache.Add(version{row, *head}, acts[i])
			}
			return nil
		})
	}
	return acts, readers.Wait()
}

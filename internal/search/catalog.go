package search

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/lang/tokens"
)

// entry is a document as filtering, counting and sorting see it. It never changes once made.
type entry struct {
	id          uint32
	day         int32
	titleLength int32
	changedAt   int64
	// tiebreak is the public id, so that equal hits come in one order in every library.
	tiebreak uint64
	tags     []uint32
}

type tag struct {
	facet store.Facet
	value string
}

// catalog keeps in memory the entries that searches have needed, since counting
// facets over tens of thousands of hits in SQL costs more than the search.
type catalog struct {
	store *store.Store
	// loading lets one goroutine read from the library while searches go on under mu.
	loading sync.Mutex

	mu  sync.RWMutex
	seq int64
	// entries is indexed by row; it is nil at a loaded row that is not live.
	entries []*entry
	loaded  *roaring.Bitmap
	tags    []tag
	tagIDs  map[string]uint32
}

func newCatalog(library *store.Store) *catalog {
	return &catalog{store: library, loaded: roaring.New(), tagIDs: map[string]uint32{}}
}

// refresh forgets the entries that have changed, and returns the library's last change.
func (c *catalog) refresh(ctx context.Context) (int64, error) {
	seq, err := c.store.Seq(ctx)
	c.mu.RLock()
	current := c.seq >= seq
	c.mu.RUnlock()
	if err != nil || current {
		return seq, err
	}
	c.loading.Lock()
	defer c.loading.Unlock()
	for c.seq < seq {
		changes := []store.Head{{Seq: seq}}
		if !c.loaded.IsEmpty() {
			if changes, err = c.store.Changes(ctx, c.seq, 10_000); err != nil {
				return 0, err
			}
		}
		c.mu.Lock()
		for _, change := range changes {
			c.loaded.Remove(uint32(change.ID))
			c.seq = change.Seq
		}
		c.mu.Unlock()
	}
	return seq, nil
}

func (c *catalog) missing(ids *roaring.Bitmap) []uint32 {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return roaring.AndNot(ids, c.loaded).ToArray()
}

func (c *catalog) load(ctx context.Context, ids *roaring.Bitmap) error {
	if len(c.missing(ids)) == 0 {
		return nil
	}
	c.loading.Lock()
	defer c.loading.Unlock()
	for batch := range slices.Chunk(c.missing(ids), 4096) {
		listings, err := c.store.Listings(ctx, batch)
		if err != nil {
			return err
		}
		c.mu.Lock()
		c.entries = append(c.entries, make([]*entry, max(0, int(batch[len(batch)-1])+1-len(c.entries)))...)
		for _, id := range batch {
			c.entries[id] = nil
		}
		for i := range listings {
			c.entries[listings[i].ID] = c.entryOf(&listings[i])
		}
		c.loaded.AddMany(batch)
		c.mu.Unlock()
	}
	return nil
}

func (c *catalog) entryOf(l *store.Listing) *entry {
	e := &entry{id: l.ID, day: l.Day, titleLength: l.TitleLength, changedAt: l.ChangedAt}
	e.tiebreak, _ = strconv.ParseUint(l.PublicID, 16, 64) // a public id is 16 hexadecimal digits
	for text := range l.Tags() {
		id, known := c.tagIDs[text]
		if !known {
			text, id = strings.Clone(text), uint32(len(c.tags))
			facet, value, _ := strings.Cut(text, "=")
			c.tags, c.tagIDs[text] = append(c.tags, tag{store.Facet(facet), value}), id
		}
		e.tags = append(e.tags, id)
	}
	return e
}

// lookUp returns the entries of the live documents among ids that pass the filters.
func (c *catalog) lookUp(ctx context.Context, ids *roaring.Bitmap, filters map[store.Facet][]string) ([]*entry, error) {
	if err := c.load(ctx, ids); err != nil {
		return nil, err
	}
	c.mu.RLock()
	defer c.mu.RUnlock()
	entries := make([]*entry, 0, ids.GetCardinality())
	ids.Iterate(func(id uint32) bool {
		if e := c.entries[id]; e != nil {
			entries = append(entries, e)
		}
		return true
	})
	for facet, values := range filters {
		if len(values) > 0 {
			allowed := c.tagsFor(facet, values)
			entries = slices.DeleteFunc(entries, func(e *entry) bool {
				return !slices.ContainsFunc(e.tags, func(id uint32) bool { return slices.Contains(allowed, id) })
			})
		}
	}
	return entries, nil
}

// tagsFor finds values as they are written or, failing that, whatever their case and accents.
func (c *catalog) tagsFor(facet store.Facet, values []string) (ids []uint32) {
	for _, value := range values {
		if id, ok := c.tagIDs[string(facet)+"="+value]; ok {
			ids = append(ids, id)
		} else if id, ok := c.tagIDs[string(store.EntityIRI)+"="+value]; ok && facet == store.Entity {
			ids = append(ids, id)
		} else {
			key := tokens.Key(value)
			for id, t := range c.tags {
				if t.facet == facet && tokens.Key(t.value) == key {
					ids = append(ids, uint32(id))
				}
			}
		}
	}
	return ids
}

// Spread counts a query's hits by region and year. The year of an undated document is 0.
func (e *Engine) Spread(ctx context.Context, q Query) (map[string]map[int]int, error) {
	m, err := e.match(ctx, q)
	c := e.catalog
	c.mu.RLock()
	defer c.mu.RUnlock()
	spread := map[string]map[int]int{}
	for _, entry := range m.entries {
		for _, id := range entry.tags {
			if t := &c.tags[id]; t.facet == store.Region {
				if spread[t.value] == nil {
					spread[t.value] = map[int]int{}
				}
				spread[t.value][int(entry.day/10_000)]++
			}
		}
	}
	return spread, err
}

// Open-ended facets give only their commonest values.
var facetLimits = map[store.Facet]int{store.Issuer: 30, store.Entity: 30}

const defaultFacetLimit = 10_000

// count returns each facet's values, commonest first; years come newest first.
func (c *catalog) count(entries []*entry) map[store.Facet][]Count {
	c.mu.RLock()
	defer c.mu.RUnlock()
	counts := make([]int32, len(c.tags))
	for _, e := range entries {
		for _, id := range e.tags {
			counts[id]++
		}
	}
	commonest := map[store.Facet]*best[Count]{}
	for _, facet := range store.Facets {
		commonest[facet] = newBest(cmp.Or(facetLimits[facet], defaultFacetLimit), func(a, b Count) int {
			if a.Count != b.Count {
				return b.Count - a.Count
			}
			return strings.Compare(a.Value, b.Value)
		})
	}
	for id, n := range counts {
		if t := &c.tags[id]; n > 0 && t.facet != store.EntityIRI {
			commonest[t.facet].add(Count{t.value, int(n)})
		}
	}
	facets := map[store.Facet][]Count{}
	for facet, values := range commonest {
		facets[facet] = values.sorted()
	}
	slices.SortFunc(facets[store.Year], func(a, b Count) int { return strings.Compare(b.Value, a.Value) })
	return facets
}

package embedded

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/actalib/acta/internal/index"
)

const (
	// mergeWidth is how many segments of about one size make it worth joining them.
	mergeWidth = 4
	// smallLength is the number of positions below which all segments count as being of one size.
	smallLength = 50_000
	// loadSize is how many documents are read from the library at once.
	loadSize = 64
)

// extent is how many positions a segment has, and how many of them still count.
type extent struct {
	name         string
	length, live int
}

// toMerge returns segments that should be written again as one: one that is mostly replaced
// documents, or else several of about one size. A document is thus indexed only a few times in all.
func toMerge(extents []extent) []extent {
	for _, e := range extents {
		if e.live*2 < e.length {
			return []extent{e}
		}
	}
	extents = slices.SortedFunc(slices.Values(extents), func(a, b extent) int { return cmp.Compare(a.live, b.live) })
	for first := range extents {
		end, sum := first, 0
		for end < len(extents) && extents[end].live <= max(extents[first].live*mergeWidth, smallLength) && sum+extents[end].live <= fullLength {
			sum += extents[end].live
			end++
		}
		if end-first >= mergeWidth {
			return extents[first:end]
		}
	}
	return nil
}

// Compact implements index.Engine. It joins segments by indexing their documents again, from the library.
func (e *Engine) Compact(ctx context.Context, load index.Loader) error {
	for {
		names, _ := e.nextMerge()
		if len(names) == 0 {
			return nil
		}
		if err := e.mergeOnce(ctx, load); err != nil {
			return err
		}
	}
}

// nextMerge returns the segments to join next, if any, with the rows of their documents.
func (e *Engine) nextMerge() (names []string, rows []uint32) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	extents := make([]extent, len(e.parts))
	for i, p := range e.parts {
		extents[i].name = p.name
		for doc := range uint(p.size()) {
			length := max(p.lengthOf(doc), leastLength)
			extents[i].length += length
			if p.live.Test(doc) {
				extents[i].live += length
			}
		}
	}
	for _, merged := range toMerge(extents) {
		p := e.parts[partNamed(e.parts, merged.name)]
		names = append(names, p.name)
		for doc := range p.live.EachSet() {
			rows = append(rows, p.documents[doc].row)
		}
	}
	return names, rows
}

// mergeOnce builds a segment while others go on writing, and takes their lock only to put it in place.
func (e *Engine) mergeOnce(ctx context.Context, load index.Loader) (err error) {
	unlock, err := e.lock(ctx, e.compacting, "compact.lock")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	stopWriting, err := e.lockAndReload(ctx) // another process may have done this merge meanwhile
	if err != nil {
		return err
	}
	names, rows := e.nextMerge()
	if err := stopWriting(); err != nil || len(names) == 0 {
		return err
	}

	merged := newBuilder()
	for batch := range slices.Chunk(rows, loadSize) {
		entries, err := load(ctx, batch)
		if err != nil {
			return err
		}
		for i := range entries {
			merged.add(&entries[i])
		}
	}
	// Under this name, no writer takes it for a segment that is left over.
	partial := filepath.Join(e.folder, "merged.partial")
	if err := os.RemoveAll(partial); err != nil {
		return err
	}
	if err := merged.write(partial); err != nil {
		return err
	}
	return e.replace(ctx, names, partial)
}

// replace puts a segment's file in the place of some others, less the documents that those have lost meanwhile.
func (e *Engine) replace(ctx context.Context, names []string, file string) (err error) {
	unlock, err := e.lockAndReload(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	var parts []part
	stillLive := map[uint32]bool{}
	for _, p := range e.parts {
		if !slices.Contains(names, p.name) {
			parts = append(parts, p)
			continue
		}
		for doc := range p.live.EachSet() {
			stillLive[p.documents[doc].row] = true
		}
	}
	name := newSegmentName()
	if err := os.Rename(file, filepath.Join(e.folder, name)); err != nil {
		return err
	}
	added, err := e.wholePart(name)
	if err != nil {
		return err
	}
	return e.save(e.position, append(parts, added.keeping(func(_ uint, row uint32) bool { return stillLive[row] })))
}

// Package embedded is the index that needs nothing installed: a folder of segments, each a positional
// inverted index that never changes, and a manifest that says which of their documents still count.
// Any number of processes read it, and one at a time writes.
package embedded

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"
	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/index"
)

const (
	manifestFile     = "manifest.json"
	segmentExtension = ".segment"
	// format changes with the layout of a segment.
	format = "5/" + runtime.GOARCH
)

// Engine is an index in a folder.
type Engine struct {
	folder string
	// writing and compacting each let one goroutine of this process wait for a lock file.
	writing, compacting chan struct{}

	// mu is held by readers for as long as they use a segment's memory.
	mu       sync.RWMutex
	position index.Position
	parts    []part
}

// part is a segment with those of its documents that have not been replaced or removed since.
type part struct {
	*segment
	live *bitset.BitSet
}

type manifest struct {
	Format   string         `json:"format"`
	Position index.Position `json:"position"`
	Segments []listed       `json:"segments"`
}

type listed struct {
	Name string         `json:"name"`
	Live *bitset.BitSet `json:"live"`
}

// checked is a manifest as it is saved. A damaged one could hide documents, or name some that are not there.
type checked struct {
	Checksum uint32          `json:"checksum"`
	Manifest json.RawMessage `json:"manifest"`
}

func (m manifest) encode() ([]byte, error) {
	data, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	return json.Marshal(checked{crc32.ChecksumIEEE(data), data})
}

func decodeManifest(data []byte) (m manifest, isWhole bool) {
	var saved checked
	if json.Unmarshal(data, &saved) != nil || saved.Checksum != crc32.ChecksumIEEE(saved.Manifest) {
		return m, false
	}
	err := json.Unmarshal(saved.Manifest, &m)
	return m, err == nil
}

// New returns the index in a folder, which is made when it is first written.
func New(folder string) *Engine {
	return &Engine{folder: folder, writing: make(chan struct{}, 1), compacting: make(chan struct{}, 1)}
}

// Close implements index.Engine.
func (e *Engine) Close() error { return e.show(index.Position{}, nil) }

// show gives readers another state of the index, and closes the segments that it lacks.
func (e *Engine) show(position index.Position, parts []part) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	var faults []error
	for _, old := range e.parts {
		if partNamed(parts, old.name) < 0 {
			faults = append(faults, old.close())
		}
	}
	e.position, e.parts = position, parts
	return errors.Join(faults...)
}

func partNamed(parts []part, name string) int {
	return slices.IndexFunc(parts, func(p part) bool { return p.name == name })
}

// reload takes in what other processes have written. It needs the writers' lock. An index that
// cannot be opened counts as empty, so that it is built again.
func (e *Engine) reload() error {
	data, err := os.ReadFile(filepath.Join(e.folder, manifestFile))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	m, isWhole := decodeManifest(data)
	if !isWhole || m.Format != format {
		return e.show(index.Position{}, nil)
	}
	var parts []part
	for _, entry := range m.Segments {
		s, err := e.open(entry.Name)
		if err == nil {
			parts = append(parts, part{s, entry.Live})
		}
		if err != nil || entry.Live == nil || entry.Live.Len() != uint(s.size()) {
			// The first call closes what was open before, and the second what has been opened since.
			return errors.Join(e.show(index.Position{}, parts), e.show(index.Position{}, nil))
		}
	}
	return e.show(m.Position, parts)
}

// open returns the segment with a name, which may be open already.
func (e *Engine) open(name string) (*segment, error) {
	if at := partNamed(e.parts, name); at >= 0 {
		return e.parts[at].segment, nil
	}
	return openSegment(filepath.Join(e.folder, name), name)
}

// save makes a state of the index the one that lasts, and deletes the segments that it lacks. It needs the writers' lock.
func (e *Engine) save(position index.Position, parts []part) error {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.live.None() && partNamed(e.parts, p.name) >= 0 })
	m := manifest{Format: format, Position: position}
	for _, p := range parts {
		m.Segments = append(m.Segments, listed{p.name, p.live})
	}
	data, err := m.encode()
	if err != nil {
		return err
	}
	// A manifest that a power cut leaves empty only costs a rebuild, so it is not waited for.
	path := filepath.Join(e.folder, manifestFile)
	if err := os.WriteFile(path+".partial", data, 0o600); err != nil {
		return err
	}
	if err := os.Rename(path+".partial", path); err != nil {
		return err
	}
	if err := e.show(position, parts); err != nil {
		return err
	}
	files, err := os.ReadDir(e.folder)
	for _, file := range files {
		if strings.HasSuffix(file.Name(), segmentExtension) && partNamed(parts, file.Name()) < 0 {
			_ = os.Remove(filepath.Join(e.folder, file.Name())) // Windows keeps a file that another process has open; a later save deletes it
		}
	}
	return err
}

// read runs a function on the current segments, which stay open meanwhile.
func (e *Engine) read(use func(parts []part) error) error {
	e.mu.RLock()
	defer e.mu.RUnlock()
	return guarded(func() error { return use(e.parts) })
}

// guarded turns the panic that a damaged segment causes into an error.
func guarded(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the search index is damaged; 'acta index --rebuild' makes it anew (%v)", cause)
		}
	}()
	return use()
}

// inParallel works on the parts with every core, and returns the results in their order.
func inParallel[T any](ctx context.Context, parts []part, work func(i int, p part) T) ([]T, error) {
	results := make([]T, len(parts))
	var next atomic.Int64
	workThrough := func() error {
		return guarded(func() error {
			for ctx.Err() == nil {
				i := int(next.Add(1) - 1)
				if i >= len(parts) {
					return nil
				}
				results[i] = work(i, parts[i])
			}
			return ctx.Err()
		})
	}
	var others errgroup.Group
	for range min(runtime.GOMAXPROCS(0), len(parts)) - 1 {
		others.Go(workThrough)
	}
	return results, cmp.Or(workThrough(), others.Wait())
}

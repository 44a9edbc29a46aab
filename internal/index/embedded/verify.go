package embedded

import (
	"bytes"
	"context"
	"errors"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

func newChecksum() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }

// Verify implements index.Engine. It reads the files rather than their mappings, so it takes no memory and no lock.
func (e *Engine) Verify(ctx context.Context) (isWhole bool, err error) {
	for _, name := range e.segmentNames() {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		isWhole, err := matchesChecksum(filepath.Join(e.folder, name))
		if errors.Is(err, os.ErrNotExist) {
			continue // it has been merged away
		}
		if err != nil || !isWhole {
			return false, err
		}
	}
	return true, nil
}

func (e *Engine) segmentNames() (names []string) {
	e.mu.RLock()
	defer e.mu.RUnlock()
	for _, p := range e.parts {
		names = append(names, p.name)
	}
	return names
}

func matchesChecksum(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	sum := newChecksum()
	if _, err := io.CopyN(sum, file, info.Size()-crc32.Size); err != nil {
		return false, err
	}
	stored, err := io.ReadAll(file)
	return bytes.Equal(stored, sum.Sum(nil)), err
}

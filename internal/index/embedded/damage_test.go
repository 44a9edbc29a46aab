package embedded

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/index"
)

func put(ctx context.Context, e *Engine, entries ...index.Entry) error {
	w, err := e.Write(ctx)
	if err != nil {
		return err
	}
	return errors.Join(w.Put(ctx, entries, nil), w.Commit(ctx, index.Position{Seq: 1}), w.Close())
}

func entry(row uint32, text string) index.Entry {
	return index.Entry{
		Row: row, PublicID: uint64(row), Weight: 1, Title: text, Tags: []index.Tag{{Facet: index.Region, Value: text}},
		Texts: []index.Text{{Text: text, Passages: []index.Span{{End: len(text)}}}},
	}
}

// A damaged file of the index gives an error that names the remedy, or is left for a new one. It never crashes or hangs.
func FuzzDamagedIndex(f *testing.F) {
	whole := f.TempDir()
	e := New(whole)
	if err := errors.Join(put(f.Context(), e, entry(1, "养老服务"), entry(2, "养老 water 养老"), entry(3, "water")), e.Close()); err != nil {
		f.Fatal(err)
	}
	f.Add(false, uint16(0), []byte{})
	f.Add(false, uint16(20), []byte{0xff, 0xff, 0xff, 0xff})
	f.Add(true, uint16(160), []byte("____"))
	f.Fuzz(func(t *testing.T, inManifest bool, at uint16, damage []byte) {
		folder := t.TempDir()
		if err := os.CopyFS(folder, os.DirFS(whole)); err != nil {
			t.Fatal(err)
		}
		paths, _ := filepath.Glob(filepath.Join(folder, "*"+segmentExtension))
		if inManifest {
			paths[0] = filepath.Join(folder, manifestFile)
		}
		data, err := os.ReadFile(paths[0])
		if err != nil {
			t.Fatal(err)
		}
		copy(data[int(at)%len(data):], damage)
		if err := os.WriteFile(paths[0], data, 0o600); err != nil {
			t.Fatal(err)
		}

		ctx, e := t.Context(), New(folder)
		defer e.Close()
		phrase := index.Phrase{Terms: []string{"养", "老"}}
		errs := make([]error, 6)
		errs[0] = put(ctx, e, entry(3, "fire"))
		_, errs[1] = e.Search(ctx, index.Request{Match: phrase, Order: index.ByRelevance, Scored: []index.Phrase{phrase}, Limit: 5, Facets: []index.Facet{index.Region}})
		_, errs[2] = e.List(ctx, index.All{}, index.Region)
		_, errs[3] = e.Values(ctx, index.Region, "")
		_, errs[4] = e.Passages(ctx, index.Question{Among: index.All{}, Clues: []index.Clue{{Terms: phrase.Terms, Weight: 1}}, Limit: 5})
		errs[5] = e.Compact(ctx, func(context.Context, []uint32) ([]index.Entry, error) {
			return []index.Entry{entry(1, "养老服务")}, nil
		})
		for _, err := range errs {
			if err != nil && !strings.Contains(err.Error(), "acta index --rebuild") {
				t.Error(err)
			}
		}
	})
}

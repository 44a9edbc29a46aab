package export_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
)

// fiveDocuments returns a library whose first three documents are of the north.
func fiveDocuments(t *testing.T) export.Library {
	dir, rows := t.TempDir(), ""
	for i, region := range []string{"north", "north", "north", "south", "south"} {
		rows += fmt.Sprintf(`{"url": "https://example.org/%d", "title": "Notice %[1]d", "region": %q}`+"\n", i, region)
	}
	lib, err := app.Open(t.Context(), &config.Config{Library: filepath.Join(dir, "library")}, true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { lib.Close() })
	file := filepath.Join(dir, "rows.jsonl")
	if err = os.WriteFile(file, []byte(rows), 0o600); err == nil {
		_, err = lib.Import(t.Context(), app.ImportRequest{Paths: []string{file}, Failed: func(_ string, err error) { t.Error(err) }})
	}
	if err != nil {
		t.Fatal(err)
	}
	return lib.Exporter()
}

func TestFollowGoesOnFromTheLastBatchThatWasApplied(t *testing.T) {
	lib, north := fiveDocuments(t), search.Query{}.With(index.Region, "north")
	var (
		seq     int64
		applied []string
		errDown = errors.New("the target is down")
	)
	for _, room := range []int{1, 9, 9} {
		err := lib.Follow(t.Context(), north, seq, 2, func(batch export.Batch) error {
			if len(applied) == room {
				return errDown
			}
			seq, applied = batch.Seq, append(applied, fmt.Sprintf("+%d-%d", len(batch.Put), len(batch.Remove)))
			return nil
		})
		if errors.Is(err, errDown) != (room == 1) {
			t.Errorf("with room for %d batches: %v", room, err)
		}
	}
	if got := fmt.Sprint(applied); got != "[+2-0 +1-1 +0-1]" {
		t.Error(got)
	}
}

func TestIdentityIsOneLibrarys(t *testing.T) {
	lib := fiveDocuments(t)
	first, err := lib.Store.Identity(t.Context())
	again, _ := lib.Store.Identity(t.Context())
	other, _ := fiveDocuments(t).Store.Identity(t.Context())
	if err != nil || first != again || first == other {
		t.Errorf("%q, then %q; another's is %q; %v", first, again, other, err)
	}
}

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/store"
)

// The fixture has versions, reposts, repeals, an attachment, a correction, and a gone, an excluded and an imported page.
func TestLibraryOfTheFirstFormatOpensWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		old := t.TempDir()
		if err := os.WriteFile(filepath.Join(old, store.DatabaseFile), []byte(gunzipped(t, "testdata/library-1.db.gz")), 0o644); err != nil {
			t.Fatal(err)
		}
		if store.IsShared(u.library) {
			u.run("copy", old, u.library)
		} else {
			u.library = old
		}
		exported, err := os.ReadFile("testdata/library-1.jsonl")
		if err != nil {
			t.Fatal(err)
		}
		want := decode[document.Document](t, string(exported))
		equal(t, "documents", encode(t, u.export()), encode(t, want))
		equal(t, "hits in an attachment", u.search("细则全文").Total, 1)
		contains(t, u.run("status"), "city: ok", "1 excluded", "1 gone")
		edited := u.search("另行通知", "--issuer", "示例市水务局").Hits[0]
		s := u.serveAsAdmin()
		contains(t, s.get("/documents/"+edited.ID+"/diff"), "另行通知", "<ins>", "Version 1")
		contains(t, s.get("/documents/"+edited.ID+"/saved"), "<!DOCTYPE html>")

		contains(t, u.run("refine"), "0 failed")
		history := func(documents []document.Document) string {
			var lines strings.Builder
			for _, d := range documents {
				fmt.Fprintln(&lines, d.ID, d.Version, d.FetchedAt, d.ChangedAt, d.GoneAt, d.AlsoAt)
			}
			return lines.String()
		}
		equal(t, "ids, versions and dates after a rebuild", history(u.export()), history(want))
		equal(t, "correction after a rebuild", u.search("--issuer", "示例市水务局").Total, 1)
	})
}

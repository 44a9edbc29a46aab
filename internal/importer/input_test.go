package importer

import (
	"archive/tar"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/actalib/acta/extract/engine/testfiles"
	"github.com/actalib/acta/extract/files"
)

// tarOf returns nil for a name that no tar file can hold.
func tarOf(name string, content []byte) []byte {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	err := w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content)), Typeflag: tar.TypeReg})
	_, writeErr := w.Write(content)
	if errors.Join(err, writeErr, w.Close()) != nil {
		return nil
	}
	return archive.Bytes()
}

func TestArchivesNestUpToALimit(t *testing.T) {
	archive, name := []byte(`{"url": "http://a/", "title": "Uno"}`), "rows.jsonl"
	for depth := 1; depth <= files.MaxNesting+1; depth++ {
		archive, name = tarOf(name, archive), "inner.tar"
		want := "|Uno|"
		if depth > files.MaxNesting {
			want = "archives nest deeper than 3"
		}
		if rows := rowsOf(t, string(archive)); len(rows) != 1 || !strings.Contains(rows[0], want) {
			t.Errorf("%d levels give %q, want %q", depth, rows, want)
		}
	}
}

// Whatever an archive calls its files, they are named as inside it, and inside the folder that holds it.
func FuzzFolder(f *testing.F) {
	f.Add("a.txt", []byte("Decreto 1/2024"))
	f.Add("../../b.csv", []byte("url,title,text\nhttp://a/,b,c"))
	f.Add("\xd6\xd0\\c.zip", testfiles.Zip("d.html", "<p>e"))
	f.Fuzz(func(t *testing.T, name string, content []byte) {
		folder := filepath.Join(t.TempDir(), "laws")
		err := errors.Join(
			os.Mkdir(folder, 0o700),
			os.WriteFile(filepath.Join(folder, "plain.txt"), content, 0o600),
			os.WriteFile(filepath.Join(folder, "packed.tar"), tarOf(name, content), 0o600),
		)
		if err != nil {
			t.Fatal(err)
		}
		for row, err := range Rows([]string{folder}, "") {
			if err != nil {
				t.Fatalf("one file's fault ends the whole folder: %v", err)
			}
			isInside := strings.HasPrefix(row.Name, "laws/") && !strings.Contains(row.Name, "/../")
			if row.File != nil && !isInside {
				t.Errorf("a file is named %q", row.Name)
			}
		}
	})
}

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
)

// setModes gives each path its permissions.
func setModes(t *testing.T, modes map[string]os.FileMode) {
	for path, mode := range modes {
		if err := os.Chmod(path, mode); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAReadOnlyBackupIsSearchedAndExported(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs POSIX permissions")
	}
	t.Parallel()
	u := newUser(t)
	u.restore("testdata/format6/sqlite")
	database := filepath.Join(u.library, "acta.db")
	u.env = []string{"HOME=" + u.dir, "XDG_CACHE_HOME=" + u.dir}
	protect := func() {
		setModes(t, map[string]os.FileMode{filepath.Dir(binary): 0o755, filepath.Dir(u.dir): 0o755, u.dir: 0o777, u.library: 0o555, database: 0o444})
	}
	unprotect := func() { setModes(t, map[string]os.FileMode{u.library: 0o755, database: 0o644}) }
	t.Cleanup(unprotect)
	asReader := func(args ...string) *exec.Cmd {
		cmd := u.command(args...)
		testenv.WithoutRoot(cmd) // root can write anywhere
		return cmd
	}
	read := func(args ...string) string {
		printed, err := asReader(args...).Output()
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		return string(printed)
	}

	protect()
	contains(t, read("search", "另行通知"), "具体安排另行通知")
	equal(t, "documents", strings.Count(read("export"), "\n"), strings.Count(gunzipped(t, "testdata/format6/sqlite.jsonl.gz"), "\n"))
	for _, change := range [][]string{{"source", "pause", "notices"}, {"import", u.write("one.jsonl", `{"url": "https://example.org/1", "text": "A fee."}`)}} {
		printed, err := asReader(change...).CombinedOutput()
		equal(t, "a change is refused", err != nil, true)
		contains(t, string(printed), "read-only")
	}

	unprotect()
	u.imports(document.Document{URL: "https://example.org/2", Title: "Harbour dues", Text: "Harbour dues rise in May."})
	protect()
	contains(t, read("search", "harbour"), "Harbour dues")
}

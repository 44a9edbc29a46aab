// Package e2e tests the built binary against portals on loopback.
package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/testenv"
)

// binary is the acta under test.
var binary string

// postgres starts when a test first asks it for a database.
var postgres testenv.Postgres

// parallelTests is more than a small machine's cores, since many tests mostly wait: for a schedule, a timeout or a server.
const parallelTests = 8

func TestMain(m *testing.M) {
	// The command line is parsed later, and may say otherwise.
	if err := flag.Set("test.parallel", strconv.Itoa(max(parallelTests, runtime.NumCPU()))); err != nil {
		panic(err)
	}
	dir, err := os.MkdirTemp("", "acta-e2e-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "acta.exe")
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/acta").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("build acta: %v\n%s", err, out))
	}
	defer postgres.Close()
	m.Run()
}

// user runs acta in a folder of its own, on one library.
type user struct {
	t       *testing.T
	dir     string
	library string
	env     []string
}

func newUser(t *testing.T) *user {
	dir := t.TempDir()
	return &user{t: t, dir: dir, library: filepath.Join(dir, "library")}
}

// write saves a file in the user's folder and returns its path.
func (u *user) write(name, content string) string {
	u.t.Helper()
	path := filepath.Join(u.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		u.t.Fatal(err)
	}
	return path
}

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = u.dir
	// Only the tests of linked data pay for a Virtuoso.
	cmd.Env = append(append(os.Environ(), "ACTA_LIBRARY="+u.library, "ACTA_TRIPLESTORE=none"), u.env...)
	return cmd
}

// try runs a command that may fail.
func (u *user) try(args ...string) (stdout, stderr string, status int) {
	u.t.Helper()
	var out, log bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); cmd.ProcessState == nil {
		u.t.Fatal(err)
	}
	return out.String(), log.String(), cmd.ProcessState.ExitCode()
}

// run runs a command that must succeed.
func (u *user) run(args ...string) string {
	u.t.Helper()
	stdout, stderr, status := u.try(args...)
	if status != 0 {
		u.t.Fatalf("acta %s: exit %d\n%s%s", strings.Join(args, " "), status, stdout, stderr)
	}
	return stdout
}

// fails runs a command that must end with a status and name each of the causes.
func (u *user) fails(status int, args []string, causes ...string) {
	u.t.Helper()
	stdout, stderr, got := u.try(args...)
	if got != status {
		u.t.Fatalf("acta %s: exit %d, want %d\n%s%s", strings.Join(args, " "), got, status, stdout, stderr)
	}
	contains(u.t, stderr, causes...)
}

// harvest returns the report of the first source, broken or not.
func (u *user) harvest(args ...string) harvest.Report {
	u.t.Helper()
	stdout, stderr, status := u.try(append([]string{"harvest", "--json"}, args...)...)
	reports := decode[struct{ Sources []harvest.Report }](u.t, stdout)
	if len(reports) == 0 || status != 0 && reports[0].Sources[0].Health != harvest.Broken || status == 0 && reports[0].Sources[0].Health == harvest.Broken {
		u.t.Fatalf("harvest: exit %d\n%s%s", status, stdout, stderr)
	}
	return reports[0].Sources[0]
}

func (u *user) export(args ...string) []document.Document {
	u.t.Helper()
	return decode[document.Document](u.t, u.run(append([]string{"export"}, args...)...))
}

// document returns the exported document whose URL ends with a path.
func (u *user) document(path string) document.Document {
	u.t.Helper()
	for _, d := range u.export() {
		if strings.HasSuffix(d.URL, path) {
			return d
		}
	}
	u.t.Fatalf("no document at %s", path)
	return document.Document{}
}

func (u *user) search(args ...string) search.Result {
	u.t.Helper()
	return decode[search.Result](u.t, u.run(append([]string{"search", "--json"}, args...)...))[0]
}

// imports takes documents in as JSON lines.
func (u *user) imports(documents ...document.Document) string {
	u.t.Helper()
	var lines strings.Builder
	for _, d := range documents {
		fmt.Fprintln(&lines, encode(u.t, d))
	}
	return u.run("import", u.write("rows.jsonl", lines.String()))
}

func gunzipped(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(unzipped)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func encode[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decode[T any](t *testing.T, text string) []T {
	t.Helper()
	var values []T
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value T
		if err := decoder.Decode(&value); err == io.EOF {
			return values
		} else if err != nil {
			t.Fatalf("%v in %.300s", err, text)
		}
		values = append(values, value)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.600s", part, text)
		}
	}
}

// tally writes a report's counts that are not zero, such as "new=3 failed=1".
func tally(r harvest.Report) string {
	var parts []string
	names := strings.Fields("new changed unchanged gone excluded duplicates failed skipped waiting")
	for i, n := range []int{r.New, r.Changed, r.Unchanged, r.Gone, r.Excluded, r.Duplicates, r.FailedTotal, r.SkippedTotal, r.Waiting} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%s=%d", names[i], n))
		}
	}
	return strings.Join(parts, " ")
}

// expect checks a report's counts.
func expect(t *testing.T, r harvest.Report, want string) {
	t.Helper()
	if got := tally(r); got != want {
		t.Errorf("report: %s, want %s\n%+v", got, want, r)
	}
}

// onBoth runs a test on an embedded library and on a PostgreSQL one.
func onBoth(t *testing.T, test func(t *testing.T, u *user)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, newUser(t)) })
	t.Run("postgres", func(t *testing.T) {
		u := newUser(t)
		u.library = postgres.Database(t)
		test(t, u)
	})
}

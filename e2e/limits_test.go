//go:build linux

package e2e

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// capped runs a command, which must end by itself, without a crash and within a cap on memory.
func (u *user) capped(args ...string) string {
	u.t.Helper()
	memory, patience := int64(1<<30), time.Minute
	if raceDetector() {
		memory, patience = raceCost*memory, raceCost*patience
	}
	meter, err := peakProgram()
	if err != nil {
		u.t.Fatal(err)
	}
	cmd, peakFile := u.command(args...), filepath.Join(u.t.TempDir(), "peak")
	cmd.Path, cmd.Args = meter, append([]string{meter, peakFile}, cmd.Args...)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	hasExited := cmd.Wait() == nil // with any status, since a refusal has 1 or 2
	written, _ := os.ReadFile(peakFile)
	peak, _ := strconv.ParseInt(string(written), 10, 64)
	u.t.Logf("acta %s %s: %d MiB, %s of CPU", args[0], args[len(args)-1], peak>>20, cmd.ProcessState.UserTime())
	if !hasExited || peak == 0 || strings.Contains(output.String(), "goroutine ") || peak > memory {
		u.t.Errorf("acta %s: %s, %d MiB\n%.500s", args[0], cmd.ProcessState, peak>>20, &output)
	}
	return output.String()
}

// peakProgram builds the program that measures another's memory.
var peakProgram = sync.OnceValues(func() (string, error) {
	path := filepath.Join(filepath.Dir(binary), "peak")
	return path, exec.Command("go", "build", "-o", path, "../internal/testenv/peak").Run()
})

// raceCost is how many times the time and memory a program may need under the race detector.
const raceCost = 15

// raceDetector reports whether the binary was built with it.
func raceDetector() bool {
	flags, _ := syscall.Getenv("GOFLAGS")
	return strings.Contains(flags, "-race")
}

func TestInputPastALimitIsRefusedWithinBounds(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	megabyte := bytes.Repeat([]byte("a"), 1<<20)
	var member, archive bytes.Buffer
	zipper := gzip.NewWriter(&member)
	_, _ = zipper.Write(megabyte)
	zipper.Close()
	bomb := bytes.Repeat(member.Bytes(), 1200) // more than the cap
	office := zip.NewWriter(&archive)
	part, _ := office.Create("word/document.xml")
	fmt.Fprint(part, "<document><body><p><r><t>")
	for range 600 {
		_, _ = part.Write(megabyte)
	}
	office.Close()
	entities := `<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e0 "aaaaaaaaaa">`
	aliases := "attributes:\n  a0: &a0 [x]\n"
	for i := 1; i < 12; i++ {
		aliases += fmt.Sprintf("  a%d: &a%[1]d [%sx]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
		entities += fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10))
	}
	p.handle("/bomb.html", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(bomb)
	})
	for _, args := range [][]string{
		{"harvest", p.URL + "/bomb.html"},
		{"extract", u.write("bomb.html.gz", string(bomb))},
		{"extract", u.write("bomb.docx", archive.String())},
		{"import", u.write("bomb.jsonl.gz", gzipped(t, `{"text": "`)+string(bomb))},
		{"import", u.write("bomb.csv.gz", gzipped(t, "url,title,text\na,b,")+string(bomb))},
		{"import", u.write("bomb.json.gz", gzipped(t, `[{"text": "`)+string(bomb))},
		{"extract", u.write("tags.html", strings.Repeat("<p>x", 15<<20))},
		{"extract", u.write("attributes.html", "<p "+strings.Repeat("a ", 30<<20)+">")},
		{"extract", u.write("lines.html", "<pre>"+strings.Repeat("a\n", 30<<20))},
		{"extract", u.write("values.json", "["+strings.Repeat("1,", 30<<20)+"1]")},
		{"extract", u.write("tags.xml", `<?xml version="1.0"?><r>`+strings.Repeat("<a/>", 15<<20))},
		{"status", "--config", u.write("laughs.yaml", aliases)},
		{"xml", u.write("entities.xml", entities+"]><r>&e11;</r>")},
		{"status", "--config", u.write("nested.yaml", strings.Repeat("[", 20_000))},
	} {
		if output := u.capped(args...); !strings.Contains(output, "limit") {
			t.Errorf("%s does not name its limit:\n%.300s", args, output)
		}
	}
	contains(t, u.capped("extract", "--format", "text", u.write("deep.html", strings.Repeat("<div>", 200_000)+numbered(1).body())), numbered(1).paragraphs[3])
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.env = []string{"PATH=" + u.dir, "ACTA_CHROMIUM="}
	contains(t, u.run("doctor"), "Tesseract  missing", "apt install virtuoso", "run 'acta harvest URL' first")
}

func TestAShapeAtItsLimitIsReadAndPastItRefused(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	page := u.write("page.html", numbered(1).html())
	for name, c := range map[string]struct {
		limit   int
		content func(n int) string
		command []string
	}{
		"JSON levels": {128, func(n int) string { return strings.Repeat(`{"a":`, n) + "1" + strings.Repeat("}", n) }, []string{"extract"}},
		"XML levels": {512, func(n int) string {
			return `<?xml version="1.0"?>` + strings.Repeat("<r>", n) + strings.Repeat("</r>", n)
		}, []string{"xml"}},
		"namespaces": {256, func(n int) string { return `<?xml version="1.0"?><r` + repeated(` xmlns:p#="urn:#"`, n-1) + "/>" }, []string{"xml"}},
		"YAML keys":  {10_000, func(n int) string { return "attributes:\n" + repeated("  k#: [name]\n", n) }, []string{"extract", page, "--config"}},
		"XPath":      {8192, func(n int) string { return "next: //" + strings.Repeat("a", n-2) }, []string{"extract", page, "--rules"}},
		"columns":    {16_384, func(n int) string { return "url,title,text" + repeated(",c#", n-3) + "\nhttp://a/,b,c" }, []string{"import"}},
	} {
		u.run(append(c.command, u.write("at", c.content(c.limit)))...)
		if output := u.capped(append(c.command, u.write("past", c.content(c.limit+1)))...); !strings.Contains(output, fmt.Sprint("limit of ", c.limit)) {
			t.Errorf("%s: %.300s", name, output)
		}
	}
}

// Each of these once took minutes, or overflowed the stack.
func TestLargeShapesTakeLinearTime(t *testing.T) {
	t.Parallel()
	const n = 100_000
	u, a := newUser(t), numbered(1)
	rules, list := u.write("rules.yaml", "fields: {day: {label: Fecha}}"), u.write("list.html", "<ul>"+repeated("<li><a>#</a>", n))
	for _, content := range []string{
		"<table><tr>" + repeated("<th>Nombre #", n) + "<tr>" + repeated("<td>valor #", n) + "</table>",
		"<table><tr>" + repeated("<th>Fecha<td>#", n) + "</table>",
		repeated("<!-- # --!>", 4*n),
	} {
		contains(t, u.capped("extract", "--rules", rules, u.write("wide.html", a.html()+content)), a.title)
	}
	for expression, want := range map[string]int{
		"//li/following-sibling::li": n - 1, "//a/following::a": n - 1, "//a/preceding::a": n - 1, "//li[not(preceding-sibling::li)]": 1,
	} {
		equal(t, expression, u.capped("xml", list, "--xpath", "count("+expression+")"), fmt.Sprintln(want))
	}
	u.capped("extract", u.write("deep.json.gz", gzipped(t, strings.Repeat("[", 200*n))))
}

// repeated writes a pattern n times, with the count in the place of each #.
func repeated(pattern string, n int) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(pattern, "#", fmt.Sprint(i)))
	}
	return all.String()
}

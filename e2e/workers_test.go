package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
)

// background starts a command that the test's end kills.
func (u *user) background(args ...string) *exec.Cmd {
	cmd := u.command(args...)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	u.t.Cleanup(func() {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if u.t.Failed() {
			u.t.Logf("acta %s:\n%.3000s", args[0], &output)
		}
	})
	return cmd
}

// longestWait only ends a test that hangs. It is far above what a busy machine needs.
const longestWait = 3 * time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(longestWait); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("after %s, still waiting for %s", longestWait, what)
		}
	}
}

func TestWorkersSurviveKillsAndARestart(t *testing.T) {
	t.Parallel()
	var server testenv.Postgres // its own, since it is restarted
	t.Cleanup(server.Close)
	u, embedded := newUser(t), newUser(t)
	u.library = server.Database(t)

	// Every portal reposts the same articles, so workers meet the same document at once.
	const portals, articles = 6, 30
	var served atomic.Int64
	var slow atomic.Bool
	config := "sources:\n"
	for i := range portals {
		p := newPortal(t)
		own := append(newest(100*i+100, 100*i+100+articles/2-1), linkedArticles(articles/2)...)
		config += fmt.Sprintf("  - {name: city%d, region: 第%d区, delay: 1ms, start: %q}\n", i, i, p.list(own, 10))
		for _, a := range own {
			p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) {
				if slow.Load() {
					served.Add(1)
					time.Sleep(100 * time.Millisecond)
				}
				fmt.Fprint(w, a.html())
			})
		}
	}
	embedded.write("acta.yaml", config)
	embedded.run("harvest")
	slow.Store(true)

	u.write("acta.yaml", config)
	var workers []*exec.Cmd
	for range 3 { // they start together, on a database with no tables
		workers = append(workers, u.background("worker", "--concurrency", "2"))
	}
	harvest := u.background("harvest")
	eventually(t, "the first pages", func() bool { return served.Load() > 20 })
	_, _ = workers[0].Process.Kill(), harvest.Process.Kill()
	if err := server.Crash(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the workers to finish", func() bool {
		status, _, _ := u.try("status")
		return strings.Count(status, ": ok") == portals
	})
	equal(t, "the export is that of the embedded library", u.content(), embedded.content())
}

func TestDelayHoldsAcrossProcesses(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p := newPortal(t)
		var arrivals []time.Time
		var mu sync.Mutex
		var both sync.WaitGroup
		u.imports(document.Document{URL: "https://example.org/1", Title: "A first document makes the library"})
		for i := range 2 {
			path := fmt.Sprintf("/column%d.html", i)
			p.page(path, framed("政策文件", rows(newest(10*i+1, 10*i+4))))
			for _, a := range newest(10*i+1, 10*i+4) {
				p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) {
					mu.Lock()
					defer mu.Unlock()
					arrivals = append(arrivals, time.Now())
					fmt.Fprint(w, a.html())
				})
			}
			both.Go(func() { _ = u.command("harvest", p.URL+path, "--delay", "200ms").Run() })
		}
		both.Wait()
		mu.Lock()
		defer mu.Unlock()
		if len(arrivals) != 8 || arrivals[7].Sub(arrivals[0]) < 6*200*time.Millisecond {
			t.Errorf("requests came at %v", arrivals)
		}
	})
}

func TestCopyAndBackup(t *testing.T) {
	t.Parallel()
	u, there, back, p := newUser(t), newUser(t), newUser(t), newPortal(t)
	articles := linkedArticles(30)
	u.harvest(p.publish(articles, 10))
	articles[3].paragraphs[0] += "另行通知。"
	p.publish(articles, 10)
	u.harvest("--full")
	want, story := u.run("export"), u.run("explain", p.URL+articles[3].path)

	backup := filepath.Join(u.dir, "backup")
	u.run("backup", backup)
	equal(t, "export of the backup", u.run("export", "--library", backup), want)
	u.fails(1, []string{"backup", backup}, "holds a library already")

	there.library = postgres.Database(t)
	contains(t, u.run("copy", u.library, there.library), "versions     1 rows verified")
	u.run("copy", there.library, back.library)
	u.fails(1, []string{"copy", u.library, there.library}, "not empty")
	p.publish(append(newest(31, 31), articles...), 10)
	for _, other := range []*user{there, back} {
		equal(t, "export of the copy", other.run("export"), want)
		equal(t, "story in the copy", other.run("explain", p.URL+articles[3].path), story)
		equal(t, "hits in the copy", other.search("另行通知").Total, 1)
		contains(t, other.run("refine"), "0 changed")
		equal(t, "new after the copy", other.harvest().New, 1)
	}
}

func TestRetentionKeepsWhatDocumentsRestOn(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, a := newPortal(t), numbered(1)
		u.harvest(p.publish(newest(1, 3), 5))
		for i := range 3 {
			p.page(a.path, a.html()+fmt.Sprintf("<!-- %d -->", i))
			u.harvest("--full")
		}
		fetches := func() int { return strings.Count(u.run("explain", p.URL+a.path), "HTTP 200") }
		equal(t, "responses kept by default", fetches(), 4)
		time.Sleep(2 * time.Second)
		u.write("acta.yaml", "retention: 1s\n")
		u.harvest()
		equal(t, "the document's own response and the last", fetches(), 2)
		contains(t, u.run("refine"), "3 unchanged", "0 failed")
	})
}

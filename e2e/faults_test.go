package e2e

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/testenv"
)

// faults are the ways in which a page can fail, by the reason that the report must give.
func faults() map[string]http.HandlerFunc {
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	_, _ = zipper.Write(make([]byte, 3<<20))
	zipper.Close()
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	return map[string]http.HandlerFunc{
		"HTTP 429":      status(http.StatusTooManyRequests),
		"HTTP 503":      status(http.StatusServiceUnavailable),
		"HTTP 403":      status(http.StatusForbidden),
		"timeout":       func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"redirect loop": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
		"not-found page": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, framed("页面不存在", "<h1>404</h1><p>很抱歉，您访问的页面不存在或已被删除。</p>"))
		},
		"redirects to the home page": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/", http.StatusFound) },
		"body cut short": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "5000")
			fmt.Fprint(w, numbered(1).html()[:900])
		},
		"body too large": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 3<<20)) },
		"decompressed": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(bomb.Bytes())
		},
	}
}

func TestEachFaultFailsOneURLAndHarmsNothing(t *testing.T) {
	t.Parallel()
	u, p, bad := newUser(t), newPortal(t), faults()
	u.write("acta.yaml", "timeout: 1s\nmax_body_mib: 2\n")
	p.page("/", framed("首页", ""))
	articles := newest(1, len(bad)+12)
	spoil := func() map[string]string {
		reasons := map[string]string{}
		for reason, handler := range bad {
			path := articles[len(reasons)].path
			p.handle(path, handler)
			reasons[p.URL+path] = reason
		}
		return reasons
	}
	check := func(report harvest.Report, reasons map[string]string) {
		equal(t, "failures", len(report.Failed), len(reasons))
		for _, failure := range report.Failed {
			contains(t, failure.Reason, reasons[failure.URL])
		}
	}
	start := p.publish(articles, 10)
	reasons := spoil()
	report := u.harvest(start)
	check(report, reasons)
	equal(t, "new", report.New, 12)

	p.publish(articles, 10)
	equal(t, "failures made good by the next run", u.harvest().New, len(bad))
	before := u.export()
	reasons = spoil()
	report = u.harvest("--full")
	check(report, reasons)
	equal(t, "health", report.Health, harvest.Degraded)
	for i, d := range u.export() {
		if d.Text != before[i].Text || d.Version != 1 {
			t.Errorf("%s was harmed: %+v", d.URL, d)
		}
	}
}

func TestCollapsedPageDoesNotReplaceItsDocument(t *testing.T) {
	t.Parallel()
	u, p, a := newUser(t), newPortal(t), numbered(2)
	u.harvest(p.publish(newest(1, 4), 5))
	a.paragraphs = []string{"内容加载中。"}
	p.page(a.path, a.html())
	report := u.harvest("--full")
	equal(t, "health", report.Health, harvest.Degraded)
	contains(t, report.Cause, a.path)
	contains(t, u.document(a.path).Text, numbered(2).paragraphs[0])
}

// content is a library's export without the moments at which things were fetched.
func (u *user) content() string {
	var text strings.Builder
	for _, d := range u.export() {
		d.FetchedAt, d.ChangedAt = time.Time{}, time.Time{}
		fmt.Fprintln(&text, encode(u.t, d))
	}
	return text.String()
}

// killAtRandom runs a command again and again, killing it at seeded moments, and then to its end.
func (u *user) killAtRandom(kills int, within time.Duration, args ...string) {
	random := rand.New(rand.NewPCG(7, uint64(kills)))
	for range kills {
		cmd := u.command(args...)
		if err := cmd.Start(); err != nil {
			u.t.Fatal(err)
		}
		killer := time.AfterFunc(time.Duration(random.Int64N(int64(within))), func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait() // killed, as a rule
		killer.Stop()
	}
	u.run(args...)
}

// linkedArticles cite, repeal and repost one another, so that a kill can fall between any two of these.
func linkedArticles(n int) []article {
	articles := newest(1, n)
	for i := range articles {
		switch other := articles[(i*7+3)%n]; i % 5 {
		case 0:
			articles[i].paragraphs = append(articles[i].paragraphs, "本通知自2026年1月1日起施行，《"+other.title+"》同时废止。")
		case 2:
			articles[i].title, articles[i].paragraphs = "【转载】"+articles[i-1].title, articles[i-1].paragraphs
		}
	}
	return articles
}

func TestKillsLeaveTheSameLibrary(t *testing.T) {
	t.Parallel()
	p, calm := newPortal(t), newUser(t)
	start := p.publish(linkedArticles(400), 20)
	timed := func(u *user, args ...string) time.Duration {
		began := time.Now()
		u.run(args...)
		return time.Since(began)
	}
	took := timed(calm, "harvest", start)
	want := calm.content()
	t.Run("harvest", func(t *testing.T) {
		u := newUser(t)
		u.killAtRandom(40, took/3, "harvest", start)
		equal(t, "library after killed harvests is the same", u.content() == want, true)
	})
	t.Run("import", func(t *testing.T) {
		undisturbed, u := newUser(t), newUser(t)
		file := u.write("all.jsonl", calm.run("export"))
		u.killAtRandom(30, timed(undisturbed, "import", file), "import", file)
		equal(t, "library after killed imports is the same", u.content() == undisturbed.content(), true)
	})
	t.Run("rebuild", func(t *testing.T) {
		config := fmt.Sprintf("sources: [{start: %q, region: 别处}]", start)
		undisturbed := newUser(t)
		undisturbed.run("harvest", start)
		undisturbed.write("acta.yaml", config)
		calm.write("acta.yaml", config)
		calm.killAtRandom(30, timed(undisturbed, "refine"), "refine")
		equal(t, "library after killed rebuilds is the same", calm.content() == undisturbed.content(), true)
	})
}

func TestInterruptStopsCleanly(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	start := p.publish(newest(1, 20), 5)
	var cmd atomic.Pointer[exec.Cmd]
	var output bytes.Buffer
	p.handle("/doc/9.html", func(_ http.ResponseWriter, r *http.Request) {
		_ = cmd.Load().Process.Signal(os.Interrupt)
		<-r.Context().Done()
	})
	running := u.command("harvest", start)
	running.Stdout, running.Stderr = &output, &output
	if err := running.Start(); err != nil {
		t.Fatal(err)
	}
	cmd.Store(running)
	_ = running.Wait() // exit status 1
	contains(t, output.String(), "interrupted", "waiting")
	p.publish(newest(1, 20), 5)
	u.harvest()
	equal(t, "documents", len(u.export()), 20)
}

func TestPauseCancelsARunInAnotherProcess(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, isStuck := newPortal(t), make(chan struct{})
		start := p.publish(newest(1, 20), 5)
		p.handle("/doc/9.html", func(_ http.ResponseWriter, r *http.Request) {
			close(isStuck)
			<-r.Context().Done()
		})
		var output bytes.Buffer
		running := u.command("harvest", start, "--source", "city")
		running.Stdout = &output
		if err := running.Start(); err != nil {
			t.Fatal(err)
		}
		<-isStuck
		u.run("source", "pause", "city")
		if err := running.Wait(); err != nil {
			t.Fatal(err)
		}
		contains(t, output.String(), "interrupted")
		p.publish(newest(1, 20), 5)
		u.run("source", "resume", "city")
		u.harvest()
		equal(t, "documents", len(u.export()), 20)
	})
}

func TestTwoProcessesFetchNothingTwice(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p := newPortal(t)
		start := p.publish(newest(1, 150), 15)
		var both sync.WaitGroup
		for range 2 {
			both.Go(func() {
				if out, err := u.command("harvest", start).CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, out)
				}
			})
		}
		both.Wait()
		equal(t, "documents", len(u.export()), 150)
		equal(t, "requests for documents", p.count("/doc/"), 150)
	})
}

func TestFullDiskIsAClearError(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	start := p.publish(newest(1, 300), 20)
	cramped := u.command("harvest", start)
	cramped.Path = testenv.Program(t, "bash")
	cramped.Args = append([]string{"bash", "-c", `trap "" XFSZ; ulimit -f 1000; exec "$@"`, "bash"}, cramped.Args...)
	out, err := cramped.CombinedOutput()
	equal(t, "failed", err != nil, true)
	contains(t, string(out), "the disk is full")
	u.harvest()
	equal(t, "documents", len(u.export()), 300)
}

func TestNewerLibraryIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.harvest(p.publish(newest(1, 3), 5))
	path := filepath.Join(u.library, store.DatabaseFile)
	db, err := sql.Open("sqlite", path)
	if err == nil {
		_, err = db.Exec("PRAGMA user_version = 999")
	}
	if err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	u.fails(1, []string{"harvest"}, "newer Acta")
	after, _ := os.ReadFile(path)
	equal(t, "untouched", len(before) > 0 && bytes.Equal(before, after), true)
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.fails(1, []string{"search", "x"}, "no library", "acta harvest")
	u.fails(2, []string{"harvest"}, "nothing to harvest")
	u.fails(2, []string{"harvest", "example.org"}, "http://")
	u.fails(2, []string{"harvest", "--source", "absent"}, "absent")
	u.fails(2, []string{"harvest", "--deep"}, "--help")
	u.fails(2, []string{"export", "--format", "doc"}, "jsonl")
	u.write("acta.yaml", "sources:\n  - start: http://127.0.0.1/\n    regoin: x\n")
	u.fails(2, []string{"harvest"}, "acta.yaml", "line 3", "regoin")
}

func TestOneSourceCannotReachAnothersPrivateHost(t *testing.T) {
	t.Parallel()
	u, intranet, stranger := newUser(t), newPortal(t), newPortal(t)
	expect(t, u.harvest(intranet.publish(newest(1, 3), 5)), "new=3")
	before := intranet.count("/")
	stranger.handle("/list", http.RedirectHandler(intranet.URL+"/doc/1.html", http.StatusFound).ServeHTTP)
	contains(t, u.harvest(stranger.URL+"/list").Cause, "private address refused")
	equal(t, "requests to the other source's host", intranet.count("/"), before)
}

func TestLastingDatabaseErrorEndsTheRunAndIsShown(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.library = postgres.Database(t)
	u.harvest(p.publish(newest(1, 3), 5))
	db, err := sql.Open("pgx", u.library)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("ALTER TABLE tasks ADD CONSTRAINT refusal CHECK (key NOT LIKE '%/4.html')"); err != nil {
		t.Fatal(err)
	}
	p.publish(newest(1, 4), 5)
	u.fails(1, []string{"harvest"}, "refusal")
	contains(t, u.run("status"), "broken", "refusal")
}

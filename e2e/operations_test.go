package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/actalib/acta/internal/testenv"
)

func TestHarvestAsRootDoesNotShutTheOwnerOut(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("it needs root")
	}
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.env = []string{"HOME=" + u.dir, "XDG_CACHE_HOME=" + u.dir}
	setModes(t, map[string]os.FileMode{filepath.Dir(binary): 0o755, filepath.Dir(u.dir): 0o755, u.dir: 0o777})
	asOwner := func(args ...string) string {
		cmd := u.command(args...)
		testenv.WithoutRoot(cmd)
		printed, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, printed)
		}
		return string(printed)
	}
	asOwner("import", u.write("one.jsonl", `{"url": "https://example.org/1", "text": "A fee."}`))
	u.harvest(p.publish(newest(1, 3), 5))
	p.publish(newest(1, 4), 5)
	contains(t, asOwner("harvest"), "1 new")
	contains(t, asOwner("search", "--limit", "1"), "of 5 documents")
}

func TestHarvestEndsWhenItsDatabaseStaysAway(t *testing.T) {
	t.Parallel()
	var server testenv.Postgres
	t.Cleanup(server.Close)
	u, p := newUser(t), newPortal(t)
	u.library = server.Database(t)
	start := p.publish(newest(1, 20), 5)
	stop := sync.OnceValue(server.Stop)
	p.handle("/doc/9.html", func(http.ResponseWriter, *http.Request) { _ = stop() })
	_, log, status := u.try("harvest", start)
	if lines := strings.Count(log, "\n"); status != 1 || lines > 20 || stop() != nil {
		t.Errorf("exit %d after %d lines:\n%.2000s", status, lines, log)
	}
	contains(t, log, "the database has not answered")
}

func TestHealthAnswersWhileRequestsStall(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.harvest(newPortal(t).publish(newest(1, 3), 5))
	s := u.serveAsAdmin()
	address := strings.TrimPrefix(s.url, "http://")
	stall := func() {
		stalled, err := net.Dial("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = stalled.Close() })
		fmt.Fprintf(stalled, "POST /login HTTP/1.1\r\nHost: %s\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\n", address)
	}
	for range 520 {
		stall()
	}
	eventually(t, "the server to be full", func() bool {
		stall() // in the slot that the last look may have held while the others came
		response, _ := s.do(http.MethodGet, "/", "")
		return response.StatusCode == http.StatusServiceUnavailable
	})
	s.expect(http.StatusOK, http.MethodGet, "/healthz", "")
}

func TestDoctorTriesTheBrowser(t *testing.T) {
	testenv.Program(t, "sh")
	t.Parallel()
	u := newUser(t)
	confined := u.write("chromium", "#!/bin/sh\necho 'No usable sandbox!' >&2\nexit 1\n")
	setModes(t, map[string]os.FileMode{confined: 0o755})
	u.env = []string{"ACTA_CHROMIUM=" + confined}
	contains(t, u.run("doctor"), "Chromium   missing", "seccomp")
}

func TestKilledHarvestIsShownAndAServerGoesOnWithIt(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 20)
	u.write("acta.yaml", fmt.Sprintf("sources: [{start: %q, schedule: '0 0 29 2 *'}]", p.publish(articles, 5)))
	isStuck := make(chan struct{})
	p.handle("/doc/9.html", func(_ http.ResponseWriter, r *http.Request) {
		close(isStuck)
		<-r.Context().Done()
	})
	running := u.background("harvest")
	<-isStuck
	contains(t, u.run("status"), "unfinished")
	_, _ = running.Process.Kill(), running.Wait()
	contains(t, u.run("status"), ": degraded: the run was interrupted")

	p.publish(articles, 5)
	u.serveAsAdmin()
	eventually(t, "the harvest to go on", func() bool { return strings.Contains(u.run("status"), ": ok") })
	equal(t, "documents", len(u.export()), 20)
}

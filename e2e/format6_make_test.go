//go:build fixtures

package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestMakeFormat6 writes testdata/format6 with the binary of commit aa6a379:
//
//	ACTA_RELEASED=path/to/acta go test -tags fixtures ./e2e -run TestMakeFormat6
func TestMakeFormat6(t *testing.T) {
	binary = os.Getenv("ACTA_RELEASED")
	t.Run("damaged", makeDamaged)
	onBoth(t, makeWhole)
}

func makeWhole(t *testing.T, u *user) {
	site := newFormat6Site(t, u)
	firstDesign(false).serve(site.portal, 8)
	u.run("harvest", "--source", "grants")
	u.run("harvest", "--source", "notices")
	site.moveOn()
	u.run("harvest", "--source", "grants")
	u.run("harvest", "--source", "notices", "--full")

	t.Run("correct", func(t *testing.T) {
		admin := *u
		admin.t = t // the server ends with this step
		path := "/api/v1/documents/" + u.document(site.notices[0].path).ID + "/corrections/issuer"
		admin.serveAsAdmin().expect(http.StatusOK, http.MethodPut, path, `{"value": "示例市水务局"}`, asAdmin...)
	})

	// The harvest of the list that is paged by POST is killed while it waits for page 4.
	const endpoint = "/module/xxgk/search.jsp"
	answer, waiting := site.handlers[endpoint], make(chan bool, 8)
	site.handle(endpoint, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if strings.Contains(string(body), "currpage=4") && !strings.Contains(r.UserAgent(), "Chrome") {
			waiting <- true
			<-r.Context().Done()
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		answer(w, r)
	})
	harvest := u.command("harvest", "--source", "posted")
	if err := harvest.Start(); err != nil {
		t.Fatal(err)
	}
	<-waiting
	time.Sleep(time.Second)
	_ = harvest.Process.Kill()
	_ = harvest.Wait()
	t.Log(u.run("status"))
	u.keep("testdata/format6/" + filepath.Base(t.Name()))
}

func makeDamaged(t *testing.T) {
	u, p := newUser(t), portalAt(t, damagedAddress)
	articles, subsidies := damagedSite(p)
	u.write("acta.yaml", "sources: [{name: articles, start: "+articles+"}, {name: subsidies, start: "+subsidies+"}]")
	u.run("harvest")
	notice := article{title: "网站系统升级维护公告", date: "2025-06-01", paragraphs: []string{
		strings.Repeat("尊敬的各位访客，为提升访问体验，本站正在进行机房迁移和平台升级，其间各栏目内容暂时无法查看。", 3),
		strings.Repeat("由此带来的不便敬请谅解，升级完成以后各项内容将恢复正常，感谢大家长期以来的关心与支持。", 3),
	}}
	for _, a := range newest(1, 30) {
		p.page(a.path, notice.html())
	}
	t.Log(u.run("harvest", "--source", "articles", "--full"))
	equal(t, "documents that are left", len(u.export()), 2)
	u.keep("testdata/format6/damaged")
}

// keep saves a user's library, and its export, as a fixture.
func (u *user) keep(fixture string) {
	u.saveGzipped(fixture+".jsonl.gz", []byte(u.run("export")))
	if strings.HasPrefix(u.library, "postgres:") {
		dump, err := exec.Command("pg_dump", "--inserts", "--no-owner", u.library).Output()
		if err != nil {
			u.t.Fatal(err)
		}
		psqlOnly := regexp.MustCompile(`(?m)^\\(un)?restrict .*$`)
		u.saveGzipped(fixture+".sql.gz", psqlOnly.ReplaceAll(dump, nil))
		return
	}
	u.run("backup", "kept")
	database, err := os.ReadFile(filepath.Join(u.dir, "kept", "acta.db"))
	if err != nil {
		u.t.Fatal(err)
	}
	u.saveGzipped(fixture+".db.gz", database)
}

func (u *user) saveGzipped(path string, data []byte) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data) // a buffer takes all
	_ = writer.Close()
	if err := os.WriteFile(path, packed.Bytes(), 0o644); err != nil {
		u.t.Fatal(err)
	}
}

package e2e

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/compare"
	"github.com/actalib/acta/internal/testenv"
)

// policies are three documents on elderly care: one in force, one repealed, and one of no region.
var policies = []document.Document{
	{URL: "https://a.example/2", Region: "青岚", Date: "2024-03-01", Title: "青岚市养老服务条例", Text: "第一条 为了规范养老服务工作，保障老年人权益，制定本条例。\n" +
		"第二条 社区应当为高龄老年人提供上门养老服务和助餐服务。\n第三条 违反本条例规定挪用养老服务设施的，处五万元以下罚款。\n" +
		"第四条 养老服务机构每张床位每月补助300元。\n第五条 本条例自2024年4月1日起施行。\n《青岚市养老服务办法》同时废止。"},
	{URL: "https://a.example/1", Region: "青岚", Date: "2012-03-01", Title: "青岚市养老服务办法", Text: "第一条 民办养老服务机构每张床位一次性补助1000元。"},
	{URL: "https://b.example/1", Title: "社区养老服务站开业", Text: "本周，一家新的社区养老服务站开业，可同时接待四十位老人。"},
}

func (u *user) files() string {
	names, _ := filepath.Glob(filepath.Join(u.dir, "*"))
	return strings.ReplaceAll(strings.Join(names, " "), u.dir+string(filepath.Separator), "")
}

// listening returns a loopback address that is taken until the test ends.
func listening(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func TestMistakesSayWhatToDoAndMakeNothing(t *testing.T) {
	t.Parallel()
	u, closed := newUser(t), listening(t)
	taken := listening(t).Addr().String()
	_ = closed.Close()
	for _, c := range []struct {
		command string
		status  int
		next    string
	}{
		{"search", 1, "acta harvest URL"},
		{"harvest", 2, "give a URL"},
		{"harvest example.org/news", 2, "https://"},
		{"harvest me:hunter2@example.org/news", 2, "https://"},
		{"harvest --delay soon http://" + taken, 2, "--delay"},
		{"harvest --region 成都", 2, "--source"},
		{"import policies.csv", 1, "no such file"},
		{"search -covid", 2, "put -- before it"},
		{"serve --listen 8080", 2, ":8080"},
		{"serve --listen " + taken, 1, "--listen"},
		{"worker --concurrency 0", 2, "1 or more"},
		{"serve --library postgres:/me:hunter2@db/acta --listen 127.0.0.1:0", 2, "postgres://"},
		{"copy library password=hunter2", 2, "postgres://"},
		{"search --library postgres://me:hunter2@" + closed.Addr().String() + "/acta", 1, "that the server is running"},
	} {
		stdout, stderr, status := u.try(strings.Fields(c.command)...)
		if status != c.status || !strings.Contains(stderr, c.next) || strings.Contains(stdout+stderr, "hunter2") || u.files() != "" {
			t.Errorf("acta %s: exit %d, made %q\n%s", c.command, status, u.files(), stderr)
		}
	}

	u.write("acta.yaml", "sources: [{name: city, start: 'http://"+taken+"/'}]")
	contains(t, u.run("status"), "city: not harvested")
	equal(t, "hits", u.search().Total, 0)
	for _, command := range []string{"backup", "export"} {
		u.fails(1, []string{command}, "no library")
	}
	equal(t, "files", u.files(), "acta.yaml")

	other := newUser(t)
	other.imports(policies...)
	contains(t, u.run("status", "--library", other.library), "city", "2 sources")
	contains(t, other.run("status"), "1 source")
}

func TestDamagedLibraryAndWrongDatabase(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(policies...)
	u.fails(2, []string{"search", "--library", "library/acta.db"}, "the folder that holds")
	u.write("library/acta.db", strings.Repeat("not a database ", 1000))
	u.fails(1, []string{"search"}, "damaged", "backup")
	empty := postgres.Database(t)
	u.fails(0, []string{"status", "--library", empty}, "no library")
	u.fails(1, []string{"export", "--library", empty}, "no library in this database")
	u.fails(1, []string{"search", "--library", strings.Replace(empty, "//acta@", "//nobody@", 1)}, "PGPASSWORD")
}

func TestDamagedIndexIsMadeAnew(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(document.Document{URL: "https://example.org/1", Title: "Notice", Text: "The harbour is closed."})
	segments, err := filepath.Glob(filepath.Join(u.dir, "library", "index", "*.segment"))
	if err != nil || len(segments) != 1 {
		t.Fatal(segments, err)
	}
	data, err := os.ReadFile(segments[0])
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(segments[0], bytes.ReplaceAll(data, []byte("harbour"), []byte("harbouz")), 0o600); err != nil {
		t.Fatal(err)
	}
	_, warnings, _ := u.try("index")
	contains(t, warnings, "damaged")
	equal(t, "hits", u.search("harbour").Total, 1)
	_, warnings, _ = u.try("index")
	equal(t, "warnings about a whole index", warnings, "")
}

func TestMistypedFilters(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(policies...)
	u.fails(2, []string{"search", "--kind", "polcy"}, "policy, plan")
	u.fails(2, []string{"export", "--year", "2020-2024"}, "four digits")
	u.fails(0, []string{"search", "--region", "青岚区"}, "try 青岚")
	u.fails(0, []string{"export", "--source", "inport"}, "the library has import")
	_, stderr, _ := u.try("search", "--status", "EXPIRED", "--year", "1999", "--region", "青岚")
	equal(t, "warnings for right values that find nothing", stderr, "")
}

func TestExportHarmsNoFile(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(policies...)
	u.fails(2, []string{"export", "--format", "csv", "--output", "library/acta.db"}, "own database")
	u.fails(2, []string{"export", "--output", "all.xls"}, "xlsx")
	u.fails(1, []string{"export", "--output", "reports/all.csv"}, "no folder reports")
	u.run("export", "--output", "all.csv.gz")
	contains(t, gunzipped(t, filepath.Join(u.dir, "all.csv.gz")), "url,title")
	if runtime.GOOS != "linux" {
		return
	}
	private, link := u.write("private.jsonl", "earlier"), filepath.Join(u.dir, "link.jsonl")
	if os.Chmod(private, 0o600) != nil || os.Symlink(private, link) != nil {
		t.Fatal("cannot set the files up")
	}
	u.fails(2, []string{"export", strings.Repeat("word ", 200), "--output", link})
	kept, _ := os.ReadFile(private)
	equal(t, "the file after a failed export", string(kept), "earlier")
	u.run("export", "--output", link)
	u.run("backup", "copy")
	for _, path := range []string{private, filepath.Join(u.dir, "copy", "acta.db")} {
		if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 || info.Size() < 100 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	equal(t, "files", u.files(), "all.csv.gz copy library link.jsonl private.jsonl rows.jsonl")

	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Close()
	cmd := u.command("search")
	cmd.Stdout = full
	equal(t, "a search into a full disk fails", cmd.Run() != nil, true)
}

func TestPagesCannotCommandTheTerminal(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("needs the script program of util-linux")
	}
	u := newUser(t)
	u.imports(document.Document{URL: "https://a.example/1", Title: "Aviso \x1b]0;x\a \u009b31m", Text: "Un texto \x1b[2J con órdenes."})
	for _, command := range []string{"search", "search --json", "export --format csv", "export --format turtle"} {
		terminal := exec.Command(testenv.Program(t, "script"), "-qec", binary+" "+command, os.DevNull)
		terminal.Env = u.command().Env
		shown, err := terminal.Output()
		if err != nil || !strings.Contains(string(shown), "Aviso") || strings.ContainsAny(string(shown), "\x1b\a\u009b") {
			t.Errorf("acta %s: %v\n%q", command, err, shown)
		}
	}
}

func TestMySQLSurvivesTyposAndRestores(t *testing.T) {
	t.Parallel()
	target, db := testenv.StartMariaDB(t)
	urls := func() (all string) {
		if err := db.QueryRow("SELECT group_concat(url ORDER BY url) FROM acta_documents").Scan(&all); err != nil {
			t.Fatal(err)
		}
		return all
	}
	u := newUser(t)
	u.imports(policies[1])
	u.run("export", "--to", target+"?timeout=5s")
	u.fails(2, []string{"export", "--to", target, "--region", "青兰"}, "青岚")
	equal(t, "after a typo", urls(), policies[1].URL)

	u.run("backup", "earlier")
	u.imports(awkward[0])
	u.run("export", "--to", target)
	u.library = filepath.Join(u.dir, "earlier")
	u.imports(policies...)
	u.run("export", "--to", target)
	equal(t, "after a restore", urls(), "https://a.example/1,https://a.example/2,https://b.example/1")
}

func TestComparisonQuotesWhatBindsFirst(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(policies...)
	c := decode[compare.Comparison](t, u.run("compare", "养老服务", "--json"))[0]
	equal(t, "without a region", c.Unplaced, 1)
	var quoted []string
	for _, clause := range c.Chosen[0].Clauses {
		quoted = append(quoted, strings.Fields(clause.Text())[0]+" "+string(clause.Status))
	}
	equal(t, "clauses", strings.Join(quoted, ", "), "第四条 in_force, 第二条 in_force, 第一条 repealed")
	u.imports(document.Document{URL: "https://c.example/1", Region: "临溪", Date: "2001-05-01", Title: "临溪市控烟规定", Text: "医院、学校和养老服务场所禁止吸烟。"})
	c = decode[compare.Comparison](t, u.run("compare", "养老服务", "--json"))[0]
	equal(t, "first to mention it, and to name it", c.Regions[0].Name+" "+c.Region(c.Pioneers.Regions[0]).FirstTitled.Title, "临溪 青岚市养老服务办法")
	contains(t, u.run("compare", "养老服务"), "青岚: 2 documents (2012: 1, 2024: 1)", "repealed")
	contains(t, u.serve("serve").get("/compare?q=养老服务&kind=policy&kind=news&kind=other"), `class="badge repealed"`, `id="unplaced"`, `name="kind" value="news"`)
}

func TestClosedPipeEndsQuietlyAndCleansUp(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGPIPE")
	}
	u := newUser(t)
	u.library, u.env = "", []string{"TMPDIR=" + u.dir}
	read, write, err := os.Pipe()
	if err != nil || read.Close() != nil {
		t.Fatal(err)
	}
	defer write.Close()
	var log strings.Builder
	cmd := u.command("demo", "--listen", "127.0.0.1:0")
	cmd.Stdout, cmd.Stderr = write, &log
	_ = cmd.Run() // the status is checked below
	equal(t, "status", cmd.ProcessState.ExitCode(), 141)
	equal(t, "complaints and leftovers", strings.Contains(log.String(), "acta:") || u.files() != "", false)
}

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/demo"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/internal/weburl"
)

var (
	hereDocument = regexp.MustCompile(`<<'(\w+)'`)
	remark       = regexp.MustCompile(`\s+# .*`)
	staysRunning = regexp.MustCompile(`^acta (serve|worker|demo)\b`)
	listenFlag   = regexp.MustCompile(` --listen \S+`)
	anyURL       = regexp.MustCompile(`\w+://(?:[^\s/@]*@)?([^\s/:]+)`)
	// inertURL is one that a command is told of, and does not fetch.
	inertURL  = regexp.MustCompile(`--url \S+|<\w+://\S+>`)
	inputFile = regexp.MustCompile(`(\S+) +([\w-]+(?:\.[a-z]+)+)\b`)
)

// shellCommands cuts a block into commands, with their here-documents and continued lines.
func shellCommands(block string) (commands []string) {
	pending := ""
	for line := range strings.Lines(block) {
		pending += line
		end := hereDocument.FindStringSubmatch(pending)
		if end != nil && strings.TrimSpace(line) != end[1] || strings.HasSuffix(line, "\\\n") || strings.Count(remark.ReplaceAllString(pending, ""), "'")%2 == 1 {
			continue
		}
		if end == nil {
			pending = remark.ReplaceAllString(pending, "")
		}
		commands, pending = append(commands, strings.ReplaceAll(strings.TrimSpace(pending), "go run ./cmd/acta", "acta")), ""
	}
	return commands
}

// manualReader types the manual's commands into a shell, with things on loopback in the place of its examples.
type manualReader struct {
	*user
	// standIns holds an example and its stand-in in turn.
	standIns []string
	// variables are the assignments typed so far, as each command has a new shell.
	variables string
}

func newManualReader(t *testing.T) *manualReader {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for a POSIX shell")
	}
	r, programs := &manualReader{user: newUser(t)}, t.TempDir()
	if os.Symlink(binary, filepath.Join(programs, "acta")) != nil || os.Symlink(filepath.Join(testenv.Root(), "docs"), filepath.Join(r.dir, "docs")) != nil {
		t.Fatal("cannot set the folder up")
	}
	r.env = []string{"PATH=" + programs + string(filepath.ListSeparator) + os.Getenv("PATH"), "ACTA_TRIPLESTORE=auto"}
	return r
}

// standIn replaces an example in a command. What stands in is made when first needed, as it may take a server.
func (r *manualReader) standIn(command, example string, provide func() string) {
	if strings.Contains(r.local(command), example) {
		r.standIns = append(r.standIns, example, provide())
	}
}

func (r *manualReader) local(text string) string {
	return strings.NewReplacer(r.standIns...).Replace(text)
}

// staysLocal reports whether a command reaches nothing but loopback.
func staysLocal(command string) bool {
	for _, url := range anyURL.FindAllStringSubmatch(inertURL.ReplaceAllString(command, ""), -1) {
		if url[1] != "127.0.0.1" && !hereDocument.MatchString(command) {
			return false
		}
	}
	return true
}

// enter runs a command that must succeed, and returns all that it printed.
func (r *manualReader) enter(command string) string {
	r.t.Helper()
	if command = r.local(command); !staysLocal(command) {
		r.t.Fatalf("this would leave the machine: %s", command)
	}
	for word, program := range map[string]string{"curl ": "curl", "jq ": "jq", "xmllint ": "xmllint", "acta sparql": "virtuoso-t"} {
		if strings.Contains(command, word) {
			testenv.Program(r.t, program)
		}
	}
	if staysRunning.MatchString(command) && !strings.Contains(command, "--no-serve") {
		r.start(strings.Fields(listenFlag.ReplaceAllString(command, ""))[1:])
		return ""
	}
	shell := exec.Command(testenv.Program(r.t, "bash"), "-eo", "pipefail", "-c", r.variables+command)
	shell.Dir, shell.Env = r.dir, r.command().Env
	printed, err := shell.CombinedOutput()
	if err != nil {
		r.t.Errorf("%s: %v\n%.1000s", command, err, printed)
	}
	if name, _, ok := strings.Cut(command, "=$("); ok && !strings.Contains(name, " ") {
		r.variables += command + "\n"
	}
	return string(printed)
}

// start leaves a server or a worker running until the test ends.
func (r *manualReader) start(args []string) {
	switch args[0] {
	case "demo":
		newUser(r.t).serve(args...)
	case "serve":
		r.standIns = append(r.standIns, "http://127.0.0.1:8080", r.serve(args...).url)
	default:
		worker := newUser(r.t)
		worker.library = postgres.Database(r.t)
		cmd := worker.command(args...)
		log, err := cmd.StderrPipe()
		if err != nil || cmd.Start() != nil {
			r.t.Fatal("the worker did not start")
		}
		first, _ := bufio.NewReader(log).ReadString('\n')
		contains(r.t, first, "taking jobs")
		r.t.Cleanup(func() { _, _ = cmd.Process.Signal(os.Interrupt), cmd.Wait() })
	}
}

func readPage(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// walkthroughs are the pages whose commands build on each other, and run against the demo's portals.
var walkthroughs = []string{"tutorial.md", "publishing.md", "xml.md"}

// TestWalkthroughs types every command of each, and looks for the results that the page shows.
func TestWalkthroughs(t *testing.T) {
	portals, err := demo.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer portals.Close()
	for _, page := range walkthroughs {
		t.Run(page, func(t *testing.T) {
			r, printed := newManualReader(t), ""
			for i, source := range portals.Sources {
				origin, usual := weburl.Origin(source.Start[0]), fmt.Sprint("http://127.0.0.1:", demo.FirstPort+i)
				r.standIns = append(r.standIns, "https://"+strings.TrimPrefix(source.Name, demo.Prefix)+".example.org", origin, usual, origin)
			}
			for _, block := range codeBlock.FindAllStringSubmatch(readPage(t, "../docs/"+page), -1) {
				if block[1] == "text" {
					contains(t, printed, strings.Split(strings.TrimSpace(block[2]), "\n")...)
					continue
				}
				printed = ""
				for _, command := range shellCommands(block[2]) {
					printed += r.enter(command)
				}
			}
		})
	}
}

// furnish gives a reader the portal, library and files that the manual's examples speak of.
func (r *manualReader) furnish() {
	p, articles := newPortal(r.t), newest(1, 7)
	sitemap := ""
	for i, path := range []string{"/policies/2024/12.html", "/news/1.html", "/news/17.html", "/grants/7.html"} {
		articles[i].path, sitemap = path, sitemap+"<url><loc>"+p.URL+path+"</loc></url>"
	}
	p.publish(articles, 10)
	for _, path := range []string{"/policies/index.html", "/news/"} {
		p.page(path, framed("政策文件", rows(articles)))
	}
	p.file("/sitemap.xml", "application/xml", `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`+sitemap+"</urlset>")
	host := strings.NewReplacer("http://", "", ":", "-").Replace(p.URL)
	r.standIns = []string{"https://example.org", p.URL, "https://www.aragonhoy.es/", p.URL + "/news/", "example.org-", host + "-", "chengdu-policies", host + "-policies", "/backups/", "backups/", "~/Documents/policies", "papers"}
	r.run("harvest", p.URL+"/policies/index.html", p.URL+"/news/", "--region", "成都")
	r.imports(citedLaws()...)
	r.folder("papers", map[string]string{"parks.docx": wordFile("Ordenanza de parques", "Los parques abren a las ocho.")})
	r.write("notice.wps", wordFile("Bando", "Se cierra el puente."))
	for _, name := range []string{"old-library.jsonl.gz", "policies.csv", "crawl.warc.gz"} {
		r.run("export", "--output", name)
	}
	for name, content := range map[string]string{
		"saved.html": articles[0].html(), "page.html": articles[0].html(), "scan.pdf": string(onePagePDF("A notice")), "query.rq": "SELECT * { ?s ?p ?o } LIMIT 1",
		"cases.jsonl": `{"id": 1, "file": "page.html"}`, "texts.jsonl": `{"id": 1, "text": "Llueve en Alcañiz."}`, "grants.rules.yaml": "fields: {heading: //h1}",
		"examples.jsonl": fmt.Sprintf(`{"file": "page.html", "fields": {"heading": [%q]}}`, articles[0].title),
		"entities.ttl":   `<https://example.org/alcaniz> a <http://schema.org/Place> ; <http://schema.org/name> "Alcañiz" .`,
	} {
		r.write(name, content)
	}
}

// citedLaws stand in for the acts that the manual's examples cite.
func citedLaws() []document.Document {
	law := func(title, year, articles string) document.Document {
		return document.Document{
			URL:   "https://laws.example/" + title + year,
			Title: "中华人民共和国" + title,
			Text:  "（" + year + "年3月2日全国人民代表大会常务委员会通过）\n" + articles + "本法自" + year + "年5月1日起施行。",
		}
	}
	var civil, procedure string
	for n := 1; n <= 1043; n++ {
		civil += fmt.Sprintf("第%d条 第%d项规定。\n", n, n)
		if n <= 21 {
			procedure += fmt.Sprintf("Artículo %d.\nLas Administraciones aplican la regla número %d de esta ley.\n", n, n)
		}
	}
	return []document.Document{
		law("民法典", "2020", civil+"第1044条 "),
		law("反垄断法", "2007", "第一条 禁止垄断。\n第二条 "),
		law("公司法", "2018", "第一条 公司应当登记。\n第二条 "),
		law("公司法", "2023", "第一条 公司应当依法登记。\n第二条 "),
		{URL: "https://laws.example/39", Title: "Ley 39/2015, de 1 de octubre, del Procedimiento Administrativo", Text: procedure},
	}
}

// canFollow reports whether a command is Acta's, and has all that it needs here.
func (r *manualReader) canFollow(command string) bool {
	if !actaCommand.MatchString(command) {
		return false
	}
	r.standIn(command, "postgres://acta@db.example.org/acta", func() string { return postgres.Database(r.t) })
	r.standIn(command, "mysql://acta@db.example.org/policies", func() string { target, _ := testenv.StartMariaDB(r.t); return target })
	r.standIn(command, "http://store.example.org:8890/sparql", func() string { return testenv.StartVirtuoso(r.t).UpdateURL })
	command = r.local(command)
	for _, file := range inputFile.FindAllStringSubmatch(command, -1) {
		if _, err := os.Stat(filepath.Join(r.dir, file[2])); err != nil && file[1] != ">" && file[1] != "--output" {
			return false
		}
	}
	return staysLocal(command)
}

// TestTheManualsCommandsRun types the commands of every other page, and the examples of --help.
func TestTheManualsCommandsRun(t *testing.T) {
	t.Parallel()
	texts := map[string][]string{}
	for _, page := range manual() {
		for _, block := range codeBlock.FindAllStringSubmatch(readPage(t, page), -1) {
			if name := filepath.Base(page); block[1] == "sh" && !slices.Contains(walkthroughs, name) && actaCommand.MatchString(block[2]) {
				texts[name] = append(texts[name], shellCommands(block[2])...)
			}
		}
	}
	for _, example := range examples(newUser(t)) {
		texts["help"] = append(texts["help"], shellCommands(example)...)
	}
	var left []string
	for name, commands := range texts {
		t.Run(name, func(t *testing.T) {
			r := newManualReader(t)
			r.furnish()
			for _, command := range commands {
				if r.canFollow(command) {
					r.enter(command)
				} else if actaCommand.MatchString(command) {
					left = append(left, command)
				}
			}
		})
	}
	// A few may need a file that only a user has; their flags are still checked.
	if t.Logf("not run: %q", left); len(left) > 5 {
		t.Errorf("too many commands lack a stand-in: %q", left)
	}
}

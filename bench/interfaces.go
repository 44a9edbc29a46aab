package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/ident"
)

// In these, ID and OTHER stand for two documents' ids. A tool's name is followed by its arguments.
var (
	timedCommands = []string{
		"version", "status", "index", "source list", "source show import", "explain ID", "show ID", "diff ID OTHER",
		"search 养老", "search 应当", "search --region 上海", "search --cites ID", "search --on 2020-01-01",
		"ask 遛狗不拴绳罚多少", "compare 养犬 --question 每户可以养几只", "export 古树名木 --year 2020 --format xlsx",
	}
	timedRoutes = []string{
		"/", "/?q=医疗", "/ask?q=电梯坏了谁负责维修", "/api/v1/documents/ID", "/documents/ID", "/documents/ID/similar",
		"/documents/ID/elsewhere?at=art_10", "/api/v1/documents/ID/versions", "/api/v1/show?q=ID", "/api/v1/diff?to=ID&from=OTHER",
		"/compare.html?q=消防", "/export?q=古树名木&year=2021&format=csv", "/collections", "/source?name=import", "/healthz",
		"/compare?q=养老", "/compare.xlsx?q=住房", "/entities?entity=国务院", "/feed.atom?q=教育", "/sources", "/catalog.ttl", "/metrics",
	}
	timedTools = []string{
		`search {"query":"消防"}`, `ask {"question":"加班费怎么算"}`, `show {"name":"OTHER"}`, `references {"name":"ID"}`, `changes {}`,
		`compare {"topic":"燃气","questions":["私自改装管道怎么罚"]}`, `sources {}`,
	}
	withIDs = strings.NewReplacer("ID", ident.PublicID("https://laws.example/1000"), "OTHER", ident.PublicID("https://laws.example/4366"))
)

// benchInterfaces times the reading commands, routes and MCP tools on libraries of growing size.
func benchInterfaces() error {
	header := "| Milliseconds |"
	var names []string
	cells := map[string]string{}
	add := func(name, cell string) {
		if cells[name] == "" {
			names = append(names, name)
		}
		cells[name] += " " + cell + " |"
	}
	twice := func(timed func() time.Duration) string {
		return fmt.Sprintf("%d, %d", timed().Milliseconds(), timed().Milliseconds())
	}
	for _, n := range sizes(4_800, 48_000, 480_000) {
		library := lawsLibrary(n)
		header += fmt.Sprintf(" %d |", n)
		withServer(library, func(base string) {
			for _, command := range timedCommands {
				add("`acta "+command+"`", fmt.Sprint(timeCommand(library, withIDs.Replace(command)).Milliseconds()))
			}
			for _, route := range timedRoutes {
				address := must(url.Parse(base + withIDs.Replace(route)))
				address.RawQuery = address.Query().Encode()
				add("`GET "+route+"`", twice(func() time.Duration { return timeGet(address.String()) }))
			}
			for _, call := range timedTools {
				tool, arguments, _ := strings.Cut(withIDs.Replace(call), " ")
				add("MCP `"+tool+"`", twice(func() time.Duration { return timeTool(base, tool, arguments) }))
			}
		})
	}
	fmt.Printf("%s\n%s|\n", header, strings.Repeat("|---", strings.Count(header, "|")-1))
	for _, name := range names {
		fmt.Printf("| %s |%s\n", name, cells[name])
	}
	return nil
}

// timeCommand returns the best of three.
func timeCommand(library, command string) time.Duration {
	var times []time.Duration
	for range 3 {
		cmd := exec.Command(acta(), append(strings.Fields(command), "--library", library)...)
		cmd.Stdout = io.Discard
		times = append(times, must(measure(cmd)).wall)
	}
	return slices.Min(times)
}

func timeTool(base, tool, arguments string) time.Duration {
	call := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, arguments)
	request := must(http.NewRequest(http.MethodPost, base+"/mcp", strings.NewReader(call)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	began := time.Now()
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	reply := must(io.ReadAll(response.Body))
	took := time.Since(began)
	if !bytes.Contains(reply, []byte(`"structuredContent"`)) {
		must(0, fmt.Errorf("%s: %s", tool, reply))
	}
	return took
}

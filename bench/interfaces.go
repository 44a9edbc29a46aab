package main

import (
	"fmt"
	"io"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/ident"
)

// In commands and routes, ID stands for a document's id.
var (
	timedCommands = []string{"version", "status", "explain ID", "search 养老", "search 应当", "search --region 上海", "export 古树名木 --year 2020 --format xlsx"}
	timedRoutes   = []string{
		"/", "/?q=医疗", "/api/v1/documents/ID", "/documents/ID", "/compare?q=养老", "/compare.xlsx?q=住房", "/entities?entity=国务院",
		"/feed.atom?q=教育", "/sources", "/catalog.ttl", "/metrics",
	}
)

// benchInterfaces times the reading commands and routes on libraries of growing size.
func benchInterfaces() error {
	id := ident.PublicID("https://laws.example/1000")
	header, cells := "| Milliseconds |", map[string]string{}
	for _, n := range sizes(4_800, 48_000, 480_000) {
		library := lawsLibrary(n)
		header += fmt.Sprintf(" %d |", n)
		for _, command := range timedCommands {
			var times []time.Duration
			for range 3 {
				cmd := exec.Command(acta(), append(strings.Fields(strings.ReplaceAll(command, "ID", id)), "--library", library)...)
				cmd.Stdout = io.Discard
				times = append(times, must(measure(cmd)).wall)
			}
			cells[command] += fmt.Sprintf(" %d |", slices.Min(times).Milliseconds())
		}
		withServer(library, func(base string) {
			for _, route := range timedRoutes {
				address := must(url.Parse(base + strings.ReplaceAll(route, "ID", id)))
				address.RawQuery = address.Query().Encode()
				cells[route] += fmt.Sprintf(" %d, %d |", timeGet(address.String()).Milliseconds(), timeGet(address.String()).Milliseconds())
			}
		})
	}
	fmt.Printf("%s\n%s|\n", header, strings.Repeat("|---", strings.Count(header, "|")-1))
	for _, command := range timedCommands {
		fmt.Printf("| `acta %s` |%s\n", command, cells[command])
	}
	for _, route := range timedRoutes {
		fmt.Printf("| `GET %s` |%s\n", route, cells[route])
	}
	return nil
}

// Command bench measures Acta beside its peers: "go run . NAME…", or "go run . all".
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
)

// benchmark prints its figures as Markdown.
type benchmark struct {
	name string
	run  func() error
}

var benchmarks = []benchmark{
	{"harvest", benchHarvest},
	{"extract", benchExtract},
	{"scores", benchScores},
	{"counts", benchCounts},
	{"rules", benchRules},
	{"pdf", benchPDF},
	{"analysis", benchAnalysis},
	{"laws", benchLaws},
	{"templates", benchTemplates},
	{"workers", benchWorkers},
	{"writers", benchWriters},
	{"frontier", benchFrontier},
	{"verdict", benchVerdict},
	{"simulation", benchSimulation},
	{"scale", benchScale},
	{"interfaces", benchInterfaces},
	{"search", benchSearch},
	{"search-postgres", benchSearchPostgres},
	{"search-peer", benchSearchPeer},
	{"index-libraries", benchIndexLibraries},
	{"search-opensearch", benchSearchOnOpenSearch},
	{"answers", benchAnswers},
	{"matters", benchMatters},
	{"fines", benchFines},
	{"linked", benchLinked},
}

func main() {
	names := os.Args[1:]
	if len(names) == 0 {
		fmt.Println("usage: go run . all | NAME…, where NAME is one of:")
		for _, b := range benchmarks {
			fmt.Println(" ", b.name)
		}
		os.Exit(2)
	}
	for _, name := range names {
		if name != "all" && !slices.ContainsFunc(benchmarks, func(b benchmark) bool { return b.name == name }) {
			log.Fatalf("no benchmark is called %q", name)
		}
	}
	for _, b := range benchmarks {
		if !slices.Contains(names, b.name) && !slices.Contains(names, "all") {
			continue
		}
		if err := b.start(len(names) == 1 && names[0] == b.name); err != nil {
			log.Fatalf("%s: %v", b.name, err)
		}
	}
}

// start gives each of several benchmarks a process of its own, since a child's peak memory counts its parent's.
func (b benchmark) start(alone bool) error {
	if !alone {
		own := exec.Command(must(os.Executable()), b.name)
		own.Stdout, own.Stderr = os.Stdout, os.Stderr
		return own.Run()
	}
	defer cleanUp()
	fmt.Printf("\n## %s\n\n", b.name)
	return b.run()
}

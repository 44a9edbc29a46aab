package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/formats/manifest"
)

// goPeers builds the program that runs the other Go extractors, once.
var goPeers = sync.OnceValue(func() string {
	build := exec.Command("go", "build", "-o", cached("gopeers"), ".")
	build.Dir = shared("peers", "extractors")
	must(measure(build))
	return cached("gopeers")
})

// timedPeers are go-trafilatura's default mode, go-readability and Readeck's faster fork of it.
var timedPeers = [...]string{"trafilatura", "readability-shiori", "readability-readeck"}

// extractTimes holds the CPU time of each side on some pages.
type extractTimes struct {
	pages            int
	peers            [len(timedPeers)]time.Duration
	library, command time.Duration
}

// benchExtract compares CPU time on one core with the peers'.
func benchExtract() error {
	fmt.Println("| Corpus | Pages | go-trafilatura | go-readability | Readeck's fork | Go package | `acta extract` |\n|---|---|---|---|---|---|---|")
	var all extractTimes
	for _, corpus := range []string{"gov-zh", "portals-es-ru", "lists", "aeb", "daniel", "trafilatura", "wcxb", "htmldate"} {
		times := timeExtractors(shared("corpora", corpus, "cases.jsonl"))
		times.print(corpus)
		all.pages += times.pages
		all.library += times.library
		all.command += times.command
		for i, spent := range times.peers {
			all.peers[i] += spent
		}
	}
	all.print("All")
	printLead("Go package", all.library, all)
	printLead("`acta extract`", all.command, all)
	return nil
}

// timeExtractors runs each side three times, in turn, and keeps its best time.
func timeExtractors(cases string) extractTimes {
	var inputs []extract.Input
	for _, row := range must(manifest.Read(cases)) {
		inputs = append(inputs, must(row.Load()))
	}
	best := extractTimes{pages: len(inputs)}
	keepBest := func(best *time.Duration, spent time.Duration) { *best = min(cmp.Or(*best, spent), spent) }
	for range 3 {
		for i, peer := range timedPeers {
			keepBest(&best.peers[i], must(peerTime(peer, cases)))
		}
		keepBest(&best.library, must(packageTime(inputs)))
		command := exec.Command(acta(), "extract", "--manifest", cases)
		command.Env, command.Stdout = append(os.Environ(), "GOMAXPROCS=1"), io.Discard
		keepBest(&best.command, must(measure(command)).cpu)
	}
	return best
}

func (t extractTimes) print(name string) {
	fmt.Printf("| %s | %d |", name, t.pages)
	for _, spent := range append(t.peers[:], t.library, t.command) {
		fmt.Printf(" %.0f |", float64(t.pages)/spent.Seconds())
	}
	fmt.Println()
}

func printLead(name string, spent time.Duration, all extractTimes) {
	fmt.Printf("| Lead of %s | |", name)
	for _, peer := range all.peers {
		fmt.Printf(" %.1f× |", peer.Seconds()/spent.Seconds())
	}
	fmt.Println(" | |")
}

// peerTime returns what the peer reports: from bytes in memory to its result, after a warm-up.
func peerTime(peer, cases string) (time.Duration, error) {
	report, err := exec.Command("sh", "-c", `"$0" "$1" "$2" 2>&1 >/dev/null | tail -1`, goPeers(), peer, cases).Output()
	if err != nil {
		return 0, err
	}
	var pages int
	var seconds float64
	_, err = fmt.Sscanf(string(report), "pages %d cpu_seconds %f", &pages, &seconds)
	return time.Duration(seconds * float64(time.Second)), err
}

// packageTime measures Acta in the way that the peer measures itself.
func packageTime(inputs []extract.Input) (time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	extractor := must(extract.New(extract.Options{}))
	var began time.Duration
	for _, batch := range [][]extract.Input{inputs[:10], inputs} {
		runtime.GC()
		began = ownCPU()
		for _, in := range batch {
			if _, err := extractor.Extract(in); err != nil {
				return 0, err
			}
		}
	}
	return ownCPU() - began, nil
}

func ownCPU() time.Duration {
	var self syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &self))
	return time.Duration(self.Utime.Nano() + self.Stime.Nano())
}

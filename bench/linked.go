package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/actalib/acta/internal/formats/sparql"
	"github.com/actalib/acta/internal/linked/virtuoso"
)

// crawlerSample is how many documents are written in the old harvester's way; its time for all is extrapolated.
const crawlerSample = 1000

// benchLinked loads a library into an empty Virtuoso, beside the way of Aragón's harvester.
func benchLinked() error {
	library := copyOf(lawsLibrary(sizes(48_000)[0]))
	folder := scratch()
	server, err := virtuoso.Open(context.Background(), folder, virtuoso.Options{MaxRows: 10_000, Anonymous: true})
	if err != nil {
		return err
	}
	defer server.Close()
	storeCPU := cpuMeter(folder)

	fmt.Println("| Job | Wall s | Client CPU s | Virtuoso CPU s | Peak MiB |\n|---|---|---|---|---|")
	var runs []usage
	dump := filepath.Join(scratch(), "library.nt")
	for _, job := range []struct {
		name string
		args []string
	}{
		{"Acta, first load", []string{"--to", server.WriterURL()}},
		{"Acta, unchanged rerun", []string{"--to", server.WriterURL()}},
		{"Acta, N-Triples dump", []string{"--output", dump}},
	} {
		used, err := measure(exec.Command(acta(), append([]string{"export", "--library", library}, job.args...)...))
		if err != nil {
			return err
		}
		store := storeCPU()
		fmt.Printf("| %s | %.2f | %.2f | %.2f | %d |\n", job.name, used.wall.Seconds(), used.cpu.Seconds(), store.Seconds(), used.peakMiB)
		used.cpu += store
		runs = append(runs, used)
	}

	documents, triples := bySubject(string(must(os.ReadFile(dump))))
	sample := documents[:min(crawlerSample, len(documents))]
	began, ownBefore := time.Now(), processCPU(os.Getpid())
	for _, document := range sample {
		if err := writeAsHarvester(server.WriterURL(), document); err != nil {
			return err
		}
	}
	scale := float64(len(documents)) / float64(len(sample))
	wall, client, store := time.Since(began).Seconds()*scale, (processCPU(os.Getpid())-ownBefore).Seconds()*scale, storeCPU().Seconds()*scale
	fmt.Printf("| Two requests per page, extrapolated from %d | %.0f | %.0f | %.0f | |\n", len(sample), wall, client, store)
	fmt.Printf("\n%d documents, %d triples. Acta's lead: %.1f× in wall time, %.1f× in CPU time.\n",
		len(documents), triples, wall/runs[0].wall.Seconds(), (client+store)/runs[0].cpu.Seconds())
	return nil
}

// bySubject splits N-Triples into each document's.
func bySubject(dump string) (documents []string, triples int) {
	last := ""
	for line := range strings.Lines(dump) {
		if subject, _, _ := strings.Cut(line, " "); subject != last {
			documents, last = append(documents, ""), subject
		}
		documents[len(documents)-1] += line
		triples++
	}
	return documents, triples
}

// writeAsCrawler deletes a subject and inserts its triples, each on a new connection with a
// Digest handshake of its own, as the harvester's Python does. Its query for the stored CRC is left out.
func writeAsHarvester(endpoint, triples string) error {
	// Other subjects in another graph: the store knows these IRIs no more than it knew Acta's.
	triples = strings.ReplaceAll(triples, "/documents/", "/crawled/")
	subject, _, _ := strings.Cut(triples, " ")
	for _, update := range []string{"DELETE WHERE { GRAPH <urn:harvester> { " + subject + " ?x ?y } }", "INSERT DATA { GRAPH <urn:harvester> { " + triples + " } }"} {
		response, err := must(sparql.New(endpoint)).Do(context.Background(), sparql.Request{
			Method: http.MethodPost, ContentType: sparql.FormType, Body: []byte("query=" + url.QueryEscape(update))})
		if err != nil {
			return err
		}
		must(io.Copy(io.Discard, response.Body))
		response.Body.Close()
		http.DefaultTransport.(*http.Transport).CloseIdleConnections()
	}
	return nil
}

// cpuMeter returns a function that gives the CPU time of a folder's Virtuoso since it was last called.
func cpuMeter(folder string) func() time.Duration {
	var pid int
	must(fmt.Sscanf(string(must(os.ReadFile(filepath.Join(folder, "virtuoso.lck")))), "VIRT_PID=%d", &pid))
	last := processCPU(pid)
	return func() time.Duration {
		before := last
		last = processCPU(pid)
		return last - before
	}
}

// processCPU reads a running process's user and system time, which Linux counts in hundredths of a second.
func processCPU(pid int) time.Duration {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))), ") ")
	fields := strings.Fields(rest)
	return (must(time.ParseDuration(fields[11]+"ms")) + must(time.ParseDuration(fields[12]+"ms"))) * 10
}

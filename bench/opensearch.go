package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/actalib/acta/internal/testenv"
)

// peerQuery is the search of peers/opensearch/peer.py, which is timed from here so that both sides have one client.
const peerQuery = `{"query": {"multi_match": {"query": %s, "type": "phrase", "fields": ["title^3", "text"]}},
	"size": 20, "track_total_hits": true, "_source": {"excludes": ["text"]}, "highlight": {"fields": {"text": {"number_of_fragments": 1}}},
	"aggs": {"region": {"terms": {"field": "region", "size": 50}}, "year": {"terms": {"field": "year", "size": 50}}}}`

func startOpenSearch() *testenv.OpenSearch {
	if os.Getenv(testenv.OpenSearchVariable) == "" {
		prefix := filepath.Join(os.TempDir(), "acta-bench-opensearch") // the server does not run as root, and must be able to read it
		if _, err := os.Stat(prefix); err != nil {
			must(measure(exec.Command("micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "opensearch")))
		}
		must(0, os.Setenv(testenv.OpenSearchVariable, prefix))
	}
	server := &testenv.OpenSearch{Heap: "2g"}
	must(0, server.Start())
	return server
}

// loadPeer indexes n documents, and returns the server's CPU time for that.
func loadPeer(peer *testenv.OpenSearch, n int) time.Duration {
	before := processCPU(peer.PID())
	must(measure(exec.Command("python3", shared("peers", "opensearch", "peer.py"), "load", peer.URL, inflated(n))))
	return processCPU(peer.PID()) - before
}

// benchSearchPeer asks Acta, on both databases, and OpenSearch each phrase in turn.
func benchSearchPeer() error {
	const warmingRounds, rounds = 8, 5
	for _, n := range sizes(48_000, 480_000) {
		library := lawsLibrary(n)
		var database testenv.Postgres
		defer database.Close()
		onServer := must(database.NewDatabase())
		must(measure(exec.Command(acta(), "copy", library, onServer)))
		peer := startOpenSearch()
		defer peer.Close()
		fmt.Printf("OpenSearch indexed the documents in %.0f CPU s.\n\n", loadPeer(peer, n).Seconds())
		withServer(library, func(embedded string) {
			withServer(onServer, func(onPostgres string) {
				sides := []struct {
					name  string
					time  func(phrase string) time.Duration
					times []time.Duration
				}{
					{name: "Acta, SQLite", time: func(phrase string) time.Duration {
						return timeGet(embedded + "/api/v1/search?q=" + url.QueryEscape(phrase))
					}},
					{name: "Acta, PostgreSQL", time: func(phrase string) time.Duration {
						return timeGet(onPostgres + "/api/v1/search?q=" + url.QueryEscape(phrase))
					}},
					{name: "OpenSearch", time: func(phrase string) time.Duration { return timePeer(peer.URL, phrase) }},
				}
				for round := range warmingRounds + rounds {
					for _, phrase := range phrases() {
						for i := range sides {
							if took := sides[i].time(phrase); round >= warmingRounds {
								sides[i].times = append(sides[i].times, took)
							}
						}
					}
				}
				printTimesHeading(n)
				for _, side := range sides {
					printTimes(side.name, side.times)
				}
			})
		})
	}
	return nil
}

func timePeer(base, phrase string) time.Duration {
	body := fmt.Sprintf(peerQuery, must(json.Marshal(phrase)))
	began := time.Now()
	response := must(http.Post(base+"/documents/_search?request_cache=false", "application/json", strings.NewReader(body)))
	must(io.Copy(io.Discard, response.Body))
	must(0, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		must(0, fmt.Errorf("OpenSearch: %s", response.Status))
	}
	return time.Since(began)
}

// benchSearchOnOpenSearch times Acta with its index in OpenSearch.
func benchSearchOnOpenSearch() error {
	for _, n := range sizes(48_000, 480_000) {
		server := startOpenSearch()
		defer server.Close()
		config := filepath.Join(scratch(), "acta.yaml")
		must(0, os.WriteFile(config, []byte("index: "+server.URL+"/acta\n"), 0o600))
		before := processCPU(server.PID())
		used := must(measure(exec.Command(acta(), "index", "--library", lawsLibrary(n), "--config", config)))
		fmt.Printf("Indexing took %.0f CPU s of the server's and %.0f of Acta's, which used %d MiB. The index takes %s.\n\n",
			(processCPU(server.PID()) - before).Seconds(), used.cpu.Seconds(), used.peakMiB, indexSize(server.URL))
		printTimesHeading(n)
		withServer(lawsLibrary(n), func(base string) {
			var queries []string
			for _, kind := range queryKinds {
				queries = append(queries, strings.Fields(kind.queries)...)
			}
			printTimes("searches, cold", ask(base, queries, 0))
			for range 4 {
				ask(base, queries, 0)
			}
			printTimes("searches, warm", ask(base, queries, 0))
			printTimes("questions", timeQuestions(base))
		}, "--config", config)
	}
	return nil
}

func indexSize(base string) string {
	response := must(http.Get(base + "/_cat/indices/acta?h=store.size"))
	defer response.Body.Close()
	return strings.TrimSpace(string(must(io.ReadAll(response.Body))))
}

package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/testenv"
)

// benchWorkers harvests 200 slow loopback hosts with one worker and with four.
func benchWorkers() error {
	const (
		hosts, pages = 200, 40
		answerIn     = 400 * time.Millisecond
		concurrency  = "8"
	)
	var postgres testenv.Postgres
	defer postgres.Close()
	var served atomic.Int64
	delay := setting.Duration(time.Millisecond) // one request at a time to each host
	var sources []source.Source
	for range hosts {
		portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(answerIn)
			listPortal(pages)(w, r)
			if strings.HasPrefix(r.URL.Path, "/doc/") {
				served.Add(1)
			}
		}))
		defer portal.Close()
		source := source.Source{Start: setting.List{portal.URL + "/list/0"}, Delay: &delay}
		must(0, source.Normalize())
		sources = append(sources, source)
	}
	fmt.Println("| Workers | Pages per second | Against one |\n|---|---|---|")
	var single float64
	for _, n := range []int{1, 4} {
		database := must(postgres.NewDatabase())
		if err := beginRuns(database, sources); err != nil {
			return err
		}
		var workers []*exec.Cmd
		for range n {
			workers = append(workers, exec.Command(acta(), "worker", "--library", database, "--concurrency", concurrency))
			must(0, workers[len(workers)-1].Start())
		}
		const warmUp, window = 10 * time.Second, 40 * time.Second
		time.Sleep(warmUp)
		before := served.Load()
		time.Sleep(window)
		rate := float64(served.Load()-before) / window.Seconds()
		for _, worker := range workers {
			must(0, worker.Process.Signal(os.Interrupt))
			must(0, worker.Wait())
		}
		if n == 1 {
			single = rate
		}
		fmt.Printf("| %d | %.1f | %.2f× |\n", n, rate, rate/single)
	}
	return nil
}

// beginRuns opens a run of each source without taking part, so that only the workers fetch.
func beginRuns(database string, sources []source.Source) error {
	ctx := context.Background()
	lib, err := app.Open(ctx, &config.Config{Library: database, Sources: sources}, true)
	if err != nil {
		return err
	}
	defer lib.Close()
	for _, source := range must(lib.Sources(ctx)) {
		must(must(lib.Harvester(ctx)).Begin(ctx, source, harvest.Options{}))
	}
	return nil
}

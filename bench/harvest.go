package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/actalib/acta/internal/harvest"
)

// benchHarvest harvests one portal of real pages with Acta and with the Scrapy stack.
func benchHarvest() error {
	python, err := condaPython("scrapy", "python=3.12", "scrapy", "sumy", "numpy")
	if err != nil {
		return err
	}
	args := []string{shared("peers", "scrapy", "portal.py"), "0"}
	for _, set := range []string{"gov-zh", "portals-es-ru", "aeb", "daniel", "trafilatura"} {
		args = append(args, shared("corpora", set, "cases.jsonl"))
	}
	portal := exec.Command(python, args...)
	announced := bufio.NewScanner(must(portal.StdoutPipe()))
	if err := portal.Start(); err != nil {
		return err
	}
	defer func() { _, _ = portal.Process.Kill(), portal.Wait() }()
	announced.Scan()
	start := announced.Text()

	ours, report, err := runHarvest(scratch(), start)
	if err != nil {
		return err
	}
	rate := float64(report.Documents()) / ours.cpu.Seconds()
	fmt.Println("| Stack | Pages | CPU s | Pages per CPU-second | Peak MiB | Acta's lead |\n|---|---|---|---|---|---|")
	fmt.Printf("| Acta, everything on | %d | %.1f | %.0f | %d | |\n", report.Documents(), ours.cpu.Seconds(), rate, ours.peakMiB)
	for _, mode := range []string{"full", "bare"} {
		peer, err := measure(exec.Command(python, shared("peers", "scrapy", "spider.py"), mode, start, filepath.Join(scratch(), "pages.db")))
		if err != nil {
			return err
		}
		var pages float64
		if _, err := fmt.Fscan(strings.NewReader(peer.stdout), &pages); err != nil {
			return err
		}
		peerRate := pages / peer.cpu.Seconds()
		fmt.Printf("| Scrapy `%s` | %.0f | %.1f | %.0f | %d | %.1f× |\n", mode, pages, peer.cpu.Seconds(), peerRate, peer.peakMiB, rate/peerRate)
	}
	return nil
}

// runHarvest runs acta on one source.
func runHarvest(library string, args ...string) (usage, harvest.Report, error) {
	// Saved pages name their real sites' scripts. A proxy that has nothing keeps the harvest on this machine.
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()
	run := exec.Command(acta(), append([]string{"harvest", "--json", "--library", library}, args...)...)
	run.Env = append(os.Environ(), "HTTP_PROXY="+proxy.URL, "HTTPS_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
	var printed bytes.Buffer
	run.Stdout = &printed
	used, failure := measure(run) // a broken source fails, and has a report
	var output struct{ Sources []harvest.Report }
	if err := json.Unmarshal(printed.Bytes(), &output); err != nil {
		return used, harvest.Report{}, errors.Join(failure, err)
	}
	return used, output.Sources[0], nil
}

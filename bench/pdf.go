package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// pdfCopies is how often each PDF of the corpus is read.
const pdfCopies = 40

// benchPDF reads the same files with one acta and with one pdftotext at a time.
func benchPDF() error {
	var paths []string
	for _, path := range must(filepath.Glob(shared("corpora", "files", "*.pdf"))) {
		if !strings.Contains(path, "scan") {
			paths = append(paths, path)
		}
	}
	var small []string
	for range pdfCopies {
		small = append(small, paths...)
	}
	// About 2,000 real pages in one file.
	long := filepath.Join(scratch(), "long.pdf")
	var parts []string
	for range 72 {
		parts = append(parts, paths...)
	}
	if _, err := measure(exec.Command("pdfunite", append(parts, long)...)); err != nil {
		return err
	}
	if _, err := measure(exec.Command(acta(), "extract", paths[0])); err != nil { // fills the engine's cache
		return err
	}

	fmt.Println("| Input | Pages | Acta, pages/s | pdftotext, pages/s | Acta, pages/CPU-s | pdftotext, pages/CPU-s | Largest Acta process |\n|---|---|---|---|---|---|---|")
	for _, input := range []struct {
		name  string
		paths []string
	}{{fmt.Sprintf("%d files", len(small)), small}, {"one long file", []string{long}}} {
		var peer usage
		pages := 0
		var manifest bytes.Buffer
		for i, path := range input.paths {
			used, err := measure(exec.Command("pdftotext", path, "-"))
			if err != nil {
				return err
			}
			peer.wall, peer.cpu, pages = peer.wall+used.wall, peer.cpu+used.cpu, pages+strings.Count(used.stdout, "\f")
			manifest.Write(append(must(json.Marshal(map[string]string{"id": fmt.Sprint(i), "file": path})), '\n'))
		}
		cases := filepath.Join(scratch(), "cases.jsonl")
		if err := os.WriteFile(cases, manifest.Bytes(), 0o644); err != nil {
			return err
		}
		used, err := measure(exec.Command(acta(), "extract", "--manifest", cases))
		if err != nil {
			return err
		}
		if strings.Contains(used.stdout, `"error":`) {
			return fmt.Errorf("acta failed on a file of %s", input.name)
		}
		rate := func(d time.Duration) float64 { return float64(pages) / d.Seconds() }
		fmt.Printf("| %s | %d | %.0f | %.0f | %.0f | %.0f | %d MiB |\n", input.name, pages, rate(used.wall), rate(peer.wall), rate(used.cpu), rate(peer.cpu), used.peakMiB)
	}
	return nil
}

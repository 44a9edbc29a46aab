package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// shared returns an absolute path in the folder of corpora and peers beside the repository.
func shared(elements ...string) string {
	return must(filepath.Abs(filepath.Join(append([]string{"..", "..", "shared"}, elements...)...)))
}

// must ends the benchmark on a failure of the machine rather than of what is measured.
func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

var scratchFolders []string

// scratch returns a new folder that is removed when the benchmark ends.
func scratch() string {
	scratchFolders = append(scratchFolders, must(os.MkdirTemp("", "acta-bench-")))
	return scratchFolders[len(scratchFolders)-1]
}

func cleanUp() {
	for _, folder := range scratchFolders {
		if err := os.RemoveAll(folder); err != nil {
			log.Print(err)
		}
	}
	scratchFolders = nil
}

// cached returns a path that lasts from one run to the next.
func cached(name string) string {
	folder := filepath.Join(must(os.UserCacheDir()), "acta-bench")
	must(0, os.MkdirAll(folder, 0o755))
	return filepath.Join(folder, name)
}

// acta builds the binary under test, once.
var acta = sync.OnceValue(func() string {
	path := cached(strings.ReplaceAll(must(filepath.Abs("..")), string(filepath.Separator), "_") + ".acta")
	build := exec.Command("go", "build", "-o", path, "./cmd/acta")
	build.Dir = ".."
	must(measure(build))
	return path
})

// condaPython returns the Python of an environment with the given conda-forge packages, making it if need be.
func condaPython(name string, packages ...string) (string, error) {
	python := filepath.Join(cached(name), "bin", "python")
	if _, err := os.Stat(python); err == nil {
		return python, nil
	}
	_, err := measure(exec.Command("micromamba", append([]string{"create", "-y", "-q", "-p", cached(name), "-c", "conda-forge"}, packages...)...))
	return python, err
}

// usage is what a process cost, with the children that it waited for.
type usage struct {
	cpu, wall time.Duration
	peakMiB   int64
	// stdout is empty when the command had an output of its own.
	stdout string
}

func measure(cmd *exec.Cmd) (usage, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stderr = &stderr
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return usage{}, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	state := cmd.ProcessState
	return usage{state.UserTime() + state.SystemTime(), time.Since(began), state.SysUsage().(*syscall.Rusage).Maxrss >> 10, stdout.String()}, nil
}

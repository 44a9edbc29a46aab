// Package testenv finds the corpora and programs that some tests of extract
// need. A test that lacks one skips, except in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Corpus returns the folder of a corpus in "shared", which stands beside the repository.
func Corpus(t testing.TB, name string) string {
	t.Helper()
	_, file, _, _ := runtime.Caller(0)
	folder := filepath.Join(filepath.Dir(file), "../../../../shared/corpora", name)
	_, err := os.Stat(folder)
	require(t, err)
	return folder
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	require(t, err)
	return path
}

func require(t testing.TB, absence error) {
	t.Helper()
	switch {
	case absence == nil:
	case os.Getenv("CI") != "":
		t.Fatalf("CI must provide this: %v", absence)
	default:
		t.Skip(absence)
	}
}

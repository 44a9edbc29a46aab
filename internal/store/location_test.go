package store

import (
	"os"
	"path/filepath"
	"testing"
)

func TestCheckLocation(t *testing.T) {
	for location, valid := range map[string]bool{
		"": true, "libraries/2027": true, "postgres://acta:p%40ss@db/acta": true, "postgres:///acta?host=/run/postgresql&user=me@office": true,
		"postgres://acta:p@ss@db/acta": false, "postgres://acta:p/ss@db/acta": false, "mysql://db/acta": false, "host=db dbname=acta": false, "location.go": false,
	} {
		if err := CheckLocation(location); (err == nil) != valid {
			t.Errorf("%q: %v", location, err)
		}
	}
}

func TestANewLibraryIsItsOwnersAlone(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "above", "library")
	library, err := Open(t.Context(), folder, true)
	if err != nil {
		t.Fatal(err)
	}
	defer library.Close()
	for _, path := range []string{folder, filepath.Join(folder, DatabaseFile), filepath.Join(folder, DatabaseFile+"-wal")} {
		info, err := os.Stat(path)
		if err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

// Package register loads the names that texts are linked to, from Turtle, CSV, XLSX or a SPARQL endpoint.
package register

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/formats/table"
	"github.com/actalib/acta/internal/formats/textfile"
	"github.com/actalib/acta/lang"
)

// maxFile is the largest register file, in bytes.
const maxFile = 1 << 30

// turtleStart matches how a Turtle document begins, after any comments.
var turtleStart = pattern.New(`^(\s*#.*)*\s*(@prefix|@base|(?i:prefix|base)\s[^\n]*<|<\w+:|_:)`)

// Load reads the register at a file path or an endpoint's URL; "" gives a nil
// register, which links nothing. An endpoint's last good answer is kept in
// cacheDir, unless that is "", and stands in, with a logged warning, when it fails.
func Load(ctx context.Context, location, cacheDir string) (*lang.Register, error) {
	if location == "" {
		return nil, nil
	}
	load := readFile
	if strings.Contains(location, "://") {
		load = func(endpoint string) ([]lang.Entry, error) { return readEndpoint(ctx, endpoint, cacheDir) }
	}
	entries, err := load(location)
	if err != nil {
		return nil, err
	}
	for i := range entries {
		entries[i].Name = norm.NFC.String(entries[i].Name) // some systems save accents as marks of their own
	}
	return lang.NewRegister(entries), nil
}

func readFile(path string) ([]lang.Entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFile {
		return nil, fmt.Errorf("%s is larger than the limit of %d GiB", path, maxFile>>30)
	}
	entries, err := readEntries(bufio.NewReader(file), strings.ToLower(filepath.Ext(path)))
	if err == nil && len(entries) == 0 {
		err = errEmpty
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

func readEntries(content *bufio.Reader, extension string) ([]lang.Entry, error) {
	if table.IsWorkbook(content) {
		return readTable(content)
	}
	text, err := textfile.ReadAll(content, maxFile)
	switch {
	case err != nil:
		return nil, err
	case extension == ".ttl" || extension == ".nt" || turtleStart.MatchString(text):
		return readTurtle(text)
	}
	return readTable(bufio.NewReader(strings.NewReader(text)))
}

// errEmpty keeps a wrong file or an emptied store from stripping a library's links.
var errEmpty = errors.New("it names no person, organisation, place or post (docs/analysis.md lists the classes that are read)")

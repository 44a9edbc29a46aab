// Package corpus reads the labelled pages that the models are fitted to and tested on.
package corpus

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/actalib/acta/extract/engine"
)

// Case is one labelled page or file.
type Case struct {
	ID, File, URL string
	ContentType   string `json:"content_type"`
	// Labels is the case's whole row of JSON.
	Labels []byte `json:"-"`
}

// Read returns the cases of the corpus in a folder.
func Read(folder string) ([]Case, error) {
	rows, err := os.ReadFile(filepath.Join(folder, "cases.jsonl"))
	if err != nil {
		return nil, err
	}
	var cases []Case
	for row := range bytes.Lines(rows) {
		c := Case{Labels: row}
		if err := json.Unmarshal(row, &c); err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", folder, len(cases)+1, err)
		}
		c.File = filepath.Join(folder, c.File)
		cases = append(cases, c)
	}
	return cases, nil
}

// Load reads the case's file, and unpacks it.
func (c Case) Load() (engine.Input, error) {
	body, err := os.ReadFile(c.File)
	if err != nil {
		return engine.Input{}, err
	}
	return engine.Input{Body: body, URL: c.URL, ContentType: c.ContentType}.Unpacked()
}

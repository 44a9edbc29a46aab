// Package copies decides which records hold the same real document: those that
// differ only in spacing, punctuation and their sites' framing. It would rather
// keep two documents than lose one in a merge.
package copies

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
)

//go:embed cues.yaml
var cuesYAML []byte

// cueLists is cues.yaml, which explains the fields.
type cueLists struct {
	Forwarding, Credits, Notices, Doubtful []string
	Volatile, Tallies, Weather             []string
	Numerals                               string
}

var cues = sync.OnceValue(func() (lists cueLists) {
	if err := yaml.Unmarshal(cuesYAML, &lists); err != nil {
		panic(err) // the file is embedded, and every test loads it
	}
	return lists
})

// opening returns the cue that a text begins with, or "".
func opening(text string, list []string) string {
	i := slices.IndexFunc(list, func(cue string) bool { return strings.HasPrefix(text, cue) })
	if i < 0 {
		return ""
	}
	return list[i]
}

func containsCue(text string, list []string) bool {
	return slices.ContainsFunc(list, func(cue string) bool { return strings.Contains(text, cue) })
}

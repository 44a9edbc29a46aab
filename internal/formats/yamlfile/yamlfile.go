// Package yamlfile reads the YAML files that users write, up to where a parser can safely take them.
package yamlfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/actalib/acta/internal/formats/textfile"
)

const (
	// MaxBytes leaves room for tens of thousands of sources.
	MaxBytes = 8 << 20
	// MaxDepth matters because the parser's memory grows with the square of the nesting.
	MaxDepth = 64
	// MaxKeys matters because its time grows with the square of the keys of one mapping.
	MaxKeys   = 10_000
	maxValues = 2_000_000
)

// Read returns a file's text, with Unix line ends.
func Read(path string) (string, error) { return textfile.Read(path, MaxBytes) }

// Check refuses a text that is not UTF-8, is past the limits, or would be read otherwise than it was meant.
// An error gives the name and the line.
func Check(name, text string) error {
	if len(text) > MaxBytes {
		return fmt.Errorf("%s is larger than the limit of %d MiB", name, MaxBytes>>20)
	}
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) {
			return fmt.Errorf("%s, line %d is not UTF-8; save the file as UTF-8", name, i+1)
		}
	}
	tokens := lexer.Tokenize(text)
	for _, t := range tokens {
		if slip := slipIn(t); slip != "" {
			return fmt.Errorf("%s, line %d: %s", name, t.Position.Line, slip)
		}
	}
	if err := checkShape(name, tokens); err != nil {
		return err
	}
	return checkAliases(name, tokens)
}

// checkAliases refuses a text whose aliases stand for more than a whole file could hold.
func checkAliases(name string, tokens token.Tokens) error {
	if !slices.ContainsFunc(tokens, func(t *token.Token) bool { return t.Type == token.AliasType }) {
		return nil
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return nil //nolint:nilerr // the caller's own parse reports it
	}
	counter := &valueCounter{anchors: map[string]int{}}
	for _, document := range file.Docs {
		ast.Walk(counter, document)
	}
	if counter.values > maxValues {
		return fmt.Errorf("%s: its aliases expand past the limit of %d values", name, maxValues)
	}
	return nil
}

// valueCounter counts a tree's nodes, and for an alias those of its anchor.
type valueCounter struct {
	values  int
	anchors map[string]int
}

func (c *valueCounter) Visit(node ast.Node) ast.Visitor {
	c.values++
	if c.values > maxValues {
		return nil
	}
	switch node := node.(type) {
	case *ast.AnchorNode:
		before := c.values
		ast.Walk(c, node.Value)
		c.anchors[node.Name.String()] = c.values - before
		return nil
	case *ast.AliasNode:
		c.values += c.anchors[node.Value.String()]
	}
	return c
}

func checkShape(name string, tokens token.Tokens) error {
	// Nesting by indentation is bounded by the size; that by brackets, or by dashes on one line, is not.
	brackets, dashes, line := 0, 0, 0
	// keys counts those of the latest mapping at each indentation.
	keys := map[int]int{}
	for _, t := range tokens {
		if t.Position.Line != line {
			line, dashes = t.Position.Line, 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			dashes++
			delete(keys, t.Position.Column+len("- "))
		case token.MappingValueType:
			if t.Prev != nil && brackets == 0 {
				column := t.Prev.Position.Column
				maps.DeleteFunc(keys, func(deeper, _ int) bool { return deeper > column })
				keys[column]++
				if keys[column] > MaxKeys {
					return fmt.Errorf("%s, line %d: one mapping has more keys than the limit of %d", name, line, MaxKeys)
				}
			}
		}
		if brackets+dashes > MaxDepth {
			return fmt.Errorf("%s, line %d is nested past the limit of %d levels", name, line, MaxDepth)
		}
	}
	return nil
}

package app

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/actalib/acta/internal/formats/jsonrows"
	"github.com/actalib/acta/internal/refine/register"
	"github.com/actalib/acta/lang"
)

// Analyze reads texts as JSON lines, and writes a line of analysis for each. It links names to the register at a location, if any.
func Analyze(ctx context.Context, options lang.Options, registerLocation string, input io.Reader, output io.Writer) error {
	cacheDir, err := os.UserCacheDir()
	if err == nil { // without a home folder, nothing is cached
		cacheDir = filepath.Join(cacheDir, "acta")
	}
	options.Register, err = register.Load(ctx, registerLocation, cacheDir)
	if err != nil {
		return fmt.Errorf("register: %w", err)
	}
	return analyzeLines(ctx, lang.New(options), input, output)
}

type analyzedLine struct {
	json []byte
	err  error
}

// analyzeLines works on all cores, and writes the results in input order.
func analyzeLines(ctx context.Context, analyzer *lang.Analyzer, input io.Reader, output io.Writer) error {
	var broken, firstFailure error
	rows := func(yield func(jsonrows.Row) bool) {
		for row, err := range jsonrows.Read(input) {
			broken = err
			if err != nil || !yield(row) {
				return
			}
		}
	}
	for line := range InOrder(ctx, rows, func(row jsonrows.Row) analyzedLine { return analyzeLine(analyzer, row) }) {
		if _, err := output.Write(line.json); err != nil {
			return err
		}
		firstFailure = cmp.Or(firstFailure, line.err)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Join(firstFailure, broken)
}

func analyzeLine(analyzer *lang.Analyzer, row jsonrows.Row) analyzedLine {
	var in struct {
		ID    json.RawMessage `json:"id"`
		Title *string         `json:"title"`
		Text  *string         `json:"text"`
	}
	var out struct {
		ID json.RawMessage `json:"id,omitempty"`
		lang.Analysis
		Error string `json:"error,omitempty"`
	}
	err := row.Decode(&in)
	switch {
	case err != nil:
	case in.Text == nil && in.Title == nil:
		err = errors.New(`there is no "text"`)
	default:
		out.Analysis = analyzer.Analyze(*cmp.Or(in.Title, new(string)), *cmp.Or(in.Text, new(string)))
	}
	out.ID = in.ID
	if err != nil {
		err = fmt.Errorf("%s: %w", row.Place, err)
		out.Error = err.Error()
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err = errors.Join(err, encoder.Encode(out))
	return analyzedLine{encoded.Bytes(), err}
}

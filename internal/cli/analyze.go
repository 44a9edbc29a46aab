package cli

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

	"github.com/spf13/cobra"

	"github.com/actalib/acta/internal/formats/jsonrows"
	"github.com/actalib/acta/internal/refine/register"
	"github.com/actalib/acta/lang"
)

func analyzeCommand(*program) *cobra.Command {
	options := lang.Options{Lemmas: true, NamesAsWritten: true}
	var registerLocation string
	cmd := &cobra.Command{
		Use:   "analyze [FILE]",
		Short: "Find the language, lemmas, names, summary, keywords and sector of texts",
		Long: `Reads JSON lines with "id", "text" and optionally "title" from FILE or standard
input, and prints one line for each, in the same order. A line that cannot be
read gives a line with "error", and the rest go on.`,
		Example: `  echo '{"id": 1, "text": "El Gobierno de Aragón amplía el hospital de Alcañiz."}' | acta analyze
  acta analyze texts.jsonl --register entities.ttl`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.SummarySentences < 1 {
				return usagef("--sentences must be 1 or more")
			}
			input := cmd.InOrStdin()
			if len(args) == 1 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				input = file
			}
			cacheDir, err := os.UserCacheDir()
			if err == nil { // without a home folder, nothing is cached
				cacheDir = filepath.Join(cacheDir, "acta")
			}
			if options.Register, err = register.Load(cmd.Context(), registerLocation, cacheDir); err != nil {
				return fmt.Errorf("register: %w", err)
			}
			return analyzeLines(cmd.Context(), lang.New(options), input, cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&registerLocation, "register", "", "names to link: a Turtle, CSV or XLSX file, or a SPARQL endpoint's URL")
	cmd.Flags().IntVar(&options.SummarySentences, "sentences", 3, "most sentences in a summary")
	return cmd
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
			if broken = err; err != nil || !yield(row) {
				return
			}
		}
	}
	for line := range inOrder(ctx, rows, func(row jsonrows.Row) analyzedLine { return analyzeLine(analyzer, row) }) {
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
	if out.ID = in.ID; err != nil {
		err = fmt.Errorf("%s: %w", row.Place, err)
		out.Error = err.Error()
	}
	var encoded bytes.Buffer
	err = errors.Join(err, writeJSONLine(&encoded, out))
	return analyzedLine{encoded.Bytes(), err}
}

package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/app"
)

// extractFormats writes one result in each output format.
var extractFormats = map[string]func(io.Writer, *app.Extracted) error{
	"json":     func(w io.Writer, r *app.Extracted) error { return writeJSONLine(w, r.Document) },
	"markdown": writeMarkdown,
	"text":     writePlainText,
	"xml":      func(w io.Writer, r *app.Extracted) error { return app.WriteXML(w, &r.Document) },
}

func extractCommand(a *program) *cobra.Command {
	var base, manifestPath, rulesPath, format, charset string
	cmd := &cobra.Command{
		Use:   "extract FILE|URL...",
		Short: "Read pages and files into documents, with no library",
		Example: "  acta extract https://example.org/news/1.html\n" +
			"  acta extract saved.html --url https://example.org/news/1.html --format markdown\n" +
			"  acta extract --manifest cases.jsonl",
		RunE: func(cmd *cobra.Command, args []string) error {
			write := extractFormats[format]
			if write == nil {
				return usagef("unknown format %q: use json, markdown, text or xml", format)
			}
			if len(args) == 0 && manifestPath == "" {
				return usagef("name a file or URL, or give --manifest")
			}
			if err := checkCharset(charset); err != nil {
				return err
			}
			var rows []app.Input
			for _, arg := range args {
				rows = append(rows, app.Input{ID: arg, File: arg, URL: base})
			}
			if manifestPath != "" {
				listed, err := app.ReadManifest(manifestPath)
				if err != nil {
					return err
				}
				rows = append(rows, listed...)
			}
			inputs, err := a.inputs(args, rulesPath)
			if err != nil {
				return err
			}
			defer inputs.Close()
			inputs.Charset = charset
			if format == "xml" {
				fmt.Fprint(cmd.OutOrStdout(), app.XMLStart)
				defer fmt.Fprint(cmd.OutOrStdout(), app.XMLEnd)
			}
			warn := log.New(cmd.ErrOrStderr(), "", 0)
			return extractAll(cmd, warn, rows, format == "json", func(ctx context.Context, row app.Input, w io.Writer) error {
				result, err := inputs.Read(ctx, row)
				if err == nil {
					err = result.Incomplete()
				}
				if err != nil {
					return err
				}
				result.ID = row.ID
				if result.Obstacle != "" {
					warn.Printf("acta: %s: this looks like no content: %s", row.ID, result.Obstacle)
				}
				for _, problem := range result.Problems {
					warn.Printf("acta: %s: %v", row.ID, problem.Err)
				}
				return writeEach(w, result.Result, write)
			})
		},
	}
	cmd.Flags().StringVar(&base, "url", "", "the address that the files came from, for their relative links")
	cmd.Flags().StringVar(&manifestPath, "manifest", "", "JSON lines with id, file and optional url and content_type")
	cmd.Flags().StringVar(&rulesPath, "rules", "", "a rules file to apply on top of automatic extraction")
	cmd.Flags().StringVar(&format, "format", "json", "json, markdown, text or xml")
	addCharsetFlag(cmd, &charset)
	return cmd
}

// writeEach writes a result or, for a gazette's issue, each of its acts.
func writeEach(w io.Writer, result *app.Extracted, write func(io.Writer, *app.Extracted) error) error {
	if len(result.Acts) == 0 {
		return write(w, result)
	}
	for i, act := range result.Acts {
		part := &app.Extracted{}
		part.Document = act
		part.ID = engine.ActURL(result.ID, i+1)
		if err := write(w, part); err != nil {
			return err
		}
	}
	return nil
}

// extractAll runs one on every core and prints the outputs in the rows' order.
// It fails only when no row gave anything.
func extractAll(cmd *cobra.Command, warn *log.Logger, rows []app.Input, asJSON bool, one func(context.Context, app.Input, io.Writer) error) error {
	type outcome struct {
		id     string
		output bytes.Buffer
		err    error
	}
	// Each page leaves a megabyte of garbage and little that lives. Untouched
	// ballast costs no memory, and keeps the collector from running every few pages.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	ctx, out := cmd.Context(), bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
	count, failed := 0, 0
	for o := range app.InOrder(ctx, slices.Values(rows), func(row app.Input) *outcome {
		o := &outcome{id: row.ID}
		o.err = one(ctx, row, &o.output)
		return o
	}) {
		count++
		if o.err != nil {
			failed++
			warn.Printf("acta: %s: %v", o.id, o.err)
			o.output.Reset()
			if asJSON {
				_ = writeJSONLine(&o.output, map[string]string{"id": o.id, "error": o.err.Error()}) // strings into a buffer cannot fail
			}
		} else if !asJSON && count-failed > 1 {
			_ = out.WriteByte('\n') // the writer keeps its error for the next call
		}
		if _, err := o.output.WriteTo(out); err != nil {
			return err
		}
	}
	if err := errors.Join(out.Flush(), ctx.Err()); err != nil || failed < len(rows) || failed == 0 {
		return err
	}
	return errors.New("no input could be read")
}

func writeJSONLine(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func writeMarkdown(w io.Writer, r *app.Extracted) error {
	var out strings.Builder
	if r.Title != "" {
		out.WriteString("# " + engine.EscapeMarkdown(r.Title) + "\n\n")
	}
	if r.PageType != document.List || len(r.Items) == 0 {
		out.WriteString(r.Markdown())
	} else {
		for _, item := range r.Items {
			out.WriteString(strings.TrimSpace("- "+engine.MarkdownLink(item.Title, item.URL)+" "+item.Date) + "\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func writePlainText(w io.Writer, r *app.Extracted) error {
	lines := []string{r.Text}
	if r.PageType == document.List && len(r.Items) > 0 {
		lines = nil
		for _, item := range r.Items {
			lines = append(lines, item.Date+"\t"+item.Title+"\t"+item.URL)
		}
	}
	_, err := fmt.Fprintln(w, strings.TrimSpace(r.Title+"\n\n"+strings.Join(lines, "\n")))
	return err
}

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
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/content"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/manifest"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
)

// extractFormats writes one result in each output format.
var extractFormats = map[string]func(io.Writer, *extract.Result) error{
	"json":     func(w io.Writer, r *extract.Result) error { return writeJSONLine(w, r.Document) },
	"markdown": writeMarkdown,
	"text":     writePlainText,
}

func extractCommand(a *app) *cobra.Command {
	var base, manifestPath, format string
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
			var rows []manifest.Row
			for _, arg := range args {
				rows = append(rows, manifest.Row{ID: arg, File: arg, URL: base})
			}
			if manifestPath != "" {
				listed, err := manifest.Read(manifestPath)
				if err != nil {
					return err
				}
				rows = append(rows, listed...)
			}
			cfg, err := a.config()
			if err != nil {
				return err
			}
			extractor, err := extract.New(extract.Options{Attributes: cfg.Attributes})
			if err != nil {
				return usageError{err}
			}
			fetcher, err := client(cfg, slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !isURL(arg) }))
			if err != nil {
				return err
			}
			defer fetcher.Close()
			defer reader.StopProcesses()
			pages, err := reader.New(extractor, config.Source{})
			if err != nil {
				return err
			}
			warn := log.New(cmd.ErrOrStderr(), "", 0)
			return extractAll(cmd, warn, rows, format == "json", func(ctx context.Context, row manifest.Row, w io.Writer) error {
				in, err := loadInput(ctx, fetcher, row)
				if err != nil {
					return err
				}
				var load reader.Loader
				if isURL(row.File) {
					load = func(ctx context.Context, request raw.Request) (*raw.Response, error) {
						return fetcher.Do(ctx, request, nil, fetch.Policy{})
					}
				}
				result, err := pages.ReadAlone(ctx, in, load)
				if err != nil {
					return err
				}
				if result.ID = row.ID; result.Obstacle != "" {
					warn.Printf("acta: %s: this looks like no content: %s", row.ID, result.Obstacle)
				}
				for _, problem := range result.Problems {
					warn.Printf("acta: %s: %v", row.ID, problem.Err)
				}
				return write(w, result.Result)
			})
		},
	}
	cmd.Flags().StringVar(&base, "url", "", "the address that the files came from, for their relative links")
	cmd.Flags().StringVar(&manifestPath, "manifest", "", "JSON lines with id, file and optional url and content_type")
	cmd.Flags().StringVar(&format, "format", "json", "json, markdown, text or xml")
	return cmd
}

func isURL(arg string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(arg), "://")
	return found && (scheme == "http" || scheme == "https")
}

// loadInput fetches an address that the operator typed, or reads a file.
func loadInput(ctx context.Context, fetcher *fetch.Client, row manifest.Row) (extract.Input, error) {
	if !isURL(row.File) {
		return row.Load()
	}
	response, err := fetcher.Get(ctx, row.File)
	if err != nil {
		return extract.Input{}, err
	}
	return extract.Input{Body: response.Body, URL: response.URL, ContentType: response.ContentType(), Fetched: response.Time}, nil
}

// extractAll runs one on every core and prints the outputs in the rows' order.
// It fails only when no row gave anything.
func extractAll(cmd *cobra.Command, warn *log.Logger, rows []manifest.Row, asJSON bool, one func(context.Context, manifest.Row, io.Writer) error) error {
	type outcome struct {
		output bytes.Buffer
		err    error
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	// Each page leaves a megabyte of garbage and little that lives. Untouched
	// ballast costs no memory, and keeps the collector from running every few pages.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	pending := make(chan chan *outcome, 8*cap(cores))
	go func() {
		defer close(pending)
		for _, row := range rows {
			done := make(chan *outcome, 1)
			select {
			case pending <- done:
			case <-ctx.Done():
				return
			}
			cores <- struct{}{}
			go func() {
				var o outcome
				o.err = one(ctx, row, &o.output)
				<-cores
				done <- &o
			}()
		}
	}()

	out := bufio.NewWriter(cmd.OutOrStdout())
	count, failed := 0, 0
	for done := range pending {
		o, id := <-done, rows[count].ID
		if count++; o.err != nil {
			failed++
			warn.Printf("acta: %s: %v", id, o.err)
			if o.output.Reset(); asJSON {
				_ = writeJSONLine(&o.output, map[string]string{"id": id, "error": o.err.Error()}) // strings into a buffer cannot fail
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

func writeMarkdown(w io.Writer, r *extract.Result) error {
	var out strings.Builder
	if r.Title != "" {
		out.WriteString("# " + content.Escape(r.Title) + "\n\n")
	}
	if r.PageType != document.List || len(r.Items) == 0 {
		out.WriteString(r.Markdown())
	} else {
		for _, item := range r.Items {
			out.WriteString(strings.TrimSpace("- "+content.Link(item.Title, item.URL)+" "+item.Date) + "\n")
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func writePlainText(w io.Writer, r *extract.Result) error {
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

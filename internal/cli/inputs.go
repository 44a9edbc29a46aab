package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/formats/manifest"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/source"
)

// inputs reads the files and URLs of a command that needs no library.
type inputs struct {
	*reader.Reader
	fetcher *fetch.Client
}

// inputs checks the configuration and the rules file, if one is named, before any request.
func (a *program) inputs(args []string, rulesPath string) (*inputs, error) {
	cfg, err := a.config()
	if err != nil {
		return nil, err
	}
	extractor, err := extraction.New(extract.Options{Attributes: cfg.Attributes})
	source := source.Source{Rules: rulesPath}
	if err == nil && rulesPath != "" {
		_, source.RulesText, err = rules.Load(rulesPath)
	}
	if err != nil {
		return nil, usageError{err}
	}
	pages, err := reader.New(extractor, source)
	if err != nil {
		return nil, err
	}
	fetcher, err := client(cfg, slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !isURL(arg) }))
	return &inputs{pages, fetcher}, err
}

func (i *inputs) close() {
	reader.StopProcesses()
	i.fetcher.Close()
}

func (i *inputs) read(ctx context.Context, row manifest.Row) (*reader.Reading, error) {
	in, err := loadInput(ctx, i.fetcher, row)
	if err != nil {
		return nil, err
	}
	var load reader.Loader
	if isURL(row.File) {
		load = func(ctx context.Context, request raw.Request) (*raw.Response, error) {
			return i.fetcher.Do(ctx, request, nil, fetch.Policy{})
		}
	}
	return i.ReadAlone(ctx, in, load)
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

package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/formats/manifest"
	"github.com/actalib/acta/internal/importer"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/source"
)

// Input is a file or URL to read, as a line of a manifest names it.
type Input = manifest.Row

// Extracted is what was read from one.
type Extracted = extraction.Result

// ReadManifest reads a manifest's lines.
func ReadManifest(path string) ([]Input, error) { return manifest.Read(path) }

// Inputs reads the files and URLs of a command that needs no library.
type Inputs struct {
	*reader.Reader
	// Charset is that of the inputs that are not UTF-8 and name none.
	Charset string
	fetcher *fetch.Client
}

// OpenInputs checks the rules file, if one is named, before any request. The URLs among args may be private addresses.
func OpenInputs(cfg *Config, args []string, rulesPath string) (*Inputs, error) {
	extractor, err := extraction.New(extract.Options{Attributes: cfg.Attributes})
	src := source.Source{Rules: rulesPath}
	if err == nil && rulesPath != "" {
		_, src.RulesText, err = rules.Load(rulesPath)
	}
	if err != nil {
		return nil, mistake{err}
	}
	pages, err := reader.New(extractor, src)
	if err != nil {
		return nil, err
	}
	urls := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !isURL(arg) })
	fetcher, err := fetch.New(FetchOptions(cfg, urls))
	return &Inputs{Reader: pages, fetcher: fetcher}, err
}

// Close releases the fetcher and the helper processes.
func (i *Inputs) Close() {
	reader.StopProcesses()
	i.fetcher.Close()
}

// Read extracts one input.
func (i *Inputs) Read(ctx context.Context, row manifest.Row) (*reader.Reading, error) {
	in, err := i.Load(ctx, row)
	if err != nil {
		return nil, err
	}
	var load reader.Loader
	if isURL(row.File) {
		load = func(ctx context.Context, request raw.Request) (*raw.Response, error) {
			return i.fetcher.Do(ctx, request, nil, fetch.Policy{})
		}
	}
	if i.Charset != "" {
		in.ContentType = engine.AssumeCharset(in.Body, cmp.Or(in.ContentType, importer.TypeOfText(in.Body)), i.Charset)
	}
	reading, err := i.ReadAlone(ctx, in, load)
	return reading, adviseCharset(err)
}

func isURL(arg string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(arg), "://")
	return found && (scheme == "http" || scheme == "https")
}

// Load fetches an address that the operator typed, or reads a file.
func (i *Inputs) Load(ctx context.Context, row manifest.Row) (extract.Input, error) {
	if !isURL(row.File) {
		return row.Load()
	}
	response, err := i.fetcher.Get(ctx, row.File)
	if err != nil {
		return extract.Input{}, err
	}
	return extract.Input{Body: response.Body, URL: response.URL, ContentType: response.ContentType(), Fetched: response.Time}, nil
}

// Package export writes a library's documents in other programs' formats.
package export

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/formats/rdf"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
)

// Library is what an export reads.
type Library struct {
	Config *config.Config
	Store  *store.Store
	Search *search.Engine
}

// Format is one way of writing documents.
type Format struct {
	Name      string
	Extension string
	MediaType string
	open      func(ctx context.Context, out io.Writer, library Library) (writer, error)
}

// writer takes documents one by one; close completes the output.
type writer interface {
	write(p *record.Published) error
	close() error
}

// Formats lists every format, the default first.
var Formats = []Format{
	{"jsonl", ".jsonl", "application/jsonl", openJSONLines},
	{"csv", ".csv", "text/csv; charset=utf-8", openCSV},
	{"xlsx", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", openXLSX},
	{"xml", ".xml", "application/xml", openXML},
	rdfFormat(rdf.Turtle),
	rdfFormat(rdf.NTriples),
	rdfFormat(rdf.JSONLD),
	{"warc", ".warc", "application/warc", openWARC},
}

// FormatNamed returns the format with a name.
func FormatNamed(name string) (Format, error) {
	if at := slices.IndexFunc(Formats, func(f Format) bool { return strings.EqualFold(f.Name, name) }); at >= 0 {
		return Formats[at], nil
	}
	return Format{}, fmt.Errorf("unknown format %q; choose among %s", name, strings.Join(FormatNames(), ", "))
}

// foreignExtensions promise a format that Acta does not write.
var foreignExtensions = strings.Fields(".xls .ods .tsv .pdf .doc .docx .html .htm .md .rdf .nq .sql .db .sqlite .parquet .zip .zst .xz .bz2")

// FormatOfFile returns the format that a file's extension stands for, or else the default.
func FormatOfFile(path string) (Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if slices.Contains(foreignExtensions, extension) {
		return Format{}, fmt.Errorf("no format ends in %s; choose among %s, by the extension or with --format", extension, strings.Join(FormatNames(), ", "))
	}
	return Formats[max(0, slices.IndexFunc(Formats, func(f Format) bool { return f.Extension == extension }))], nil
}

// FormatNames lists the formats' names.
func FormatNames() []string {
	names := make([]string, len(Formats))
	for i, format := range Formats {
		names[i] = format.Name
	}
	return names
}

// Write streams the documents that a query finds.
func (f Format) Write(ctx context.Context, out io.Writer, library Library, query search.Query) error {
	ctx, done := context.WithCancel(ctx) // a writer cleans up when its context ends
	defer done()
	buffered := bufio.NewWriterSize(out, 64<<10)
	w, err := f.open(ctx, buffered, library)
	if err != nil {
		return err
	}
	if err := library.Search.Each(ctx, query, w.write); err != nil {
		return err
	}
	if err := w.close(); err != nil {
		return err
	}
	return buffered.Flush()
}

type jsonLines struct{ *json.Encoder }

func openJSONLines(_ context.Context, out io.Writer, _ Library) (writer, error) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return jsonLines{encoder}, nil
}

func (j jsonLines) write(p *record.Published) error { return j.Encode(&p.Doc) }
func (jsonLines) close() error                      { return nil }

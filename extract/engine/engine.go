// Package engine is the extraction behind package extract, with all that Acta's
// harvester needs beyond a document: where a page leads, its parsed tree, and
// the tools to read that tree.
//
// It is not part of the public API, and any release may change it. It is
// exported only because Go lets no code outside extract import extract/internal.
package engine

import (
	"fmt"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Options adapts an Extractor. The zero value is ready to use.
type Options struct {
	// Attributes maps a key to the names that mean it. It extends a built-in
	// key such as "number", or adds a new one.
	Attributes map[string][]string
}

// Extractor reads pages. It is cheap to make and safe for concurrent use.
type Extractor struct {
	names fields.Names
	// template is nil for pages that are read each by itself.
	template *Template
}

// New returns an Extractor, or an error that names a faulty option.
func New(options Options) (*Extractor, error) {
	for key, names := range options.Attributes {
		for _, name := range names {
			if key == "" || lexicon.Fold(name) == "" {
				return nil, fmt.Errorf("attribute %q: the key and the name %q must both have letters", key, name)
			}
		}
	}
	return &Extractor{names: fields.NewNames(options.Attributes)}, nil
}

// Extract reads one response or saved file.
func (e *Extractor) Extract(in Input) (_ *Reading, err error) {
	in, err = in.Unpacked()
	if err != nil {
		return nil, err
	}
	if files.Is(in.Body, in.ContentType) && !isJSON(in.Body) {
		return e.readFile(in)
	}
	if result, err := e.readData(in); result != nil || err != nil {
		return result, err
	}
	p, err := page.Parse(in.Body, in.URL, in.ContentType)
	if err != nil {
		return nil, err
	}
	return e.readPage(p, in), nil
}

// ExtractText reads the fields of a plain text that has one paragraph a line.
// An empty title is taken from the first lines. The text is returned as given.
func (e *Extractor) ExtractText(title, text string) document.Document {
	d := document.Document{Title: strings.TrimSpace(title), Text: text, PageType: document.Detail}
	d.Lang = lexicon.Language(d.Title+"\n"+lexicon.Head(text, 1500), "")
	fields.ReadText(&d, e.names)
	return d
}

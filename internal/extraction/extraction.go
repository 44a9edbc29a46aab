// Package extraction applies a source's rules to what automatic extraction
// finds in a page.
package extraction

import (
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/files"
)

// Result is the automatic reading of an input, with what rules add to it.
type Result struct {
	engine.Reading
	Ruled
}

// Extractor reads inputs into Results, to which Result.With applies rules.
type Extractor struct {
	*engine.Extractor
}

// New returns an Extractor, or an error that names a faulty option.
func New(options engine.Options) (*Extractor, error) {
	automatic, err := engine.New(options)
	if err != nil {
		return nil, err
	}
	return &Extractor{automatic}, nil
}

// Extract reads one response or saved file.
func (e *Extractor) Extract(in engine.Input) (*Result, error) {
	reading, err := e.Extractor.Extract(in)
	if err != nil {
		return nil, err
	}
	return &Result{Reading: *reading}, nil
}

// ExtractFile reads the fields of a file whose content the caller has read.
func (e *Extractor) ExtractFile(in engine.Input, content *files.Content) *Result {
	return &Result{Reading: *e.Extractor.ExtractFile(in, content)}
}

// Under returns the Extractor for the pages of a site that has a template.
func (e *Extractor) Under(template *engine.Template) *Extractor {
	return &Extractor{e.Extractor.Under(template)}
}

// Package extract turns a web page or a file into a document with no
// site-specific rules: its type, title, dates, issuer, number, attributes, main
// text and attachments or, for a list, its items and next page.
//
// It is pure: it reads the bytes that it is given, and uses no network.
package extract

import (
	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

// Options adapts an Extractor. The zero value is ready to use. Its Attributes
// maps a key, such as "number" or one of your own, to the names that mean it.
type Options = engine.Options

// Input is one response or saved file: its Body and, where they are known, its
// URL, its ContentType, when it was Fetched, and the row that Listed it.
type Input = engine.Input

// Obstacle names a page that answers 200 without giving the content.
type Obstacle = engine.Obstacle

// The obstacles.
const (
	NotFound  = engine.NotFound
	ErrorPage = engine.ErrorPage
	LoginWall = engine.LoginWall
	Challenge = engine.Challenge
	Shell     = engine.Shell
)

// Result is the Document that an input holds.
type Result struct {
	document.Document
	// Site is the name that the site gives itself.
	Site string
	// Obstacle is set when the page stands in the place of the content asked for.
	Obstacle Obstacle
	// Acts holds one document for each act, when the input is a gazette's issue with several.
	Acts []document.Document
	// Cut is set when a feed breaks off, and Items holds only the rows before the break.
	Cut error

	reading engine.Reading
}

// Markdown returns the main content, without the title, with its headings,
// lists, tables and links.
func (r *Result) Markdown() string {
	reading := r.reading
	reading.Document = r.Document
	return reading.Markdown()
}

// Extractor reads pages and files. It is cheap to make and safe for concurrent use.
type Extractor struct {
	engine engine.Extractor
}

// New returns an Extractor, or an error that names a faulty option.
func New(options Options) (*Extractor, error) {
	inner, err := engine.New(options)
	if err != nil {
		return nil, err
	}
	return &Extractor{engine: *inner}, nil
}

// Extract reads one response or saved file.
func (e *Extractor) Extract(in Input) (*Result, error) {
	reading, err := e.engine.Extract(in)
	if err != nil {
		return nil, err
	}
	return &Result{
		Document: reading.Document,
		Site:     reading.Site,
		Obstacle: reading.Obstacle,
		Acts:     reading.Acts,
		Cut:      reading.Cut,
		reading:  *reading,
	}, nil
}

// ExtractText reads the fields of a plain text that has one paragraph a line.
// An empty title is taken from the first lines. The text is returned as given.
func (e *Extractor) ExtractText(title, text string) document.Document {
	return e.engine.ExtractText(title, text)
}

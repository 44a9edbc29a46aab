package files

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
)

const (
	maxDepth = 1000
	maxXML   = 128 << 20 // bytes of one document
)

// element is an open XML element. Namespaces are ignored: no format read here
// uses one local name for two things in one place.
type element struct {
	name   string
	attrs  []xml.Attr
	parent *element
	// skip, set by a visitor's open, passes over the element's content and its close.
	skip bool
}

func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) integer(name string) int {
	n, _ := strconv.Atoi(e.attr(name))
	return n
}

func (e *element) number(name string) float64 {
	n, _ := strconv.ParseFloat(e.attr(name), 64)
	return n
}

// visitor receives a document in order. Any of its functions may be nil.
type visitor struct {
	open  func(*element)
	text  func(in *element, text []byte)
	close func(*element)
}

func (s *source) walk(part string, v visitor) error {
	data, err := s.part(part)
	if err != nil {
		return err
	}
	return walk(data, v)
}

func walk(data []byte, v visitor) error {
	if len(data) > maxXML {
		overLimit("it holds an XML part of more than %d MiB", maxXML>>20)
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return walkUTF16(data, v)
	}
	return walkDecoded(bytes.NewReader(data), charset.NewReaderLabel, v)
}

// walkUTF16 decodes first, because encoding/xml cannot read a UTF-16 declaration.
func walkUTF16(data []byte, v visitor) error {
	decoded, err := charset.NewReader(bytes.NewReader(data), "")
	if err != nil {
		return corrupt("%v", err)
	}
	return walkDecoded(decoded, func(_ string, r io.Reader) (io.Reader, error) { return r, nil }, v)
}

func walkDecoded(r io.Reader, decode func(string, io.Reader) (io.Reader, error), v visitor) error {
	decoder := xml.NewDecoder(r)
	decoder.Strict, decoder.Entity, decoder.CharsetReader = false, xml.HTMLEntity, decode
	current, depth, skipping := &element{}, 0, 0
	for {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && depth+skipping == 0:
			return nil
		case err != nil:
			return damaged(err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if skipping > 0 {
				skipping++
				continue
			}
			// A Fallback repeats the Choice before it, for older programs.
			e := &element{name: t.Name.Local, attrs: t.Attr, parent: current, skip: t.Name.Local == "Fallback"}
			if v.open != nil {
				v.open(e)
			}
			if e.skip {
				skipping = 1
				continue
			}
			current = e
			depth++
			if depth > maxDepth {
				overLimit("its XML nests deeper than %d", maxDepth)
			}
		case xml.EndElement:
			if skipping > 0 {
				skipping--
			} else if depth > 0 {
				if v.close != nil {
					v.close(current)
				}
				current, depth = current.parent, depth-1
			}
		case xml.CharData:
			if skipping == 0 && v.text != nil {
				v.text(current, t)
			}
		}
	}
}

// values returns an attribute of every element of a name, or its text when attr is empty.
func (s *source) values(part, name, attr string) ([]string, error) {
	var found []string
	err := s.walk(part, visitor{
		open: func(e *element) {
			if e.name == name && attr != "" {
				found = append(found, e.attr(attr))
			}
		},
		text: func(in *element, text []byte) {
			if in.name == name && attr == "" {
				found = append(found, strings.TrimSpace(string(text)))
			}
		},
	})
	return found, err
}

// flow turns running text and table cells into lines: a paragraph a line, and a
// row a line unless a cell has several paragraphs, as in a table used for layout.
type flow struct {
	out  *reading
	line []byte
	rows int // open table rows
	// broken is a paragraph end inside a cell, which the cell's end takes back.
	broken bool
}

func (f *flow) write(text string) {
	if f.broken && strings.TrimSpace(text) != "" {
		f.flush()
	}
	if len(f.line) > MaxText {
		overLimit("it holds more than %d MiB of text", MaxText>>20)
	}
	f.line = append(f.line, text...)
}

func (f *flow) endParagraph() {
	if f.rows == 0 {
		f.flush()
		return
	}
	cellHasText := len(f.line) > 0 && f.line[len(f.line)-1] != '\t'
	f.broken = f.broken || cellHasText
}

func (f *flow) endCell() {
	f.broken = false
	f.line = append(f.line, '\t')
}

func (f *flow) startRow() {
	f.flush()
	f.rows++
}

func (f *flow) endRow() {
	f.rows = max(0, f.rows-1)
	f.flush()
}

func (f *flow) flush() {
	f.out.paragraph(string(f.line))
	f.line, f.broken = f.line[:0], false
}

// role is what an element means for the text.
type role int

const (
	inline role = iota
	hidden
	block
	tableRow
	tableCell
	tab
	space
	lineBreak
)

// vocabulary describes an XML format that holds running text.
type vocabulary struct {
	roles map[string]role
	// textIn, if set, is the only element whose characters are text; they are
	// kept exactly. Otherwise all characters are, with white space collapsed.
	textIn string
}

// visitor returns the visitor that pours a document of this vocabulary into f.
func (v vocabulary) visitor(f *flow) visitor {
	return visitor{
		open: func(e *element) {
			switch v.roles[e.name] {
			case hidden:
				e.skip = true
			case block:
				f.endParagraph()
			case tableRow:
				f.startRow()
			case tab:
				f.write("\t")
			case space:
				f.write(" ")
			case lineBreak:
				f.write("\n")
			}
		},
		text: func(in *element, text []byte) {
			if v.textIn == "" {
				f.write(collapse(string(text)))
			} else if in.name == v.textIn {
				f.write(string(text))
			}
		},
		close: func(e *element) {
			switch v.roles[e.name] {
			case block:
				f.endParagraph()
			case tableRow:
				f.endRow()
			case tableCell:
				f.endCell()
			}
		},
	}
}

func (v vocabulary) read(out *reading, data []byte) error {
	f := &flow{out: out}
	defer f.flush()
	return walk(data, v.visitor(f))
}

func (v vocabulary) readPart(s *source, part string) error {
	data, err := s.part(part)
	if err != nil {
		return err
	}
	return v.read(s.reading, data)
}

func collapse(text string) string {
	var out strings.Builder
	blank := false
	for i := range len(text) {
		c := text[i]
		was := blank
		blank = c == ' ' || c == '\n' || c == '\r' || c == '\t'
		if !blank {
			out.WriteByte(c)
		} else if !was {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

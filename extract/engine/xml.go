package engine

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/xmltree"
)

// XMLView is the tree that rules see in an input.
type XMLView struct {
	Root *html.Node
	// Prefixes holds the namespaces that an XML input declares.
	Prefixes map[string]string
	// source is the input, when that is well-formed XML.
	source []byte
}

// XML returns the XML view of HTML, XML or JSON.
func XML(in Input) (*XMLView, error) {
	in, err := in.Unpacked()
	if err != nil {
		return nil, err
	}
	body := in.Body
	if len(body) > page.MaxBytes {
		return nil, page.ErrTooLarge
	}
	if value, garbled, isJSON := jsonOf(in); garbled {
		return nil, page.ErrCharset
	} else if isJSON {
		root, err := xmltree.FromJSON(value)
		return &XMLView{Root: root}, err
	}
	if xmltree.Is(body) {
		parsed, err := xmltree.Parse(body, in.ContentType)
		if err != nil {
			return nil, err
		}
		if parsed.Garbled {
			return nil, page.ErrCharset
		}
		view := &XMLView{Root: parsed.Root, Prefixes: parsed.Prefixes}
		// An encoding that only the server named would be lost on the way.
		if parsed.Fault == nil && utf8.Valid(body) == declaresUTF8(body) {
			view.source = body
		}
		if xmltree.Top(parsed.Root) != nil {
			return view, nil
		}
	}
	if files.Is(body, in.ContentType) && bytes.IndexByte(body, 0) >= 0 || bytes.HasPrefix(body, []byte("%PDF-")) {
		return nil, errors.New("not HTML, XML or JSON; 'acta extract --format xml' reads other files")
	}
	p, err := page.Parse(body, in.URL, in.ContentType)
	if err != nil {
		return nil, err
	}
	return &XMLView{Root: p.Root}, nil
}

// Bytes returns the view as well-formed XML: the input itself, if it was that.
func (v *XMLView) Bytes() []byte {
	if v.source != nil {
		return v.source
	}
	return []byte(xmltree.Declaration + xmltree.Markup(v.Root) + "\n")
}

// declaresUTF8 reports whether an XML document names UTF-8, or no encoding, which means the same.
func declaresUTF8(body []byte) bool {
	const declaration = 200 // bytes
	head := bytes.ToLower(body[:min(len(body), declaration)])
	return !bytes.Contains(head, []byte("encoding")) || bytes.Contains(head, []byte("utf-8"))
}

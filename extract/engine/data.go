package engine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/decode"
	"github.com/actalib/acta/extract/internal/feeds"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/records"
	"github.com/actalib/acta/extract/internal/xmltree"
)

func isJSON(body []byte) bool {
	_, ok := xmltree.JSON(body)
	return ok
}

// jsonOf returns the input's JSON in UTF-8, if that is what it is.
func jsonOf(in Input) (value gjson.Result, garbled, ok bool) {
	value, ok = xmltree.JSON(in.Body)
	if !ok || utf8.Valid(in.Body) {
		return value, false, ok
	}
	text, unsure := decode.Text(in.Body, in.ContentType)
	value, ok = xmltree.JSON([]byte(text))
	return value, unsure && decode.Garbled(text), ok
}

// readData reads XML or JSON, and returns nil for anything else.
func (e *Extractor) readData(in Input) (*Reading, error) {
	if len(in.Body) > page.MaxBytes {
		return nil, page.ErrTooLarge
	}
	r, isFeed := &Reading{}, false
	value, garbled, ok := jsonOf(in)
	if ok {
		root, err := xmltree.FromJSON(value)
		if err != nil {
			return nil, err
		}
		r.Document, isFeed = feeds.FromJSON(value, in.URL)
		r.Data, r.IsJSON, r.MediaType = root, true, cmp.Or(r.MediaType, "application/json")
	} else if xmltree.Is(in.Body) {
		parsed, err := xmltree.Parse(in.Body, in.ContentType)
		if err != nil {
			return nil, err
		}
		r.Document, isFeed = feeds.FromXML(parsed.Root, in.URL)
		if parsed.Cut && len(r.Items) == 0 {
			return nil, errors.New("the XML is cut short or broken: " + parsed.Fault.Error())
		} else if parsed.Cut { // the last row may be half of one
			r.Items, r.Cut = r.Items[:len(r.Items)-1], fmt.Errorf("the XML breaks off after %d rows: %w", len(r.Items)-1, parsed.Fault)
		}
		r.Data, r.MediaType, garbled = parsed.Root, cmp.Or(r.MediaType, "application/xml"), parsed.Garbled
	} else {
		return nil, nil
	}
	text := linesOf(r.Data)
	r.URL, r.IsFeed, r.Lang = in.URL, isFeed, lexicon.Language(lexicon.Head(text, 3000), r.Lang)
	r.Calendar.Now = in.Fetched
	if isFeed {
		return r, nil
	}
	list := records.Find(in.Body, records.Options{Base: in.URL, ContentType: in.ContentType})
	r.PageType, r.Items, r.Next = document.List, list.Items, list.Next
	if len(r.Items) < 2 {
		if garbled { // a list is still worth its addresses
			return nil, page.ErrCharset
		}
		r.PageType, r.Items, r.Next, r.Title, r.Text = document.Detail, nil, "", in.Listed.Title, text
	}
	return r, nil
}

// linesOf returns a tree's texts, one a line.
func linesOf(root *html.Node) string {
	var lines []byte
	for n := range root.Descendants() {
		if n.Type != html.TextNode {
			continue
		}
		if line := page.Squeeze(n.Data); line != "" {
			lines = append(append(lines, line...), '\n')
		}
	}
	return string(bytes.TrimSpace(lines))
}

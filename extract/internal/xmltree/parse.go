// Package xmltree is the XML view of a page. It reads XML into the same kind of
// tree as HTML, writes any such tree as well-formed XML, and runs XPath 1.0 on it.
//
// In a tree read from XML, an element's Data and an attribute's Key are the
// names as written, Namespace is the namespace's URI, and a processing
// instruction is an html.RawNode.
package xmltree

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/decode"
	"github.com/actalib/acta/extract/pattern"
)

// The limits on one document.
const (
	MaxDepth = 512
	// MaxParts is the most tags, attributes and values of XML or JSON.
	MaxParts = 3_000_000
	// MaxPrefixes is the most namespaces in force at one element.
	MaxPrefixes = 256
	// MaxExpansion is the most bytes that its own entities may stand for.
	MaxExpansion = 8 << 20
)

// The refusals of a document that is over a limit.
var (
	ErrTooDeep      = fmt.Errorf("the XML nests deeper than the limit of %d elements", MaxDepth)
	ErrTooManyParts = fmt.Errorf("the data has more tags, attributes and values than the limit of %d", MaxParts)
	ErrPrefixes     = fmt.Errorf("the XML declares more namespaces than the limit of %d", MaxPrefixes)
	ErrEntities     = fmt.Errorf("the XML's entities expand past the limit of %d MB", MaxExpansion>>20)
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// Document is parsed XML.
type Document struct {
	Root *html.Node
	// Fault is the first breach of well-formedness that parsing mended, or nil.
	Fault error
	// Cut is set when the document ends inside an element.
	Cut bool
	// Garbled is set when the document is in a charset that nothing names, so that its texts are lost.
	Garbled bool
	// Prefixes holds the namespace that each prefix was first declared with.
	Prefixes map[string]string
}

var (
	entityDefinition = pattern.New(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)`)
	entityReference  = pattern.New(`&[^\s&;<]+;`)
	strayMarkup      = pattern.New(`(?s)<!\[CDATA\[.*?\]\]>|<!--.*?-->|<\?xml\s[^>]*>|<[^\pL/!?_]|\]\]>|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcefBCEF]|1[[:xdigit:]]));`)
)

// Is reports whether a body is XML other than XHTML.
func Is(body []byte) bool {
	head := body[:min(len(body), 8<<10)]
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		head = bytes.ReplaceAll(head[2:], []byte{0}, nil)
	}
	head = bytes.TrimLeft(head, "\ufeff \t\r\n")
	if !bytes.HasPrefix(head, []byte("<")) {
		return false
	}
	declared := bytes.HasPrefix(head, []byte("<?xml"))
	for z := html.NewTokenizer(bytes.NewReader(head)); ; {
		switch z.Next() {
		case html.ErrorToken:
			return declared
		case html.DoctypeToken:
			return !bytes.HasPrefix(bytes.ToLower(z.Text()), []byte("html"))
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := z.TagName()
			if tag := atom.Lookup(name); tag != 0 {
				return declared && tag != atom.Html && tag != atom.Head && tag != atom.Body && tag != atom.Meta
			}
			if declared || slices.Contains([]string{"rss", "feed", "rdf:rdf", "urlset", "sitemapindex"}, string(name)) {
				return true
			}
			d, err := Parse(body, "")
			return err == nil && d.Fault == nil
		}
	}
}

// Parse reads XML, and mends the faults that real feeds have: a bare & or <,
// HTML's entities, control characters and unclosed tags. It never loads an
// external entity, which stands for nothing. The server's header may be empty.
func Parse(body []byte, contentType string) (*Document, error) {
	text, unsure := decode.Text(body, contentType)
	if err := CheckParts(text); err != nil {
		return nil, err
	}
	entities, err := entitiesOf(text)
	if err != nil {
		return nil, err
	}
	d, err := build(text, entities, true)
	garbled := unsure && decode.Garbled(text)
	if err == nil {
		d.Garbled = garbled
	}
	if err != nil || d.Fault == nil {
		return d, err
	}
	fault := d.Fault
	lenient := maps.Clone(xml.HTMLEntity)
	maps.Copy(lenient, entities)
	d, err = build(mend(text), lenient, false)
	if err == nil {
		d.Fault, d.Garbled = fault, garbled
	}
	return d, err
}

// CheckParts refuses XML or JSON whose tree would fill the memory. It counts the signs that start a part, without parsing.
func CheckParts[Text string | []byte](data Text) error {
	if len(data) <= MaxParts {
		return nil
	}
	parts := 0
	for i := range len(data) {
		switch data[i] {
		case '<', '=', '{', '[', ',':
			parts++
		}
	}
	if parts > MaxParts {
		return ErrTooManyParts
	}
	return nil
}

// entitiesOf expands the entities that a document defines, within MaxExpansion for all their uses.
func entitiesOf(text string) (map[string]string, error) {
	entities, budget := map[string]string{}, MaxExpansion
	if !strings.Contains(text, "<!ENTITY") {
		return entities, nil
	}
	expand := func(reference string) string {
		value, defined := entities[reference[1:len(reference)-1]]
		if !defined {
			return html.UnescapeString(reference)
		}
		budget -= len(value)
		if budget < 0 {
			return ""
		}
		return value
	}
	for _, m := range entityDefinition.FindAllStringSubmatch(text, -1) {
		entities[m[1]] = entityReference.ReplaceAllStringFunc(m[2]+m[3], expand)
	}
	for _, reference := range entityReference.FindAllString(text, -1) {
		expand(reference)
	}
	if budget < 0 {
		return nil, ErrEntities
	}
	return entities, nil
}

// mend escapes or drops what encoding/xml refuses even when it is not strict.
func mend(text string) string {
	return strayMarkup.ReplaceAllStringFunc(legal(text), func(stray string) string {
		switch {
		case strings.HasPrefix(stray, "<![CDATA["):
			return stray
		case strings.HasPrefix(stray, "<!--"):
			return comment(stray[4 : len(stray)-3])
		case stray[0] == '&', strings.HasPrefix(stray, "<?"):
			return ""
		}
		return html.EscapeString(stray)
	})
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// builder grows a tree from tokens.
type builder struct {
	Document
	open *html.Node
	// scopes holds the namespaces in force at the document and at each open element.
	scopes []map[string]string
}

func build(text string, entities map[string]string, strict bool) (*Document, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict, decoder.Entity = strict, entities
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	b := builder{Document: Document{Root: &html.Node{Type: html.DocumentNode}, Prefixes: map[string]string{}}, scopes: []map[string]string{{"xml": xmlNamespace}}}
	b.open = b.Root
	for !strict || b.Fault == nil {
		offset := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil {
			b.Cut = b.open != b.Root
			if !errors.Is(err, io.EOF) {
				b.Fault = err
			} else if b.Cut || Top(b.Root) == nil {
				b.Fault = io.ErrUnexpectedEOF
			}
			break
		}
		switch t := token.(type) {
		case xml.StartElement:
			b.start(t)
			if len(b.scopes)-1 > MaxDepth {
				return nil, ErrTooDeep
			} else if len(b.scopes[len(b.scopes)-1]) > MaxPrefixes {
				return nil, ErrPrefixes
			}
		case xml.EndElement:
			b.end(qualified(t.Name))
		case xml.CharData:
			b.text(string(t))
		case xml.Comment:
			b.open.AppendChild(&html.Node{Type: html.CommentNode, Data: string(t)})
		case xml.ProcInst:
			if !strings.EqualFold(t.Target, "xml") {
				b.open.AppendChild(&html.Node{Type: html.RawNode, Data: t.Target + " " + string(t.Inst)})
			} else if offset > 0 {
				b.Fault = errors.New("the XML declaration is not at the start")
			}
		}
	}
	return &b.Document, nil
}

func (b *builder) start(t xml.StartElement) {
	if b.open == b.Root && Top(b.Root) != nil {
		b.Fault, b.open, b.scopes = errors.New("there is more than one top element"), Top(b.Root), append(b.scopes, b.scopes[0])
	}
	n, scope := &html.Node{Type: html.ElementNode, Data: qualified(t.Name)}, b.scopes[len(b.scopes)-1]
	inherited := true
	for _, a := range t.Attr {
		if prefix, declares := declaredPrefix(qualified(a.Name)); declares {
			if inherited {
				scope, inherited = maps.Clone(scope), false
			}
			scope[prefix], b.Prefixes[prefix] = a.Value, cmp.Or(b.Prefixes[prefix], a.Value)
		}
	}
	for _, a := range t.Attr {
		attribute := html.Attribute{Key: qualified(a.Name), Val: a.Value}
		if a.Name.Space != "" {
			attribute.Namespace = scope[a.Name.Space]
		}
		n.Attr = append(n.Attr, attribute)
	}
	n.Namespace = scope[t.Name.Space]
	b.open.AppendChild(n)
	b.open, b.scopes = n, append(b.scopes, scope)
}

// declaredPrefix returns the prefix that an attribute declares; it is empty for the default namespace.
func declaredPrefix(key string) (prefix string, declares bool) {
	first, prefix, _ := strings.Cut(key, ":")
	return prefix, first == "xmlns"
}

func (b *builder) end(name string) {
	if b.open.Data != name {
		b.Fault = fmt.Errorf("</%s> does not close the open element", name)
	}
	for n, depth := b.open, len(b.scopes)-1; n != b.Root; n, depth = n.Parent, depth-1 {
		if strings.EqualFold(n.Data, name) {
			b.open, b.scopes = n.Parent, b.scopes[:depth]
			return
		}
	}
}

func (b *builder) text(text string) {
	const cheapToJoin = 4 << 10
	switch last := b.open.LastChild; {
	case b.open == b.Root:
		if strings.TrimSpace(text) != "" {
			b.Fault = errors.New("there is text outside the top element")
		}
	case last != nil && last.Type == html.TextNode && len(last.Data) < cheapToJoin:
		last.Data += text
	default:
		b.open.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	}
}

// Top returns a document's top element, or nil.
func Top(root *html.Node) *html.Node {
	for n := range root.ChildNodes() {
		if n.Type == html.ElementNode {
			return n
		}
	}
	return nil
}

// Text returns all the text in a node, as XPath's string() does.
func Text(n *html.Node) string {
	switch {
	case n.Type == html.RawNode:
		_, instruction, _ := strings.Cut(n.Data, " ")
		return instruction
	case n.Type == html.TextNode, n.Type == html.CommentNode:
		return n.Data
	case n.FirstChild != nil && n.FirstChild == n.LastChild && n.FirstChild.Type == html.TextNode:
		return n.FirstChild.Data
	}
	var text strings.Builder
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			text.WriteString(d.Data)
		}
	}
	return text.String()
}

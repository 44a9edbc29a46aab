package page

import (
	"cmp"
	"fmt"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/decode"
)

// The limits on one page. Memory goes with the parts, of which a small page can have many.
const (
	MaxBytes = 64 << 20
	// MaxParts counts elements, attributes, texts and lines.
	MaxParts = 2_000_000
)

// The refusals of a page.
var (
	ErrTooLarge     = fmt.Errorf("the page is larger than the limit of %d MB", MaxBytes>>20)
	ErrTooManyParts = fmt.Errorf("the page has more elements, attributes, texts and lines than the limit of %d", MaxParts)
	// ErrCharset is for a page that would come out garbled.
	ErrCharset = decode.ErrCharset
)

// Parse decodes and parses a page. The address and the server's Content-Type
// header may be empty.
func Parse(body []byte, address, contentType string) (*Page, error) {
	if len(body) > MaxBytes {
		return nil, ErrTooLarge
	}
	text, unsure := decode.Text(body, contentType)
	root, err := buildTree(text)
	if err != nil {
		return nil, err
	}
	p := FromTree(root, address)
	p.encodeQuery = decode.QueryEncoder(body, contentType)
	if unsure && decode.Garbled(p.Text) {
		return nil, ErrCharset
	}
	return p, nil
}

// FromTree lays out a tree that is already parsed.
func FromTree(root *html.Node, address string) *Page {
	p := &Page{Root: root, URL: strings.TrimSpace(address)}
	layOut(p)
	if p.URL == "" {
		if declared := cmp.Or(savedFrom(root), p.FindMeta("link:canonical", "og:url").Content); strings.HasPrefix(declared, "http") {
			p.URL = declared
		}
	}
	p.setBase(p.URL)
	p.setBase(p.Resolve(p.FindMeta("base").Content))
	return p
}

func (p *Page) setBase(address string) {
	if address == "" {
		return
	}
	if base, err := whatwg.Parse(address); err == nil {
		p.base = base
	}
}

// savedFrom returns the address that a browser's "Save as" notes before the head: <!-- saved from url=(0020)https://example.org/ -->.
func savedFrom(root *html.Node) string {
	for n := range root.Descendants() {
		if note, found := strings.CutPrefix(strings.TrimSpace(n.Data), "saved from url=("); found && n.Type == html.CommentNode {
			if _, address, _ := strings.Cut(note, ")"); strings.HasPrefix(address, "http") {
				return address
			}
		}
		if n.DataAtom == atom.Body {
			break
		}
	}
	return ""
}

// At returns an empty page at an address, to resolve the links of a reply that is not HTML.
func At(address string) *Page { return FromTree(&html.Node{Type: html.DocumentNode}, address) }

package page

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// MaxBytes is the size of the largest page that Parse accepts.
const MaxBytes = 64 << 20

// ErrTooLarge is returned for a page of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("the page is larger than the limit of %d MB", MaxBytes>>20)

var charsetMeta = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<meta[^<>]+charset`) })

// Parse decodes and parses a page. The address and the server's Content-Type
// header may be empty.
func Parse(body []byte, address, contentType string) (*Page, error) {
	if len(body) > MaxBytes {
		return nil, ErrTooLarge
	}
	// UTF-8 needs no decoding, whatever a page that was saved again still declares.
	if valid := utf8.Valid(body); !valid && isDamagedUTF8(body) {
		body = bytes.ToValidUTF8(body, []byte("\ufffd"))
	} else if !valid {
		encoding, name, _ := charset.DetermineEncoding(body, contentType)
		// These two are what servers say by default. The page's own word counts for more, however far down it stands.
		if meta := charsetMeta().FindIndex(body); meta != nil && (name == "utf-8" || name == "windows-1252") {
			encoding, _, _ = charset.DetermineEncoding(body[meta[0]:], "")
		}
		var err error
		if body, err = encoding.NewDecoder().Bytes(body); err != nil {
			return nil, fmt.Errorf("decode page: %w", err)
		}
	}
	return FromTree(buildTree(strings.TrimPrefix(string(body), "\ufeff")), address), nil
}

// isDamagedUTF8 reports whether few of the characters beyond ASCII are broken, as when a teaser was cut by bytes.
func isDamagedUTF8(body []byte) bool {
	whole, broken := 0, 0
	for _, r := range string(body) {
		if r == utf8.RuneError {
			broken++
		} else if r >= utf8.RuneSelf {
			whole++
		}
	}
	return whole > 4*broken
}

// FromTree lays out a tree that is already parsed.
func FromTree(root *html.Node, address string) *Page {
	p := &Page{Root: root, URL: strings.TrimSpace(address)}
	layOut(p)
	if p.URL == "" {
		if declared := p.FindMeta("link:canonical", "og:url").Content; strings.HasPrefix(declared, "http") {
			p.URL = declared
		}
	}
	if base, err := whatwg.Parse(p.URL); err == nil {
		p.base = base
	}
	if base, err := whatwg.Parse(p.Resolve(p.FindMeta("base").Content)); err == nil {
		p.base = base
	}
	return p
}

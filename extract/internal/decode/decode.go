// Package decode turns what a server sent into text, for every reader of pages, data, scripts and plain files.
//
// It departs from charset.NewReader where that garbles real pages: they name their
// charset beyond the first kilobyte, or are UTF-8 under the name of another.
package decode

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/actalib/acta/extract/pattern"
)

// ErrCharset refuses a text that would come out garbled.
var ErrCharset = errors.New("the text is not UTF-8 and does not name its charset; save it as UTF-8, or name the charset")

var declaration = pattern.New(`(?i)<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w:.-]+)`)

// Charset returns the name of a body's charset. Its own word counts for more than a server's default.
func Charset(body []byte, contentType string) string {
	_, name, _ := charset.DetermineEncoding(body, contentType)
	if declared := declaration.Regexp().FindSubmatch(body); declared != nil && isDefault(name) {
		// A declaration that can be read as ASCII is not in UTF-16.
		if _, own := charset.Lookup(string(declared[1])); own != "" && !strings.HasPrefix(own, "utf-16") {
			return own
		}
	}
	return name
}

// Assume returns a content type that names a charset, for a body that is not UTF-8 and names none.
func Assume(body []byte, contentType, name string) string {
	if name == "" || utf8.Valid(body) || !isDefault(Charset(body, contentType)) {
		return contentType
	}
	mediaType, _, _ := strings.Cut(contentType, ";")
	return cmp.Or(mediaType, "text/html") + "; charset=" + name
}

// QueryEncoder returns what encodes the queries of a page's links, which the URL standard
// has in the page's own charset. It leaves those of a page in UTF-8 alone.
func QueryEncoder(body []byte, contentType string) func(query string) string {
	isUTF8 := sync.OnceValue(func() bool { return utf8.Valid(body) })
	return func(query string) string {
		if isUTF8() {
			return query
		}
		encoding, _ := charset.Lookup(Charset(body, contentType))
		encoded, _ := encoding.NewEncoder().String(query) // what it lacks becomes a character reference, as in a browser
		var escaped strings.Builder
		for _, b := range []byte(encoded) {
			if b < utf8.RuneSelf {
				escaped.WriteByte(b)
			} else {
				fmt.Fprintf(&escaped, "%%%02X", b)
			}
		}
		return escaped.String()
	}
}

func isDefault(name string) bool { return name == "utf-8" || name == "windows-1252" }

// Text returns a body as UTF-8. When it is unsure, nothing but a default named the charset, and the text may be Garbled.
func Text(body []byte, contentType string) (text string, unsure bool) {
	text = string(body)
	if utf8.Valid(body) {
		return strings.TrimPrefix(text, "\ufeff"), false
	}
	if isDamagedUTF8(text) {
		return strings.TrimPrefix(strings.ToValidUTF8(text, "\ufffd"), "\ufeff"), false
	}
	encoding, name := charset.Lookup(Charset(body, contentType))
	text, _ = encoding.NewDecoder().String(text) // bad bytes become U+FFFD
	return strings.TrimPrefix(text, "\ufeff"), isDefault(name)
}

// isDamagedUTF8 reports whether few of the characters beyond ASCII are broken, as when a teaser was cut by bytes.
func isDamagedUTF8(text string) bool {
	whole, broken := 0, 0
	for _, r := range text {
		if r == utf8.RuneError {
			broken++
		} else if r >= utf8.RuneSelf {
			whole++
		}
	}
	return whole > 4*broken
}

// Garbled reports whether an unsure text is not Western: most of its accents stand in runs, as misread Chinese or Russian does.
func Garbled(text string) bool {
	const fewWords = 12
	accents, inRuns, last := 0, 0, rune(0)
	for _, r := range text {
		if r >= utf8.RuneSelf && (r != last || r == utf8.RuneError) { // a line of dashes is no run
			accents++
			if last >= utf8.RuneSelf {
				inRuns++
			}
		}
		last = r
	}
	return inRuns > max(accents/2, fewWords)
}

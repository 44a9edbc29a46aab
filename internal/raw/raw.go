// Package raw defines the requests and responses of the raw layer, from which
// everything else in a library can be rebuilt with no network.
package raw

import (
	"crypto/sha256"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Request asks for one resource.
type Request struct {
	// Method is empty for GET.
	Method string `json:"method,omitempty"`
	URL    string `json:"url"`
	// Header holds the request's own headers, such as Content-Type or a page's token.
	Header http.Header `json:"header,omitempty"`
	Body   string      `json:"body,omitempty"`
	// From is the page that links to the resource or asks for it. Some servers answer no other.
	From string `json:"from,omitempty"`
	// ByScript is set when that page's script makes the request, rather than a visitor's click.
	ByScript bool `json:"by_script,omitempty"`
}

// IsGet reports whether the request only asks for its URL.
func (r Request) IsGet() bool { return r.Method == "" || r.Method == http.MethodGet }

// Key names the request in the raw layer: its URL, with the body of a POST.
func (r Request) Key() string {
	if r.IsGet() {
		return r.URL
	}
	return r.URL + "#post:" + r.Body
}

// Cookie is a name and a value as a server wrote them.
type Cookie struct{ Name, Value string }

// Via says how a response was obtained.
type Via string

// The ways in.
const (
	// Fetched is a server's reply, as received or as read from a WARC file.
	Fetched Via = "fetched"
	// Imported is a Document as JSON, from a file that the user gave.
	Imported Via = "imported"
	// File is a document as the user gave it, such as a PDF.
	File Via = "file"
	// Derived is Acta's own work that is slow to repeat: a rendered page, the
	// text of a scan, or the request found behind a list.
	Derived Via = "derived"
)

// Response is one reply, never edited.
type Response struct {
	// ID is zero until the response is stored.
	ID int64
	// Key is the request's Key, and URL is where its redirects ended.
	Key    string
	URL    string
	Via    Via
	Status int
	Header http.Header
	Body   []byte
	Time   time.Time
	// Sum is the body's SHA-256; Hash fills it in.
	Sum []byte
	// Cookies are those that the fetcher holds for the URL, for a browser to show the page's scripts. They are never stored.
	Cookies []Cookie
}

// Capture names the response that a request had at some time.
type Capture struct {
	Key  string
	Time time.Time
}

// Hash identifies the body.
func (r *Response) Hash() []byte {
	if r.Sum == nil {
		sum := sha256.Sum256(r.Body)
		r.Sum = sum[:]
	}
	return r.Sum
}

// ContentType returns the server's header.
func (r *Response) ContentType() string {
	return r.Header.Get("Content-Type")
}

// FileName returns the name that the server gives a file, or "".
func (r *Response) FileName() string {
	disposition := r.Header.Get("Content-Disposition")
	_, parameters, err := mime.ParseMediaType(disposition)
	name := parameters["filename"]
	if err != nil { // such as a name with spaces or Chinese characters, and no quotes
		_, name, _ = strings.Cut(disposition, "filename=")
	}
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if !utf8.ValidString(name) {
		return ""
	}
	return strings.Trim(name, `"; `)
}

// Validated reports whether Last-Modified can stand in a conditional request. A page served in the
// second of its last edit may be edited again within that second (RFC 9110, 8.8.2.2), one dated ahead
// would pass for unchanged until then, and a date cannot tell a page from the data at the same address.
func (r *Response) Validated() bool {
	modified, err := http.ParseTime(r.Header.Get("Last-Modified"))
	served, unknown := http.ParseTime(r.Header.Get("Date"))
	return err == nil && (unknown != nil || modified.Before(served)) &&
		!slices.ContainsFunc(Tokens(r.Header, "Vary"), func(name string) bool { return name == "*" || name == "x-requested-with" })
}

// Package weburl gives each web address one spelling, and says which addresses
// belong to one site.
package weburl

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/actalib/acta/extract/pattern"
)

// MaxLength is the longest address that Acta follows, and the longest that a sitemap may hold.
const MaxLength = 2048

// ErrTooLong refuses an address beyond MaxLength.
var ErrTooLong = fmt.Errorf("the address is over the limit of %d characters", MaxLength)

var (
	parser = whatwg.NewParser(whatwg.WithPercentEncodeSinglePercentSign())
	// A short "session_id" is a council's sitting on some portals, so only a long one counts as a visitor's.
	noiseParameter = pattern.New(`(?i)^(?:(?:utm_\w+|gclid|dclid|fbclid|yclid|ysclid|msclkid|igshid|mc_[ce]id|_ga|_gl|_openstat|spm|[mp][tk]m?_campaign|` +
		`jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken)(?:=|$)|(?:sessid|session_?id)=.{16})`)
	// A fragment that is a path names a page of a site that is built by scripts.
	route       = pattern.New(`^!?/[^#]+$`)
	pathSession = pattern.New(`(?i);jsessionid=[^/;]*|/\(S\([0-9a-z]{24}\)\)`)
)

// Canonical returns an http(s) address as a browser reads it, without its
// credentials, its tracking or session parameters, and a fragment that is no script's route.
func Canonical(address string) (string, error) {
	u, err := parser.Parse(address)
	if err != nil || u.Scheme() != "http" && u.Scheme() != "https" {
		return "", fmt.Errorf("%q is not a web address: it must start with http:// or https://", address)
	}
	path := u.Pathname()
	if strings.ContainsAny(path, ";(") {
		path = pathSession.ReplaceAllString(path, "")
	}
	canonical := u.Scheme() + "://" + u.Host() + path
	kept := slices.DeleteFunc(strings.Split(u.Query(), "&"), func(p string) bool { return p == "" || noiseParameter.MatchString(p) })
	if len(kept) > 0 {
		canonical += "?" + strings.Join(kept, "&")
	}
	if route.MatchString(u.Fragment()) {
		canonical += "#" + u.Fragment()
	}
	if len(canonical) > MaxLength {
		return "", fmt.Errorf("%.80s…: %w", canonical, ErrTooLong)
	}
	return canonical, nil
}

// Resolve returns the address that a Location header or link leads to from base, without credentials.
func Resolve(base, reference string) (string, error) {
	u, err := parser.ParseRef(base, escapeInvalid(reference))
	if err != nil {
		return "", fmt.Errorf("%q is not a web address", reference)
	}
	u.SetUsername("") // credentials would be sent, and stored with the response
	u.SetPassword("")
	return u.Href(true), nil
}

// escapeInvalid keeps the bytes of a header that is not UTF-8, such as a path in GBK.
func escapeInvalid(reference string) string {
	if utf8.ValidString(reference) {
		return reference
	}
	var escaped strings.Builder
	for _, b := range []byte(reference) {
		if b < utf8.RuneSelf {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, "%%%02X", b)
		}
	}
	return escaped.String()
}

// Served returns what a server is asked for: an address without its route.
func Served(address string) string {
	served, _, _ := strings.Cut(address, "#")
	return served
}

// Host returns the host of an address, with the port if it names one.
func Host(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Host
}

// Origin returns the scheme, host and port of an address.
func Origin(address string) string {
	scheme, _, _ := strings.Cut(address, "://")
	return scheme + "://" + Host(address)
}

var frontPage = pattern.New(`(?i)^https?://[^/]+/?(?:(?:index|default|home)\.\w+)?$`)

// IsRoot reports whether an address is a site's front page.
func IsRoot(address string) bool {
	return frontPage.MatchString(address)
}

// A short "key" is a search's word or a section's id on many portals.
var keyParameter = pattern.New(`(?i)([?&](?:[\w-]*(?:token|secret|password|passwd)|(?:api|app|access|auth)[-_]?key)=)[\w.~%+/=-]+|([?&](?:key|auth)=)[\w-]{16,}`)

// HideKeys blanks the keys, tokens and passwords in the queries of the addresses that a text names.
func HideKeys(text string) string {
	if !strings.Contains(text, "=") {
		return text
	}
	return keyParameter.ReplaceAllString(text, "${1}${2}hidden")
}

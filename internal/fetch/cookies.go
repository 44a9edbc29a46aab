package fetch

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/actalib/acta/internal/raw"
)

// jar keeps cookies as browsers do. The standard jar drops names and values that RFC 6265 forbids servers to
// send, such as JSON, and browsers return them all the same. So they are kept escaped, and sent back as they came.
type jar struct{ escaped *cookiejar.Jar }

func newJar() (jar, error) {
	escaped, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	return jar{escaped}, err
}

// take keeps the cookies that a reply sets.
func (j jar) take(u *url.URL, reply http.Header) {
	for _, line := range reply.Values("Set-Cookie") {
		pair, attributes, _ := strings.Cut(line, ";")
		name, value, _ := strings.Cut(pair, "=")
		escaped := url.QueryEscape(strings.TrimSpace(name)) + "=" + url.QueryEscape(strings.TrimSpace(value))
		if cookie, err := http.ParseSetCookie(escaped + ";" + attributes); err == nil {
			j.escaped.SetCookies(u, []*http.Cookie{cookie})
		}
	}
}

// at returns the cookies for an address.
func (j jar) at(address string) []raw.Cookie {
	u, err := url.Parse(address)
	if err != nil {
		return nil
	}
	var cookies []raw.Cookie
	for _, cookie := range j.escaped.Cookies(u) {
		name, _ := url.QueryUnescape(cookie.Name) // take escaped both
		value, _ := url.QueryUnescape(cookie.Value)
		cookies = append(cookies, raw.Cookie{Name: name, Value: value})
	}
	return cookies
}

// addTo gives a request its cookies, beside those that it has of its own.
func (j jar) addTo(request *http.Request) {
	own := request.Header.Get("Cookie")
	all := own
	for _, cookie := range j.at(request.URL.String()) {
		if !strings.Contains("; "+own, "; "+cookie.Name+"=") {
			all += "; " + cookie.Name + "=" + cookie.Value
		}
	}
	if all != "" {
		request.Header.Set("Cookie", strings.TrimPrefix(all, "; "))
	}
}

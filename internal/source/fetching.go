package source

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/charset"
	"golang.org/x/net/http/httpguts"

	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/weburl"
)

// reservedHeaders are the fetcher's own: it always names itself, and frames its own messages.
var reservedHeaders = []string{"User-Agent", "Host", "Accept-Encoding", "Content-Length", "Transfer-Encoding", "Connection"}

// CheckCharset refuses a name that is neither empty nor a charset's.
func CheckCharset(name string) error {
	encoding, _ := charset.Lookup(name)
	if encoding == nil && name != "" {
		return fmt.Errorf("%q is not a charset such as gbk or windows-1251", name)
	}
	return nil
}

// normalizeFetching checks the settings that say what is fetched, and how.
func (s *Source) normalizeFetching() (err error) {
	if s.Since != "" {
		s.Since, err = ParseDay(s.Since)
		if err != nil {
			return setting.Faultf("since", "%v", err)
		}
	}
	if err := CheckCharset(s.Charset); err != nil {
		return setting.Faultf("charset", "%v", err)
	}
	for name, value := range s.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return setting.Faultf("headers", "the name or the value of %q has a character that a header cannot hold", name)
		}
		if slices.Contains(reservedHeaders, http.CanonicalHeaderKey(name)) {
			return setting.Faultf("headers", "Acta sets %s itself", name)
		}
	}
	for _, part := range s.Within {
		if err := weburl.CheckPart(part); err != nil {
			return setting.Faultf("within", "%v", err)
		}
	}
	return nil
}

// dayLayouts all put the year first, since 01/02/2024 is another day in each country.
var dayLayouts = []string{"2006-1-2", "2006/1/2", "2006.1.2", "2006年1月2日", "20060102", "2006-1", "2006", time.RFC3339}

// ParseDay returns a day as YYYY-MM-DD. A year or a month stands for its first day.
func ParseDay(text string) (string, error) {
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return day.Format(time.DateOnly), nil
		}
	}
	return "", fmt.Errorf("%q is not a day such as 2024-01-31; write the year first", text)
}

// HeaderFor returns the source's own headers for a request, which go to no other hosts than those that the operator named.
func (s *Source) HeaderFor(address string) http.Header {
	if len(s.Headers) == 0 || !s.isOwnHost(address) {
		return nil
	}
	header := http.Header{}
	for name, value := range s.Headers {
		header.Set(name, value)
	}
	return header
}

func (s *Source) isOwnHost(address string) bool {
	isSecure := func(address string) bool { return strings.HasPrefix(address, "https:") }
	for _, start := range s.Start {
		if weburl.SiteName(start) == weburl.SiteName(address) && (isSecure(address) || !isSecure(start)) {
			return true
		}
	}
	return weburl.NewScope(nil, s.Hosts).Contains(address)
}

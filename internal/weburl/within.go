package weburl

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Within is a list of hosts ("news.example.org"), paths ("/policies/") or both ("example.org/policies/").
type Within []string

// Contains reports whether an address lies in one of the parts. An empty list contains every address.
func (w Within) Contains(address string) bool {
	if len(w) == 0 {
		return true
	}
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	target, _ := url.PathUnescape(u.RequestURI()) // a path that cannot be unescaped is in no part
	return slices.ContainsFunc(w, func(part string) bool {
		host, path := splitPart(part)
		onHost := host == "" || NewScope(nil, []string{host}).Contains(address)
		return onHost && isUnder(target, path)
	})
}

// isUnder takes whole segments: /news holds /news/1 and /news?page=2, but not /newsletter.
func isUnder(target, path string) bool {
	rest, ok := strings.CutPrefix(target, strings.TrimSuffix(path, "/"))
	return ok && (rest == "" || strings.ContainsAny(rest[:1], "/?.&"))
}

func splitPart(part string) (host, path string) {
	if _, rest, ok := strings.Cut(part, "://"); ok {
		part = rest
	}
	host, path, _ = strings.Cut(strings.TrimSpace(part), "/")
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	return host, "/" + strings.TrimSuffix(path, "*")
}

// CheckPart refuses a member of Within that is neither a host nor a path.
func CheckPart(part string) error {
	host, _ := splitPart(part)
	if host != "" && !strings.ContainsAny(host, ".:") && host != "localhost" {
		return fmt.Errorf("%q is neither a host nor a path; a path starts with /", part)
	}
	return nil
}

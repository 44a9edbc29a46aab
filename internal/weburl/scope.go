package weburl

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Scope is the part of the web that a source may visit.
type Scope struct {
	domains []string
}

// NewScope covers the registered domains of the start addresses, and the extra
// hosts with their subdomains.
func NewScope(starts, hosts []string) Scope {
	var s Scope
	for _, start := range starts {
		if u, err := url.Parse(start); err == nil {
			s.domains = append(s.domains, registeredDomain(u))
		}
	}
	for _, host := range hosts {
		if _, rest, ok := strings.Cut(host, "://"); ok {
			host = rest
		}
		if address, err := Canonical("http://" + strings.Trim(host, "*./ ")); err == nil { // a name in another script is spelled as in URLs
			s.domains = append(s.domains, Host(address))
		}
	}
	return s
}

// NewSiteScope covers the sites that start at some addresses, and the extra hosts. A site on a subdomain does not
// include its neighbours, since towns share the domains of their providers. One at www. or at the domain itself has it all.
func NewSiteScope(starts, hosts []string) Scope {
	s := NewScope(nil, hosts)
	for _, start := range starts {
		s.domains = append(s.domains, SiteName(start))
	}
	return s
}

// SiteName returns an address's host without "www.".
func SiteName(address string) string { return strings.TrimPrefix(Host(address), "www.") }

// Contains reports whether an address is within the scope.
func (s Scope) Contains(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	name := u.Hostname()
	for _, domain := range s.domains {
		if u.Host == domain || name == domain || strings.HasSuffix(name, "."+domain) {
			return true
		}
	}
	return false
}

// registeredDomain falls back to host and port for addresses and bare names,
// where another port is another site.
func registeredDomain(u *url.URL) string {
	if _, err := netip.ParseAddr(u.Hostname()); err == nil {
		return u.Host
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname())
	if err != nil {
		return u.Host
	}
	return domain
}

// IsLoopback reports whether an address names this machine.
func IsLoopback(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(u.Hostname())
	return err == nil && ip.IsLoopback() || u.Hostname() == "localhost"
}

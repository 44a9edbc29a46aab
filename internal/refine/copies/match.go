package copies

import (
	"regexp"
	"strings"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/weburl"
)

// The reasons for which two records are one document.
const (
	SameURL    = "same URL"
	SameNumber = "same number and issuer"
	SameText   = "same text"
)

// related allows for a body and its office, or a name with and without its place.
func related(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) }

func differ(a, b string) bool { return a != "" && b != "" && a != b }

// heading is what a record calls itself.
type heading struct{ Title, Number, Issuer string }

func headingOf(p record.Fingerprint) heading { return heading{p.Title, p.Number, p.Issuer} }

// conflict reports whether the records of two URLs may never be one document, not even through a third.
func conflict(a, b heading) bool {
	// Under one number, the issuer that a page names may be the reposter.
	return differ(a.Number, b.Number) || !related(a.Issuer, b.Issuer) && (a.Number == "" || b.Number == "") ||
		compareTitles(a.Title, b.Title) == rivals
}

var year = regexp.MustCompile(`(19|20)\d\d`)

// Match returns the reason for which two records are one document, or "".
// It asks for their bodies only when their prints leave the question open.
func Match(a, b record.Fingerprint, bodies func() (string, string, error)) (string, error) {
	if a.URL == b.URL {
		return SameURL, nil
	}
	if conflict(headingOf(a), headingOf(b)) {
		return "", nil
	}
	titles, shared := compareTitles(a.Title, b.Title), overlap(a, b)
	numbered := a.Number != "" && a.Number == b.Number
	// Numbers with no year in them start again each year.
	sameYear := year.MatchString(a.Number) || !differ(a.Date[:min(4, len(a.Date))], b.Date[:min(4, len(b.Date))])
	if numbered && sameYear && a.Amended == b.Amended && a.Comment == b.Comment && !differ(a.Issued, b.Issued) && related(a.Issuer, b.Issuer) &&
		(shared >= 0.5 || titles >= alike && a.Issuer != "" && b.Issuer != "") {
		return SameNumber, nil
	}
	size, oneSite := min(a.Size, b.Size), weburl.Host(a.URL) == weburl.Host(b.URL)
	switch {
	case size == 0 || shared < 0.35:
		return "", nil
	case size < shortWords: // such as a weekly notice in fixed words
		if titles < extended || oneSite && titles != equal || a.Date != b.Date && (oneSite || differ(a.Date, b.Date)) {
			return "", nil
		}
	case titles < extended:
		if oneSite || size < 4*shortWords || !related(a.Issuer, b.Issuer) {
			return "", nil
		}
	}
	x, y, err := bodies()
	if err != nil || !sameText(x, y) {
		return "", err
	}
	return SameText, nil
}

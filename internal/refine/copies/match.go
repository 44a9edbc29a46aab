package copies

import (
	"slices"
	"strings"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/weburl"
)

// The reasons for which two records are one document.
const (
	SameURL    = "same URL"
	SameNumber = "same number, issuer and text"
	SameText   = "same text"
)

const (
	// A text of fewer words may be a formula, which different bodies use on different days.
	formulaWords = 50
	// It takes this many words in common to believe that two headlines are over one article.
	articleWords = 200
)

// Match returns the reason for which two records are one document, or "".
func Match(a, b record.Fingerprint) string {
	if a.URL == b.URL {
		return SameURL
	}
	sameContent := a.Size != 0 && a.Content != 0 && a.Content == b.Content
	if !sameContent || conflict(a, b) || picturesDiffer(a, b) || differ(a.Tag, b.Tag) {
		return ""
	}
	titles := compareTitles(a.Title, b.Title)
	if siteOf(a) == siteOf(b) {
		if titles == equal && a.Table == b.Table {
			return SameText
		}
		return ""
	}
	if sameNumber(a, b) {
		return SameNumber
	}
	if titles == unrelated && a.Size < articleWords {
		return ""
	}
	if a.Size < formulaWords && (differ(a.Date, b.Date) || differ(a.Region, b.Region)) {
		return ""
	}
	return SameText
}

// sameNumber reports whether two records bear a real number of one body in one place.
func sameNumber(a, b record.Fingerprint) bool {
	sameBody := a.Issuer != "" && b.Issuer != "" && related(a.Issuer, b.Issuer)
	return a.Number != "" && a.Number == b.Number && sameBody && !differ(a.Region, b.Region)
}

// conflict reports whether the records of two URLs may never be one document, not even through a third.
func conflict(a, b record.Fingerprint) bool {
	return headingOf(a).conflicts(headingOf(b)) ||
		siteOf(a) == siteOf(b) && differ(ownDate(a), ownDate(b)) ||
		slices.ContainsFunc(a.Facts, func(fact record.Fact) bool { return contradicts(b.Facts, fact) })
}

func contradicts(facts []record.Fact, fact record.Fact) bool {
	return slices.ContainsFunc(facts, func(other record.Fact) bool { return other.Label == fact.Label && other.Value != fact.Value })
}

// heading is what a record calls itself.
type heading struct{ title, number, issuer, issued string }

func headingOf(f record.Fingerprint) heading { return heading{f.Title, f.Number, f.Issuer, f.Issued} }

func (h heading) conflicts(other heading) bool {
	// Under one number, the issuer that a page names may be the reposter.
	numbered := h.number != "" && other.number != ""
	otherIssuer := !numbered && !related(h.issuer, other.issuer)
	return otherIssuer || differ(h.number, other.number) || differ(h.issued, other.issued) || compareTitles(h.title, other.title) == rivals
}

// ownDate is empty for a page that says it only passes a text on: its date is not the document's.
func ownDate(f record.Fingerprint) string {
	if f.Own == forwarded && f.Tag == "" {
		return ""
	}
	return f.Date
}

func siteOf(f record.Fingerprint) string { return strings.TrimPrefix(weburl.Host(f.URL), "www.") }

// related allows for a body and its office, or a name with and without its place.
func related(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) }

func differ(a, b string) bool { return a != "" && b != "" && a != b }

package copies

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/store"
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

// conflict reports whether two records may never be one document, not even through a third.
func conflict(a, b store.Print) bool {
	if a.URL == b.URL {
		return false
	}
	// Under one number, the issuer that a page names may be the reposter.
	return differ(a.Number, b.Number) || !related(a.Issuer, b.Issuer) && (a.Number == "" || b.Number == "") ||
		compareTitles(a.Title, b.Title) == rivals
}

var year = regexp.MustCompile(`(19|20)\d\d`)

// Match returns the reason for which two records are one document, or "".
// It asks for their bodies only when their prints leave the question open.
func Match(a, b store.Print, bodies func() (string, string, error)) (string, error) {
	if a.URL == b.URL {
		return SameURL, nil
	}
	if conflict(a, b) {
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

// Prefer orders copies, the issuer's own first. It never ties.
func Prefer(a, b store.Print) int {
	return cmp.Or(
		cmp.Compare(b.Own, a.Own),
		cmp.Compare(cmp.Or(a.Date, "9999"), cmp.Or(b.Date, "9999")),
		cmp.Compare(len(a.Title), len(b.Title)),
		cmp.Compare(a.Length, b.Length),
		cmp.Compare(a.URL, b.URL),
		cmp.Compare(a.Source, b.Source))
}

// Group divides records into documents, each with its preferred copy first.
// The result depends on the records and their matches, not on their order.
func Group(prints []store.Print, matches map[int64][]store.Copy) [][]store.Print {
	slices.SortFunc(prints, Prefer)
	groups := make([][]store.Print, len(prints))
	rank, home := map[int64]int{}, map[int64]int{}
	for i, p := range prints {
		groups[i], rank[p.Record], home[p.Record] = []store.Print{p}, i, i
	}
	join := func(x, y int, unconditional bool) {
		x, y = min(x, y), max(x, y)
		clash := func(a store.Print) bool {
			return slices.ContainsFunc(groups[y], func(b store.Print) bool { return conflict(a, b) })
		}
		if x == y || !unconditional && slices.ContainsFunc(groups[x], clash) {
			return
		}
		for _, p := range groups[y] {
			home[p.Record] = x
		}
		groups[x], groups[y] = append(groups[x], groups[y]...), nil
	}
	for _, reason := range []string{SameURL, SameNumber, SameText} {
		for _, p := range prints {
			others := slices.Clone(matches[p.Record])
			slices.SortFunc(others, func(a, b store.Copy) int { return rank[a.Record] - rank[b.Record] })
			for _, other := range others {
				if there, ok := home[other.Record]; ok && other.Reason == reason {
					join(home[p.Record], there, reason == SameURL)
				}
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(group []store.Print) bool { return group == nil })
	for _, group := range groups {
		slices.SortFunc(group, Prefer)
		// Of several sources' records of the preferred page, the one that has seen most of its changes speaks.
		for i, p := range group {
			if p.URL == group[0].URL && p.Version > group[0].Version {
				group[0], group[i] = p, group[0]
			}
		}
	}
	return groups
}

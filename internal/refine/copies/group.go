package copies

import (
	"cmp"
	"slices"

	"github.com/actalib/acta/internal/record"
)

// Prefer orders copies, the issuer's own first. It never ties.
func Prefer(a, b record.Fingerprint) int {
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
func Group(prints []record.Fingerprint, matches map[int64][]record.Match) [][]record.Fingerprint {
	slices.SortFunc(prints, Prefer)
	groups := make([][]record.Fingerprint, len(prints))
	// Hundreds of copies have only a few different headings, so those are what is compared.
	headings := make([][]heading, len(prints))
	rank, home := map[int64]int{}, map[int64]int{}
	for i, p := range prints {
		groups[i], headings[i], rank[p.Record], home[p.Record] = []record.Fingerprint{p}, []heading{headingOf(p)}, i, i
	}
	join := func(x, y int, unconditional bool) {
		x, y = min(x, y), max(x, y)
		clash := func(a heading) bool {
			return slices.ContainsFunc(headings[y], func(b heading) bool { return conflict(a, b) })
		}
		if x == y || !unconditional && slices.ContainsFunc(headings[x], clash) {
			return
		}
		for _, p := range groups[y] {
			if home[p.Record] = x; !slices.Contains(headings[x], headingOf(p)) {
				headings[x] = append(headings[x], headingOf(p))
			}
		}
		groups[x], groups[y] = append(groups[x], groups[y]...), nil
	}
	for _, reason := range []string{SameURL, SameNumber, SameText} {
		for _, p := range prints {
			others := slices.Clone(matches[p.Record])
			slices.SortFunc(others, func(a, b record.Match) int { return rank[a.Record] - rank[b.Record] })
			for _, other := range others {
				if there, ok := home[other.Record]; ok && other.Reason == reason {
					join(home[p.Record], there, reason == SameURL)
				}
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(group []record.Fingerprint) bool { return group == nil })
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

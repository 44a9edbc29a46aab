package copies

import (
	"cmp"
	"maps"
	"slices"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
)

// prefer orders copies, the issuer's own first. It never ties.
func prefer(a, b record.Fingerprint) int {
	const undated = "9999"
	return cmp.Or(
		cmp.Compare(b.Own, a.Own),
		cmp.Compare(cmp.Or(a.Date, undated), cmp.Or(b.Date, undated)),
		cmp.Compare(len(a.Title), len(b.Title)),
		cmp.Compare(a.Length, b.Length),
		cmp.Compare(a.URL, b.URL),
		cmp.Compare(a.Source, b.Source))
}

// group is the records of one document, with all that they say of it. Thousands
// of copies say only a few different things, so those are what is compared.
type group struct {
	members  []record.Fingerprint
	headings map[heading]bool
	// dates and pictures are keyed by site, and facts by label.
	dates    map[string]string
	pictures map[string]ident.Key
	facts    map[uint64]uint64
}

func newGroup(f record.Fingerprint) *group {
	g := &group{
		members:  []record.Fingerprint{f},
		headings: map[heading]bool{headingOf(f): true},
		dates:    map[string]string{},
		pictures: map[string]ident.Key{},
		facts:    map[uint64]uint64{},
	}
	if ownDate(f) != "" {
		g.dates[siteOf(f)] = f.Date
	}
	if f.Pictures != 0 {
		g.pictures[siteOf(f)] = f.Pictures
	}
	for _, fact := range f.Facts {
		g.facts[fact.Label] = fact.Value
	}
	return g
}

func (g *group) conflicts(small *group) bool {
	for theirs := range small.headings {
		if g.headings[theirs] {
			continue
		}
		for ours := range g.headings {
			if ours.conflicts(theirs) {
				return true
			}
		}
	}
	return disagree(g.dates, small.dates) || disagree(g.pictures, small.pictures) || disagree(g.facts, small.facts)
}

func disagree[K, V comparable](large, small map[K]V) bool {
	for key, value := range small {
		if other, has := large[key]; has && other != value {
			return true
		}
	}
	return false
}

func (g *group) absorb(small *group) {
	g.members = append(g.members, small.members...)
	maps.Copy(g.headings, small.headings)
	maps.Copy(g.dates, small.dates)
	maps.Copy(g.pictures, small.pictures)
	maps.Copy(g.facts, small.facts)
}

// Group divides records into documents, each with its preferred copy first.
// The result depends on the records and their matches, not on their order.
func Group(fingerprints []record.Fingerprint, matches map[int64][]record.Match) [][]record.Fingerprint {
	slices.SortFunc(fingerprints, prefer)
	rank := map[int64]int{}
	groupOf := map[int64]*group{}
	for i, f := range fingerprints {
		rank[f.Record] = i
		groupOf[f.Record] = newGroup(f)
	}
	join := func(large, small *group, samePage bool) {
		if len(large.members) < len(small.members) {
			large, small = small, large
		}
		if large == small || !samePage && large.conflicts(small) {
			return
		}
		large.absorb(small)
		for _, f := range small.members {
			groupOf[f.Record] = large
		}
	}
	for _, samePage := range []bool{true, false} {
		for _, f := range fingerprints {
			others := slices.Clone(matches[f.Record])
			slices.SortFunc(others, func(a, b record.Match) int { return cmp.Compare(rank[a.Record], rank[b.Record]) })
			for _, other := range others {
				if groupOf[other.Record] != nil && (other.Reason == SameURL) == samePage {
					join(groupOf[f.Record], groupOf[other.Record], samePage)
				}
			}
		}
	}

	var documents [][]record.Fingerprint
	listed := map[*group]bool{}
	for _, f := range fingerprints {
		if g := groupOf[f.Record]; !listed[g] {
			listed[g] = true
			documents = append(documents, preferredFirst(g.members))
		}
	}
	return documents
}

func preferredFirst(members []record.Fingerprint) []record.Fingerprint {
	slices.SortFunc(members, prefer)
	// Of several sources' records of the preferred page, the one that has seen most of its changes speaks.
	for i, f := range members {
		if f.URL == members[0].URL && f.Version > members[0].Version {
			members[0], members[i] = f, members[0]
		}
	}
	return members
}

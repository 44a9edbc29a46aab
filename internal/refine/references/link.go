package references

import (
	"cmp"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
)

// Wants returns, in order and each once, the names under which the targets of some mentions would be found.
func Wants(mentions []record.Mention) []ident.Key {
	var names []ident.Key
	for _, mention := range mentions {
		names = append(names, Wanted(mention)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Link resolves a document's mentions among the documents that answer to the names in p.Wants.
func Link(p *record.Published, named map[ident.Key][]record.Summary) {
	d := &p.Doc
	since := cmp.Or(d.Issued, d.Date)
	if p.Stated != nil {
		since = cmp.Or(p.Stated.From, since)
	}
	p.Names, p.Links, d.References = Names(d), nil, nil
	for _, mention := range p.Mentions {
		var candidates []record.Summary
		for _, name := range Wanted(mention) {
			candidates = append(candidates, named[name]...)
		}
		mention.ID = Choose(d, mention, since, candidates)
		d.References = append(d.References, mention.Reference)
		if mention.ID == "" {
			continue
		}
		link := record.Link{Target: mention.ID, Relation: mention.Relation, Sentence: mention.Sentence}
		if link.Relation == document.Repeals {
			link.Since = since
		}
		p.Links = append(p.Links, link)
	}
}

// Affected says who must be linked again when a document goes from old to now:
// those who mention one of the names, and the targets of its repeals.
func Affected(old, now *record.Published) (names []ident.Key, targets []string) {
	if !slices.Equal(old.Names, now.Names) || old.Summary() != now.Summary() {
		names = slices.Concat(old.Names, now.Names)
	}
	if slices.Equal(old.Links, now.Links) {
		return names, nil
	}
	for _, link := range slices.Concat(old.Links, now.Links) {
		if link.Relation == document.Repeals {
			targets = append(targets, link.Target)
		}
	}
	return names, targets
}

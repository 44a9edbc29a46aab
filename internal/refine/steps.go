package refine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/internal/refine/copies"
)

// label gives a record its source's region, sector and owning body.
func (p *Pipeline) label(w *work) []string {
	d := &w.Doc
	d.Region = cmp.Or(d.Region, p.source.Region)
	d.Sector = cmp.Or(p.source.Sector, d.Sector)
	d.Organization = cmp.Or(p.source.Organization, d.Organization)
	if d.Organization != "" || w.site == "" {
		return nil
	}
	d.Organization = p.Analyzer.Owner(w.site).Text
	if d.Organization == "" {
		return nil
	}
	return []string{fmt.Sprintf("organization %q, from the site's name %q", d.Organization, w.site)}
}

// filter keeps out the kinds that the source excludes.
func (p *Pipeline) filter(w *work) []string {
	if !slices.Contains(p.source.Exclude, string(w.Doc.Kind)) {
		return nil
	}
	w.Excluded = fmt.Sprintf("the source excludes the kind %q", w.Doc.Kind)
	return []string{"excluded: " + w.Excluded}
}

// analyse leaves alone what an imported row brought, except entities, which follow the register.
func (p *Pipeline) analyse(w *work) []string {
	d := &w.Doc
	analysis := p.Analyzer.Analyze(d.Title, d.FullText())
	d.Summary = cmp.Or(d.Summary, analysis.Summary)
	d.Sector = cmp.Or(d.Sector, analysis.Sector)
	if len(d.Keywords) == 0 {
		d.Keywords = analysis.Keywords
	}
	if len(d.Entities) == 0 || p.Knowledge != "" {
		d.Entities = analysis.Entities
	}
	owner := p.Analyzer.Owner(d.Organization)
	isOwner := func(e document.Entity) bool { return e.IRI == owner.IRI }
	if owner.IRI != "" && !slices.ContainsFunc(d.Entities, isOwner) {
		d.Entities = append(d.Entities, owner)
	}
	return []string{fmt.Sprintf("%d entities, %d keywords, sector %q", len(d.Entities), len(d.Keywords), d.Sector)}
}

// findReferences reads the text's mentions, or else keeps those that an imported row brought.
func findReferences(w *work) []string {
	w.Mentions = w.reading.Mentions()
	if len(w.Mentions) == 0 {
		for _, given := range w.Doc.References {
			if given.Number != "" || given.Title != "" {
				w.Mentions = append(w.Mentions, mention.Mention{Reference: given})
			}
		}
	}
	if len(w.Mentions) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%d documents mentioned", len(w.Mentions))}
}

func fingerprint(w *work) []string {
	w.Fingerprint, w.Keys = copies.Fingerprint(&w.Doc, w.unwritten)
	return nil
}

// readAsAct finds the provisions, history, rank, jurisdiction and stated force.
func readAsAct(w *work) (did []string) {
	d := &w.Doc
	w.reading = law.Parse(d)
	w.Act = w.reading.Describe()
	if len(d.Provisions) > 0 {
		did = append(did, fmt.Sprintf("%d provisions", len(d.Provisions)))
	}
	if d.Rank != "" {
		did = append(did, fmt.Sprintf("rank %q, jurisdiction %q", d.Rank, d.Jurisdiction))
	}
	return did
}

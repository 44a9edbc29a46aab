// Package layout keeps a source's extraction right when its site is redesigned.
// It notices pages that are unlike the usual ones, learns new rules from known
// values, verifies them, and chooses for each page the rules of its layout.
//
// It is pure: the crawler fetches the pages, and keeps the Memory in the library.
package layout

import (
	"hash/crc32"
	"slices"

	"github.com/actalib/acta/internal/rules"
)

// Memory is what Acta knows of a source's layouts.
type Memory struct {
	// Edition stands for the text of the user's rules when Usual was taken.
	Edition uint32  `json:"edition,omitempty"`
	Usual   Profile `json:"usual,omitzero"`
	// Pages and Lists hold the layouts that repairs have met, the newest first.
	Pages []Layout `json:"pages,omitempty"`
	Lists []Layout `json:"lists,omitempty"`
	// Changes holds the repairs in force, the latest of each field.
	Changes []Change `json:"changes,omitempty"`
	// Fault is set from a failed repair until one succeeds, or the rules change.
	Fault Fault `json:"fault,omitzero"`
	// Findings are those of the latest harvest.
	Findings Findings `json:"findings,omitzero"`
}

// Layout is one design of a site, with the rules that read it.
type Layout struct {
	// Rules is a rules file with the fields that differ from the user's own of that Edition.
	Rules   string  `json:"rules"`
	Edition uint32  `json:"edition"`
	Marks   MarkSet `json:"marks"`
}

// mostLayouts is how many designs of a site are remembered.
const mostLayouts = 8

// Change is a repaired rule beside the one that it stands in for.
type Change struct {
	Field string `json:"field"`
	// Old is "automatic" where there was no rule.
	Old string `json:"old"`
	New string `json:"new"`
}

// Fault is a redesign that could not be repaired.
type Fault struct {
	Cause string `json:"cause,omitempty"`
	// Fields are those whose rules have stopped giving the known values.
	Fields []string `json:"fields,omitempty"`
	// Unsafe is set when automatic extraction gives wrong values too.
	Unsafe bool `json:"unsafe,omitempty"`
}

// Findings are what one harvest has found out.
type Findings struct {
	PagesChecked bool `json:"pages_checked,omitempty"`
	// ListsChecked names the start URLs that have been looked into, and ListsAstray those whose rules stay broken.
	ListsChecked []string `json:"lists_checked,omitempty"`
	ListsAstray  []string `json:"lists_astray,omitempty"`
	// ListsSought names the start URLs whose list was lost, and has been looked for.
	ListsSought []string `json:"lists_sought,omitempty"`
	Changes     []Change `json:"changes,omitempty"`
	Moves       []Move   `json:"moves,omitempty"`
	// Causes say why the source is degraded in this harvest.
	Causes []string `json:"causes,omitempty"`
}

// Move proposes a new start URL.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// EditionOf returns the edition of a rules file's text.
func EditionOf(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

// Under returns the memory as it holds for an edition of the user's rules. What
// was usual under another says nothing, but older layouts still read the older pages.
func (m Memory) Under(edition uint32) Memory {
	if m.Edition == edition {
		return m
	}
	return Memory{Edition: edition, Pages: m.Pages}
}

func (m *Memory) record(change Change) {
	m.Changes = append(slices.DeleteFunc(m.Changes, func(c Change) bool { return c.Field == change.Field }), change)
	m.Findings.Changes = append(m.Findings.Changes, change)
}

func changeOf(field string, old, repaired rules.Rule) Change {
	if old == nil {
		return Change{field, "automatic", repaired.String()}
	}
	return Change{field, old.String(), repaired.String()}
}

// MarkSet holds the marks that each field has been seen with.
type MarkSet map[string][]rules.Mark

func (s MarkSet) add(marks map[string]rules.Mark) {
	for name, mark := range marks {
		if !slices.Contains(s[name], mark) {
			s[name] = append(s[name], mark)
		}
	}
}

func (s MarkSet) merge(other MarkSet) MarkSet {
	for name, marks := range other {
		for _, mark := range marks {
			s.add(map[string]rules.Mark{name: mark})
		}
	}
	return s
}

func (s MarkSet) hasPlace(name string, mark rules.Mark) bool {
	return slices.ContainsFunc(s[name], func(m rules.Mark) bool { return m.Place == mark.Place })
}

func (s MarkSet) hasLabel(name string, mark rules.Mark) bool {
	return mark.Label != 0 && slices.ContainsFunc(s[name], func(m rules.Mark) bool { return m.Label == mark.Label })
}

// isAnothers reports whether a value stands beside the label of another field.
func (s MarkSet) isAnothers(name string, mark rules.Mark) bool {
	for other := range s {
		if s.hasLabel(other, mark) {
			return len(s[name]) > 0 && !s.hasLabel(name, mark)
		}
	}
	return false
}

// Profile describes a sample of a source's latest documents.
type Profile struct {
	// Samples are the documents, the newest first.
	Samples []Sample `json:"samples,omitempty"`
}

// Sample is a stored document and the marks of its values.
type Sample struct {
	Record int64                 `json:"record"`
	Marks  map[string]rules.Mark `json:"marks"`
}

// SampleSize is how many of the latest documents say what is usual.
const SampleSize = 40

// Observe takes a new sample, unless a redesign is waiting to be repaired. Older
// samples stay as long as there is room, so that pages which no rule fits push none out.
func (m *Memory) Observe(latest []Sample) {
	if m.Fault.Cause != "" {
		return
	}
	for _, old := range m.Usual.Samples {
		if len(latest) < SampleSize && !slices.ContainsFunc(latest, func(s Sample) bool { return s.Record == old.Record }) {
			latest = append(latest, old)
		}
	}
	m.Usual.Samples = latest
}

// witnesses returns the records to read again: the newest, and then for each
// field some that have it and one that does not.
func (p Profile) witnesses() (records []int64) {
	const each, newest = 3, 6
	have, lack := map[string]int{}, map[string]int{}
	marks := p.marks()
	for i, sample := range p.Samples {
		wanted := i < newest
		for name := range marks {
			_, has := sample.Marks[name]
			wanted = wanted || has && have[name] < each || !has && lack[name] == 0
		}
		if !wanted {
			continue
		}
		records = append(records, sample.Record)
		for name := range marks {
			if _, has := sample.Marks[name]; has {
				have[name]++
			} else {
				lack[name]++
			}
		}
	}
	return records
}

func (p Profile) marks() MarkSet {
	set := MarkSet{}
	for _, sample := range p.Samples {
		set.add(sample.Marks)
	}
	return set
}

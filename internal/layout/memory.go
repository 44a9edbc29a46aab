// Package layout keeps a source's extraction right when its site is redesigned.
// It notices pages that are unlike the usual ones, learns new rules from known
// values, verifies them, and chooses for each page the rules of its layout.
//
// It is pure: a harvest fetches the pages, and keeps the Memory in the library.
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

// withNewest puts a layout before the others, of which the oldest may be forgotten.
func withNewest(layouts []Layout, newest Layout) []Layout {
	kept := layouts[:min(len(layouts), mostLayouts-1)]
	return append([]Layout{newest}, kept...)
}

func (m *Memory) record(change Change) {
	others := slices.DeleteFunc(m.Changes, func(c Change) bool { return c.Field == change.Field })
	m.Changes = append(others, change)
	m.Findings.Changes = append(m.Findings.Changes, change)
}

func changeOf(field string, old, repaired rules.Rule) Change {
	return Change{Field: field, Old: ruleInWords(old), New: ruleInWords(repaired)}
}

func ruleInWords(rule rules.Rule) string {
	if rule == nil {
		return "automatic"
	}
	return rule.String()
}

package layout

import (
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
)

// witness is a known page, as it was stored and as the site serves it now.
type witness struct {
	Then *extraction.Result
	// Now is read automatically, with no rules.
	Now *extraction.Result
}

// isRedesigned reports whether the page's values stand elsewhere than they did.
func (w *Watch) isRedesigned(page witness) bool {
	return !maps.Equal(page.Then.Marks, w.Apply(page.Now, document.Detail).Marks)
}

// isTelling reports whether some pages had between them every field that rules have given, so that a redesign of any would show.
func (w *Watch) isTelling(witnesses []witness) bool {
	for _, field := range w.own.Fields {
		hadIt := func(page witness) bool { return page.Then.Matches[field.Name] != nil }
		if w.ruled[field.Name] > 0 && !slices.ContainsFunc(witnesses, hadIt) {
			return false
		}
	}
	return true
}

// repair compares what is read today in some redesigned pages with their known
// values, and returns the memory with new rules, or a Fault, for the fields that differ.
// The steady pages, whose layout is as it was, tell an edit from a field that the site has dropped.
func (w *Watch) repair(witnesses, steady []witness) Memory {
	m := w.Memory
	m.Fault = Fault{}
	m.Changes = slices.Clone(m.Changes)
	if len(witnesses) == 0 {
		return m
	}
	former, _ := w.choose(witnesses[0].Now, document.Detail)
	learned := slices.Clone(former.Fields)
	var reasons []string
	for _, name := range w.watched() {
		field := fieldCase{name: name, rule: rules.Named(former.Fields, name), isOwn: w.isOwn(name), witnesses: witnesses, steady: steady}
		if field.needsNoRepair() {
			continue
		}
		if rule := field.relearn(); rule != nil {
			learned = slices.DeleteFunc(learned, func(old rules.Field) bool { return old.Name == name })
			learned = append(learned, rules.Field{Name: name, Rule: rule})
			m.record(changeOf(name, field.rule, rule))
			continue
		}
		misleads := field.misleads()
		if field.isOwn || misleads {
			m.Fault.Fields = append(m.Fault.Fields, name)
			m.Fault.Unsafe = m.Fault.Unsafe || misleads
			reasons = append(reasons, name+" ("+field.whyNot()+")")
		}
	}
	if reasons != nil {
		m.Fault.Cause = "the site has been redesigned, and no new rule could be verified for " + strings.Join(reasons, ", ")
	}
	m.Pages = w.pagesWith(w.layoutOf(witnesses, learned, m.Fault.Fields))
	return m
}

// layoutOf describes the design that some rules read. It leaves out the marks of the fields that stay broken.
func (w *Watch) layoutOf(witnesses []witness, learned []rules.Field, broken []string) Layout {
	layout := Layout{Rules: textOf(learned), Edition: w.Edition, Marks: MarkSet{}}
	for _, page := range witnesses {
		marks := marked(page.Now, w.overlay(learned, true), document.Detail).Marks
		maps.DeleteFunc(marks, func(name string, _ rules.Mark) bool { return slices.Contains(broken, name) })
		layout.Marks.add(marks)
	}
	return layout
}

// pagesWith returns the known layouts of pages with one more. The first repair keeps the original design too.
func (w *Watch) pagesWith(layout Layout) []Layout {
	known := w.Pages
	if len(known) == 0 {
		known = []Layout{{Rules: textOf(w.own.Fields), Edition: w.Edition, Marks: w.Usual.marks()}}
	}
	newest := known[0]
	if newest.Rules == layout.Rules && newest.Edition == layout.Edition {
		layout.Marks.merge(newest.Marks)
		known = known[1:]
	}
	return withNewest(known, layout)
}

func textOf(fields []rules.Field) string { return (&rules.Rules{Fields: fields}).String() }

// watched names the user's fields and then the keys that automatic extraction fills.
func (w *Watch) watched() (names []string) {
	for _, f := range w.own.Fields {
		names = append(names, f.Name)
	}
	for _, name := range extraction.Watched {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

package layout

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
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
	return !slices.ContainsFunc(w.own.Fields, func(f rules.Field) bool {
		return w.ruled[f.Name] > 0 && !slices.ContainsFunc(witnesses, func(page witness) bool { return page.Then.Matches[f.Name] != nil })
	})
}

// mend compares what is read today in some redesigned pages with their known
// values, and returns the memory with new rules, or a Fault, for the fields that differ.
// The steady pages, whose layout is as it was, tell an edit from a field that the site has dropped.
func (w *Watch) mend(witnesses, steady []witness) Memory {
	m := w.Memory
	m.Fault, m.Changes = Fault{}, slices.Clone(m.Changes)
	if len(witnesses) == 0 {
		return m
	}
	former, _ := w.choose(witnesses[0].Now, document.Detail)
	learned := slices.Clone(former.Fields)
	var reasons []string
	for _, name := range w.watched() {
		f := fieldCase{name: name, rule: rules.Named(former.Fields, name), isOwn: rules.Named(w.own.Fields, name) != nil, witnesses: witnesses, steady: steady}
		// With no rule at stake, one page that has changed alone has been edited.
		if f.isRight(f.rule) || !f.isOwn && len(witnesses) == 1 && len(steady) > 0 {
			continue
		}
		if rule := f.relearn(); rule != nil {
			learned = append(slices.DeleteFunc(learned, func(old rules.Field) bool { return old.Name == name }), rules.Field{Name: name, Rule: rule})
			m.record(changeOf(name, f.rule, rule))
		} else if misleads := f.misleads(); f.isOwn || misleads {
			m.Fault.Fields, m.Fault.Unsafe = append(m.Fault.Fields, name), m.Fault.Unsafe || misleads
			reasons = append(reasons, name+" ("+f.whyNot()+")")
		}
	}
	if reasons != nil {
		m.Fault.Cause = "the site has been redesigned, and no new rule could be verified for " + strings.Join(reasons, ", ")
	}
	layout := Layout{Rules: (&rules.Rules{Fields: learned}).String(), Edition: m.Edition, Marks: MarkSet{}}
	for _, page := range witnesses {
		marks := marked(page.Now, w.overlay(learned, true), document.Detail).Marks
		maps.DeleteFunc(marks, func(name string, _ rules.Mark) bool { return slices.Contains(m.Fault.Fields, name) })
		layout.Marks.add(marks)
	}
	if len(m.Pages) == 0 {
		m.Pages = []Layout{{Rules: (&rules.Rules{Fields: w.own.Fields}).String(), Edition: m.Edition, Marks: m.Usual.marks()}}
	}
	if newest := m.Pages[0]; newest.Rules == layout.Rules && newest.Edition == layout.Edition {
		layout.Marks.merge(newest.Marks)
		m.Pages = m.Pages[1:]
	}
	m.Pages = slices.Insert(slices.Clone(m.Pages[:min(len(m.Pages), mostLayouts-1)]), 0, layout)
	return m
}

// watched names the user's fields and then the keys that automatic extraction fills.
func (w *Watch) watched() (names []string) {
	for _, f := range w.own.Fields {
		names = append(names, f.Name)
	}
	return append(names, slices.DeleteFunc(slices.Clone(extraction.Watched), func(name string) bool { return slices.Contains(names, name) })...)
}

// fieldCase is the question of one field after a redesign.
type fieldCase struct {
	name string
	// rule is the one in use; isOwn is set when the user asked for the field.
	rule              rules.Rule
	isOwn             bool
	witnesses, steady []witness
}

func keyOf(r *extraction.Result, name string) []string {
	if key := r.Field(name); key != nil && *key != "" {
		return []string{*key}
	}
	return nil
}

// sureKeyOf leaves out a date that automatic extraction has only guessed, which must not become a rule.
func sureKeyOf(r *extraction.Result, name string) []string {
	if name == "date" && r.Evidence[name].Confidence < 0.5 {
		return nil
	}
	return keyOf(r, name)
}

func (f fieldCase) known(page witness) []string {
	if f.isOwn {
		return page.Then.Fields[f.name]
	}
	return sureKeyOf(page.Then, f.name)
}

func (f fieldCase) example(page witness) learn.Example {
	return learn.Example{Page: page.Now.Tree(), Fields: map[string][]string{f.name: f.known(page)}}
}

// read returns a page's value under a rule or, for a key that the user has no rule for, with none.
func (f fieldCase) read(page witness, rule rules.Rule) []string {
	r := page.Now.With(&rules.Rules{Fields: []rules.Field{{Name: f.name, Rule: rule}}}, document.Detail)
	if f.isOwn {
		return r.Fields[f.name]
	}
	return keyOf(r, f.name)
}

// agrees reports whether a reading is the known value. A key that was not found before may be found now.
func (f fieldCase) agrees(page witness, got []string) bool {
	return sameValues(got, f.known(page)) || !f.isOwn && f.known(page) == nil
}

// isEdited reports whether a page has no say, since its known value is no longer on it in any spelling.
func (f fieldCase) isEdited(page witness) bool {
	e := f.example(page)
	return f.known(page) != nil && !learn.Shows(f.name, e, f.rule) && !learn.Shows(f.name, withDays(f.name, e), f.rule)
}

// isAdded reports whether a rule finds a value that a page did not show before.
func (f fieldCase) isAdded(page witness, rule rules.Rule) bool {
	then := learn.Example{Page: page.Then.Tree(), Fields: map[string][]string{f.name: f.read(page, rule)}}
	return f.known(page) == nil && !learn.Shows(f.name, then, rule)
}

// isRight reports whether a rule gives the known values, in most witnesses and in all that have not been edited.
func (f fieldCase) isRight(rule rules.Rule) bool {
	right, edited := 0, 0
	for _, page := range f.witnesses {
		switch {
		case !f.agrees(page, f.read(page, rule)):
			if edited++; !f.isEdited(page) && !f.isAdded(page, rule) {
				return false
			}
		case f.known(page) != nil:
			right++
		}
	}
	for _, page := range f.steady {
		if f.known(page) != nil || edited == 1 {
			right++
		}
	}
	return right >= edited
}

// relearn learns from some witnesses, and returns the rule if the others bear it out.
func (f fieldCase) relearn() rules.Rule {
	var having, lacking []learn.Example
	for _, page := range f.witnesses {
		if f.known(page) == nil && f.isOwn {
			lacking = append(lacking, f.example(page))
		} else if f.known(page) != nil && !f.isEdited(page) {
			having = append(having, f.example(page))
		}
	}
	if len(having) < 2 {
		return nil
	}
	// The first try keeps half for the check; the next ones keep one each, in case the pages vary.
	tries := [][]learn.Example{having[:len(having)/2], having[1:], having[:len(having)-1]}
	for _, examples := range tries {
		examples = slices.Concat(examples, lacking)
		rule := learn.Exact(f.name, examples, f.rule)
		if rule == nil {
			for i, e := range examples {
				examples[i] = withDays(f.name, e)
			}
			rule = learn.Exact(f.name, examples, f.rule)
		}
		if rule != nil && f.isRight(rule) {
			return rule
		}
	}
	return nil
}

// misleads reports whether automatic extraction puts something wrong in the place of a known value.
func (f fieldCase) misleads() bool {
	wrong := 0
	for _, page := range f.witnesses {
		then, now := sureKeyOf(page.Then, f.name), keyOf(page.Now, f.name)
		if f.name == "text" && 2*keptOf(page.Then, page.Now) < len(page.Then.Text) || f.name != "text" && then != nil && now != nil && !sameValues(then, now) {
			wrong++
		}
	}
	return 2*wrong > len(f.witnesses)
}

func (f fieldCase) whyNot() string {
	had, shown := 0, 0
	for _, page := range f.witnesses {
		if f.known(page) != nil {
			if had++; !f.isEdited(page) {
				shown++
			}
		}
	}
	return fmt.Sprintf("its known value is on %d of %d known pages", shown, had)
}

// withDays writes an example's dates as YYYY-MM-DD, which finds them in any spelling.
func withDays(name string, e learn.Example) learn.Example {
	e.Fields = map[string][]string{name: days(e.Fields[name])}
	return e
}

func days(values []string) []string {
	values = slices.Clone(values)
	for i, value := range values {
		if rules.ShapeOf(value) == rules.DateShape {
			values[i], _ = fields.Date(value)
		}
	}
	return values
}

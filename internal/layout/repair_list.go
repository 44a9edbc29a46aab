package layout

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
)

// A list's rules are learnt from at least fewestTaught known rows, when its pages show fewestShown of them.
const (
	fewestTaught = 2
	fewestShown  = 3
)

// repairList learns a list's rules from some of the known rows that its first pages still show, verifies
// them on the others, and returns the memory with them. The pages are read automatically, with no rules.
func (w *Watch) repairList(known List, pages []*extraction.Result) (m Memory, isRepaired bool) {
	training, canLearn := known.trainingPageIn(pages)
	if !canLearn {
		return w.Memory, false
	}
	former := w.own
	if len(w.lists) > 0 {
		former = w.lists[0]
	}
	learned := &rules.Rules{Items: learn.Items(training.tree, training.taught, canonical)}
	for _, name := range w.rowFields() {
		rule, isFound := training.fieldRule(learned, name, rules.Named(former.ItemFields, name))
		isNeeded := known.Ruled || name == "url"
		if !isFound && isNeeded {
			return w.Memory, false
		}
		if rule != nil {
			learned.ItemFields = append(learned.ItemFields, rules.Field{Name: name, Rule: rule})
		}
	}
	first := pages[0].With(learned, document.List)
	isMereBox := 2*len(first.Records) < known.Size // such as one of headlines
	if isMereBox || known.Ruled && known.differs(rowsByURL(first.Items)) {
		return w.Memory, false
	}
	return w.withListRules(former, learned, placeOf(first)), true
}

// rowFields names the fields that every row has, and then the user's own.
func (w *Watch) rowFields() []string {
	names := []string{"url", "title", "date"}
	for _, field := range w.own.ItemFields {
		if !slices.Contains(names, field.Name) {
			names = append(names, field.Name)
		}
	}
	return names
}

// withListRules returns the memory with a list's new rules, which find its rows in one place.
func (w *Watch) withListRules(former, learned *rules.Rules, place uint32) Memory {
	m := w.Memory
	m.Changes = slices.Clone(m.Changes)
	m.record(changeOf("items", former.Items, learned.Items))
	for _, name := range w.rowFields() {
		old, rule := rules.Named(former.ItemFields, name), rules.Named(learned.ItemFields, name)
		if old.String() != rule.String() {
			m.record(changeOf("item_fields."+name, old, rule))
		}
	}
	m.Lists = withNewest(m.Lists, Layout{Rules: learned.String(), Edition: m.Edition, Marks: MarkSet{"items": {{Place: place}}}})
	return m
}

// trainingPage is the page that shows most of a list's known rows. Rules are learnt from some of them, and checked on all.
type trainingPage struct {
	tree         *rules.Page
	rows, taught []document.Item
}

func (l List) trainingPageIn(pages []*extraction.Result) (training trainingPage, canLearn bool) {
	shown := 0
	for _, page := range pages {
		rows := l.rowsOn(page)
		shown += len(rows)
		if len(rows) > len(training.rows) {
			training = trainingPage{tree: page.Tree(), rows: rows}
		}
	}
	if shown < fewestShown || len(training.rows) < fewestTaught {
		return trainingPage{}, false
	}
	training.taught = training.rows[:max(fewestTaught, 2*len(training.rows)/3)]
	return training, true
}

// fieldRule returns the rule, or the absence of one, that gives a field of the known rows.
// The former rule often holds within the new records, and a plain field may need none.
func (l trainingPage) fieldRule(learned *rules.Rules, name string, former rules.Rule) (_ rules.Rule, isFound bool) {
	for _, rule := range []rules.Rule{former, nil} {
		if l.bearsOut(learned, name, rule) {
			return rule, true
		}
	}
	rule := learn.Exact(name, l.examples(learned, name), former)
	if rule == nil || !l.bearsOut(learned, name, rule) {
		return nil, false
	}
	return rule, true
}

// bearsOut reports whether a rule gives a field's known values, but for a few that have been edited.
func (l trainingPage) bearsOut(learned *rules.Rules, name string, rule rules.Rule) bool {
	trial := *learned
	if rule != nil {
		trial.ItemFields = append(slices.Clone(trial.ItemFields), rules.Field{Name: name, Rule: rule})
	}
	var items []document.Item
	for _, record := range trial.Records(l.tree) {
		items = append(items, record.Item)
	}
	now, edited := rowsByURL(items), 0
	for _, row := range l.rows {
		known := valuesOf(row)[name]
		if sameValues(now[row.URL][name], known) {
			continue
		}
		if name != "url" && isShown(l.tree, known) {
			return false
		}
		edited++
	}
	return 5*edited < len(l.rows)
}

// examples pairs the taught rows with their records on the page.
func (l trainingPage) examples(learned *rules.Rules, name string) (examples []learn.Example) {
	for _, record := range learned.Records(l.tree) {
		for _, row := range l.taught {
			hasItsTitle := record.URL == "" && row.Title != "" && strings.Contains(engine.NodeText(record.Node), row.Title)
			if hasItsTitle || canonical(record.URL) == row.URL {
				examples = append(examples, learn.Example{Page: l.tree, Within: record.Node, Fields: rowValues{name: valuesOf(row)[name]}})
			}
		}
	}
	return examples
}

// isShown reports whether a page has a value; one that it lacks was edited.
func isShown(tree *rules.Page, values []string) bool {
	return len(values) == 0 || strings.Contains(engine.Fold(tree.Text), engine.Fold(values[0]))
}

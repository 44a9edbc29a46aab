// Package learn writes rules from pages whose values are known. It proposes
// many selectors from where each value stands, runs them all on every example,
// and keeps those that are right and rest on what seldom changes.
package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/rules"
)

// Example is a page, or a record in one, with its wanted values.
type Example struct {
	Page *rules.Page
	// Within is the record; nil means the whole page.
	Within *html.Node
	// Fields has no values under the name of a field that the page lacks. A field that is not named is unknown.
	Fields map[string][]string
}

func (e Example) scope() *html.Node { return cmp.Or(e.Within, e.Page.Root) }

// Doubt is an example that a learnt rule does not give as wanted.
type Doubt struct {
	Example       int
	Field, Reason string
}

// Rules learns every field of some examples. Each rule has fallbacks, for pages that differ from them.
func Rules(examples []Example) (learned *rules.Rules, doubts []Doubt) {
	names := map[string]bool{}
	examples = slices.Clone(examples)
	for i, e := range examples {
		examples[i].Fields = maps.Clone(e.Fields)
		for name, values := range e.Fields {
			// A date in a spelling that the page does not have stands for its day.
			names[name] = true
			if len(values) == 1 && rules.ShapeOf(values[0]) == rules.DateShape && !Shows(name, e, nil) {
				examples[i].Fields[name] = []string{e.Page.DayOf(values[0])}
			}
		}
	}
	learned = &rules.Rules{}
	indexes := map[*rules.Page]*index{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		t := newTask(name, examples, indexes)
		field := rules.Field{Name: name, Rule: t.withFallbacks(t.rank())}
		if field.Rule != nil {
			learned.Fields = append(learned.Fields, field)
		}
		for i, e := range examples {
			wanted, known := e.Fields[name]
			got := rules.ValuesOf(field.Values(e.Page, e.scope()))
			switch {
			case !known, t.grade(got, wanted) > 0, len(got)+len(wanted) == 0:
			case len(got) == 0:
				doubts = append(doubts, Doubt{i, name, fmt.Sprintf("no rule finds %.80q", wanted[0])})
			default:
				doubts = append(doubts, Doubt{i, name, fmt.Sprintf("the rule gives %.80q", got[0])})
			}
		}
	}
	return learned, doubts
}

// Exact returns the rule that gives exactly a field's values in every example,
// or nil. The rule that used to give them, if any, lends its types, patterns and words.
func Exact(name string, examples []Example, former rules.Rule) rules.Rule {
	t := newTask(name, examples, map[*rules.Page]*index{})
	t.exact = true
	t.inherit(former)
	ranked := t.rank()
	var rule rules.Rule
	for open := t.examples; len(open) > 0 && len(rule) < 2; {
		at := slices.IndexFunc(ranked, func(c *candidate) bool {
			return c.wrong == 0 && slices.ContainsFunc(open, func(e *example) bool { return c.right[e] != "" })
		})
		if at < 0 {
			break
		}
		rule, open = append(rule, ranked[at].Selector), slices.DeleteFunc(slices.Clone(open), func(e *example) bool { return ranked[at].right[e] != "" })
		if !slices.ContainsFunc(open, func(e *example) bool { return len(e.wanted) > 0 }) {
			rule[0].Required = former.Required()
			return rule
		}
	}
	return nil
}

// Same reports whether two lists of values say the same, whatever their case, spaces and punctuation.
func Same(a, b []string) bool {
	return engine.Fold(strings.Join(a, "")) == engine.Fold(strings.Join(b, ""))
}

// Shows reports whether an example's page holds a field's first value anywhere.
func Shows(name string, e Example, former rules.Rule) bool {
	t := newTask(name, []Example{e}, map[*rules.Page]*index{})
	t.inherit(former)
	return len(e.Fields[name]) > 0 && len(t.sightings(t.examples[0], e.Fields[name][0])) > 0
}

// task is the learning of one field.
type task struct {
	name     string
	examples []*example
	kind     rules.Type
	exact    bool
	former   rules.Rule
	// words are those that a label or class of this field is likely to have.
	words []string
	// data holds the folded values of all fields, none of which can be a label.
	data       map[string]bool
	candidates map[string]*candidate
}

type example struct {
	Example
	*index
	wanted []string
}

func newTask(name string, examples []Example, indexes map[*rules.Page]*index) *task {
	t := &task{name: name, words: wordsOf(name), data: map[string]bool{}, candidates: map[string]*candidate{}}
	for _, e := range examples {
		for _, values := range e.Fields {
			for _, value := range values {
				t.data[engine.Fold(value)] = true
			}
		}
		wanted, known := e.Fields[name]
		if !known {
			continue
		}
		if indexes[e.Page] == nil {
			indexes[e.Page] = newIndex(e.Page)
		}
		t.examples = append(t.examples, &example{e, indexes[e.Page], wanted})
		if len(wanted) > 0 && e.Page.DayOf(wanted[0]) == wanted[0] {
			t.kind = rules.Date
		} else if name == "url" || name == "attachments" {
			t.kind = rules.URL
		}
	}
	return t
}

func (t *task) inherit(former rules.Rule) {
	t.former = former
	for _, s := range former {
		t.kind, t.words = cmp.Or(s.Type, t.kind), append(t.words, wordsOf(s.Label+" "+s.CSS+" "+strings.Join(literal.FindAllString(s.XPath, -1), " "))...)
	}
}

// candidate is a proposed selector and how it has done.
type candidate struct {
	*rules.Selector
	// cost says how likely it is to fail on other pages: 1 for a clear label, 8 for a bare position.
	cost float64
	// merit is the mean grade less the cost.
	merit float64
	// right holds the first value that it gives in each example where it is right.
	right map[*example]string
	wrong int
}

const (
	// perfect is the merit, before its cost, of a selector that is right on every example.
	perfect = 14
	// A fallback must cost no more than soundCost, since nothing checks it on the pages where it counts.
	soundCost = 3.5
)

// rank tries the candidates, and returns those that are ever right, the best first.
func (t *task) rank() []*candidate {
	const valuesTried = 4
	for _, e := range t.examples {
		for i, value := range e.wanted[:min(len(e.wanted), valuesTried)] {
			for _, s := range t.sightings(e, value) {
				t.proposeAt(e, s, 0.1*float64(i))
			}
		}
	}
	ranked := slices.SortedFunc(maps.Values(t.candidates), func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.cost, b.cost), strings.Compare(a.String(), b.String()))
	})
	best := 0.0
	for _, c := range ranked {
		if c.cost <= soundCost || perfect-c.cost > best {
			t.try(c)
			best = max(best, c.merit)
		}
	}
	ranked = slices.DeleteFunc(ranked, func(c *candidate) bool { return len(c.right) == 0 })
	slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Compare(b.merit, a.merit) })
	return ranked
}

// try runs a candidate on every example. One that finds more than is wanted is cut down to one value.
func (t *task) try(c *candidate) {
	field := rules.Field{Name: t.name, Rule: rules.Rule{c.Selector}}
	results, surplus, place := make([][]string, len(t.examples)), 0, -1
	for i, e := range t.examples {
		results[i] = rules.ValuesOf(field.Values(e.Page, e.scope()))
		if t.name == "text" {
			continue
		}
		isWanted := func(value string) bool { return t.closeness(value, e.wanted) > 0 }
		if at := slices.IndexFunc(results[i], isWanted); at >= 0 {
			surplus = max(surplus, len(slices.DeleteFunc(slices.Clone(results[i]), isWanted)))
			if place < 0 {
				place = at
			}
		}
	}
	if surplus > 0 {
		c.Nth, c.cost = place+1, c.cost+min(1+0.25*float64(surplus), 3)+min(2.5*float64(place), 3+0.5*float64(place))
	}
	c.right = map[*example]string{}
	total, positives := 0.0, 0.0
	for i, e := range t.examples {
		if c.Nth != 0 {
			results[i] = rules.ValuesOf(field.Values(e.Page, e.scope()))
		}
		if len(e.wanted) > 0 {
			positives++
		}
		if grade := t.grade(results[i], e.wanted); grade > 0 {
			total, c.right[e] = total+grade, results[i][0]
		} else if len(results[i]) > 0 {
			total, c.wrong = total-0.5, c.wrong+1
		}
	}
	c.merit = perfect*total/positives - c.cost
}

// grade is 1 for the wanted values, less for some of them or for nearly them, and 0 for anything else.
func (t *task) grade(got, wanted []string) float64 {
	switch {
	case len(got) == 0 || len(wanted) == 0:
		return 0
	case Same(got, wanted) && (len(got) == len(wanted) || t.name == "text"):
		return 1
	case t.exact:
		return 0
	case t.name == "text":
		return t.closeness(strings.Join(got, " "), []string{strings.Join(wanted, " ")})
	}
	return t.closeness(got[0], wanted) * (0.94 + 0.05*min(float64(len(got))/float64(len(wanted)), 1))
}

func (t *task) closeness(value string, wanted []string) (best float64) {
	folded := engine.Fold(value)
	for _, w := range wanted {
		short, long := folded, engine.Fold(w)
		if len(short) > len(long) {
			short, long = long, short
		}
		if short == long {
			return 1
		}
		if !t.exact && t.kind != rules.Date && 2*len(short) >= len(long) && strings.Contains(long, short) {
			best = max(best, 0.5+0.35*float64(len(short))/float64(len(long)))
		}
	}
	return best
}

// withFallbacks follows the best candidate with those that cover the examples which it
// misses, then with sound ones that rest on something else, then with automatic extraction.
func (t *task) withFallbacks(ranked []*candidate) (rule rules.Rule) {
	const longest = 3
	covered, bases := map[*example]string{}, map[string]bool{}
	for _, adds := range []bool{true, false} {
		for _, c := range ranked {
			basis := c.basis()
			covers := slices.ContainsFunc(t.examples, func(e *example) bool { return c.right[e] != "" && covered[e] == "" })
			if len(rule) == longest || slices.Contains(rule, c.Selector) {
				continue
			}
			isSound := c.cost <= soundCost && c.wrong == 0
			if adds && !covers {
				continue
			}
			if isFallback := !adds; isFallback && (!isSound || bases[basis] || !c.agrees(ranked[0])) {
				continue
			}
			// One that never errs goes before one that does, whose place it can only improve.
			first := slices.IndexFunc(ranked, func(other *candidate) bool { return len(rule) > 0 && other.Selector == rule[0] })
			firstErrs := first >= 0 && ranked[first].wrong > 0
			if firstErrs && c.wrong == 0 && adds {
				rule = slices.Insert(rule, 0, c.Selector)
			} else {
				rule = append(rule, c.Selector)
			}
			bases[basis] = true
			maps.Copy(covered, c.right)
		}
	}
	if key := t.automaticKey(); key != "" {
		rule = append(rule, &rules.Selector{Automatic: key})
	}
	return rule
}

// agrees reports whether two candidates give the same first value wherever both are right.
func (c *candidate) agrees(other *candidate) bool {
	for e, value := range c.right {
		if other.right[e] != "" && !Same([]string{value}, []string{other.right[e]}) {
			return false
		}
	}
	return true
}

// basis names what a selector depends on, so that a fallback can depend on something else.
func (c *candidate) basis() string {
	switch {
	case c.Label != "":
		return c.Label
	case c.JSON != "":
		return "json"
	case strings.HasPrefix(c.CSS, "meta"):
		return "meta"
	}
	return "markup"
}

// automaticKey returns the key under which automatic extraction finds the field in every example, or "".
func (t *task) automaticKey() string {
	for _, key := range []string{t.name, "title"} {
		if new(document.Document).Field(key) == nil || key == "url" {
			continue
		}
		agrees := func(e *example) bool {
			value := *e.Page.Automatic.Field(key)
			return value != "" && (t.closeness(value, e.wanted) > 0 || t.closeness(value, []string{strings.Join(e.wanted, " ")}) > 0)
		}
		if !slices.ContainsFunc(t.examples, func(e *example) bool { return !agrees(e) }) {
			return key
		}
	}
	return ""
}

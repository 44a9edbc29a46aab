package layout

import (
	"fmt"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
)

// fieldCase is the question of one field after a redesign.
type fieldCase struct {
	name string
	// rule is the one in use; isOwn is set when the user asked for the field.
	rule              rules.Rule
	isOwn             bool
	witnesses, steady []witness
}

func keyOf(r *extraction.Result, name string) []string {
	key := r.Field(name)
	if key == nil || *key == "" {
		return nil
	}
	return []string{*key}
}

// sureKeyOf leaves out a date that automatic extraction has only guessed, which must not become a rule.
func sureKeyOf(r *extraction.Result, name string) []string {
	const leastConfidence = 0.5
	if name == "date" && r.Evidence[name].Confidence < leastConfidence {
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

// needsNoRepair also holds when no rule is at stake and one page has changed alone, since that is an edit.
func (f fieldCase) needsNoRepair() bool {
	isLoneEdit := !f.isOwn && len(f.witnesses) == 1 && len(f.steady) > 0
	return f.isRight(f.rule) || isLoneEdit
}

// isRight reports whether a rule gives the known values, in most witnesses and in all that have not been edited.
func (f fieldCase) isRight(rule rules.Rule) bool {
	right, edited := 0, 0
	for _, page := range f.witnesses {
		switch {
		case !f.agrees(page, f.read(page, rule)):
			if !f.isEdited(page) && !f.isAdded(page, rule) {
				return false
			}
			edited++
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
		if f.isMisread(page) {
			wrong++
		}
	}
	return 2*wrong > len(f.witnesses)
}

func (f fieldCase) isMisread(page witness) bool {
	if f.name == "text" {
		return 2*keptOf(page.Then, page.Now) < len(page.Then.Text)
	}
	then, now := sureKeyOf(page.Then, f.name), keyOf(page.Now, f.name)
	return then != nil && now != nil && !sameValues(then, now)
}

func (f fieldCase) whyNot() string {
	had, shown := 0, 0
	for _, page := range f.witnesses {
		if f.known(page) == nil {
			continue
		}
		had++
		if !f.isEdited(page) {
			shown++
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

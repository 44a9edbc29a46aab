package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
	"github.com/actalib/acta/internal/source"
)

// maxExamples is how many of a source's corrections a rule is learnt from.
const maxExamples = 10

// TeachableFields are those that a page shows, so that a rule can find them.
var TeachableFields = []string{"title", "author", "date", "issued", "issuer", "number"}

var (
	// errNoRule means that the corrections do not lead to a rule.
	errNoRule = mistake{cause.NoRule.Errorf("no rule finds the corrected values; give each value as its page shows it")}
	// errRulesFile refuses to teach a source whose rules would be replaced by a file's.
	errRulesFile = mistake{cause.RulesFile.Errorf("this source is defined by files; add the rule there, with 'acta rules learn'")}
)

// Lesson is the rule that a source's corrections of one field lead to, and what it would do.
type Lesson struct {
	Source, Field, Rule string
	Examples            int
	Effect

	taught source.Source
}

// Lesson learns a field from the corrections of it among a source's documents, and changes nothing.
func (l *Library) Lesson(ctx context.Context, name, field string) (*Lesson, error) {
	src, err := l.sourceNamed(ctx, name)
	if err != nil {
		return nil, err
	}
	if l.isConfigured(name) || src.Rules != "" {
		return nil, errRulesFile
	}
	if !slices.Contains(TeachableFields, field) {
		return nil, mistake{fmt.Errorf("%q cannot be taught", field)}
	}
	examples, err := l.examplesOf(ctx, *src, field)
	if err != nil || len(examples) == 0 {
		return nil, cmp.Or[error](err, errNoRule)
	}
	learnt, doubts := learn.Rules(examples)
	if len(learnt.Fields) == 0 || len(doubts) > 0 {
		return nil, errNoRule
	}
	all, err := rules.Parse(name, src.RulesText)
	if err != nil {
		return nil, err
	}
	all.Fields = slices.DeleteFunc(all.Fields, func(earlier rules.Field) bool { return earlier.Name == field })
	all.Fields = append(all.Fields, learnt.Fields...)
	src.RulesText = all.String()
	lesson := &Lesson{Source: name, Field: field, Rule: learnt.String(), Examples: len(examples), taught: *src}
	lesson.Effect, err = l.effectOf(ctx, *src)
	return lesson, err
}

// examplesOf pairs the saved pages on which a field was corrected with the values that they were given.
func (l *Library) examplesOf(ctx context.Context, src source.Source, field string) ([]learn.Example, error) {
	corrected, err := l.Store.CorrectedRecords(ctx, src.ID, field, maxExamples)
	if err != nil {
		return nil, err
	}
	job, err := l.jobOf(ctx, src)
	if err != nil {
		return nil, err
	}
	var examples []learn.Example
	for _, correction := range corrected {
		stored, err := l.Store.RecordByID(ctx, correction.Record)
		if err != nil {
			return nil, err
		}
		page, err := treeOf(ctx, job, stored)
		if err != nil {
			return nil, err
		}
		if page != nil {
			examples = append(examples, learn.Example{Page: page, Fields: map[string][]string{field: {correction.Value}}})
		}
	}
	return examples, nil
}

// treeOf returns a record's saved page as rules see it, or nil for a file or an imported row.
func treeOf(ctx context.Context, job *intake.Job, stored *record.Record) (*rules.Page, error) {
	capture, err := job.Capture(ctx, stored.Origin)
	if err != nil || IsImported(capture.Main) {
		return nil, err
	}
	reading, err := job.Reader.Automatic().Read(ctx, capture, nil)
	if err != nil {
		return nil, err
	}
	return reading.Tree(), nil
}

// Teach gives a source the rule of a lesson. Its documents are read again in the background.
func (s *Service) Teach(ctx context.Context, name, field string) error {
	lesson, err := s.Lesson(ctx, name, field)
	if err != nil {
		return err
	}
	return s.saveAndRefine(ctx, lesson.taught)
}

// TaughtRules returns to an administrator the rules that a source was taught, if any.
func (l *Library) TaughtRules(ctx context.Context, name string) (string, error) {
	src, err := l.sourceNamed(ctx, name)
	if err != nil || src.Rules != "" {
		return "", err
	}
	return src.RulesText, nil
}

// ForgetLessons takes back all that a source was taught.
func (s *Service) ForgetLessons(ctx context.Context, name string) error {
	src, err := s.managed(ctx, name)
	if err != nil {
		return err
	}
	if src.Rules != "" {
		return errRulesFile
	}
	src.RulesText = ""
	return s.saveAndRefine(ctx, *src)
}

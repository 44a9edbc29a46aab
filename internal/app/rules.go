package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
)

type (
	// Rules is the content of a source's rules file.
	Rules = rules.Rules
	// RulesPage is what rules read.
	RulesPage = rules.Page
	// RuleField is a named rule.
	RuleField = rules.Field
	// RuleMatch is a value that a rule found, and where it stands.
	RuleMatch = rules.Match
)

// LearnRules writes rules that find the values that a file of examples gives. It tells warn of each doubt.
func (i *Inputs) LearnRules(ctx context.Context, examplesPath string, warn func(doubt string)) (string, error) {
	rows, err := ReadManifest(examplesPath)
	if err != nil {
		return "", err
	}
	examples := make([]learn.Example, len(rows))
	for n, row := range rows {
		reading, err := i.Read(ctx, row)
		if err != nil {
			return "", err
		}
		page := reading.Tree()
		if page == nil {
			return "", fmt.Errorf("%s: rules read HTML, XML and JSON, not %s", row.ID, reading.MediaType)
		}
		fields, err := row.Fields()
		if err != nil {
			return "", fmt.Errorf("%s, %s: %w", examplesPath, row.ID, err)
		}
		examples[n] = learn.Example{Page: page, Fields: fields}
	}
	learned, doubts := learn.Rules(examples)
	for _, doubt := range doubts {
		warn(fmt.Sprintf("%s: %s: %s", rows[doubt.Example].ID, doubt.Field, doubt.Reason))
	}
	if len(learned.Fields) == 0 {
		return "", errors.New("no rule could be learnt; give each value as its page shows it")
	}
	return fmt.Sprint(learned), nil
}

// Package setting holds the kinds of value that acta.yaml has, and the errors that name a wrong one.
package setting

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/adhocore/gronx"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
)

// List is a list of strings that may be written as a single one.
type List []string

// UnmarshalYAML accepts a scalar or a sequence.
func (l *List) UnmarshalYAML(node ast.Node) error {
	if scalar, ok := node.(ast.ScalarNode); ok {
		*l = List{scalar.GetToken().Value}
		return nil
	}
	return yaml.NodeToValue(node, (*[]string)(l))
}

// Duration is a length of time: "500ms", "2s", "90d", or a bare number of seconds.
type Duration time.Duration

// ParseDuration reads a Duration.
func ParseDuration(text string) (Duration, error) {
	compact := strings.ToLower(strings.Join(strings.Fields(text), ""))
	number, unit := compact, time.Second
	if days, ok := strings.CutSuffix(compact, "d"); ok {
		number, unit = days, 24*time.Hour
	}
	d, err := time.ParseDuration(compact)
	if n, numberErr := strconv.ParseFloat(number, 64); numberErr == nil {
		d, err = time.Duration(n*float64(unit)), nil
	}
	if err != nil || d < 0 {
		return 0, fmt.Errorf("%q is not a length of time such as 500ms, 2s or 90d", text)
	}
	return Duration(d), nil
}

// UnmarshalYAML reads a Duration and names the line of a wrong one.
func (d *Duration) UnmarshalYAML(node ast.Node) (err error) {
	*d, err = ParseDuration(node.GetToken().Value)
	if err != nil {
		return &yaml.SyntaxError{Message: err.Error(), Token: node.GetToken()}
	}
	return nil
}

// Age is a Duration after which something is deleted. It must have a unit that
// cannot be mistaken: whoever writes "90" or "6m" means days or months.
type Age Duration

// UnmarshalYAML reads an Age and names the line of a wrong one.
func (a *Age) UnmarshalYAML(node ast.Node) error {
	if err := (*Duration)(a).UnmarshalYAML(node); err != nil {
		return err
	}
	if text := node.GetToken().Value; *a != 0 && !strings.ContainsAny(text, "dDhHsS") {
		return &yaml.SyntaxError{Message: fmt.Sprintf("%q would be %s; write the age in days, such as 90d", text, time.Duration(*a)), Token: node.GetToken()}
	}
	return nil
}

// OneOf returns the allowed value that given spells, in any letter case.
func OneOf[T ~string](key string, given T, allowed ...T) (T, error) {
	names := make([]string, len(allowed))
	for i, value := range allowed {
		if strings.EqualFold(strings.TrimSpace(string(given)), string(value)) {
			return value, nil
		}
		names[i] = string(value)
	}
	return given, Faultf(key, "%q is not one of %s", given, strings.Join(names, ", "))
}

// AllOf is OneOf for each value of a list.
func AllOf[T ~string](key string, given List, allowed ...T) error {
	for i, value := range given {
		spelled, err := OneOf(key, T(value), allowed...)
		if err != nil {
			return err
		}
		given[i] = string(spelled)
	}
	return nil
}

// CheckSchedule refuses what is not a cron expression.
func CheckSchedule(schedule string) error {
	if schedule != "" && !gronx.IsValid(schedule) {
		return Faultf("schedule", `%q is not a cron expression such as "0 7,12 * * *"`, schedule)
	}
	return nil
}

var absoluteIRI = regexp.MustCompile("^(?i:https?://|urn:)[^\\s<>\"{}|\\\\^`]+$")

// IsIRI reports whether text is an absolute http(s) or urn IRI.
func IsIRI(text string) bool { return absoluteIRI.MatchString(text) }

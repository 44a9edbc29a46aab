package refine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/lang/nti"
)

// declaredStep builds one of a source's own steps.
func declaredStep(s source.Step) (step, error) {
	pattern, err := regexp.Compile(s.Pattern)
	switch {
	case err != nil:
		return step{}, err
	case s.Fill != "":
		return fillStep(s, pattern), nil
	case s.Map != "":
		return mapStep(s), nil
	}
	return excludeStep(s, pattern), nil
}

func fillStep(s source.Step, pattern *regexp.Regexp) step {
	return step{"fill " + s.Fill, func(w *work) []string {
		match := pattern.FindStringSubmatch(*w.Doc.Field(s.From))
		if match == nil || *w.Doc.Field(s.Fill) != "" {
			return nil
		}
		firstGroupOrWhole := match[min(1, len(match)-1)]
		return assign(&w.Doc, s.Fill, firstGroupOrWhole, "pattern")
	}}
}

func mapStep(s source.Step) step {
	return step{"map " + s.Map, func(w *work) []string {
		value, mapped := s.Values[*w.Doc.Field(s.Map)]
		if !mapped {
			return nil
		}
		return assign(&w.Doc, s.Map, value, "map")
	}}
}

func excludeStep(s source.Step, pattern *regexp.Regexp) step {
	return step{"exclude by " + s.Exclude, func(w *work) []string {
		if !pattern.MatchString(*w.Doc.Field(s.Exclude)) {
			return nil
		}
		w.Excluded = fmt.Sprintf("its %s matches %s", s.Exclude, s.Pattern)
		return []string{"excluded: " + w.Excluded}
	}}
}

func assign(d *document.Document, name, value, method string) []string {
	value, err := FieldValue(name, value)
	if err != nil {
		return []string{"failed, and left the record as it was: " + err.Error()}
	}
	*d.Field(name) = value
	d.Explain(name, document.Evidence{Method: method, Confidence: 1})
	return []string{fmt.Sprintf("%s %q", name, value)}
}

// ErrValue marks a value that does not suit its field.
var ErrValue = errors.New("bad value")

// FieldValue checks a value for an editable field, and returns it in the field's own form.
func FieldValue(name, value string) (string, error) {
	value = strings.Join(strings.Fields(value), " ")
	switch {
	case name == StatusField && value != "" && !slices.Contains(document.Statuses, document.Status(value)):
		return "", fmt.Errorf("%w: %q is not one of the statuses %v", ErrValue, value, document.Statuses)
	case name == StatusField:
	case !slices.Contains(document.EditableFields, name):
		return "", fmt.Errorf("%w: %q is not one of the fields %s or status", ErrValue, name, strings.Join(document.EditableFields, ", "))
	case value == "":
	case name == "date" || name == "issued":
		day, ok := fields.Date(value)
		if !ok {
			return "", fmt.Errorf("%w: %q is not a date such as 2026-03-05", ErrValue, value)
		}
		return day, nil
	case name == "kind" && !slices.Contains(document.Kinds, document.Kind(value)):
		return "", fmt.Errorf("%w: %q is not one of the kinds %v", ErrValue, value, document.Kinds)
	case name == "sector" && nti.Index(value) < 0:
		return "", fmt.Errorf("%w: %q is not an NTI sector such as medio-ambiente", ErrValue, value)
	}
	return value, nil
}

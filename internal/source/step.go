package source

import (
	"cmp"
	"regexp"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/setting"
)

// The built-in refinery steps that a source can switch off.
const (
	StepFill       = "fill"
	StepNormalise  = "normalise"
	StepAnalyse    = "analyse"
	StepReferences = "references"
	StepMerge      = "merge"
)

// OptionalSteps lists the steps that "skip" accepts.
var OptionalSteps = []string{StepFill, StepNormalise, StepAnalyse, StepReferences, StepMerge}

// Step is a source's own refinery step. Exactly one of Fill, Map and Exclude names a field.
type Step struct {
	// Fill sets an empty field to what Pattern, or its first group, matches in the field From.
	Fill string `yaml:"fill" json:"fill,omitempty"`
	From string `yaml:"from" json:"from,omitempty"`
	// Map replaces a field's value through Values.
	Map    string            `yaml:"map" json:"map,omitempty"`
	Values map[string]string `yaml:"values" json:"values,omitempty"`
	// Exclude keeps a record out of the library when Pattern matches this field.
	Exclude string `yaml:"exclude" json:"exclude,omitempty"`
	Pattern string `yaml:"pattern" json:"pattern,omitempty"`
}

func (s *Step) normalize() (err error) {
	readable := append([]string{"url", "text"}, document.EditableFields...)
	switch {
	case s.Fill != "" && s.Map+s.Exclude == "":
		s.Fill, err = setting.OneOf("fill", s.Fill, document.EditableFields...)
		if err == nil {
			s.From, err = setting.OneOf("from", cmp.Or(s.From, "text"), readable...)
		}
	case s.Exclude != "" && s.Fill+s.Map == "":
		s.Exclude, err = setting.OneOf("exclude", s.Exclude, readable...)
	case s.Map != "" && s.Fill+s.Exclude == "":
		if len(s.Values) == 0 {
			return setting.Faultf("values", "map needs values, such as {old: new}")
		}
		s.Map, err = setting.OneOf("map", s.Map, document.EditableFields...)
		return err
	default:
		return setting.Faultf("fill", "a step has exactly one of fill, map and exclude")
	}
	if s.Pattern == "" {
		return cmp.Or(err, setting.Faultf("pattern", "this step needs a pattern"))
	}
	if _, patternErr := regexp.Compile(s.Pattern); patternErr != nil {
		return setting.Faultf("pattern", "%v", patternErr)
	}
	return err
}

// Package rules reads and applies a source's own rules, which pick values by
// markup, by a neighbouring label or by a JSON path where automatic extraction is not enough.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/extract/records"
)

// Rules is the content of a rules file. It is safe for concurrent use.
type Rules struct {
	// Include and Exclude are searched for in URLs; see Refuses.
	Include, Exclude []*regexp.Regexp
	// Request loads the list, in the place of the start page's own rows.
	Request *records.Request
	// Namespaces gives the prefixes in XPath their URIs.
	Namespaces map[string]string
	// Items selects the records of a list, within each of which ItemFields apply.
	Items      Rule
	ItemFields []Field
	Next       Rule
	// Fields apply to detail pages.
	Fields []Field
}

// Field is a named rule.
type Field struct {
	Name string
	Rule Rule
}

// Rule holds selectors, of which the first that gives a value counts.
type Rule []*Selector

// Required reports whether a page or record without a value is refused.
func (r Rule) Required() bool {
	return slices.ContainsFunc(r, func(s *Selector) bool { return s.Required })
}

// Type is the kind of value that a selector gives. Text that is not of the type gives none.
type Type string

// The types.
const (
	Text Type = "text"
	// Date gives YYYY-MM-DD.
	Date Type = "date"
	// Number gives digits with a decimal point and no grouping.
	Number Type = "number"
	// URL gives an absolute address; for an element, that of its link.
	URL Type = "url"
)

// Selector is one way to a value. Each of its parts that is set narrows what those above it gave.
type Selector struct {
	CSS, XPath string
	// Label keeps the text beside this name.
	Label string
	// JSON is a path in a JSON reply, in the selected text, or in a page's JSON-LD.
	JSON string
	// Automatic takes what automatic extraction found for a Document key.
	Automatic string
	// Attr takes an attribute in the place of an element's text.
	Attr string
	// Regex keeps each match, or its first group.
	Regex string
	// Template puts the value in the place of {}.
	Template string
	Type     Type
	// Nth keeps one value, counting from 1.
	Nth      int
	Required bool
	// Line is where the selector stands in its file.
	Line int

	css   cascadia.SelectorGroup
	xpath *engine.CompiledXPath
	regex *regexp.Regexp
	label []rune
	json  []string
}

// keyError is a fault in one key of a selector.
type keyError struct {
	key string
	error
}

// Compile checks a selector and readies it for use.
func (s *Selector) Compile(namespaces map[string]string) (err error) {
	if cmp.Or(s.CSS, s.XPath, s.Label, s.JSON, s.Automatic, s.Attr, s.Regex) == "" {
		return errors.New("a rule needs xpath, css, label, json or regex")
	}
	if s.CSS != "" {
		s.css, err = cascadia.ParseGroup(s.CSS)
		if err != nil {
			return keyError{"css", fmt.Errorf("%q is not a CSS selector: %w", s.CSS, err)}
		}
	}
	if s.XPath != "" {
		s.xpath, err = engine.CompileXPath(s.XPath, namespaces)
		if err != nil {
			return keyError{"xpath", err}
		}
	}
	if s.Regex != "" {
		s.regex, err = regexp.Compile(s.Regex)
		if err != nil {
			return keyError{"regex", fmt.Errorf("regex: %w", err)}
		}
	}
	if s.JSON != "" {
		s.json, err = compileJSON(s.JSON)
		if err != nil {
			return keyError{"json", err}
		}
	}
	switch s.label = []rune(engine.Fold(s.Label)); {
	case s.Label != "" && len(s.label) == 0:
		return keyError{"label", fmt.Errorf("the label %q has no letters", s.Label)}
	case !slices.Contains([]Type{"", Text, Date, Number, URL}, s.Type):
		return keyError{"type", fmt.Errorf("unknown type %q; use text, date, number or url", s.Type)}
	case s.Automatic != "" && new(document.Document).Field(s.Automatic) == nil:
		return keyError{"automatic", fmt.Errorf("automatic names a key of the document, such as title, not %q", s.Automatic)}
	case s.Template != "" && !strings.Contains(s.Template, "{}"):
		return keyError{"template", errors.New("a template needs {} where the value goes")}
	}
	return nil
}

var position = pattern.New(`\[\s*(?:\d|last\(|position\()|:(?:nth|first|last)-`)

// IsPositional reports whether the selector counts places, and so gives another value when blocks are reordered.
func (s *Selector) IsPositional() bool {
	return s.Label == "" && (s.Nth != 0 || position.MatchString(s.XPath+" "+s.CSS))
}

// Refuses returns why the rules keep a URL out of a harvest, or "". Include
// binds only documents, so that the pages which lead to them are still read.
func (r *Rules) Refuses(address string, isDocument bool) string {
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(address) }
	if at := slices.IndexFunc(r.Exclude, matches); at >= 0 {
		return "the rules exclude " + r.Exclude[at].String()
	}
	if isDocument && len(r.Include) > 0 && !slices.ContainsFunc(r.Include, matches) {
		return "no include pattern of the rules matches"
	}
	return ""
}

// Named returns the rule of a field, or nil.
func Named(fields []Field, name string) Rule {
	for _, f := range fields {
		if f.Name == name {
			return f.Rule
		}
	}
	return nil
}

// texts returns the selector's text keys, in the order in which they apply.
func (s *Selector) texts() []textKey {
	return []textKey{
		{"css", &s.CSS}, {"xpath", &s.XPath}, {"label", &s.Label}, {"json", &s.JSON}, {"automatic", &s.Automatic},
		{"attr", &s.Attr}, {"regex", &s.Regex}, {"template", &s.Template}, {"type", (*string)(&s.Type)},
	}
}

type textKey struct {
	name  string
	value *string
}

// String writes the selector as in a rules file.
func (s *Selector) String() string {
	var parts []string
	for _, key := range s.texts() {
		if *key.value != "" {
			parts = append(parts, key.name+": "+scalar(*key.value))
		}
	}
	if s.Nth != 0 {
		parts = append(parts, "nth: "+strconv.Itoa(s.Nth))
	}
	if s.Required {
		parts = append(parts, "required: true")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// String writes the rule on one line, as in a rules file.
func (r Rule) String() string {
	parts := make([]string, len(r))
	for i, s := range r {
		parts[i] = s.String()
	}
	if len(r) == 1 {
		return parts[0]
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// String writes the rules that select, without URL patterns or a request, as a rules file.
func (r *Rules) String() string {
	var out strings.Builder
	write := func(indent, name string, rule Rule) {
		if len(rule) == 1 {
			fmt.Fprintf(&out, "%s%s: %s\n", indent, scalar(name), rule)
		} else if len(rule) > 1 {
			fmt.Fprintf(&out, "%s%s:\n", indent, scalar(name))
			for _, s := range rule {
				fmt.Fprintf(&out, "%s  - %s\n", indent, s)
			}
		}
	}
	section := func(name string, fields []Field) {
		if len(fields) > 0 {
			out.WriteString(name + ":\n")
		}
		for _, f := range fields {
			write("  ", f.Name, f.Rule)
		}
	}
	write("", "items", r.Items)
	section("item_fields", r.ItemFields)
	write("", "next", r.Next)
	section("fields", r.Fields)
	return out.String()
}

// scalar quotes a text unless YAML is sure to read it as it stands.
func scalar(text string) string {
	switch {
	case plainScalar.MatchString(text) && !slices.Contains([]string{"true", "false", "null"}, strings.ToLower(text)):
		return text
	case strings.Contains(text, `\`) && !strings.ContainsFunc(text, func(r rune) bool { return r == '\'' || !strconv.IsPrint(r) }):
		return "'" + text + "'"
	}
	return strconv.Quote(text)
}

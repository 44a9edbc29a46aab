package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/formats/yamlfile"
)

var plainScalar = pattern.New(`^(?:\pL|\.\pL\pL\pL\pL)[\pL\pN_.-]*(?: [\pL\pN_.-]+)*$`)

// Load reads a rules file, and returns its text too. An error names the file and line.
func Load(path string) (*Rules, string, error) {
	text, err := yamlfile.Read(path)
	if err != nil {
		return nil, "", fmt.Errorf("read the rules: %w", err)
	}
	text = norm.NFC.String(text) // some systems save accents as marks of their own
	r, err := Parse(path, text)
	if err == nil && r.String() == "" && r.Request == nil && len(r.Include)+len(r.Exclude) == 0 {
		err = fmt.Errorf("%s holds no rules", path)
	}
	return r, text, err
}

// Parse reads the text of a rules file. An error gives the name and the line.
func Parse(name, text string) (*Rules, error) {
	if err := yamlfile.Check(name, text); err != nil {
		return nil, err
	}
	file, err := parser.ParseBytes([]byte(text), 0)
	if err != nil {
		return nil, yamlfile.Locate(name, text, err)
	}
	d := decoder{anchors: map[string]ast.Node{}}
	for _, document := range file.Docs {
		d.file(document.Body)
	}
	if d.fault != nil {
		return nil, fmt.Errorf("%s, %w", name, d.fault)
	}
	return &d.Rules, nil
}

// decoder walks the syntax tree, which knows each line, and keeps the first fault.
type decoder struct {
	Rules
	anchors map[string]ast.Node
	fault   error
}

func lineOf(n ast.Node) int { return n.GetToken().Position.Line }

func (d *decoder) fail(at ast.Node, format string, args ...any) {
	if d.fault == nil {
		d.fault = fmt.Errorf("line %d: %s", lineOf(at), fmt.Sprintf(format, args...))
	}
}

func (d *decoder) resolve(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.AnchorNode:
		value := d.resolve(n.Value)
		d.anchors[n.Name.String()] = value
		return value
	case *ast.AliasNode:
		if target := d.anchors[n.Value.String()]; target != nil {
			return target
		}
		d.fail(n, "no anchor is called %s; put a value that starts with * in quotes", n.Value)
	}
	return n
}

func (d *decoder) pairs(n ast.Node) []*ast.MappingValueNode {
	switch n := d.resolve(n).(type) {
	case *ast.MappingNode:
		return n.Values
	case nil, *ast.NullNode, *ast.CommentGroupNode:
	default:
		d.fail(n, "expected names with values, as in \"title: //h1\"")
	}
	return nil
}

func (d *decoder) list(n ast.Node) []ast.Node {
	if sequence, ok := d.resolve(n).(*ast.SequenceNode); ok {
		return sequence.Values
	}
	return []ast.Node{n}
}

func (d *decoder) text(n ast.Node) string {
	switch n := d.resolve(n).(type) {
	case *ast.StringNode:
		return n.Value
	case *ast.LiteralNode:
		return strings.TrimSpace(n.Value.Value)
	case *ast.NullNode:
		d.fail(n, "the value is missing; put one that starts with # in quotes")
	case ast.ScalarNode:
		return n.GetToken().Value
	default:
		d.fail(n, "expected a text; put one that starts with [ or { in quotes")
	}
	return ""
}

func (d *decoder) key(pair *ast.MappingValueNode) string { return strings.ToLower(d.text(pair.Key)) }

func (d *decoder) file(body ast.Node) {
	pairs := d.pairs(body)
	for _, pair := range pairs {
		if d.key(pair) == "namespaces" {
			d.Namespaces = map[string]string{}
			for _, namespace := range d.pairs(pair.Value) {
				d.Namespaces[d.text(namespace.Key)] = d.text(namespace.Value)
			}
		}
	}
	var itemFields ast.Node
	for _, pair := range pairs {
		switch d.key(pair) {
		case "namespaces":
		case "include":
			d.Include = d.patterns(pair.Value)
		case "exclude":
			d.Exclude = d.patterns(pair.Value)
		case "request":
			d.Request = d.request(pair)
		case "items":
			d.Items = d.rule(pair.Value)
		case "item_fields":
			d.ItemFields, itemFields = d.fields(pair.Value), pair.Key
		case "next":
			d.Next = d.rule(pair.Value)
		case "fields":
			d.Fields = d.fields(pair.Value)
		default:
			d.fail(pair.Key, "unknown key %q; use fields, items, item_fields, next, request, include, exclude or namespaces", d.text(pair.Key))
		}
	}
	if len(d.ItemFields) > 0 && d.Items == nil {
		d.fail(itemFields, "item_fields needs items, which selects the records")
	}
}

func (d *decoder) patterns(n ast.Node) (all []*regexp.Regexp) {
	for _, entry := range d.list(n) {
		pattern, err := regexp.Compile(d.text(entry))
		if err != nil {
			d.fail(entry, "%v", err)
		}
		all = append(all, pattern)
	}
	return all
}

func (d *decoder) request(parent *ast.MappingValueNode) *records.Request {
	var r records.Request
	for _, pair := range d.pairs(parent.Value) {
		if value := map[string]*string{"url": &r.URL, "body": &r.Body, "content_type": &r.ContentType, "link": &r.Link}[d.key(pair)]; value != nil {
			*value = d.text(pair.Value)
		} else {
			d.fail(pair.Key, "unknown key %q; use url, content_type, link, and body, which makes the request a POST", d.text(pair.Key))
		}
	}
	switch {
	case r.URL == "":
		d.fail(parent.Key, "a request needs a url")
	case r.Body == "" || r.ContentType != "":
	case strings.HasPrefix(r.Body, "{"):
		r.ContentType = "application/json"
	default:
		r.ContentType = "application/x-www-form-urlencoded"
	}
	return &r
}

func (d *decoder) fields(n ast.Node) (fields []Field) {
	for _, pair := range d.pairs(n) {
		fields = append(fields, Field{d.text(pair.Key), d.rule(pair.Value)})
	}
	return fields
}

func (d *decoder) rule(n ast.Node) (rule Rule) {
	for _, entry := range d.list(n) {
		rule = append(rule, d.selector(entry))
	}
	if rule == nil {
		d.fail(n, "the list of rules is empty")
	}
	return rule
}

func (d *decoder) selector(n ast.Node) *Selector {
	s, keys := &Selector{Line: lineOf(n)}, map[string]ast.Node{}
	if _, isMap := d.resolve(n).(*ast.MappingNode); !isMap {
		s.XPath = d.text(n)
	} else {
		for _, pair := range d.pairs(n) {
			keys[d.key(pair)] = pair.Value
			d.set(s, pair)
		}
	}
	if err := s.Compile(d.Namespaces); err != nil {
		if fault, ok := errors.AsType[keyError](err); ok && keys[fault.key] != nil {
			n = keys[fault.key]
		}
		d.fail(n, "%v", err)
	}
	return s
}

func (d *decoder) set(s *Selector, pair *ast.MappingValueNode) {
	texts, key := s.texts(), d.key(pair)
	switch at := slices.IndexFunc(texts, func(k textKey) bool { return k.name == key }); {
	case key == "type":
		s.Type = Type(strings.ToLower(d.text(pair.Value)))
	case at >= 0:
		*texts[at].value = d.text(pair.Value)
	case key == "nth":
		s.Nth, _ = strconv.Atoi(d.text(pair.Value))
		if s.Nth < 1 {
			d.fail(pair.Value, "nth counts from 1")
		}
	case key == "required":
		answer := strings.ToLower(d.text(pair.Value))
		s.Required = answer == "true" || answer == "yes"
		if !s.Required && answer != "false" && answer != "no" {
			d.fail(pair.Value, "required is true or false")
		}
	default:
		d.fail(pair.Key, "unknown key %q; use xpath, css, label, json, regex, attr, template, type, nth, required or automatic", d.text(pair.Key))
	}
}

package rules

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

// Record is a row of a list.
type Record struct {
	document.Item
	Node *html.Node
	// Matches holds what each item field found in it.
	Matches map[string][]Match
}

// Find returns what each field finds within a node, and the required fields that find nothing.
func Find(fields []Field, p *Page, within *html.Node) (found map[string][]Match, lacking []string) {
	found = map[string][]Match{}
	for _, f := range fields {
		if matches := f.Values(p, within); len(matches) > 0 {
			found[f.Name] = matches
		} else if f.Rule.Required() {
			lacking = append(lacking, f.Name)
		}
	}
	return found, lacking
}

// Records returns the rows of a list, without those that are empty or lack a required field.
func (r *Rules) Records(p *Page) (records []Record) {
	for _, s := range r.Items {
		for _, m := range s.nodes(p, p.Root) {
			if m.Type != html.ElementNode {
				continue
			}
			found, lacking := Find(r.ItemFields, p, m.Node.Node)
			record := Record{Node: m.Node.Node, Matches: found}
			record.Item = r.item(p, record)
			if len(lacking) == 0 && (record.URL != "" || record.Title != "" || len(found) > 0) {
				records = append(records, record)
			}
		}
		if len(records) > 0 {
			break
		}
	}
	return records
}

// item gives a record its values. An address, title or date that has no rule is looked for in the record.
func (r *Rules) item(p *Page, record Record) (item document.Item) {
	e := &p.Elements[p.ElementOf(record.Node)]
	var link *engine.Anchor
	if e.Node == record.Node {
		for i := e.FirstLink; i < e.EndLink; i++ {
			if engine.Navigates(p.Links[i].Href) && (link == nil || len(p.TextOf(p.Links[i].Element)) > len(p.TextOf(link.Element))) {
				link = &p.Links[i]
			}
		}
	}
	if link != nil && Named(r.ItemFields, "url") == nil {
		item.URL = p.Resolve(link.Href)
	}
	if link != nil && Named(r.ItemFields, "title") == nil {
		item.Title = engine.Squeeze(p.TextOf(link.Element))
	}
	for name, matches := range record.Matches {
		switch name {
		case "url":
			item.URL = matches[0].Value
		case "title":
			item.Title = matches[0].Value
		case "date":
			item.Date = p.DayOf(matches[0].Value)
		default:
			if item.Fields == nil {
				item.Fields = map[string][]string{}
			}
			item.Fields[name] = ValuesOf(matches)
		}
	}
	if link != nil && Named(r.ItemFields, "date") == nil {
		item.Date = p.DayOf(strings.Replace(engine.Head(p.Text[e.Start:e.Stop], 2000), p.TextOf(link.Element), " ", 1))
	}
	if link == nil {
		r.completeFromNames(p, record.Node, &item)
	}
	return item
}

// completeFromNames reads the children of a JSON or XML record that are named like an item's keys.
func (r *Rules) completeFromNames(p *Page, record *html.Node, item *document.Item) {
	if p.ElementOf(record) != 0 {
		return
	}
	for n := range record.ChildNodes() {
		if n.Type != html.ElementNode {
			continue
		}
		switch name, text := strings.ToLower(n.Data), engine.Squeeze(engine.NodeText(n)); {
		case (name == "url" || name == "link") && Named(r.ItemFields, "url") == nil:
			item.URL = cmp.Or(item.URL, p.Resolve(cmp.Or(engine.Attr(n, "href"), text)))
		case name == "title" && Named(r.ItemFields, "title") == nil:
			item.Title = text
		case strings.HasSuffix(name, "date") && Named(r.ItemFields, "date") == nil:
			item.Date = cmp.Or(item.Date, p.DayOf(text))
		}
	}
}

// ValuesOf returns the values of some matches.
func ValuesOf(matches []Match) []string {
	values := make([]string, len(matches))
	for i, m := range matches {
		values[i] = m.Value
	}
	return values
}

// Set stores a field's matches in a document's Fields, and in the key of the same name if it has one.
func Set(d *document.Document, p *Page, name string, matches []Match) {
	values := ValuesOf(matches)
	if d.Fields == nil {
		d.Fields = map[string][]string{}
	}
	d.Fields[name] = values
	value := values[0]
	switch name {
	case "text":
		value = strings.Join(values, "\n")
	case "author":
		value = strings.Join(values, "; ")
	case "date", "issued":
		value = p.DayOf(value)
	case "kind":
		value = strings.ToLower(value)
		if !slices.Contains(document.Kinds, document.Kind(value)) {
			value = ""
		}
	case "summary":
		d.Summary = value
	case "lang":
		d.Lang, _, _ = strings.Cut(strings.ToLower(value), "-")
	case "keywords":
		d.Keywords = values
	case "attachments":
		d.Attachments = nil
		for _, m := range matches {
			attachment := document.Attachment{URL: m.Value}
			if m.Node.Node != nil {
				attachment.Name = engine.Squeeze(engine.NodeText(m.Node.Node))
			}
			d.Attachments = append(d.Attachments, attachment)
		}
	}
	key := d.Field(name)
	if key != nil && value != "" {
		*key = value
	}
	if matches[0].By.Automatic == "" && (key == nil || value != "") {
		d.Explain(name, document.Evidence{Method: Method, XPath: matches[0].Where(), Confidence: 1})
	}
}

// Method marks, in a document's evidence, the values that a rule gave.
const Method = "rule"

package layout

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
	"github.com/actalib/acta/internal/weburl"
)

// List is the first page of a list, as last read well.
type List struct {
	Edition uint32 `json:"edition,omitempty"`
	Title   string `json:"title,omitempty"`
	// Size counts the rows, of which Rows holds the first.
	Size int             `json:"size"`
	Rows []document.Item `json:"rows"`
	// Place is that of the element around the rows; Ruled is set when a rule found them.
	Place uint32 `json:"place,omitempty"`
	Ruled bool   `json:"ruled,omitempty"`
}

func canonical(address string) string {
	address, _ = weburl.Canonical(address) // what is no address matches no row
	return address
}

// listOf describes a list that has been read.
func (w *Watch) listOf(r *extraction.Result) List {
	const kept = 30
	list := List{Edition: w.Edition, Title: r.Title, Place: placeOf(r), Ruled: r.Records != nil}
	for _, row := range r.Items {
		if row.URL == "" {
			continue
		}
		if list.Size++; list.Size <= kept {
			row.URL = canonical(row.URL)
			list.Rows = append(list.Rows, row)
		}
	}
	return list
}

func placeOf(r *extraction.Result) uint32 {
	tree := r.Tree()
	if tree == nil {
		return 0
	}
	return tree.MarkOf("title", rules.Match{Node: engine.Node{Node: tree.Find(r.Evidence["items"].XPath)}}).Place
}

// applyToList uses a repair's rules where they find rows in the place that they were verified for.
func (w *Watch) applyToList(automatic *extraction.Result) *extraction.Result {
	for i, learned := range w.lists {
		if r := automatic.With(learned, document.List); r.Records != nil && w.Lists[i].Marks.hasPlace("items", rules.Mark{Place: placeOf(r)}) {
			return r
		}
	}
	if len(w.Findings.ListsAstray) > 0 {
		return automatic.With(&rules.Rules{Next: w.own.Next}, document.List)
	}
	return automatic.With(w.own, document.List)
}

func valuesOf(row document.Item) map[string][]string {
	values := map[string][]string{}
	maps.Copy(values, row.Fields)
	for name, value := range map[string]string{"url": canonical(row.URL), "title": row.Title, "date": row.Date} {
		if value != "" {
			values[name] = []string{value}
		}
	}
	return values
}

// rowsOn returns the known rows that a page still links to.
func (l List) rowsOn(r *extraction.Result) []document.Item {
	linked := map[string]bool{}
	for _, link := range r.Links() {
		linked[canonical(link.URL)] = true
	}
	if tree := r.Tree(); tree != nil && tree.Text == "" {
		for n := range tree.Root.Descendants() {
			if n.FirstChild == nil && strings.ContainsAny(n.Data, "/.") {
				linked[canonical(tree.Resolve(strings.TrimSpace(n.Data)))] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(l.Rows), func(row document.Item) bool { return !linked[row.URL] })
}

func rowsByURL(items []document.Item) map[string]map[string][]string {
	rows := map[string]map[string][]string{}
	for _, item := range items {
		rows[canonical(item.URL)] = valuesOf(item)
	}
	return rows
}

// listFault says how a list's reading has broken since it was known, or "".
func (w *Watch) listFault(known List, r *extraction.Result) string {
	if known.Size == 0 || r.IsFeed {
		return ""
	}
	if known.Ruled && r.Records == nil && w.own.Items != nil {
		return "the items rule matches nothing"
	}
	now := rowsByURL(r.Items)
	if known.Ruled && r.Records != nil {
		for _, name := range slices.Sorted(maps.Keys(valuesOf(known.Rows[0]))) {
			if known.breaks(name, now) {
				return "the rows no longer give their " + name
			}
		}
	}
	if 2*len(r.Items) >= known.Size && placeOf(r) == known.Place {
		return ""
	}
	lost := slices.DeleteFunc(known.rowsOn(r), func(row document.Item) bool { return now[row.URL] != nil })
	if len(lost) > 1 && 2*len(lost) > len(known.Rows) {
		return fmt.Sprintf("%d known rows are on the page and were not taken for its items", len(lost))
	}
	return ""
}

// breaks reports whether a field of nearly every known row is now in none, or is something else in most.
func (l List) breaks(name string, now map[string]map[string][]string) bool {
	had, met, differ := 0, 0, 0
	for _, row := range l.Rows {
		values := valuesOf(row)[name]
		if values == nil {
			continue
		}
		if had++; now[row.URL] != nil {
			// A counter changes by itself, and keeps its shape.
			got := now[row.URL][name]
			if met++; got == nil || !sameValues(values, got) && (rules.ShapeOf(values[0]) != rules.FigureShape || rules.ShapeOf(got[0]) != rules.FigureShape) {
				differ++
			}
		}
	}
	isFilled := slices.ContainsFunc(slices.Collect(maps.Values(now)), func(row map[string][]string) bool { return row[name] != nil })
	return !isFilled && 5*had >= 4*len(l.Rows) || differ > 1 && 2*differ > met
}

// differs reports whether most of the known rows among some are read otherwise than they were.
func (l List) differs(now map[string]map[string][]string) bool {
	balance := 0
	for _, row := range l.Rows {
		if now[row.URL] != nil && maps.EqualFunc(valuesOf(row), now[row.URL], sameValues) {
			balance--
		} else if now[row.URL] != nil {
			balance++
		}
	}
	return balance > 0
}

// hasCollapsedTo reports whether a list's first page has lost most of its rows.
func (l List) hasCollapsedTo(now List) bool {
	const fewestRows, factor = 10, 4
	return l.Size >= fewestRows && now.Size > 0 && factor*now.Size <= l.Size
}

// mendList learns a list's rules from some of the known rows that its first pages still show, verifies
// them on the others, and returns the memory with them. The pages are read automatically, with no rules.
func (w *Watch) mendList(known List, pages []*extraction.Result) (m Memory, mended bool) {
	m = w.Memory
	var (
		rows []document.Item
		tree *rules.Page
	)
	shown := 0
	for _, page := range pages {
		own := known.rowsOn(page)
		if shown += len(own); len(own) > len(rows) {
			rows, tree = own, page.Tree()
		}
	}
	if shown < 3 || len(rows) < 2 {
		return m, false
	}
	taught := rows[:max(2, 2*len(rows)/3)]
	learned := &rules.Rules{Items: learn.Items(tree, taught, canonical)}
	former := *w.own
	if len(w.lists) > 0 {
		former = *w.lists[0]
	}
	// Old item fields often hold within the new records, and the plain ones may need no rule.
	names := []string{"url", "title", "date"}
	for _, f := range w.own.ItemFields {
		if !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
		}
	}
	for _, name := range names {
		rule, ok := itemRule(tree, learned, name, rules.Named(former.ItemFields, name), rows, taught)
		if !ok && (known.Ruled || name == "url") {
			return m, false
		}
		if rule != nil {
			learned.ItemFields = append(learned.ItemFields, rules.Field{Name: name, Rule: rule})
		}
	}
	r := pages[0].With(learned, document.List)
	if 2*len(r.Records) < known.Size || known.Ruled && known.differs(rowsByURL(r.Items)) { // a box of headlines is not the list
		return m, false
	}
	m.Changes = slices.Clone(m.Changes)
	m.record(changeOf("items", former.Items, learned.Items))
	for _, name := range names {
		if old, rule := rules.Named(former.ItemFields, name), rules.Named(learned.ItemFields, name); rule == nil && old != nil {
			m.record(Change{"item_fields." + name, old.String(), "automatic"})
		} else if old.String() != rule.String() {
			m.record(changeOf("item_fields."+name, old, rule))
		}
	}
	layout := Layout{Rules: learned.String(), Edition: m.Edition, Marks: MarkSet{"items": {{Place: placeOf(r)}}}}
	m.Lists = slices.Insert(slices.Clone(m.Lists[:min(len(m.Lists), mostLayouts-1)]), 0, layout)
	return m, true
}

// itemRule returns the rule, or the absence of one, that gives a field of the known rows.
func itemRule(tree *rules.Page, learned *rules.Rules, name string, former rules.Rule, rows, taught []document.Item) (rules.Rule, bool) {
	gives := func(rule rules.Rule) bool {
		trial := *learned
		if rule != nil {
			trial.ItemFields = append(slices.Clone(trial.ItemFields), rules.Field{Name: name, Rule: rule})
		}
		var items []document.Item
		for _, record := range trial.Records(tree) {
			items = append(items, record.Item)
		}
		now := rowsByURL(items)
		wrong := slices.DeleteFunc(slices.Clone(rows), func(row document.Item) bool { return sameValues(now[row.URL][name], valuesOf(row)[name]) })
		return 5*len(wrong) < len(rows) && !slices.ContainsFunc(wrong, func(row document.Item) bool { return isShown(tree, valuesOf(row)[name]) && name != "url" })
	}
	for _, rule := range []rules.Rule{former, nil} {
		if gives(rule) {
			return rule, true
		}
	}
	var examples []learn.Example
	for _, record := range learned.Records(tree) {
		for _, row := range taught {
			if canonical(record.URL) == row.URL || record.URL == "" && row.Title != "" && strings.Contains(engine.NodeText(record.Node), row.Title) {
				examples = append(examples, learn.Example{Page: tree, Within: record.Node, Fields: map[string][]string{name: valuesOf(row)[name]}})
			}
		}
	}
	if rule := learn.Exact(name, examples, former); rule != nil && gives(rule) {
		return rule, true
	}
	return nil, false
}

// isShown reports whether a page has a value; one that it lacks was edited.
func isShown(tree *rules.Page, values []string) bool {
	return len(values) == 0 || strings.Contains(engine.Fold(tree.Text), engine.Fold(values[0]))
}

// candidates returns the links of a home page that may lead to a list which has moved, the likeliest first.
func (l List) candidates(former string, links []engine.Link) []string {
	const most, longestName = 12, 60
	words := strings.FieldsFunc(strings.TrimPrefix(former, weburl.Origin(former)), func(r rune) bool { return strings.ContainsRune("/.?=&_-", r) })
	likelihood := func(link engine.Link) (score int) {
		if name := engine.Fold(link.Text); name != "" && strings.Contains(engine.Fold(l.Title), name) {
			score += 10
		}
		for _, word := range words {
			if len(word) > 2 && word != "html" && word != "index" && strings.Contains(link.URL, word) {
				score += 2
			}
		}
		return score - engine.Size(link.Text)/20
	}
	links = slices.DeleteFunc(slices.Clone(links), func(link engine.Link) bool {
		address := canonical(link.URL)
		return address == former || weburl.IsRoot(address) || engine.Size(link.Text) > longestName || slices.ContainsFunc(l.Rows, func(row document.Item) bool { return row.URL == address })
	})
	slices.SortStableFunc(links, func(a, b engine.Link) int { return likelihood(b) - likelihood(a) })
	var addresses []string
	for _, link := range links[:min(len(links), most)] {
		addresses = append(addresses, canonical(link.URL))
	}
	return addresses
}

// isIn reports whether some items are this list: a third of its rows are among them, by address or by title.
func (l List) isIn(items []document.Item) bool {
	met := 0
	for _, row := range l.Rows {
		if slices.ContainsFunc(items, func(item document.Item) bool {
			return canonical(item.URL) == row.URL || row.Title != "" && item.Title == row.Title
		}) {
			met++
		}
	}
	return met > 0 && 3*met >= len(l.Rows)
}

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
		list.Size++
		if list.Size <= kept {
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
	return tree.MarkOf("title", rules.Match{Node: engine.Node{Node: engine.ElementAt(tree.Root, r.Evidence["items"].XPath)}}).Place
}

// applyToList uses a repair's rules where they find rows in the place that they were verified for.
func (w *Watch) applyToList(automatic *extraction.Result) *extraction.Result {
	for i, learned := range w.lists {
		r := automatic.With(learned, document.List)
		if r.Records != nil && w.Lists[i].Marks.hasPlace("items", rules.Mark{Place: placeOf(r)}) {
			return r
		}
	}
	if len(w.Findings.ListsAstray) > 0 {
		return automatic.With(&rules.Rules{Next: w.own.Next}, document.List)
	}
	return automatic.With(w.own, document.List)
}

// rowValues holds a row's values by the names of their fields.
type rowValues map[string][]string

func valuesOf(row document.Item) rowValues {
	values := rowValues{}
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

func rowsByURL(items []document.Item) map[string]rowValues {
	rows := map[string]rowValues{}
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
	hasMostRows := 2*len(r.Items) >= known.Size
	if hasMostRows && placeOf(r) == known.Place {
		return ""
	}
	lost := slices.DeleteFunc(known.rowsOn(r), func(row document.Item) bool { return now[row.URL] != nil })
	if len(lost) > 1 && 2*len(lost) > len(known.Rows) {
		return fmt.Sprintf("%d known rows are on the page and were not taken for its items", len(lost))
	}
	return ""
}

// breaks reports whether a field of nearly every known row is now in none, or is something else in most.
func (l List) breaks(name string, now map[string]rowValues) bool {
	had, met, differ := 0, 0, 0
	for _, row := range l.Rows {
		then := valuesOf(row)[name]
		if then == nil {
			continue
		}
		had++
		if now[row.URL] == nil {
			continue
		}
		met++
		if isOtherValue(then, now[row.URL][name]) {
			differ++
		}
	}
	isFilled := false
	for _, row := range now {
		isFilled = isFilled || row[name] != nil
	}
	wasUsual := 5*had >= 4*len(l.Rows)
	mostDiffer := differ > 1 && 2*differ > met
	return wasUsual && !isFilled || mostDiffer
}

// isOtherValue makes allowance for a counter, which changes by itself and stays a figure.
func isOtherValue(then, now []string) bool {
	if now == nil {
		return true
	}
	isCounter := rules.ShapeOf(then[0]) == rules.FigureShape && rules.ShapeOf(now[0]) == rules.FigureShape
	return !isCounter && !sameValues(then, now)
}

// differs reports whether most of the known rows among some are read otherwise than they were.
func (l List) differs(now map[string]rowValues) bool {
	same, other := 0, 0
	for _, row := range l.Rows {
		switch {
		case now[row.URL] == nil:
		case maps.EqualFunc(valuesOf(row), now[row.URL], sameValues):
			same++
		default:
			other++
		}
	}
	return other > same
}

// hasCollapsedTo reports whether a list's first page has lost most of its rows.
func (l List) hasCollapsedTo(now List) bool {
	const fewestRows, factor = 10, 4
	return l.Size >= fewestRows && now.Size > 0 && factor*now.Size <= l.Size
}

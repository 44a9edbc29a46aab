package extraction

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/rules"
)

// Ruled is what rules have found in a page.
type Ruled struct {
	// Matches holds what each field's rule gave, and Records the rows that the items rule did.
	Matches map[string][]rules.Match
	Records []rules.Record
	// Lacks names the required fields that have no value.
	Lacks []string
	// Marks holds the place and shape of each value that stands in the page; see Result.Mark.
	Marks map[string]rules.Mark
	// Unsure is set by a caller that has found the page's layout not to fit its rules.
	Unsure bool
}

// Incomplete returns an error that names the required fields with no value, if there are any.
func (r *Ruled) Incomplete() error {
	if len(r.Lacks) == 0 {
		return nil
	}
	return errors.New("no value for the required field " + strings.Join(r.Lacks, ", "))
}

// Tree returns the page as rules read it, or nil when the input was a file.
func (r *Result) Tree() *rules.Page {
	tree := &rules.Page{Page: r.Page(), IsJSON: r.IsJSON, Automatic: r.Document, Calendar: r.Calendar}
	if r.Data != nil {
		tree.Page = engine.PageAt(r.URL)
		tree.Root = r.Data
	}
	if tree.Page == nil {
		return nil
	}
	return tree
}

// With returns a copy of an automatic result in which rules have the last word.
// Expected is the type that the page was linked as, or "".
func (r *Result) With(own *rules.Rules, expected document.PageType) *Result {
	tree := r.Tree()
	ruled := *r
	if own == nil || tree == nil {
		return &ruled
	}
	ruled.Evidence = maps.Clone(r.Evidence)
	found, lacking := rules.Find(own.Fields, tree, tree.Root)
	fits := slices.ContainsFunc(own.Fields, func(f rules.Field) bool { return found[f.Name] != nil && found[f.Name][0].By.Automatic == "" })
	if expected != document.Detail {
		records := own.Records(tree)
		isList := expected == document.List || r.PageType != document.Detail
		if len(records) > 0 && (isList || !fits && r.isMostly(tree, records)) {
			ruled.showRecords(records)
		}
		if next := (rules.Field{Name: "next", Rule: own.Next}).Values(tree, tree.Root); next != nil && ruled.PageType != document.Detail {
			ruled.Next = next[0].Value
			ruled.Explain("next", document.Evidence{Method: rules.Method, XPath: next[0].Where(), Confidence: 1})
		}
	}
	if ruled.Records != nil || r.IsFeed || expected == document.List && r.PageType != document.Detail {
		return &ruled
	}
	for name, matches := range found {
		rules.Set(&ruled.Document, tree, name, matches)
	}
	if fits && (expected == document.Detail || found["text"] != nil) {
		ruled.PageType, ruled.Items, ruled.Next = document.Detail, nil, ""
	}
	if found["text"] != nil && ruled.Obstacle == engine.Shell {
		ruled.Obstacle = ""
	}
	ruled.Matches = found
	if ruled.PageType == document.Detail {
		ruled.Lacks = lacking
		if ruled.Text != r.Text || ruled.Title != r.Title {
			engine.Complete(&ruled.Document, nil, nil)
		}
	}
	return &ruled
}

// isMostly reports whether some records make up the page, rather than stand beside its article.
func (r *Result) isMostly(tree *rules.Page, records []rules.Record) bool {
	size := 0
	for _, record := range records {
		size += engine.Size(engine.Squeeze(engine.NodeText(record.Node)))
	}
	const article = 450
	return len(tree.Text) == 0 || engine.Size(r.Text) < article || 2*size >= engine.Size(r.Text)
}

func (r *Result) showRecords(records []rules.Record) {
	r.Records, r.Items, r.Obstacle = records, make([]document.Item, len(records)), ""
	for i, record := range records {
		r.Items[i] = record.Item
	}
	if r.PageType == document.Detail {
		r.PageType, r.Next = document.List, r.Continues
	}
	r.Explain("items", document.Evidence{Method: rules.Method, XPath: engine.XPath(records[0].Node.Parent), Confidence: 1})
}

// Watched lists the keys of a Document whose marks are kept even when no rule gives them.
var Watched = []string{"title", "text", "date", "issued", "issuer", "number"}

// Mark sets Marks, unless the input was a file.
func (r *Result) Mark() {
	tree := r.Tree()
	if tree == nil {
		return
	}
	marks := map[string]rules.Mark{}
	for name, matches := range r.Matches {
		marks[name] = tree.MarkOf(name, matches[0])
	}
	for _, name := range Watched {
		if r.Matches[name] == nil && r.Evidence[name].XPath != "" && !strings.Contains(r.Evidence[name].Method, "list") {
			mark := tree.MarkOf(name, rules.Match{Value: *r.Field(name), Node: engine.Node{Node: engine.ElementAt(tree.Root, r.Evidence[name].XPath)}})
			mark.Automatic = true
			marks[name] = mark
		}
	}
	r.Marks = marks
}

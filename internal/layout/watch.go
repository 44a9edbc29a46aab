package layout

import (
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
)

// Watch applies a source's rules in the light of its Memory. It is safe for concurrent use.
type Watch struct {
	Memory
	own *rules.Rules
	// pages and lists hold the rules of the Memory's layouts.
	pages, lists []*rules.Rules
	// usual holds the samples' marks, and known those and the verified ones.
	usual, known MarkSet
	// filled counts the samples that have each field, and ruled those in which a rule gave it.
	filled, ruled map[string]int
}

// NewWatch returns the watch of a source that has some rules of its own, or empty ones.
func NewWatch(own *rules.Rules, memory Memory) (*Watch, error) {
	w := &Watch{Memory: memory, own: own, filled: map[string]int{}, ruled: map[string]int{}}
	w.usual, w.known = memory.Usual.marks(), memory.Usual.marks()
	for _, sample := range memory.Usual.Samples {
		for name, mark := range sample.Marks {
			w.filled[name]++
			if !mark.Automatic {
				w.ruled[name]++
			}
		}
	}
	for i, layout := range slices.Concat(memory.Pages, memory.Lists) {
		learned, err := rules.Parse("repaired rules", layout.Rules)
		if err != nil {
			return nil, err
		}
		if i < len(memory.Pages) {
			w.pages = append(w.pages, w.overlay(learned.Fields, layout.Edition == memory.Edition))
			w.known.merge(layout.Marks)
		} else {
			learned.Next = own.Next
			w.lists = append(w.lists, learned)
		}
	}
	return w, nil
}

// isOwn reports whether the user has a rule for a field.
func (w *Watch) isOwn(name string) bool { return rules.Named(w.own.Fields, name) != nil }

// overlay puts learnt fields in the place of the user's. Once the user has edited the rules, they only back those up.
func (w *Watch) overlay(learned []rules.Field, replace bool) *rules.Rules {
	all := *w.own
	all.Fields = slices.Clone(all.Fields)
	for _, f := range learned {
		at := slices.IndexFunc(all.Fields, func(own rules.Field) bool { return own.Name == f.Name })
		switch {
		case at >= 0 && replace:
			all.Fields[at] = f
		case at >= 0:
			all.Fields[at].Rule = slices.Concat(all.Fields[at].Rule, f.Rule)
		case slices.Contains(extraction.Watched, f.Name):
			all.Fields = append(all.Fields, f)
		}
	}
	return &all
}

// Apply gives an automatic result what the rules of its layout say, and marks it.
func (w *Watch) Apply(automatic *extraction.Result, expected document.PageType) *extraction.Result {
	if expected == document.List {
		if list := w.applyToList(automatic); list.PageType != document.Detail {
			return list
		}
	}
	chosen, result := w.choose(automatic, expected)
	if doubted := w.doubted(result); len(doubted) > 0 {
		marks := result.Marks
		result = readWithout(doubted, automatic, chosen, expected)
		result.Marks, result.Unsure = marks, true
	}
	awaitsRepair := w.Fault.Cause != "" && w.suspects(result)
	result.Unsure = result.Unsure || w.isForeign(result) || awaitsRepair
	// A repair's rule for a key of the document is not one of the user's fields.
	maps.DeleteFunc(result.Fields, func(name string, _ []string) bool { return !w.isOwn(name) })
	return result
}

// readWithout applies all of some rules but those of the doubted fields.
func readWithout(doubted []string, automatic *extraction.Result, all *rules.Rules, expected document.PageType) *extraction.Result {
	trusted := *all
	trusted.Fields = slices.DeleteFunc(slices.Clone(all.Fields), func(f rules.Field) bool { return slices.Contains(doubted, f.Name) })
	result := automatic.With(&trusted, expected)
	for _, name := range doubted {
		if rules.Named(all.Fields, name).Required() {
			result.Lacks = append(result.Lacks, name)
		}
	}
	return result
}

// choose returns the rules whose values stand most where they did when the rules were verified.
func (w *Watch) choose(automatic *extraction.Result, expected document.PageType) (chosen *rules.Rules, result *extraction.Result) {
	if len(w.pages) == 0 {
		return w.own, marked(automatic, w.own, expected)
	}
	best := 0
	for i, candidate := range w.pages {
		r := marked(automatic, candidate, expected)
		fit := w.Pages[i].Marks.fit(r.Marks)
		if result == nil || fit > best {
			chosen, result, best = candidate, r, fit
		}
	}
	return chosen, result
}

func marked(automatic *extraction.Result, own *rules.Rules, expected document.PageType) *extraction.Result {
	r := automatic.With(own, expected)
	if r.PageType == document.Detail || expected == document.Detail {
		r.Mark()
	}
	return r
}

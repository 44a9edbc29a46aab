package layout

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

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
	w := &Watch{Memory: memory, own: own, usual: memory.Usual.marks(), known: memory.Usual.marks(), filled: map[string]int{}, ruled: map[string]int{}}
	for _, sample := range memory.Usual.Samples {
		for name, mark := range sample.Marks {
			if w.filled[name]++; !mark.Automatic {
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

// overlay puts learnt fields in the place of the user's. Once the user has edited the rules, they only back those up.
func (w *Watch) overlay(learned []rules.Field, replace bool) *rules.Rules {
	all := *w.own
	all.Fields = slices.Clone(all.Fields)
	for _, f := range learned {
		switch at := slices.IndexFunc(all.Fields, func(own rules.Field) bool { return own.Name == f.Name }); {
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
		trusted := *chosen
		trusted.Fields = slices.DeleteFunc(slices.Clone(chosen.Fields), func(f rules.Field) bool { return slices.Contains(doubted, f.Name) })
		sure := automatic.With(&trusted, expected)
		sure.Marks, sure.Unsure = result.Marks, true
		for _, name := range doubted {
			if rules.Named(chosen.Fields, name).Required() {
				sure.Lacks = append(sure.Lacks, name)
			}
		}
		result = sure
	}
	result.Unsure = result.Unsure || w.isForeign(result) || w.Fault.Cause != "" && w.suspects(result)
	// A repair's rule for a key of the document is not one of the user's fields.
	maps.DeleteFunc(result.Fields, func(name string, _ []string) bool { return rules.Named(w.own.Fields, name) == nil })
	return result
}

// choose returns the rules whose values stand most where they did when the rules were verified.
func (w *Watch) choose(automatic *extraction.Result, expected document.PageType) (chosen *rules.Rules, result *extraction.Result) {
	if len(w.pages) == 0 {
		return w.own, marked(automatic, w.own, expected)
	}
	best := 0
	for i, candidate := range w.pages {
		r, score := marked(automatic, candidate, expected), 0
		for name, mark := range r.Marks {
			switch marks := w.Pages[i].Marks; {
			case slices.Contains(marks[name], mark):
				score += 4
			case marks.isAnothers(name, mark):
				score -= 4
			case !mark.Automatic:
				score++
			}
		}
		if result == nil || score > best {
			chosen, result, best = candidate, r, score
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

// doubted names the fields whose rule may have taken a wrong value: it stands where no
// known page had it, and not beside its label.
func (w *Watch) doubted(r *extraction.Result) (names []string) {
	var strays []string
	for name, mark := range r.Marks {
		switch {
		case mark.Automatic || slices.Contains(w.known[name], mark):
		case slices.Contains(w.Fault.Fields, name):
			names = append(names, name)
		case w.filled[name] > 0 && !w.known.hasLabel(name, mark) && r.Matches[name][0].By.Label == "":
			strays = append(strays, name)
		}
	}
	isNewLayout := len(strays) > 0 && (w.isElsewhere(r) || len(strays) > 1 && !slices.ContainsFunc(strays, func(name string) bool { return !w.hasMoved(name, r) }))
	for _, name := range strays {
		mark, isPositional := r.Marks[name], r.Matches[name][0].By.IsPositional()
		isRelabelled := w.isAlwaysLabelled(name) && (w.known.isAnothers(name, mark) || isPositional && w.hasOneLabel(name))
		if isRelabelled || isNewLayout && (isPositional || w.isMisshapen(name, mark)) {
			names = append(names, name)
		}
	}
	return names
}

// isAlwaysLabelled reports whether a field has always stood beside a label.
func (w *Watch) isAlwaysLabelled(name string) bool {
	return !slices.ContainsFunc(w.known[name], func(m rules.Mark) bool { return m.Label == 0 })
}

func (w *Watch) hasOneLabel(name string) bool {
	return w.filled[name] >= fewest && !slices.ContainsFunc(w.usual[name], func(m rules.Mark) bool { return m.Label != w.usual[name][0].Label })
}

// fewest is how many samples it takes to say what is usual for automatic extraction.
const fewest = 3

func (w *Watch) isMisshapen(name string, mark rules.Mark) bool {
	return w.filled[name] >= fewest && !slices.ContainsFunc(w.known[name], func(m rules.Mark) bool { return m.Shape == mark.Shape })
}

func (w *Watch) isAlwaysFilled(name string) bool {
	return w.filled[name] >= fewest && 20*w.filled[name] >= 19*len(w.Usual.Samples)
}

// hasMoved reports whether a field that has had few places stands in a new one.
func (w *Watch) hasMoved(name string, r *extraction.Result) bool {
	mark, has := r.Marks[name]
	return has && w.filled[name] > 0 && len(w.usual[name]) <= 2+w.filled[name]/4 && !w.known.hasPlace(name, mark)
}

// isElsewhere reports whether a page's heading or body is not where they usually are.
func (w *Watch) isElsewhere(r *extraction.Result) bool {
	return w.hasMoved("title", r) || w.hasMoved("text", r)
}

// isForeign reports whether a page has an unknown layout in which a usual rule finds nothing.
func (w *Watch) isForeign(r *extraction.Result) bool {
	for name, n := range w.ruled {
		if 10*n >= 9*len(w.Usual.Samples) && r.Matches[name] == nil && rules.Named(w.own.Fields, name) != nil {
			return w.isElsewhere(r)
		}
	}
	return false
}

// suspects reports whether a page is unlike the usual ones, so that known pages should be checked.
// Any surprise from a rule counts. Automatic extraction bears more, and must have lost a field or moved two.
func (w *Watch) suspects(r *extraction.Result) bool {
	if r.Marks == nil {
		return false
	}
	moved := 0
	for name := range w.filled {
		mark, has := r.Marks[name]
		switch {
		case w.ruled[name] > 0 && rules.Named(w.own.Fields, name) != nil:
			if !has || mark.Automatic || !slices.Contains(w.known[name], mark) {
				return true
			}
		case !has && w.isAlwaysFilled(name):
			return true
		case w.hasMoved(name, r):
			moved++
		}
	}
	return moved > 1
}

// loses reports whether a known page no longer gives one of its fields, or gives it from another label.
func loses(former map[string]rules.Mark, r *extraction.Result) bool {
	for name, was := range former {
		if mark, has := r.Marks[name]; !has || mark.Label != was.Label {
			return true
		}
	}
	return false
}

// ErrDoubtful keeps a page out of the library while a redesign is not repaired.
var ErrDoubtful = errors.New("kept out as doubtful")

// Admit returns an error for a page that must not go into the library: one that lacks a
// required field, one whose reading cannot be trusted, or an unsure one that would replace a stored document.
func (w *Watch) Admit(r *extraction.Result, listed document.Item, isStored bool) error {
	if err := r.Incomplete(); err != nil {
		return fmt.Errorf("%w: %w", ErrDoubtful, err)
	}
	lacks := slices.DeleteFunc([]string{"title", "text", "date"}, func(name string) bool {
		return *r.Field(name) != "" || !w.isAlwaysFilled(name) || name == "date" && listed.Date != ""
	})
	switch {
	case !r.Unsure:
		return nil
	case isStored:
		return fmt.Errorf("%w: the rules do not fit the page's new layout; the stored document is kept", ErrDoubtful)
	case w.Fault.Unsafe:
		return fmt.Errorf("%w: neither rules nor automatic extraction give the known values in this layout", ErrDoubtful)
	case listed.Date != "" && r.Date != "" && r.Date != listed.Date && r.Matches["date"] == nil:
		return fmt.Errorf("%w: the page has a new layout, and the date found in it is not its list's", ErrDoubtful)
	case len(lacks) > 0:
		return fmt.Errorf("%w: the page has a new layout, and no %s was found in it", ErrDoubtful, strings.Join(lacks, " or "))
	}
	return nil
}

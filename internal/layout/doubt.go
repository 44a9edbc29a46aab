package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
)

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
	hasStayed := func(name string) bool { return !w.hasMoved(name, r) }
	haveAllMoved := len(strays) > 1 && !slices.ContainsFunc(strays, hasStayed)
	isNewLayout := haveAllMoved || w.isElsewhere(r)
	for _, name := range strays {
		mark := r.Marks[name]
		isPositional := r.Matches[name][0].By.IsPositional()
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
	hasOtherLabel := func(m rules.Mark) bool { return m.Label != w.usual[name][0].Label }
	return w.filled[name] >= fewest && !slices.ContainsFunc(w.usual[name], hasOtherLabel)
}

// fewest is how many samples it takes to say what is usual for automatic extraction.
const fewest = 3

func (w *Watch) isMisshapen(name string, mark rules.Mark) bool {
	return w.filled[name] >= fewest && !slices.ContainsFunc(w.known[name], func(m rules.Mark) bool { return m.Shape == mark.Shape })
}

func (w *Watch) isAlwaysFilled(name string) bool {
	const always = 95
	return w.filled[name] >= fewest && w.isPercent(w.filled[name], always)
}

// isPercent reports whether some samples make at least a percentage of them all.
func (w *Watch) isPercent(samples, percent int) bool {
	return 100*samples >= percent*len(w.Usual.Samples)
}

// hasMoved reports whether a field that has had few places stands in a new one.
func (w *Watch) hasMoved(name string, r *extraction.Result) bool {
	mark, has := r.Marks[name]
	hasFewPlaces := w.filled[name] > 0 && len(w.usual[name]) <= 2+w.filled[name]/4
	return has && hasFewPlaces && !w.known.hasPlace(name, mark)
}

// isElsewhere reports whether a page's heading or body is not where they usually are.
func (w *Watch) isElsewhere(r *extraction.Result) bool {
	return w.hasMoved("title", r) || w.hasMoved("text", r)
}

// isForeign reports whether a page has an unknown layout in which a usual rule finds nothing.
func (w *Watch) isForeign(r *extraction.Result) bool {
	const usually = 90
	for name, samples := range w.ruled {
		if w.isOwn(name) && w.isPercent(samples, usually) && r.Matches[name] == nil {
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
		case w.ruled[name] > 0 && w.isOwn(name):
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
		mark, has := r.Marks[name]
		if !has || mark.Label != was.Label {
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
	var lacks []string
	for _, name := range []string{"title", "text", "date"} {
		isListed := name == "date" && listed.Date != ""
		if *r.Field(name) == "" && w.isAlwaysFilled(name) && !isListed {
			lacks = append(lacks, name)
		}
	}
	contradictsRow := listed.Date != "" && r.Date != "" && r.Date != listed.Date && r.Matches["date"] == nil
	switch {
	case !r.Unsure:
		return nil
	case isStored:
		return fmt.Errorf("%w: the rules do not fit the page's new layout; the stored document is kept", ErrDoubtful)
	case w.Fault.Unsafe:
		return fmt.Errorf("%w: neither rules nor automatic extraction give the known values in this layout", ErrDoubtful)
	case contradictsRow:
		return fmt.Errorf("%w: the page has a new layout, and the date found in it is not its list's", ErrDoubtful)
	case len(lacks) > 0:
		return fmt.Errorf("%w: the page has a new layout, and no %s was found in it", ErrDoubtful, strings.Join(lacks, " or "))
	}
	return nil
}

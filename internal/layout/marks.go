package layout

import (
	"slices"

	"github.com/actalib/acta/internal/rules"
)

// MarkSet holds the marks that each field has been seen with.
type MarkSet map[string][]rules.Mark

func (s MarkSet) add(marks map[string]rules.Mark) {
	for name, mark := range marks {
		if !slices.Contains(s[name], mark) {
			s[name] = append(s[name], mark)
		}
	}
}

func (s MarkSet) merge(other MarkSet) MarkSet {
	for name, marks := range other {
		for _, mark := range marks {
			s.add(map[string]rules.Mark{name: mark})
		}
	}
	return s
}

func (s MarkSet) hasPlace(name string, mark rules.Mark) bool {
	return slices.ContainsFunc(s[name], func(m rules.Mark) bool { return m.Place == mark.Place })
}

func (s MarkSet) hasLabel(name string, mark rules.Mark) bool {
	return mark.Label != 0 && slices.ContainsFunc(s[name], func(m rules.Mark) bool { return m.Label == mark.Label })
}

// isAnothers reports whether a value stands beside the label of another field.
func (s MarkSet) isAnothers(name string, mark rules.Mark) bool {
	for other := range s {
		if s.hasLabel(other, mark) {
			return len(s[name]) > 0 && !s.hasLabel(name, mark)
		}
	}
	return false
}

// fit scores a page's marks against a layout's. A value in its known place counts more than one that a rule has merely found.
func (s MarkSet) fit(marks map[string]rules.Mark) (score int) {
	const placeWeight = 4
	for name, mark := range marks {
		switch {
		case slices.Contains(s[name], mark):
			score += placeWeight
		case s.isAnothers(name, mark):
			score -= placeWeight
		case !mark.Automatic:
			score++
		}
	}
	return score
}

// Profile describes a sample of a source's latest documents.
type Profile struct {
	// Samples are the documents, the newest first.
	Samples []Sample `json:"samples,omitempty"`
}

// Sample is a stored document and the marks of its values.
type Sample struct {
	Record int64                 `json:"record"`
	Marks  map[string]rules.Mark `json:"marks"`
}

// SampleSize is how many of the latest documents say what is usual.
const SampleSize = 40

// Observe takes a new sample, unless a redesign is waiting to be repaired. Older
// samples stay as long as there is room, so that pages which no rule fits push none out.
func (m *Memory) Observe(latest []Sample) {
	if m.Fault.Cause != "" {
		return
	}
	for _, old := range m.Usual.Samples {
		isTaken := slices.ContainsFunc(latest, func(s Sample) bool { return s.Record == old.Record })
		if len(latest) < SampleSize && !isTaken {
			latest = append(latest, old)
		}
	}
	m.Usual.Samples = latest
}

// witnesses returns the records to read again: the newest, and then for each
// field some that have it and one that does not.
func (p Profile) witnesses() (records []int64) {
	const each, newest = 3, 6
	have, lack := map[string]int{}, map[string]int{}
	marks := p.marks()
	for i, sample := range p.Samples {
		wanted := i < newest
		for name := range marks {
			_, has := sample.Marks[name]
			isNeeded := has && have[name] < each || !has && lack[name] == 0
			wanted = wanted || isNeeded
		}
		if !wanted {
			continue
		}
		records = append(records, sample.Record)
		for name := range marks {
			if _, has := sample.Marks[name]; has {
				have[name]++
			} else {
				lack[name]++
			}
		}
	}
	return records
}

func (p Profile) marks() MarkSet {
	set := MarkSet{}
	for _, sample := range p.Samples {
		set.add(sample.Marks)
	}
	return set
}

package template

import "slices"

// dateEvidence is what the pages show of the dates that have one key.
type dateEvidence struct {
	// listed counts the agreements with a row, and chosen those with the date that was read.
	listed, chosen tally
	days           map[uint32]bool
	isStated       bool
}

func (t *Template) learnDates(documents []*Outline) {
	evidence := map[Key]*dateEvidence{}
	keys := tallies{}
	for _, o := range documents {
		for _, date := range o.Dates {
			e := evidence[date.Key]
			if e == nil {
				e = &dateEvidence{days: map[uint32]bool{}}
				evidence[date.Key] = e
			}
			keys.count(date.Key, true)
			e.days[date.Day] = true
			e.isStated = e.isStated || date.IsStated
			e.chosen = e.chosen.plus(date.Day == o.Day)
			if o.RowDay != 0 {
				e.listed = e.listed.plus(date.Day == o.RowDay)
			}
		}
	}
	where := func(passes func(*dateEvidence) bool) Set {
		return keys.where(func(key Key, _ tally) bool { return passes(evidence[key]) })
	}
	t.ListedDates = where((*dateEvidence).agreesWithRows)
	t.UsualDates = where((*dateEvidence).isUsual)
	t.OtherDates = where((*dateEvidence).isSomethingElse)
}

func (e *dateEvidence) agreesWithRows() bool { return e.listed.reaches(most) && len(e.days) > 1 }

func (e *dateEvidence) isUsual() bool {
	return e.chosen.reaches(most) && len(e.days) > 1 && !e.isSomethingElse()
}

// isSomethingElse reports whether a date that nothing calls the day of publication
// goes against the rows, or is the same on many pages.
func (e *dateEvidence) isSomethingElse() bool {
	const manyPages = 10
	if e.isStated {
		return false
	}
	disagrees := tally{e.listed.pages, e.listed.pages - e.listed.holds}
	isConstant := len(e.days) == 1 && e.chosen.pages >= manyPages && e.listed.holds == 0
	return disagrees.reaches(half) || isConstant
}

func (t *Template) adviseDate(o *Outline, a *Advice) {
	for _, trusted := range [...]Set{t.ListedDates, t.UsualDates} {
		var dates []Date
		for _, date := range o.Dates {
			if trusted.has(date.Key) {
				dates = append(dates, date)
			}
		}
		if len(dates) == 0 {
			continue
		}
		agrees := slices.ContainsFunc(dates, func(date Date) bool { return date.Day == o.Day })
		if !agrees || a.Reorder || a.AsDocument {
			a.Date = dates[0].Key
		}
		return
	}
	isMisdated := slices.ContainsFunc(o.Dates, func(date Date) bool { return date.IsChosen && t.OtherDates.has(date.Key) })
	if !isMisdated || o.Day == o.RowDay {
		return
	}
	for _, date := range o.Dates {
		if t.OtherDates.has(date.Key) {
			a.NotDates = append(a.NotDates, date.Key)
		}
	}
}

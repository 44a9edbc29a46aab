package template

import (
	"fmt"
	"maps"
	"slices"

	"github.com/actalib/acta/extract/internal/fields"
)

// Template is what a site's pages have shown of its design. It holds decisions
// and no counts, so that one more page seldom changes it. The zero value knows nothing.
type Template struct {
	// Frame holds the lines that recur around the documents, by place and words.
	Frame Set `json:"frame,omitempty"`
	// Margins holds the places that are not content, whatever they say.
	Margins Set `json:"margins,omitempty"`
	// Bodies holds the places of the documents' text, and Pure those of them that hold little else.
	Bodies Set `json:"bodies,omitempty"`
	Pure   Set `json:"pure,omitempty"`

	// Titles holds the places of the title, and Banners the texts that many pages have instead of one.
	Titles  Set `json:"titles,omitempty"`
	Banners Set `json:"banners,omitempty"`

	// ListedDates holds the dates that agree with the rows, and UsualDates those that pages are mostly dated by.
	ListedDates Set `json:"listed_dates,omitempty"`
	UsualDates  Set `json:"usual_dates,omitempty"`
	// OtherDates holds those that have turned out to be something else, such as a clock.
	OtherDates Set `json:"other_dates,omitempty"`
	// Witness keeps, of the pages' evidence for the order of day, month and year, only which way it points.
	Witness fields.Witness `json:"witness,omitzero"`

	// MainLists maps the place of a list page's links to that of their rows.
	MainLists map[Key]Key `json:"main_lists,omitempty"`
	// SideLists holds the places of the links that documents have too.
	SideLists Set `json:"side_lists,omitempty"`
	// DocumentMarks holds the places of titles and dates that lists lack.
	DocumentMarks Set `json:"document_marks,omitempty"`
}

// Set holds keys in ascending order.
type Set []Key

func (s Set) has(key Key) bool {
	_, found := slices.BinarySearch(s, key)
	return found
}

// fewestPages is how many pages it takes to show a site's habit.
const fewestPages = 3

// tally counts the pages that have something, and those of them on which a claim about it holds.
type tally struct{ pages, holds int }

func (t tally) plus(holds bool) tally {
	t.pages++
	if holds {
		t.holds++
	}
	return t
}

// reaches reports whether the claim holds on enough pages, and on a share of all.
func (t tally) reaches(share float64) bool {
	return t.holds >= fewestPages && float64(t.holds) >= share*float64(t.pages)
}

// The shares of pages that settle a question.
const half, most, nearlyAll = 0.5, 0.75, 0.9

type tallies map[Key]tally

func (t tallies) count(key Key, holds bool) { t[key] = t[key].plus(holds) }

// where returns the keys that pass a test.
func (t tallies) where(passes func(Key, tally) bool) Set {
	var set Set
	for _, key := range slices.Sorted(maps.Keys(t)) {
		if passes(key, t[key]) {
			set = append(set, key)
		}
	}
	return set
}

func (t tallies) reaching(share float64) Set {
	return t.where(func(_ Key, count tally) bool { return count.reaches(share) })
}

// Learn returns the template of a sample of a site's pages. Their order does not matter.
func Learn(sample []*Outline) *Template {
	var documents, lists []*Outline
	t := &Template{}
	for _, o := range distinct(sample) {
		t.Witness = t.Witness.Plus(o.Witness.Direction())
		if o.isDocument() {
			documents = append(documents, o)
		} else if o.IsList {
			lists = append(lists, o)
		}
	}
	t.Witness = t.Witness.Direction()
	t.learnLists(documents, lists)
	documents = slices.DeleteFunc(documents, t.isShapedLikeList)
	t.learnText(documents)
	t.learnTitles(documents)
	t.learnDates(documents)
	t.learnMarks(lists)
	return t
}

// distinct keeps one of the pages that say the same under several addresses, or they would seem to be a frame.
func distinct(sample []*Outline) []*Outline {
	type copyOf struct {
		outline *Outline
		encoded string
	}
	copies := map[Key]copyOf{}
	for _, o := range sample {
		content := o.Title.And(Key(o.Day)).And(o.chosenList().Targets)
		for _, b := range o.Blocks {
			if b.is(Kept | Media) {
				content = content.And(b.Text)
			}
		}
		first, isCopy := copies[content]
		if !isCopy {
			copies[content] = copyOf{outline: o}
			continue
		}
		// Which copy stays must not depend on the order.
		if first.encoded == "" {
			first.encoded = fmt.Sprint(*first.outline)
		}
		if encoded := fmt.Sprint(*o); encoded > first.encoded {
			first = copyOf{o, encoded}
		}
		copies[content] = first
	}
	var kept []*Outline
	for _, c := range copies {
		kept = append(kept, c.outline)
	}
	return kept
}

// Advice says how a page is to be read otherwise than by itself. The zero value changes nothing.
type Advice struct {
	AsList, AsDocument bool
	// List is the place of the main list's links.
	List Key
	// Order is set, with Reorder, when the site writes dates otherwise than the page was read.
	Reorder bool
	Order   fields.Order

	// Title indexes the title's block, counting from 1.
	Title int
	// NotTitle is the hash of a text that is no title.
	NotTitle Key
	// Date is the key of the page's date, and NotDates holds those that are not.
	Date     Key
	NotDates []Key

	// These index the blocks that leave the text, that join it, and that are its abstract instead.
	Drop, Add, Abstract []int
}

// Key returns 0 for advice that changes nothing, and else its hash.
func (a Advice) Key() Key {
	if a.IsOnlyOfDates() && a.Date == 0 && len(a.NotDates) == 0 {
		return 0
	}
	return Key(0).With(fmt.Sprint(a)) | 1
}

// IsOnlyOfDates reports whether the advice does no more than choose among the page's dates.
func (a Advice) IsOnlyOfDates() bool {
	changesPage := a.AsList || a.AsDocument || a.List != 0 || a.Reorder
	changesTitle := a.Title != 0 || a.NotTitle != 0
	changesText := len(a.Drop)+len(a.Add)+len(a.Abstract) > 0
	return !changesPage && !changesTitle && !changesText
}

// Advise compares a page's outline with the template.
func (t *Template) Advise(o *Outline) Advice {
	var a Advice
	if o.IsHome {
		return a
	}
	if order := t.Witness.Settle(o.Order); o.Witness.DependsOn(o.Order, order) {
		a.Reorder, a.Order = true, order
	}
	t.adviseType(o, &a)
	if a.AsList || o.IsList && !a.AsDocument {
		return a
	}
	t.adviseTitle(o, &a)
	t.adviseDate(o, &a)
	t.adviseText(o, &a)
	return a
}

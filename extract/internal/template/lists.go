package template

import "slices"

// isSurelyDocument reports whether a page has the title or the date of a dated row that led to it.
func (o *Outline) isSurelyDocument() bool {
	return o.RowDay != 0 && (o.TitleIsListed || o.Day == o.RowDay)
}

// learnLists tells the places of the list pages' own rows from those of the links that all pages have.
func (t *Template) learnLists(documents, lists []*Outline) {
	const fewestListPages = 2
	onDocuments, onListed := map[Key]int{}, map[Key]int{}
	targets := map[Key]map[Key]bool{}
	for _, o := range documents {
		for _, list := range o.Lists {
			onDocuments[list.Key]++
			if o.isSurelyDocument() {
				onListed[list.Key]++
			}
			if targets[list.Key] == nil {
				targets[list.Key] = map[Key]bool{}
			}
			targets[list.Key][list.Targets] = true
		}
	}
	// A sidebar may differ from section to section, and from day to day, but not from page to page.
	for key, pages := range onDocuments {
		if pages >= fewestPages && len(targets[key])*fewestPages <= pages {
			t.SideLists = append(t.SideLists, key)
		}
	}
	slices.Sort(t.SideLists)

	chosen := map[Key]map[Key]bool{}
	rows := map[Key]Key{}
	for _, o := range lists {
		list := o.chosenList()
		if list.Rows < 2 || t.SideLists.has(list.Key) || onListed[list.Key] >= fewestPages {
			continue
		}
		if chosen[list.Key] == nil {
			chosen[list.Key] = map[Key]bool{}
		}
		chosen[list.Key][list.Targets] = true
		rows[list.Key] = max(rows[list.Key], list.Row)
	}
	for key, contents := range chosen {
		if len(contents) < fewestListPages {
			continue
		}
		if t.MainLists == nil {
			t.MainLists = map[Key]Key{}
		}
		t.MainLists[key] = rows[key]
	}
}

// learnMarks finds the places of titles and dates that set documents apart from lists.
func (t *Template) learnMarks(lists []*Outline) {
	onLists := map[Key]int{}
	sure := 0
	for _, o := range lists {
		if _, isMain := t.MainLists[o.chosenList().Key]; !isMain {
			continue
		}
		sure++
		for _, key := range o.markKeys() {
			onLists[key]++
		}
	}
	if sure == 0 {
		return
	}
	for _, key := range slices.Concat(t.Titles, t.ListedDates, t.UsualDates) {
		if onLists[key] == 0 {
			t.DocumentMarks = append(t.DocumentMarks, key)
		}
	}
	slices.Sort(t.DocumentMarks)
	t.DocumentMarks = slices.Compact(t.DocumentMarks)
}

// markKeys returns the keys under which a template may know the page's title and date.
func (o *Outline) markKeys() (keys []Key) {
	for _, b := range o.firstOfPlaces {
		keys = append(keys, o.placeKey(b))
	}
	for _, date := range o.Dates {
		keys = append(keys, date.Key)
	}
	return keys
}

// mainListOf returns the page's links that stand where the site's lists have their rows.
func (t *Template) mainListOf(o *Outline) (List, bool) {
	for _, list := range o.Lists {
		if _, isMain := t.MainLists[list.Key]; isMain {
			return list, true
		}
	}
	return List{}, false
}

// isShapedLikeList reports whether a page has a list page's rows, and next to no text beside them.
func (t *Template) isShapedLikeList(o *Outline) bool {
	const introductionSize = 200
	list, found := t.mainListOf(o)
	if !found || o.isSurelyDocument() {
		return false
	}
	text := sizesOf(o, func(b Block) bool { return b.is(Kept) && !b.is(Doubtful|Abstract) })
	inRows := 0
	for i, place := range o.Places {
		if place.Key == t.MainLists[list.Key] {
			inRows = text[i]
		}
	}
	return text[0]-inRows < max(introductionSize, inRows/2)
}

// isShapedLikeDocument reports whether a page has a document's body and no list
// of its own, and either its row or the places of its title and date vouch for it.
func (t *Template) isShapedLikeDocument(o *Outline) bool {
	body, hasBody := t.bodyOf(o)
	_, hasList := t.mainListOf(o)
	if !hasBody || hasList || o.HasPager {
		return false
	}
	if o.RowDay != 0 && o.TitleIsListed {
		return true
	}
	hasText := slices.ContainsFunc(o.Blocks, func(b Block) bool {
		return b.is(Plain) && !b.is(Doubtful) && o.contains(body, b.Place) && !t.Frame.has(o.identity(b))
	})
	isBesideSideList := t.SideLists.has(o.chosenList().Key)
	return hasText && isBesideSideList && slices.ContainsFunc(o.markKeys(), t.DocumentMarks.has)
}

func (t *Template) adviseType(o *Outline, a *Advice) {
	main, hasMain := t.mainListOf(o)
	chosen := o.chosenList()
	switch {
	case !o.IsList:
		if t.isShapedLikeList(o) && !slices.ContainsFunc(o.markKeys(), t.DocumentMarks.has) {
			a.AsList, a.List = true, main.Key
		}
	case t.isShapedLikeDocument(o):
		a.AsDocument = true
	case !t.SideLists.has(chosen.Key):
	case hasMain:
		a.List = main.Key
	default:
		a.List = t.bestOwnList(o)
	}
}

// bestOwnList returns the place of the best of a page's lists that the documents do not have too, or 0.
func (t *Template) bestOwnList(o *Outline) Key {
	for _, list := range o.Lists {
		if list.HasHeadlines && !t.SideLists.has(list.Key) {
			return list.Key
		}
	}
	return 0
}

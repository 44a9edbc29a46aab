package template

// learnTitles finds the places that show the row's title or, on pages with no
// row, the title that was read.
func (t *Template) learnTitles(documents []*Outline) {
	titles := tallies{}
	for _, o := range documents {
		titles.count(o.Title, !o.TitleIsListed)
	}
	// Several documents may be called "Notice", but then their rows say so too.
	t.Banners = titles.where(func(title Key, unlisted tally) bool {
		const leastShare = 0.1
		isCommon := float64(unlisted.pages) >= leastShare*float64(len(documents))
		return title != 0 && isCommon && unlisted.reaches(nearlyAll)
	})
	places := tallies{}
	for _, o := range documents {
		title, isKnown := t.evidentTitle(o)
		if !isKnown {
			continue
		}
		for _, b := range o.firstOfPlaces {
			places.count(o.placeKey(b), b.Text == title)
		}
	}
	t.Titles = places.reaching(most)
}

// evidentTitle returns the hash of the title that a page vouches for.
func (t *Template) evidentTitle(o *Outline) (title Key, isKnown bool) {
	for _, trait := range [...]Traits{Listed, Title} {
		if i := o.find(trait); i >= 0 && !t.Banners.has(o.Blocks[i].Text) {
			return o.Blocks[i].Text, true
		}
	}
	return 0, false
}

func (t *Template) adviseTitle(o *Outline, a *Advice) {
	isBanner := t.Banners.has(o.Title) && !o.TitleIsListed
	best := -1
	for i, b := range o.firstOfPlaces {
		if !t.Titles.has(o.placeKey(b)) || t.Banners.has(b.Text) {
			continue
		}
		if b.is(Title) || b.Text == o.Title {
			return
		}
		// A trail or a sidebar may repeat the title; the place that is neither goes first.
		if best < 0 || o.Blocks[best].is(Doubtful) && !b.is(Doubtful) {
			best = i
		}
	}
	switch {
	case best >= 0 && (isBanner || !o.Blocks[best].is(Doubtful)):
		a.Title = best + 1
	case isBanner:
		a.NotTitle = o.Title
	}
}

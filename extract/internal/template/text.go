package template

// textEvidence gathers what the documents show of where their text is.
type textEvidence struct {
	// recurrences counts the pages that have each line, and presences those that have each place.
	recurrences, presences map[Key]int
	// rejected counts how often a line is left out of the text, and apart how often it stands away from it.
	rejected, apart tallies
	// forkPages holds, for a line, the most pages that have the place where it parts from the text.
	forkPages map[Key]int
	// margins counts how often a place has no content, bodies how often it has nearly all, and pure how often little else.
	margins, bodies, pure tallies
	// parents holds the parent of each place that has no name.
	parents map[Key]Key
}

func (t *Template) learnText(documents []*Outline) {
	e := textEvidence{
		recurrences: map[Key]int{}, presences: map[Key]int{}, forkPages: map[Key]int{}, parents: map[Key]Key{},
		rejected: tallies{}, apart: tallies{}, margins: tallies{}, bodies: tallies{}, pure: tallies{},
	}
	for _, o := range documents {
		for _, place := range o.Places {
			e.presences[place.Key]++
		}
		for line := range o.lines() {
			e.recurrences[line]++
		}
	}
	for _, o := range documents {
		e.observe(o)
	}
	t.Frame = e.rejected.where(func(line Key, rejected tally) bool {
		isAlwaysThere := float64(rejected.pages) >= half*float64(e.forkPages[line])
		return rejected.reaches(most) || isAlwaysThere && e.apart[line].reaches(half)
	})
	t.Margins = e.margins.reaching(most)
	t.Bodies = e.bodies.where(func(place Key, holds tally) bool {
		// A wrapper that only some editors add is no part of the design.
		parent, isUnnamed := e.parents[place]
		isOptional := isUnnamed && float64(e.presences[place]) < nearlyAll*float64(e.presences[parent])
		return holds.reaches(most) && !isOptional
	})
	t.keepInnermostBodies(documents)
	t.Pure = e.pure.where(func(place Key, pure tally) bool { return pure.reaches(half) && t.Bodies.has(place) })
}

// keepInnermostBodies drops the wrappers around the bodies, which other pages have too.
func (t *Template) keepInnermostBodies(documents []*Outline) {
	innermost := tallies{}
	for _, o := range documents {
		body, found := t.bodyOf(o)
		if !found {
			continue
		}
		own := sizesOf(o, func(b Block) bool { return b.is(Kept) && !t.Frame.has(o.identity(b)) })
		for place := body; place != 0; place = o.Places[place].Parent {
			if own.holdsNearlyAll(int(body)) && t.Bodies.has(o.Places[place].Key) {
				innermost.count(o.Places[place].Key, place == body)
			}
		}
	}
	const someShare = 0.1
	t.Bodies = innermost.reaching(someShare)
}

// lines returns the page's distinct lines, each as its first block.
func (o *Outline) lines() map[Key]Block {
	lines := make(map[Key]Block, len(o.Blocks))
	for _, b := range o.Blocks {
		if _, seen := lines[o.identity(b)]; !seen && b.Words != 0 {
			lines[o.identity(b)] = b
		}
	}
	return lines
}

func (e *textEvidence) recurs(o *Outline, b Block) bool {
	return e.recurrences[o.identity(b)] >= fewestPages
}

// sizes holds, for each place, the size of some of the blocks within it.
type sizes []int

// sizesOf adds up the blocks that a test picks. A picture counts as a word.
func sizesOf(o *Outline, picks func(Block) bool) sizes {
	s := make(sizes, len(o.Places))
	for _, b := range o.Blocks {
		if picks(b) {
			s[b.Place] += max(int(b.Size), 1)
		}
	}
	for i := len(s) - 1; i > 0; i-- {
		s[o.Places[i].Parent] += s[i]
	}
	return s
}

// holdsNearlyAll reports whether a place has nearly all that was added up.
func (s sizes) holdsNearlyAll(place int) bool {
	const share = 0.8
	return s[0] > 0 && float64(s[place]) >= share*float64(s[0])
}

func (e *textEvidence) observe(o *Outline) {
	own := sizesOf(o, func(b Block) bool { return b.is(Kept) && !b.is(Abstract) && !e.recurs(o, b) })
	if own[0] > 0 {
		e.observeBoxes(o, own)
	} else {
		own = sizesOf(o, func(b Block) bool { return b.is(Media) && !e.recurs(o, b) })
	}
	box, hasBox := uint16(0), own[0] > 0
	for i, place := range o.Places {
		if place.IsBox && own.holdsNearlyAll(i) {
			box = uint16(i)
		}
	}
	for line, b := range o.lines() {
		if !e.recurs(o, b) {
			continue
		}
		e.rejected.count(line, !b.is(Kept) || b.is(Doubtful))
		if hasBox {
			fork := o.Places[o.common(box, b.Place)].Key
			e.apart.count(line, o.standsApart(b.Place, box))
			e.forkPages[line] = max(e.forkPages[line], e.presences[fork])
		}
	}
}

// observeBoxes notes which places hold a page's own text.
func (e *textEvidence) observeBoxes(o *Outline, own sizes) {
	kept := sizesOf(o, func(b Block) bool { return b.is(Kept) })
	leftOut := sizesOf(o, func(b Block) bool { return b.is(Plain) && !b.is(Kept|Doubtful) && !e.recurs(o, b) })
	for i, place := range o.Places {
		e.margins.count(place.Key, kept[i] == 0)
		if !place.IsBox {
			continue
		}
		e.bodies.count(place.Key, own.holdsNearlyAll(i))
		e.pure.count(place.Key, leftOut[i]*10 <= kept[i])
		if !place.IsNamed {
			e.parents[place.Key] = o.Places[place.Parent].Key
		}
	}
}

// standsApart reports whether a place is outside the box of a page's text, and
// either in a named box of its own or beyond the part that has the title too.
func (o *Outline) standsApart(place, box uint16) bool {
	fork := o.common(box, place)
	if fork == box {
		return false
	}
	hasOwnBox := false
	for ; place != fork; place = o.Places[place].Parent {
		if o.Places[place].IsText {
			return false
		}
		hasOwnBox = hasOwnBox || o.Places[place].IsBox && o.Places[place].IsNamed
	}
	title := o.find(Title)
	return hasOwnBox || title >= 0 && !o.contains(o.common(box, o.Blocks[title].Place), fork)
}

// bodyOf returns the deepest of a page's places in which the site keeps its text.
// Of two that stand side by side, it is the one with more content.
func (t *Template) bodyOf(o *Outline) (body uint16, found bool) {
	content := sizesOf(o, func(b Block) bool { return b.is(Kept|Media) && !t.Frame.has(o.identity(b)) })
	for i, place := range o.Places {
		if !t.Bodies.has(place.Key) {
			continue
		}
		if !found || o.contains(body, uint16(i)) || content[i] > content[body] {
			body, found = uint16(i), true
		}
	}
	return body, found
}

// inMargin reports whether a block lies in a place that has no content on the site's other pages.
func (t *Template) inMargin(o *Outline, b Block, body uint16) bool {
	for place := b.Place; !o.contains(place, body); place = o.Places[place].Parent {
		if t.Margins.has(o.Places[place].Key) && o.Places[place].IsNamed {
			return true
		}
	}
	return false
}

// ownSpan returns the first and last of the kept blocks that are the page's own.
// Whatever stands between them, such as a standard heading, is a part of its text.
func (t *Template) ownSpan(o *Outline) (first, last int) {
	first, last = len(o.Blocks), -1
	for i, b := range o.Blocks {
		isOwn := b.is(Kept) && !b.is(Doubtful|Abstract) && !t.Frame.has(o.identity(b))
		if isOwn && !t.Margins.has(o.placeKey(b)) {
			first, last = min(first, i), i
		}
	}
	return first, last
}

func (t *Template) adviseText(o *Outline, a *Advice) {
	body, hasBody := t.bodyOf(o)
	first, last := t.ownSpan(o)
	keptSize, missingSize := 0, 0
	var missing []int
	for i, b := range o.Blocks {
		isFrame := t.Frame.has(o.identity(b))
		inBody := hasBody && o.contains(body, b.Place)
		isOutside := hasBody && !inBody
		isSureText := b.is(Plain) && !b.is(Doubtful) && !isFrame
		inWidget := b.is(Doubtful) && b.Place != body && o.Places[b.Place].IsNamed
		switch {
		case !b.is(Kept):
			if inBody && isSureText && !t.inMargin(o, b, body) {
				missing = append(missing, i)
				missingSize += int(b.Size)
			}
		case first <= i && i <= last && !b.is(Doubtful|Abstract):
			keptSize += int(b.Size)
		// What recurs within the text is a formula, unless it reads as a part of the frame.
		case isFrame && (!inBody || inWidget):
			a.Drop = append(a.Drop, i)
		case isOutside && t.inMargin(o, b, body):
			a.Drop = append(a.Drop, i)
		case isOutside && b.is(Abstract):
			a.Abstract = append(a.Abstract, i)
		default:
			keptSize += int(b.Size)
		}
	}
	// A few lines that were left out are more likely captions than a loss.
	if hasBody && t.Pure.has(o.Places[body].Key) && missingSize*10 > keptSize {
		a.Add = missing
	}
}

package survey

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/template"
)

// The most that an outline holds.
const (
	maxOutlineBlocks = 500
	// Beyond detailedBlocks, the lines of a long text are run together.
	detailedBlocks  = 120
	maxOutlineDates = 16
	maxOutlineLists = 24
)

// usualPlaces is room enough for the places of most pages.
const usualPlaces = 200

// Verdict is how a page was read by itself.
type Verdict struct {
	Type document.PageType
	// Keep marks the blocks of the text, and Tabled those of the attributes.
	Keep   []bool
	Tabled map[int]bool
	Date   string
}

// outliner makes a page's outline, and remembers what its parts stand for.
type outliner struct {
	*Survey
	template.Outline
	// keys holds the key of each element's place, once it is known.
	keys []template.Key
	// placeOf indexes Places.
	placeOf map[template.Key]uint16
	// covers holds the page's blocks that each of the outline's stands for.
	covers []fields.Span
}

// Outline returns what a site's template needs to know of the page.
func (s *Survey) Outline(verdict Verdict) *template.Outline {
	o := &outliner{Survey: s, keys: make([]template.Key, len(s.Page.Elements)), placeOf: make(map[template.Key]uint16, usualPlaces)}
	s.outliner = o
	o.Places = make([]template.Place, 1, usualPlaces)
	o.Summary = template.Summary{
		IsList:        verdict.Type == document.List,
		IsHome:        verdict.Type == document.Home,
		HasPager:      s.Pager.Present || s.showsOnlyPager(),
		Title:         textKey(s.Title.Text),
		TitleIsListed: s.isListed(lexicon.Fold(s.Title.Text)),
		RowDay:        dayNumber(s.Listed.Date),
		Day:           dayNumber(verdict.Date),
		Order:         s.Calendar.Order(),
		Witness:       s.witness,
	}
	if verdict.Type != document.Home {
		o.addBlocks(verdict)
		o.addDates(verdict)
		o.addLists(verdict)
	}
	outline := o.Outline // a copy, which does not keep the page alive
	return &outline
}

// textKey hashes a text's letters and digits. It is 0 when there are none.
func textKey(text string) template.Key {
	const hashed = 240 // bytes
	folded := lexicon.Fold(lexicon.Head(text, hashed))
	if folded == "" {
		return 0
	}
	return template.Key(0).With(folded)
}

// wordsKey hashes a text without its figures, so that a counter is the same on every page.
// In a longer line they count, since a figure may be all that sets a notice apart.
// Whole is its textKey.
func wordsKey(text string, whole template.Key) template.Key {
	const counterSize = 60
	if lexicon.Size(text) > counterSize || !lexicon.HasDigit(text) {
		return whole.And(template.Key(0).With(lexicon.Tail(text, 120)))
	}
	return textKey(strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text))
}

func dayNumber(iso string) uint32 {
	number, _ := strconv.ParseUint(strings.ReplaceAll(iso, "-", ""), 10, 32) // no date is 0
	return uint32(number)
}

// keyOf hashes the path from the root to an element.
func (o *outliner) keyOf(element int) template.Key {
	if element == 0 || o.keys[element] != 0 {
		return o.keys[element]
	}
	e := &o.Page.Elements[element]
	key := o.keyOf(e.Parent).With(e.Node.Data)
	if name := nameOf(e); name != "" {
		key = key.With(name)
	} else {
		key = key.And(template.Key(o.position(element)))
	}
	o.keys[element] = key
	return key
}

// nameOf returns an element's first class or its id, without the figures that differ from page to page.
func nameOf(e *page.Element) string {
	if e.Tag == atom.Body || e.Tag == atom.Html {
		return ""
	}
	name := strings.TrimSpace(e.Class)
	if name == "" {
		name = e.ID
	}
	end := 0 // after the last character that is no dash
	for i := 0; i < len(name) && !endsName(name[i]); i++ {
		if name[i] != '-' && name[i] != '_' {
			end = i + 1
		}
	}
	return name[:end]
}

func endsName(c byte) bool {
	return c == ' ' || c == '\t' || c == '\n' || lexicon.IsDigit(c)
}

// position tells apart the few nameless boxes or cells of one parent. Many are rows, and all have position 0.
func (o *outliner) position(element int) int {
	const few, scanned = 6, 40
	p := o.Page
	e := &p.Elements[element]
	if !isBoxTag(e.Tag) && e.Tag != atom.Table && e.Tag != atom.Tr {
		return 0
	}
	position, alike, seen := 0, 0, 0
	for sibling := range p.Children(e.Parent) {
		seen++
		if sibling == element {
			position = alike
		}
		if other := &p.Elements[sibling]; other.Tag == e.Tag && other.Class == "" && other.ID == "" {
			alike++
		}
		if alike > few || seen > scanned {
			return 0
		}
	}
	return position
}

func isBoxTag(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.Section, atom.Article, atom.Main, atom.Aside, atom.Footer, atom.Td, atom.Form, atom.Body:
		return true
	}
	return false
}

// place returns the index of an element's place, which it adds if need be.
func (o *outliner) place(element int) uint16 {
	const maxPlaces = 2000
	if element == 0 {
		return 0
	}
	key := o.keyOf(element)
	if index, known := o.placeOf[key]; known {
		return index
	}
	e := &o.Page.Elements[element]
	parent := o.place(e.Parent)
	if len(o.Places) >= maxPlaces {
		return parent
	}
	isDataCell := e.Tag == atom.Td && e.Blocks() <= 1 && o.Page.Elements[e.Parent].Blocks() > 1
	o.placeOf[key] = uint16(len(o.Places))
	o.Places = append(o.Places, template.Place{
		Key:     key,
		Parent:  parent,
		IsBox:   isBoxTag(e.Tag) && !isDataCell,
		IsNamed: nameOf(e) != "" || e.Hints != 0,
		IsText:  e.Hints&(page.Body|page.Prose) != 0 && e.Hints&page.Chrome == 0,
	})
	return o.placeOf[key]
}

func (o *outliner) addBlocks(verdict Verdict) {
	const headlineSize = 20
	p := o.Page
	traits := o.traits(verdict)
	for i := 0; i < len(p.Blocks) && len(o.Blocks) < maxOutlineBlocks; i++ {
		b := &p.Blocks[i]
		isMenuItem := b.IsLink() && b.Heading == 0 && (b.Size < headlineSize || p.Inner(i).In(page.Menu|page.Footer))
		if isMenuItem && traits[i]&^template.Doubtful == 0 {
			continue
		}
		if o.continuesLast(i, traits[i]) {
			last := len(o.Blocks) - 1
			o.Blocks[last].Size = uint16(min(int(o.Blocks[last].Size)+b.Size, math.MaxUint16))
			o.Blocks[last].Words = 0
			o.covers[last].End++
			continue
		}
		o.covers = append(o.covers, fields.Span{Start: i, End: i + 1})
		text := textKey(b.Text)
		o.Blocks = append(o.Blocks, template.Block{
			Place:  o.place(b.Inner),
			Text:   text,
			Words:  wordsKey(b.Text, text),
			Size:   uint16(min(b.Size, math.MaxUint16)),
			Traits: traits[i],
		})
	}
	if verdict.Type == document.Detail {
		o.addPictures()
	}
}

// continuesLast reports whether a block, far into a long page, is like the one before it.
func (o *outliner) continuesLast(block int, traits template.Traits) bool {
	last := len(o.Blocks) - 1
	if last < detailedBlocks || o.covers[last].End != block || o.Blocks[last].Traits != traits {
		return false
	}
	const cellDepth = 4
	p := o.Page
	common := p.Common(p.Blocks[block-1].Element, p.Blocks[block].Element)
	depth := p.Outer(block).Depth - p.Elements[common].Depth
	inSameBox := depth <= 1 || p.Blocks[block].Cell != 0 && depth <= cellDepth
	return inSameBox && traits&(template.Title|template.Listed) == 0
}

// traits returns those of each of the page's blocks.
func (o *outliner) traits(verdict Verdict) []template.Traits {
	const shortestAbstract, comparedBytes = 30, 60
	p := o.Page
	aside := page.Chrome | page.Related | page.Caption | page.Tags | page.Pager
	if o.Title.IsShown() { // a wrapper around the title too says nothing of a line
		aside &^= p.Outer(o.Title.First).Within
	}
	traits := make([]template.Traits, len(p.Blocks))
	mark := func(block int, trait template.Traits, applies bool) {
		if applies {
			traits[block] |= trait
		}
	}
	description := lexicon.Head(page.Squeeze(p.FindMeta("description", "og:description").Content), comparedBytes)
	for i := range p.Blocks {
		b, e := &p.Blocks[i], p.Inner(i)
		isText := b.Linked*2 < b.Size && !verdict.Tabled[i] && !o.Title.covers(i)
		mark(i, template.Kept, verdict.Keep[i])
		mark(i, template.Doubtful, e.Hidden || e.In(aside) || o.rater.IsTrimming(i))
		mark(i, template.Plain, isText && !o.isByline(i, verdict))
		mark(i, template.Abstract, verdict.Keep[i] && len(description) >= shortestAbstract && strings.HasPrefix(b.Text, description))
		mark(i, template.Title, i == o.Title.First)
	}
	for _, h := range o.Headlines {
		if h.IsShown() && !h.partial && o.isListed(h.folded) {
			traits[h.First] |= template.Listed
		}
	}
	from, to := o.Extent()
	for _, link := range p.Links {
		e := &p.Elements[link.Element]
		isInside := from <= e.Start && e.Stop <= to && e.Bytes() > 0
		mark(e.FirstBlock, template.Media, isInside && fields.IsFile(link.Href))
	}
	return traits
}

// isByline reports whether a line that was left out, just under the title, dates or repeats it.
func (o *outliner) isByline(block int, verdict Verdict) bool {
	const reach = 6
	if verdict.Keep[block] || block < o.Top() || block > o.Top()+reach {
		return false
	}
	return o.datedBetween(block, block+1) || o.Page.Blocks[block].Text == o.Title.Text
}

// addPictures adds a block with no text for each of the first pictures and frames of the document.
func (o *outliner) addPictures() {
	const maxPictures = 4
	p := o.Page
	elements := o.pictureElements()
	for _, element := range slices.Concat(elements[:min(len(elements), maxPictures)], p.Frames[:min(len(p.Frames), maxPictures)]) {
		source := template.Key(0).With(page.Attr(p.Elements[element].Node, "src"))
		o.covers = append(o.covers, fields.Span{})
		o.Blocks = append(o.Blocks, template.Block{Place: o.place(element), Text: source, Words: source, Traits: template.Media})
	}
}

// dateKey hashes where a date stands, and what stands before it on its line.
func (o *outliner) dateKey(c DateCandidate) template.Key {
	const labelBytes = 12
	key := template.Key(c.source + 1)
	switch {
	case c.source == inText:
		before := lexicon.Tail(o.Page.Blocks[c.block].Text[:c.span.Start], labelBytes)
		return key.And(o.keyOf(c.element)).With(c.label).With(strings.Map(onlyLetters, before))
	case c.isShown():
		return key.And(o.keyOf(c.element))
	case c.node != nil:
		return key.With(page.Attr(c.node, "name") + page.Attr(c.node, "property") + page.Attr(c.node, "itemprop"))
	}
	return key
}

func onlyLetters(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}

// addDates adds the first date of each key.
func (o *outliner) addDates(verdict Verdict) {
	seen := map[template.Key]bool{}
	for _, c := range o.dates() {
		key := o.dateKey(c)
		if seen[key] || len(o.Dates) == maxOutlineDates || !o.hasOwnPlace(c) {
			continue
		}
		seen[key] = true
		o.Dates = append(o.Dates, template.Date{
			Key:      key,
			Day:      dayNumber(c.ISO),
			IsStated: c.source == published || c.label == "date",
			IsChosen: c.ISO == verdict.Date,
		})
	}
}

func (o *outliner) addLists(verdict Verdict) {
	p := o.Page
	seen := map[template.Key]bool{}
	for _, list := range o.allLists {
		first := list.Rows[0]
		key := o.keyOf(p.Links[first.Link].Element)
		isChosen := list == o.List && verdict.Type == document.List
		if !isChosen && (seen[key] || len(o.Lists) >= maxOutlineLists) {
			continue
		}
		seen[key] = true
		start, end := list.Blocks(p)
		var targets template.Key
		for _, row := range list.Rows {
			targets = targets.With(p.TextOf(p.Links[row.Link].Element)) // an address may be relative to the page
		}
		o.Lists = append(o.Lists, template.List{
			Key:          key,
			Row:          o.keyOf(first.Element),
			Targets:      targets,
			Rows:         uint16(min(len(list.Rows), math.MaxUint16)),
			HasHeadlines: list.HasHeadlines(p) && end-start >= len(list.Rows) && !p.Elements[first.Element].In(page.Chrome),
			IsChosen:     isChosen,
		})
	}
}

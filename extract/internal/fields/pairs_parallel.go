package fields

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// Any design sets its names alike, and otherwise than their values. So a few
// short lines in one style, each above or beside something in another, are
// names, whatever their words and tags.

// style is how a text is set.
type style struct {
	tag   atom.Atom
	class string
	depth int
}

func (r *pairReader) styleOf(element int) style {
	e := &r.Elements[element]
	return style{e.Tag, e.Class, e.Depth}
}

// nameStyle returns the style of a block's first words.
func (r *pairReader) nameStyle(block int) style {
	return r.styleOf(r.Runs[r.Blocks[block].FirstRun].Element)
}

// addParallel adds the pairs that only their likeness shows, and marks all that stand in a series.
func (r *pairReader) addParallel() {
	sure := len(r.pairs)
	from := 0
	for i := range sure + 1 {
		to := len(r.Blocks)
		if i < sure {
			to = r.pairs[i].FirstBlock
		}
		r.guessBetween(from, to)
		if i < sure {
			from = max(from, r.pairs[i].EndBlock)
		}
	}
	slices.SortStableFunc(r.pairs, func(a, b Pair) int { return a.FirstBlock - b.FirstBlock })
	r.markSeries()
	r.pairs = slices.DeleteFunc(r.pairs, func(p Pair) bool { return p.IsGuess && !p.Parallel })
}

func (r *pairReader) guessBetween(from, to int) {
	for i := from; i < to; i++ {
		b := &r.Blocks[i]
		if b.IsLink() || b.Size > maxValueSize || r.isPairless(i) || r.inWideRow(i) {
			continue
		}
		pair, ok := r.guessCaption(i, to)
		if !ok {
			pair, ok = r.guessDashed(i)
		}
		if !ok {
			pair, ok = r.guessBeside(i)
		}
		if !ok {
			pair, ok = r.guessAbove(i, to)
		}
		if ok {
			r.pairs = append(r.pairs, pair)
			i = pair.EndBlock - 1
		}
	}
}

// inWideRow reports whether a block is in a table's row of more than two cells, which holds data.
func (r *pairReader) inWideRow(block int) bool {
	cell := r.Blocks[block].Cell
	if cell == 0 || r.Elements[cell].Blocks() > 1 {
		return false
	}
	return r.Elements[r.Elements[cell].Parent].Blocks() > 2
}

func guess(name, value string, first, end int) Pair {
	attribute := document.Attribute{Name: cleanName(name), Value: strings.Trim(page.Squeeze(value), " |:：")}
	// With a colon, a name needs no company.
	return Pair{Attribute: attribute, FirstBlock: first, EndBlock: end, Marked: true, IsGuess: !lexicon.EndsInColon(name)}
}

// guessAbove reads a line as the name of those below it, up to the next
// line in its style, a sentence in a third style, or the end of its box.
func (r *pairReader) guessAbove(i, limit int) (Pair, bool) {
	const maxLines = 12
	b := &r.Blocks[i]
	if b.Size > maxLabelSize || b.Heading == 1 || b.Linked*2 > b.Size || i+1 >= limit {
		return Pair{}, false
	}
	own := r.nameStyle(i)
	if r.nameStyle(i+1) == own || !isName(b.Text) || r.isWeakerThanNext(i) {
		return Pair{}, false
	}
	box := &r.Elements[r.Common(b.Element, r.Blocks[i+1].Element)]
	if r.Outer(i).Depth-box.Depth > 2 {
		return Pair{}, false
	}
	end := i + 1
	for end < min(box.EndBlock, limit) && end <= i+maxLines+1 && r.nameStyle(end) != own {
		opensText := r.nameStyle(end) != r.nameStyle(i+1) && isSentence(r.Blocks[end].Text)
		if opensText {
			break
		}
		end++
	}
	value := r.Text[r.Blocks[i+1].Start:r.Blocks[end-1].Stop()]
	if end > i+1+maxLines || lexicon.Size(value) > maxValueSize {
		return Pair{}, false
	}
	return guess(b.Text, value, i, end), true
}

// isWeakerThanNext reports whether the line below stands out more than a block does, as a name would.
func (r *pairReader) isWeakerThanNext(i int) bool {
	b, next := &r.Blocks[i], &r.Blocks[i+1]
	if lexicon.EndsInColon(next.Text) {
		return true
	}
	return next.Heading > 0 && (b.Heading == 0 || next.Heading > b.Heading && next.Linked > 0)
}

// guessDashed reads "name – value". A dash also parts a name from a remark, so the value must be short, or have a figure.
func (r *pairReader) guessDashed(i int) (Pair, bool) {
	const maxWords = 6
	b := &r.Blocks[i]
	if b.Heading > 0 || b.Linked > 0 {
		return Pair{}, false
	}
	name, value, found := cutAtDash(b.Text)
	if !found || lexicon.HasDigit(name) || strings.Count(value, " ") >= maxWords && !lexicon.HasDigit(value) {
		return Pair{}, false
	}
	return guess(name, strings.TrimSuffix(value, ";"), i, i+1), true
}

// guessBeside reads a line whose first words have an element of their own.
func (r *pairReader) guessBeside(i int) (Pair, bool) {
	const maxSize = 200
	b := &r.Blocks[i]
	if b.Runs() < 2 || b.Size > maxSize || b.Heading > 0 {
		return Pair{}, false
	}
	run := r.Runs[b.FirstRun]
	holder, name := &r.Elements[run.Element], r.TextOfRun(run)
	hasOwnElement := run.Element != b.Inner && holder.Tag != atom.A && holder.Stop <= run.Stop+1
	value := strings.TrimSpace(b.Text[len(name):])
	initial := lexicon.Initial(value)
	goesOn := unicode.IsLower(initial) && b.Size > maxNameSize || unicode.IsPunct(initial) && !strings.ContainsRune("(#-\"“«", initial)
	if !hasOwnElement || goesOn || !isName(name) {
		return Pair{}, false
	}
	return guess(name, value, i, i+1), true
}

// markSeries finds the pairs whose names have one style, stand close together, differ, and have mostly short values.
func (r *pairReader) markSeries() {
	const maxGap = 6 // blocks
	open := map[style][]int{}
	for i, pair := range r.pairs {
		if !pair.Marked || pair.Value == "" {
			continue
		}
		own := r.nameStyle(pair.FirstBlock)
		series := open[own]
		if len(series) > 0 && pair.FirstBlock > r.pairs[series[len(series)-1]].EndBlock+maxGap {
			r.closeSeries(series)
			series = nil
		}
		open[own] = append(series, i)
	}
	for _, series := range open {
		r.closeSeries(series)
	}
}

func (r *pairReader) closeSeries(series []int) {
	const fewest, fewestSure, factSize = 3, 2, 80
	names := map[string]bool{}
	facts, sure, menus := 0, 0, 0
	for _, i := range series {
		pair := &r.pairs[i]
		names[pair.Name] = true
		isShort := lexicon.Size(pair.Value) <= factSize*max(pair.Blocks(), 2)/2
		if isShort && !namesEntry(pair.Name) && !isSentence(pair.Value) && !r.linksHeadline(pair) {
			facts++
		}
		if !pair.IsGuess {
			sure++
		}
		mayHeadMenu := pair.IsGuess || lexicon.HasHan(pair.Name) // Chinese portals put a colon after a menu's heading
		if mayHeadMenu && r.isAllLinks(pair) {
			menus++
		}
	}
	isSeries := len(series) >= fewest || sure >= fewestSure
	namesDiffer := len(names)*4 >= len(series)*3
	areMostlyFacts := facts*3 >= len(series)*2 && menus*2 <= len(series)
	if !isSeries || !namesDiffer || !areMostlyFacts {
		return
	}
	for _, i := range series {
		pair := &r.pairs[i]
		pair.Parallel = !r.linksHeadline(pair) && lexicon.Look(moreWords(), pair.Value) == ""
	}
}

// namesEntry reports whether a name only counts or dates an entry of an index, a timeline or a numbered list.
func namesEntry(name string) bool {
	isNumbered := unicode.IsDigit(lexicon.Initial(name)) || strings.Contains(name, "、") || strings.HasPrefix(name, "第")
	hasTwoNumbers := len(strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsDigit(c) })) > 1
	return len(name) < 2 || isNumbered || hasTwoNumbers
}

// isAllLinks reports whether a value is mostly links, as under the heading of a menu.
func (r *pairReader) isAllLinks(pair *Pair) bool {
	linked := 0
	for _, b := range r.Blocks[pair.FirstBlock:pair.EndBlock] {
		linked += b.Linked
	}
	return linked*2 > lexicon.Size(pair.Value)
}

func isSentence(text string) bool {
	const fewestSpaces = 4
	if strings.ContainsAny(text, "。！？") || lexicon.IsCutShort(text) {
		return true
	}
	return strings.Count(text, " ") >= fewestSpaces && (strings.ContainsAny(lexicon.Tail(text, 1), ".!?") || strings.Contains(text, ". "))
}

// linksHeadline reports whether a value has a link that is too long for a name.
func (r *pairReader) linksHeadline(pair *Pair) bool {
	const headlineSize = 40
	for _, run := range r.Runs[r.Blocks[pair.FirstBlock].FirstRun:r.Blocks[pair.EndBlock-1].EndRun] {
		text := r.TextOfRun(run)
		isWords := strings.Contains(text, " ") || lexicon.HasHan(text) // unlike an address
		if r.Elements[run.Element].Tag == atom.A && isWords && lexicon.Size(text) > headlineSize {
			return true
		}
	}
	return false
}

// Values returns the parts of a value that is a group: the items of a list, or links with only separators between them.
func (p Pair) Values(in *page.Page) []string {
	if p.Blocks() > 2 {
		return p.items(in)
	}
	last := &in.Blocks[p.EndBlock-1]
	var values []string
	for _, run := range in.Runs[last.FirstRun:last.EndRun] {
		text := in.TextOfRun(run)
		switch {
		case !strings.Contains(p.Value, text), lexicon.Fold(text) == "", lexicon.Look(andWords(), text) != "":
		case in.Elements[run.Element].Tag != atom.A:
			return []string{p.Value}
		case lexicon.Look(moreWords(), text) == "":
			values = append(values, text)
		}
	}
	if len(values) == 0 {
		return []string{p.Value}
	}
	return values
}

// items returns the lines under a name if they are a list, and else the whole value.
func (p Pair) items(in *page.Page) []string {
	nameCell := &in.Elements[in.Blocks[p.FirstBlock].Cell]
	spansRows := nameCell.IsCell() && p.EndBlock > in.Elements[nameCell.Parent].EndBlock && page.Attr(nameCell.Node, "rowspan") != ""
	var items []string
	for i := p.FirstBlock + 1; i < p.EndBlock; i++ {
		if !spansRows && !isItem(in, i, p.EndBlock-1) {
			return []string{p.Value}
		}
		items = append(items, in.Blocks[i].Text)
	}
	sharesLines := lexicon.Fold(strings.Join(items, "")) != lexicon.Fold(p.Value) // with the other pairs of a table
	if sharesLines {
		return []string{p.Value}
	}
	return items
}

// isItem reports whether a block is set as one of several values, of which another is the last.
func isItem(in *page.Page, block, last int) bool {
	e := in.Outer(block)
	isLikeLast := e.Class != "" && e.Blocks() == 1 && areAlike(e, in.Outer(last))
	return e.Tag == atom.Li || e.Tag == atom.Dd || isLikeLast || in.Blocks[block].IsLink()
}

var andWords = lexicon.Table("byline.joint")

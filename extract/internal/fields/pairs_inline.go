package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// readInline reads "name: value name: value" within one block.
func (r *pairReader) readInline(i int) {
	b := &r.Blocks[i]
	names, marked := r.inlineNames(i)
	if len(names) == 0 && !r.readDashed(i) {
		r.readUnpunctuated(i)
	}
	for n, name := range names {
		end := len(b.Text)
		if n+1 < len(names) {
			end = names[n+1].Start
		}
		end = r.valueEnd(b, name, end)
		value, _, _ := strings.Cut(b.Text[name.End:end], " | ")
		r.add(name.In(b.Text), value, i, i+1, marked)
	}
}

// inlineNames returns the names in a block, each with its colon or brackets.
// Marked is set when markup or brackets set one of them apart.
func (r *pairReader) inlineNames(i int) (names []Span, marked bool) {
	b := &r.Blocks[i]
	floor := 0 // where the last name ends
	for at, sign := range b.Text {
		if !endsName(sign) || isInsideValue(b.Text, at) {
			continue
		}
		var start int
		isSetApart := true
		if sign == '】' || sign == ']' {
			start = r.bracketedNameStart(i, floor, at)
		} else {
			start, isSetApart = r.nameStart(b, floor, at)
		}
		if start >= 0 {
			floor = at + utf8.RuneLen(sign)
			names = append(names, Span{start, floor})
			marked = marked || isSetApart
		}
	}
	return names, marked
}

// isInsideValue reports whether a sign is the colon of an address or of a time.
func isInsideValue(text string, at int) bool {
	if text[at] != ':' {
		return false
	}
	after := text[at+1:]
	betweenDigits := at > 0 && after != "" && lexicon.IsDigit(text[at-1]) && lexicon.IsDigit(after[0])
	return betweenDigits || strings.HasPrefix(after, "//")
}

// bracketedNameStart returns where a name such as 【文号】 begins, or -1.
func (r *pairReader) bracketedNameStart(i, floor, closing int) int {
	text := r.Blocks[i].Text
	start := strings.LastIndexAny(text[floor:closing], "【[")
	if start < 0 {
		return -1
	}
	start += floor
	name := text[start:closing]
	opensRowOfTable := start == 0 && r.continuesTable(i, r.Outer(i)) && isName(name)
	if !opensRowOfTable && !r.isKnown(name) {
		return -1
	}
	r.lastName = r.Outer(i)
	return start
}

// valueEnd ends a value with the span that holds both it and its name, if there is one before end.
func (r *pairReader) valueEnd(b *page.Block, name Span, end int) int {
	for element := r.runAt(b, name.Start).Element; element > b.Inner; element = r.Elements[element].Parent {
		e := &r.Elements[element]
		stop := e.Stop - b.Start
		holdsValue := e.Tag == atom.Span && name.End+1 < stop && stop < end
		if holdsValue && !strings.HasPrefix(b.Text[stop:], " - ") {
			return stop
		}
	}
	return end
}

// runAt returns the last run of a block that starts at or before an offset in its text.
func (r *pairReader) runAt(b *page.Block, offset int) page.Run {
	runs := r.RunsIn(b.Start, b.Start+max(offset, 0)+1)
	return runs[len(runs)-1]
}

// nameStart finds where the name before a colon begins, or returns -1. The last
// name ended at floor. Own is set when the name has an element of its own.
func (r *pairReader) nameStart(b *page.Block, floor, colon int) (start int, own bool) {
	text := b.Text
	isFirst := floor == 0
	run := r.runAt(b, colon-1)
	runStart := run.Start - b.Start
	if floor <= runStart && runStart < colon {
		own = b.Runs() > 1 && run.Stop-b.Start <= colon+len("：")
	} else {
		runStart = -1
	}
	if isFirst && r.opensWithName(text[:colon], runStart, own) {
		return 0, own
	}
	if known := r.knownNameStart(b, floor, colon, runStart); known >= 0 {
		return known, own && known == runStart
	}
	if isFirst {
		return -1, false
	}
	if runStart > floor {
		name := text[runStart:colon]
		if isName(name) && (own || !strings.Contains(name, " ")) {
			return runStart, own
		}
	}
	// Before a Chinese colon, a space is enough.
	space := strings.LastIndexByte(text[floor:colon], ' ')
	if space > 0 && text[colon] != ':' && isName(text[floor+space:colon]) {
		return floor + space, false
	}
	return -1, false
}

// opensWithName reports whether all the text before a block's first colon is the name.
func (r *pairReader) opensWithName(opening string, runStart int, own bool) bool {
	if !isName(opening) {
		return false
	}
	isOneElement := own && runStart == 0
	if lexicon.HasDigit(opening) && !isOneElement {
		return false
	}
	if space := strings.LastIndexByte(opening, ' '); runStart <= 0 && lexicon.HasHan(opening) {
		runStart = space + 1 // in Chinese, a space parts words as an element does
	}
	endsInKnownName := runStart > 0 && r.isKnown(opening[runStart:])
	return !endsInKnownName || r.isKnown(opening)
}

// knownNameStart returns where the longest known name that ends at a colon begins, or -1.
func (r *pairReader) knownNameStart(b *page.Block, floor, colon, runStart int) int {
	const longestName, paragraphSize = 60, 200
	isFirst := floor == 0
	if isFirst && b.Size >= paragraphSize {
		return -1
	}
	window := lexicon.Tail(b.Text[floor:colon], longestName)
	previous := ' '
	for at, c := range window {
		start := colon - len(window) + at
		insideWord := lexicon.IsSpelled(previous) && lexicon.IsSpelled(c)
		// A later name may follow a Chinese value with no space; the first follows none.
		insidePhrase := isFirst && unicode.IsLetter(previous) && start != runStart
		if unicode.IsLetter(c) && !insideWord && !insidePhrase && r.isKnown(window[at:]) {
			return start
		}
		previous = c
	}
	return -1
}

// readDashed reads "name – value", where the name is known.
func (r *pairReader) readDashed(i int) bool {
	b := &r.Blocks[i]
	if b.Heading > 0 || b.IsLink() {
		return false
	}
	name, value, found := cutAtDash(b.Text)
	if !found || !r.isKnown(name) || isSentence(strings.TrimRight(value, ".;")) {
		return false
	}
	r.add(name, value, i, i+1, b.Bold > 0)
	return true
}

// cutAtDash divides a short line at a dash that has spaces around it, and no more than a name before it.
func cutAtDash(line string) (name, value string, found bool) {
	const longest = 300 // bytes
	if len(line) > longest {
		return "", "", false
	}
	for _, dash := range [...]string{" – ", " — ", " - "} {
		name, value, found = strings.Cut(line, dash)
		if found && isName(name) {
			return name, value, true
		}
	}
	return "", "", false
}

// readUnpunctuated reads a name that only its element sets apart: <b>Height</b> 6-5.
func (r *pairReader) readUnpunctuated(i int) {
	const maxSize = 120
	b := &r.Blocks[i]
	if b.Runs() < 2 || b.Size > maxSize || b.Heading > 0 {
		return
	}
	run := r.Runs[b.FirstRun]
	holder, name := &r.Elements[run.Element], r.TextOfRun(run)
	if r.opensWithFigure(i) {
		figure, caption := name, b.Text[len(name):]
		if isName(caption) && unicode.IsUpper(rune(caption[0])) {
			r.add(caption, figure, i, i+1, true)
		}
		return
	}
	hasOwnElement := run.Element != b.Inner && holder.Tag != atom.A && holder.Stop <= run.Stop+1
	if !hasOwnElement || b.IsLink() {
		return
	}
	value := strings.TrimSpace(b.Text[len(name):])
	isSetAsName := r.isKnown(name) || hasNameClass(holder) || r.continuesTable(i, holder) || r.isListedFact(i, holder, value)
	if isSetAsName && isName(name) && !lexicon.HasDigit(name) {
		r.lastName = holder
		r.add(name, value, i, i+1, true)
	}
}

// opensWithFigure reports whether a list's item is a figure and then, with no space, one more text.
func (r *pairReader) opensWithFigure(i int) bool {
	const longestFigure = 7
	b := &r.Blocks[i]
	if b.Runs() != 2 || r.Outer(i).Tag != atom.Li {
		return false
	}
	first, second := r.Runs[b.FirstRun], r.Runs[b.FirstRun+1]
	text := r.TextOfRun(first)
	isFigure := len(text) <= longestFigure && lexicon.IsDigit(text[0]) && lexicon.IsDigit(text[len(text)-1])
	return isFigure && first.Stop == second.Start
}

// isListedFact reports whether a block is a short item of a list, with a styled name and a value that starts afresh.
func (r *pairReader) isListedFact(i int, name *page.Element, value string) bool {
	const maxSize = 70
	b := &r.Blocks[i]
	if r.Outer(i).Tag != atom.Li || b.Size >= maxSize || b.Linked > 0 {
		return false
	}
	initial := lexicon.Initial(value)
	isStyled := name.Tag == atom.Span || b.Bold > 0
	return isStyled && (unicode.IsUpper(initial) || unicode.IsDigit(initial))
}

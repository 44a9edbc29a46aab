package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// inline reads "name: value name: value" within one block.
func (r *pairReader) inline(i int) {
	b := &r.Blocks[i]
	text := b.Text
	var names []Span
	marked := false
	for from := 0; ; {
		at := strings.IndexFunc(text[from:], endsName)
		if at < 0 {
			break
		}
		at += from
		sign, size := utf8.DecodeRuneInString(text[at:])
		floor := 0
		if len(names) > 0 {
			floor = names[len(names)-1].End
		}
		from = at + size
		if sign == ':' && (strings.HasPrefix(text[from:], "//") || at > 0 && from < len(text) && isDigit(text[at-1]) && isDigit(text[from])) {
			continue
		}
		if sign == '】' || sign == ']' {
			if open := strings.LastIndexAny(text[floor:at], "【["); open >= 0 && (r.names.Known(text[floor+open:at]) != "" || floor+open == 0 && r.inTable(i, &r.Elements[b.Element]) && isName(text[:at])) {
				r.model, marked = &r.Elements[b.Element], true
				names = append(names, Span{floor + open, from})
			}
		} else if start, own := r.nameStart(b, floor, at, len(names) == 0); start >= 0 {
			names, marked = append(names, Span{start, from}), marked || own
		}
	}
	if len(names) == 0 {
		r.unpunctuated(i)
	}
	for n, name := range names {
		end := len(text)
		if n+1 < len(names) {
			end = names[n+1].Start
		}
		value, _, _ := strings.Cut(text[name.End:r.valueEnd(b, name, end)], " | ")
		r.add(text[name.Start:name.End], value, i, i+1, marked)
	}
}

// valueEnd ends a value with the inline element that holds both it and its name, if there is one before end.
func (r *pairReader) valueEnd(b *page.Block, name Span, end int) int {
	for element := r.runAt(b, name.Start).Element; element > b.Inner; element = r.Elements[element].Parent {
		if stop := r.Elements[element].Stop - b.Start; stop > name.End+1 && stop < end && r.Elements[element].Tag == atom.Span && !strings.HasPrefix(b.Text[stop:], " - ") {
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

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// nameStart finds where the name before a colon begins, or returns -1. Own is
// set when the name has an element of its own.
func (r *pairReader) nameStart(b *page.Block, floor, colon int, first bool) (start int, own bool) {
	text := b.Text
	start = -1
	if run := r.runAt(b, colon-1); floor <= run.Start-b.Start && run.Start-b.Start < colon {
		start, own = run.Start-b.Start, run.Stop-b.Start <= colon+3 && b.EndRun-b.FirstRun > 1
	}
	if first && isName(text[:colon]) && (!strings.ContainsAny(text[:colon], "0123456789") || own && start == 0) && (start <= 0 || r.names.Known(text[start:colon]) == "" || r.names.Known(text[:colon]) != "") {
		return 0, own
	}
	// The longest known name that ends at the colon.
	window := lexicon.Tail(text[floor:colon], 60)
	previous := ' '
	for at, c := range window {
		if c != ' ' && (!lexicon.IsSpelled(previous) || !lexicon.IsSpelled(c)) && (!first || !unicode.IsLetter(previous) || colon-len(window)+at == start) && r.names.Known(window[at:]) != "" && unicode.IsLetter(c) {
			if at += colon - len(window); !first || b.Size < 200 {
				return at, own && at == start
			}
		}
		previous = c
	}
	if !first && start > floor && isName(text[start:colon]) && (own || !strings.Contains(text[start:colon], " ")) {
		return start, own
	}
	if space := strings.LastIndexByte(text[floor:colon], ' '); !first && space > 0 && isName(text[floor+space:colon]) && text[colon] != ':' {
		return floor + space, false
	}
	return -1, false
}

// unpunctuated reads a name that only its element sets apart: <b>Height</b> 6-5.
func (r *pairReader) unpunctuated(i int) {
	b := &r.Blocks[i]
	if b.EndRun-b.FirstRun < 2 || b.Size > 120 || b.Heading > 0 {
		return
	}
	run := r.Runs[b.FirstRun]
	e, name := &r.Elements[run.Element], r.Text[run.Start:run.Stop]
	if last := r.Runs[b.EndRun-1]; b.EndRun-b.FirstRun == 2 && len(name) < 8 && isDigit(name[0]) && isDigit(name[len(name)-1]) && last.Start == run.Stop && r.Elements[b.Element].Tag == atom.Li {
		if below := r.Text[last.Start:last.Stop]; isName(below) && unicode.IsUpper(rune(below[0])) { // a figure above its name
			r.add(below, name, i, i+1, true)
		}
		return
	}
	if run.Element == b.Inner || e.Tag == atom.A || e.Stop > run.Stop+1 || b.Linked == b.Size {
		return
	}
	value := strings.TrimSpace(b.Text[len(name):])
	first, _ := utf8.DecodeRuneInString(value)
	listed := r.Elements[b.Element].Tag == atom.Li && b.Size < 70 && b.Linked == 0 && (unicode.IsUpper(first) || unicode.IsDigit(first))
	if (r.names.Known(name) != "" || hasNameClass(e) || r.inTable(i, e) || listed && (e.Tag == atom.Span || b.Bold > 0)) && isName(name) && !strings.ContainsAny(name, "0123456789") {
		r.model = e
		r.add(name, value, i, i+1, true)
	}
}

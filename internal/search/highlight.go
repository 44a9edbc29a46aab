package search

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/tokenize"
)

const (
	snippetBytes = 330
	// longWordBytes is how much a snippet is shortened to end with a whole word.
	longWordBytes = 30
	// Once a phrase is found, a passage with more of them is looked for this much further.
	snippetSearchBytes = 20_000
)

// Highlighter finds a query's phrases in texts, by the rules of the index.
type Highlighter struct {
	spellings []spelling
	// phrases counts the query's phrases, and longest is the most terms of a spelling.
	phrases, longest int
	// characters is set at the low byte of each Chinese character in the spellings, and rules out most others at once.
	characters *[256]bool
}

// spelling is one way in which a phrase of the query may stand in a text.
type spelling struct {
	terms  []string
	phrase int
}

// Mark is a match, in bytes.
type Mark struct {
	Start, End int
	// Phrase tells the query's phrases apart.
	Phrase int
}

// Highlighter returns that of a query's text. One that cannot be parsed marks nothing.
func (e *Engine) Highlighter(text string) Highlighter {
	h := Highlighter{characters: new([256]bool)}
	parsed, _ := parse(text)
	for _, wanted := range slices.Concat(parsed.groups...) {
		for _, reading := range e.readings(wanted) {
			for _, terms := range slices.Concat(spellings(reading)...) {
				h.spellings = append(h.spellings, spelling{terms, h.phrases})
				h.longest = max(h.longest, len(terms))
				for _, r := range strings.Join(terms, "") {
					h.characters[byte(r)] = true
				}
			}
		}
		h.phrases++
	}
	return h
}

// Marks yields the matches in a text, in order and without overlaps.
func (h Highlighter) Marks(text string) iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		if h.phrases == 0 {
			return
		}
		recent := make([]placed, 0, 2*h.longest+64)
		end := 0
		var scanner tokenize.Scanner
		scanner.Reset(text)
		for scanner.Scan() {
			if scanner.Char != 0 && !h.characters[byte(scanner.Char)] {
				recent = recent[:0]
				continue
			}
			if len(recent) == cap(recent) {
				recent = append(recent[:0], recent[len(recent)-h.longest:]...)
			}
			recent = append(recent, placed{scanner.Term(), scanner.Start, scanner.End})
			for _, s := range h.spellings {
				first := len(recent) - len(s.terms)
				if first < 0 || recent[first].text != s.terms[0] || !hasPrefix(recent[first:], s.terms) {
					continue
				}
				if !yield(Mark{max(recent[first].start, end), scanner.End, s.phrase}) {
					return
				}
				end = scanner.End
				break
			}
		}
	}
}

// bestPlace returns the text, and the byte in it, that best show why a document was found. Without a match, that is where its text begins.
func (h Highlighter) bestPlace(texts []string) (which, at int, found bool) {
	which = max(slices.IndexFunc(texts, func(text string) bool { return text != "" }), 0)
	most := 0
	for i := 0; i < len(texts) && most < h.phrases; i++ {
		start, phrases := h.densest(texts[i])
		if phrases > most {
			which, at, most = i, start, phrases
		}
	}
	return which, at, most > 0
}

// densest returns the start of the first stretch with the most different phrases, and how many it has.
func (h Highlighter) densest(text string) (at, most int) {
	first := 0
	latest := make([]*Mark, h.phrases)
	for mark := range h.Marks(text) {
		latest[mark.Phrase] = &mark
		count, start := 0, mark.Start
		for _, m := range latest {
			if m != nil && mark.End-m.Start < snippetBytes*2/3 {
				count, start = count+1, min(start, m.Start)
			}
		}
		if most == 0 {
			first, at = mark.Start, mark.Start
		}
		if count > most || most == 0 {
			most, at = max(count, 1), start
		}
		if most == h.phrases || mark.Start > first+snippetSearchBytes {
			break
		}
	}
	return at, most
}

// excerpt cuts a snippet around a place, at a sentence or word where it can.
func excerpt(text string, at int) string {
	start, prefix, suffix := max(0, at-snippetBytes/3), "", ""
	if cut := strings.LastIndexAny(text[start:at], "\n。；"); cut >= 0 {
		_, size := utf8.DecodeRuneInString(text[start+cut:])
		start += cut + size
	} else if start > 0 {
		start, prefix = start+strings.IndexByte(text[start:at], ' ')+1, "…"
	}
	end := min(len(text), start+snippetBytes)
	if end < len(text) {
		if cut := strings.LastIndexByte(text[end-longWordBytes:end], ' '); cut >= 0 {
			end += cut - longWordBytes
		}
		suffix = "…"
	}
	return prefix + strings.Join(strings.Fields(strings.ToValidUTF8(text[start:end], "")), " ") + suffix
}

// Finds reports whether a text has any of the phrases.
func (h Highlighter) Finds(text string) bool {
	for range h.Marks(text) {
		return true
	}
	return false
}

package search

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/tokenize"
	"github.com/actalib/acta/lang/tokens"
)

const (
	snippetBytes = 330
	// Once a phrase is found, a passage with more of them is looked for this much further.
	snippetSearchBytes = 20_000
)

// Highlighter finds a query's phrases in texts, by the rules of the index.
type Highlighter struct {
	phrases [][]string
	longest int
}

// Mark is a match, in bytes.
type Mark struct {
	Start, End int
	// Phrase tells the query's phrases apart.
	Phrase int
}

// NewHighlighter returns the highlighter of a query's text. One that cannot be parsed marks nothing.
func NewHighlighter(text string) Highlighter {
	var h Highlighter
	e, _ := parse(text)
	for _, phrase := range slices.Concat(e.groups...) {
		var units []string
		for unit := range tokens.Units(phrase) {
			units = append(units, stem(unit))
		}
		h.phrases, h.longest = append(h.phrases, units), max(h.longest, len(units))
	}
	return h
}

func stem(unit tokens.Token) string {
	if unit.Han {
		return unit.Text
	}
	return tokenize.Stem(unit.Text)
}

// Marks yields the matches in a text, in order and without overlaps.
func (h Highlighter) Marks(text string) iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		if len(h.phrases) == 0 {
			return
		}
		var recent []tokens.Token
		end := 0
		for unit := range tokens.Units(text) {
			if unit.Text = stem(unit); len(recent) == 2*h.longest+32 {
				recent = append(recent[:0], recent[len(recent)-h.longest:]...)
			}
			recent = append(recent, unit)
			for i, phrase := range h.phrases {
				if len(phrase) > len(recent) || phrase[len(phrase)-1] != unit.Text {
					continue
				}
				if last := recent[len(recent)-len(phrase):]; slices.EqualFunc(last, phrase, func(t tokens.Token, s string) bool { return t.Text == s }) {
					if !yield(Mark{max(last[0].Start, end), unit.End, i}) {
						return
					}
					end = unit.End
					break
				}
			}
		}
	}
}

// Snippet returns the passage of a document, or of an attachment, that best shows why it was found.
func (h Highlighter) Snippet(d *document.Document) string {
	text := d.FullText()
	return passage(text, h.densest(text))
}

// densest returns the start of the first stretch with the most different phrases.
func (h Highlighter) densest(text string) (at int) {
	most, first := 0, 0
	latest := make([]*Mark, len(h.phrases))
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
		if most == len(h.phrases) || mark.Start > first+snippetSearchBytes {
			break
		}
	}
	return at
}

// passage cuts a snippet around a place, at a sentence or word where it can.
func passage(text string, at int) string {
	start, prefix, suffix := max(0, at-snippetBytes/3), "", ""
	if cut := strings.LastIndexAny(text[start:at], "\n。；"); cut >= 0 {
		_, size := utf8.DecodeRuneInString(text[start+cut:])
		start += cut + size
	} else if start > 0 {
		start, prefix = start+strings.IndexByte(text[start:at], ' ')+1, "…"
	}
	end := min(len(text), start+snippetBytes)
	if end < len(text) {
		if cut := strings.LastIndexByte(text[end-30:end], ' '); cut >= 0 {
			end += cut - 30
		}
		suffix = "…"
	}
	return prefix + strings.Join(strings.Fields(strings.ToValidUTF8(text[start:end], "")), " ") + suffix
}

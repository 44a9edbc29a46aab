// Package tokenize makes the terms of the search index and of queries. It needs
// no dictionary and no knowledge of a text's language, so a query of one word
// is cut exactly as a book is.
package tokenize

import (
	"iter"

	"github.com/actalib/acta/lang/tokens"
)

// Terms yields what the index holds for a text, in order: stems of words, and
// overlapping pairs of Chinese characters. A character stands alone too where
// it has no Chinese neighbour or meets a word or number, so that the terms of
// any stretch of a text are a stretch of the text's terms.
func Terms(text string) iter.Seq[tokens.Token] {
	return func(yield func(tokens.Token) bool) {
		var last tokens.Token
		paired, alone := false, false // what has been yielded for last, when it is a character
		for unit := range tokens.Units(text) {
			joins := last.Han && unit.Han && last.End == unit.Start
			if last.Han && !joins && !alone && (!paired || !unit.Han) && !yield(last) {
				return
			}
			paired, alone = joins, unit.Han && !last.Han && last.Text != ""
			term := unit
			switch {
			case joins:
				term.Start, term.Text = last.Start, text[last.Start:unit.End]
				if term.Text[:last.End-last.Start] != last.Text || term.Text[last.End-last.Start:] != unit.Text {
					term.Text = last.Text + unit.Text
				}
			case !unit.Han:
				term.Text = Stem(unit.Text)
			}
			if last = unit; (joins || alone || !unit.Han) && !yield(term) {
				return
			}
		}
		if last.Han && !paired && !alone {
			yield(last)
		}
	}
}

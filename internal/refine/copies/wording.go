package copies

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/lang/tokens"
)

// wording is a hash of what some texts say, whatever their spacing, punctuation, case and width.
type wording struct {
	hash uint64
	// size counts the words, and the Chinese characters.
	size int
}

// add is one step of FNV-1a, over runes.
func (w *wording) add(r rune) { w.hash = (w.hash ^ uint64(r)) * 0x100000001b3 }

// addText keeps the marks that belong to a figure or are a verdict: 1.5 is not 15, nor -5 5, nor ✓ ✗.
func (w *wording) addText(text string) {
	var previous rune // the last rune that counted
	gapStart := 0     // where the marks and spaces after it begin
	for i, written := range text {
		r := tokens.Fold(written)
		isHan := tokens.IsHan(r)
		if !isHan && !unicode.IsLetter(r) && !unicode.IsNumber(r) && !isSign(r) {
			continue
		}
		gap := text[gapStart:i]
		if gap != "" && !isHan && unicode.IsDigit(r) {
			w.addMarkBeforeDigit(previous, gap)
		}
		if len(gap) > 1 {
			w.addEmptyCells(gap)
		}
		if isHan || gap != "" || previous == 0 {
			w.size++
		}
		w.add(r)
		if isAccented(written) {
			w.add(unicode.ToLower(written))
		}
		previous, gapStart = r, i+utf8.RuneLen(written)
	}
}

// addEmptyCells keeps a value in its column. Within a table's row, a tab ends each cell.
func (w *wording) addEmptyCells(gap string) {
	if strings.Contains(gap, "\n") {
		return
	}
	for range strings.Count(gap, "\t") - 1 {
		w.add('\t')
	}
}

func (w *wording) addMarkBeforeDigit(previous rune, gap string) {
	last, _ := utf8.DecodeLastRuneInString(gap)
	last = tokens.Fold(last)
	switch {
	case unicode.IsDigit(previous) && (gap == "." || gap == "．"):
		w.add('.')
	case unicode.IsDigit(previous):
		w.add(' ')
	case last == '-' || last == '−' || last == '<' || last == '>':
		w.add(last)
	}
}

// isSign reports whether a mark may say something: a unit, a comparison, a ticked box or a rating.
func isSign(r rune) bool {
	return r != '\uFFFD' && (strings.ContainsRune("%‰+±≤≥≠×√", r) || unicode.In(r, unicode.Sc, unicode.So))
}

// isAccented reports whether a letter has a mark that tells names apart, as in Peña and Pena. Russian writes ё at will.
func isAccented(r rune) bool {
	const lastLatin = 'ž'
	return r >= 'À' && r <= lastLatin || r == 'й' || r == 'Й'
}

func hashOf(texts ...string) uint64 {
	w := wording{hash: 1}
	for _, text := range texts {
		w.addText(text)
		w.add('\n')
	}
	return w.hash
}

// Package tokens cuts a text into words and Chinese characters, in a normal form.
//
// Key is public API. The other names are shared by package lang and Acta's
// search index, and any release may change them.
package tokens

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// maxWordBytes cuts runs of letters that are data rather than words.
const maxWordBytes = 64

// Token is a piece of a text in normal form, with its place in bytes.
type Token struct {
	Text       string
	Start, End int
	// Han is set on Chinese characters.
	Han bool
}

// Units yields a text's words, numbers and single Chinese characters, folded.
func Units(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		word := make([]byte, 0, maxWordBytes+utf8.UTFMax)
		start := 0
		flush := func(end int) bool {
			if len(word) == 0 {
				return true
			}
			token := Token{Text: intern(text[start:end], word), Start: start, End: end}
			word = word[:0]
			return yield(token)
		}
		for i, r := range text {
			folded := Fold(r)
			switch {
			case IsHan(folded):
				end := i + utf8.RuneLen(r)
				token := Token{Text: text[i:end], Start: i, End: end, Han: true}
				if folded != r {
					token.Text = string(folded)
				}
				if !flush(i) || !yield(token) {
					return
				}
			case unicode.IsLetter(folded) || unicode.IsDigit(folded):
				if len(word) == 0 {
					start = i
				}
				if len(word) < maxWordBytes {
					word = utf8.AppendRune(word, folded)
				}
			case r >= 0xAD && unicode.In(r, unicode.Mn, unicode.Cf): // combining accents and soft hyphens stand inside words
				if last, size := utf8.DecodeLastRune(word); r == '\u0306' && last == 'и' {
					word = utf8.AppendRune(word[:len(word)-size], 'й')
				}
			default:
				if !flush(i) {
					return
				}
			}
		}
		flush(len(text))
	}
}

// intern avoids a copy when folding changed nothing.
func intern(original string, folded []byte) string {
	if original == string(folded) {
		return original
	}
	return string(folded)
}

// Key returns a text's units run together: equal for texts that differ only in
// case, width, accents, script variants, spacing and punctuation.
func Key(text string) string {
	key := make([]byte, 0, len(text))
	for unit := range Units(text) {
		key = append(key, unit.Text...)
	}
	return string(key)
}

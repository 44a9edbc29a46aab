// Package tokenize cuts texts into the terms that the search index holds and that queries look for.
// A term is one Chinese character, the stem of a word, or a Break. No dictionary is involved, so
// the terms of any stretch of a text are a stretch of the text's terms.
package tokenize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/lang/tokens"
)

const (
	// Break is the term between two Chinese characters that punctuation keeps apart, so that
	// 民政 is not found in 公民，政府. Spaces and quotation marks keep nothing apart.
	Break     = string(breakChar)
	breakChar = '¦'
	// breaking holds the marks that make a Break.
	breaking = "，。、；：（）\n！？,.;:()!?\t\r|｜/／…【】[]［］〔〕．"

	// maxWordBytes cuts runs of letters that are data rather than words.
	maxWordBytes = 64
)

// Scanner reads a text's terms one after another.
type Scanner struct {
	// Start and End are the current term's place in the text, in bytes. A Break has no length.
	Start, End int
	// Char is set when the term is a Chinese character or a Break, and is 0 for a word.
	Char rune

	text string
	word []byte
}

// Reset starts on a text.
func (s *Scanner) Reset(text string) {
	*s = Scanner{text: text, word: s.word[:0]}
}

// IsHan reports whether the current term is a Chinese character.
func (s *Scanner) IsHan() bool { return s.Char != 0 && s.Char != breakChar }

// Word returns the current word, folded but not stemmed. It is valid until the next Scan.
func (s *Scanner) Word() []byte { return s.word }

// Term returns the current term.
func (s *Scanner) Term() string {
	if s.Char == 0 {
		return Stem(string(s.word))
	}
	written := s.text[s.Start:s.End]
	if first, _ := utf8.DecodeRuneInString(written); first == s.Char {
		return written
	}
	return string(s.Char)
}

// Scan moves to the next term, and reports whether there is one.
func (s *Scanner) Scan() bool {
	afterHan, separated := s.IsHan(), false
	for at := s.End; at < len(s.text); {
		r, size := utf8.DecodeRuneInString(s.text[at:])
		r = tokens.Fold(r)
		switch {
		case tokens.IsHan(r) && separated:
			s.Char, s.Start, s.End = breakChar, at, at
			return true
		case tokens.IsHan(r):
			s.Char, s.Start, s.End = r, at, at+size
			return true
		case isWordPart(r):
			s.scanWord(at)
			return true
		case unicode.IsNumber(r): // ① and ² stand alone
			s.word = utf8.AppendRune(s.word[:0], r)
			s.Char, s.Start, s.End = 0, at, at+size
			return true
		}
		separated = separated || afterHan && strings.ContainsRune(breaking, r)
		at += size
	}
	return false
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || isRomanNumeral(r) }

func isRomanNumeral(r rune) bool { return r >= 'Ⅰ' && r <= 'ⅿ' }

// isInvisible reports whether a rune is a combining accent or a soft hyphen, which stand inside words.
func isInvisible(r rune) bool { return r >= 0xAD && unicode.In(r, unicode.Mn, unicode.Cf) }

func (s *Scanner) scanWord(start int) {
	s.Char, s.Start, s.End, s.word = 0, start, start, s.word[:0]
	for s.End < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.End:])
		r = tokens.Fold(r)
		isPart := isWordPart(r) && !tokens.IsHan(r)
		if !isPart && !isInvisible(r) {
			return
		}
		s.End += size
		if len(s.word) < maxWordBytes {
			s.word = appendLetter(s.word, r, isPart)
		}
	}
}

func appendLetter(word []byte, r rune, visible bool) []byte {
	const combiningBreve = '\u0306'
	switch {
	case isRomanNumeral(r): // Ⅳ is also typed IV
		return norm.NFKC.AppendString(word, string(r))
	case visible:
		return utf8.AppendRune(word, r)
	case r == combiningBreve && strings.HasSuffix(string(word), "и"):
		return append(word[:len(word)-len("и")], "й"...)
	}
	return word
}

// Terms returns a text's terms, in order.
func Terms(text string) []string {
	var terms []string
	var scanner Scanner
	scanner.Reset(text)
	for scanner.Scan() {
		terms = append(terms, scanner.Term())
	}
	return terms
}

// IsHan reports whether a term is a Chinese character.
func IsHan(term string) bool {
	first, _ := utf8.DecodeRuneInString(term)
	return tokens.IsHan(first)
}

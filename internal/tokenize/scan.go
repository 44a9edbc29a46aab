// Package tokenize cuts texts into the terms that the search index holds and that queries look for.
// A term is one Chinese character, the stem of a word, a number, or a Break. No dictionary is
// involved, so the terms of any stretch of a text are a stretch of the text's terms.
package tokenize

import (
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/lang/tokens"
)

const (
	// Break is the term between two Chinese characters that punctuation keeps apart, so that
	// 民政 is not found in 公民，政府. Spaces and quotation marks keep nothing apart.
	Break     = string(breakChar)
	breakChar = '¦'
	// breaking holds the marks that make a Break.
	breaking = "，。、；：（）\n！？,.;:()!?\t\r|｜/／…【】[]［］〔〕．"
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
		if r == '○' && afterHan { // typed for the zero of 二〇二四
			r = '〇'
		}
		switch {
		case tokens.IsHan(r) && separated:
			s.Char, s.Start, s.End = breakChar, at, at
			return true
		case tokens.IsHan(r):
			s.Char, s.Start, s.End = r, at, at+size
			return true
		case classOf(r) != outside:
			s.scanWord(at)
			return true
		}
		separated = separated || afterHan && strings.ContainsRune(breaking, r)
		at += size
	}
	return false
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

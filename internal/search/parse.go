package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

// The limits of a query's text.
const (
	MaxQueryRunes = 500
	MaxPhrases    = 64
)

// expression is a parsed text: each group must match through one of its phrases, and no excluded phrase may.
type expression struct {
	groups   [][]phrase
	excluded []phrase
}

// phrase is a word, or several that must stand together.
type phrase struct {
	text string
	// quoted phrases are taken as they are, with no synonyms.
	quoted bool
}

// closingQuotes maps each mark that opens a phrase to those that close it.
var closingQuotes = map[rune]string{'"': `"`, '＂': `＂"`, '“': `”"`, '”': `”“"`, '«': `»`, '„': `“”"`, '「': `」`}

// minusSigns exclude the phrase that follows them.
const minusSigns = "-－−"

func separates(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("，、；,;", r) }

func checkLength(text string) error {
	if utf8.RuneCountInString(text) > MaxQueryRunes {
		return fmt.Errorf("%w: longer than %d characters", ErrQuery, MaxQueryRunes)
	}
	return nil
}

// parse accepts any text: an unclosed quote runs to the end, and a stray operator is dropped.
func parse(text string) (expression, error) {
	var e expression
	if err := checkLength(text); err != nil {
		return e, err
	}
	count, alternative := 0, false
	for text = strings.TrimLeftFunc(text, separates); text != ""; text = strings.TrimLeftFunc(text, separates) {
		rest := strings.TrimLeft(text, minusSigns)
		excluded := rest != text
		var next phrase
		next, text = cutPhrase(strings.TrimLeftFunc(rest, unicode.IsSpace))
		switch {
		case next == phrase{text: "OR"} || next == phrase{text: "|"}:
			alternative = len(e.groups) > 0
			continue
		case next == phrase{text: "AND"} || len(tokenize.Terms(next.text)) == 0:
			continue
		case excluded:
			e.excluded = append(e.excluded, next)
		case alternative:
			e.groups[len(e.groups)-1] = append(e.groups[len(e.groups)-1], next)
		default:
			e.groups = append(e.groups, []phrase{next})
		}
		alternative = false
		count++
		if count > MaxPhrases {
			return e, fmt.Errorf("%w: more than %d words and phrases; put quotes around what stands together", ErrQuery, MaxPhrases)
		}
	}
	return e, nil
}

// cutPhrase returns the phrase with which a text begins, and what follows it.
func cutPhrase(text string) (first phrase, rest string) {
	opening, size := utf8.DecodeRuneInString(text)
	if closing, quoted := closingQuotes[opening]; quoted {
		end := strings.IndexAny(text[size:], closing)
		if end < 0 {
			return phrase{text[size:], true}, ""
		}
		_, closingSize := utf8.DecodeRuneInString(text[size+end:])
		return phrase{text[size : size+end], true}, text[size+end+closingSize:]
	}
	for at, r := range text {
		if separates(r) && !isInNumber(text, at) {
			return phrase{text: text[:at]}, text[at:]
		}
	}
	return phrase{text: text}, ""
}

// isInNumber reports whether the byte at a place is the comma of 1,000 or 2,5.
func isInNumber(text string, at int) bool {
	isDigit := func(at int) bool { return at >= 0 && at < len(text) && text[at] >= '0' && text[at] <= '9' }
	return text[at] == ',' && isDigit(at-1) && isDigit(at+1)
}

// maxSpellings bounds the ways in which one piece of a phrase is looked for.
const maxSpellings = 16

// spellings returns the sequences of terms that a text stands for, piece by piece. A space between two Chinese
// characters may be the line break of a pasted text, so it is looked for both as nothing and as a Break. Nearly
// every text is one piece; one with many such spaces is cut at some of them.
func spellings(text string) (pieces [][][]string) {
	ways := [][]string{nil}
	var scanner tokenize.Scanner
	scanner.Reset(text)
	afterHan, lastEnd := false, 0
	for scanner.Scan() {
		isSpaced := afterHan && scanner.IsHan() && strings.ContainsFunc(text[lastEnd:scanner.Start], unicode.IsSpace)
		if isSpaced && len(ways) == maxSpellings {
			pieces, ways = append(pieces, ways), [][]string{nil}
		} else if isSpaced {
			for _, way := range ways {
				ways = append(ways, append(slices.Clone(way), tokenize.Break))
			}
		}
		term := scanner.Term()
		for i := range ways {
			ways[i] = append(ways[i], term)
		}
		afterHan, lastEnd = scanner.IsHan(), scanner.End
	}
	return append(pieces, ways)
}

// phraseMatch finds the documents that have a text.
func phraseMatch(text string, inTitle bool) index.Match {
	var all index.All
	for _, ways := range spellings(text) {
		var either index.Any
		for _, terms := range ways {
			either = append(either, index.Phrase{Terms: terms, InTitle: inTitle})
		}
		all = append(all, either)
	}
	return all
}

package parse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/actalib/acta/lang/internal/lexicon"
)

func isHan(r rune) bool {
	return r >= 0x4E00 && r <= 0x9FFF || r >= 0x3400 && unicode.Is(unicode.Han, r)
}

func isCyrillic(r rune) bool { return r >= 0x400 && r < 0x530 }

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
	}
	if isCyrillic(r) {
		return true
	}
	return !isHan(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
}

// scan cuts the source into tokens.
func (t *Text) scan() {
	for at := 0; at < len(t.Source); {
		r, size := utf8.DecodeRuneInString(t.Source[at:])
		end := at + size
		switch {
		case unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b':
		case isHan(r):
			t.tokens, end = t.chinese.segment(t.tokens, t.Source, at)
		case inWord(r) && (r < 0x300 || !unicode.IsMark(r)):
			end = wordEnd(t.Source, at)
			t.tokens = append(t.tokens, t.word(at, end, r))
		default:
			t.tokens = append(t.tokens, Token{Word: t.Source[at:end], Start: at, End: end, Language: t.Language})
		}
		at = end
	}
}

// wordEnd finds the end of a word, which may hold hyphens and apostrophes, the
// dots of "EE.UU" or "aragon.es", and the separators of "1.250,5".
func wordEnd(source string, at int) int {
	var previous rune
	for at < len(source) {
		r, size := utf8.DecodeRuneInString(source[at:])
		if !inWord(r) {
			next, _ := utf8.DecodeRuneInString(source[at+size:])
			digits := unicode.IsDigit(previous) && unicode.IsDigit(next)
			joins := false
			switch r {
			case '-', '\u00ad':
				joins = inWord(next) && !digits
			case '\'', '’':
				joins = inWord(next) && (next != 's' || wordGoesOn(source[at+size+1:]))
			case '.':
				inAcronym := unicode.IsUpper(previous) && unicode.IsUpper(next) && !capitalised(source[at+size:])
				inAddress := unicode.IsLower(previous) && unicode.IsLower(next)
				joins = digits || inAcronym || inAddress
			case ',', '．':
				joins = digits
			}
			if !joins {
				break
			}
		}
		previous, at = r, at+size
	}
	return at
}

func wordGoesOn(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return inWord(r)
}

// capitalised reports whether the second letter is in lower case.
func capitalised(rest string) bool {
	_, size := utf8.DecodeRuneInString(rest)
	second, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(second)
}

func (t *Text) word(start, end int, first rune) Token {
	written := t.Source[start:end]
	token := Token{Word: written, Start: start, End: end, Language: t.Language}
	upper, letters, plain := 0, 0, true
	for _, r := range written {
		switch {
		case r >= 'a' && r <= 'z' || r >= 'а' && r <= 'я':
			letters++
			continue
		case unicode.IsUpper(r):
			upper++
			letters++
		case unicode.IsLetter(r):
			letters++
		case unicode.IsMark(r): // a decomposed accent, or a Russian stress mark
			token.Word = strings.ReplaceAll(norm.NFC.String(written), "\u0301", "")
		}
		plain = false
	}
	if !plain {
		token.Word = lexicon.Lower(token.Word)
	}
	switch {
	case letters == 0 || unicode.IsDigit(first) && upper == 0:
		token.Shape = Number
	case upper == letters:
		token.Shape = Upper
	case upper > 0:
		token.Shape = Title
	default:
		token.Shape = Lower
	}
	switch code := t.Language.Code; {
	case token.Shape == Number:
	case isCyrillic(first) && scripts[code] != cyrillic:
		token.Language = lexicon.Of("ru")
	case !isCyrillic(first) && scripts[code] != latin:
		token.Language = lexicon.Of("") // a Latin word in Russian or Chinese is mostly a name or a code
	}
	return token
}

// splitSentences ends a sentence at a line break, and at a full stop that does not close an abbreviation.
func (t *Text) splitSentences() {
	tokens, from, ended := Sentence(t.tokens), 0, false
	for i := range tokens {
		token, next := &tokens[i], tokens.At(i+1)
		switch token.Word {
		case "。", "！", "？":
			ended = true
		case "!", "?", "…":
			ended = next.Shape != Lower
		case ".":
			ended = next.Shape != Lower && !abbreviates(tokens.At(i-1), next) && next.Word != ","
		default:
			ended = ended && token.Shape == Punctuation && token.Word != ","
		}
		closes := next.Shape == Punctuation && next.Start == token.End && strings.Contains(`.!?"”’»)）」』>]`, next.Word)
		if i+1 == len(tokens) || ended && !closes || t.breaks(token, next, tokens.At(i+2)) {
			t.Sentences = append(t.Sentences, tokens[from:i+1])
			from, ended = i+1, false
		}
	}
}

// breaks reports whether a line ends between two tokens, unless it was only wrapped, as in a PDF.
func (t *Text) breaks(token, next, afterNext *Token) bool {
	lines := strings.Count(t.Source[token.End:next.Start], "\n")
	if lines != 1 {
		return lines > 1
	}
	if next.Shape == Lower {
		return afterNext.Word == ")" || token.Shape == Han || token.Shape == Punctuation && strings.Contains(".:;!?。", token.Word)
	}
	return next.Word != "," && next.Word != "." && (token.Shape != Lower || !token.Language.Listed(token.Word).Has(lexicon.Stop))
}

func abbreviates(word, next *Token) bool {
	if word.Shape < Lower || word.Shape == Han {
		return false
	}
	if word.Initial() || strings.Contains(word.Word, ".") && word.Shape == Upper {
		return next.Shape != Title || !next.Language.Listed(next.Word).Has(lexicon.Stop)
	}
	return word.Language.Listed(word.Word).Has(lexicon.Abbreviation)
}

// Initial reports whether the token is a single capital letter.
func (t *Token) Initial() bool { return t.Shape == Upper && utf8.RuneCountInString(t.Word) == 1 }

// Package parse turns text into sentences of tokens, each with its lemma and tags.
package parse

import (
	"iter"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/actalib/acta/lang/internal/lexicon"
)

// Shape is how a token is written.
type Shape uint8

// The shapes. Those from Lower on are words.
const (
	Punctuation Shape = iota
	Number
	Lower
	Title
	Upper
	Han
)

// Token is a word, a number or a punctuation mark.
type Token struct {
	// Word is the token in lower case, and Lemma its dictionary form.
	Word, Lemma string
	// Tags are those of the chosen reading, with what any reading says of names and cases.
	Tags lexicon.Tags
	// Language follows the token's script, so it may differ from the text's.
	Language *lexicon.Language
	// Start and End are byte offsets into the source.
	Start, End int
	Shape      Shape
	// Known says that the dictionary has the word.
	Known bool
}

// Is reports whether the token has any of the tags.
func (t *Token) Is(tags lexicon.Tags) bool { return t.Tags&tags != 0 }

// Capital reports whether the token begins with a capital letter.
func (t *Token) Capital() bool { return t.Shape == Title || t.Shape == Upper }

// Content reports whether the token is a word other than a stop word.
func (t *Token) Content() bool { return t.Shape >= Lower && !t.Is(lexicon.Stop) }

// Sentence is a run of tokens.
type Sentence []Token

var nothing Token

// At returns a token, or an empty punctuation mark beyond either end.
func (s Sentence) At(i int) *Token {
	if i < 0 || i >= len(s) {
		return &nothing
	}
	return &s[i]
}

// Text is a parsed text.
type Text struct {
	Source   string
	Language *lexicon.Language
	// Sentences holds those of the title, then those of the body.
	Sentences []Sentence
	// InTitle is how many sentences the title has.
	InTitle int
	tokens  []Token
	chinese segmenter
}

// Body returns the sentences after the title.
func (t *Text) Body() []Sentence { return t.Sentences[t.InTitle:] }

// Written returns a run of tokens as the source has it, but with one space for any white space.
func (t *Text) Written(run Sentence) string {
	written := t.Source[run[0].Start:run[len(run)-1].End]
	for i := 1; i < len(run); i++ {
		if gap := t.Source[run[i-1].End:run[i].Start]; gap != "" && gap != " " {
			return strings.Join(strings.Fields(written), " ")
		}
	}
	return written
}

var texts = sync.Pool{New: func() any { return new(Text) }}

// Parse reads a text whose main language is known.
func Parse(title, body string, language *lexicon.Language) *Text {
	t := texts.Get().(*Text)
	t.Source, t.Language = body, language
	if title != "" {
		t.Source = title + "\n\n" + body
	}
	t.scan()
	t.splitSentences()
	for _, sentence := range t.Sentences {
		lemmatize(sentence)
		if sentence[0].Start < len(title) {
			t.InTitle++
		}
	}
	return t
}

// Release lets a later Parse reuse the text's memory. Its sentences must not be used again.
func (t *Text) Release() {
	clear(t.tokens)
	t.chinese.text = ""
	*t = Text{Sentences: t.Sentences[:0], tokens: t.tokens[:0], chinese: t.chinese}
	texts.Put(t)
}

// Parts cuts a text into parts of at most size bytes, between paragraphs or sentences where it can.
func Parts(text string, size int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for len(text) > size {
			end := size
			for end > size-utf8.UTFMax && !utf8.RuneStart(text[end]) {
				end--
			}
			for _, mark := range []string{"\n", "。", ". ", "，", ", ", " "} {
				if at := strings.LastIndex(text[size/2:end], mark); at >= 0 {
					end = size/2 + at + len(mark)
					break
				}
			}
			if !yield(text[:end]) {
				return
			}
			text = text[end:]
		}
		yield(text)
	}
}

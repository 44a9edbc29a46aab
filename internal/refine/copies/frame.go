package copies

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/lang/tokens"
)

const (
	// maxFrameBytes is the longest sentence that may be a site's own.
	maxFrameBytes = 450
	// A label and a value that are longer than these make a sentence.
	maxLabelRunes = 24
	maxValueRunes = 40
)

// framedText is a document's text, divided into what the document says and what its site has put around it.
type framedText struct {
	core string
	// frame holds the sentences that were taken off both ends.
	frame []string
	// doubtful holds those of them that might be the document's after all.
	doubtful []labelled
}

type labelled struct{ label, value string }

// Frame returns the sentences at the ends of a document's text that merging passes over.
func Frame(d *document.Document) []string { return unframe(d).frame }

func unframe(d *document.Document) framedText {
	t := framedText{core: strings.TrimSpace(d.Text)}
	// Sites differ in whether the text repeats the title and the number.
	repeated := []string{tokens.Key(d.Title), tokens.Key(BareTitle(d.Title)), tokens.Key(d.Number)}
	for t.core != "" {
		first, rest, _ := strings.Cut(t.core, "\n")
		repeats := len(first) <= maxFrameBytes && slices.Contains(repeated, tokens.Key(first))
		if !repeats && !t.takeIfFrame(first) {
			break
		}
		t.core = strings.TrimSpace(rest)
	}
	for t.core != "" {
		lineStart := strings.LastIndexByte(t.core, '\n') + 1
		start := lineStart
		if !t.takeIfFrame(t.core[start:]) {
			start += lastSentence(t.core[lineStart:])
			if start == lineStart || !t.takeIfFrame(t.core[start:]) {
				break
			}
		}
		t.core = strings.TrimSpace(t.core[:start])
	}
	return t
}

// lastSentence returns where a line's last sentence begins.
func lastSentence(line string) (start int) {
	open := strings.TrimRight(line, "。.）) ")
	for _, stop := range []string{"。", ". ", "！", "？"} {
		if i := strings.LastIndex(open, stop); i >= 0 {
			start = max(start, i+len(stop))
		}
	}
	return start
}

const (
	openingBrackets = "（(【[〔 \u3000\u00a0"
	closingBrackets = "）)】]〕 "
)

// takeIfFrame adds a sentence to the frame, unless it is the document's own.
func (t *framedText) takeIfFrame(sentence string) bool {
	if len(sentence) > maxFrameBytes {
		return false
	}
	sentence = strings.TrimSpace(sentence)
	inner := strings.ToLower(strings.TrimRight(strings.TrimLeft(sentence, openingBrackets), closingBrackets))
	label, value := inner, ""
	if i := strings.IndexAny(inner, ":：/|丨"); i >= 0 {
		label, value = strings.TrimSpace(inner[:i]), inner[i:]
	}
	first, _ := utf8.DecodeRuneInString(sentence)
	last, _ := utf8.DecodeLastRuneInString(sentence)
	bracketed := strings.ContainsRune(openingBrackets, first) && strings.ContainsRune(closingBrackets, last)
	hasFigure := strings.ContainsFunc(inner, unicode.IsDigit)

	switch {
	case value != "" && slices.Contains(cues().Credits, label), opening(inner, cues().Notices) != "":
	case hasFigure:
		return false
	case opening(inner, cues().Doubtful) != "":
		t.doubtful = append(t.doubtful, labelled{opening(inner, cues().Doubtful), inner})
	case value != "" && isCaption(label, maxLabelRunes) && isCaption(value, maxValueRunes):
		t.doubtful = append(t.doubtful, labelled{label, value})
	case bracketed && isCaption(inner, maxLabelRunes):
		t.doubtful = append(t.doubtful, labelled{"in brackets", inner})
	default:
		return false
	}
	t.frame = append(t.frame, sentence)
	return true
}

// isCaption reports whether some words are too few, and too bare, to be a sentence.
func isCaption(words string, maxRunes int) bool {
	hasWords := strings.ContainsFunc(words, unicode.IsLetter)
	return hasWords && utf8.RuneCountInString(words) <= maxRunes && !strings.ContainsAny(words, "。，；,;") && !strings.HasSuffix(words, ".")
}

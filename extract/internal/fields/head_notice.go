package fields

import (
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// bareKind matches the heading of a notice that says only what it is, as "ANUNCIO" does.
	bareKind = lexicon.Pattern("title.notice")
	// entryLine matches a gazette's running number on a line of its own, and labelledEntry one that says so.
	entryLine     = lexicon.Pattern("gazette.entry")
	labelledEntry = lexicon.Pattern("gazette.labelled")
	// officeLine matches the name of an office within a body.
	officeLine = lexicon.Pattern("issuer.office")
)

// noticeHeadAt reads the head of a local notice, which has no formal title. It opens with
// the body's name or the gazette's running number, and has a few headings above its text.
func noticeHeadAt(lines []string, first int) (Head, bool) {
	if !isBodyHeading(lines[first]) && !labelledEntry.MatchString(lines[first]) {
		return Head{}, false
	}
	text, ok := noticeTextAt(lines, first)
	if !ok {
		return Head{}, false
	}
	head := Head{First: first, End: text, isNotice: true}
	kind := -1
	for i := first; i < text; i++ {
		line := lines[i]
		switch {
		case head.Issuer == "" && isBodyHeading(line):
			head.Issuer, head.Title = bodyName(line), "" // what stood above it was a rubric
			if i+1 < text && continuesName(line, lines[i+1]) {
				i++
				head.Issuer += " " + lines[i]
			}
		case bareKind.MatchString(line):
			kind = i
		case isSubjectLine(line):
			subject, end := headingAt(lines[:text], i)
			if len(subject) > len(head.Title) {
				head.Title, head.TitleFirst, head.TitleEnd = subject, i, end
			}
			i = end - 1
		}
	}
	// Any page may have its owner's name above its text. A notice's is in capitals, or it says what it is.
	isSetAsNotice := kind >= 0 || isUpperCase(lines[first]) || isUpperCase(lines[first+1])
	const townWords = 3
	mayNameTown := head.Issuer == "" && text == first+2 && strings.Count(head.Title, " ") < townWords
	switch {
	case head.Issuer != "" && isTitleSentence(lines[text]):
		head.Title, head.TitleFirst, head.TitleEnd = withoutEntryNumber(lines[text]), text, text+1
		head.End = head.TitleEnd
		return head, true
	case head.Title != "" && mayNameTown:
		head.Title += ". " + openingWords(lines[text])
	case head.Title != "":
	case kind >= 0:
		head.Title, head.TitleFirst, head.TitleEnd = lines[kind], kind, kind+1
	case labelledEntry.MatchString(lines[first]):
		head.Title, head.TitleFirst, head.TitleEnd = openingWords(lines[text]), text, text
	}
	return head, isSetAsNotice && head.Title != ""
}

// noticeTextAt returns the line at which a notice's text starts, if only headings lead to it.
func noticeTextAt(lines []string, first int) (text int, ok bool) {
	const maxHeadings = 6
	for i := first + 1; i < min(first+1+maxHeadings, len(lines)); i++ {
		line := lines[i]
		if _, isAct := actHeadAt(lines, i); isAct || line == "" || IsMasthead(line) || isContentsEntry(line) {
			return 0, false
		}
		if isRunningText(line) {
			return i, true
		}
		if dayOnLine(line) != "" {
			return 0, false
		}
	}
	return 0, false
}

// isRunningText reports whether a line is a sentence and no heading, which may be long if it is in capitals.
func isRunningText(line string) bool {
	const shortestSentence = 50
	isSentence := lexicon.Size(line) > shortestSentence && (lexicon.EndsSentence(line) || lexicon.EndsInColon(line))
	return !isUpperCase(line) && (isSentence || isParagraph(line)) || lexicon.EndsInColon(line)
}

// setApart matches the opening of a title that is a sentence: a running number, or its kind in capitals.
var setApart = pattern.New(`^\d{3,6} \p{Lu}\p{Ll}|^\p{Lu}{6,} \p{Ll}`)

// isTitleSentence reports whether the first sentence under a body's name is set as a gazette sets a title.
func isTitleSentence(line string) bool {
	const maxSize = 600
	return lexicon.Size(line) <= maxSize && setApart.MatchString(line)
}

// isSubjectLine reports whether a heading may say what a notice is about.
func isSubjectLine(line string) bool {
	isRemark := strings.HasPrefix(line, "(")
	return !isRemark && !entryLine.MatchString(line) && !isBodyHeading(line) && !officeLine.MatchString(line)
}

// headingAt joins a heading to the lines that go on from it.
func headingAt(lines []string, first int) (heading string, end int) {
	heading = lines[first]
	for end = first + 1; end < len(lines); end++ {
		next := lines[end]
		if !unicode.IsLower(lexicon.Initial(next)) && !continuesName(heading, next) {
			break
		}
		heading = joinWrapped(heading, next)
	}
	return heading, end
}

// openingWords returns the start of a text, to stand for the title that it lacks.
func openingWords(text string) string {
	const longest = 120 // bytes
	if len(text) <= longest {
		return text
	}
	opening := lexicon.Head(text, longest)
	lastSpace := max(strings.LastIndexByte(opening, ' '), 0)
	return opening[:lastSpace] + "…"
}

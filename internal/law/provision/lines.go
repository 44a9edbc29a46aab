package provision

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
)

// Line is a line that is not blank, without the space around it.
type Line struct {
	Text       string
	Start, End int
	// Quoted is set inside a quotation that began on an earlier line.
	Quoted bool
}

// Lines divides a text.
func Lines(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	at := 0
	for raw := range strings.Lines(text) {
		indented := strings.TrimLeftFunc(raw, isBlank)
		if trimmed := strings.TrimRightFunc(indented, isBlank); trimmed != "" {
			start := at + len(raw) - len(indented)
			lines = append(lines, Line{Text: trimmed, Start: start, End: start + len(trimmed)})
		}
		at += len(raw)
	}
	markQuotations(lines, marksIn(text))
	return lines
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

var quoteMarks = [][2]string{{"«", "»"}, {"“", "”"}, {`"`, `"`}}

// marksIn returns the pairs of quotation marks that a text uses.
func marksIn(text string) [][2]string {
	return slices.DeleteFunc(slices.Clone(quoteMarks), func(pair [2]string) bool { return !pattern.Contains(text, pair[0]) })
}

// markQuotations finds the new wording that an amending act quotes over several
// lines. A quotation that is not closed before the next one opens is a misprint, and hides nothing.
func markQuotations(lines []Line, used [][2]string) {
	opened, marks := -1, quoteMarks[0]
	for i := range lines {
		text := lines[i].Text
		if opened >= 0 && closesQuotation(text, marks) {
			for j := opened + 1; j <= i; j++ {
				lines[j].Quoted = true
			}
			opened = -1
			continue
		}
		for _, pair := range used {
			nested := opened >= 0 && pair != marks
			if !nested && opensQuotation(text, pair) {
				opened, marks = i, pair
			}
		}
	}
}

func opensQuotation(text string, marks [2]string) bool {
	if !pattern.Contains(text, marks[0]) {
		return false
	}
	if !strings.HasPrefix(text, marks[0]) && !strings.Contains(text, "："+marks[0]) && !strings.Contains(text, ": "+marks[0]) {
		return false
	}
	if marks[0] == marks[1] {
		return strings.Count(text, marks[0])%2 == 1
	}
	return strings.Count(text, marks[0]) > strings.Count(text, marks[1])
}

func closesQuotation(text string, marks [2]string) bool {
	if !strings.HasSuffix(strings.TrimRight(text, ".;。；"), marks[1]) {
		return false
	}
	if marks[0] == marks[1] {
		return strings.Count(text, marks[1])%2 == 1
	}
	return strings.Count(text, marks[1]) > strings.Count(text, marks[0])
}

// maxHeadingRunes is longer than a heading, and shorter than most sentences that stand in its place.
const maxHeadingRunes = 200

// isHeading reports whether a text could be a provision's heading rather than its first sentence.
func isHeading(text string) bool {
	inner := strings.TrimRight(text, ".")
	isProse := HasChineseStop(text) || strings.Contains(inner, ". ")
	leadsList := strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
	return !isProse && !leadsList && utf8.RuneCountInString(text) <= maxHeadingRunes
}

// HasChineseStop reports whether a text has a Chinese full stop or semicolon.
func HasChineseStop(text string) bool {
	return pattern.Contains(text, "。") || pattern.Contains(text, "；")
}

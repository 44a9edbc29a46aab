package mention

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law/provision"
)

// role is what a paragraph can do to the documents that it names.
type role int

const (
	// operative text amends and repeals.
	operative role = iota
	// A preamble tells what the act rests on, and only recounts what others have done.
	preamble
	// An aside is quoted wording, a history line or an editor's note. It only cites.
	aside
)

type paragraph struct {
	text string
	role role
	// opening is set up to the end of the first article, where an act names its basis.
	opening bool
}

// Text is one of a document's texts, with its provisions.
type Text struct {
	Text       string
	Provisions []provision.Provision
}

// paragraphs divides a text, joining the lines that were broken to fit a page.
func (l *language) paragraphs(t Text) []paragraph {
	bodyStart, openingEnd := 0, len(t.Text)
	for _, p := range t.Provisions {
		isTopPoint := p.Type == document.SectionProvision && p.Parent == "" && !strings.HasPrefix(p.Label, "Sec") // "Primero."
		isOutline := isTopPoint && l.PreambleRecounts
		if p.Type == document.ArticleProvision || p.Type == document.DispositionProvision || isOutline {
			bodyStart, openingEnd = p.Start, p.End
			break
		}
	}
	starts := make([]int, len(t.Provisions))
	for i, p := range t.Provisions {
		starts[i] = p.Start
	}
	lines := provision.CutLines(provision.Lines(t.Text), starts)
	all := make([]paragraph, 0, len(lines))
	for i := 0; i < len(lines); {
		first := lines[i]
		text := first.Text
		for i++; i < len(lines) && len(text) < maxJoinedBytes && goesOn(text, lines[i].Text); i++ {
			text = joinLines(text, lines[i].Text)
		}
		p := paragraph{text: text, opening: first.Start < openingEnd}
		switch {
		case first.Quoted, isQuotation(text), isHistory(text), l.isNote(text):
			p.role = aside
		case first.Start < bodyStart && l.PreambleRecounts:
			p.role = preamble
		}
		all = append(all, p)
	}
	return all
}

const (
	// maxJoinedBytes ends a paragraph whose bracket was never closed.
	maxJoinedBytes = 3000
	// A line that was broken to fit a page is shorter than maxBrokenBytes.
	maxBrokenBytes = 200
)

// goesOn reports whether the next line is the rest of a paragraph.
func goesOn(text, next string) bool {
	if strings.HasSuffix(text, "。") {
		return false
	}
	if strings.Count(text, "《") > strings.Count(text, "》") || strings.HasPrefix(text, "（") && strings.Count(text, "（") > strings.Count(text, "）") {
		return true
	}
	last, _ := utf8.DecodeLastRuneInString(text)
	first, _ := utf8.DecodeRuneInString(next)
	if len(next) > maxBrokenBytes || strings.ContainsRune(":;", last) || enumerator.MatchString(next) {
		return false
	}
	if last == '.' {
		return strings.HasSuffix(text, " г.")
	}
	endsInRussianWord := unicode.Is(unicode.Cyrillic, last) && unicode.IsLower(last)
	return unicode.IsLower(first) || endsInRussianWord && !strings.HasPrefix(text, "Статья")
}

func joinLines(text, next string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); last >= '\u2e80' { // Chinese has no spaces
		return text + next
	}
	return text + " " + next
}

func isQuotation(text string) bool {
	return strings.HasPrefix(text, "“") || strings.HasPrefix(text, "«")
}

// isHistory reports whether a paragraph is a Chinese act's line of adoption and amendment.
func isHistory(text string) bool {
	text = strings.TrimPrefix(strings.TrimLeft(text, "（("), "根据")
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	return digits == 4 && strings.HasPrefix(text[digits:], "年") && !strings.Contains(text, "。")
}

func (l *language) isNote(text string) bool {
	return len(l.Note) > 0 && hasPhrase(strings.ToLower(text), l.Note)
}

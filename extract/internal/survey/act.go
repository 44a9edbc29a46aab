package survey

import (
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
)

// preferActHead gives a page the title of the act that it prints, when what the
// model chose only files the act: a reference, a masthead or a line of its head.
func (s *Survey) preferActHead() {
	const linesAbove, linesBelow, sureTitle = 12, 16, 0.9
	if s.Lang != "es" && s.Lang != "ru" || fields.IsFormalTitle(s.Title.Text) {
		return
	}
	first := max(min(s.First, s.Top())-linesAbove, 0)
	var lines []string
	for _, b := range s.blocksBetween(first, s.First+linesBelow) {
		if b.IsLink() {
			lines = append(lines, "") // a link names another act
		} else {
			lines = append(lines, b.Text)
		}
	}
	head, ok := fields.FindHead(lines)
	if !ok || head.Title == "" || !s.onlyFiles(first+head.First, first+head.End) {
		return
	}
	s.Title = Headline{
		Text: head.Title, First: first + head.TitleFirst, End: first + head.TitleEnd,
		Rating: sureTitle, folded: lexicon.Fold(head.Title),
	}
}

// onlyFiles reports whether the title says less than the head of an act between two blocks.
func (s *Survey) onlyFiles(first, end int) bool {
	const linesOfEnactment = 3
	title := &s.Title
	switch {
	case s.isListed(title.folded) && !isReference(title.Text):
		return false
	case isReference(title.Text), s.isMasthead(title), fields.NamesBody(title.Text):
		return true
	case title.IsShown():
		return first <= title.First && title.First < end+linesOfEnactment
	}
	return wordShare(title.Text, lexicon.Fold(lexicon.Head(s.Page.Text, 20_000))) == 0
}

// isReference reports whether a title is a code with a word or two at most, as "Documento A-2024-123" is.
func isReference(title string) bool {
	const maxWords, codeDigits = 2, 4
	words, digits := 0, 0
	for word := range strings.FieldsSeq(title) {
		if !lexicon.HasDigit(word) && strings.ContainsFunc(word, unicode.IsLower) {
			words++
		}
		for i := range len(word) {
			if lexicon.IsDigit(word[i]) {
				digits++
			}
		}
	}
	return words <= maxWords && digits > codeDigits
}

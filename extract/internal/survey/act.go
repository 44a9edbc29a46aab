package survey

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// readActHead finds the head of the act that a page prints. The page takes its title when
// what the model chose only files the act: a reference, a masthead or a line of its head.
func (s *Survey) readActHead() {
	const linesAbove, linesBelow, sureTitle = 12, 16, 0.9
	isMasthead := fields.IsMasthead(s.Title.Text)
	mayPrintAct := s.Lang == "es" || s.Lang == "ru" || isMasthead
	if !mayPrintAct || fields.IsFormalTitle(s.Title.Text) {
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
	if !ok || head.Title == "" {
		if isMasthead {
			s.preferLastHeading()
		}
		return
	}
	if s.onlyFiles(first+head.First, first+head.End) {
		s.Title = Headline{
			Text: head.Title, First: first + head.TitleFirst, End: first + head.TitleEnd,
			Rating: sureTitle, folded: lexicon.Fold(head.Title),
		}
	}
	if head.IsOf(s.Title.Text) {
		s.ActHead = lines[head.First:min(head.End+1, len(lines))]
	}
}

// preferLastHeading replaces a masthead with the last of the headings that lead
// from it to the text, unless the page has more of that level, as a whole issue has.
func (s *Survey) preferLastHeading() {
	const reach = 8
	if !s.Title.IsShown() || s.isListed(s.Title.folded) {
		return
	}
	text := slices.IndexFunc(s.blocksBetween(s.Title.End, s.Title.End+reach), isProse)
	if text < 1 {
		return
	}
	last := s.Title.End + text - 1
	heading := s.Page.Blocks[last]
	hasEquals := slices.ContainsFunc(s.blocksBetween(last+1, s.End), func(b page.Block) bool { return b.Heading == heading.Heading })
	if heading.Heading == 0 || heading.Linked > 0 || hasEquals {
		return
	}
	s.Title = Headline{Text: heading.Text, First: last, End: last + 1, Rating: s.Title.Rating, folded: lexicon.Fold(heading.Text)}
}

// onlyFiles reports whether the title says less than the head of an act between two blocks.
func (s *Survey) onlyFiles(first, end int) bool {
	const linesOfEnactment = 3
	title := &s.Title
	switch {
	case s.isListed(title.folded) && !isReference(title.Text):
		return false
	case isReference(title.Text), s.isMasthead(title), fields.IsMasthead(title.Text), fields.NamesBody(title.Text):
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

package fields

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

// Head is the formal opening of an official act. What it does not state is empty.
type Head struct {
	// First and End bound its lines, with the issuer's heading above the title.
	First, End int
	// TitleFirst and TitleEnd bound the lines of its title.
	TitleFirst, TitleEnd          int
	Title, Issuer, Number, Issued string
	// runsIntoText is set when the text starts on the title's last line.
	runsIntoText bool
	// isNotice is set for a head that has only headings, such as a text may have anywhere.
	isNotice bool
}

// headAt reads the head of the act or notice that a line is the core of.
func headAt(lines []string, i int) (Head, bool) {
	head, isAct := actHeadAt(lines, i)
	if isAct || opensInChinese(lines[i]) {
		return head, isAct
	}
	return noticeHeadAt(lines, i)
}

// actHeadAt knows these styles: a title with its number or line of adoption, as in China; a form, as in Russia; a numbered heading,
// as in Latin America; a number above the title, as in Britain, or below it, as in Chile; and one sentence, as in Spain.
func actHeadAt(lines []string, i int) (Head, bool) {
	if lines[i] == "" {
		return Head{}, false
	}
	if opensInChinese(lines[i]) {
		return chineseHeadAt(lines, i)
	}
	if head, ok := formHeadAt(lines, i); ok {
		return head, true
	}
	if head, ok := numberedHeadAt(lines, i); ok {
		return head, true
	}
	if head, ok := instrumentHeadAt(lines, i); ok {
		return head, true
	}
	if head, ok := sentenceHeadAt(lines, i); ok {
		return head, true
	}
	return subjectHeadAt(lines, i)
}

func opensInChinese(line string) bool {
	const opening = 30 // bytes
	return lexicon.HasHan(lexicon.Head(line, opening))
}

// FindHead returns the head of the act that some lines open with. Short lines,
// such as a masthead or a menu, may stand before it, but no paragraph.
func FindHead(lines []string) (Head, bool) {
	for i, line := range lines {
		if head, ok := headAt(lines, i); ok {
			return head, true
		}
		if isParagraph(line) {
			break
		}
	}
	return Head{}, false
}

// isParagraph reports whether a line is running text.
func isParagraph(line string) bool {
	const sentenceSize, paragraphSize = 80, 300
	size := lexicon.Size(line)
	return size > paragraphSize || size > sentenceSize && lexicon.EndsSentence(line)
}

// isUpperCase reports whether a line has capitals and no small letters.
func isUpperCase(line string) bool {
	return strings.ContainsFunc(line, unicode.IsUpper) && !strings.ContainsFunc(line, unicode.IsLower)
}

var (
	// formalTitle matches a title in one sentence, which says the act's kind and then its date, number or purpose.
	formalTitle = lexicon.Pattern("title.act")
	// entryNumber is a gazette's running number before a title.
	entryNumber = pattern.New(`^\d{1,6}\.? `)
)

func withoutEntryNumber(line string) string { return line[len(entryNumber.FindString(line)):] }

// IsFormalTitle reports whether a text opens as the formal title of an act does.
func IsFormalTitle(text string) bool {
	return unicode.IsUpper(lexicon.Initial(text)) && formalTitle.MatchString(text)
}

// sentenceHeadAt reads "Resolución de 5 de marzo de 2024, de la…, por la que…" below its issuer's name.
func sentenceHeadAt(lines []string, i int) (Head, bool) {
	const maxLines, maxSize = 12, 1200
	title := withoutEntryNumber(lines[i])
	if !IsFormalTitle(title) || len(firstSentence(title)) > maxSize {
		return Head{}, false
	}
	head := Head{TitleFirst: i, TitleEnd: i + 1}
	head.Issuer, head.First = issuerAbove(lines, i)
	for head.TitleEnd < min(i+maxLines, len(lines)) && firstSentence(title) == title && titleGoesOn(title, lines[head.TitleEnd]) {
		title = joinWrapped(title, lines[head.TitleEnd])
		head.TitleEnd++
	}
	head.runsIntoText = firstSentence(title) != title
	title = firstSentence(title)
	head.Title, head.End = title, head.TitleEnd
	head.Number = numberInTitle(title)
	head.Issued = dateInTitle(title, head.Number)
	return head, true
}

var (
	openingCue  = lexicon.Pattern("title.after")
	hangingWord = lexicon.Table("title.hanging")
)

// titleGoesOn reports whether the next line is the rest of a title that the page's width broke.
func titleGoesOn(title, next string) bool {
	const fullLine = 50 // a shorter line was not broken for want of room
	lastWord := title[strings.LastIndexByte(title, ' ')+1:]
	switch {
	case unicode.IsLower(lexicon.Initial(next)):
		return true
	case strings.HasSuffix(title, ","), isLowerCase(lastWord) && lexicon.Look(hangingWord(), lastWord) != "":
		return true
	case lexicon.HasAnySuffix(title, ".", "»", "\"", "”"), lexicon.Size(title) < fullLine:
		return false
	case isUpperCase(title):
		return isUpperCase(next) && !openingCue.MatchString(next)
	}
	return !isUpperCase(next) && !openingCue.MatchString(next) && lexicon.Size(next) < 3*fullLine
}

// sentenceEnd matches a full stop after a word that is no abbreviation, and before a sentence of five words or more.
var sentenceEnd = pattern.New(`(?:\p{Ll}{6}|\d|[»”)])(\. )\p{Lu}\S*(?: \p{Ll}\S*){2}(?: \S+){2}`)

func firstSentence(text string) string {
	match := sentenceEnd.FindStringSubmatchIndex(text)
	if match == nil {
		return text
	}
	return text[:match[2]+len(".")]
}

func isLowerCase(text string) bool { return text == strings.ToLower(text) }

// joinWrapped joins two lines of a sentence, and mends a word that a hyphen split.
func joinWrapped(line, next string) string {
	stem, isSplit := strings.CutSuffix(line, "-")
	if isSplit && unicode.IsLower(lexicon.Initial(next)) {
		return stem + next
	}
	return line + " " + next
}

// issuerAbove returns the body whose name heads the act at a line, and the line
// where that name starts. Without one, it returns the act's own line.
func issuerAbove(lines []string, act int) (issuer string, first int) {
	const reach, maxSize = 4, 140
	for i := act - 1; i >= max(act-reach, 0); i-- {
		line := lines[i]
		if lexicon.Size(line) > maxSize || lexicon.EndsSentence(line) && !isUpperCase(line) {
			break
		}
		if !isBodyHeading(line) {
			continue
		}
		// A gazette heads an act with its department, and then perhaps with an office of that.
		if issuer != "" && i+1 != first {
			break
		}
		issuer, first = bodyName(line), i
		if rest := lines[i+1]; i+1 < act && continuesName(line, rest) {
			issuer += " " + rest
		}
	}
	if issuer == "" {
		return "", act
	}
	return issuer, first
}

// honorific matches the "Excmo." before a body's name.
var honorific = lexicon.Pattern("issuer.honorific")

// bodyName returns a heading without what is no part of a body's name.
func bodyName(heading string) string {
	return strings.TrimSuffix(heading[len(honorific.FindString(heading)):], ".")
}

// isBodyHeading reports whether a line is only the name of a body, in a language that has capitals.
func isBodyHeading(line string) bool {
	const longest = 150 // characters; a bound in the pattern would make it slow to build
	if len(line) > longest*utf8.UTFMax || utf8.RuneCountInString(line) > longest {
		return false
	}
	return issuerLine.MatchString(bodyName(line))
}

// continuesName reports whether a line is the rest of a body's name in capitals.
func continuesName(name, next string) bool {
	const fullLine = 45
	if !isUpperCase(name) || !isUpperCase(next) {
		return false
	}
	if lexicon.HasDigit(next) || isBodyHeading(next) || bareKind.MatchString(next) { // it is a heading of its own
		return false
	}
	lastWord := name[strings.LastIndexByte(name, ' ')+1:]
	firstWord, _, _ := strings.Cut(next, " ")
	isBroken := lexicon.Look(hangingWord(), lastWord) != "" || lexicon.Look(hangingWord(), firstWord) != ""
	return isBroken || strings.HasSuffix(name, ",") || lexicon.Size(name) > fullLine
}

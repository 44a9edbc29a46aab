package fields

import (
	"slices"
	"strings"
	"unicode"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// formKinds holds the kinds of act that have a line to themselves, however that is spaced out.
	formKinds = lexicon.Table("form.kind")
	// formSubject matches the opening of what an act is about, and formEnacted the line that says who passed a law.
	formSubject = lexicon.Pattern("form.subject")
	formEnacted = lexicon.Pattern("form.enacted")
	// formCode matches the title of a code, which has no line for its kind.
	formCode = lexicon.Pattern("form.code")
	// formPreamble matches the words that an act's text opens with.
	formPreamble = lexicon.Pattern("form.preamble")
	// nominatives gives the first word of a body's name its plain form.
	nominatives = lexicon.Table("form.nominative")
)

// formHeadAt reads a head that is set as a form: the issuer, the kind of act,
// its date and number, and its subject, each on lines of its own.
func formHeadAt(lines []string, i int) (Head, bool) {
	const reach, maxSize = 8, 120
	if len(lines[i]) > 2*maxSize {
		return Head{}, false
	}
	if i+1 < len(lines) && formEnacted.MatchString(lines[i+1]) && formCode.MatchString(lines[i]) {
		return Head{First: i, End: i + 1, TitleFirst: i, TitleEnd: i + 1, Title: lines[i]}, true
	}
	rest, isKind := cutKind(lines[i])
	if !isKind {
		return Head{}, false
	}
	head := Head{End: i + 1}
	head.Issuer, head.First = letterheadAbove(lines, i)
	head.readDetails(rest, true)
	for j := i + 1; j < min(i+reach, len(lines)); j++ {
		line := lines[j]
		if formSubject.MatchString(line) && head.Title == "" {
			head.readSubject(lines, j)
			j = head.TitleEnd - 1
			head.End = head.TitleEnd
			continue
		}
		datesOtherStep := head.Title != "" && formEnacted.MatchString(line) // the day of the vote follows
		if lexicon.Size(line) > maxSize || opensText(line) || datesOtherStep {
			break
		}
		if head.readDetails(line, j == i+1) {
			head.End = j + 1
		}
	}
	if head.Title == "" && rest != "" { // without a subject, the kind may be any heading's first word
		return Head{}, false
	}
	if head.Title == "" && head.Number != "" { // an order with no subject is known by its kind, date and number
		head.Title, head.TitleFirst, head.TitleEnd = strings.Join(lines[i:head.End], " "), i, head.End
	}
	return head, head.End > i+1
}

// cutKind returns what follows the kind of act on its line. Only a kind in capitals may have anything after it.
func cutKind(line string) (rest string, found bool) {
	const maxWords = 3
	if !unicode.IsUpper(lexicon.Initial(line)) {
		return "", false
	}
	if lexicon.Look(formKinds(), line) != "" && !lexicon.HasDigit(line) {
		return "", true
	}
	end := 0
	for range maxWords {
		space := strings.IndexByte(line[end:], ' ')
		if space < 0 || !isUpperCase(line[:end+space]) {
			break
		}
		end += space + 1
		if lexicon.Look(formKinds(), line[:end]) != "" {
			return line[end:], true
		}
	}
	return "", false
}

// readDetails takes the date and number, or the issuer below the kind, from a line. It reports whether there was one.
func (h *Head) readDetails(line string, followsKind bool) bool {
	line = plainForm(line)
	if followsKind && h.Issuer == "" && !lexicon.HasDigit(line) {
		h.Issuer = inNominative(line)
		return h.Issuer != ""
	}
	if h.Issuer != "" && h.Title+h.Number+h.Issued == "" && continuesBody(line) {
		h.Issuer += " " + line
		return true
	}
	dates, numbers := fullDates(line), FindNumbers(line)
	if len(numbers) > 1 || formEnacted.MatchString(line) {
		return false
	}
	if len(dates) > 0 && h.Issued == "" {
		h.Issued = dates[0].ISO
	}
	if len(numbers) > 0 && h.Number == "" {
		h.Number = numbers[0].In(line)
	}
	return len(dates)+len(numbers) > 0
}

// continuesBody reports whether a line is the rest of the name above it, and no place such as "г. Озёрск".
func continuesBody(line string) bool {
	return unicode.IsLower(lexicon.Initial(line)) && !lexicon.HasDigit(line) && !strings.Contains(line, ".")
}

// readSubject takes the title, which a narrow column may break over many lines.
func (h *Head) readSubject(lines []string, first int) {
	const maxLines, maxLineSize = 12, 200
	h.TitleFirst, h.TitleEnd, h.Title = first, first+1, lines[first]
	for h.TitleEnd < min(first+maxLines, len(lines)) {
		next := lines[h.TitleEnd]
		endsTitle := opensText(next) || formEnacted.MatchString(next)
		changesCase := isUpperCase(h.Title) != isUpperCase(next) && strings.ContainsFunc(next, unicode.IsLetter)
		if endsTitle || changesCase || lexicon.Size(next) > maxLineSize || lexicon.EndsSentence(h.Title) {
			break
		}
		isQuoteOpen := strings.Count(h.Title, "«") > strings.Count(h.Title, "»")
		if !isQuoteOpen && (lexicon.EndsSentence(next) || lexicon.EndsInColon(next)) && unicode.IsUpper(lexicon.Initial(next)) {
			break
		}
		h.Title = joinWrapped(h.Title, next)
		h.TitleEnd++
	}
}

var (
	numberedItem = pattern.New(`^\d{1,2}\. ?\pL`)
	clauseCue    = lexicon.Cue("clause")
)

// opensText reports whether a line is past the head: a note on amendments, the preamble or the first provision.
func opensText(line string) bool {
	return formPreamble.MatchString(line) || numberedItem.MatchString(line) || clauseCue(lexicon.Head(line, 18))
}

var (
	typedNumberSign = pattern.New(`(^| )N ?(\d)`)
	typedDate       = pattern.New(`[«"] ?(\d\d?) ?[»"] ?(\d\d?)[ .](\d{4})`)
)

// plainForm undoes how forms are typed: with underscores for blanks, N for the number sign, and «05» 03 2024 for a date.
func plainForm(line string) string {
	line = page.Squeeze(strings.ReplaceAll(line, "_", " "))
	line = typedDate.ReplaceAllString(line, "$1.$2.$3")
	return typedNumberSign.ReplaceAllString(line, "$1№ $2")
}

// letterheadAbove returns the body whose name stands, on one line or several, above an act's kind.
func letterheadAbove(lines []string, kind int) (issuer string, first int) {
	const reach, maxSize = 5, 140
	end := kind
	if end > 0 && strings.HasPrefix(lines[end-1], "(") { // a short name, or a council's term
		end--
	}
	for first = end - 1; first >= max(kind-reach, 0); first-- {
		line := lines[first]
		if lexicon.Size(line) > maxSize || lexicon.HasDigit(line) || lexicon.EndsSentence(line) {
			break
		}
		name := strings.Join(lines[first:end], " ")
		if isBodyHeading(name) {
			return name, first
		}
	}
	return "", kind
}

// inNominative turns "Президента Российской Федерации" into the body's own name.
// It returns "" for a text that does not start with a kind of body.
func inNominative(name string) string {
	first, rest, _ := strings.Cut(name, " ")
	plain := lexicon.Look(nominatives(), first)
	switch {
	case plain == "":
		return ""
	case isUpperCase(first):
		plain = strings.ToUpper(plain)
	}
	return strings.TrimSpace(plain + " " + rest)
}

// beforeText returns the lines that stand above an act's text.
func beforeText(lines []string) []string {
	end := slices.IndexFunc(lines, opensText)
	if end < 0 {
		return lines
	}
	return lines[:end]
}

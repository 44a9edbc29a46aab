package fields

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
)

// This file tells a document's own number, and the date beside it, from those that it cites.

var (
	bareNumber     = lexicon.Pattern("number.bare")
	numberHeading  = lexicon.Pattern("number.heading")
	actOpening     = lexicon.Pattern("number.opening")
	subjectOpening = lexicon.Pattern("number.subject")
	signerCue      = lexicon.Cue("signature.signer")
	promulgatedCue = lexicon.Cue("number.promulgated")
)

// numberOnOwnLine takes a number that stands alone on an early line, or closes
// a title or a line of promulgation. One inside a sentence is a citation.
func (o official) numberOnOwnLine(opening []string) {
	const reach, titleLines, titleSize, paragraphSize = 16, 3, 240, 400
	above := o.Title
	for i, line := range opening[:min(len(opening), reach)] {
		size := lexicon.Size(line)
		if o.Number != "" || size > paragraphSize {
			return
		}
		o.set(&o.Number, "number", finding{ordinalNumber(above, line), "own line", line, 0.85})
		above = line
		numbers := FindNumbers(line)
		if len(numbers) == 0 {
			continue
		}
		first := numbers[0]
		mayBeTitle := i < titleLines && size < titleSize
		switch {
		case first.End == len(line) && isBody(line[:first.Start]): // several bodies sign it
			o.set(&o.Number, "number", finding{line, "own line", line, 0.9})
		case standsAlone(line, first), isPromulgation(line, first), mayBeTitle && closesTitle(line, first):
			o.set(&o.Number, "number", finding{first.In(line), "own line", line, 0.9})
		}
	}
}

// ordinalNumber reads a line such as "第12号", with the heading of the order above it if there is one.
func ordinalNumber(above, line string) string {
	const longest, headingSize = 30, 80
	number := strings.Trim(line, "（）() ")
	if len(number) >= longest || !bareNumber.MatchString(number) {
		return ""
	}
	heading := strings.ReplaceAll(above, " ", "")
	isTitle := lexicon.Size(heading) >= headingSize || strings.Contains(heading, "关于")
	if isTitle || !numberHeading.MatchString(heading) {
		return number
	}
	return heading + number
}

// fromFormalTitle takes the number and the date that a title gives its own act.
func (o official) fromFormalTitle() {
	const confidence = 0.8
	number := numberInTitle(o.Title)
	explainsAct := o.titled == document.Interpretation && strings.HasPrefix(o.Title, number)
	if !explainsAct {
		o.set(&o.Number, "number", finding{number, "title", o.Title, confidence})
	}
	if o.titled != "" || o.Number != "" {
		o.set(&o.Issued, "issued", finding{dateInTitle(o.Title, o.Number), "title", o.Title, confidence})
	}
}

// numberInTitle returns the number that opens or closes a title, or "".
func numberInTitle(title string) string {
	if IsFormalTitle(title) {
		title = plainForm(title)
	}
	for _, number := range FindNumbers(title) {
		if number.Start == 0 || closesTitle(title, number) || namesAct(title[:number.Start]) {
			return number.In(title)
		}
	}
	return ""
}

// issuedBesideNumber looks for the date of issue on the first lines of an act.
func (o official) issuedBesideNumber(opening []string) {
	const reach = 5
	if o.titled == "" && o.Number == "" {
		return
	}
	for _, line := range opening[:min(len(opening), reach)] {
		if o.Issued == "" {
			o.set(&o.Issued, "issued", finding{dateInTitle(line, o.Number), "title", line, 0.8})
		}
	}
}

// dateInTitle returns the date that a title or a short line gives the act with a number, which may be "".
func dateInTitle(text, ownNumber string) string {
	const longest = 1200 // bytes
	if len(text) > longest {
		return ""
	}
	dates := fullDates(text)
	if len(dates) > 0 && namesAct(text[:dates[0].Start]) {
		return dates[0].ISO
	}
	numbers := FindNumbers(text)
	if len(numbers) == 0 || numbers[0].In(text) != ownNumber {
		return ""
	}
	number := numbers[0]
	if number.Start == 0 {
		if day := dayAfterNumber(text, number); day != "" {
			return day
		}
	}
	if len(dates) == 0 {
		return ""
	}
	follows := number.End < dates[0].Start && givenCue.MatchString(strings.TrimSpace(text[number.End:dates[0].Start]))
	isShortLine := standsAlone(text, number) && len(text) < 200
	if follows && namesAct(text[:number.Start]) || isShortLine || isPromulgation(text, number) {
		return dates[0].ISO
	}
	return ""
}

// dayAfterNumber reads "Ley 39/2015, de 1 de octubre", whose year may be only the number's.
func dayAfterNumber(text string, number Span) string {
	const reach = 40 // bytes
	_, year, _ := strings.Cut(lexicon.Tail(text[:number.End], len("/2015")), "/")
	endOfYear, _ := time.Parse(time.DateOnly, year+"-12-31") // with no year, only a full date is read
	dates := Calendar{Now: endOfYear}.Find(lexicon.Head(text[number.End:], reach))
	if len(dates) == 0 || dates[0].Start > len(", de fecha ") {
		return ""
	}
	return dates[0].ISO
}

// closesTitle reports whether a number ends a Chinese title, and is not that of a document named in it.
func closesTitle(title string, number Span) bool {
	before, after := strings.TrimRight(title[:number.Start], "（( "), title[number.End:]
	if strings.Trim(after, "）) ") == "" && titleEnd.MatchString(before) {
		return true
	}
	isSetApart := len(before) < number.Start
	return after == "" && isSetApart && lexicon.HasHan(before)
}

// namesAct reports whether the words before a number or a date only name the act.
func namesAct(before string) bool {
	isSubject := strings.ContainsAny(before, "«\"№") || subjectOpening.MatchString(before)
	return actOpening.MatchString(before) && !isSubject
}

// standsAlone reports whether a line holds only a number, with perhaps its date or signer.
func standsAlone(line string, number Span) bool {
	const maxLetters = 6 // as in "от … года"
	before, after := line[:number.Start], line[number.End:]
	if dates := fullDates(before); len(dates) > 0 {
		if namesAct(before) {
			return true
		}
		before = before[:dates[0].Start] + before[dates[0].End:]
	}
	if utf8.RuneCountInString(lexicon.Fold(before)) > maxLetters || lexicon.HasHan(before) {
		return false
	}
	opensTitle := number.Start == 0 && strings.HasPrefix(after, ", de ")
	return opensTitle || lexicon.Fold(after) == "" || signerCue(after)
}

// isPromulgation matches "2020年10月29日…令第32号公布".
func isPromulgation(line string, number Span) bool {
	dates := fullDates(line[:number.Start])
	if len(dates) == 0 || dates[0].Start > len("（") {
		return false
	}
	inBrackets := strings.ContainsAny(line[:dates[0].Start], "（(")
	return inBrackets || promulgatedCue(lexicon.Head(line[number.End:], 2*lexicon.HanBytes))
}

package fields

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	// instrumentNumber matches the line "2024 No. 123", and shortTitleEnd the "Regulations 2024" that ends a title below it.
	instrumentNumber = lexicon.Pattern("instrument.number")
	shortTitleEnd    = lexicon.Pattern("instrument.title")
	// madeLabel matches the word before the day on which an instrument was signed.
	madeLabel = lexicon.Pattern("instrument.made")
	// closingNumber matches the "Núm. 123 exenta" that opens the text of a Chilean act.
	closingNumber = lexicon.Pattern("instrument.below")
)

// instrumentHeadAt reads the head of a British or Irish statutory instrument:
// its number, its subjects in capitals, its short title, and the day on which it was made.
func instrumentHeadAt(lines []string, i int) (Head, bool) {
	const reach, longest, linesOfDays = 10, 60, 6
	if len(lines[i]) > longest || !instrumentNumber.MatchString(lines[i]) {
		return Head{}, false
	}
	below := lines[i+1 : min(i+reach, len(lines))]
	last := slices.IndexFunc(below, func(line string) bool { return shortTitleEnd.MatchString(line) || isParagraph(line) })
	if last < 0 || isParagraph(below[last]) {
		return Head{}, false
	}
	first := 0
	for isUpperCase(below[first]) && !isUpperCase(below[last]) {
		first++
	}
	head := Head{First: i, TitleFirst: i + 1 + first, TitleEnd: i + 2 + last, Number: lines[i]}
	head.Title, head.End = strings.Join(below[first:last+1], " "), head.TitleEnd
	days := strings.Join(lines[head.End:min(head.End+linesOfDays, len(lines))], "\n")
	if label := madeLabel.FindStringIndex(days); label != nil {
		dates := fullDates(days[label[1]:])
		if len(dates) > 0 && dates[0].Start == 0 {
			head.Issued = dates[0].ISO
		}
	}
	return head, true
}

// subjectHeadAt reads the head of a Chilean act: its subject in capitals, perhaps its kind
// in brackets, and then "Núm. 123 exenta.- Santiago, 5 de marzo de 2024", with which the text opens.
func subjectHeadAt(lines []string, i int) (Head, bool) {
	const maxLines = 8
	if !isUpperCase(lines[i]) || isBodyHeading(lines[i]) {
		return Head{}, false
	}
	end := i + 1
	for end < min(i+maxLines, len(lines)) && isUpperCase(lines[end]) && !isBodyHeading(lines[end]) {
		end++
	}
	numbered := end
	if numbered < len(lines) && strings.HasPrefix(lines[numbered], "(") {
		numbered++
	}
	if numbered >= len(lines) {
		return Head{}, false
	}
	number := closingNumber.FindStringSubmatch(lines[numbered])
	if number == nil || IsMasthead(lines[i]) {
		return Head{}, false
	}
	head := Head{TitleFirst: i, TitleEnd: end, End: numbered, Title: strings.Join(lines[i:end], " "), Number: number[1]}
	head.Issuer, head.First = issuerAbove(lines, i)
	const placeBytes = 40
	rest := lines[numbered][len(number[0]):]
	if dates := fullDates(lexicon.Head(rest, 2*placeBytes)); len(dates) > 0 && dates[0].Start < placeBytes {
		head.Issued = dates[0].ISO
	}
	return head, true
}

package fields

import (
	"cmp"
	"strings"
	"time"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// numberedHeading matches a line that only says an act's kind and number.
	numberedHeading = lexicon.Pattern("title.numbered")
	// purposeOpening matches the first words of the line that says what such an act is for.
	purposeOpening = lexicon.Pattern("title.purpose")
	closingYear    = pattern.New(`\b(?:19|20)\d\d$`)
)

// numberedHeadAt reads "DECRETO 1072 DE 2015", with its day and its purpose on the lines below, as in Latin America.
func numberedHeadAt(lines []string, i int) (Head, bool) {
	const maxLines, longest = 8, 200
	heading := lines[i]
	if len(heading) > longest || !numberedHeading.MatchString(heading) {
		return Head{}, false
	}
	head := Head{TitleFirst: i, TitleEnd: i + 1, Title: heading}
	head.Issuer, head.First = issuerAbove(lines, i)
	head.Number = cmp.Or(numberInTitle(heading), heading)
	next := i + 1
	if next < len(lines) {
		head.Issued = dayUnder(heading, lines[next])
	}
	if head.Issued != "" {
		next++
	}
	head.End = next
	if next == len(lines) || !purposeOpening.MatchString(lines[next]) {
		return head, true
	}
	purpose := lines[next]
	for next++; next < min(i+maxLines, len(lines)) && titleGoesOn(purpose, lines[next]); next++ {
		purpose = joinWrapped(purpose, lines[next])
	}
	head.Title = heading + " " + firstSentence(purpose)
	head.TitleEnd, head.End = next, next
	return head, true
}

// dayUnder reads a line such as "(mayo 26)" or "de 26 de mayo de 2015". The year may be only in the heading above it.
func dayUnder(heading, line string) string {
	const longest, longestRest = 50, 3 // bytes; the rest is a word such as "del"
	if len(line) > longest {
		return ""
	}
	line = strings.Trim(line, "() ")
	endOfYear, _ := time.Parse(time.DateOnly, closingYear.FindString(heading)+"-12-31") // with no year, only a full date is read
	dates := Calendar{Now: endOfYear}.Find(line)
	if len(dates) != 1 || len(line)-dates[0].Len() > longestRest+len(" ") {
		return ""
	}
	return dates[0].ISO
}

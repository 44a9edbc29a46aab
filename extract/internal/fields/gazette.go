package fields

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	gazetteCue = lexicon.Cue("title.gazette")
	// shortMasthead matches one that has only a word or initials before the issue's number.
	shortMasthead = lexicon.Pattern("gazette.short")
	issueLine     = lexicon.Pattern("gazette.issue")
	// gazetteInitials matches a name such as "BOP", and issueNumber the words "Núm. 57".
	gazetteInitials = lexicon.Pattern("gazette.initials")
	issueNumber     = lexicon.Pattern("gazette.number")
	pageOrVolume    = lexicon.Pattern("gazette.page")
	annexCue        = lexicon.Pattern("gazette.annex")
)

// mastheadLines is how many lines at the top of a file may be a gazette's masthead.
const mastheadLines = 8

// IsMasthead reports whether a line names a gazette, with perhaps its issue and date.
func IsMasthead(line string) bool {
	const maxSize = 120
	if lexicon.Size(line) > maxSize || isParagraph(line) || IsFormalTitle(line) {
		return false
	}
	return gazetteCue(closeUp(line)) && !titleEnd.MatchString(line) || shortMasthead.MatchString(line)
}

// isIssueLine matches "2024年第3期（总第120期）".
func isIssueLine(line string) bool { return issueLine.MatchString(line) }

// NumbersIssue reports whether a short line has a number such as a gazette gives its issues.
func NumbersIssue(line string) bool {
	const maxSize = 120
	return lexicon.Size(line) <= maxSize && issueNumber.MatchString(line)
}

// gazetteDay returns the day on the masthead of a text, and whether it has a masthead.
func gazetteDay(lines []string) (day string, isGazette bool) {
	lines = lines[:min(len(lines), mastheadLines)]
	hasInitials := false
	for i, line := range lines {
		if _, isHead := headAt(lines, i); isHead || isParagraph(line) {
			break
		}
		isGazette = isGazette || IsMasthead(line)
		hasInitials = hasInitials || gazetteInitials.MatchString(line)
		if dates := fullDates(line); len(dates) > 0 && day == "" {
			day = dates[0].ISO
			// Where the gazette's name is a picture, the line of its issue must do.
			isGazette = isGazette || NumbersIssue(line) && (hasInitials || pageOrVolume.MatchString(line))
		}
	}
	if !isGazette {
		return "", false
	}
	return day, true
}

// Act is one of the acts in an issue of a gazette.
type Act struct {
	// Span bounds its text, from its head to the next act's.
	Span
	// Issuer is the body under whose heading it stands, which may be that of an earlier act.
	Issuer string
}

// SplitActs returns the acts of a text that holds several, or else nil. What
// stands before the first is the issue's masthead and table of contents.
func SplitActs(text string) []Act {
	const fewestWithoutMasthead = 3
	lines, offsets := splitLines(text)
	_, isGazette := gazetteDay(lines)
	heads := withoutContents(lines, headsIn(lines, isGazette))
	if len(heads) < 2 || !isGazette && len(heads) < fewestWithoutMasthead {
		return nil
	}
	acts := make([]Act, len(heads))
	issuer := ""
	for i, head := range heads {
		end := len(text)
		if i+1 < len(heads) {
			end = offsets[heads[i+1].First]
		}
		// A department's heading stands over all its acts; other styles name the issuer in each.
		if head.Issuer != "" || !IsFormalTitle(head.Title) {
			issuer = head.Issuer
		}
		acts[i] = Act{Span{offsets[head.First], end}, issuer}
	}
	return acts
}

// splitLines returns the lines that are not blank, and where each starts.
func splitLines(text string) (lines []string, offsets []int) {
	offset := 0
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); trimmed != "" {
			lines = append(lines, trimmed)
			offsets = append(offsets, offset)
		}
		offset += len(line)
	}
	return lines, offsets
}

// headsIn returns the heads that start an act, as against those that one quotes, lists or annexes.
func headsIn(lines []string, isGazette bool) []Head {
	var heads []Head
	for i := 0; i < len(lines); i++ {
		head, ok := headAt(lines, i)
		if !ok {
			continue
		}
		isFirst := len(heads) == 0
		if !isFirst {
			head.First = max(head.First, heads[len(heads)-1].End)
		}
		if isFirst || startsAct(lines, head, heads[len(heads)-1], isGazette) {
			heads = append(heads, head)
			i = head.End - 1
		}
	}
	return heads
}

func startsAct(lines []string, head, previous Head, isGazette bool) bool {
	const reach = 3
	above := lines[max(head.First-reach, previous.End):head.First]
	isSigned := false
	for _, line := range above {
		if annexCue.MatchString(line) && line == above[len(above)-1] {
			return false
		}
		isSigned = isSigned || isSignatureLine(line)
	}
	if len(above) > 0 && lexicon.EndsInColon(above[len(above)-1]) {
		return false
	}
	if head.isNotice {
		hasEntry := labelledEntry.MatchString(lines[head.First])
		isFiled := hasEntry || slices.ContainsFunc(lines[head.First:head.End], bareKind.MatchString)
		return isGazette && (isSigned || isFiled)
	}
	if !IsFormalTitle(head.Title) {
		return head.Number != "" || isGazette && head.Issuer != ""
	}
	// A sentence that cites an act opens as that act's title does.
	kind, _, _ := strings.Cut(head.Title, " ")
	hasEntryNumber := lexicon.IsDigit(lines[head.TitleFirst][0]) && !numberedItem.MatchString(lines[head.TitleFirst])
	isSetApart := isGazette && (isUpperCase(kind) || hasEntryNumber)
	return isSetApart || isSigned || head.Issuer != ""
}

// withoutContents drops the entries of a table of contents, which are heads with no text of their own.
func withoutContents(lines []string, heads []Head) []Head {
	last := map[string]int{}
	for i, head := range heads {
		last[head.identity()] = i
	}
	var kept []Head
	seen := map[string]bool{}
	for i, head := range heads {
		end := len(lines)
		if i+1 < len(heads) {
			end = heads[i+1].First
		}
		id := head.identity()
		hasText := head.runsIntoText || hasSentence(lines[head.End:end])
		isEntry := !hasText && (last[id] > i || len(kept) == 0)
		// A head that stands again over its annex, or over each page, starts no new act.
		isRepeat := seen[id] && !head.isNotice
		if !isEntry && !isRepeat {
			seen[id] = true
			kept = append(kept, head)
		}
	}
	return kept
}

// identity is equal for an act's head and its entry in the contents, which may end in dots and a page number.
func (h Head) identity() string {
	const opening = 40 // bytes
	title := strings.TrimRight(lexicon.Fold(h.Title), "0123456789")
	if h.Number == "" {
		return title
	}
	return NumberKey(h.Number) + "|" + lexicon.Head(title, opening)
}

// isContentsEntry reports whether a line has the dots that lead to a page number.
func isContentsEntry(line string) bool {
	return strings.Contains(line, "....") || strings.Contains(line, "……")
}

func hasSentence(lines []string) bool {
	const sentenceSize = 10
	for _, line := range lines {
		if lexicon.EndsSentence(line) && lexicon.Size(line) > sentenceSize && !isContentsEntry(line) && !IsFormalTitle(line) {
			return true
		}
	}
	return false
}

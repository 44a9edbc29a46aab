package fields

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	letterhead = lexicon.Pattern("title.letterhead")
	titleEnd   = lexicon.Pattern("title.end")
	// orderNumber matches the line under an order's heading, which a ministry numbers by the year.
	orderNumber = lexicon.Pattern("number.order")
	// provisionStart matches the heading of an article, a chapter or a table of contents.
	provisionStart = lexicon.Pattern("title.provision")
)

// maxTitleLines is how many lines a Chinese title may be set on.
const maxTitleLines = 6

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// chineseHeadAt reads a title that starts at a line and has its number above or
// below it, or its line of adoption below.
func chineseHeadAt(lines []string, i int) (Head, bool) {
	if head, ok := orderHeadAt(lines, i); ok {
		return head, true
	}
	if !slices.ContainsFunc(lines[max(i-1, 0):min(i+maxTitleLines+1, len(lines))], mayMarkHead) {
		return Head{}, false
	}
	title, end := chineseTitleAt(lines, i)
	if title == "" {
		return Head{}, false
	}
	head := Head{First: i, End: end, TitleFirst: i, TitleEnd: end, Title: title}
	if end < len(lines) && numberOnLine(lines[end]) != "" {
		head.Number = numberOnLine(lines[end])
		head.Issued, _ = Date(lines[end])
		head.End++
	} else if i > 0 && numberOnLine(lines[i-1]) != "" {
		head.Number = numberOnLine(lines[i-1])
		head.First--
		if head.First > 0 && letterhead.MatchString(withoutSpaces(lines[head.First-1])) {
			head.First--
		}
	}
	if adoption, ok := adoptionAt(lines, head.End); ok {
		head.adopt(adoption)
		return head, true
	}
	return head, head.Number != ""
}

// mayMarkHead reports whether a line is a number or opens a line of adoption. It spares most lines the slow patterns of titles.
func mayMarkHead(line string) bool {
	hasNumberSign := strings.Contains(line, "号") || strings.Contains(line, "號")
	return hasNumberSign && numberOnLine(line) != "" || opensAdoption(line)
}

func (h *Head) adopt(a adoption) {
	h.End = a.end
	h.Issuer = a.issuer()
	h.Issued = a.lastDay()
	if h.Number == "" {
		h.Number = a.number()
	}
}

// isOrderHeading matches "某市人民政府令" and "财政部公告".
func isOrderHeading(line string) bool {
	const longest = 180 // bytes
	if len(line) > longest || !numberHeading.MatchString(line) {
		return false
	}
	body := strings.TrimSpace(numberHeading.ReplaceAllString(line, ""))
	return isBody(body) || strings.HasSuffix(body, "主席")
}

// orderHeadingAt returns the heading of an order, whose kind may stand below the body's name, and the line after it.
func orderHeadingAt(lines []string, i int) (heading string, end int) {
	const longestKind = 20 // bytes, spaced out
	if isOrderHeading(lines[i]) {
		return closeUp(lines[i]), i + 1
	}
	if i+1 == len(lines) || len(lines[i+1]) > longestKind {
		return "", i
	}
	heading = closeUp(lines[i]) + withoutSpaces(lines[i+1])
	if !isOrderHeading(heading) {
		return "", i
	}
	return heading, i + 2
}

// orderHeadAt reads the heading of an order with its number below. Its title is that of the act that it promulgates, or the one below it.
func orderHeadAt(lines []string, i int) (Head, bool) {
	const reach = 10
	heading, end := orderHeadingAt(lines, i)
	if heading == "" || end == len(lines) {
		return Head{}, false
	}
	number := strings.Trim(lines[end], "（）() ")
	if !orderNumber.MatchString(number) {
		return Head{}, false
	}
	head := Head{First: i, End: end + 1, TitleFirst: i, TitleEnd: end, Title: heading, Number: heading + number}
	if act, ok := promulgatedAt(lines[:min(i+reach+maxTitleLines, len(lines))], head.End); ok {
		act.First, act.Number = i, head.Number
		return act, true
	}
	if head.End == len(lines) {
		return head, true
	}
	if title, end := chineseTitleAt(lines, head.End); title != "" {
		head.Title, head.TitleFirst, head.TitleEnd, head.End = title, head.End, end, end
	}
	return head, true
}

var promulgatingCue = lexicon.Cue("number.promulgating")

// promulgatedAt reads a sentence such as "《…》已经通过，现予公布", its signature, and the head of the act that it names.
func promulgatedAt(lines []string, i int) (Head, bool) {
	const reach = 6
	if i >= len(lines) || !promulgatingCue(lines[i]) {
		return Head{}, false
	}
	sentence := lexicon.Fold(lines[i])
	signed := ""
	for j := i + 1; j < min(i+reach+1, len(lines)); j++ {
		if day := dayOnLine(lines[j]); day != "" {
			signed = day
			continue
		}
		title, end := chineseTitleAt(lines, j)
		if signed == "" || title == "" || !strings.Contains(sentence, lexicon.Fold(title)) {
			continue
		}
		head, ok := chineseHeadAt(lines, j)
		if !ok {
			head = Head{End: end, TitleFirst: j, TitleEnd: end, Title: title}
		}
		head.First, head.Issued = i, max(head.Issued, signed)
		return head, true
	}
	return Head{}, false
}

// chineseTitleAt joins the lines of a title that starts at a line, and returns
// the line after it. The title is "" when they do not end as one does.
func chineseTitleAt(lines []string, first int) (title string, end int) {
	if !mayBeTitleLine(lines[first]) {
		return "", first
	}
	last := first + 1
	for last < min(first+maxTitleLines, len(lines)) && mayBeTitleLine(lines[last]) {
		last++
	}
	// All the lines above a number or a line of adoption are the title, whatever its last word.
	_, isAdopted := adoptionAt(lines, last)
	isClosed := isAdopted || last < len(lines) && numberOnLine(lines[last]) != ""
	joined := joinTitle(lines[first:last])
	readsAsTitle := isAdopted || strings.Contains(joined, "关于") || titleEnd.MatchString(joined)
	if isClosed && readsAsTitle && !isBody(joined) {
		return joined, last
	}
	for end = first + 1; end <= last; end++ {
		title = joinTitle(lines[first:end])
		hasRemark := end < last && lexicon.HasAnyPrefix(lines[end], "（", "(")
		if titleEnd.MatchString(title) && !hasRemark {
			return title, end
		}
	}
	return "", first
}

// joinTitle closes up a title's lines, but keeps the names of several bodies apart.
func joinTitle(lines []string) string {
	var title strings.Builder
	for i, line := range lines {
		if i > 0 && isBody(lines[i-1]) && isBody(line) {
			title.WriteByte(' ')
		}
		title.WriteString(closeUp(line))
	}
	return title.String()
}

// closeUp takes the spaces out of a line that is spaced out character by character.
func closeUp(line string) string {
	words := strings.Fields(line)
	if slices.ContainsFunc(words, func(word string) bool { return len(word) > lexicon.HanBytes }) {
		return line
	}
	return strings.Join(words, "")
}

// mayBeTitleLine reports whether a line is none of the other things that stand at the top of a Chinese document.
func mayBeTitleLine(line string) bool {
	const maxSize = 400
	if lexicon.Size(line) > maxSize || !lexicon.HasHan(line) || strings.ContainsAny(line, "。；") || lexicon.EndsInColon(line) {
		return false
	}
	if provisionStart.MatchString(line) || letterhead.MatchString(withoutSpaces(line)) || IsMasthead(line) {
		return false
	}
	if opensAdoption(line) || dayOnLine(line) != "" {
		return false
	}
	return numberOnLine(line) == "" && !isSigner(line) && !isIssueLine(line)
}

// numberOnLine returns the document number that has a line to itself, or "".
func numberOnLine(line string) string {
	const longest = 160 // bytes
	if len(line) > longest {
		return ""
	}
	numbers := FindNumbers(line)
	if len(numbers) == 0 || !standsAlone(line, numbers[0]) {
		return ""
	}
	return numbers[0].In(line)
}

// dayOnLine returns the date that has a line to itself, or "".
func dayOnLine(line string) string {
	const longest, longestRest = 80, 8 // bytes; the rest is a word such as "года"
	if len(line) > longest {
		return ""
	}
	dates := fullDates(line)
	if len(dates) != 1 || lexicon.Fold(line[:dates[0].Start]) != "" {
		return ""
	}
	rest := lexicon.Fold(line[dates[0].End:])
	if len(rest) > longestRest || lexicon.HasHan(rest) {
		return ""
	}
	return dates[0].ISO
}

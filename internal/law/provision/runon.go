package provision

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
)

// A text from a database has often lost its line breaks. This file finds where they were.

// markedLines divides a text into lines, also before the provisions that run on within one, and finds their markers.
func markedLines(text string) ([]Line, []marker) {
	whole := Lines(text)
	lines, markers := withArticlesApart(whole)
	var places []int
	labels := markers
	for i, l := range lines {
		labelBytes := 0
		if len(labels) > 0 && labels[0].line == i {
			labelBytes, labels = len(labels[0].label), labels[1:]
		}
		for whole[0].End < l.End {
			whole = whole[1:]
		}
		heldArticles := len(l.Text) < len(whole[0].Text)
		if !l.Quoted && (heldArticles || isNearlyAll(l, text)) {
			places = append(places, innerPlaces(l, labelBytes)...)
		}
	}
	if len(places) == 0 {
		return lines, markers
	}
	// The markers stay as they are: what begins a line only now is no article.
	divided := CutLines(lines, places)
	for i, m := range markers {
		at, _ := slices.BinarySearchFunc(divided, lines[m.line].Start, func(l Line, start int) int { return l.Start - start })
		lost := len(lines[m.line].Text) - len(divided[at].Text)
		markers[i].line, markers[i].rest = at, m.rest[:max(0, len(m.rest)-lost)]
	}
	return divided, markers
}

// isNearlyAll reports whether a line is the whole of a text, but for a title or a signature.
func isNearlyAll(l Line, text string) bool {
	const share = 0.8
	return float64(len(l.Text)) >= share*float64(len(text))
}

// withArticlesApart begins a line at each article and chapter that runs on within one, and finds the markers.
func withArticlesApart(lines []Line) ([]Line, []marker) {
	markers := findMarkers(lines)
	known := articleNumbers(markers)
	var places []int
	for _, l := range lines {
		places = append(places, runOnPlaces(l, known)...)
	}
	if len(places) == 0 {
		return lines, markers
	}
	tried := CutLines(lines, places)
	divided := CutLines(lines, believedPlaces(tried, findMarkers(tried)))
	found := findMarkers(divided)
	numbers := articleNumbers(found)
	for number := range known {
		if !numbers[number] { // the run is another act's
			return lines, markers
		}
	}
	return divided, found
}

func articleNumbers(markers []marker) map[string]bool {
	numbers := map[string]bool{}
	for _, m := range markers {
		if m.level == article {
			numbers[m.String()] = true
		}
	}
	return numbers
}

// CutLines begins a new line at each of some places in the text, which are in order.
func CutLines(lines []Line, places []int) []Line {
	cut := make([]Line, 0, len(lines))
	for _, l := range lines {
		for ; len(places) > 0 && places[0] < l.End; places = places[1:] {
			at := places[0] - l.Start
			if at <= 0 {
				continue
			}
			before := strings.TrimRightFunc(l.Text[:at], isBlank)
			cut = append(cut, Line{Text: before, Start: l.Start, End: l.Start + len(before), Quoted: l.Quoted})
			l.Text, l.Start = l.Text[at:], places[0]
		}
		cut = append(cut, l)
	}
	return cut
}

// markerWord matches where a provision may begin within a line.
var markerWord = pattern.New(`第[0-9０-９〇零一二三四五六七八九十百千]{1,8}[条條章节節编編]|` +
	`(?:Art[ií]culo|ART[IÍ]CULO|Art\.|Article|ARTICLE|Статья|СТАТЬЯ|Cap[ií]tulo|CAP[IÍ]TULO|T[ií]tulo|T[IÍ]TULO|Secci[oó]n|SECCI[OÓ]N|` +
	`Chapter|CHAPTER|Глава|ГЛАВА|Раздел|РАЗДЕЛ|Disposición|DISPOSICIÓN|ANEXO)[ \x{A0}]`)

// runOnPlaces returns the places in a line where a marker stands as at a line's start: outside quotations, and
// not within a sentence. An article that begins a line elsewhere is only cited here, as is all in a line without an article.
func runOnPlaces(l Line, known map[string]bool) (places []int) {
	if l.Quoted {
		return nil
	}
	matches := markerWord.FindAllStringIndex(l.Text, -1)
	if len(matches) == 0 {
		return nil
	}
	// An explanation goes through an act's articles too, as in 第一条明确了…, but it enacts nothing.
	enacts := pattern.Contains(l.Text, "制定本")
	var quotes quoteCount
	followsHeading, hasArticle := false, false
	for i, match := range matches {
		start, end := match[0], len(l.Text)
		if i+1 < len(matches) {
			end = matches[i+1][0]
		}
		before := l.Text[:start]
		quotes.readUpTo(before)
		piece := strings.TrimRightFunc(l.Text[start:end], isBlank)
		m, ok := readMarker(piece)
		if !ok || quotes.isOpen() {
			followsHeading = false
			continue
		}
		next, _ := utf8.DecodeRuneInString(l.Text[start+len(m.label):])
		isSetOff := !isChinese(m.label) || unicode.IsSpace(next) || strings.ContainsRune("【〔（：", next)
		// An act's first provision follows its title. That of a regulation within the act is in capitals.
		last, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, isBlank))
		opensAct := m.Main == 1 && len(known) == 0 && (!hasArticle || unicode.IsUpper(last))
		followsSigner := hasArticle && strings.HasPrefix(m.label, "ANEXO") && !endsInWord(before)
		begins := start == 0 || followsHeading || opensAct || followsSigner || followsBreak(before, m)
		isCited := m.level == article && known[m.String()]
		if start > 0 && begins && !isCited && (isSetOff || enacts) {
			places = append(places, l.Start+start)
			hasArticle = hasArticle || m.level == article
		}
		followsHeading = begins && !m.level.holdsText() && isHeading(m.rest)
	}
	if !hasArticle {
		return nil
	}
	return places
}

// followsBreak reports whether a marker stands after a sentence, or after a space in Chinese, which has none between words.
func followsBreak(before string, m marker) bool {
	trimmed := strings.TrimRightFunc(before, isBlank)
	return endsSentence(trimmed) || isChinese(m.label) && len(trimmed) < len(before)
}

// quoteCount follows the quotation marks of a line.
type quoteCount struct {
	read, depth, straight int
}

func (q *quoteCount) readUpTo(text string) {
	for _, r := range text[q.read:] {
		switch r {
		case '«', '“':
			q.depth++
		case '»', '”':
			q.depth = max(0, q.depth-1)
		case '"':
			q.straight++
		}
	}
	q.read = len(text)
}

func (q *quoteCount) isOpen() bool { return q.depth > 0 || q.straight%2 == 1 }

// endsInWord reports whether a text breaks off after a word in small letters.
func endsInWord(text string) bool {
	text = strings.TrimRightFunc(text, isBlank)
	word := text[strings.LastIndexByte(text, ' ')+1:]
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
}

// believedPlaces returns the starts of a sole article, of the articles whose numbers run on from a neighbour's,
// of the headings above those, and of the dispositions and annexes after them.
func believedPlaces(lines []Line, markers []marker) (places []int) {
	articles := slices.DeleteFunc(slices.Clone(markers), func(m marker) bool { return m.level != article })
	believed := map[int]bool{}
	for i := 1; i < len(articles); i++ {
		if scoreOfStep(articles[i-1].Number, articles[i].Number) == scoreNext {
			believed[articles[i-1].line], believed[articles[i].line] = true, true
		}
	}
	if len(articles) == 1 && articles[0].Number == only && !endsInWord(lines[max(articles[0].line-1, 0)].Text) {
		believed[articles[0].line] = true
	}
	if len(believed) == 0 {
		return nil
	}
	for _, m := range slices.Backward(markers) {
		headsBelieved := !m.level.holdsText() && believed[m.line+1]
		// Repealed articles may leave one between two gaps.
		isWithinRun := (m.level.holdsText() || m.level == annex) && m.line > articles[0].line
		if believed[m.line] || headsBelieved || isWithinRun {
			believed[m.line] = true
			places = append(places, lines[m.line].Start)
		}
	}
	slices.Reverse(places)
	return places
}

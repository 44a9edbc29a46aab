package fields

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
)

// ReadText fills the fields of a document that has only plain text, its
// language and perhaps a title.
func ReadText(d *document.Document, names Names) {
	var lines []string
	inText := false // past the first paragraph, a label describes something that the text speaks of
	for _, line := range firstLines(d.Text, openingLines) {
		attribute, ok := attributeOnLine(line, names)
		if ok && !inText {
			d.Attributes = append(d.Attributes, attribute)
			continue
		}
		lines = append(lines, line)
		inText = inText || isParagraph(line)
	}
	o := official{Document: d}
	o.set(&d.Title, "title", finding{value: o.attribute("title"), method: "attribute", confidence: 0.9})
	if head, ok := openingHead(lines); ok {
		o.set(&d.Title, "title", finding{value: head.Title, method: byHead, confidence: 0.9})
	}
	o.set(&d.Title, "title", finding{value: titleOfText(lines), method: "first lines", confidence: 0.6})
	day, _ := gazetteDay(lines)
	o.set(&d.Date, "date", finding{value: day, method: "masthead", confidence: 0.9})
	Complete(d, nil, nil)
}

// attributeOnLine reads "name: value" or "name – value", where the name is known.
func attributeOnLine(line string, names Names) (document.Attribute, bool) {
	const longest = 300 // bytes
	if len(line) >= longest {
		return document.Attribute{}, false
	}
	if name, value, found := cutAtDash(line); found && !isSentence(strings.TrimRight(value, ".;")) {
		line = name + ":" + value
	}
	colon := strings.IndexAny(line, ":：\t")
	if colon <= 0 || names.Known(line[:colon]) == "" {
		return document.Attribute{}, false
	}
	name, value := cleanName(line[:colon]), strings.TrimLeft(line[colon:], ":：\t ")
	key := names.Meaning(name, value)
	return document.Attribute{Name: name, Value: value, Key: key}, key != "" && value != ""
}

// openingHead is FindHead that also looks past the announcement that promulgates a Chinese act.
func openingHead(lines []string) (Head, bool) {
	const reach = 5
	for i := range min(len(lines), reach) {
		if head, ok := orderHeadAt(lines, i); ok {
			return head, true
		}
		if head, ok := promulgatedAt(lines, i); ok {
			return head, true
		}
	}
	return FindHead(lines)
}

// titleOfText returns the first line that is no letterhead, masthead, number or
// date, joined to the next if it is part of a Chinese title. A body's name is
// the title only when nothing else is.
func titleOfText(lines []string) string {
	const reach, maxSize = 8, 300
	passedOver := ""
	lines = afterAnnexLabel(lines)
	for i, line := range lines[:min(len(lines), reach)] {
		if title, _ := chineseTitleAt(lines, i); title != "" {
			return title
		}
		switch {
		case isLabelLine(line):
			continue
		case lexicon.Size(line) > maxSize, strings.HasSuffix(line, "。"):
			return passedOver
		case passedOver != "" && (isParagraph(line) || lexicon.EndsInColon(line)):
			return passedOver
		case IsMasthead(line):
			return line
		case isUpperCase(line) && !strings.Contains(line, " "): // the kind of text, with its subject below it
			title, _ := headingAt(lines[:min(len(lines), i+maxTitleLines)], i)
			return title
		case !NamesBody(line):
			return line
		case passedOver == "":
			passedOver = line
		}
	}
	return passedOver
}

// afterAnnexLabel passes over "Приложение к постановлению от…", which is set on several lines.
func afterAnnexLabel(lines []string) []string {
	if len(lines) == 0 || !annexCue.MatchString(lines[0]) {
		return lines
	}
	_, end := headingAt(lines, 0)
	if end == len(lines) || isRunningText(lines[end]) {
		return lines
	}
	return lines[end:]
}

// isLabelLine reports whether a line only files a document: its letterhead, number or date.
func isLabelLine(line string) bool {
	const shortestTitle, longestRest = 4, 7
	if lexicon.Size(lexicon.Fold(line)) < shortestTitle || letterhead.MatchString(withoutSpaces(line)) {
		return true
	}
	dates := fullDates(lexicon.Head(line, 60))
	isDate := len(dates) > 0 && len(line)-dates[0].Len() <= longestRest
	return isDate || lexicon.HasHan(line) && numberOnLine(line) != ""
}

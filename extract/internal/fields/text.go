package fields

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
)

// ReadText fills the fields of a document that has only plain text, its
// language and perhaps a title.
func ReadText(d *document.Document, names Names) {
	head := firstLines(d.Text, 20)
	var rest []string
	for _, line := range head {
		if colon := strings.IndexAny(line, ":：\t"); colon > 0 && len(line) < 300 && names.Known(line[:colon]) != "" {
			name, value := cleanName(line[:colon]), strings.TrimLeft(line[colon:], ":：\t ")
			if key := names.Meaning(name, value); key != "" && value != "" {
				d.Attributes = append(d.Attributes, document.Attribute{Name: name, Value: value, Key: key})
				continue
			}
		}
		rest = append(rest, line)
	}
	o := official{Document: d}
	o.set(&d.Title, "title", o.attribute("title"), "attribute", "", 0.9)
	o.set(&d.Title, "title", titleOfText(rest), "first lines", "", 0.6)
	Complete(d, nil, nil)
}

var (
	letterhead = lexicon.Pattern("title.letterhead")
	titleEnd   = lexicon.Pattern("title.end")
)

// titleOfText passes over a letterhead, number or date, and joins a Chinese
// title that is set on several lines.
func titleOfText(lines []string) string {
	for i, line := range lines[:min(len(lines), 8)] {
		numbers, dates := FindNumbers(line), Calendar{}.Find(lexicon.Head(line, 60))
		bare := len(numbers) > 0 && standsAlone(line, numbers[0]) && len(line) < numbers[0].End+40 && strings.ContainsFunc(line, lexicon.IsHan)
		if bare || len(dates) > 0 && len(line) < dates[0].End-dates[0].Start+8 || lexicon.Size(lexicon.Fold(line)) < 4 || letterhead().MatchString(strings.ReplaceAll(line, " ", "")) {
			continue
		}
		if lexicon.Size(line) > 300 || strings.HasSuffix(line, "。") {
			return ""
		}
		title := line
		for _, next := range lines[i+1 : min(i+4, len(lines))] {
			if titleEnd().MatchString(title) || strings.ContainsAny(next, "。：，") {
				break
			}
			if title += next; titleEnd().MatchString(title) {
				return title
			}
		}
		return line
	}
	return ""
}

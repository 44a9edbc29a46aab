package mention

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/provision"
)

// list is the acts that an earlier paragraph has announced, one in each of the following.
type list struct {
	relation document.Relation
	lead     string
	// since is the day that the lead names for its repeals.
	since string
}

// maxCaptionBytes is the longest line that may be a heading, or the head of a table.
const maxCaptionBytes = 150

func isCaption(text string) bool {
	return len(text) <= maxCaptionBytes && !provision.HasChineseStop(text) && !strings.Contains(text, ".")
}

// survives reports whether a list goes on after a paragraph that is none of its entries, such as the head of its table.
func (l list) survives(text string) bool {
	if l.relation == "" || !isCaption(text) {
		return false
	}
	headsOtherList := strings.Contains(text, "修改") || strings.Contains(text, "有效") || strings.Contains(text, "保留")
	headsProvision := strings.HasPrefix(text, "第") || strings.HasPrefix(text, "附")
	isChinese := strings.ContainsFunc(text, func(r rune) bool { return r >= '\u2e80' })
	return isChinese && !headsOtherList && !headsProvision
}

var (
	// repealCaption matches a Chinese heading over a list of repealed acts.
	repealCaption = pattern.New(`(?:废止|失效)的[^《，]{0,24}$|(?:废止|失效)[^《，]{0,24}(?:目录|清单)`)
	// otherCaption matches one whose acts are repealed only in part, by another decision, or not at all.
	otherCaption = pattern.New(`修改|条款|决定》|(?:不|不予|未|拟|拟予|建议)(?:废止|失效|宣布失效)`)
)

// noteLead begins a list if a paragraph announces one.
func (f *finder) noteLead(text, masked string) {
	if isCaption(text) && repealCaption.MatchString(text) {
		f.list = list{}
		if !otherCaption.MatchString(text) {
			f.list = list{document.Repeals, text, dayOfRepeal(text)}
		}
		return
	}
	if !announces(text) {
		return
	}
	outer := f.list
	f.list = list{}
	namesOthers := strings.Contains(masked, "_")
	// The paragraphs after "X is amended as follows:" quote X's new wording; they list nothing.
	if namesOthers && !hasPhrase(masked, f.Announces) {
		return
	}
	cues := f.findCues(f.findCues(nil, masked, f.After), masked, f.Before)
	repeals := slices.ContainsFunc(cues, func(c cue) bool { return c.relation == document.Repeals })
	lastClause := masked[strings.LastIndexAny(masked, "，,")+1:]
	switch {
	case repeals && (hasPhrase(lastClause, f.Partial) || strings.Contains(lastClause, "修改")):
		f.list = list{relation: document.Amends, lead: excerpt(text)}
	case repeals:
		f.list = list{document.Repeals, excerpt(text), dayOfRepeal(masked)}
	case namesOthers && enumerator.MatchString(text): // an entry with a list of its own parts
		f.list = outer
	}
}

// announces reports whether a paragraph ends as the lead of a list does.
func announces(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// rowTitleEnd matches what follows the title in a row: its history, day, number or the reason.
var rowTitleEnd = pattern.New(`[（(](?:\d|[^（）]*(?:制定|发布|公布|批准|通过|号))|\s+(?:\d|附|[一二]?[九〇○])|[\t|。；]|\s+\S*[〔\[]\d`)

// takeRow reads an entry of a Chinese list of repeals that gives its title without quotes.
func (f *finder) takeRow(p paragraph) bool {
	if f.list.relation != document.Repeals || f.doc.Lang != "zh" || !f.binding {
		return false
	}
	number := enumerator.FindString(p.text)
	if number == "" {
		return false
	}
	if !strings.ContainsAny(number, "、.．）)") { // the pattern has taken the title's first character
		number = p.text[:strings.IndexFunc(p.text, func(r rune) bool { return r > '9' })]
	}
	row := p.text[len(number):]
	t := target{title: row}
	if end := rowTitleEnd.FindStringIndex(row); end != nil {
		t.title = strings.TrimSpace(row[:end[0]])
	}
	isQuoted := strings.HasPrefix(row, "《") || strings.HasSuffix(t.title, "》")
	details := row[len(t.title):]
	t.date, _ = fields.Date(details)
	isSentence := strings.ContainsAny(t.title, "，：") && t.date == ""
	if isQuoted || isSentence || !f.isTitle(t.title) {
		return false
	}
	if numbers := fields.FindNumbers(details); len(numbers) > 0 {
		t.number = details[numbers[0].Start:numbers[0].End]
	}
	relation := document.Repeals
	if hasPhrase(details, []string{"条的规定", "部分条款", "部分废止", "部分失效"}) {
		relation = document.Amends
	}
	t.since = f.list.since
	f.add(t, relation, excerpt(f.list.lead+" "+p.text))
	return true
}

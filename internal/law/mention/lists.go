package mention

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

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
	// leadForm is how the lead is numbered, and entryForm how the first entry is.
	leadForm, entryForm string
	hasEntries          bool
}

func newList(relation document.Relation, lead, since string) list {
	return list{relation: relation, lead: excerpt(lead), since: since, leadForm: numberingOf(lead)}
}

// pass ends a list at the next paragraph that is numbered as its lead is, and otherwise than its entries.
func (l *list) pass(text string) {
	if l.leadForm == "" {
		return
	}
	form := numberingOf(text)
	switch {
	case !l.hasEntries:
		l.entryForm, l.hasEntries = form, true
	case form == l.leadForm && form != l.entryForm:
		*l = list{}
	}
}

// numberingOf returns a paragraph's bullet as if it were the first of its list: "1.", "a)" or "（一）".
func numberingOf(text string) string {
	form := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '1'
		case strings.ContainsRune("一二三四五六七八九十百", r):
			return '一'
		case unicode.IsLower(r):
			return 'a'
		case unicode.IsSpace(r), unicode.IsLetter(r):
			return -1
		}
		return r
	}, enumerator.FindString(text))
	return string(slices.Compact([]rune(form)))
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
	tellsOfOthers := strings.Contains(text, "修改") || strings.Contains(text, "有效") || strings.Contains(text, "保留")
	headsProvision := strings.HasPrefix(text, "第") || strings.HasPrefix(text, "附")
	isChinese := strings.ContainsFunc(text, func(r rune) bool { return r >= '\u2e80' })
	return isChinese && !tellsOfOthers && !headsProvision
}

// keptCaption matches a Chinese heading over acts that stay, as they are or amended.
var keptCaption = pattern.New(`^[^\t\d]*(?:(?:修改|修订|有效|保留|继续\p{Han}{2}|延期)的[^《，\t\d]{0,14}(?:\d+件[）)]?)?|予以(?:修改|修订|保留)|继续有效)$`)

func headsOtherList(text string) bool {
	return isCaption(text) && keptCaption.MatchString(text[len(enumerator.FindString(text)):])
}

var (
	// repealCaption matches a Chinese heading over a list of repealed acts.
	repealCaption = pattern.New(`(?:废止|失效)的[^《，]{0,24}$|(?:废止|失效)[^《，]{0,24}(?:目录|清单)`)
	// otherCaption matches one whose acts are repealed only in part, by another decision, or not at all.
	otherCaption = pattern.New(`修改|保留|继续有效|现行有效|条款|决定》|(?:不|不予|未|拟|拟予|建议)(?:废止|失效|宣布失效)`)
	// russianCaption matches the heading of an annex that lists repealed acts.
	russianCaption = pattern.New(`(?:ПЕРЕЧЕНЬ|^Перечень) (?i:[^.:]*утративши[хм]и? силу)[^.:]*$`)
	// onlyAsOpposed matches a lead whose acts fall only as far as they contradict the new one.
	onlyAsOpposed = pattern.New(`derogad[oa]s,? en (?:todo )?(?:lo que|cuanto) se opongan[^,]*, l[oa]s siguientes`)
	// closedLead matches a Chinese lead that ends in a full stop.
	closedLead = pattern.New(`(?:废止|宣布失效)(?:下列|以下)[^，。；《]{0,20}。$|(?:下列|以下)[^，。；《简]{0,20}(?:予以废止|宣布失效|同时废止)。$`)
)

// noteLead begins a list if a paragraph announces one.
func (f *finder) noteLead(text, masked string) {
	if isCaption(text) && repealCaption.MatchString(text) {
		f.list = list{}
		if !otherCaption.MatchString(text) {
			f.list = newList(document.Repeals, text, dayOfRepeal(text))
		}
		return
	}
	if f.doc.Lang == "ru" && russianCaption.MatchString(text) {
		f.list = newList(document.Repeals, text, cmp.Or(dayOfRepeal(strings.ToLower(text)), f.annexSince))
		return
	}
	if strings.Contains(text, "утратившими силу") && strings.Contains(text, "перечн") {
		f.annexSince = f.startOfRepeal(strings.ToLower(text))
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
	case repeals && (hasPhrase(lastClause, f.Partial) || strings.Contains(lastClause, "修改") || onlyAsOpposed.MatchString(masked)):
		f.list = newList(document.Amends, text, "")
	case repeals && hasPhrase(lastClause, f.Excepted) && hasPhrase(lastClause, f.Announces): // it lists what is spared
	case repeals:
		f.list = newList(document.Repeals, text, f.startOfRepeal(masked))
	case namesOthers && enumerator.MatchString(text): // an entry with a list of its own parts
		f.list = outer
	}
}

// announces reports whether a paragraph ends as the lead of a list does.
func announces(text string) bool {
	if strings.HasSuffix(text, "。") {
		return (pattern.Contains(text, "废止") || pattern.Contains(text, "失效")) && closedLead.MatchString(text)
	}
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

package mention

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/provision"
)

// reach is how many bytes around a target may give its day or its provision.
const reach = 130

var (
	// dayAfterNumber matches the ", de 1 de octubre" of a Spanish act, whose year is the number's.
	dayAfterNumber = pattern.New(`^,? de(?:l)? (\d{1,2} de \p{L}+)(?: de (\d{4}))?`)
	yearOfNumber   = pattern.New(`/(\d{4})$`)
	// What may stand between a day and the act that it dates.
	russianDayJoint = pattern.New(`^\s*(?:года|г\.?)?\s*$`)
	chineseDayJoint = pattern.New(`^[^，。；《》]{0,40}(?:发布|公布|颁布|通过|批准|印发|修订|修正|施行|实施|制定|批转|下发|作出)的$`)
	// What may stand between a provision and the act that it is part of.
	provisionJoint = pattern.New(`(?i)^(?:(?:,|\sy|\sи|\sal?)\s[\d.]+\s?(?:bis|ter)?)*,?\s(?:del?\s(?:la\s)?(?:(?:citad|mencionad|referid)[ao]\s)?|\p{Cyrillic}[\p{Cyrillic}\s]{0,60}(?:от\s[\d\p{Cyrillic}\s.]{8,28})?)?$`)
)

// addDetails gives a target the day and the provision that the words around it name.
func addDetails(t *target, text string, floor int, lang string) {
	before := engine.Tail(text[floor:t.start], reach)
	after := engine.Head(text[t.end:], reach)
	switch lang {
	case "zh":
		t.date = dayBefore(before, chineseDayJoint)
		if cited, ok := provision.ReadChinese(strings.TrimLeft(after, "）)中的")); ok && strings.Contains(after[:min(len(after), 12)], "第") {
			t.provision = cited.ID
		}
		earlier := text[max(0, t.start-maxTitleBytes):t.start]
		t.inQuotation = strings.Count(earlier, "“") > strings.Count(earlier, "”")
		return
	case "es":
		if t.date == "" {
			t.date = dayAfterSpanishNumber(t.number, after)
		}
	case "ru":
		t.date = dayBefore(before, russianDayJoint)
		if rest, found := strings.CutPrefix(text[t.start+len(t.number):], " от "); found && t.date == "" {
			t.date, _ = fields.Date(engine.Head(rest, 32))
		}
	}
	if cited := provision.FindCited(before); len(cited) > 0 {
		last := cited[len(cited)-1]
		if provisionJoint.MatchString(before[last.End:]) {
			t.provision = last.ID
		}
	}
}

func dayBefore(before string, joint *pattern.Regexp) string {
	days := engine.Calendar{}.Find(before)
	if len(days) == 0 {
		return ""
	}
	last := days[len(days)-1]
	if !joint.MatchString(before[last.End:]) {
		return ""
	}
	return last.ISO
}

var (
	// The words before a day, or after it, that make it the day of a repeal.
	repealedFrom  = pattern.New(`(?:con efectos? (?:desde|a partir de|de)l?(?: el)?|a partir del|derogad[oa]s? el|(?:^|\s)с)(?: día)? $`)
	thenRepealing = pattern.New(`^起?，?(?:予以|即行|正式|宣布)?(?:废止|失效|作废|停止执行|不再执行)|^,? queda(?:n|rá|rán)? derogad`)
)

// startOfRepeal returns the day that a sentence in lower case gives its repeal, Undated when that waits for an event, or "".
func (l *language) startOfRepeal(sentence string) string {
	const eventBytes = 48 // as in "entre en vigor la presente"
	if day := dayOfRepeal(sentence); day != "" {
		return day
	}
	for _, condition := range findPhrases(nil, sentence, "", l.Conditional) {
		if !hasPhrase(engine.Head(sentence[condition.end:], eventBytes), l.Own) {
			return Undated
		}
	}
	return ""
}

// dayOfRepeal returns the day on which a sentence in lower case says that its repeal takes effect, or "".
func dayOfRepeal(sentence string) string {
	for _, day := range (engine.Calendar{}).Find(sentence) {
		before, after := engine.Tail(sentence[:day.Start], reach), engine.Head(sentence[day.End:], reach)
		if repealedFrom.MatchString(before) || thenRepealing.MatchString(after) {
			return day.ISO
		}
	}
	return ""
}

func dayAfterSpanishNumber(number, after string) string {
	day := dayAfterNumber.FindStringSubmatch(after)
	if day == nil {
		return ""
	}
	year := day[2]
	if match := yearOfNumber.FindStringSubmatch(number); match != nil && year == "" {
		year = match[1]
	}
	date, _ := fields.Date(day[1] + " de " + year)
	return date
}

// datedAct matches a Spanish act that has no number, with its subject as far as a sentence would go.
var datedAct = pattern.New(`^((?:Orden(?: [Mm]inisterial)?|Resolución|Real Decreto|Decreto|Ley|Instrucción|Acuerdo)(?: de(?:l| la) \p{Lu}[^.;\d]{3,90}?,?)? de (\d{1,2} de \p{L}+ de \d{4}))((?:,? (?:de la|del|por la que|por el que|sobre|que|reguladora) )[^.;:«]{0,200})?`)

var datedKinds = []string{"Orden ", "Resolución ", "Real Decreto de ", "Decreto de ", "Ley de ", "Instrucción ", "Acuerdo "}

// datedActs returns the Spanish acts that a paragraph names by their day.
func datedActs(text string) []target {
	var found []target
	for _, kind := range datedKinds {
		for from := 0; ; {
			at := strings.Index(text[from:], kind)
			if at < 0 {
				break
			}
			at += from
			from = at + len(kind)
			match := datedAct.FindStringSubmatch(engine.Head(text[at:], 3*reach))
			if match == nil || kind == "Decreto de " && strings.HasSuffix(text[:at], "Real ") {
				continue
			}
			title := match[0]
			for _, end := range []string{", y ", " y el ", " y la ", ", queda", ", así como", ", en los ", " («", " (BO"} {
				if i := strings.Index(title[len(match[1]):], end); i >= 0 {
					title = title[:len(match[1])+i]
				}
			}
			date, _ := fields.Date(match[2])
			found = append(found, target{start: at, end: at + len(match[1]), title: title, date: date})
		}
	}
	return found
}

// findOwnProvisions adds the references that a paragraph makes to the text's own provisions, as in 本条例第二十条.
func (f *finder) findOwnProvisions(p paragraph) {
	if p.role == aside || !f.binding || f.amending {
		return
	}
	own := func(id string) { f.add(target{provision: id}, document.Cites, "") }
	if f.doc.Lang == "zh" {
		f.findOwnChinese(p.text, own)
		return
	}
	if !strings.Contains(p.text, "rtículo") && !strings.Contains(p.text, "настоящего") {
		return
	}
	lower := strings.ToLower(p.text)
	for _, self := range findPhrases(nil, lower, "", f.Self) {
		before := engine.Tail(lower[:self.start], reach/2)
		cited := provision.FindCited(before)
		if len(cited) > 0 && strings.Trim(before[cited[len(cited)-1].End:], ", ") == "" {
			own(cited[len(cited)-1].ID)
		}
	}
}

func (f *finder) findOwnChinese(text string, own func(id string)) {
	for {
		at := pattern.Index(text, "本")
		if at < 0 {
			return
		}
		text = text[at:]
		length := len("本")
		for _, self := range f.Self {
			if strings.HasPrefix(text, self+"第") {
				length = len(self)
			}
		}
		text = text[length:]
		// 本条例第二十条、第二十一条 cites both.
		for length > len("本") && strings.HasPrefix(text, "第") {
			cited, ok := provision.ReadChinese(text)
			if !ok {
				break
			}
			own(cited.ID)
			text = strings.TrimLeft(text[cited.End:], "、和或者及至")
		}
	}
}

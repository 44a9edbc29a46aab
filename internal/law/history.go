package law

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/law/provision"
)

// history is what the head of an act tells of its adoption and its amendments.
type history struct {
	// text is the words that tell it.
	text    string
	adopted string
	// body is the one that first adopted or promulgated the act, and order the key of the number under which it did.
	body, order string
	amended     []string
	// last is the day of the last thing that it tells.
	last string
	// start is the day on which it says that this edition takes effect.
	start string
	// decision is the title of the act that made the last amendment; it is empty after a whole revision.
	decision string
	// formerTitles are those under which the amending acts have named it.
	formerTitles []string
}

// headLines is how far into a text its history may begin.
const headLines = 16

func readHistory(text, lang string) history {
	const headBytes = 16 << 10
	lines := provision.Lines(engine.Head(text, headBytes))
	switch lang {
	case "zh":
		return chineseHistory(chineseHistoryText(withHistoryApart(lines)))
	case "ru":
		return russianHistory(lines[:min(len(lines), headLines)])
	}
	return history{}
}

var (
	historyLine = pattern.New(`^(?:[（(【][^）)]{0,40}?)?\s*(?:根据|依据)?\s*(?:\d{4}|[一二][九〇○0零][〇○零一二三四五六七八九]{2})\s*年`)
	historyVerb = pattern.New(`通过|公布|发布|批准|颁布|修[正订改]|批转|印发`)
	// announcedAdoption matches the notice with which a court or a government promulgates an act.
	announcedAdoption = pattern.New(`》\s*(?:已于|已经|业经|于|经)(\s*\d{4}年[^。]{0,200}通过[^。]*)`)
	firstProvision    = pattern.New(`^(?:第[一1][条章编]|目\s*录|一、)`)
)

// runOnHistory matches a history that shares its line with the title before it and the provisions after it.
var runOnHistory = pattern.New(`^[^。]{0,80}?([（(]\s*\d{4}年(?:[^（()）]|[（(][^（()）]*[）)])*[）)])\s*(?:目\s*录|第一[条章编])`)

// withHistoryApart gives the history a line of its own in a text that has lost its line breaks.
func withHistoryApart(lines []provision.Line) []provision.Line {
	const titleLines = 2
	for _, line := range lines[:min(len(lines), titleLines+1)] {
		at := runOnHistory.FindStringSubmatchIndex(line.Text)
		if at != nil {
			return provision.CutLines(lines, []int{line.Start + at[2], line.Start + at[3]})
		}
	}
	return lines
}

// chineseHistoryText joins the lines of a history, which may be broken anywhere.
func chineseHistoryText(lines []provision.Line) string {
	var joined, announced string
	for i, line := range lines {
		isUnclosed := strings.Count(joined, "（") > strings.Count(joined, "）") || strings.Count(joined, "《") > strings.Count(joined, "》")
		awaitsVerb := len(line.Text) < len(joined) && !historyVerb.MatchString(joined)
		unfinished := isUnclosed || awaitsVerb
		switch {
		case firstProvision.MatchString(line.Text), joined == "" && i >= headLines:
		case unfinished && !strings.Contains(line.Text, "。"):
			joined += line.Text
			continue
		case historyLine.MatchString(line.Text) && !isProse(line.Text) && !isBareDay(line.Text):
			joined += " " + line.Text
			continue
		case joined == "":
			if match := announcedAdoption.FindStringSubmatch(line.Text); match != nil && announced == "" {
				announced = match[1]
			}
			continue
		}
		break
	}
	if historyVerb.MatchString(joined) {
		return strings.TrimSpace(joined)
	}
	return announced
}

// isProse reports whether a line has several sentences, and no brackets around them all.
func isProse(line string) bool {
	return strings.Contains(strings.TrimSuffix(line, "。"), "。") && !whollyBracketed.MatchString(line)
}

var whollyBracketed = pattern.New(`^[（(](?:[^（()）]|[（(][^（()）]*[）)])*[）)]$`)

func isBareDay(line string) bool {
	return strings.HasSuffix(line, "日") && len(line) <= len("二〇二〇年十二月三十一日")
}

var (
	amendmentVerb = pattern.New(`修[正订改]`)
	quotedTitle   = pattern.New(`《[^《》]*(?:《[^《》]*》[^《》]*)*》`)
	formerTitle   = pattern.New(`^《[^〈《]*关于修[改订正][〈《]([^〉]+)[〉》]的决[定议]》$`)
	adoptingBody  = pattern.New(`^[\s由经]*(\p{Han}{2,40}?)(?:第\s*[\d一二三四五六七八九十百]+\s*[次号]|令|常务会议|公布|发布|批准|通过|颁布|会议)`)
)

func chineseHistory(text string) history {
	h := history{text: text}
	outside := quotedTitle.ReplaceAllStringFunc(text, func(title string) string { return strings.Repeat("_", len(title)) })
	days := engine.Calendar{}.Find(outside)
	for i, day := range days {
		end := len(text)
		if i+1 < len(days) {
			end = days[i+1].Start
		}
		event := outside[day.End:end]
		if words := strings.TrimSpace(event); strings.HasPrefix(words, "起") || strings.HasPrefix(words, "施行") {
			h.start = day.ISO
			continue
		}
		if h.adopted == "" {
			h.adopted = day.ISO
			if match := adoptingBody.FindStringSubmatch(event); match != nil {
				h.body = match[1]
			}
		}
		h.last = max(h.last, day.ISO)
		if numbers := fields.FindNumbers(event); len(numbers) > 0 && h.order == "" && h.amended == nil {
			h.order = fields.NumberKey(event[numbers[0].Start:numbers[0].End])
		}
		decision := quotedTitle.FindString(text[day.End:end])
		sharesVerb := strings.HasSuffix(event, "_和") && amendmentVerb.MatchString(decision) // 根据…《决定》和…《决定》修正
		if amendmentVerb.MatchString(event) || sharesVerb {
			h.addAmendment(day.ISO, decision)
		}
	}
	// A history that lacks its beginning does not tell when the act was first adopted.
	if len(h.amended) > 0 && h.amended[0] == h.adopted {
		h.adopted = ""
	}
	return h
}

func (h *history) addAmendment(day, decision string) {
	// An act is often revised on one day, and promulgated as revised a little later.
	if len(h.amended) == 0 || h.amended[len(h.amended)-1] != day {
		h.amended = append(h.amended, day)
	}
	h.start = ""
	h.decision = strings.TrimSuffix(strings.TrimPrefix(decision, "《"), "》")
	if match := formerTitle.FindStringSubmatch(decision); match != nil && !slices.Contains(h.formerTitles, match[1]) {
		h.formerTitles = append(h.formerTitles, match[1])
	}
}

// russianHistory reads "Принят Государственной Думой …" and "(В редакции … от 31.12.2005 № 199-ФЗ, …)".
func russianHistory(lines []provision.Line) (h history) {
	for _, line := range lines {
		lower := strings.ToLower(engine.Head(line.Text, 40))
		opensNote := strings.HasPrefix(lower, "(в ред") || strings.HasPrefix(lower, "(с изменениями")
		continuesNote := h.text != "" && !strings.HasSuffix(h.text, ")")
		switch {
		case strings.HasPrefix(lower, "принят") && h.adopted == "":
			h.adopted, _ = fields.Date(line.Text)
		case strings.HasPrefix(lower, "статья"), strings.HasPrefix(lower, "1."):
			return h
		case h.text == "" && opensNote, continuesNote:
			h.text = strings.TrimSpace(h.text + " " + line.Text)
			for _, day := range (engine.Calendar{}).Find(line.Text) {
				if day.ISO > h.last {
					h.amended = append(h.amended, day.ISO)
					h.last = day.ISO
				}
			}
		}
	}
	return h
}

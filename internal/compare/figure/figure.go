// Package figure reads amounts, ranges, multiples, percentages and deadlines in Chinese, Spanish, Russian and English.
package figure

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

// Figure is a value or a range with its unit. One without Min is an upper bound, and one without Max a lower. A date has neither.
type Figure struct {
	Text string   `json:"text"`
	Min  *float64 `json:"min,omitempty"`
	Max  *float64 `json:"max,omitempty"`
	Unit Unit     `json:"unit"`
	// Start is its place in the text, in bytes.
	Start int `json:"-"`
}

// Unit is a currency's ISO 4217 code, or one of the constants.
type Unit string

// The units that are not currencies.
const (
	Percent     Unit = "%"
	Times       Unit = "times"
	SquareMetre Unit = "m2"
	Minute      Unit = "minute"
	Hour        Unit = "hour"
	Day         Unit = "day"
	WorkingDay  Unit = "working_day"
	Week        Unit = "week"
	Month       Unit = "month"
	Year        Unit = "year"
	Date        Unit = "date"
)

// IsTime reports whether the unit is that of a period or a date.
func (u Unit) IsTime() bool {
	return slices.Contains([]Unit{Minute, Hour, Day, WorkingDay, Week, Month, Year, Date}, u)
}

// IsMoney reports whether the unit is a currency.
func (u Unit) IsMoney() bool {
	return !u.IsTime() && !slices.Contains([]Unit{Percent, Times, SquareMetre}, u)
}

// units are tried in order, on what follows a number.
var units = []struct {
	unit    Unit
	pattern *pattern.Regexp
}{
	{"USD", after(`美元|(?:de )?d[oó]l+ar(?:e?s)?|доллар\pL*`)},
	{"EUR", after(`欧元|(?:de )?euros?|€|евро`)},
	{"JPY", after(`日元`)},
	{"HKD", after(`港元|港币`)},
	{"CNY", after(`元(?:人民币)?|yuan`)},
	{"RUB", after(`\.? ?(?:рубл\pL+|руб\.?|₽)`)},
	{"ESP", after(`(?:de )?pesetas`)},
	{"peso", after(`(?:de )?pesos`)},
	{"GBP", after(`pounds`)},
	{Percent, after(`[%％]|por (?:ciento|cien|100)|процент\pL*|per ?cent`)},
	{Times, after(`倍|veces|раза?|-?кратн\pL+|times`)},
	{SquareMetre, after(`平方米|metros cuadrados|m[2²]|квадратных метр\pL+|square met(?:re|er)s`)},
	{WorkingDay, after(`个?工作日|días? (?:hábiles|laborables|hábil)|рабоч\pL+ д(?:ень|ня|ней)|(?:working|business) days?`)},
	{Day, after(`个?(?:自然日|日历日)|日|天|días?(?: naturales)?|(?:календарн\pL+ )?(?:день|дня|дней|суток)|-дневн\pL+|(?:calendar )?days?`)},
	{Minute, after(`分钟|minutos?|минут[аы]?|minutes?`)},
	{Hour, after(`个?小时|horas?|час(?:а|ов)?|hours?`)},
	{Week, after(`个?星期|周|semanas?|недел\pL+|weeks?`)},
	{Month, after(`个月|mes(?:es)?|месяц(?:а|ев)?|-месячн\pL+|months?`)},
	{Year, after(`年|años?|года?|лет|years?`)},
}

// after matches a unit at the start of a text. A number may be repeated in words between brackets before it.
func after(source string) *pattern.Regexp {
	return pattern.New(`(?i)^\pZ*(?:\([\pL\d. ]+\) )?(?:` + source + `)`)
}

var (
	// afterUnit matches what belongs to a value and hardly changes it: the （含） of a bound, and the day of "seis meses y un día".
	afterUnit     = pattern.New(`^(?:[（(]不?含[^）)]{0,12}[）)]| y un día)`)
	inclusionNote = pattern.New(`[（(]不?含$`)
	symbols       = map[rune]Unit{'$': "USD", '€': "EUR", '£': "GBP", '¥': "CNY"}
	shortScales   = map[string]float64{"k": 1e3, "m": 1e6, "M": 1e6, "bn": 1e9}
	fractions     = map[string]float64{"百分之": 1, "千分之": 0.1, "万分之": 0.01}

	// dates are deadlines when their group matched, and otherwise only keep their numbers from being read as periods.
	dates = pattern.New(`(?i)(到|截至|antes del |hasta el |до |не позднее |by |before |until )?(?:` +
		`(?:[\d０-９]{4}|[一二][〇○零一二三四五六七八九]{3})\s*年(?:\s*` + chineseDay + `)?|(?:每年|当年|次年)?的?` + chineseDay +
		`|\d{1,2} de (?:enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)(?: de \d{4})?` +
		`|\d{1,2} (?:\pL+(?:аря|аля|бря)|марта|апреля|мая|июня|июля|августа)(?: \d{4}(?: года)?)?|(?:19|20)\d\d года?` +
		`|(?:\d{1,2} )?(?:january|february|march|april|may|june|july|august|september|october|november|december) (?:\d{1,2}, )?\d{4}` +
		`|每月[\d０-９一二三四五六七八九十]+日)(底?(?:以前|之前|前|起|止)|底)?`)

	// between joins the two ends of a range.
	between = pattern.New(`(?i)^(?:以上(?:[（(]不?含[^）)]{0,12}[）)])?[、，,]?(?:不满|不足|不超过)?|\s*(?:[至到~～—–－-]|——)\s*| (?:al?|y|y el|hasta|hasta el|до|to|and) )$`)
	// The words before and after a figure that make it a bound, or that belong to it.
	rangeBefore = pattern.New(`(?i)(?:^|\PL)((?:entre|entre el|desde|от|from|between) )$`)
	// A negation before the words of a bound turns it round: "más de" is a lower one, and "no más de" an upper.
	mostBefore  = bound(`最高|最长|最多|至多|不满|不足|低于|少于|小于`, `hasta|(?:plazo )?máximo de|dentro de(?: los)?|inferior(?:es)? a|menos de|до|не позднее|в течение|менее|ниже|up to|within|less than`)
	leastBefore = bound(`至少|最低|最少|超过|高于|多于|大于`, `al menos|mínimo de|más de|superior(?:es)? a|exced\pL+ de|super(?:ar|en?)|свыше|более|выше|превыша\pL+|at least|more than|exceed(?:s|ing)?`)
	termBefore  = pattern.New(`(?i)(plazo de )$`)
	mostAfter   = pattern.New(`^(?:以下|以内|之内|内)`)
	leastAfter  = pattern.New(`^以上`)
	termAfter   = pattern.New(`^(?:以前|之前|前)`)
)

// bound matches the words of a bound at the end of a text. Its first group has them all, and its second any negation among them.
func bound(chinese, spelled string) *pattern.Regexp {
	const (
		chineseNegation = `(?:最高|最长|最多|最低|最少)?(?:不得?|不能|不应|未)`
		spelledNegation = `(?:no|not|не)(?: (?:pod|pued|deb|se|может|могут|долж|быть|be|to)\pL*){0,2} `
	)
	return pattern.New(`(?i)(?:^|[^\p{Latin}\p{Cyrillic}])((` + chineseNegation + `|` + spelledNegation + `)?(?:` + chinese + `|(?:` + spelled + `) ))$`)
}

const (
	chineseDay = `(?:[\d０-９]{1,2}|[一二三四五六七八九十]{1,2})\s*月(?:\s*(?:[\d０-９]{1,2}|[一二三四五六七八九十]{1,3})\s*日)?`
	// reach is how many bytes around a number can bear on it.
	reach = 80
)

// value is a number in a text, with its unit if it has one.
type value struct {
	number
	unit       Unit
	start, end int
}

// Find returns the figures of a text, in order.
func Find(text string) []Figure {
	var figures []Figure
	done := 0
	for _, at := range dates.FindAllStringSubmatchIndex(text, -1) {
		figures = append(figures, amounts(text[:at[0]], done)...)
		if isDeadline := at[2] >= 0 || at[4] >= 0; isDeadline {
			figures = append(figures, Figure{Text: text[at[0]:at[1]], Unit: Date, Start: at[0]})
		}
		done = at[1]
	}
	return append(figures, amounts(text, done)...)
}

// amounts returns the figures that begin at a place in a text or later.
func amounts(text string, from int) []Figure {
	var figures []Figure
	values := valuesIn(text, from)
	for i := 0; i < len(values); i++ {
		var f Figure
		var end int
		switch {
		case i+1 < len(values) && isRange(text, values[i], values[i+1]):
			f, end = rangeOf(text, from, values[i], values[i+1])
			i++
		case values[i].unit != "":
			f, end = single(text, from, values[i])
		default:
			continue
		}
		f.Text, from = text[f.Start:end], end
		if !isIdiom(f) {
			figures = append(figures, f)
		}
	}
	return figures
}

// isIdiom reports whether a figure is the 一天 of 同一天, or the 一日 of 统一日期, which name no period.
func isIdiom(f Figure) bool {
	isBareOne := strings.HasPrefix(f.Text, "一") && utf8.RuneCountInString(f.Text) == 2
	return isBareOne && f.Unit.IsTime() && f.Unit != Year
}

func valuesIn(text string, at int) []value {
	var values []value
	isChinese := strings.ContainsFunc(text, tokens.IsHan)
	for at < len(text) {
		v := readValue(text, at, isChinese)
		if v.length > 0 {
			isOrdinal := strings.HasSuffix(text[:at], "第")
			repeatsBound := inclusionNote.MatchString(text[max(0, at-len("（不含")):at])
			if !isOrdinal && !repeatsBound {
				values = append(values, v)
			}
			at = v.end
			continue
		}
		first, size := utf8.DecodeRuneInString(text[at:])
		if isSpelled(first) { // no number begins inside a word
			size = len(text[at:]) - len(strings.TrimLeftFunc(text[at:], isSpelled))
		}
		at += size
	}
	return values
}

func readValue(text string, start int, isChinese bool) value {
	rest := text[start:]
	for prefix, percent := range fractions {
		if after, isFraction := strings.CutPrefix(rest, prefix); isFraction {
			n := readNumber(after, true)
			n.value *= percent
			return value{n, Percent, start, start + len(prefix) + n.length}
		}
	}
	first, size := utf8.DecodeRuneInString(rest)
	if unit := symbols[first]; unit != "" {
		amount := strings.TrimPrefix(rest[size:], " ")
		n := readNumber(amount, isChinese)
		if suffix := firstWord(amount[n.length:]); n.length > 0 && shortScales[suffix] > 0 {
			n = number{n.value * shortScales[suffix], shortScales[suffix], n.length + len(suffix)}
		}
		return value{n, unit, start, len(text) - len(amount) + n.length}
	}
	n := readNumber(rest, isChinese)
	v := value{n, "", start, start + n.length}
	if n.length == 0 {
		return v
	}
	following := text[v.end:min(v.end+reach, len(text))]
	if strings.HasPrefix(following, "‰") {
		v.value, v.unit, v.end = v.value/10, Percent, v.end+len("‰")
		return v
	}
	for _, candidate := range units {
		written := candidate.pattern.FindString(following)
		next, _ := utf8.DecodeRuneInString(following[len(written):])
		last, _ := utf8.DecodeLastRuneInString(written)
		isAge := last == '周' && next == '岁'
		runsOn := isAge || isSpelled(last) && isSpelled(next)
		if written != "" && !runsOn {
			v.unit, v.end = candidate.unit, v.end+len(written)
			break
		}
	}
	if v.unit == Year && strings.HasPrefix(text[v.end:], "半") {
		v.value, v.end = v.value+0.5, v.end+len("半")
	}
	if v.unit != "" {
		v.end += len(afterUnit.FindString(text[v.end:]))
	}
	return v
}

// timeInDays lets a range run from one unit of time to another, as in 六个月以上三年以下.
var timeInDays = map[Unit]float64{Day: 1, Week: 7, Month: 30, Year: 360}

func isRange(text string, low, high value) bool {
	if high.unit == "" || !between.MatchString(text[low.end:high.start]) {
		return false
	}
	if low.unit == "" || low.unit == high.unit {
		return low.value < high.value
	}
	return timeInDays[low.unit] > 0 && timeInDays[low.unit] < timeInDays[high.unit]
}

// before returns where the words that a pattern finds just before a place begin, or that place.
func before(pattern *pattern.Regexp, text string, from, at int) int {
	window := text[max(from, at-reach):at]
	if found := pattern.FindStringSubmatch(window); found != nil {
		return at - len(found[1])
	}
	return at
}

func rangeOf(text string, from int, low, high value) (f Figure, end int) {
	least, most, unit := low.value, high.value, high.unit
	switch {
	case low.unit != "" && low.unit != high.unit:
		most, unit = most*timeInDays[high.unit]/timeInDays[low.unit], low.unit
	case low.unit == "" && low.scale == 1 && least*high.scale < most: // 3至5万元
		least *= high.scale
	}
	f = Figure{Min: rounded(least), Max: rounded(most), Unit: unit, Start: before(rangeBefore, text, from, low.start)}
	return f, high.end + len(mostAfter.FindString(text[high.end:]))
}

func single(text string, from int, v value) (f Figure, end int) {
	f = Figure{Min: rounded(v.value), Max: rounded(v.value), Unit: v.unit}
	rest := text[v.end:]
	words, isMost := boundIn(text[max(from, v.start-reach):v.start])
	f.Start = min(v.start-len(words), before(termBefore, text, from, v.start))
	switch {
	case isMost || mostAfter.MatchString(rest):
		f.Min = nil
		return f, v.end + len(mostAfter.FindString(rest))
	case words != "" || leastAfter.MatchString(rest):
		f.Max = nil
		return f, v.end + len(leastAfter.FindString(rest))
	case v.unit.IsTime():
		return f, v.end + len(termAfter.FindString(rest))
	}
	return f, v.end
}

// boundIn returns the words at the end of a text that make the figure after it a bound, and whether that is an upper one.
func boundIn(text string) (words string, isMost bool) {
	most, least := mostBefore.FindStringSubmatch(text), leastBefore.FindStringSubmatch(text)
	switch {
	case most == nil && least == nil:
		return "", false
	case least == nil, most != nil && len(most[1]) > len(least[1]):
		return most[1], most[2] == ""
	}
	return least[1], least[2] != ""
}

// rounded drops the noise of binary fractions, so that 1.1万 is 11000.
func rounded(value float64) *float64 { return new(math.Round(value*1e6) / 1e6) }

// isSpelled reports whether a character is a letter of an alphabet.
func isSpelled(r rune) bool { return unicode.IsLetter(r) && !tokens.IsHan(r) }

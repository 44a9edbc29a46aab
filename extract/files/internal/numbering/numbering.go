// Package numbering writes the labels of automatically numbered
// paragraphs, such as 第十二条 or 3.1., which the file's text does not contain.
package numbering

import (
	"fmt"
	"strconv"
	"strings"
)

// Depth is the number of levels in a list.
const Depth = 9

// Clamp returns the nearest valid level.
func Clamp(level int) int { return min(max(level, 0), Depth-1) }

// Format is a number format, by its name in Office Open XML.
type Format string

// Level says how one level of a list is labelled.
type Level struct {
	Start  int
	Format Format
	// Pattern holds %1 to %9 for the numbers of the levels.
	Pattern string
	// Legal writes every number in digits; Tight puts no space after the label.
	Legal, Tight bool
}

// Definition is a list's levels. Its instances share one count.
type Definition struct {
	Levels [Depth]*Level
	count  [Depth]int
	begun  [Depth]bool
}

// Instance is a use of a definition, which may replace some of its levels.
type Instance struct {
	Definition *Definition
	Levels     [Depth]*Level
	restart    [Depth]*int
}

// Restart makes the instance's first paragraph at a level take the given number.
func (i *Instance) Restart(level, at int) { i.restart[Clamp(level)] = &at }

func (i *Instance) level(n int) Level {
	for _, level := range []*Level{i.Levels[n], i.Definition.Levels[n]} {
		if level != nil {
			return *level
		}
	}
	return Level{}
}

// Lists holds a document's lists. The zero value is ready to use.
type Lists struct{ instances map[int]*Instance }

// Add returns a new instance, which paragraphs refer to by id.
func (l *Lists) Add(id int) *Instance {
	if l.instances == nil {
		l.instances = map[int]*Instance{}
	}
	l.instances[id] = new(Instance)
	return l.instances[id]
}

// Next counts a paragraph and returns its label; bullets and unknown lists have none.
func (l *Lists) Next(id, depth int) string {
	instance := l.instances[id]
	if id <= 0 || instance == nil || instance.Definition == nil {
		return ""
	}
	depth = Clamp(depth)
	list, level := instance.Definition, instance.level(depth)
	for n := range depth + 1 {
		switch {
		case instance.restart[n] != nil:
			list.count[n], instance.restart[n] = *instance.restart[n], nil
		case !list.begun[n]:
			list.count[n] = instance.level(n).Start
		case n == depth:
			list.count[n]++
		}
		list.begun[n] = true
	}
	clear(list.begun[depth+1:])
	if level.Format == "bullet" || level.Pattern == "" {
		return ""
	}
	label := level.Pattern
	for n := range depth + 1 {
		format := instance.level(n).Format
		if level.Legal {
			format = "decimal"
		}
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(n+1), format.write(list.count[n]))
	}
	if !level.Tight {
		label += " "
	}
	return label
}

// FormatOf returns the format that binary Word files give by number (MSONFC).
func FormatOf(code byte) Format {
	return map[byte]Format{
		1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 10: "ideographDigital",
		11: "japaneseCounting", 14: "decimalFullWidth", 18: "decimalEnclosedCircle", 22: "decimalZero", 23: "bullet",
		26: "decimalEnclosedFullstop", 27: "decimalEnclosedParen", 28: "decimalEnclosedCircleChinese",
		29: "ideographEnclosedCircle", 30: "ideographTraditional", 31: "ideographZodiac", 33: "taiwaneseCounting",
		34: "ideographLegalTraditional", 35: "taiwaneseCountingThousand", 37: "chineseCounting",
		38: "chineseLegalSimplified", 39: "chineseCountingThousand", 58: "russianLower", 59: "russianUpper", 255: "none",
	}[code]
}

// alphabets are the formats that have one sign for each number.
var alphabets = map[Format]string{
	"lowerLetter":                  "abcdefghijklmnopqrstuvwxyz",
	"upperLetter":                  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"russianLower":                 "абвгдежзиклмнопрстуфхцчшщыэюя",
	"russianUpper":                 "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
	"decimalEnclosedCircle":        "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
	"decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
	"decimalEnclosedParen":         "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
	"decimalEnclosedFullstop":      "⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛",
	"ideographEnclosedCircle":      "㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩",
	"ideographTraditional":         "甲乙丙丁戊己庚辛壬癸",
	"ideographZodiac":              "子丑寅卯辰巳午未申酉戌亥",
}

func (f Format) write(n int) string {
	digits := strconv.Itoa(n)
	if f == "none" {
		return ""
	}
	if n < 1 || n > 9999 {
		return digits
	}
	switch f {
	case "decimalZero":
		return fmt.Sprintf("%02d", n)
	case "decimalFullWidth":
		return strings.Map(func(c rune) rune { return c - '0' + '０' }, digits)
	case "ideographDigital":
		return strings.Map(func(c rune) rune { return []rune("〇一二三四五六七八九")[c-'0'] }, digits)
	case "upperRoman":
		return roman(n)
	case "lowerRoman":
		return strings.ToLower(roman(n))
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting", "taiwaneseCountingThousand":
		if n >= 10 && n < 20 {
			return strings.TrimPrefix(chinese(digits, "零一二三四五六七八九", "十百千"), "一")
		}
		return chinese(digits, "零一二三四五六七八九", "十百千")
	case "chineseLegalSimplified", "ideographLegalTraditional":
		return chinese(digits, "零壹贰叁肆伍陆柒捌玖", "拾佰仟")
	case "lowerLetter", "upperLetter", "russianLower", "russianUpper":
		signs := []rune(alphabets[f])
		return strings.Repeat(string(signs[(n-1)%len(signs)]), (n-1)/len(signs)+1)
	}
	if signs := []rune(alphabets[f]); n <= len(signs) {
		return string(signs[n-1])
	}
	return digits
}

func chinese(digits, numerals, units string) string {
	var out []rune
	for i, digit := range digits {
		if digit == '0' {
			continue
		}
		if i > 0 && digits[i-1] == '0' {
			out = append(out, []rune(numerals)[0])
		}
		out = append(out, []rune(numerals)[digit-'0'])
		if power := len(digits) - 1 - i; power > 0 {
			out = append(out, []rune(units)[power-1])
		}
	}
	return string(out)
}

func roman(n int) string {
	var out strings.Builder
	signs := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	for i, value := range []int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		out.WriteString(strings.Repeat(signs[i], n/value))
		n %= value
	}
	return out.String()
}

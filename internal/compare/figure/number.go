package figure

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

// number is one as it is written.
type number struct {
	value float64
	// scale is the multiplier that it ends with, such as 万 or "millones", or 1.
	scale float64
	// length is in bytes, and 0 for no number.
	length int
}

var (
	digits = pattern.New(`^[0-9０-９]+(?:[ \x{A0}\x{202F}][0-9]{3}\b|[.,．’'][0-9０-９]+)*`)
	// grouped has separators of thousands, and perhaps then another for decimals.
	grouped = pattern.New(`^([1-9]\d{0,2}(?:(?:\.\d{3})+|(?:,\d{3})+|(?: \d{3})+))(?:[.,](\d+))?$`)

	chineseDigits = map[rune]float64{
		'零': 0, '〇': 0, '一': 1, '二': 2, '两': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9,
		'壹': 1, '贰': 2, '叁': 3, '肆': 4, '伍': 5, '陆': 6, '柒': 7, '捌': 8, '玖': 9,
	}
	chineseScales = map[rune]float64{'十': 10, '百': 100, '千': 1e3, '万': 1e4, '亿': 1e8, '拾': 10, '佰': 100, '仟': 1e3}

	// wordScales and largeWords are by the beginnings that all of a word's forms share.
	wordScales = []prefixed{{"миллиард", 1e9}, {"млрд", 1e9}, {"billion", 1e9}, {"millon", 1e6}, {"million", 1e6}, {"миллион", 1e6}, {"млн", 1e6}, {"тыс", 1e3}, {"thousand", 1e3}}
	largeWords = []prefixed{
		{"doscient", 200}, {"trescient", 300}, {"cuatrocient", 400}, {"quinient", 500}, {"seiscient", 600}, {"setecient", 700}, {"ochocient", 800}, {"novecient", 900},
		{"двест", 200}, {"двухсот", 200}, {"трист", 300}, {"трехсот", 300}, {"четырест", 400}, {"четырехсот", 400}, {"пятьсот", 500}, {"пятисот", 500},
		{"шестьсот", 600}, {"шестисот", 600}, {"семьсот", 700}, {"семисот", 700}, {"восемьсот", 800}, {"восьмисот", 800}, {"девятьсот", 900}, {"девятисот", 900},
	}
	smallWords = cardinals(
		"1 un uno una один одна одно одного одной one", "2 dos два две двух two", "3 tres три трех three", "4 cuatro четыре четырех four", "5 cinco пять пяти five",
		"6 seis шесть шести six", "7 siete семь семи seven", "8 ocho восемь восьми eight", "9 nueve девять девяти nine", "10 diez десять десяти ten",
		"11 once одиннадцать одиннадцати", "12 doce двенадцать двенадцати twelve", "13 trece тринадцать тринадцати", "14 catorce четырнадцать четырнадцати fourteen",
		"15 quince пятнадцать пятнадцати fifteen", "16 dieciseis шестнадцать шестнадцати", "17 diecisiete семнадцать семнадцати", "18 dieciocho восемнадцать восемнадцати eighteen",
		"19 diecinueve девятнадцать девятнадцати", "20 veinte двадцать двадцати twenty", "21 veintiun veintiuno veintiuna",
		"22 veintidos", "23 veintitres", "24 veinticuatro", "25 veinticinco", "26 veintiseis", "27 veintisiete", "28 veintiocho", "29 veintinueve",
		"30 treinta тридцать тридцати thirty", "40 cuarenta сорок сорока forty", "50 cincuenta пятьдесят пятидесяти fifty", "60 sesenta шестьдесят шестидесяти sixty",
		"70 setenta семьдесят семидесяти", "80 ochenta восемьдесят восьмидесяти", "90 noventa девяносто девяноста ninety", "100 cien ciento сто ста", "1.5 полтора полутора")
)

type prefixed struct {
	prefix string
	value  float64
}

func cardinals(lines ...string) map[string]float64 {
	values := map[string]float64{}
	for _, line := range lines {
		words := strings.Fields(line)
		for _, word := range words[1:] {
			values[word], _ = strconv.ParseFloat(words[0], 64) // it is compiled in
		}
	}
	return values
}

func lookUp(table []prefixed, word string) float64 {
	for _, entry := range table {
		if strings.HasPrefix(word, entry.prefix) {
			return entry.value
		}
	}
	return 0
}

// readNumber reads the number that a text begins with.
func readNumber(text string, isChinese bool) number {
	first, _ := utf8.DecodeRuneInString(text)
	_, isChineseDigit := chineseDigits[first]
	switch {
	case unicode.IsDigit(first):
		return readDigits(text, isChinese)
	case isChineseDigit || first == '十':
		return readChinese(text)
	case first == '半':
		return number{0.5, 1, len("半")}
	case isSpelled(first):
		return readWords(text)
	}
	return number{}
}

func readDigits(text string, isChinese bool) number {
	written := digits.FindString(text)
	plain := strings.NewReplacer("\u00a0", " ", "\u202f", " ", "’", ",", "'", ",").Replace(width.Narrow.String(written))
	isDecimal := isChinese && !strings.Contains(plain, ",") && strings.Count(plain, ".") == 1
	if parts := grouped.FindStringSubmatch(plain); parts != nil && !isDecimal {
		plain = strings.NewReplacer(".", "", ",", "", " ", "").Replace(parts[1]) + "." + parts[2]
	}
	value, err := strconv.ParseFloat(strings.Replace(plain, ",", ".", 1), 64)
	if err != nil {
		return number{}
	}
	n := withScales(number{value, 1, len(written)}, text)
	if isChinese && n.scale > 1 { // 1万5千 is one number
		if rest := withScales(plainDigits(text[n.length:]), text[n.length:]); rest.value > 0 && rest.value < n.scale {
			return number{n.value + rest.value, rest.scale, n.length + rest.length}
		}
	}
	return n
}

// plainDigits reads the digits, with no separator, that a text begins with.
func plainDigits(text string) number {
	length := len(text) - len(strings.TrimLeft(text, "0123456789"))
	value, _ := strconv.ParseFloat(text[:length], 64) // no digits give 0
	return number{value, 1, length}
}

// withScales multiplies the number that a text begins with by the words after it, such as 万 and "millones".
func withScales(n number, text string) number {
	for {
		rest := strings.TrimLeft(text[n.length:], " \u00a0")
		next, size := utf8.DecodeRuneInString(rest)
		scale := chineseScales[next]
		if scale == 0 {
			word := firstWord(rest)
			scale, size = scaleOf(word), len(word)
		}
		if scale < 100 {
			return n
		}
		n = number{n.value * scale, n.scale * scale, len(text) - len(rest) + size}
	}
}

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

func scaleOf(word string) float64 {
	key := tokens.Key(word)
	if key == "mil" {
		return 1e3
	}
	return lookUp(wordScales, key)
}

func readChinese(text string) number {
	n := number{scale: 1}
	var total, section, digit, fraction float64
	for at, r := range text {
		value, isDigit := chineseDigits[r]
		scale := chineseScales[r]
		next, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(r):])
		_, digitFollows := chineseDigits[next]
		switch {
		case isDigit && fraction > 0:
			digit, fraction = digit+value*fraction, fraction/10
		case isDigit:
			digit = value
		case r == '点' && digitFollows:
			fraction = 0.1
		case scale >= 1e4:
			total, section, digit, fraction = total+(section+digit)*scale, 0, 0, 0
		case scale > 0:
			section, digit = section+max(digit, 1)*scale, 0
		default:
			return n
		}
		n = number{total + section + digit, 1, at + utf8.RuneLen(r)}
		if scale >= 100 {
			n.scale = scale
		}
	}
	return n
}

// readWords reads a number such as "tres mil quinientos" or "одной тысячи пятисот".
func readWords(text string) number {
	n := number{scale: 1}
	var total, section float64
	for at := 0; ; {
		word := firstWord(text[at:])
		key := tokens.Key(word)
		value, scale := max(smallWords[key], lookUp(largeWords, key)), scaleOf(word)
		joins := key == "y" && section >= 30 // treinta y dos
		switch {
		case value > 0:
			section += value
			n = number{total + section, 1, at + len(word)}
		case scale > 0 && (n.length > 0 || key == "mil"):
			total, section = total+max(section, 1)*scale, 0
			n = number{total, scale, at + len(word)}
		case !joins:
			return n
		}
		at += len(word)
		if !strings.HasPrefix(text[at:], " ") {
			return n
		}
		at++
	}
}

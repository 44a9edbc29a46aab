// Package numeral reads the ways in which acts write numbers: Chinese and Roman
// numerals, and Spanish and Russian words.
package numeral

import (
	"strconv"
	"strings"

	"github.com/actalib/acta/lang/tokens"
)

// ChineseCharacters are those that Chinese reads, with the digits of both widths.
const ChineseCharacters = "〇○零一二两三四五六七八九十百千0123456789０１２３４５６７８９"

// maxDigits is more than any provision's or year's number has.
const maxDigits = 6

var (
	chineseDigits = map[rune]int{'〇': 0, '○': 0, '零': 0, '一': 1, '二': 2, '两': 2, '三': 3, '四': 4, '五': 5, '六': 6, '七': 7, '八': 8, '九': 9}
	chineseUnits  = map[rune]int{'十': 10, '百': 100, '千': 1000}
)

// Chinese reads 一千零四十三, 一九九八 or 1043.
func Chinese(text string) (n int, ok bool) {
	digits, length := 0, 0
	for _, r := range text {
		digit, isDigit := chineseDigits[r]
		if folded := tokens.Fold(r); '0' <= folded && folded <= '9' {
			digit, isDigit = int(folded-'0'), true
		}
		switch unit := chineseUnits[r]; {
		case isDigit && length < maxDigits:
			digits = 10*digits + digit
			length++
		case unit > 0:
			n += max(digits, 1) * unit
			digits, length = 0, 0
		default:
			return 0, false
		}
	}
	return n + digits, text != ""
}

var romanDigits = map[rune]int{'I': 1, 'V': 5, 'X': 10, 'L': 50, 'C': 100}

// Roman reads a numeral in capitals, up to CCCXCIX.
func Roman(text string) (n int, ok bool) {
	previous := 0
	for _, r := range text {
		value := romanDigits[r]
		if value == 0 {
			return 0, false
		}
		n += value
		if previous < value {
			n -= 2 * previous
		}
		previous = value
	}
	return n, n > 0
}

// wordValues holds folded words. Spanish ordinals stand without their last vowel, and Russian ones without their ending.
var wordValues = tableOf(
	"1 uno primer перв", "2 dos segund втор", "3 tres tercer трет", "4 cuatro cuart четверт", "5 cinco quint пят",
	"6 seis sext шест", "7 siete septim setim седьм", "8 ocho octav ctav восьм", "9 nueve noven non девят", "10 diez decim десят",
	"11 once undecim", "12 doce duodecim", "13 trece", "14 catorce", "15 quince",
	"20 veinte vigesim", "30 treinta trigesim", "40 cuarenta cuadragesim", "50 cincuenta quincuagesim",
	"60 sesenta sexagesim", "70 setenta septuagesim", "80 ochenta octogesim", "90 noventa nonagesim",
	"100 cien ciento centesim", "200 doscientos", "300 trescientos", "400 cuatrocientos", "500 quinientos",
	"600 seiscientos", "700 setecientos", "800 ochocientos", "900 novecientos", "1000 mil",
)

// tens are the first halves of words such as dieciséis and decimotercera.
var tens = tableOf("10 dieci decimo decima", "20 veinti vigesimo vigesima", "30 trigesimo trigesima", "40 cuadragesimo cuadragesima")

func tableOf(rows ...string) map[string]int {
	table := map[string]int{}
	for _, row := range rows {
		words := strings.Fields(row)
		value, _ := strconv.Atoi(words[0]) // the rows are written above
		for _, word := range words[1:] {
			table[word] = value
		}
	}
	return table
}

// Word reads one Spanish or Russian number word, cardinal or ordinal, in any case and gender.
func Word(word string) (n int, ok bool) {
	word = strings.Map(tokens.Fold, word)
	n = simpleWord(word)
	if n > 0 {
		return n, true
	}
	for start, value := range tens {
		rest, found := strings.CutPrefix(word, start)
		if unit := simpleWord(rest); found && 0 < unit && unit < 10 {
			return value + unit, true
		}
	}
	return 0, false
}

func simpleWord(word string) int {
	for _, ending := range []string{"", "o", "a", "ая", "ья", "ыи", "ый", "ои", "ой", "ии", "ий"} {
		stem, found := strings.CutSuffix(word, ending)
		if value := wordValues[stem]; found && value > 0 {
			return value
		}
	}
	return 0
}

// Words reads the number words that a text begins with, as in "treinta y dos", and returns their length in bytes.
func Words(text string) (n, length int) {
	last := 0
	for at := 0; at < len(text); {
		end := len(text)
		if i := strings.IndexAny(text[at:], " .,:;-–—)"); i >= 0 {
			end = at + i
		}
		word := text[at:end]
		value, ok := Word(word)
		addsToRound := value < last && last%10 == 0 // treinta y dos
		switch {
		case ok && (n == 0 || addsToRound):
			n, last, length = n+value, value, end
		case word != "y" || n == 0:
			return n, length
		}
		if end == len(text) || text[end] != ' ' {
			break
		}
		at = end + 1
	}
	return n, length
}

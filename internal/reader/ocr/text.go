package ocr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// modelsFor returns those of the models whose script most of the text is in,
// or none if there is too little text to tell.
func modelsFor(text string, models []string) []string {
	var han, cyrillic, latin int
	for _, c := range text {
		switch {
		case unicode.Is(unicode.Han, c):
			han += 3 // a character says as much as several letters
		case unicode.Is(unicode.Cyrillic, c):
			cyrillic++
		case unicode.IsLetter(c):
			latin++
		}
	}
	fitting := []string{"spa", "eng"}
	switch most := max(han, cyrillic, latin); {
	case most < 60:
		return nil
	case most == han:
		fitting = []string{"chi_sim"}
	case most == cyrillic:
		fitting = []string{"rus"}
	}
	return slices.DeleteFunc(fitting, func(model string) bool { return !slices.Contains(models, model) })
}

func isWide(c rune) bool { return c >= 0x2E80 }

// appendWord adds a space only where the script has them; Tesseract puts them everywhere.
func appendWord(line, word string) string {
	last, _ := utf8.DecodeLastRuneInString(line)
	first, _ := utf8.DecodeRuneInString(word)
	if line == "" || isWide(last) || isWide(first) {
		return line + word
	}
	return line + " " + word
}

func width(line string) (columns int) {
	for _, c := range line {
		columns++
		if isWide(c) {
			columns++
		}
	}
	return columns
}

// paragraphs joins each nearly full line that ends no sentence to the next.
// Tesseract's own paragraphs break at every line of widely spaced text.
func paragraphs(text string) string {
	var lines []string
	widest := 0
	for raw := range strings.Lines(text) {
		line := ""
		for word := range strings.FieldsSeq(raw) {
			line = appendWord(line, word)
		}
		if line != "" {
			lines, widest = append(lines, line), max(widest, width(line))
		}
	}
	var out []string
	open := false
	for _, line := range lines {
		first, _ := utf8.DecodeRuneInString(line)
		last, _ := utf8.DecodeLastRuneInString(line)
		if !open {
			out = append(out, "")
		}
		paragraph := &out[len(out)-1]
		if stem, ok := strings.CutSuffix(*paragraph, "-"); ok && unicode.IsLower(first) {
			*paragraph = stem + line
		} else {
			*paragraph = appendWord(*paragraph, line)
		}
		open = width(line) > max(30, widest*3/4) && !strings.ContainsRune(".。!！?？:：;；", last)
	}
	return strings.Join(out, "\n")
}

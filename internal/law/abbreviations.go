package law

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/lang/tokens"
)

//go:embed abbreviations.txt
var abbreviationLines string

// abbreviations holds rows of a title's key and its short names.
var abbreviations = sync.OnceValue(func() (rows [][]string) {
	for line := range strings.Lines(abbreviationLines) {
		if !strings.HasPrefix(line, "#") {
			row := strings.Split(strings.TrimSpace(line), " | ")
			row[0] = tokens.Key(row[0])
			rows = append(rows, row)
		}
	}
	return rows
})

var (
	// codePart matches the "(часть первая)" of a code that was adopted in parts.
	codePart = pattern.New(`(?i)[.\s(]+часть \p{L}+\)?$`)
	// aboutAnother matches a title that ends in another act's.
	aboutAnother = pattern.New(`(?i)modifica|reforma|desarroll|reglamento|внесении|введении|[《〈]`)
)

func abbreviationsOf(title string) []string {
	key := tokens.Key(codePart.ReplaceAllString(title, ""))
	for _, row := range abbreviations() {
		rest, found := strings.CutSuffix(key, row[0])
		isOtherChinese := strings.ContainsFunc(rest, tokens.IsHan) && rest != "中华人民共和国"
		if found && !isOtherChinese && !aboutAnother.MatchString(title) {
			names := append([]string{}, row[1:]...)
			if short, _, isRussian := strings.Cut(title, " Российской Федерации"); isRussian && strings.HasSuffix(short, "кодекс") {
				names = append(names, short)
			}
			return names
		}
	}
	return nil
}

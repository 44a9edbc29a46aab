package refine

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
)

var (
	bracketedYear = pattern.New(`[\[【(﹝〔]\s*(\d{4})\s*[\]】)﹞〕]`)
	chineseNumber = pattern.New(`\p{Han}`)
)

// normalise gives numbers and dates one spelling.
func normalise(w *work) (did []string) {
	set := func(name, value string) {
		field := w.Doc.Field(name)
		if *field != value {
			did = append(did, fmt.Sprintf("%s %q became %q", name, *field, value))
			*field = value
		}
	}
	set("number", normalNumber(w.Doc.Number))
	for _, name := range []string{"date", "issued"} {
		if day, ok := fields.Date(*w.Doc.Field(name)); ok {
			set(name, day)
		}
	}
	return did
}

func normalNumber(number string) string {
	words := strings.Fields(width.Fold.String(number))
	if chineseNumber.MatchString(number) {
		return bracketedYear.ReplaceAllString(strings.Join(words, ""), "〔$1〕")
	}
	return strings.Join(words, " ")
}

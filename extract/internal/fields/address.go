package fields

import (
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
)

// DateInURL returns the date that an address holds, or "": 2026/03/05, 2026-03/05, 20260305.
func DateInURL(address string) string {
	for i := 0; i+len("20260305") <= len(address); i++ {
		century := address[i : i+2]
		insideNumber := i > 0 && lexicon.IsDigit(address[i-1])
		if insideNumber || century != "19" && century != "20" {
			continue
		}
		if date, ok := Date(leadingFigures(address[i:])); ok {
			return date
		}
	}
	return ""
}

// leadingFigures returns the date that a part of an address may start with, in a form that Date reads.
func leadingFigures(part string) string {
	const compact = len("20260305")
	part = part[:min(len(part), len("2026/03/05/"))]
	rest := strings.TrimLeft(part, "0123456789-/_.")
	figures := strings.FieldsFunc(strings.TrimSuffix(part, rest), func(r rune) bool { return r < '0' || r > '9' })
	switch {
	case len(figures[0]) == compact:
		return figures[0]
	case len(figures) >= 2 && len(figures[0])+len(figures[1]) == compact:
		return figures[0] + figures[1]
	case len(figures) >= 3 && len(figures[0]) == 4:
		return strings.Join(figures[:3], "-")
	}
	return ""
}

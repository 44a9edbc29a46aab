package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
)

func printJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printLine prints one line. Control characters are dropped, so that a page's text cannot command the terminal.
func printLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

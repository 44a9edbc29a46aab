package record

import (
	"strings"
	"unicode/utf8"
)

// Markup turns a text into Markdown with the headings, lists, tables and links of its page,
// without holding the text again. It takes the place of the text's line breaks and tabs.
type Markup []Insertion

// Insertion is what Markdown puts into a text.
type Insertion struct {
	// After counts the text's bytes since the insertion before, without line breaks and tabs.
	After int    `json:"n"`
	Signs string `json:"s"`
}

var withoutBreaks = strings.NewReplacer("\n", "", "\t", "")

// MarkupOf returns what Markdown adds to a text. It is nil when that is nothing but
// paragraphs, and when the Markdown does not hold the whole text.
func MarkupOf(text, markdown string) Markup {
	if !utf8.ValidString(markdown) {
		return nil
	}
	var markup Markup
	isPlain := true
	for rest := withoutBreaks.Replace(text); markdown != "" || rest != ""; {
		shared := sharedStart(rest, markdown)
		rest, markdown = rest[shared:], markdown[shared:]
		added := len(markdown)
		if next, _ := utf8.DecodeRuneInString(rest); rest != "" {
			added = strings.IndexRune(markdown, next)
		}
		if added < 0 || shared+added == 0 {
			return nil
		}
		signs := strings.Clone(markdown[:added])
		markup = append(markup, Insertion{shared, signs})
		isPlain = isPlain && strings.Trim(signs, "\n\\") == ""
		markdown = markdown[added:]
	}
	if isPlain {
		return nil
	}
	return markup
}

// sharedStart returns the length of the whole characters with which two texts both begin.
func sharedStart(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}

// Apply returns the Markdown of the text that the markup was made for. It is empty when there is no markup, or it does not fit.
func (m Markup) Apply(text string) string {
	if m == nil {
		return ""
	}
	rest := withoutBreaks.Replace(text)
	var markdown strings.Builder
	for _, insertion := range m {
		if insertion.After > len(rest) {
			return ""
		}
		markdown.WriteString(rest[:insertion.After])
		markdown.WriteString(insertion.Signs)
		rest = rest[insertion.After:]
	}
	if rest != "" {
		return ""
	}
	return markdown.String()
}

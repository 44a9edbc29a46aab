package importer

import (
	"html"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

var (
	// opensMarkup and closesElement match a text that is HTML from its first character.
	opensMarkup   = pattern.New(`(?i)^<(?:!doctype html|!--|(?:html|body|div|p|h[1-6]|span|font|strong|b|em|a|img|br|center|section|article|table|ul|ol|blockquote|figure|style)[\s/>])`)
	closesElement = pattern.New(`(?i)</[a-z][a-z0-9]*>|<br\s*/?>|.<p[\s>]`)
	// breaksAfterSentence matches a tag where a line would end. A text about HTML has its tags within sentences.
	breaksAfterSentence = pattern.New(`(?i)[。；！？.;!?]\s*<(?:br\s*/?|/p|/div|/li)>|</p>\s*<p[\s>]|<br\s*/?>\s*<br`)
	breaksLine          = pattern.New(`(?i)<(?:p|br|div|tr)[\s/>]`)
)

func isMarkup(text string) bool {
	if !strings.Contains(text, "<") {
		return false
	}
	return opensMarkup.MatchString(text) && closesElement.MatchString(text) || breaksAfterSentence.MatchString(text)
}

// withoutMarkup returns what a browser shows of a text that a content management system has exported as HTML,
// which some escape once more. Any other text is returned as it is.
func withoutMarkup(text string) (string, error) {
	markup := text
	if strings.HasPrefix(text, "&lt;") {
		markup = html.UnescapeString(text)
	}
	if !isMarkup(markup) {
		return text, nil
	}
	if !breaksLine.MatchString(markup) { // WordPress keeps paragraphs as lines
		markup = strings.ReplaceAll(markup, "\n", "<br>")
	}
	page, err := engine.ParsePage([]byte(markup), "", "text/html; charset=utf-8")
	if err != nil {
		return "", err
	}
	keep := make([]bool, len(page.Blocks))
	for i := range keep {
		keep[i] = true
	}
	return engine.BlocksText(page, keep), nil
}

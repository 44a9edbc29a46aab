package engine

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/extract/internal/fields"
)

// PagesField names the field that holds an act's pages in its issue, as "3" or "3-5".
const PagesField = "pages"

// ActURL returns the address of an issue's act, counted from 1. The first has the issue's own.
func ActURL(issue string, number int) string {
	if number == 1 {
		return issue
	}
	return fmt.Sprintf("%s#act-%d", issue, number)
}

// readActs returns the acts of a gazette's issue, or nil for any other file.
// The issue loses the number, issuer and date of issue that its first act gave it.
func (e *Extractor) readActs(issue *document.Document, content *files.Content) []document.Document {
	if content.IsArchive {
		return nil
	}
	var acts []document.Document
	for i, found := range fields.SplitActs(content.Text) {
		act := e.ExtractText("", strings.TrimSpace(found.In(content.Text)))
		act.URL, act.MediaType = ActURL(issue.URL, i+1), issue.MediaType
		if found.Issuer != "" && found.Issuer != act.Issuer && fields.IsFormalTitle(act.Title) {
			act.Issuer = found.Issuer
			act.Explain("issuer", document.Evidence{Method: "heading in the gazette", Confidence: 0.8})
		}
		if act.Date == "" && issue.Date != "" {
			act.Date = issue.Date
			act.Explain("date", issue.Evidence["date"])
		}
		if pages := pagesOf(found.Span, content.Pages); pages != "" {
			act.Fields = map[string][]string{PagesField: {pages}}
		}
		acts = append(acts, act)
	}
	if acts != nil {
		issue.Number, issue.Issuer, issue.Issued, issue.Validity = "", "", "", nil
		for _, field := range []string{"number", "issuer", "issued", "validity"} {
			delete(issue.Evidence, field)
		}
	}
	return acts
}

// pagesOf returns the first and last of the pages that show a part of a file's text, or "".
func pagesOf(part fields.Span, pages []files.Page) string {
	first, last := 0, 0
	for i, page := range pages {
		if page.End <= part.Start || page.Start >= part.End {
			continue
		}
		if first == 0 {
			first = i + 1
		}
		last = i + 1
	}
	switch first {
	case 0:
		return ""
	case last:
		return strconv.Itoa(first)
	}
	return fmt.Sprintf("%d-%d", first, last)
}

package web

import (
	"bytes"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

var functions = template.FuncMap{
	"has":          slices.Contains[[]string],
	"byCause":      byCause,
	"isWeb":        app.IsWebAddress,
	"isLink":       isLink,
	"host":         hostOf,
	"percent":      func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"passageLink":  passageLink,
	"withoutLabel": func(p app.Passage) string { return strings.TrimSpace(strings.TrimPrefix(p.Text, p.Label)) },
	"inc":          func(n int) int { return n + 1 },
	"fields":       strings.Fields,
	"cite":         func(d *document.Document) string { return app.Cite(d, "") },
	"trimPrefix":   strings.TrimPrefix,
	"join":         strings.Join,
	"excerpt": func(runes int, text string) string {
		if cut := []rune(text); len(cut) > runes {
			return string(cut[:runes]) + "…"
		}
		return text
	},
}

// passageLink returns the address that opens a document at a provision, if one is given.
func passageLink(id, provision string) string {
	if provision == "" {
		return "/documents/" + id
	}
	return (&url.URL{Path: "/documents/" + id, RawQuery: "at=" + url.QueryEscape(provision), Fragment: provision}).String()
}

func (v *visit) highlighter() app.Highlighter {
	return v.s.lib.Highlighter(v.Param("q"))
}

// Mark escapes a text and marks the words searched for.
func (v *visit) Mark(text string) template.HTML {
	var out strings.Builder
	mark(&out, v.highlighter(), text)
	return template.HTML(out.String())
}

// Matches reports whether a text has the words searched for.
func (v *visit) Matches(text string) bool { return v.highlighter().Finds(text) }

func mark(out *strings.Builder, highlighter app.Highlighter, text string) {
	done := 0
	for m := range highlighter.Marks(text) {
		fmt.Fprintf(out, "%s<mark>%s</mark>", html.EscapeString(text[done:m.Start]), html.EscapeString(text[m.Start:m.End]))
		done = m.End
	}
	out.WriteString(html.EscapeString(text[done:]))
}

// The renderer drops raw HTML and links with dangerous schemes.
var markdown = sync.OnceValue(func() goldmark.Markdown { return goldmark.New(goldmark.WithExtensions(extension.Table)) })

// structured renders a document's Markdown, with the words searched for marked.
func (v *visit) structured(source string) (template.HTML, error) {
	var rendered bytes.Buffer
	if err := markdown().Convert([]byte(source), &rendered); err != nil {
		return "", err
	}
	var out strings.Builder
	highlighter := v.highlighter()
	for tokens := html.NewTokenizer(&rendered); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return template.HTML(out.String()), nil
		case html.TextToken:
			mark(&out, highlighter, string(tokens.Text()))
		default:
			if !bytes.HasPrefix(tokens.Raw(), []byte("<img")) { // loading it would tell its site who reads what
				out.Write(tokens.Raw())
			}
		}
	}
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// isLink tells a page's address from the name of a file that was sent.
func isLink(place string) bool {
	return strings.HasPrefix(place, "http://") || strings.HasPrefix(place, "https://")
}

package search

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		`ayudas "al alquiler" -joven`: "{[[ayudas] [al alquiler]] [joven]}",
		"养老 OR 医疗 | 教育，补贴":            "{[[养老 医疗 教育] [补贴]] []}",
		`«уход за» -“a b” AND "open`:  "{[[уход за] [open]] [a b]}",
		`OR - "" covid-19 OR`:         "{[[covid-19]] []}",
	} {
		got, err := parse(text)
		shown := regexp.MustCompile(`\{([^{}]*) (?:true|false)\}`).ReplaceAllString(fmt.Sprint(got), "$1")
		if err != nil || shown != want {
			t.Errorf("parse(%q) = %v, %v", text, got, err)
		}
	}
}

func TestSnippetShowsThePassageWithMostWords(t *testing.T) {
	filler := strings.Repeat("Otra cosa distinta. ", 60)
	d := &record.Published{Doc: document.Document{Text: "Una ayuda. " + filler + "Las AYUDAS para jóvenes suben. " + filler}}
	if snippet := New(nil, nil, nil).Highlighter("ayuda joven").Hit(d).Snippet; !strings.Contains(snippet, "AYUDAS para jóvenes") || len(snippet) > snippetBytes+6 {
		t.Error(snippet)
	}
}

func FuzzSnippet(f *testing.F) {
	f.Add(`养老 "a b" -c`, "关于養老 a, B。")
	f.Fuzz(func(t *testing.T, query, text string) {
		highlighter, end := New(nil, nil, nil).Highlighter(query), 0
		for mark := range highlighter.Marks(text) {
			if mark.Start < end || mark.End <= mark.Start || mark.End > len(text) {
				t.Fatalf("%+v after %d", mark, end)
			}
			end = mark.End
		}
		if snippet := highlighter.Hit(&record.Published{Doc: document.Document{Text: text}}).Snippet; !utf8.ValidString(snippet) {
			t.Errorf("%q", snippet)
		}
	})
}

package page_test

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/internal/corpus"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/internal/testenv"
)

// TestRealPagesReadAsWithTheStandardParser allows a few to differ, since long noscript elements count as content here.
func TestRealPagesReadAsWithTheStandardParser(t *testing.T) {
	pages, differing := 0, 0
	for _, name := range []string{"gov-zh", "portals-es-ru", "lists", "daniel"} {
		rows, err := corpus.Read(testenv.Corpus(t, name))
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			in, err := row.Load()
			if err != nil {
				t.Fatal(err)
			}
			standard, err := html.Parse(bytes.NewReader(in.Body))
			if err != nil || !utf8.Valid(in.Body) {
				continue
			}
			own, err := page.Parse(in.Body, "", "")
			if err != nil {
				t.Fatal(err)
			}
			if pages++; lexicon.Fold(own.Text) != lexicon.Fold(page.FromTree(standard, "").Text) {
				differing++
				t.Log(name, row.ID, len(own.Text), len(page.FromTree(standard, "").Text))
			}
		}
	}
	if t.Logf("%d of %d pages differ in text", differing, pages); differing*50 > pages {
		t.Fail()
	}
}

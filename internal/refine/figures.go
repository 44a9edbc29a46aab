package refine

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/refine/copies"
)

// figure is a number, or a token that has a digit.
var figure = pattern.New(`[0-9A-Za-z]*[0-9][0-9A-Za-z]*(?:[.,:-][0-9]+)*`)

// ChangedFigures compares two readings of a page. If they differ in nothing but figures, it returns the places of those,
// counted from the first. Lines that say they are a tally or the weather are left out.
func ChangedFigures(before, after *document.Document) (places []int, isInFigures bool) {
	wordsBefore, figuresBefore := splitFigures(*before)
	wordsAfter, figuresAfter := splitFigures(*after)
	if wordsBefore != wordsAfter || len(figuresBefore) != len(figuresAfter) {
		return nil, false
	}
	for i := range figuresBefore {
		if figuresBefore[i] != figuresAfter[i] {
			places = append(places, i)
		}
	}
	return places, true
}

// WordsOf identifies a document by all that ChangedFigures does not take for a figure.
func WordsOf(d *document.Document) ident.Key {
	words, _ := splitFigures(*d)
	return ident.Key(words)
}

// splitFigures returns the checksum of a document without the figures of its text and its table, and those.
func splitFigures(d document.Document) (words uint32, figures []string) {
	take := func(text string) string {
		figures = append(figures, figure.FindAllString(text, -1)...)
		return figure.ReplaceAllString(text, "0")
	}
	d.Text = take(strings.Join(slices.DeleteFunc(strings.Split(d.Text, "\n"), copies.IsWidget), "\n"))
	d.Attributes = slices.DeleteFunc(slices.Clone(d.Attributes), func(a document.Attribute) bool {
		return !isCompared(a) || copies.IsWidget(a.Name+" "+a.Value)
	})
	for i := range d.Attributes {
		d.Attributes[i].Value = take(d.Attributes[i].Value)
	}
	return Checksum(&d), figures
}

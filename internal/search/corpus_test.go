package search_test

import (
	"compress/gzip"
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/internal/tokenize"
)

// realDocuments returns some laws in each language, with pieces of their texts as attachments and attributes too.
func realDocuments(t *testing.T) []document.Document {
	const each, longest = 12, 12_000
	var documents []document.Document
	for _, set := range []string{"laws", "law-zh", "law-es", "law-ru"} {
		file := must(os.Open(testenv.Shared(t, "corpora", set, "documents.jsonl.gz")))
		defer file.Close()
		rows := json.NewDecoder(must(gzip.NewReader(file)))
		for range each {
			var row struct{ Title, Text string }
			if err := rows.Decode(&row); err != nil {
				t.Fatal(err)
			}
			lines := strings.Split(strings.ToValidUTF8(row.Text[:min(len(row.Text), longest)], ""), "\n")
			half := len(lines) / 2
			documents = append(documents, document.Document{
				Title: row.Title, Text: strings.Join(lines[:half], "\n"),
				Attributes:  []document.Attribute{{Name: "note", Value: lines[half]}},
				Attachments: []document.Attachment{{Text: strings.Join(lines[half+1:], "\n")}},
			})
		}
	}
	return documents
}

func TestAnyStretchOfARealDocumentFindsIt(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		documents := realDocuments(t)
		s.put(documents...)
		textsOf := func(d document.Document) []string {
			return []string{d.Title, d.Text, d.Attributes[0].Value, d.Attachments[0].Text}
		}
		spaced := func(text string) string { return " " + strings.Join(tokenize.Terms(text), " ") + " " }
		var scanned []string
		for _, d := range documents {
			scanned = append(scanned, spaced(d.Title)+spaced(d.Text)+spaced("note: "+d.Attributes[0].Value)+spaced(d.Attachments[0].Text))
		}
		random := rand.New(rand.NewPCG(3, 4))
		for range 300 {
			own := random.IntN(len(documents))
			stretch := randomStretch(random, textsOf(documents[own])[random.IntN(4)])
			if stretch == "" || strings.Contains(stretch, "」") {
				continue
			}
			// A search box turns a pasted line break into a space.
			typed := strings.ReplaceAll(stretch, "\n", " ")
			var found []int
			for _, listing := range must(s.List(t.Context(), search.Query{Text: "「" + typed + "」"})) {
				found = append(found, int(listing.PublicID)-1)
			}
			var want []int
			for i, text := range scanned {
				if strings.Contains(text, spaced(stretch)) {
					want = append(want, i)
				}
			}
			// A space between Chinese characters also stands for punctuation, and a number also finds its document.
			isPlain := !strings.ContainsAny(typed, " \u3000\u2002\u2003\u00a0") || !tokenize.IsHan(typed)
			if !slices.Contains(found, own) || isPlain && !slices.Equal(found, want) {
				t.Fatalf("%q of document %d finds %v, want %v", stretch, own, found, want)
			}
		}
	})
}

// randomStretch returns up to 30 terms of a text, as they are written.
func randomStretch(random *rand.Rand, text string) string {
	var places [][2]int
	var scanner tokenize.Scanner
	scanner.Reset(text)
	for scanner.Scan() {
		if scanner.End > scanner.Start {
			places = append(places, [2]int{scanner.Start, scanner.End})
		}
	}
	if len(places) == 0 {
		return ""
	}
	first := random.IntN(len(places))
	last := min(first+random.IntN(1+random.IntN(30)), len(places)-1)
	return text[places[first][0]:places[last][1]]
}

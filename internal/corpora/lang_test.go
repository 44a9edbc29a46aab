package corpora

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/refine/register"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/lang"
)

type corpusCase struct{ ID, Title, Text string }

func readCorpus(t testing.TB, set string) (path string, cases []corpusCase) {
	t.Helper()
	path = testenv.Shared(t, "corpora", set, "cases.jsonl")
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(content)); decoder.More(); {
		var c corpusCase
		if err := decoder.Decode(&c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return path, cases
}

// TestNoVillageIsFoundInUnrelatedNews links Aragón's places, among them Luna, Plan and
// Andorra, in texts that speak of none of them.
func TestNoVillageIsFoundInUnrelatedNews(t *testing.T) {
	places, err := register.Load(t.Context(), testenv.Shared(t, "corpora", "aragon", "places.csv"), "")
	if err != nil {
		t.Fatal(err)
	}
	analyzer := lang.New(lang.Options{Register: places})
	for _, set := range []string{"ner-es", "lemma-es", "sector-es"} {
		_, cases := readCorpus(t, set)
		for _, c := range cases {
			for _, entity := range analyzer.Analyze(c.Title, c.Text).Entities {
				if entity.IRI != "" {
					t.Errorf("%s: %s is linked to %s", c.ID, entity.Text, entity.IRI)
				}
			}
		}
	}
}

// TestScores fails when a score falls below the one in docs/figures.md.
func TestScores(t *testing.T) {
	analyzer := lang.New(lang.Options{Lemmas: true, NamesAsWritten: true})
	for _, c := range []struct {
		set, measure string
		floor        float64
	}{
		{"ner-es", "entities", 0.76}, {"ner-zh", "entities", 0.785}, {"ner-ru", "entities", 0.835},
		{"lemma-es", "lemmas", 0.96}, {"lemma-ru", "lemmas", 0.96},
		{"summary-ru", "summary", 0.355}, {"sector-es", "sector", 0.72},
	} {
		t.Run(c.set, func(t *testing.T) {
			path, cases := readCorpus(t, c.set)
			var lines bytes.Buffer
			for _, in := range cases {
				err := json.NewEncoder(&lines).Encode(struct {
					ID string `json:"id"`
					lang.Analysis
				}{in.ID, analyzer.Analyze(in.Title, in.Text)})
				if err != nil {
					t.Fatal(err)
				}
			}
			scores := testenv.Scores(t, path, lines.Bytes())
			if t.Logf("%.3f", scores[c.measure].F1); scores[c.measure].F1 < c.floor {
				t.Errorf("%s fell below %.3f", c.measure, c.floor)
			}
		})
	}
}

func BenchmarkAnalyze(b *testing.B) {
	places := lang.NewRegister([]lang.Entry{{IRI: "urn:zaragoza", Type: document.Place, Name: "Zaragoza"}})
	analyzer := lang.New(lang.Options{Register: places})
	for _, set := range []string{"ner-es", "ner-zh", "summary-ru"} {
		b.Run(set, func(b *testing.B) {
			_, cases := readCorpus(b, set)
			characters := 0
			for b.Loop() {
				for _, c := range cases {
					analyzer.Analyze(c.Title, c.Text)
					characters += utf8.RuneCountInString(c.Text)
				}
			}
			b.ReportMetric(float64(characters)/b.Elapsed().Seconds(), "characters/s")
		})
	}
}

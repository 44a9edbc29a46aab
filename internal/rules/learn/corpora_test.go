package learn_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/formats/manifest"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
	"github.com/actalib/acta/internal/testenv"
)

// labelled is a case of a corpus, read automatically.
type labelled struct {
	manifest.Row
	result *extraction.Result
}

// sitesOf returns a corpus's cases, site by site.
func sitesOf(t *testing.T, corpus string) (sites [][]labelled) {
	rows, err := manifest.Read(testenv.Shared(t, "corpora", corpus, "cases.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	extractor, _ := extraction.New(extract.Options{})
	last := "?"
	for _, row := range rows {
		var keys struct{ Site string }
		in, err := row.Load()
		if err != nil || json.Unmarshal(row.Line, &keys) != nil {
			t.Fatal(row.ID, err)
		}
		result, err := extractor.Extract(in)
		if err != nil {
			t.Fatal(err)
		}
		if keys.Site != last {
			sites, last = append(sites, nil), keys.Site
		}
		sites[len(sites)-1] = append(sites[len(sites)-1], labelled{row, result})
	}
	return sites
}

// exam gathers cases and answers for score.py.
type exam struct{ cases, answers bytes.Buffer }

// sit learns from some pages, through the text of a rules file, and answers for others.
func (e *exam) sit(t *testing.T, taught, asked []labelled) {
	var examples []learn.Example
	for _, page := range taught {
		fields, _ := page.Fields()
		examples = append(examples, learn.Example{Page: page.result.Tree(), Fields: fields})
	}
	learned, _ := learn.Rules(examples)
	own, err := rules.Parse("learnt", learned.String())
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range asked {
		answer := page.result.With(own, "")
		e.cases.Write(append(page.Line, '\n'))
		if err := json.NewEncoder(&e.answers).Encode(document.Document{ID: page.ID, Title: answer.Title, Fields: answer.Fields, Items: answer.Items}); err != nil {
			t.Fatal(err)
		}
	}
}

func (e *exam) scores(t *testing.T) map[string]testenv.Score {
	cases := filepath.Join(t.TempDir(), "cases.jsonl")
	if err := os.WriteFile(cases, e.cases.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return testenv.Scores(t, cases, e.answers.Bytes())
}

func atLeast(t *testing.T, what string, got, floor float64) {
	t.Helper()
	if t.Logf("%s: %.3f", what, got); got < floor {
		t.Errorf("%s has dropped below %.2f", what, floor)
	}
}

func TestScoresOnSWDE(t *testing.T) {
	sites := sitesOf(t, "swde")
	for pages, floor := range map[int]float64{1: 0.95, 3: 0.98} {
		const rounds = 3
		mean := 0.0
		for round := range rounds {
			var e exam
			for _, site := range sites {
				e.sit(t, site[3*round:3*round+pages], slices.Concat(site[:3*round], site[3*round+pages:]))
			}
			mean += e.scores(t)["fields"].F1 / rounds
		}
		atLeast(t, fmt.Sprintf("fields F1 from %d pages", pages), mean, floor)
	}
}

func TestScoresAfterRedesigns(t *testing.T) {
	var e exam
	for _, layouts := range sitesOf(t, "redesign") {
		for i := range layouts[1:] {
			e.sit(t, layouts[i:i+1], layouts[i+1:i+2])
		}
	}
	scores := e.scores(t)
	atLeast(t, "fields precision", scores["fields"].Precision, 0.94)
	atLeast(t, "fields recall", scores["fields"].Recall, 0.92)
	atLeast(t, "title accuracy", scores["title"].F1, 0.89)
}

func TestScoresOnFeeds(t *testing.T) {
	var e exam
	e.sit(t, nil, slices.Concat(sitesOf(t, "feeds")...))
	scores := e.scores(t)
	atLeast(t, "items F1", scores["items"].F1, 0.99)
	atLeast(t, "item dates", scores["item_dates"].F1, 0.99)
}

package corpora

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/formats/manifest"
	"github.com/actalib/acta/internal/testenv"
)

// floors stand just below today's F1. The models were fitted to these pages,
// so they guard against breakage; docs/figures.md has the cross-validated scores.
var floors = map[string]map[string]float64{
	"gov-zh":        {"snippets": 0.99, "title": 0.97, "date": 0.97, "number": 0.97, "attributes": 0.97, "page_type": 0.97, "issued": 0.93, "issuer": 0.94, "attachments": 0.95, "kind": 0.94},
	"portals-es-ru": {"snippets": 0.975, "title": 0.96, "date": 0.94, "items": 0.97},
	"lists":         {"items": 0.97, "item_dates": 0.96, "next": 0.97},
	"aeb":           {"text": 0.98},
	"daniel":        {"text": 0.955, "title": 0.97},
	"trafilatura":   {"snippets": 0.955, "title": 0.92, "date": 0.9, "author": 0.7},
	"wcxb":          {"text": 0.87, "author": 0.67},
	"htmldate":      {"date": 0.925},
	"swde":          {"attributes": 0.9},
	"acts":          {"title": 0.97, "number": 0.94, "issuer": 0.95, "date": 0.94, "issued": 0.97},
}

func TestScoresHold(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 2,000 pages")
	}
	for corpus, measures := range floors {
		t.Run(corpus, func(t *testing.T) {
			t.Parallel()
			cases := testenv.Shared(t, "corpora", corpus, "cases.jsonl")
			scores := testenv.Scores(t, cases, extractAll(t, cases))
			for measure, floor := range measures {
				if got := scores[measure].F1; got < floor {
					t.Errorf("%s fell to %.3f, below %.3f", measure, got, floor)
				}
			}
		})
	}
}

func extractAll(t *testing.T, cases string) []byte {
	rows, err := manifest.Read(cases)
	if err != nil {
		t.Fatal(err)
	}
	extractor, _ := extract.New(extract.Options{})
	var lines bytes.Buffer
	for _, row := range rows {
		in, err := row.Load()
		if err != nil {
			t.Fatal(err)
		}
		result, err := extractor.Extract(in)
		if err != nil {
			t.Fatal(err)
		}
		result.ID = row.ID
		if err := json.NewEncoder(&lines).Encode(result.Document); err != nil {
			t.Fatal(err)
		}
	}
	return lines.Bytes()
}

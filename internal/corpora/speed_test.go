package corpora

import (
	"testing"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/formats/manifest"
	"github.com/actalib/acta/internal/testenv"
)

// BenchmarkExtract reads every second real page of the corpora.
func BenchmarkExtract(b *testing.B) {
	var inputs []extract.Input
	for _, corpus := range []string{"gov-zh", "portals-es-ru", "aeb", "daniel", "trafilatura", "wcxb"} {
		rows, err := manifest.Read(testenv.Shared(b, "corpora", corpus, "cases.jsonl"))
		if err != nil {
			b.Fatal(err)
		}
		for i := 0; i < len(rows); i += 2 {
			in, err := rows[i].Load()
			if err != nil {
				b.Fatal(err)
			}
			inputs = append(inputs, in)
		}
	}
	extractor, _ := extract.New(extract.Options{})
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := extractor.Extract(inputs[i%len(inputs)]); err != nil {
			b.Fatal(err)
		}
	}
}

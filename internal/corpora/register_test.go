package corpora

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/formats/table"
	"github.com/actalib/acta/internal/refine/register"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/lang"
)

func TestMostOfARealRegisterIsLinked(t *testing.T) {
	path := testenv.Shared(t, "corpora", "aragon", "places.csv")
	places, err := register.Load(t.Context(), path, "")
	if err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	analyzer := lang.New(lang.Options{Register: places})
	for sentence, floor := range map[string]int{"El Ayuntamiento de %s abre el plazo.": 725, "Las obras en %s empiezan el lunes.": 700} {
		linked := 0
		for row, err := range table.Read(bufio.NewReader(bytes.NewReader(content)), table.Column{"iri"}) {
			if err != nil {
				t.Fatal(err)
			}
			name, _, _ := strings.Cut(row.Get(table.Column{"name"}), "/")
			if row.Get(table.Column{"kind"}) != "municipio" {
				continue
			}
			for _, e := range analyzer.Analyze("", fmt.Sprintf(sentence, name)).Entities {
				if e.IRI == row.Get(table.Column{"iri"}) {
					linked++
				} else if e.IRI != "" {
					t.Errorf("%s is linked to %s", name, e.IRI)
				}
			}
		}
		if t.Logf("%q: %d", sentence, linked); linked < floor {
			t.Errorf("fewer than %d municipalities are linked", floor)
		}
	}
}

package store

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/RoaringBitmap/roaring/v2"
	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/internal/testenv/property"
	"github.com/actalib/acta/internal/tokenize"
)

func TestBothDatabasesMatchTheSameDocuments(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	text := func(least, most int) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"甲", "乙", "丙", "𠮷", "、", " 1 ", " 11 ", " ley "}), least, most), func(pieces []string) string { return strings.Join(pieces, "") })
	}
	var stores []*Store
	for _, location := range []string{server.Database(t), t.TempDir()} {
		s, err := Open(t.Context(), location, true)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		stores = append(stores, s)
		err = s.Write(t.Context(), func(ctx context.Context, tx *Tx) (err error) {
			for i := 0; err == nil && i < 200; i++ {
				// The filler moves each text across the edge of a passage.
				d := document.Document{ID: fmt.Sprint(i), Title: text(0, 4).Example(i), Text: strings.Repeat("丁", passageBytes/3-i%40) + text(20, 40).Example(i)}
				err = tx.Publish(ctx, &record.Published{Doc: d}, nil, nil)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	property.Check(t, func(t *rapid.T) {
		var phrase []string
		for term := range tokenize.Terms(text(1, 5).Draw(t, "query")) {
			phrase = append(phrase, term.Text)
		}
		if phrase == nil {
			return
		}
		search := Search{Phrase: phrase, TitleOnly: rapid.Bool().Draw(t, "title only")}
		postgres, err := stores[0].Match(context.Background(), search)
		sqlite, otherErr := stores[1].Match(context.Background(), search)
		if err != nil || otherErr != nil || !postgres.Equals(sqlite) {
			t.Fatalf("%q: %v (%v) and %v (%v)", phrase, postgres, err, sqlite, otherErr)
		}
		search.Among = rapid.SliceOfN(rapid.Uint32Range(1, 200), 1, 50).Draw(t, "among")
		wanted := roaring.And(sqlite, roaring.BitmapOf(search.Among...))
		for _, s := range stores {
			found, err := s.Match(context.Background(), search)
			if err != nil || !roaring.AndNot(wanted, found).IsEmpty() || !roaring.AndNot(found, sqlite).IsEmpty() {
				t.Fatalf("%s finds %v (%v) for %+v, of %v", s.dialect.name(), found, err, search, sqlite)
			}
		}
	})
}

package embedded

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

// The segments are large enough to list their common phrases, and have more names than a facet shows.
func TestTotalsAndFacetsEqualThoseOfAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"人民", "政府", "人民政府", "行政", "主管部门", "规定", "有关", "关", "民", "，", "古树", "名木"}
	text := func(length int) string {
		var text strings.Builder
		for range length {
			text.WriteString(words[min(random.IntN(len(words)), random.IntN(len(words)))])
		}
		return text.String()
	}
	engine := New(t.TempDir())
	defer engine.Close()
	entries := make([]index.Entry, 3*(sampleDocuments+70))
	for i := range entries {
		entries[i] = index.Entry{Row: uint32(i), Title: text(2), Texts: []index.Text{{Text: text(20)}, {Text: text(2)}}}
		for _, name := range []int{random.IntN(10), 10 + random.IntN(1+i/5), 1000 + random.IntN(300)} {
			entries[i].Tags = append(entries[i].Tags, index.Tag{Facet: index.Entity, Value: fmt.Sprint(name)})
		}
	}
	for batch := range slices.Chunk(entries, len(entries)/3) {
		w, err := engine.Write(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if err := cmp.Or(w.Put(t.Context(), batch, []uint32{0}), w.Commit(t.Context(), index.Position{}), w.Close()); err != nil {
			t.Fatal(err)
		}
	}
	if _, common := engine.parts[0].commonRow(tokenize.Terms("人民政府")); !common {
		t.Error("the commonest phrase is not listed")
	}

	for range 150 {
		phrase := index.Phrase{Terms: tokenize.Terms(text(1+random.IntN(3)) + "民"), InTitle: random.IntN(4) == 0}
		total, names := scan(entries[1:], phrase)
		page, err := engine.Search(t.Context(), index.Request{Match: phrase, Facets: []index.Facet{index.Entity}})
		if err != nil || page.Total != total || !slices.Equal(page.Facets[index.Entity], names) {
			t.Fatalf("%v finds %+v, %v; want %d with %v", phrase, page, err, total, names)
		}
	}
}

func scan(entries []index.Entry, phrase index.Phrase) (total int, names []index.Count) {
	has := func(text string) bool {
		return strings.Contains(strings.Join(tokenize.Terms(text), ""), strings.Join(phrase.Terms, ""))
	}
	counts := map[string]int{}
	for _, entry := range entries {
		inText := has(entry.Texts[0].Text) || has(entry.Texts[1].Text)
		if has(entry.Title) || inText && !phrase.InTitle {
			total++
			for _, tag := range entry.Tags {
				counts[tag.Value]++
			}
		}
	}
	for name, count := range counts {
		names = append(names, index.Count{Value: name, Count: count})
	}
	slices.SortFunc(names, index.CommonestFirst)
	return total, names[:min(len(names), index.Entity.Limit())]
}

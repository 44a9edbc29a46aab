package search_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/index/embedded"
	"github.com/actalib/acta/internal/index/opensearch"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/testenv"
)

var (
	server      testenv.OpenSearch
	startServer = sync.OnceValue(server.Start)
)

func TestMain(m *testing.M) {
	defer server.Close()
	m.Run()
}

// shelf is a library with a search engine.
type shelf struct {
	*search.Engine
	store *store.Store
	index *index.Index
	t     *testing.T
	// place is the index's folder or URL.
	place string
}

// onBothEngines runs a test on an empty library with each engine.
func onBothEngines(t *testing.T, test func(t *testing.T, s *shelf)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		test(t, openShelf(t, t.TempDir(), filepath.Join(t.TempDir(), "index")))
	})
	t.Run("opensearch", func(t *testing.T) {
		if os.Getenv(testenv.OpenSearchVariable) == "" {
			testenv.Missing(t, "OpenSearch in $"+testenv.OpenSearchVariable)
		}
		if err := startServer(); err != nil {
			t.Fatal(err)
		}
		test(t, openShelf(t, t.TempDir(), server.URL+"/"+strings.ToLower(rand.Text())))
	})
}

func openShelf(t *testing.T, location, place string) *shelf {
	library, err := store.Open(t.Context(), location, true)
	if err != nil {
		t.Fatal(err)
	}
	x := index.Follow(library, embedded.New(place))
	if strings.HasPrefix(place, "http") {
		x.Shared = true
		x.Engine = must(opensearch.New(place, nil, func(ctx context.Context) (func(), error) { return library.Lock(ctx, "index") }))
	}
	t.Cleanup(func() { _, _ = x.Close(), library.Close() })
	return &shelf{search.New(library, x, nil), library, x, t, place}
}

// again opens the library and its index as another process would.
func (s *shelf) again() *shelf { return openShelf(s.t, s.store.Location(), s.place) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func idOf(n int) string { return fmt.Sprintf("%016x", n) }

// put publishes documents, and withdraws those that have neither title nor text. One without an id gets its place in the list, from 1.
func (s *shelf) put(documents ...document.Document) {
	err := s.store.Write(s.t.Context(), func(ctx context.Context, tx *store.Tx) error {
		for i, d := range documents {
			d.ID = cmp.Or(d.ID, idOf(i+1))
			old, err := tx.Published(ctx, d.ID)
			switch {
			case err != nil:
			case d.Title+d.Text != "":
				err = tx.Publish(ctx, &record.Published{Doc: d, Regions: strings.Fields(d.Region)}, old)
			case old != nil:
				err = tx.Withdraw(ctx, old)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

// hits returns the ids of a query's hits in order, as small numbers.
func (s *shelf) hits(q search.Query) string {
	q.Limit = cmp.Or(q.Limit, 100)
	var ids []string
	for _, p := range must(s.Top(s.t.Context(), q)) {
		ids = append(ids, strings.TrimLeft(p.Doc.ID, "0"))
	}
	return strings.Join(ids, " ")
}

func (s *shelf) expect(q search.Query, want string) {
	s.t.Helper()
	if got := s.hits(q); got != want {
		s.t.Errorf("%+v finds %q, want %q", q, got, want)
	}
}

func TestExactMeansExact(t *testing.T) {
	onBothEngines(t, func(_ *testing.T, s *shelf) {
		s.put(
			document.Document{Text: "省、自治区、直辖市和乡（镇）人民政府编制“十四五”规划。"},
			document.Document{Text: "局长张　伟宣布启动Ⅳ级响应。\n养老保险照常发放。"},
			document.Document{Text: "启动Ⅰ级响应。公民，政府和养老院共同参与医疗。", Attributes: []document.Attribute{{Name: "联系人", Value: "李四"}}},
			document.Document{Text: "Presupuesto de 1,000 euros.", Attachments: []document.Attachment{{Name: "anexo", Text: "tabla"}}},
		)
		for text, want := range map[string]string{
			`"省、自治区、直辖市"`: "1", "乡（镇）人民政府": "1", "乡(镇)人民政府": "1", "十四五规划": "1", "“十四五”规划": "1", "张伟": "2", `"张 伟"`: "2",
			"Ⅰ级响应": "3", "IV级响应": "2", "李四": "3", "民政": "1", `"公民 政府"`: "3", `"响应 养老"`: "2",
			"养老 -保险": "3", "养老 －保险": "3", "养老 - 保险": "3", "养老,医疗": "3", "养老，医疗": "3",
			"1,000": "4", "1,euros": "4", "tabla anexo": "4", `"euros tabla"`: "", "-响应 -规划": "4", "。": "",
		} {
			s.expect(search.Query{Text: text}, want)
		}
	})
}

func TestOrdersFiltersAndFacets(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.expect(search.Query{Text: "agua"}, "")
		s.expect(search.Query{Sort: index.ByChange}, "")
		s.put(
			document.Document{Title: "Aviso", Text: "agua agua agua", Date: "2020-05-01", Region: "Aragón"},
			document.Document{Title: "Nota", Text: "agua y otras muchas cosas", Date: "2021-12-31", Region: "Aragón Galicia"},
			document.Document{Title: "Plan del agua en los montes", Date: "2022-01-01", Region: "Galicia"},
			document.Document{Title: "Aguas"},
		)
		agua := search.Query{Text: "agua"}
		s.expect(agua, "4 3 1 2")
		s.expect(search.Query{Text: "agua", Offset: 1, Limit: 2}, "3 1")
		s.expect(search.Query{Text: "agua", Offset: 1 << 40}, "")
		s.expect(search.Query{Text: "agua", InTitle: true}, "4 3")
		s.expect(search.Query{Sort: index.ByOldest}, "1 2 3 4")
		s.expect(search.Query{}, "3 2 1 4")
		s.expect(search.Query{From: "2021"}, "3 2")
		s.expect(search.Query{From: "2020-05-01", Until: "2021-12"}, "2 1")
		s.expect(agua.With(index.Region, "aragon"), "1 2")
		s.expect(agua.With(index.Region, "Aragón").With(index.Year, "2021", "2022"), "2")
		s.expect(agua.With(index.Region, search.None), "4")
		s.expect(agua.With(index.Year, search.None), "4")
		result := must(s.Search(t.Context(), search.Query{Text: "agua -aviso"}))
		if got := fmt.Sprint(result.Total, result.Facets[index.Region], result.Facets[index.Year]); got != "3 [{Galicia 2} {Aragón 1}] [{2022 1} {2021 1}]" {
			t.Error(got)
		}
		listed := must(s.List(t.Context(), agua, index.Region))
		if len(listed) != 4 || fmt.Sprint(listed[1].Values(index.Region), listed[1].Numbers[index.Day]) != "[Aragón Galicia] 20211231" {
			t.Error(listed)
		}
	})
}

func TestSynonymsAreShownAndQuotesTurnThemOff(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(document.Document{Text: "电动自行车管理规定"}, document.Document{Text: "el auto"})
		s.Engine = search.New(s.store, s.index, must(search.NewSynonyms("# mine\r\ncoche，auto\r\n")))
		s.expect(search.Query{Text: `"电瓶车管理"`}, "")
		s.expect(search.Query{Text: "coches"}, "2")
		result := must(s.Search(t.Context(), search.Query{Text: "电瓶车管理", Limit: 1}))
		if fmt.Sprint(result.Total, result.Expanded) != "1 [{电瓶车管理 [电动自行车管理]}]" {
			t.Errorf("%+v", result)
		}
	})
}

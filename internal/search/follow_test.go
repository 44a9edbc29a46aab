package search_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/tokenize"
)

// Two processes share an index while documents come, change and go; both must answer as a plain scan does.
func TestTheIndexFollowsEveryChange(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		random := rand.New(rand.NewPCG(1, 2))
		pieces := []string{"甲", "甲", "乙", "丙", "𠮷", "、", " 1 ", " 11 ", " ley "}
		text := func(most int) (text string) {
			for range 1 + random.IntN(most) {
				text += pieces[random.IntN(len(pieces))]
			}
			return text
		}
		spaced := func(text string) string { return " " + strings.Join(tokenize.Terms(text), " ") + " " }
		processes, held := []*shelf{s, s.again()}, map[string]document.Document{}
		for round := range 25 {
			var changes []document.Document
			for range 1 + random.IntN(8) {
				d := document.Document{ID: idOf(1 + random.IntN(40))}
				if random.IntN(5) > 0 {
					d.Title, d.Text, d.Issuer = text(4), text(300), fmt.Sprint("body", random.IntN(60))
				}
				changes, held[d.ID] = append(changes, d), d
			}
			s.put(changes...)
			if round%3 == 0 {
				if err := processes[random.IntN(2)].index.Maintain(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			for range 8 {
				phrase := "甲" + text(5)
				issuers := map[string]int{}
				for _, d := range held {
					if strings.Contains(spaced(d.Title), spaced(phrase)) || strings.Contains(spaced(d.Text), spaced(phrase)) {
						issuers[d.Issuer]++
					}
				}
				want, total := []index.Count{}, 0
				for issuer, count := range issuers {
					want, total = append(want, index.Count{Value: issuer, Count: count}), total+count
				}
				slices.SortFunc(want, index.CommonestFirst)
				want = want[:min(len(want), index.Issuer.Limit())]
				got := must(processes[random.IntN(2)].Count(t.Context(), search.Query{Text: `"` + phrase + `"`}, index.Issuer))
				if got.Total != total || !slices.Equal(got.Facets[index.Issuer], want) {
					t.Fatalf("%q finds %d %v, want %d %v", phrase, got.Total, got.Facets, total, want)
				}
			}
		}
		if segments, _ := filepath.Glob(filepath.Join(s.place, "*.segment")); len(segments) > 4 {
			t.Errorf("%d segments are left", len(segments))
		}
	})
}

func TestARestoredBackupIsIndexedAnew(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(document.Document{Text: "first"})
		backup := filepath.Join(t.TempDir(), "backup")
		if err := s.store.Backup(t.Context(), backup); err != nil {
			t.Fatal(err)
		}
		s.put(document.Document{ID: idOf(2), Text: "lost"})
		s.expect(search.Query{Text: "lost"}, "2")
		restored := openShelf(t, backup, s.place)
		restored.put(document.Document{ID: idOf(3), Text: "other"}, document.Document{ID: idOf(4), Text: "other"})
		restored.expect(search.Query{Text: "lost"}, "")
		restored.expect(search.Query{Text: "other OR first", Sort: index.ByDate}, "1 3 4")
	})
}

func TestALostIndexIsBuiltAgain(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(document.Document{Text: "kept"})
		if !s.index.Shared {
			first := s.again()
			first.expect(search.Query{Text: "kept"}, "1")
			err := errors.Join(first.index.Close(), os.Truncate(must(filepath.Glob(filepath.Join(s.place, "*.segment")))[0], 20))
			if err != nil {
				t.Fatal(err)
			}
			s.expect(search.Query{Text: "kept"}, "1")
			return
		}
		s.expect(search.Query{Text: "kept"}, "1")
		must(http.DefaultClient.Do(must(http.NewRequest(http.MethodDelete, s.place, nil)))).Body.Close()
		s.expect(search.Query{Text: "kept"}, "1")
		stranger := openShelf(t, t.TempDir(), s.place)
		if _, err := stranger.Search(t.Context(), search.Query{}); !errors.Is(err, index.ErrForeign) {
			t.Errorf("another library used the index: %v", err)
		}
		s.again().expect(search.Query{Text: "kept"}, "1")
	})
}

func TestTheIndexCatchesUpAfterItsServerWasDown(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		if !s.index.Shared {
			t.Skip("an embedded index has no server")
		}
		var isDown atomic.Bool
		forward := httputil.NewSingleHostReverseProxy(must(url.Parse(server.URL)))
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if isDown.Load() {
				panic(http.ErrAbortHandler)
			}
			forward.ServeHTTP(w, r)
		}))
		defer proxy.Close()
		s = openShelf(t, t.TempDir(), strings.Replace(s.place, server.URL, proxy.URL, 1))
		s.put(document.Document{Text: "before"})
		s.expect(search.Query{Text: "before"}, "1")
		isDown.Store(true)
		s.put(document.Document{}, document.Document{Text: "meanwhile"})
		if _, err := s.Search(t.Context(), search.Query{}); !errors.Is(err, index.ErrUnavailable) {
			t.Errorf("a search of a server that is down: %v", err)
		}
		isDown.Store(false)
		s.expect(search.Query{Text: "before OR meanwhile"}, "2")
	})
}

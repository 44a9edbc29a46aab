package store

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/testenv"
)

func onBoth(t *testing.T, test func(t *testing.T, s *Store)) {
	var server testenv.Postgres
	defer server.Close()
	t.Run("sqlite", func(t *testing.T) { test(t, openNew(t, t.TempDir())) })
	t.Run("postgres", func(t *testing.T) { test(t, openNew(t, server.Database(t))) })
}

func openNew(t *testing.T, location string) *Store {
	t.Helper()
	s, err := Open(t.Context(), location, true)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func mustWrite(t *testing.T, s *Store, change func(ctx context.Context, tx *Tx) error) {
	t.Helper()
	if err := s.Write(t.Context(), change); err != nil {
		t.Fatal(err)
	}
}

func TestTalliesAreThoseOfTheTasks(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		random := rand.New(rand.NewPCG(1, 2))
		kinds := []frontier.Kind{frontier.Item, frontier.ListPage}
		outcomes := []frontier.Outcome{frontier.Queued, frontier.New, frontier.Failed, frontier.Held}
		for run := int64(1); run <= 4; run++ {
			mustWrite(t, s, func(ctx context.Context, tx *Tx) error {
				for range 30 {
					task := frontier.Task{Source: "city", Key: fmt.Sprint(random.IntN(40)), Run: run, Kind: kinds[random.IntN(2)], Outcome: outcomes[random.IntN(4)]}
					task.Cursor.Page = random.IntN(3)
					if err := tx.SaveTask(ctx, &task); err != nil {
						return err
					}
				}
				expectTallies(t, tx.Queries, run)
				return tx.DropPagesAfter(ctx, "city", "", 1)
			})
			expectTallies(t, s.Queries, run)
			expectTallies(t, s.Queries, allRuns)
		}
		copied := openNew(t, t.TempDir())
		if _, err := s.CopyTo(t.Context(), copied); err != nil {
			t.Fatal(err)
		}
		expectTallies(t, copied.Queries, allRuns)
	})
}

func expectTallies(t *testing.T, q Queries, run int64) {
	t.Helper()
	want, err := all(t.Context(), q, func(t *Tally) []any { return []any{&t.Kind, &t.Outcome, &t.Count} },
		"SELECT kind, outcome, count(*) FROM tasks WHERE run = $1 OR $1 = 0 GROUP BY 1, 2 ORDER BY 1, 2", run)
	if err != nil || len(want) == 0 {
		t.Fatalf("run %d has the tasks %v (%v)", run, want, err)
	}
	if got, err := q.Tallies(t.Context(), "city", run); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("run %d has the tallies %v (%v), want %v", run, got, err, want)
	}
}

func TestHoldingsAndGapsFollowTheRecords(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		records := map[int]*record.Record{}
		save := func(page int, number, excluded string) {
			r := &record.Record{Doc: document.Document{Source: "city", URL: fmt.Sprint("https://city.example/", page), Number: number}, Excluded: excluded}
			mustWrite(t, s, func(ctx context.Context, tx *Tx) error { return tx.SaveRecord(ctx, r, records[page]) })
			records[page] = r
		}
		for page := 1; page <= 5; page++ {
			save(page, fmt.Sprintf("Decreto %d/2024", page), "")
		}
		save(2, "", "")
		save(3, "Decreto 4/2024", "")
		save(5, "Decreto 5/2024", "too short")
		mustWrite(t, s, func(ctx context.Context, tx *Tx) error { return tx.Assign(ctx, records[3].ID, 1, true) })

		held, err := s.Holdings(t.Context(), "city")
		maps.DeleteFunc(held.Filled, func(_ string, n int) bool { return n == 0 })
		if got, want := fmt.Sprint(held), "{3 1 1 map[number:4]}"; got != want {
			t.Errorf("the holdings are %s (%v), want %s", got, err, want)
		}
		lacking, err := s.SeriesWithGaps(t.Context(), "city")
		if err != nil || len(lacking) != 1 || fmt.Sprint(lacking[0].Name, lacking[0].Missing()) != "Decreto #/2024[2-3]" {
			t.Errorf("the series with gaps are %v (%v)", lacking, err)
		}
	})
}

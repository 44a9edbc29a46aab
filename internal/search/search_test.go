package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/testenv"
	"github.com/actalib/acta/internal/testenv/property"
)

// rewrite publishes a document or, when it has no text, withdraws it.
func rewrite(ctx context.Context, library *store.Store, d document.Document) error {
	return library.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		old, err := tx.Published(ctx, d.ID)
		switch {
		case err != nil || d.Text == "" && old == nil:
			return err
		case d.Text == "":
			return tx.Withdraw(ctx, old)
		}
		return tx.Publish(ctx, &record.Published{Doc: d}, old, nil)
	})
}

func TestLongLivedEngineAnswersLikeANewOne(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	words := []string{"养老", "服务", "补贴", " ley ", " agua "}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 0, 4), func(drawn []string) string { return strings.Join(drawn, "") })
	for name, location := range map[string]func(testing.TB) string{"sqlite": testing.TB.TempDir, "postgres": server.Database} {
		t.Run(name, func(t *testing.T) {
			ctx := t.Context()
			library, err := store.Open(ctx, location(t), true)
			if err != nil {
				t.Fatal(err)
			}
			defer library.Close()
			old := New(library)
			property.Check(t, func(t *rapid.T) {
				d := document.Document{ID: fmt.Sprintf("%016x", rapid.IntRange(1, 12).Draw(t, "id")), Title: text.Draw(t, "title"), Text: text.Draw(t, "text")}
				if err := rewrite(ctx, library, d); err != nil {
					t.Fatal(err)
				}
				query := Query{Text: rapid.SampledFrom([]string{"养老", "养老服务", `"ley agua"`, "补贴 -ley", "服务 OR agua"}).Draw(t, "query"), Limit: 20}
				got, err := old.Top(ctx, query)
				want, otherErr := New(library).Top(ctx, query)
				same := func(a, b record.Published) bool { return a.ID == b.ID }
				if err != nil || otherErr != nil || !slices.EqualFunc(got, want, same) {
					t.Fatalf("%q gives %v (%v), want %v (%v)", query.Text, got, err, want, otherErr)
				}
			})
		})
	}
}

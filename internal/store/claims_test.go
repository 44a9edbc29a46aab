package store

import (
	"context"
	"testing"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/testenv"
)

func TestAClaimTakesInAllPossibleCopies(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	s := openNew(t, server.Database(t))
	// Record 1 has key 1, and matches 2, which matches 3. All from 5 on have key 2.
	mustWrite(t, s, func(ctx context.Context, tx *Tx) error {
		err := tx.exec(ctx, `INSERT INTO records (id, source, url, public_id, revision, excluded, number, filled, scans, origin, print, data)
			SELECT n, 'a', '', 'p' || n, 1, '', '', 0, FALSE, '', '', '' FROM generate_series(1, $1 + 5) AS n`, maxRelated)
		if err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO record_keys SELECT 2, id FROM records WHERE id >= 5 UNION SELECT 1, 1;
			INSERT INTO matches VALUES (1, 2, ''), (2, 1, ''), (2, 3, ''), (3, 2, '')`)
	})
	for key, want := range map[ident.Key]struct{ alone, mayWrite3, mayWrite4 bool }{1: {false, true, false}, 2: {true, true, true}} {
		err := s.WriteClaimed(t.Context(), Claim{Pages: []string{"new"}, Keys: []ident.Key{key}}, func(_ context.Context, tx *Tx) error {
			got := want
			got.alone, got.mayWrite3, got.mayWrite4 = tx.beside == nil, tx.checkClaimed("p3") == nil, tx.checkClaimed("p4") == nil
			if got != want {
				t.Errorf("key %d: %+v, want %+v", key, got, want)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// A batch whose rows all repeat earlier ones claims nothing.
func TestAnEmptyClaimIsGranted(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	s, err := Open(t.Context(), server.Database(t), true)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	err = s.WriteClaimed(t.Context(), Claim{}, func(ctx context.Context, tx *Tx) error { return tx.MarkUngrouped(ctx, nil) })
	if err != nil {
		t.Error(err)
	}
}

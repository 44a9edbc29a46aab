package store

import (
	"context"
	"io/fs"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/testenv"
)

// firstFormat holds only the migrations that the first release had.
type firstFormat struct{ fs.FS }

func (f firstFormat) Glob(pattern string) ([]string, error) {
	return fs.Glob(f.FS, strings.Replace(pattern, "*", "000[1-4]*", 1))
}

// The fixture in e2e covers the embedded library of that format.
func TestPostgresLibraryOfTheFirstFormatMigrates(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	ctx, location := t.Context(), server.Database(t)
	old, err := openPostgres(location, true)
	if err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	if err := old.migrate(ctx, firstFormat{migrations}); err != nil {
		t.Fatal(err)
	}
	if version, err := old.dialect.version(ctx, old.Queries); version != 4 {
		t.Fatalf("the format is %d (%v), want 4", version, err)
	}
	const url = "https://example.org/1"
	err = old.Write(ctx, func(ctx context.Context, tx *Tx) error {
		if err := tx.exec(ctx, `INSERT INTO frontier (source, url, host, role, turn, barren, trail, listed, run, outcome, reason, failures, tried_at, seen, beyond)
			VALUES ('city', $1, 'example.org', 'item', 1, 0, 0, '{}', 1, 'new', '', 0, 0, 'null', 'null')`, url); err != nil {
			return err
		}
		data := pack(record.Record{Doc: document.Document{Source: "city", URL: url, Title: "Aviso", Text: "Se avisa."}})
		return tx.exec(ctx, `INSERT INTO records (source, url, public_id, revision, excluded, number, filled, scans, origin, print, data)
			VALUES ('city', $1, $2, 1, '', '', 0, FALSE, '{}', '{}', $3)`, url, ident.PublicID(url), data)
	})
	if err != nil {
		t.Fatal(err)
	}

	now, err := Open(ctx, location, false)
	if err != nil {
		t.Fatal(err)
	}
	defer now.Close()
	if record, err := now.Record(ctx, "city", url); err != nil || record == nil || record.Doc.Title != "Aviso" || record.Doc.Text != "Se avisa." {
		t.Errorf("the record is %+v (%v)", record, err)
	}
	if tallies, err := now.Tallies(ctx, "city", 1); err != nil || len(tallies) != 1 || tallies[0] != (Tally{frontier.Item, frontier.New, 1}) {
		t.Errorf("the tallies are %+v (%v)", tallies, err)
	}
}

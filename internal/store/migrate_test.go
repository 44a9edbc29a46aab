package store

import (
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/testenv"
)

// The fixture in e2e covers the embedded library of that format.
func TestPostgresLibraryOfTheFirstFormatMigrates(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	ctx, location := t.Context(), server.Database(t)
	old, err := openPostgres(location)
	if err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	run := func(statement string, args ...any) {
		t.Helper()
		if _, err := old.pool.db.ExecContext(ctx, statement, args...); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"0001_harvest", "0002_layers", "0003_search.postgres", "0004_triples"} {
		script, err := migrations.ReadFile("migrations/" + name + ".sql")
		if err != nil {
			t.Fatal(err)
		}
		run(old.dialect.types().Replace(string(script)))
	}
	run("CREATE TABLE acta_format (version INTEGER PRIMARY KEY); INSERT INTO acta_format VALUES (4)")
	const url = "https://example.org/1"
	run(`INSERT INTO frontier (source, url, host, role, turn, barren, trail, listed, run, outcome, reason, failures, tried_at, seen, beyond)
		VALUES ('city', $1, 'example.org', 'item', 1, 0, 0, '{}', 1, 'new', '', 0, 0, 'null', 'null')`, url)
	data := pack(record.Record{Doc: document.Document{Source: "city", URL: url, Title: "Aviso", Text: "Se avisa."}})
	run(`INSERT INTO records (source, url, public_id, revision, excluded, number, filled, scans, origin, print, data)
		VALUES ('city', $1, $2, 1, '', '', 0, FALSE, '{}', '{}', $3)`, url, ident.PublicID(url), data)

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
	if held, err := now.Holdings(ctx, "city"); err != nil || held.Stored != 1 {
		t.Errorf("the holdings are %+v (%v)", held, err)
	}
}

package store

import (
	"bytes"
	"context"
	"encoding/json"
	"hash/crc32"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/testenv"
)

func TestATextIsStoredOnce(t *testing.T) {
	var server testenv.Postgres
	defer server.Close()
	t.Run("sqlite", func(t *testing.T) { testTexts(t, t.TempDir()) })
	t.Run("postgres", func(t *testing.T) { testTexts(t, server.Database(t)) })
}

func testTexts(t *testing.T, location string) {
	ctx := t.Context()
	s, err := Open(ctx, location, true)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	write := func(change func(ctx context.Context, tx *Tx) error) {
		t.Helper()
		if err := s.Write(ctx, change); err != nil {
			t.Fatal(err)
		}
	}
	expectTexts := func(when string, want int) {
		t.Helper()
		if err := s.DeleteUnusedTexts(ctx); err != nil {
			t.Fatal(err)
		}
		if got, err := scalar[int](ctx, s.Queries, "SELECT count(*) FROM texts"); got != want {
			t.Errorf("%s: %d texts (%v), want %d", when, got, err, want)
		}
	}

	d := document.Document{
		ID: "1", URL: "https://a.example/1", Source: "a", Version: 1,
		Text:        "第一条 \"a\" <b> \\ \x00\u2028\n",
		Attachments: []document.Attachment{{Name: "empty"}, {Name: "annex", Text: "Anexo"}},
	}
	body, _ := json.Marshal(d)
	row := &raw.Response{Key: d.URL, Via: raw.Imported, Body: body}
	write(func(ctx context.Context, tx *Tx) error { return tx.SaveResponse(ctx, PackRow(row, &d)) })
	first := &record.Record{Doc: d, Origin: record.Origin{Response: row.ID}}
	write(func(ctx context.Context, tx *Tx) error { return tx.SaveRecord(ctx, first, nil) })
	write(func(ctx context.Context, tx *Tx) error { return tx.Publish(ctx, &record.Published{Doc: d}, nil) })
	expectTexts("row, record and document", 1)

	// A new analysis takes the row along.
	analysed := &record.Record{Doc: d, Origin: first.Origin}
	analysed.Doc.Keywords = []string{"anexo"}
	write(func(ctx context.Context, tx *Tx) error { return tx.SaveRecord(ctx, analysed, first) })
	write(func(ctx context.Context, tx *Tx) error {
		return tx.Publish(ctx, &record.Published{Doc: analysed.Doc}, nil)
	})
	expectTexts("a new analysis", 1)
	first, d = analysed, analysed.Doc

	// Of two new readings, the first is replaced without a version.
	previous := first
	for _, text := range []string{"A draft \xff", "The final text"} {
		next := &record.Record{Doc: d}
		next.Doc.Text, next.Doc.Version = text, 2
		write(func(ctx context.Context, tx *Tx) error { return tx.SaveRecord(ctx, next, previous) })
		if stored, err := s.RecordByID(ctx, next.ID); err != nil || !stored.Equal(next) {
			t.Errorf("%q reads back as %+v, %v", text, stored, err)
		}
		previous = next
	}
	expectTexts("two versions", 2)

	if stored, err := s.Response(ctx, row.ID); err != nil || !bytes.Equal(stored.Body, body) {
		t.Errorf("the row reads back as %+v, %v", stored, err)
	}
	if versions, err := s.Versions(ctx, first.ID); err != nil || len(versions) != 1 || !versions[0].Equal(first) {
		t.Errorf("the versions are %+v, %v", versions, err)
	}
	if p, err := s.Published(ctx, d.ID); err != nil || !p.Equal(&record.Published{Doc: d}) {
		t.Errorf("the document is %+v, %v", p, err)
	}
}

func TestTheDictionaryNeverChanges(t *testing.T) {
	if sum := crc32.ChecksumIEEE(jsonKeys); sum != 0x837c0a51 {
		t.Errorf("stored libraries need the dictionary as it was; its checksum is now %#x", sum)
	}
}

func TestATextIsSpelledAsInItsRow(t *testing.T) {
	text := "第一条 é \u2028\u2029\ufffd"
	for r := range rune(0x80) {
		text += string(r)
	}
	row, _ := json.Marshal(document.Document{Text: text})
	if !bytes.Contains(row, spelledInJSON(text)) {
		t.Errorf("the text is spelled %s in the row %s", spelledInJSON(text), row)
	}
}

package store

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
)

const selectRecords = "SELECT id, revision, origin, print, data, " + textsColumn + " FROM records "

func recordColumns(r *record.Record) []any {
	return []any{&r.ID, &r.Revision, fromJSON(&r.Origin), fromJSON(&r.Fingerprint), fromPacked(r), withTexts(&r.Doc)}
}

// Record returns a source's record of a URL, or nil.
func (q Queries) Record(ctx context.Context, source, url string) (*record.Record, error) {
	return optional(one(ctx, q, recordColumns, selectRecords+"WHERE public_id = $1 AND source = $2", ident.PublicID(url), source))
}

// RecordByID returns one record.
func (q Queries) RecordByID(ctx context.Context, id int64) (*record.Record, error) {
	return one(ctx, q, recordColumns, selectRecords+"WHERE id = $1", id)
}

// RecordsAt returns every source's record of the page with a public id.
func (q Queries) RecordsAt(ctx context.Context, publicID string) ([]record.Record, error) {
	return all(ctx, q, recordColumns, selectRecords+"WHERE public_id = $1 ORDER BY source", publicID)
}

// Page names a record.
type Page struct {
	Record int64
	URL    string
	// Size is roughly the bytes that the record takes in memory.
	Size int
}

// PagesOf pages through a source's records, oldest first.
func (q Queries) PagesOf(ctx context.Context, source string, after int64, limit int) ([]Page, error) {
	return q.pages(ctx, "TRUE", source, after, limit)
}

// AwaitingOCR pages through those of a source's records that have unread scans.
func (q Queries) AwaitingOCR(ctx context.Context, source string, after int64, limit int) ([]Page, error) {
	return q.pages(ctx, "scans", source, after, limit)
}

// CountAwaitingOCR counts a source's records that have unread scans.
func (q Queries) CountAwaitingOCR(ctx context.Context, source string) (int, error) {
	return scalar[int](ctx, q, "SELECT count(*) FROM records WHERE scans AND source = $1", source)
}

func (q Queries) pages(ctx context.Context, condition, source string, after int64, limit int) ([]Page, error) {
	return all(ctx, q, func(p *Page) []any { return []any{&p.Record, &p.URL, &p.Size} },
		`SELECT id, url, 10 * (length(data) + coalesce((SELECT length(packed) FROM texts WHERE digest = texts_digest), 0))
		FROM records WHERE `+condition+" AND source = $1 AND id > $2 ORDER BY id LIMIT $3", source, after, limit)
}

// Revised returns those of a source's records that have had another version.
func (q Queries) Revised(ctx context.Context, source string) ([]int64, error) {
	return all(ctx, q, itself[int64], "SELECT id FROM records WHERE source = $1 AND id IN (SELECT record FROM versions) ORDER BY id", source)
}

// Versions returns the records that a record has replaced, oldest first.
func (q Queries) Versions(ctx context.Context, recordID int64) ([]record.Record, error) {
	return all(ctx, q, func(r *record.Record) []any { return []any{fromJSON(&r.Origin), fromPacked(r), withTexts(&r.Doc)} },
		"SELECT origin, data, "+textsColumn+" FROM versions WHERE record = $1 ORDER BY version", recordID)
}

// SaveRecord stores a record in the place of old, which is nil for a first one,
// and keeps old when the version has moved on. It is ErrStale, and has changed
// nothing, when old is no longer what the library holds.
func (tx *Tx) SaveRecord(ctx context.Context, r, old *record.Record) error {
	if old == nil {
		old = &record.Record{}
	}
	d := &r.Doc
	if err := tx.checkClaimed(ident.PublicID(d.URL)); err != nil {
		return err
	}
	digest, err := tx.saveTexts(ctx, textsOf(d))
	if err != nil {
		return err
	}
	saved, err := all(ctx, tx.Queries, itself[int64], `INSERT INTO records
		(source, url, public_id, revision, excluded, number, filled, origin, print, data, scans, texts_digest)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT (public_id, source) DO UPDATE
		SET revision = $4, excluded = $5, number = $6, filled = $7, origin = $8, print = $9, data = $10, scans = $11, texts_digest = $12
		WHERE records.revision = $4 - 1 RETURNING id`,
		d.Source, d.URL, ident.PublicID(d.URL), old.Revision+1, r.Excluded, d.Number, filled(d),
		toJSON(r.Origin), toJSON(r.Fingerprint), pack(r.WithoutTexts()), r.Origin.Scans && r.Excluded == "", digest)
	if err != nil {
		return err
	}
	if len(saved) == 0 {
		return ErrStale
	}
	r.ID, r.Revision = saved[0], old.Revision+1
	if old.ID != 0 && old.Doc.Version != d.Version {
		if err := tx.saveVersion(ctx, old); err != nil {
			return err
		}
	}
	if err := tx.shareWithRow(ctx, r, old, digest); err != nil {
		return err
	}
	return tx.replaceKeys(ctx, "record_keys", "record", r.ID, old.Keys, r.Keys)
}

func (tx *Tx) saveVersion(ctx context.Context, r *record.Record) error {
	digest, err := tx.saveTexts(ctx, textsOf(&r.Doc))
	if err != nil {
		return err
	}
	return tx.exec(ctx, "INSERT INTO versions VALUES ($1, $2, $3, $4, $5)", r.ID, r.Doc.Version, toJSON(r.Origin), pack(r.WithoutTexts()), digest)
}

// replaceKeys keeps a table of (hash, owner) in step. The owner's old keys are
// given, so that the table needs no second index.
func (tx *Tx) replaceKeys(ctx context.Context, table, column string, owner int64, old, keys []ident.Key) error {
	if slices.Equal(old, keys) {
		return nil
	}
	for _, key := range old {
		if err := tx.exec(ctx, "DELETE FROM "+table+" WHERE hash = $1 AND "+column+" = $2", int64(key), owner); err != nil {
			return err
		}
	}
	if len(keys) == 0 {
		return nil
	}
	return tx.exec(ctx, "INSERT INTO "+table+" SELECT value, $2 FROM ("+tx.dialect.members()+") AS given WHERE TRUE ON CONFLICT DO NOTHING", jsonList(keys), owner)
}

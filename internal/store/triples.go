package store

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/ident"
)

// Sent is what a triple store was last sent of a document.
type Sent struct {
	PublicID, Subject, Version string
	// Digest covers all the triples; it is zero while the store may hold any part of them.
	Digest ident.Key
}

const selectSent = "SELECT public_id, subject, version, digest FROM triples_sent WHERE target = $1 "

func (s *Sent) columns() []any { return []any{&s.PublicID, &s.Subject, &s.Version, &s.Digest} }

// Sent returns what a target was sent of a document, or nil.
func (q Queries) Sent(ctx context.Context, target ident.Key, publicID string) (*Sent, error) {
	return optional(one(ctx, q, (*Sent).columns, selectSent+"AND public_id = $2", int64(target), publicID))
}

// CountSent returns how many documents a target certainly holds, and how many it may.
func (q Queries) CountSent(ctx context.Context, target ident.Key) (certain, possible int, err error) {
	counts, err := one(ctx, q, func(c *[2]int) []any { return []any{&c[0], &c[1]} },
		"SELECT count(nullif(digest, 0)), count(*) FROM triples_sent WHERE target = $1", int64(target))
	if err != nil {
		return 0, 0, err
	}
	return counts[0], counts[1], nil
}

// SaveSent records what a target was sent; an empty subject forgets the document.
func (tx *Tx) SaveSent(ctx context.Context, target ident.Key, s Sent) error {
	if s.Subject == "" {
		return tx.exec(ctx, "DELETE FROM triples_sent WHERE target = $1 AND public_id = $2", int64(target), s.PublicID)
	}
	return tx.exec(ctx, `INSERT INTO triples_sent VALUES ($1, $2, $3, $4, $5) ON CONFLICT (target, public_id)
		DO UPDATE SET subject = $3, version = $4, digest = $5`, int64(target), s.PublicID, s.Subject, s.Version, int64(s.Digest))
}

// DoubtSent marks all that a target was sent as not certainly there.
func (tx *Tx) DoubtSent(ctx context.Context, target ident.Key) error {
	return tx.exec(ctx, "UPDATE triples_sent SET digest = 0 WHERE target = $1", int64(target))
}

// IsLive reports whether a public id is that of a document of the library.
func (q Queries) IsLive(ctx context.Context, publicID string) (bool, error) {
	return scalar[bool](ctx, q, "SELECT EXISTS (SELECT 1 FROM documents WHERE public_id = $1 AND live)", publicID)
}

// URLsOf returns the address of the page with a public id, if there is one.
func (q Queries) URLsOf(ctx context.Context, publicID string) ([]string, error) {
	return all(ctx, q, itself[string], "SELECT url FROM records WHERE public_id = $1 LIMIT 1", publicID)
}

// LastRecord returns the id of the newest record. No record with a lower one will appear later.
// The caller names the id that it was given last.
func (s *Store) LastRecord(ctx context.Context, known int64) (int64, error) {
	const query = "SELECT coalesce(max(id), 0) FROM records"
	last, err := scalar[int64](ctx, s.Queries, query)
	if err != nil || last <= known {
		return last, err
	}
	// Records get their ids before they commit, so this waits for the transactions that are open.
	return last, s.Write(ctx, func(context.Context, *Tx) error { return nil })
}

// ExcludedAfter pages through the excluded records whose page is no document either, up to
// the record last. A Head's ID is the record's.
func (q Queries) ExcludedAfter(ctx context.Context, recordID, last int64, limit int) ([]Head, error) {
	return all(ctx, q, func(h *Head) []any { return []any{&h.ID, &h.PublicID} }, `SELECT id, public_id FROM records AS r WHERE id > $1 AND id <= $3 AND excluded <> ''
		AND NOT EXISTS (SELECT 1 FROM documents WHERE public_id = r.public_id AND live) ORDER BY id LIMIT $2`, recordID, limit, last)
}

// Referring returns the rows of the documents that refer to one.
func (q Queries) Referring(ctx context.Context, publicID string) ([]int64, error) {
	return all(ctx, q, itself[int64], "SELECT DISTINCT document FROM links WHERE target = $1", publicID)
}

// Began returns when the library had its first run or document; zero before either.
func (q Queries) Began(ctx context.Context) (time.Time, error) {
	began, err := one(ctx, q, func(t *time.Time) []any { return []any{fromUnix(t)} }, `SELECT min(moment) FROM (
		SELECT min(started_at) AS moment FROM runs UNION ALL SELECT min(changed_at) FROM documents WHERE changed_at > 0) AS firsts`)
	if err != nil {
		return time.Time{}, err
	}
	return *began, nil
}

package store

import (
	"context"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
)

const selectFingerprints = "SELECT id, source, url, print FROM records "

func fingerprintColumns(p *record.Fingerprint) []any {
	return []any{&p.Record, &p.Source, &p.URL, fromJSON(p)}
}

// Candidates returns the other records that share one of the keys: the oldest perKey for each.
func (q Queries) Candidates(ctx context.Context, recordID int64, keys []ident.Key, perKey int) ([]record.Fingerprint, error) {
	return all(ctx, q, fingerprintColumns, selectFingerprints+`WHERE id <> $2 AND id IN (
		SELECT record FROM (`+q.dialect.members()+`) AS given CROSS JOIN record_keys WHERE hash = given.value AND record <= coalesce(
			(SELECT record FROM record_keys WHERE hash = given.value ORDER BY record LIMIT 1 OFFSET $3), 9223372036854775807)
		) ORDER BY id`, jsonList(keys), recordID, perKey-1)
}

// Fingerprints returns the fingerprints of those records that are not excluded.
func (q Queries) Fingerprints(ctx context.Context, records []int64) ([]record.Fingerprint, error) {
	return all(ctx, q, fingerprintColumns, selectFingerprints+"WHERE id "+q.dialect.among("$1")+" AND excluded = ''", jsonList(records))
}

// Matches returns the records that match one record.
func (q Queries) Matches(ctx context.Context, recordID int64) ([]record.Match, error) {
	return all(ctx, q, func(c *record.Match) []any { return []any{&c.Record, &c.Reason} }, "SELECT other, reason FROM matches WHERE record = $1 ORDER BY other", recordID)
}

// ReplaceMatches replaces a record's matches, in both directions.
func (tx *Tx) ReplaceMatches(ctx context.Context, recordID int64, old, copies []record.Match) error {
	for _, c := range old {
		if err := tx.exec(ctx, "DELETE FROM matches WHERE record = $1 AND other = $2 OR record = $2 AND other = $1", recordID, c.Record); err != nil {
			return err
		}
	}
	for _, c := range copies {
		if err := tx.exec(ctx, "INSERT INTO matches VALUES ($1, $2, $3), ($2, $1, $3)", recordID, c.Record, c.Reason); err != nil {
			return err
		}
	}
	return nil
}

// DocumentsOf returns the documents that records belong to.
func (q Queries) DocumentsOf(ctx context.Context, records []int64) ([]int64, error) {
	return all(ctx, q, itself[int64], "SELECT DISTINCT document FROM memberships WHERE record "+q.dialect.among("$1"), jsonList(records))
}

// Members returns the records that make up a document.
func (q Queries) Members(ctx context.Context, document int64) ([]record.Record, error) {
	return all(ctx, q, recordColumns, selectRecords+"WHERE id IN (SELECT record FROM memberships WHERE document = $1) ORDER BY url, source", document)
}

// Assign makes a record part of a document. It is merged when the document has another record's URL.
func (tx *Tx) Assign(ctx context.Context, recordID, document int64, merged bool) error {
	err := tx.exec(ctx, "INSERT INTO memberships VALUES ($1, $2) ON CONFLICT (record) DO UPDATE SET document = $2", recordID, document)
	if err != nil {
		return err
	}
	return tx.exec(ctx, "UPDATE records SET merged = $2 WHERE id = $1 AND merged <> $2", recordID, merged)
}

// UnassignExcluded takes those of some records that are excluded out of their documents.
func (tx *Tx) UnassignExcluded(ctx context.Context, records []int64) error {
	return tx.exec(ctx, `DELETE FROM memberships WHERE record IN (
		SELECT id FROM records WHERE id `+tx.dialect.among("$1")+` AND excluded <> '')`, jsonList(records))
}

// MarkUngrouped notes that some records have yet to be divided into documents.
func (tx *Tx) MarkUngrouped(ctx context.Context, records []int64) error {
	return tx.exec(ctx, "INSERT INTO ungrouped SELECT value FROM ("+tx.dialect.members()+") AS given WHERE TRUE ON CONFLICT DO NOTHING", jsonList(records))
}

// MarkGrouped is the reverse of MarkUngrouped.
func (tx *Tx) MarkGrouped(ctx context.Context, records []int64) error {
	return tx.exec(ctx, "DELETE FROM ungrouped WHERE record "+tx.dialect.among("$1"), jsonList(records))
}

// Ungrouped returns records that have yet to be divided into documents.
func (q Queries) Ungrouped(ctx context.Context, limit int) ([]int64, error) {
	return all(ctx, q, itself[int64], "SELECT record FROM ungrouped ORDER BY record LIMIT $1", limit)
}

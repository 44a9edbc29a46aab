package store

import (
	"context"
	"errors"
	"slices"

	"github.com/actalib/acta/internal/record"
)

const selectPublished = "SELECT document, data, " + textsColumn + " FROM contents "

func publishedColumns(p *record.Published) []any {
	return []any{&p.ID, fromPacked(p), withTexts(&p.Doc)}
}

// Published returns the live document with a public id, or nil.
func (q Queries) Published(ctx context.Context, publicID string) (*record.Published, error) {
	return optional(one(ctx, q, publishedColumns, selectPublished+"WHERE document = (SELECT id FROM documents WHERE public_id = $1)", publicID))
}

// Resolve returns the document that a public id stands for now, which is another's once it has been merged.
func (q Queries) Resolve(ctx context.Context, publicID string) (*record.Published, error) {
	return one(ctx, q, publishedColumns, selectPublished+`WHERE document = (
		SELECT min(document) FROM records JOIN memberships ON record = id WHERE public_id = $1)`, publicID)
}

// PublishedByID returns the live documents among the given rows, in their order.
func (q Queries) PublishedByID(ctx context.Context, ids ...int64) ([]record.Published, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	found, err := all(ctx, q, publishedColumns, selectPublished+"WHERE document "+q.dialect.among("$1"), jsonList(ids))
	slices.SortFunc(found, func(a, b record.Published) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return found, err
}

// Head is a document's row without its content.
type Head struct {
	ID       int64
	PublicID string
	// Live is false once the document is merged away or excluded.
	Live bool
	// Seq is the number of the library's change that last touched it.
	Seq int64
}

const selectHeads = "SELECT id, public_id, live, seq FROM documents "

func (h *Head) columns() []any { return []any{&h.ID, &h.PublicID, &h.Live, &h.Seq} }

// HeadsAfter pages through the live documents by public id, an order that is the same in every library.
func (q Queries) HeadsAfter(ctx context.Context, publicID string, limit int) ([]Head, error) {
	return all(ctx, q, (*Head).columns, selectHeads+"WHERE public_id > $1 AND live ORDER BY public_id LIMIT $2", publicID, limit)
}

// Changes returns the documents written or withdrawn after a change, in order.
// Whoever keeps the last Seq that it handled misses nothing.
func (q Queries) Changes(ctx context.Context, after int64, limit int) ([]Head, error) {
	return all(ctx, q, (*Head).columns, selectHeads+"WHERE seq > $1 ORDER BY seq LIMIT $2", after, limit)
}

// News is Changes for the live documents that have arrived or got a new version; Seq is the change that did so.
func (q Queries) News(ctx context.Context, after int64, limit int) ([]Head, error) {
	return all(ctx, q, (*Head).columns, "SELECT id, public_id, live, news FROM documents WHERE news > $1 AND live ORDER BY news LIMIT $2", after, limit)
}

// Seq returns the number of the library's last change.
func (q Queries) Seq(ctx context.Context) (int64, error) {
	return scalar[int64](ctx, q, "SELECT coalesce(max(seq), 0) FROM documents")
}

// Publish writes a document in the place of old, which is nil for a new one,
// with its names and links.
func (tx *Tx) Publish(ctx context.Context, p, old *record.Published) error {
	if err := tx.checkClaimed(p.Doc.ID); err != nil {
		return err
	}
	if old != nil && old.Equal(p) {
		p.ID = old.ID
		tx.ties.noteTied(p.ID, p.Doc.ID, p.Wants)
		// An empty day is how format 6 marked a document as due.
		return tx.exec(ctx, "UPDATE documents SET review_on = nullif($2, '') WHERE id = $1 AND review_on = ''", p.ID, p.ReviewOn)
	}
	seq, err := tx.nextSeq(ctx)
	if err != nil {
		return err
	}
	d := &p.Doc
	// A document that comes back as it left is no news.
	p.ID, err = scalar[int64](ctx, tx.Queries, `INSERT INTO documents (public_id, live, seq, news, review_on, changed_at)
		VALUES ($1, TRUE, $2, $2, nullif($3, ''), $5) ON CONFLICT (public_id) DO UPDATE
		SET live = TRUE, seq = $2, review_on = nullif($3, ''), changed_at = $5,
		news = CASE WHEN $4 AND (documents.live OR documents.changed_at <> $5) THEN $2 ELSE documents.news END RETURNING id`,
		d.ID, seq, p.ReviewOn, old == nil || old.Doc.Version != d.Version, unix(d.ChangedAt))
	if err != nil {
		return err
	}
	tx.ties.noteTied(p.ID, d.ID, p.Wants)
	digest, err := tx.saveTexts(ctx, textsOf(d))
	if err != nil {
		return err
	}
	err = tx.exec(ctx, "INSERT INTO contents VALUES ($1, $2, $3) ON CONFLICT (document) DO UPDATE SET data = $2, texts_digest = $3",
		p.ID, pack(p.WithoutTexts()), digest)
	if err != nil {
		return err
	}
	if old == nil {
		old = &record.Published{}
	}
	return tx.replaceRelations(ctx, p, old)
}

// Withdraw takes a document out of the library. Its records stay.
func (tx *Tx) Withdraw(ctx context.Context, old *record.Published) error {
	if err := tx.checkClaimed(old.Doc.ID); err != nil {
		return err
	}
	tx.ties.noteTied(old.ID, "", nil)
	seq, err := tx.nextSeq(ctx)
	if err != nil {
		return err
	}
	return errors.Join(
		tx.exec(ctx, "UPDATE documents SET live = FALSE, seq = $2, review_on = NULL WHERE id = $1", old.ID, seq),
		tx.exec(ctx, "DELETE FROM contents WHERE document = $1", old.ID),
		tx.replaceRelations(ctx, &record.Published{ID: old.ID}, old))
}

// Corrections returns those made to the page with a public id.
func (q Queries) Corrections(ctx context.Context, publicID string) ([]record.Correction, error) {
	columns := func(c *record.Correction) []any { return []any{&c.Field, &c.Value} }
	return all(ctx, q, columns, "SELECT field, value FROM corrections WHERE public_id = $1 ORDER BY field", publicID)
}

// CorrectedRecord is the value that a record's field was given.
type CorrectedRecord struct {
	Record int64
	Value  string
}

// CorrectedRecords returns the latest of a source's records in which a field was given a value.
func (q Queries) CorrectedRecords(ctx context.Context, source, field string, limit int) ([]CorrectedRecord, error) {
	columns := func(c *CorrectedRecord) []any { return []any{&c.Record, &c.Value} }
	return all(ctx, q, columns, `SELECT id, value FROM corrections JOIN records USING (public_id)
		WHERE source = $1 AND field = $2 AND value <> '' ORDER BY id DESC LIMIT $3`, source, field, limit)
}

// SetCorrection stores a correction or, when value is nil, removes it.
func (tx *Tx) SetCorrection(ctx context.Context, publicID, field string, value *string) error {
	if value == nil {
		return tx.exec(ctx, "DELETE FROM corrections WHERE public_id = $1 AND field = $2", publicID, field)
	}
	return tx.exec(ctx, "INSERT INTO corrections VALUES ($1, $2, $3) ON CONFLICT (public_id, field) DO UPDATE SET value = $3", publicID, field, *value)
}

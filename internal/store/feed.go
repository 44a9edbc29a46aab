package store

import (
	"context"
	"crypto/rand"
)

const markLength = 8

// FeedHead is the library's last change.
type FeedHead struct {
	Seq  int64
	Mark string
}

// FeedHead returns the library's last change, with its FeedMark.
func (q Queries) FeedHead(ctx context.Context) (*FeedHead, error) {
	return one(ctx, q, func(h *FeedHead) []any { return []any{&h.Seq, &h.Mark} },
		"SELECT (SELECT coalesce(max(seq), 0) FROM documents), mark FROM feed_marks ORDER BY seq DESC LIMIT 1")
}

// FeedMark returns a random text that stands for the library's history up to a change. A library that is restored from
// a backup gives the same numbers to other changes, but never the same marks. That of change 0 is the library's own.
func (q Queries) FeedMark(ctx context.Context, seq int64) (string, error) {
	return scalar[string](ctx, q, `SELECT CASE WHEN $1 > (SELECT coalesce(max(seq), 0) FROM documents) THEN '' ELSE mark END
		FROM feed_marks WHERE seq <= $1 ORDER BY seq DESC LIMIT 1`, seq)
}

// numbering is the numbers that a transaction has given to its changes: count of them, following after.
type numbering struct{ after, count int64 }

// nextSeq numbers a change.
func (tx *Tx) nextSeq(ctx context.Context) (seq int64, err error) {
	if tx.feed.count == 0 {
		tx.feed.after, err = tx.Seq(ctx)
	}
	tx.feed.count++
	return tx.feed.after + tx.feed.count, err
}

// renumber moves the transaction's changes behind those that others have committed meanwhile.
func (tx *Tx) renumber(ctx context.Context) error {
	if tx.feed.count == 0 {
		return nil
	}
	own, after := tx.ties.rows(), tx.feed.after
	last, err := scalar[int64](ctx, tx.Queries, "SELECT coalesce(max(seq), $2) FROM documents WHERE seq > $2 AND id NOT IN ("+tx.dialect.members()+")", own, after)
	if err != nil || last == after {
		return err
	}
	tx.feed.after = last
	return tx.exec(ctx, `UPDATE documents SET seq = seq + $3, news = CASE WHEN news > $2 THEN news + $3 ELSE news END
		WHERE seq > $2 AND id `+tx.dialect.among("$1"), own, after, last-after)
}

// markFeed gives the transaction's first change its FeedMark.
func (tx *Tx) markFeed(ctx context.Context) error {
	if tx.feed.count == 0 {
		return nil
	}
	return tx.exec(ctx, "INSERT INTO feed_marks VALUES ($1, $2)", tx.feed.after+1, rand.Text()[:markLength])
}

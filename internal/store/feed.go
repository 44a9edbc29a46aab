package store

import "context"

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

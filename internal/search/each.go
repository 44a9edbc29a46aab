package search

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/record"
)

// Each holds so many documents, and so many ids, at once.
const (
	exportBatch = 64
	listBatch   = 4096
)

// Each calls visit with every document that a query finds, whole, in the order of their ids.
func (e *Engine) Each(ctx context.Context, q Query, visit func(*record.Published) error) error {
	if q.MatchesAll() {
		return e.eachOfAll(ctx, visit)
	}
	listings, err := e.List(ctx, q)
	if err != nil {
		return err
	}
	rows := make([]int64, len(listings))
	for i, listing := range listings {
		rows[i] = int64(listing.Row)
	}
	return e.eachOf(ctx, rows, visit)
}

// eachOfAll needs no index.
func (e *Engine) eachOfAll(ctx context.Context, visit func(*record.Published) error) error {
	for after := ""; ; {
		heads, err := e.store.HeadsAfter(ctx, after, listBatch)
		if err != nil || len(heads) == 0 {
			return err
		}
		rows := make([]int64, len(heads))
		for i, head := range heads {
			rows[i], after = head.ID, head.PublicID
		}
		if err := e.eachOf(ctx, rows, visit); err != nil {
			return err
		}
	}
}

func (e *Engine) eachOf(ctx context.Context, rows []int64, visit func(*record.Published) error) error {
	for batch := range slices.Chunk(rows, exportBatch) {
		found, err := e.store.PublishedByID(ctx, batch...)
		for i := 0; err == nil && i < len(found); i++ {
			err = visit(&found[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// EachInOrder is Each in the order of the query's hits.
func (e *Engine) EachInOrder(ctx context.Context, q Query, visit func(*record.Published) error) error {
	counted, err := e.Count(ctx, q)
	if err != nil || counted.Total == 0 {
		return err
	}
	ranked, err := e.Ranked(ctx, q, counted.Total)
	if err != nil {
		return err
	}
	rows := make([]int64, len(ranked))
	for i, row := range ranked {
		rows[i] = int64(row)
	}
	return e.eachOf(ctx, rows, visit)
}

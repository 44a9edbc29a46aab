package export

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/search"
)

// Batch is a run of changes to a library, for a target that is kept in step with it.
type Batch struct {
	Put []record.Published
	// Remove holds the ids of documents that were merged away or excluded, or that the query no longer finds.
	Remove []string
	// Seq is where to go on from once the batch has been applied.
	Seq int64
}

// Follow gives the changes after seq in batches of at most size documents.
func (l Library) Follow(ctx context.Context, query search.Query, seq int64, size int, apply func(Batch) error) error {
	for {
		changes, err := l.Store.Changes(ctx, seq, 100*size)
		if err != nil || len(changes) == 0 {
			return err
		}
		wanted := func(uint32) bool { return true }
		if !query.MatchesAll() {
			rows, err := l.Search.Rows(ctx, query)
			if err != nil {
				return err
			}
			wanted = rows.Contains
		}
		for heads := range slices.Chunk(changes, size) {
			batch := Batch{Seq: heads[len(heads)-1].Seq}
			var ids []int64
			for _, head := range heads {
				if head.Live && wanted(uint32(head.ID)) {
					ids = append(ids, head.ID)
				} else {
					batch.Remove = append(batch.Remove, head.PublicID)
				}
			}
			batch.Put, err = l.Store.PublishedByID(ctx, ids...)
			if err != nil {
				return err
			}
			if err := apply(batch); err != nil {
				return err
			}
			seq = batch.Seq
		}
	}
}

// Synced counts what keeping a target in step took.
type Synced struct {
	Written, Removed int
}

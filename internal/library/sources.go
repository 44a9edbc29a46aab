package library

import (
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

// removedReason is why the records of a removed source are excluded.
const removedReason = "its source was removed"

// Withdraw takes a source's documents out of the library, and returns how many records it had there. A document
// that another source has a copy of stays, as that copy. If it is broken off, calling it again finishes the work.
func (l *Library) Withdraw(ctx context.Context, sourceID string) (int, error) {
	withdrawn := 0
	for after := int64(0); ; {
		pages, err := l.store.PagesOf(ctx, sourceID, after, batchSize)
		if err != nil {
			return withdrawn, err
		}
		if len(pages) == 0 {
			return withdrawn, l.Settle(ctx)
		}
		after = pages[len(pages)-1].Record
		err = l.store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			for _, page := range pages {
				old, err := tx.RecordByID(ctx, page.Record)
				if err != nil {
					return err
				}
				if _, err := l.Apply(ctx, tx, Change{Record: emptied(old), Old: old, Outcome: refine.Excluded}); err != nil {
					return err
				}
				if old.Excluded == "" {
					withdrawn++
				}
			}
			return nil
		})
		if err != nil {
			return withdrawn, err
		}
	}
}

// emptied returns what stays of a removed record: its address, by which the triple store learns what to delete.
func emptied(old *record.Record) *record.Record {
	d := &old.Doc
	return &record.Record{
		ID: old.ID, Origin: old.Origin, Excluded: removedReason,
		Doc: document.Document{ID: d.ID, URL: d.URL, Source: d.Source, Version: d.Version, ChangedAt: d.ChangedAt},
	}
}

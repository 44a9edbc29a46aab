package library

import (
	"context"
	"fmt"
	"slices"

	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

// publish writes the document that some records make up, the preferred one first, and returns its row.
func (l *Library) publish(ctx context.Context, tx *store.Tx, members []*record.Record) (int64, error) {
	p := refine.Compose(members)
	if err := nameSources(ctx, tx, p); err != nil {
		return 0, err
	}
	for _, member := range slices.Backward(members) {
		corrections, err := tx.Corrections(ctx, member.Doc.ID)
		if err != nil {
			return 0, err
		}
		refine.Correct(p, corrections)
	}
	old, err := tx.Published(ctx, p.Doc.ID)
	if err != nil {
		return 0, err
	}
	if err := l.linkAndSave(ctx, tx, p, old); err != nil {
		return 0, err
	}
	for _, member := range members {
		if err := tx.Assign(ctx, member.ID, p.ID, member.Doc.ID != p.Doc.ID); err != nil {
			return 0, err
		}
	}
	return p.ID, nil
}

// nameSources puts the sources' names, which readers know, in the place of the ids that records hold.
func nameSources(ctx context.Context, tx *store.Tx, p *record.Published) error {
	preferred := p.Doc.Source
	for i, id := range p.Sources {
		source, err := tx.Source(ctx, id)
		if err != nil {
			return fmt.Errorf("source %s: %w", id, err)
		}
		p.Sources[i] = source.Name
		if id == preferred {
			p.Doc.Source = source.Name
		}
	}
	slices.Sort(p.Sources)
	return nil
}

// withdraw takes documents out of the library. Their records stay.
func withdraw(ctx context.Context, tx *store.Tx, rows []int64) error {
	documents, err := tx.PublishedByID(ctx, rows...)
	if err != nil {
		return err
	}
	for i := range documents {
		old := &documents[i]
		if err := tx.Withdraw(ctx, old); err != nil {
			return err
		}
		tx.MarkDue(law.Affected(old.Ties, law.Ties{}))
	}
	return nil
}

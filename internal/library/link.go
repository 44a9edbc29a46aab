package library

import (
	"cmp"
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
)

// linkAndSave resolves a document's references against the library as it stands,
// derives its validity, and stores it in the place of old, which is nil for a new one.
func (l *Library) linkAndSave(ctx context.Context, tx *store.Tx, p, old *record.Published) error {
	repeals, err := tx.LinksTo(ctx, p.Doc.ID, document.Repeals, 1)
	if err != nil {
		return err
	}
	var lookupErr error
	lookup := func(name ident.Key, limit int) []law.Summary {
		summaries, err := tx.Named(ctx, name, limit)
		lookupErr = cmp.Or(lookupErr, err)
		return summaries
	}
	p.Ties = law.Tie(&p.Doc, p.Statement, law.Library{Lookup: lookup, Repeals: repeals, Today: l.today()})
	if lookupErr != nil {
		return lookupErr
	}
	if err := tx.Publish(ctx, p, old); err != nil {
		return err
	}
	if old == nil {
		old = &record.Published{}
	}
	return markAffected(ctx, tx, old, p)
}

// markAffected has Settle link again the documents that a change to one may touch.
func markAffected(ctx context.Context, tx *store.Tx, old, now *record.Published) error {
	names, targets := law.Affected(old.Ties, now.Ties)
	if err := tx.MarkMentioningDue(ctx, names, now.ID); err != nil {
		return err
	}
	return tx.MarkDue(ctx, targets)
}

func (l *Library) relinkDue(ctx context.Context, tx *store.Tx) error {
	due, err := tx.Due(ctx, l.today(), settleBatch)
	if err != nil {
		return err
	}
	documents, err := tx.PublishedByID(ctx, due...)
	if err != nil {
		return err
	}
	for i, p := range documents {
		if err := l.linkAndSave(ctx, tx, &p, &documents[i]); err != nil {
			return err
		}
	}
	return nil
}

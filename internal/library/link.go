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
	tx.MarkDue(law.Affected(old.Ties, p.Ties))
	return nil
}

// relink links some documents again, beside the writers of others.
func (l *Library) relink(ctx context.Context, documents []store.Head) error {
	var claim store.Claim
	for _, head := range documents {
		claim.Pages = append(claim.Pages, head.PublicID)
	}
	return l.store.WriteClaimed(ctx, claim, func(ctx context.Context, tx *store.Tx) error {
		due, err := tx.StillDue(ctx, l.today(), documents) // another process may have come first
		if err != nil {
			return err
		}
		return l.linkAgain(ctx, tx, due)
	})
}

func (l *Library) linkAgain(ctx context.Context, tx *store.Tx, due []int64) error {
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

// Package library keeps the documents in step with their records. In one
// transaction it saves a record, finds its copies, publishes the document that
// they make up and links it to others. The decisions are package refine's.
package library

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

// Library applies changes to a store. It is safe for concurrent use.
type Library struct {
	store *store.Store
	// zone decides what day it is, and so what is in force.
	zone *time.Location
}

// New returns the library that a store holds.
func New(s *store.Store, zone *time.Location) *Library {
	return &Library{store: s, zone: zone}
}

func (l *Library) today() string {
	return time.Now().In(l.zone).Format(time.DateOnly)
}

// Change is a refined record, ready to be stored.
type Change struct {
	// Record takes the place of Old, which is nil for a new page.
	Record, Old *record.Record
	// Outcome is what the change means for the page, before merging has had its say.
	Outcome refine.Outcome
}

// Apply stores a record and brings its document and the links in step. It
// returns store.ErrStale, having written nothing, when another writer came first.
func (l *Library) Apply(ctx context.Context, tx *store.Tx, c Change) (refine.Outcome, error) {
	if c.Old != nil && c.Record.Equal(c.Old) {
		return refine.Unchanged, nil
	}
	former, err := l.saveWithMatches(ctx, tx, c)
	if err != nil {
		return "", err
	}
	merged, err := l.regroup(ctx, tx, c, former)
	switch {
	case err != nil:
		return "", err
	case c.Record.Excluded != "" && c.Outcome != refine.Gone:
		return refine.Excluded, nil
	case merged && c.Old == nil:
		return refine.Duplicate, nil
	}
	return c.Outcome, nil
}

// Correct sets a field of a document for good: harvests and rebuilds keep it.
// A nil value takes the correction back.
func (l *Library) Correct(ctx context.Context, publicID, field string, value *string) error {
	if value != nil {
		checked, err := refine.FieldValue(field, *value)
		if err != nil {
			return err
		}
		value = &checked
	}
	err := l.store.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		p, err := tx.Resolve(ctx, publicID)
		if err != nil {
			return err
		}
		members, err := tx.Members(ctx, p.ID)
		if err != nil {
			return err
		}
		for _, member := range members {
			if err := tx.SetCorrection(ctx, member.Doc.ID, field, nil); err != nil {
				return err
			}
		}
		if err := tx.SetCorrection(ctx, p.Doc.ID, field, value); err != nil {
			return err
		}
		_, err = l.regroup(ctx, tx, Change{Record: &members[0]}, nil)
		return err
	})
	if err != nil {
		return err
	}
	return l.Settle(ctx)
}

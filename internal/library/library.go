// Package library keeps the documents in step with their records. In one
// transaction it saves a record, finds its copies, publishes the document that
// they make up and links it to others. The decisions are package refine's.
package library

import (
	"context"
	"slices"
	"time"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

// batchSize is how many documents one transaction of Settle takes.
const batchSize = 256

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

// AddTo adds what applying the change needs to a transaction's claim.
func (c Change) AddTo(claim *store.Claim) {
	d := &c.Record.Doc
	if !slices.Contains(claim.Owners, d.Source) {
		claim.Owners = append(claim.Owners, d.Source)
	}
	claim.Pages = append(claim.Pages, ident.PublicID(d.URL))
	claim.Keys = append(claim.Keys, c.Record.Keys...)
}

// Apply stores a record and brings its document and the links in step. The transaction must have claimed it. It
// returns store.ErrStale, having written nothing, when another writer came first.
func (l *Library) Apply(ctx context.Context, tx *store.Tx, c Change) (refine.Outcome, error) {
	if c.Old != nil && c.Record.Equal(c.Old) {
		return refine.Unchanged, nil
	}
	former, matches, err := saveWithMatches(ctx, tx, c)
	if err != nil {
		return "", err
	}
	touched := append(recordsOf(former), c.Record.ID)
	result := regrouping{merged: len(matches) > 0}
	if max(len(former), len(matches)) >= maxMatches {
		// Publishing a document anew for each of its many copies would take quadratic time. Settle does it once.
		err = tx.MarkUngrouped(ctx, touched)
	} else {
		result, err = l.regroup(ctx, tx, touched, c)
	}
	switch {
	case err != nil:
		return "", err
	case c.Record.Excluded != "" && c.Outcome != refine.Gone:
		return refine.Excluded, nil
	case result.merged && c.Old == nil:
		return refine.Duplicate, nil
	}
	return c.Outcome, nil
}

// saveWithMatches stores a record with its matches, and returns those that it had before too.
func saveWithMatches(ctx context.Context, tx *store.Tx, c Change) (former, matches []record.Match, err error) {
	if c.Old != nil {
		former, err = tx.Matches(ctx, c.Old.ID)
		if err != nil {
			return nil, nil, err
		}
	}
	matches, err = findMatches(ctx, tx, c, former)
	if err != nil {
		return nil, nil, err
	}
	if err := tx.SaveRecord(ctx, c.Record, c.Old); err != nil {
		return nil, nil, err
	}
	if slices.Equal(former, matches) {
		return former, matches, nil
	}
	return former, matches, tx.ReplaceMatches(ctx, c.Record.ID, former, matches)
}

// Settle finishes what changes have left for later: it regroups the documents that
// have many copies, and links again those whose targets have come or gone, or whose
// force has changed with the date.
func (l *Library) Settle(ctx context.Context) error {
	for {
		if err := l.Regroup(ctx); err != nil {
			return err
		}
		due, err := l.store.Due(ctx, l.today(), batchSize)
		if err != nil || len(due) == 0 {
			return err
		}
		if err := l.relink(ctx, due); err != nil {
			return err
		}
	}
}

// Regroup is the part of Settle that decides which records are one document.
func (l *Library) Regroup(ctx context.Context) error {
	for {
		ungrouped, err := l.store.Ungrouped(ctx, 1)
		if err != nil || len(ungrouped) == 0 {
			return err
		}
		if err := l.store.Write(ctx, l.regroupPostponed); err != nil {
			return err
		}
	}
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
		_, err = l.regroup(ctx, tx, []int64{members[0].ID}, Change{})
		return err
	})
	if err != nil {
		return err
	}
	return l.Settle(ctx)
}

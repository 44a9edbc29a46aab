package refine

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/internal/store"
)

const (
	// candidatesPerKey and matchesPerRecord bound the work that a much-copied text causes.
	candidatesPerKey = 64
	matchesPerRecord = 8
	// MaxCopies is the most records in one document; further ones are excluded.
	MaxCopies = 500
)

// Change is a prepared record, ready to be stored. A nil Change leaves the library as it is.
type Change struct {
	refinery    *Refinery
	record, old *store.Record
	terms       *store.Terms
	// capture is nil when the record rests on the same responses as before.
	capture *reader.Capture
	outcome store.Outcome
}

// Apply stores the record and brings its document, the index and the links in
// step. The capture's responses must be stored already. It returns
// store.ErrStale, having written nothing, when another writer came first.
func (c *Change) Apply(ctx context.Context, tx *store.Tx) (store.Outcome, error) {
	if c == nil {
		return store.Unchanged, nil
	}
	r := c.record
	if c.capture != nil {
		r.Origin.Response = c.capture.Main.ID
		for key, part := range c.capture.Parts {
			if r.Origin.Parts == nil {
				r.Origin.Parts = map[string]int64{}
			}
			r.Origin.Parts[key] = part.ID
		}
	}
	if c.old != nil && r.Equal(c.old) {
		return store.Unchanged, nil
	}
	matches, err := c.match(ctx, tx)
	if err != nil {
		return "", err
	}
	if err := tx.SaveRecord(ctx, r, c.old); err != nil {
		return "", err
	}
	var former []store.Copy
	if c.old != nil {
		if former, err = tx.Copies(ctx, r.ID); err != nil {
			return "", err
		}
	}
	if !reflect.DeepEqual(former, matches) {
		if err := tx.ReplaceCopies(ctx, r.ID, former, matches); err != nil {
			return "", err
		}
	}
	merged, err := c.regroup(ctx, tx, former)
	switch {
	case r.Excluded != "" && c.outcome != store.Gone:
		return store.Excluded, err
	case merged && c.old == nil:
		return store.Duplicate, err
	}
	return c.outcome, err
}

// match finds the record's copies through the index.
func (c *Change) match(ctx context.Context, tx *store.Tx) ([]store.Copy, error) {
	r := c.record
	if r.Excluded != "" {
		return nil, nil
	}
	own := r.Print
	own.URL = r.Doc.URL
	var former []store.Copy
	var err error
	if c.old != nil {
		own.Record = c.old.ID
		if former, err = tx.Copies(ctx, own.Record); err != nil {
			return nil, err
		}
	}
	candidates, err := tx.Candidates(ctx, own.Record, r.Keys, candidatesPerKey)
	if err != nil {
		return nil, err
	}
	// Later copies may hang on this record alone, so former matches are always judged again.
	earlier, err := tx.Prints(ctx, recordsOf(former))
	if err != nil {
		return nil, err
	}
	var matches []store.Copy
	judged := map[int64]bool{}
	for i, other := range slices.Concat(earlier, candidates) {
		if judged[other.Record] || i >= len(earlier) && len(matches) >= matchesPerRecord && other.URL != own.URL {
			continue
		}
		judged[other.Record] = true
		reason, err := copies.Match(own, other, func() (string, string, error) {
			record, err := tx.RecordByID(ctx, other.Record)
			if err != nil {
				return "", "", err
			}
			return copies.Body(&r.Doc), copies.Body(&record.Doc), nil
		})
		if err != nil {
			return nil, err
		}
		if reason != "" {
			matches = append(matches, store.Copy{Record: other.Record, Reason: reason})
		}
	}
	if len(matches) > 0 && len(former) == 0 {
		if n, err := tx.CountSiblings(ctx, matches[0].Record); err != nil || n >= MaxCopies {
			r.Excluded, r.Keys = fmt.Sprintf("the library holds %d copies of it already", MaxCopies), nil
			return nil, err
		}
	}
	slices.SortFunc(matches, func(a, b store.Copy) int { return int(a.Record - b.Record) })
	return matches, nil
}

func recordsOf(matches []store.Copy) []int64 {
	records := make([]int64, len(matches))
	for i, match := range matches {
		records[i] = match.Record
	}
	return records
}

// regroup publishes anew every document that the record is or was tied to, and
// reports whether the record shares its document with others.
func (c *Change) regroup(ctx context.Context, tx *store.Tx, former []store.Copy) (merged bool, err error) {
	reached := append([]int64{c.record.ID}, recordsOf(former)...)
	matches := map[int64][]store.Copy{}
	for i := 0; i < len(reached); i++ {
		if matches[reached[i]], err = tx.Copies(ctx, reached[i]); err != nil {
			return false, err
		}
		for _, other := range matches[reached[i]] {
			if !slices.Contains(reached, other.Record) {
				reached = append(reached, other.Record)
			}
		}
	}
	prints, err := tx.Prints(ctx, reached)
	if err != nil {
		return false, err
	}
	stale, err := tx.DocumentsOf(ctx, reached)
	if err != nil {
		return false, err
	}
	if c.record.Excluded != "" {
		if err := tx.Assign(ctx, c.record.ID, 0); err != nil {
			return false, err
		}
	}
	for _, group := range copies.Group(prints, matches) {
		members := make([]*store.Record, len(group))
		for i, member := range group {
			if member.Record == c.record.ID {
				members[i], merged = c.record, len(group) > 1
			} else if members[i], err = tx.RecordByID(ctx, member.Record); err != nil {
				return false, err
			}
		}
		id, err := c.publish(ctx, tx, members)
		if err != nil {
			return false, err
		}
		stale = slices.DeleteFunc(stale, func(other int64) bool { return other == id })
	}
	withdrawn, err := tx.PublishedByID(ctx, stale...)
	for i := 0; err == nil && i < len(withdrawn); i++ {
		err = tx.Withdraw(ctx, &withdrawn[i])
	}
	return merged, err
}

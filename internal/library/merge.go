package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/internal/store"
)

const (
	// candidatesPerKey and matchesPerRecord bound the work that a much-copied text causes.
	candidatesPerKey = 64
	matchesPerRecord = 8
	// maxCopies is the most records in one document; further ones are excluded.
	maxCopies = 500
)

// saveWithMatches stores a record with its matches, and returns those that it had before.
func (l *Library) saveWithMatches(ctx context.Context, tx *store.Tx, c Change) (former []record.Match, err error) {
	if c.Old != nil {
		former, err = tx.Matches(ctx, c.Old.ID)
		if err != nil {
			return nil, err
		}
	}
	matches, err := findMatches(ctx, tx, c, former)
	if err != nil {
		return nil, err
	}
	if err := tx.SaveRecord(ctx, c.Record, c.Old); err != nil {
		return nil, err
	}
	if slices.Equal(former, matches) {
		return former, nil
	}
	return former, tx.ReplaceMatches(ctx, c.Record.ID, former, matches)
}

// findMatches finds the record's copies through the index.
func findMatches(ctx context.Context, tx *store.Tx, c Change, former []record.Match) ([]record.Match, error) {
	r := c.Record
	if r.Excluded != "" {
		return nil, nil
	}
	own := r.Fingerprint
	own.URL = r.Doc.URL
	if c.Old != nil {
		own.Record = c.Old.ID
	}
	candidates, err := tx.Candidates(ctx, own.Record, r.Keys, candidatesPerKey)
	if err != nil {
		return nil, err
	}
	// Later copies may hang on this record alone, so former matches are always judged again.
	earlier, err := tx.Fingerprints(ctx, recordsOf(former))
	if err != nil {
		return nil, err
	}
	var matches []record.Match
	judged := map[int64]bool{}
	for i, other := range slices.Concat(earlier, candidates) {
		if judged[other.Record] || i >= len(earlier) && len(matches) >= matchesPerRecord && other.URL != own.URL {
			continue
		}
		judged[other.Record] = true
		reason, err := copies.Match(own, other, func() (string, string, error) {
			stored, err := tx.RecordByID(ctx, other.Record)
			if err != nil {
				return "", "", err
			}
			return copies.Body(&r.Doc), copies.Body(&stored.Doc), nil
		})
		if err != nil {
			return nil, err
		}
		if reason != "" {
			matches = append(matches, record.Match{Record: other.Record, Reason: reason})
		}
	}
	if len(matches) > 0 && len(former) == 0 {
		if n, err := tx.CountSiblings(ctx, matches[0].Record); err != nil || n >= maxCopies {
			r.Excluded, r.Keys = fmt.Sprintf("the library holds %d copies of it already", maxCopies), nil
			return nil, err
		}
	}
	slices.SortFunc(matches, func(a, b record.Match) int { return cmp.Compare(a.Record, b.Record) })
	return matches, nil
}

func recordsOf(matches []record.Match) []int64 {
	records := make([]int64, len(matches))
	for i, match := range matches {
		records[i] = match.Record
	}
	return records
}

// regroup publishes anew every document that the record is or was tied to, and
// reports whether the record shares its document with others.
func (l *Library) regroup(ctx context.Context, tx *store.Tx, c Change, former []record.Match) (merged bool, err error) {
	reached := append([]int64{c.Record.ID}, recordsOf(former)...)
	matches := map[int64][]record.Match{}
	for i := 0; i < len(reached); i++ {
		if matches[reached[i]], err = tx.Matches(ctx, reached[i]); err != nil {
			return false, err
		}
		for _, other := range matches[reached[i]] {
			if !slices.Contains(reached, other.Record) {
				reached = append(reached, other.Record)
			}
		}
	}
	fingerprints, err := tx.Fingerprints(ctx, reached)
	if err != nil {
		return false, err
	}
	stale, err := tx.DocumentsOf(ctx, reached)
	if err != nil {
		return false, err
	}
	if c.Record.Excluded != "" {
		if err := tx.Assign(ctx, c.Record.ID, 0); err != nil {
			return false, err
		}
	}
	for _, group := range copies.Group(fingerprints, matches) {
		members := make([]*record.Record, len(group))
		for i, member := range group {
			if member.Record == c.Record.ID {
				members[i], merged = c.Record, len(group) > 1
			} else if members[i], err = tx.RecordByID(ctx, member.Record); err != nil {
				return false, err
			}
		}
		id, err := l.publish(ctx, tx, c, members)
		if err != nil {
			return false, err
		}
		stale = slices.DeleteFunc(stale, func(other int64) bool { return other == id })
	}
	return merged, withdraw(ctx, tx, stale)
}

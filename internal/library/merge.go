package library

import (
	"cmp"
	"context"
	"slices"

	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine/copies"
	"github.com/actalib/acta/internal/store"
)

// maxMatches bounds the work that a much-copied text causes: a new copy is tied
// to this many of the oldest, and through them to all the others.
const maxMatches = 8

// findMatches finds a record's copies through the index. Later copies may hang
// on this record alone, so its former matches are always judged again.
func findMatches(ctx context.Context, tx *store.Tx, c Change, former []record.Match) ([]record.Match, error) {
	if c.Record.Excluded != "" {
		return nil, nil
	}
	own := c.Record.Fingerprint
	own.URL = c.Record.Doc.URL
	if c.Old != nil {
		own.Record = c.Old.ID
	}
	candidates, err := tx.Candidates(ctx, own.Record, c.Record.Keys, maxMatches)
	if err != nil {
		return nil, err
	}
	if len(former) > 0 {
		earlier, err := tx.Fingerprints(ctx, recordsOf(former))
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, earlier...)
	}
	var matches []record.Match
	for _, other := range candidates {
		if reason := copies.Match(own, other); reason != "" {
			matches = append(matches, record.Match{Record: other.Record, Reason: reason})
		}
	}
	slices.SortFunc(matches, func(a, b record.Match) int { return cmp.Compare(a.Record, b.Record) })
	return slices.Compact(matches), nil
}

func recordsOf(matches []record.Match) []int64 {
	records := make([]int64, len(matches))
	for i, match := range matches {
		records[i] = match.Record
	}
	return records
}

// tiedTo follows the matches from some records, and returns all the records that it reaches, with their matches.
func tiedTo(ctx context.Context, tx *store.Tx, start []int64) (reached []int64, matches map[int64][]record.Match, err error) {
	matches = map[int64][]record.Match{}
	queue := slices.Clone(start)
	for ; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		if _, seen := matches[id]; seen {
			continue
		}
		matches[id], err = tx.Matches(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		reached = append(reached, id)
		queue = append(queue, recordsOf(matches[id])...)
	}
	return reached, matches, nil
}

// regrouping is the result of dividing some records into documents anew.
type regrouping struct {
	reached []int64
	// merged is set when the changed record shares its document with others.
	merged bool
}

// regroup publishes anew every document that some records are or were part of.
// The change, if it has a record, saves reading that one again.
func (l *Library) regroup(ctx context.Context, tx *store.Tx, start []int64, c Change) (result regrouping, err error) {
	reached, matches, err := tiedTo(ctx, tx, start)
	if err != nil {
		return result, err
	}
	result.reached = reached
	fingerprints, err := tx.Fingerprints(ctx, reached)
	if err != nil {
		return result, err
	}
	former, err := tx.DocumentsOf(ctx, reached)
	if err != nil {
		return result, err
	}
	published := map[int64]bool{}
	for _, group := range copies.Group(fingerprints, matches) {
		members, err := recordsIn(ctx, tx, group, c.Record)
		if err != nil {
			return result, err
		}
		if len(members) > 1 && slices.Contains(members, c.Record) {
			result.merged = true
		}
		row, err := l.publish(ctx, tx, members)
		if err != nil {
			return result, err
		}
		published[row] = true
	}
	if len(fingerprints) < len(reached) {
		if err := tx.UnassignExcluded(ctx, reached); err != nil {
			return result, err
		}
	}
	emptied := slices.DeleteFunc(former, func(row int64) bool { return published[row] })
	return result, withdraw(ctx, tx, emptied)
}

// recordsIn loads the records of a group, but for one that may be at hand.
func recordsIn(ctx context.Context, tx *store.Tx, group []record.Fingerprint, atHand *record.Record) ([]*record.Record, error) {
	members := make([]*record.Record, len(group))
	for i, member := range group {
		if atHand != nil && member.Record == atHand.ID {
			members[i] = atHand
			continue
		}
		loaded, err := tx.RecordByID(ctx, member.Record)
		if err != nil {
			return nil, err
		}
		members[i] = loaded
	}
	return members, nil
}

// regroupPostponed does the regrouping that Apply has left for later.
func (l *Library) regroupPostponed(ctx context.Context, tx *store.Tx) error {
	waiting, err := tx.Ungrouped(ctx, batchSize)
	if err != nil {
		return err
	}
	result, err := l.regroup(ctx, tx, waiting, Change{})
	if err != nil {
		return err
	}
	return tx.MarkGrouped(ctx, result.reached)
}

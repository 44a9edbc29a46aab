package store

import (
	"context"
	"maps"
	"slices"

	"github.com/actalib/acta/internal/ident"
)

// Due returns documents whose references or validity must be worked out again. A Head has only its ids.
func (q Queries) Due(ctx context.Context, today string, limit int) ([]Head, error) {
	return all(ctx, q, func(h *Head) []any { return []any{&h.ID, &h.PublicID} },
		`SELECT document, (SELECT public_id FROM documents WHERE id = document) FROM due
		UNION ALL SELECT id, public_id FROM documents WHERE review_on IS NOT NULL AND review_on <= $1 LIMIT $2`, today, limit)
}

// StillDue returns the rows of those of some documents that Due would return.
func (q Queries) StillDue(ctx context.Context, today string, documents []Head) ([]int64, error) {
	rows := make([]int64, len(documents))
	for i, head := range documents {
		rows[i] = head.ID
	}
	return all(ctx, q, itself[int64], "SELECT id FROM documents WHERE id "+q.dialect.among("$1")+`
		AND (review_on <= $2 OR id = (SELECT document FROM due WHERE document = id)) ORDER BY id`, jsonList(rows), today)
}

// affected names the documents whose ties a change may have outdated: those
// that have looked up one of the names, and those with one of the public ids.
type affected struct {
	Names   []ident.Key `json:"names,omitempty"`
	Targets []string    `json:"targets,omitempty"`
}

// tiedDocument is one that a transaction has linked, or withdrawn.
type tiedDocument struct {
	// publicID is empty for a withdrawn one.
	publicID string
	wants    []ident.Key
	step     int
}

// tieChanges is what a transaction has linked, and what it has changed of that which links rest on.
// Each has the step at which that last happened. A document is outdated by a change at a later step.
type tieChanges struct {
	step    int
	tied    map[int64]tiedDocument
	names   map[ident.Key]int
	targets map[string]int
	// own holds the changes that are the transaction's, and not those of others.
	own affected
	// allOutdated is set when it is unknown what others have changed.
	allOutdated bool
}

func (c *tieChanges) noteTied(row int64, publicID string, wants []ident.Key) {
	if c.tied == nil {
		c.tied, c.names, c.targets = map[int64]tiedDocument{}, map[ident.Key]int{}, map[string]int{}
	}
	c.step++
	c.tied[row] = tiedDocument{publicID, wants, c.step}
}

func (c *tieChanges) noteAffected(a affected) {
	for _, name := range a.Names {
		c.names[name] = c.step
	}
	for _, target := range a.Targets {
		c.targets[target] = c.step
	}
}

func (c *tieChanges) isOutdated(d tiedDocument) bool {
	hasChanged := func(name ident.Key) bool { return c.names[name] > d.step }
	return d.publicID != "" && (c.allOutdated || c.targets[d.publicID] > d.step || slices.ContainsFunc(d.wants, hasChanged))
}

// rows returns those of the tied documents, as JSON.
func (c *tieChanges) rows() string { return jsonList(slices.Sorted(maps.Keys(c.tied))) }

// MarkDue follows Publish or Withdraw. Once the transaction has committed, Due returns the other
// documents that have looked up one of the names, and those with one of the public ids.
func (tx *Tx) MarkDue(names []ident.Key, publicIDs []string) {
	tx.ties.noteAffected(affected{names, publicIDs})
	tx.ties.own.Names = append(tx.ties.own.Names, names...)
	tx.ties.own.Targets = append(tx.ties.own.Targets, publicIDs...)
}

// keptCommits is how many rows the table commits holds. A transaction that is open for longer has all its documents linked again.
const keptCommits = 256

// exchangeAffected learns what others have changed since the transaction began, and tells those that are still open of its own changes.
// Neither of two open transactions sees the other's documents, so the later to commit finds those of both that are outdated.
func (tx *Tx) exchangeAffected(ctx context.Context) error {
	type commit struct {
		number int64
		affected
	}
	last := tx.beside.lastCommit
	commits, err := all(ctx, tx.Queries, func(c *commit) []any { return []any{&c.number, fromJSON(&c.affected)} },
		"SELECT number, names FROM commits WHERE number > $1 ORDER BY number", last)
	if err != nil {
		return err
	}
	tx.ties.allOutdated = len(commits) > 0 && commits[0].number > last+1
	tx.ties.step++
	for _, c := range commits {
		tx.ties.noteAffected(c.affected)
		last = c.number
	}
	if len(tx.ties.own.Names)+len(tx.ties.own.Targets) == 0 {
		return nil
	}
	return tx.exec(ctx, "WITH forgotten AS (DELETE FROM commits WHERE number <= $3) INSERT INTO commits VALUES ($1, $2)",
		last+1, toJSON(tx.ties.own), last+1-keptCommits)
}

// saveDue brings the table due in step with what the transaction has linked and changed.
func (tx *Tx) saveDue(ctx context.Context) error {
	c := &tx.ties
	if err := tx.exec(ctx, "DELETE FROM due WHERE document "+tx.dialect.among("$1"), c.rows()); err != nil {
		return err
	}
	var outdated []int64
	for row, d := range c.tied {
		if c.isOutdated(d) {
			outdated = append(outdated, row)
		}
	}
	for _, target := range slices.Compact(slices.Sorted(slices.Values(c.own.Targets))) {
		row, err := orZero(one(ctx, tx.Queries, itself[int64], "SELECT id FROM documents WHERE public_id = $1 AND live", target))
		if err != nil {
			return err
		}
		if _, isTied := c.tied[row]; row != 0 && !isTied {
			outdated = append(outdated, row)
		}
	}
	return tx.exec(ctx, `INSERT INTO due
		SELECT document FROM mentions WHERE hash `+tx.dialect.among("$1")+` AND document NOT IN (`+tx.membersOf("$2")+`)
		UNION SELECT value FROM (`+tx.membersOf("$3")+`) AS given WHERE TRUE ON CONFLICT DO NOTHING`,
		jsonList(c.own.Names), c.rows(), jsonList(outdated))
}

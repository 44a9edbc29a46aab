package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/actalib/acta/internal/ident"
)

// Claim is what a transaction may change. It takes all of it, in one order, before it
// does anything else. So transactions that write side by side never deadlock.
type Claim struct {
	// Everything makes it the only writer.
	Everything bool
	// Owners are sources, with their runs, tasks and all else that they keep for themselves, or followers.
	Owners []string
	// Pages are the public ids of the records and documents that it writes, and Keys
	// those under which the records look for copies. All possible copies are claimed with them.
	Pages []string
	Keys  []ident.Key
}

const (
	// A transaction whose pages have more possible copies than this writes alone,
	maxRelated = 4096
	// and so does one that finds new copies each time that it has waited for those it knew.
	maxClaimTries = 4
)

var errTooWide = errors.New("the claim is too wide to write beside others")

// The advisory locks. A writer that is alone holds writeLock, and those that write side by side share it.
var (
	writeLock = int64(ident.KeyOf("acta write"))
	feedLock  = int64(ident.KeyOf("acta feed"))
)

// company is the state of a transaction that writes beside others, as only PostgreSQL allows.
type company struct {
	claims map[ident.Key]bool
	// lastCommit is the last row of the table commits when it began.
	lastCommit int64
	content    *sql.DB
}

func pageKey(publicID string) ident.Key { return ident.KeyOf("page " + publicID) }

// beginBeside begins a transaction that holds a claim. The copies of its pages are known for
// sure only once it holds them, so it begins again, with a wider claim, until it finds no more.
func (s *Store) beginBeside(ctx context.Context, claim Claim) (*Tx, error) {
	c := &company{claims: map[ident.Key]bool{}, content: s.writers.content}
	for _, owner := range claim.Owners {
		c.claims[ident.KeyOf("owner "+owner)] = true
	}
	for _, key := range claim.Keys {
		c.claims[key] = true
	}
	c.addPages(claim.Pages)
	for range maxClaimTries {
		begun, err := s.writer.db.BeginTx(ctx, nil)
		if err != nil {
			return nil, err
		}
		tx := &Tx{Queries: s.within(begun), beside: c}
		related, err := tx.takeClaims(ctx, claim)
		if err == nil && !c.addPages(related) {
			return tx, nil
		}
		if err := errors.Join(err, begun.Rollback()); err != nil {
			return nil, err
		}
	}
	return nil, errTooWide
}

// addPages reports whether any of the pages was not claimed yet.
func (c *company) addPages(publicIDs []string) bool {
	before := len(c.claims)
	for _, id := range publicIDs {
		c.claims[pageKey(id)] = true
	}
	return len(c.claims) > before
}

// takeClaims waits for the transaction's claims, and returns the pages that are related to a claim's.
func (tx *Tx) takeClaims(ctx context.Context, claim Claim) (related []string, err error) {
	if err := tx.exec(ctx, "SELECT pg_advisory_xact_lock_shared($1)", writeLock); err != nil {
		return nil, err
	}
	keys := slices.Sorted(maps.Keys(tx.beside.claims))
	if err := tx.exec(ctx, "INSERT INTO claims "+tx.dialect.members(), jsonList(keys)); err != nil || len(claim.Pages) == 0 {
		return nil, err
	}
	tx.beside.lastCommit, err = scalar[int64](ctx, tx.Queries, "SELECT coalesce(max(number), 0) FROM commits")
	if err != nil {
		return nil, err
	}
	return tx.relatedPages(ctx, claim)
}

// relatedPages returns the public ids of the records that merging may reach from a claim, and of their documents.
func (tx *Tx) relatedPages(ctx context.Context, claim Claim) ([]string, error) {
	type reached struct{ page, document string }
	// Subqueries keep the planner to the indexes, whatever it believes of a young library.
	records, err := all(ctx, tx.Queries, func(r *reached) []any { return []any{&r.page, &r.document} }, `WITH RECURSIVE reached (found) AS (
			SELECT unnest(ARRAY(SELECT record FROM record_keys WHERE hash = given.value LIMIT $3)) FROM (`+tx.dialect.members()+`) AS given
			UNION SELECT unnest(ARRAY(SELECT id FROM records WHERE public_id = page)) FROM unnest($2::TEXT[]) AS page
			UNION SELECT unnest(ARRAY(SELECT other FROM matches WHERE record = found)) FROM reached
		) SELECT (SELECT public_id FROM records WHERE id = found),
			coalesce((SELECT public_id FROM documents WHERE id = (SELECT document FROM memberships WHERE record = found)), '')
		FROM reached LIMIT $3`, jsonList(claim.Keys), claim.Pages, maxRelated)
	if err != nil {
		return nil, err
	}
	if len(records) == maxRelated {
		return nil, errTooWide
	}
	var pages []string
	for _, r := range records {
		pages = append(pages, r.page)
		if r.document != "" {
			pages = append(pages, r.document)
		}
	}
	return pages, nil
}

// checkClaimed refuses to write a page that another transaction could be writing too.
func (tx *Tx) checkClaimed(publicID string) error {
	if tx.beside != nil && !tx.beside.claims[pageKey(publicID)] {
		return fmt.Errorf("the transaction has not claimed page %s", publicID)
	}
	return nil
}

// releaseClaims lets others have them once the transaction has ended.
func (tx *Tx) releaseClaims(ctx context.Context) error {
	if tx.beside == nil {
		return nil
	}
	return tx.exec(ctx, "DELETE FROM claims WHERE key "+tx.dialect.among("$1"), jsonList(slices.Collect(maps.Keys(tx.beside.claims))))
}

// catchUp waits for the turn to commit, and allows for the transactions that have committed since this one began.
func (tx *Tx) catchUp(ctx context.Context) error {
	if err := tx.exec(ctx, "SELECT pg_advisory_xact_lock($1)", feedLock); err != nil {
		return err
	}
	if err := tx.renumber(ctx); err != nil {
		return err
	}
	return tx.exchangeAffected(ctx)
}

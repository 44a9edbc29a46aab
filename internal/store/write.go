package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// Tx is a write transaction. What it has claimed stays as it reads it until it commits.
type Tx struct {
	Queries
	// beside is nil when the transaction is the library's only writer.
	beside *company
	feed   numbering
	ties   tieChanges
	// lastTexts is the digest of the texts that it saved last.
	lastTexts []byte
}

// Write runs a function as the library's only writer, and commits what it did if it returns nil.
// Once begun, the transaction ignores cancellation, so Ctrl-C never wastes it.
func (s *Store) Write(ctx context.Context, change func(ctx context.Context, tx *Tx) error) error {
	return s.WriteClaimed(ctx, Claim{Everything: true}, change)
}

// WriteFor is WriteClaimed for a function that changes only what a source or a follower keeps for itself, and no record.
func (s *Store) WriteFor(ctx context.Context, owner string, change func(ctx context.Context, tx *Tx) error) error {
	return s.WriteClaimed(ctx, Claim{Owners: []string{owner}}, change)
}

// WriteClaimed is Write for a function that changes only what it claims. On PostgreSQL
// it runs beside the transactions that claim other things. The function is called once.
func (s *Store) WriteClaimed(ctx context.Context, claim Claim, change func(ctx context.Context, tx *Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.refusesWrites {
		return ErrReadOnly
	}
	return s.explain(s.write(context.WithoutCancel(ctx), claim, change))
}

func (s *Store) write(ctx context.Context, claim Claim, change func(ctx context.Context, tx *Tx) error) error {
	defer s.writers.wait(claim)()
	notice := time.AfterFunc(5*time.Second, func() { slog.Info("waiting for another process that is writing to the library") })
	tx, err := s.begin(ctx, claim)
	notice.Stop()
	if err != nil {
		return err
	}
	defer func() { _ = tx.tx.Rollback() }() // does nothing after a commit
	if err := change(ctx, tx); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{tx.saveSeries, tx.joinFeed, tx.saveCounts} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return tx.tx.Commit()
}

func (s *Store) begin(ctx context.Context, claim Claim) (*Tx, error) {
	if isPostgres(s.location) && !claim.Everything {
		tx, err := s.beginBeside(ctx, claim)
		if !errors.Is(err, errTooWide) {
			return tx, err
		}
	}
	begun, err := s.writer.db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	if err := s.dialect.beginWrite(ctx, begun); err != nil {
		return nil, errors.Join(err, begun.Rollback())
	}
	return &Tx{Queries: s.within(begun)}, nil
}

// joinFeed gives the transaction's documents their place among the library's changes, and
// marks those that must be linked again. Of those that write side by side, one at a time does
// so and then commits. That is why a change with a lower number is never seen later.
func (tx *Tx) joinFeed(ctx context.Context) error {
	if err := tx.releaseClaims(ctx); err != nil {
		return err
	}
	if len(tx.ties.tied) == 0 {
		return nil
	}
	if tx.beside != nil {
		if err := tx.catchUp(ctx); err != nil {
			return err
		}
	}
	if err := tx.markFeed(ctx); err != nil {
		return err
	}
	return tx.saveDue(ctx)
}

// execContent runs a statement on texts or bodies. Any source may be storing the same content, and
// two transactions could wait for each other's. So beside others it commits by itself, at once.
// Content that a failed transaction leaves behind is only unused.
func (tx *Tx) execContent(ctx context.Context, query string, args ...any) error {
	if tx.beside == nil {
		return tx.exec(ctx, query, args...)
	}
	_, err := tx.beside.content.ExecContext(ctx, query, args...)
	return err
}

// writers queues a process's transactions, which would otherwise each hold a connection while they wait.
type writers struct {
	// turns has room for as many as may be open at once.
	turns chan struct{}
	// owners holds a *sync.Mutex for each.
	owners sync.Map
	// content is the connection for execContent, on PostgreSQL.
	content *sql.DB
}

func (w *writers) wait(claim Claim) (done func()) {
	owner := ""
	if len(claim.Owners) > 0 {
		owner = claim.Owners[0]
	}
	stored, _ := w.owners.LoadOrStore(owner, &sync.Mutex{})
	queue, _ := stored.(*sync.Mutex)
	queue.Lock()
	w.turns <- struct{}{}
	return func() {
		<-w.turns
		queue.Unlock()
	}
}

func (w *writers) close() error {
	if w.content == nil {
		return nil
	}
	return w.content.Close()
}

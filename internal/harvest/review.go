package harvest

import (
	"context"
	"slices"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
)

// reviewBatch is how many pages in doubt are reviewed together.
const reviewBatch = 200

// review compares the pages in doubt with the site's others. A stand-in fails; the rest are queued again, to be read from the raw layer.
func (s *session) review(ctx context.Context) error {
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		held, err := tx.Held(ctx, s.Source.ID, frontier.AwaitsReview, 10*reviewBatch)
		if err != nil {
			return err
		}
		census, err := s.census(ctx, tx, held)
		if err != nil {
			return err
		}
		for _, task := range held {
			if err := s.settleDoubt(ctx, tx, &task, standin.Review(task.Content, census.CompanyOf(task.Content), time.Now())); err != nil {
				return err
			}
		}
		return nil
	})
}

// census counts the company of some pages. Most need only those that share their bodies, which keeps a large run linear.
func (s *session) census(ctx context.Context, tx *store.Tx, held []frontier.Task) (*standin.Census, error) {
	if slices.ContainsFunc(held, func(task frontier.Task) bool { return task.Content.NeedsWholeSite() }) {
		return s.wholeCensus(ctx, tx)
	}
	census, counted := standin.NewCensus(0), map[ident.Key]bool{}
	for _, task := range held {
		if counted[task.Content.Body] {
			continue
		}
		counted[task.Content.Body] = true
		sharing, err := tx.DoubtsWithBody(ctx, s.Source.ID, task.Content.Body)
		if err != nil {
			return nil, err
		}
		for _, doubted := range sharing {
			census.Add(doubted.Content, doubted.Outcome.HasDocument())
		}
	}
	return census, nil
}

func (s *session) wholeCensus(ctx context.Context, tx *store.Tx) (*standin.Census, error) {
	documents, err := tx.CountDocuments(ctx, s.Source.ID)
	if err != nil {
		return nil, err
	}
	doubts, err := tx.Doubts(ctx, s.Source.ID)
	census := standin.NewCensus(documents)
	for _, doubted := range doubts {
		census.Add(doubted.Content, doubted.Outcome.HasDocument())
	}
	return census, err
}

func (s *session) settleDoubt(ctx context.Context, tx *store.Tx, task *frontier.Task, why string) error {
	if why == "" {
		task.Outcome, task.Reason, task.Priority = frontier.Queued, frontier.Reason{Code: frontier.Cleared}, frontier.ClearedPriority
		if s.run.MaxPages > 0 { // it counts once against the limit
			if err := tx.CountWork(ctx, s.run.ID, -1, 0); err != nil {
				return err
			}
		}
		return s.save(ctx, tx, task)
	}
	old, err := tx.Record(ctx, s.Source.ID, task.Key)
	if err != nil {
		return err
	}
	f := s.failureOf(task, frontier.Because(frontier.StandIn, "a stand-in page: %s", why))
	f.isStored = old != nil
	f.apply()
	task.Seen = nil
	task.CountFailure()
	return s.save(ctx, tx, task)
}

package harvest

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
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
		census, err := s.census(ctx, tx)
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

func (s *session) census(ctx context.Context, tx *store.Tx) (*standin.Census, error) {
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

// markGone settles the documents that their site says are missing. They are gone only if the rest of it answers.
func (s *session) markGone(ctx context.Context) error {
	missing, err := s.Store.CountHeld(ctx, s.Source.ID, frontier.AwaitsSite)
	if err != nil {
		return err
	}
	answered, err := s.Store.CountAnswered(ctx, s.run)
	if err != nil {
		return err
	}
	isFailing := answered == 0 && missing > 1 || !s.siteAnswers(ctx)
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		held, err := tx.Held(ctx, s.Source.ID, frontier.AwaitsSite, missing)
		for i := 0; err == nil && i < len(held); i++ {
			err = s.settleMissing(ctx, tx, &held[i], isFailing)
		}
		return err
	})
}

// siteAnswers asks for a start URL again, since a site may have gone down in the course of the run.
func (s *session) siteAnswers(ctx context.Context) bool {
	policy := s.policy
	policy.InScope = nil
	for _, address := range s.Source.Start {
		task, err := s.Store.Task(ctx, s.Source.ID, address)
		if err == nil && task != nil && task.Kind == frontier.Start { // the document itself may be what is missing
			address = weburl.Origin(address) + "/"
		}
		response, err := s.client.Do(ctx, raw.Request{URL: address}, nil, policy)
		if err == nil && (weburl.IsRoot(address) || !weburl.IsRoot(response.URL)) {
			return true
		}
	}
	return false
}

func (s *session) settleMissing(ctx context.Context, tx *store.Tx, task *frontier.Task, siteIsFailing bool) error {
	message, hasAnswered := task.Reason.Message, len(task.Seen) > 0
	task.Seen = nil
	if siteIsFailing {
		task.Outcome = frontier.Kept
		task.Reason = frontier.Because(frontier.Unreachable, "%s; the whole site is failing, so the document is not marked as gone", message)
		task.CountFailure()
		return s.save(ctx, tx, task)
	}
	old, err := tx.Record(ctx, s.Source.ID, task.Key)
	if err != nil {
		return err
	}
	if _, err := s.Presence(old, time.Now().UTC().Truncate(time.Second)).Apply(ctx, tx); err != nil {
		return err
	}
	task.Outcome, task.Reason = frontier.Gone, frontier.Reason{Code: frontier.Missing}
	switch {
	case s.isStart(task.Key):
		task.Outcome, task.Reason.Message = frontier.Failed, message
	case hasAnswered: // less sure than a 404, so it is named too
		task.Reason = frontier.Reason{Code: frontier.SoftMissing, Message: message}
	}
	task.CountFailure()
	return s.save(ctx, tx, task)
}

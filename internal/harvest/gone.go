package harvest

import (
	"context"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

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
	failed, err := s.Store.Failures(ctx, s.run, 1)
	if err != nil {
		return err
	}
	isFailing := answered == 0 && missing+len(failed) > 1 || !s.siteAnswers(ctx)
	return s.writeRecords(ctx, store.Claim{Everything: true}, func(ctx context.Context, tx *store.Tx) error {
		held, err := tx.Held(ctx, s.Source.ID, frontier.AwaitsSite, missing)
		for i := 0; err == nil && i < len(held); i++ {
			err = s.resolveMissing(ctx, tx, &held[i], isFailing)
		}
		return err
	})
}

// siteAnswers asks again for a page that has answered, since a site may have gone down in the course of the run.
func (s *session) siteAnswers(ctx context.Context) bool {
	policy := s.policy
	policy.InScope = nil
	for _, address := range s.witnesses(ctx) {
		response, err := s.client.Do(ctx, raw.Request{URL: address}, nil, policy)
		if err == nil && (weburl.IsRoot(address) || !weburl.IsRoot(response.URL)) {
			return true
		}
	}
	return false
}

// witnesses returns some documents that the run has fetched or, failing that, the source's start URLs.
// A home page says less, since it is where a failing site sends everyone.
func (s *session) witnesses(ctx context.Context) (addresses []string) {
	const enough = 3
	answered, _ := s.Store.Answered(ctx, s.run, enough) // the start URLs will do
	for _, task := range answered {
		if len(task.Seen) > 0 {
			addresses = append(addresses, task.Request.URL)
		}
	}
	if len(addresses) > 0 {
		return addresses
	}
	for _, address := range s.Source.Start {
		task, err := s.Store.Task(ctx, s.Source.ID, address)
		if err == nil && task != nil && task.Kind == frontier.Start { // the document itself may be what is missing
			address = weburl.Origin(address) + "/"
		}
		addresses = append(addresses, address)
	}
	return addresses
}

func (s *session) resolveMissing(ctx context.Context, tx *store.Tx, task *frontier.Task, siteIsFailing bool) error {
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

package harvest

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/reader"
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
		usual := sync.OnceValues(func() (standin.Usual, error) { return s.usualFittings(ctx, tx, held) })
		for _, task := range held {
			company := census.CompanyOf(task.Content)
			if task.Content.MayBeLoneWall(company) {
				company.Usual, err = usual()
				if err != nil {
					return err
				}
			}
			why := standin.Review(task.Content, company, time.Now())
			if why == "" && s.isMovingWall(task.Content) {
				why = "the same text stands under different titles, with figures that change at each request"
			}
			if err := s.applyReview(ctx, tx, &task, why); err != nil {
				return err
			}
		}
		return nil
	})
}

// usualPages is how many of a source's latest documents show how it fits out its pages.
const usualPages = 8

// usualFittings counts those of the pages under review, and of the latest documents. It reads these again, since few runs need to know.
func (s *session) usualFittings(ctx context.Context, tx *store.Tx, held []frontier.Task) (usual standin.Usual, err error) {
	for _, task := range held {
		usual.Add(task.Content.Fittings)
	}
	records, err := tx.LatestRecords(ctx, s.Source.ID, usualPages)
	if err != nil {
		return usual, err
	}
	for _, stored := range records {
		if !strings.Contains(stored.Doc.MediaType, "html") {
			continue
		}
		response, err := tx.Response(ctx, stored.Origin.Response)
		if err != nil {
			return usual, err
		}
		capture := &reader.Capture{Main: response, Listed: stored.Origin.Listed}
		result, err := s.Reader.Begin(capture, nil, reader.Item).Extract(response)
		if err == nil && result.Page() != nil {
			usual.Add(standin.Page{Document: &result.Document, Around: result}.Fittings())
		}
	}
	return usual, nil
}

func (s *session) applyReview(ctx context.Context, tx *store.Tx, task *frontier.Task, why string) error {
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

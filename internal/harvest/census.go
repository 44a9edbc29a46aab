package harvest

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/store"
)

// countedHabits are a site's habits, as of when it had some pages in doubt.
type countedHabits struct {
	standin.Habits
	pages int
	// since counts the pages that have been reviewed after those.
	since int
}

// after returns the count as of a further review, and whether it still stands. Counting again only
// when the site has grown by a share, less than a habit takes, keeps a large run linear.
func (c countedHabits) after(reviewed int) (_ countedHabits, stands bool) {
	const oneIn = 20
	c.since += max(reviewed, reviewBatch) // a small site is counted every time
	return c, oneIn*c.since < c.pages
}

// census counts the company of some pages. Most need only those that share their bodies.
func (s *session) census(ctx context.Context, tx *store.Tx, held []frontier.Task) (*standin.Census, error) {
	counted, _ := s.habits.Get(s.run.ID) // with none, no page has been counted
	counted, stands := counted.after(len(held))
	needsHabits := slices.ContainsFunc(held, func(task frontier.Task) bool { return task.Content.NeedsWholeSite() })
	if needsHabits && !stands {
		return s.wholeCensus(ctx, tx)
	}
	census, err := s.censusOfBodies(ctx, tx, held)
	if err != nil {
		return nil, err
	}
	s.habits.Add(s.run.ID, counted)
	if needsHabits {
		census.Assume(counted.Habits)
	}
	return census, nil
}

func (s *session) censusOfBodies(ctx context.Context, tx *store.Tx, held []frontier.Task) (*standin.Census, error) {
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
	if err != nil {
		return nil, err
	}
	census := standin.NewCensus(documents)
	for _, doubted := range doubts {
		census.Add(doubted.Content, doubted.Outcome.HasDocument())
	}
	s.habits.Add(s.run.ID, countedHabits{Habits: census.Habits(), pages: len(doubts)})
	return census, nil
}

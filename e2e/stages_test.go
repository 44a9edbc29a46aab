package e2e

import (
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
)

// In a shared library, any process finishes a run that it finds without work. So a run must
// not look finished while one stage hands a page to another, as a review does to fetching.
func TestRunNeverLooksFinishedBetweenStages(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		ctx := t.Context()
		p, articles := newPortal(t), newest(1, 5)
		articles[2].paragraphs = []string{"The market moves to the square."} // it says nothing of its title, so it is reviewed
		u.harvest(p.publish(articles, 10))

		library, err := app.Open(ctx, &config.Config{Library: u.library}, false)
		if err != nil {
			t.Fatal(err)
		}
		defer library.Close()
		sources, err := library.Sources(ctx)
		if err != nil {
			t.Fatal(err)
		}
		harvester, err := library.Harvester(ctx)
		if err != nil {
			t.Fatal(err)
		}

		for _, text := range []string{"The council meets on Monday.", "The library closes at noon.", "The bridge opens in spring."} {
			articles[2].paragraphs = []string{text}
			p.pages(articles)
			run, err := harvester.Begin(ctx, sources[0], harvest.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var onlookers errgroup.Group
			for range 3 {
				onlookers.Go(func() error { return finishWhenIdle(t, harvester, run.ID) })
			}
			stages := workOff(t, harvester, run.ID)
			if err := onlookers.Wait(); err != nil {
				t.Fatal(err)
			}
			report, err := harvester.Finish(ctx, run.ID)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "whether a page was reviewed", stages[harvest.Reviewing], true)
			expect(t, report, "changed=1 unchanged=4")
		}
	})
}

// finishWhenIdle asks for a run's work again and again, and finishes the run once it has none.
func finishWhenIdle(t *testing.T, harvester *harvest.Harvester, run int64) error {
	for {
		due, err := harvester.Due(t.Context(), run)
		if err != nil {
			return err
		}
		if len(due) == 0 {
			_, err = harvester.Finish(t.Context(), run)
			return err
		}
	}
}

// workOff does a run's work until none is due, and returns the stages that it went through.
func workOff(t *testing.T, harvester *harvest.Harvester, run int64) map[harvest.Stage]bool {
	stages := map[harvest.Stage]bool{}
	for {
		due, err := harvester.Due(t.Context(), run)
		if err != nil {
			t.Fatal(err)
		}
		if len(due) == 0 {
			return stages
		}
		stages[due[0].Stage] = true
		if err := harvester.Do(t.Context(), run, due[0]); err != nil {
			t.Fatal(err)
		}
	}
}

package e2e

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/harvest"
)

// In a shared library, any process finishes a run that it finds without work.
// So a run must not look finished while a later stage hands a page back to fetching.

func TestRunOutlastsAReview(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, articles := newPortal(t), newest(1, 5)
		articles[2].paragraphs = []string{"The market moves to the square."} // it says nothing of its title, so it is reviewed
		u.harvest(p.publish(articles, 10))
		for _, text := range []string{"The council meets on Monday.", "The library closes at noon.", "The bridge opens in spring."} {
			articles[2].paragraphs = []string{text}
			p.pages(articles)
			expect(t, u.harvestAmongOnlookers(harvest.Reviewing), "changed=1 unchanged=4")
		}
	})
}

func TestRunOutlastsACheckOfLayouts(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, before := newPortal(t), firstDesign(true)
		u.source(before.serve(p, 12), before.rules())
		u.harvest()
		after := before.redesigned(rand.New(rand.NewPCG(1, 4)))
		after.serve(p, 15)
		equal(t, "new", u.harvestAmongOnlookers(harvest.CheckingLayouts).New, 3)
		u.expectAllRight(after, 15, true)
	})
}

// harvestAmongOnlookers does a run, which must go through a stage, while others try to finish it.
func (u *user) harvestAmongOnlookers(through harvest.Stage) harvest.Report {
	t, ctx := u.t, u.t.Context()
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
	equal(t, "whether the run went through "+string(through), stages[through], true)
	report, err := harvester.Finish(ctx, run.ID)
	if err != nil {
		t.Fatal(err)
	}
	return report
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

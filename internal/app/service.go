package app

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// Service is a library in a process that runs long. It runs the schedule, harvests in the
// background, and keeps the index and the triple store in step.
type Service struct {
	*Library
	SPARQL *Endpoint

	// alive ends at shutdown, and with it the harvests in the background.
	alive   context.Context
	workers sync.WaitGroup
	// harvesting holds the ids of the sources that this service is harvesting.
	harvesting sync.Map
}

// Service returns a service whose harvests end with the context.
func (l *Library) Service(alive context.Context) *Service {
	return &Service{Library: l, SPARQL: l.Endpoint(), alive: alive}
}

// Start begins the work that nobody asks for. Call wait once the service's
// context has ended and the last request has been answered.
func (s *Service) Start() (wait func(), err error) {
	waitForSchedule, err := s.RunSchedule(s.alive)
	if err != nil {
		return nil, err
	}
	s.workers.Go(waitForSchedule)
	s.workers.Go(s.resumeInterrupted)
	s.workers.Go(func() { s.followWithIndex(s.alive) })
	s.workers.Go(func() { s.followWithAlerts(s.alive) })
	// The triple store outlives the queries that are under way at shutdown.
	following, stopFollowing := context.WithCancel(context.WithoutCancel(s.alive))
	s.workers.Go(func() { s.SPARQL.Run(following) })
	return func() {
		stopFollowing()
		s.workers.Wait()
	}, nil
}

// NewSource is what a visitor says of a source to add.
type NewSource struct {
	URL    string `json:"url"`
	Name   string `json:"name,omitempty"`
	Region string `json:"region,omitempty"`
	// Schedule is a cron expression.
	Schedule string `json:"schedule,omitempty"`
}

// AddSource remembers a source that a visitor gave, and starts its first harvest.
func (s *Service) AddSource(ctx context.Context, given NewSource) (SourceStatus, error) {
	if err := requireAdministrator(ctx); err != nil {
		return SourceStatus{}, err
	}
	if err := setting.CheckSchedule(given.Schedule); err != nil {
		return SourceStatus{}, mistake{err}
	}
	start, _ := weburl.Canonical(given.URL) // Select refuses a wrong one
	name, err := s.claimName(ctx, start, strings.TrimSpace(given.Name))
	if err != nil {
		return SourceStatus{}, err
	}
	sources, err := s.Select(ctx, Selection{URLs: []string{given.URL}, Name: name, Region: strings.TrimSpace(given.Region), FromWeb: true})
	if err != nil {
		return SourceStatus{}, err
	}
	src := &sources[0]
	src.Schedule, src.Paused = cmp.Or(src.Schedule, given.Schedule), false
	if err := s.Store.SaveSources(ctx, src); err != nil {
		return SourceStatus{}, err
	}
	return s.StartHarvest(ctx, src.Name, false)
}

// EditSource changes some of a source's keys for a visitor. Its documents are refined again in the background, if they depend on those.
func (s *Service) EditSource(ctx context.Context, name string, settings []Setting) error {
	src, err := s.withSettings(ctx, name, settings, true)
	if err != nil {
		return err
	}
	return s.saveAndRefine(ctx, *src)
}

func (s *Service) saveAndRefine(ctx context.Context, src source.Source) error {
	if err := s.Store.SaveSources(ctx, &src); err != nil {
		return err
	}
	s.workers.Go(func() {
		if err := s.applySettings(s.alive, src); err != nil && s.alive.Err() == nil {
			slog.Error("refining after a change of settings failed; the next harvest tries again", "source", src.Name, "error", err)
		}
	})
	return nil
}

// StartHarvest harvests a source in the background, unless this service is doing so already.
func (s *Service) StartHarvest(ctx context.Context, name string, full bool) (SourceStatus, error) {
	if err := requireAdministrator(ctx); err != nil {
		return SourceStatus{}, err
	}
	src, err := s.Store.SourceNamed(ctx, name)
	if err != nil {
		return SourceStatus{}, err
	}
	if src.Paused {
		return SourceStatus{}, cause.Paused.Errorf("%w %q is paused; resume it first", ErrSource, name)
	}
	s.startInBackground(*src, full)
	return s.Status(ctx, *src, 1)
}

func (s *Service) startInBackground(src source.Source, full bool) {
	_, busy := s.harvesting.LoadOrStore(src.ID, true)
	if !busy {
		s.workers.Go(func() { s.harvestInBackground(src, full) })
	}
}

// resumeInterrupted goes on with the harvests that a server's end has cut short: those of sources that
// have a schedule or were added on the web. One that the operator ran by hand is left to the operator.
func (s *Service) resumeInterrupted() {
	sources, err := s.Store.Sources(s.alive)
	for i := 0; err == nil && i < len(sources); i++ {
		src := sources[i]
		isServers := src.FromWeb || cmp.Or(src.Schedule, s.Config.Schedule) != ""
		if !isServers || !src.IsActive() {
			continue
		}
		var runs []RunStatus
		runs, err = s.Runs(s.alive, src.ID, 1)
		if len(runs) > 0 && runs[0].Interrupted {
			s.startInBackground(src, false)
		}
	}
	if err != nil && s.alive.Err() == nil {
		slog.Error("resume interrupted harvests", "error", err)
	}
}

func (s *Service) harvestInBackground(src source.Source, full bool) {
	defer s.harvesting.Delete(src.ID)
	_, err := s.Harvest(s.alive, []source.Source{src}, HarvestOptions{Full: full}, nil)
	if err != nil && s.alive.Err() == nil {
		slog.Error("harvest failed", "source", src.Name, "error", err)
	}
}

// Activity is a source's status, with what it is doing now and will do next.
type Activity struct {
	SourceStatus
	// Live is set while a harvest goes on; Current is its run, once it has begun.
	Live    bool
	Current *RunStatus
	// Next is the next scheduled harvest, if any.
	Next time.Time
}

// Activity reports on the source with a name.
func (s *Service) Activity(ctx context.Context, name string, runs int) (Activity, error) {
	var activity Activity
	src, err := s.Store.SourceNamed(ctx, name)
	if err != nil {
		return activity, err
	}
	_, activity.Live = s.harvesting.Load(src.ID)
	activity.SourceStatus, err = s.Status(ctx, *src, runs)
	if err != nil {
		return activity, err
	}
	if len(activity.Runs) > 0 && !activity.Runs[0].HasEnded() {
		activity.Live, activity.Current = true, &activity.Runs[0]
	}
	activity.Next, err = s.Schedule().Next(ctx, s.Store.Queries, *src, time.Now())
	return activity, err
}

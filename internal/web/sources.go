package web

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/app"
	"github.com/actalib/acta/internal/crawl"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

const runsShown = 20

// sourceRow is a source in the list of all.
type sourceRow struct {
	source.Source
	Documents int
	// Last is nil before the first run.
	Last *app.RunStatus
}

func (s *Server) sources(v *visit) error {
	sources, err := s.lib.Store.Sources(v.context())
	if err != nil {
		return err
	}
	counted, err := s.lib.Search.Search(v.context(), search.Query{})
	if err != nil {
		return err
	}
	documents := map[string]int{}
	for _, count := range counted.Facets[store.Source] {
		documents[count.Value] = count.Count
	}
	rows := make([]sourceRow, len(sources))
	for i, src := range sources {
		rows[i] = sourceRow{Source: src, Documents: documents[src.Name]}
		runs, err := s.lib.Runs(v.context(), src.ID, 1)
		if err != nil {
			return err
		}
		if len(runs) > 0 {
			rows[i].Last = &runs[0]
		}
	}
	return v.render(http.StatusOK, "sources", v.T("sources"), rows)
}

type sourceView struct {
	app.SourceStatus
	// Live is set while a harvest goes on; Current is its run, once it has begun.
	Live       bool
	Current    *app.RunStatus
	Done, Goal int
	Next       time.Time
}

func (s *Server) source(v *visit) error {
	src, err := s.lib.Store.SourceNamed(v.context(), v.Param("name"))
	if err != nil {
		return err
	}
	var view sourceView
	_, view.Live = s.running.Load(src.ID)
	if view.SourceStatus, err = s.status(v.context(), *src, runsShown); err != nil {
		return err
	}
	if len(view.Runs) > 0 && view.Runs[0].FinishedAt.IsZero() {
		view.Live, view.Current, view.Done = true, &view.Runs[0], view.Runs[0].Done()
		view.Goal = view.Done + view.Current.Waiting
	}
	if view.Next, err = s.lib.Schedule().Next(v.context(), s.lib.Store.Queries, *src, time.Now()); err != nil {
		return err
	}
	return v.render(http.StatusOK, "source", src.Name, view)
}

// status reports on a source. Only an administrator sees the keys that its addresses may hold.
func (s *Server) status(ctx context.Context, src source.Source, runs int) (app.SourceStatus, error) {
	status, err := s.lib.Status(ctx, src, runs)
	if err != nil || ctx.Value(roleKey{}) == administrator {
		return status, err
	}
	status.Start = slices.Clone(status.Start)
	texts := []*string{&status.Cause}
	for i := range status.Start {
		texts = append(texts, &status.Start[i])
	}
	troubles := [][]crawl.Trouble{status.Failed}
	for i := range status.Runs {
		run := &status.Runs[i]
		texts, troubles = append(texts, &run.Cause), append(troubles, run.Failed, run.Skipped)
		for j := range run.Moves {
			texts = append(texts, &run.Moves[j].From)
		}
	}
	for _, list := range troubles {
		for i := range list {
			texts = append(texts, &list[i].URL, &list[i].Reason)
		}
	}
	for _, text := range texts {
		*text = weburl.HideKeys(*text)
	}
	return status, nil
}

type previewView struct {
	*app.Preview
	URL, Name, Problem string
}

func (s *Server) preview(v *visit) (err error) {
	view := previewView{URL: strings.TrimSpace(v.r.PostFormValue("url"))}
	if !strings.Contains(view.URL, "://") {
		view.URL = "https://" + view.URL
	}
	view.Name = source.NameFor(view.URL)
	if view.Preview, err = s.lib.Preview(v.context(), view.URL); errors.Is(err, app.ErrSource) {
		view.Problem = err.Error()
		return v.render(http.StatusBadRequest, "preview", v.T("preview"), view)
	} else if err != nil {
		return err
	}
	return v.render(http.StatusOK, "preview", v.T("preview"), view)
}

func (s *Server) addSource(v *visit) error {
	src, err := s.add(v.context(), v.r.PostFormValue("url"), v.r.PostFormValue("name"), v.r.PostFormValue("region"))
	if err != nil {
		return err
	}
	return v.redirect("/source?name=" + url.QueryEscape(src.Name))
}

// add remembers a source and starts its first harvest.
func (s *Server) add(ctx context.Context, url, name, region string) (source.Source, error) {
	sources, err := s.lib.Select(ctx, app.Selection{URLs: []string{url}, Name: strings.TrimSpace(name), Region: strings.TrimSpace(region), FromWeb: true})
	if err != nil {
		return source.Source{}, err
	}
	s.startHarvest(sources[0], false)
	return sources[0], nil
}

func (s *Server) harvestSource(v *visit) error {
	src, err := s.lib.Store.SourceNamed(v.context(), v.Param("name"))
	if err != nil {
		return err
	}
	s.startHarvest(*src, v.r.PostForm.Has("full"))
	return v.redirect(v.Link("/source"))
}

func (s *Server) retireSource(v *visit) error {
	src, err := s.lib.Store.SourceNamed(v.context(), v.Param("name"))
	if err != nil {
		return err
	}
	if _, err := s.lib.Retire(v.context(), src.Name); err != nil {
		return err
	}
	return v.redirect(v.Link("/source"))
}

// startHarvest harvests a source in the background, unless this server is doing so already.
func (s *Server) startHarvest(src source.Source, full bool) {
	if _, busy := s.running.LoadOrStore(src.ID, true); busy {
		return
	}
	s.harvests.Go(func() {
		defer s.running.Delete(src.ID)
		if _, err := s.lib.Harvest(s.alive, []source.Source{src}, crawl.Options{Full: full}, nil); err != nil && s.alive.Err() == nil {
			slog.Error("harvest failed", "source", src.Name, "error", err)
		}
	})
}

package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/actalib/acta/internal/app"
)

const runsShown = 20

func (s *Server) sources(v *visit) error {
	summaries, err := s.lib.SourceSummaries(v.context())
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "sources", v.T("sources"), summaries)
}

type sourceView struct {
	app.Activity
	// Done and Goal measure the progress of the current run.
	Done, Goal int
}

func (s *Server) source(v *visit) error {
	activity, err := s.lib.Activity(v.context(), v.Param("name"), runsShown)
	if err != nil {
		return err
	}
	view := sourceView{Activity: activity}
	if activity.Current != nil {
		view.Done = activity.Current.Done()
		view.Goal = view.Done + activity.Current.Waiting
	}
	return v.render(http.StatusOK, "source", activity.Name, view)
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
	view.Name = app.NameFor(view.URL)
	view.Preview, err = s.lib.Preview(v.context(), view.URL)
	if errors.Is(err, app.ErrSource) {
		view.Problem = err.Error()
		return v.render(http.StatusBadRequest, "preview", v.T("preview"), view)
	} else if err != nil {
		return err
	}
	return v.render(http.StatusOK, "preview", v.T("preview"), view)
}

func (s *Server) addSource(v *visit) error {
	src, err := s.lib.AddSource(v.context(), v.r.PostFormValue("url"), v.r.PostFormValue("name"), v.r.PostFormValue("region"))
	if err != nil {
		return err
	}
	return v.redirect("/source?name=" + url.QueryEscape(src.Name))
}

func (s *Server) harvestSource(v *visit) error {
	if _, err := s.lib.StartHarvest(v.context(), v.Param("name"), v.r.PostForm.Has("full")); err != nil {
		return err
	}
	return v.redirect(v.Link("/source"))
}

func (s *Server) retireSource(v *visit) error {
	if _, err := s.lib.Retire(v.context(), v.Param("name")); err != nil {
		return err
	}
	return v.redirect(v.Link("/source"))
}

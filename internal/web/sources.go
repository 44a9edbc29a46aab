package web

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/app"
)

const runsShown = 20

func (s *Server) sources(v *visit) error {
	summaries, err := s.lib.SourceSummaries(v.context())
	if err != nil {
		return err
	}
	return v.render("sources", v.T("sources"), summaries)
}

type sourceView struct {
	app.Activity
	// Done and Goal measure the progress of the current run.
	Done, Goal int
	// Settings are for an administrator, who may have tried some that are refused.
	Settings map[string]string
	// Effect is what the settings that are being tried would do, and Taught holds the rules learnt from corrections.
	Effect *app.Effect
	Taught string
}

// trial is a form of settings that has not been saved, with its effect unless it was refused.
type trial struct {
	values map[string]string
	effect *app.Effect
}

// editedKeys are those of the form on a source's page.
var editedKeys = []string{"name", "start", "hosts", "region", "scope", "schedule", "since", "charset", "exclude", "skip", "steps"}

// Has reports whether a setting that is a list has a value.
func (s sourceView) Has(key, value string) bool {
	return slices.Contains(strings.Fields(s.Settings[key]), value)
}

// Kinds lists those that a source can exclude.
func (sourceView) Kinds() []string { return app.Vocabulary(app.FacetKind) }

// Steps lists those of the refinery that a source can skip.
func (sourceView) Steps() []string { return app.OptionalSteps }

// LastFinished returns the latest run that has ended, or nil.
func (s sourceView) LastFinished() *app.RunStatus {
	at := slices.IndexFunc(s.Runs, app.RunStatus.HasEnded)
	if at < 0 {
		return nil
	}
	return &s.Runs[at]
}

// CauseIsInVerdict reports whether the signs of missing documents say all that the cause of the health does.
func (s sourceView) CauseIsInVerdict() bool {
	return len(s.CauseCodes) == 1 && len(s.Incomplete) > 0 && s.CauseCodes[0] == s.Incomplete[0].Code
}

// StartWith returns the source's addresses with one of them replaced.
func (s sourceView) StartWith(from, to string) string {
	start := slices.Clone(s.Start)
	if at := slices.Index(start, from); at >= 0 {
		start[at] = to
	}
	return strings.Join(start, " ")
}

func (s *Server) source(v *visit) error {
	return s.showSource(v, v.Param("name"), trial{})
}

// showSource shows a source's page, with any settings that are being tried.
func (s *Server) showSource(v *visit, name string, tried trial) error {
	activity, err := s.lib.Activity(v.context(), name, runsShown)
	if err != nil {
		return err
	}
	view := sourceView{Activity: activity, Settings: map[string]string{}}
	if activity.Current != nil {
		view.Done = activity.Current.Done()
		view.Goal = view.Done + activity.Current.Waiting
	}
	if v.Admin() {
		settings, err := s.lib.SourceSettings(v.context(), name)
		if err != nil {
			return err
		}
		for _, setting := range settings {
			view.Settings[setting.Key] = setting.Value
		}
		view.Taught, err = s.lib.TaughtRules(v.context(), name)
		if err != nil {
			return err
		}
	}
	maps.Copy(view.Settings, tried.values)
	view.Effect = tried.effect
	return v.render("source", activity.Name, view)
}

func sourcePath(name string) string { return "/source?name=" + url.QueryEscape(name) }

type previewView struct {
	*app.Preview
	URL, Name string
	// IsUnscheduled is set when the visitor has declined the schedule, and the form comes back.
	IsUnscheduled bool
	CanAdd        bool
}

// dailySchedule is what a new source gets unless the user declines.
const dailySchedule = "0 6 * * *"

// Daily returns that schedule.
func (previewView) Daily() string { return dailySchedule }

// previewOf returns the form as it was sent.
func previewOf(v *visit) previewView {
	address, wasOffered := withScheme(v.Posted("url")), v.r.PostForm.Has("name")
	return previewView{URL: address, Name: app.NameFor(address), IsUnscheduled: wasOffered && v.Posted("schedule") == "", CanAdd: true}
}

func (s *Server) preview(v *visit) (err error) {
	view := previewOf(v)
	view.Preview, err = s.lib.Preview(v.context(), view.URL)
	view.CanAdd = err == nil
	if err := v.refuse(err); err != nil {
		return err
	}
	return v.render("preview", v.T("preview"), view)
}

// addSource adds the address that is in the preview's form now, which may have been edited since.
func (s *Server) addSource(v *visit) error {
	form := v.r.PostFormValue
	given := app.NewSource{URL: withScheme(form("url")), Name: form("name"), Region: form("region"), Schedule: form("schedule")}
	if v.r.PostForm.Has("previewed") && form("previewed") != given.URL {
		return s.preview(v)
	}
	src, err := s.lib.AddSource(v.context(), given)
	if app.IsMistake(err) {
		v.Problem = v.problemOf(err)
		return v.render("preview", v.T("preview"), previewOf(v))
	}
	if err != nil {
		return err
	}
	return v.redirect(sourcePath(src.Name))
}

func withScheme(address string) string {
	address = strings.TrimSpace(address)
	if !strings.Contains(address, "://") {
		return "https://" + address
	}
	return address
}

func (s *Server) harvestSource(v *visit) error {
	if _, err := s.lib.StartHarvest(v.context(), v.Param("name"), v.r.PostForm.Has("full")); err != nil {
		return err
	}
	return v.redirect(v.Link("/source"))
}

func (s *Server) pauseSource(v *visit) error {
	name, resumes := v.Param("name"), v.r.PostForm.Has("resume")
	if err := s.lib.PauseSource(v.context(), name, !resumes); err != nil {
		return err
	}
	if resumes {
		return s.harvestSource(v)
	}
	return v.redirect(sourcePath(name))
}

func (s *Server) editSource(v *visit) error {
	values := map[string]string{}
	for _, key := range editedKeys {
		if given, isSent := v.r.PostForm[key]; isSent {
			values[key] = strings.Join(given, " ")
		}
	}
	if v.r.PostForm.Has("preview") {
		return s.previewSettings(v, values)
	}
	before, err := s.lib.Activity(v.context(), v.Param("name"), 1)
	if err != nil {
		return err
	}
	name, err := s.changeSource(v.context(), v.Param("name"), values)
	if app.IsMistake(err) {
		v.Problem = v.problemOf(err)
		return s.showSource(v, name, trial{values: values})
	}
	if err != nil {
		return err
	}
	// A new address is tried at once, or the page would blame it for the old one's faults.
	start := strings.Fields(values["start"])
	hasNewAddress := len(start) > 0 && !slices.Equal(start, before.Start)
	if hasNewAddress && !before.Paused && !before.Live {
		if _, err := s.lib.StartHarvest(v.context(), name, false); err != nil {
			return err
		}
	}
	return v.redirect(sourcePath(name))
}

// backToSources answers a visit to an address that only takes forms, as after a login that had ended.
func backToSources(v *visit) error {
	if name := v.Param("name"); name != "" {
		return v.redirect(sourcePath(name))
	}
	return v.redirect("/sources")
}

func (s *Server) previewSettings(v *visit, values map[string]string) error {
	effect, err := s.lib.PreviewSettings(v.context(), v.Param("name"), settingsIn(values))
	if app.IsMistake(err) {
		v.Problem = v.problemOf(err)
		return s.showSource(v, v.Param("name"), trial{values: values})
	}
	if err != nil {
		return err
	}
	return s.showSource(v, v.Param("name"), trial{values: values, effect: &effect})
}

func (s *Server) removeSource(v *visit) error {
	_, err := s.lib.RemoveSource(context.WithoutCancel(v.context()), v.Param("name"), v.r.PostFormValue("documents") == "remove")
	if err != nil {
		return err
	}
	return v.redirect("/sources")
}

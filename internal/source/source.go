// Package source defines a source: a portal, a column of one, or a set of imported files.
package source

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/weburl"
	"github.com/actalib/acta/lang/nti"
	"github.com/actalib/acta/lang/tokens"
)

// Source is one portal or column to harvest. Its JSON form is kept in the
// library, where every process finds it.
type Source struct {
	// ID keys the source in every table. The library gives it, and it never changes.
	ID string `yaml:"-" json:"-"`
	// Name is for people: commands, reports and published documents use it.
	Name         string       `yaml:"name" json:"name"`
	Start        setting.List `yaml:"start" json:"start,omitempty"`
	Region       string       `yaml:"region" json:"region,omitempty"`
	Organization string       `yaml:"organization" json:"organization,omitempty"`
	Sector       string       `yaml:"sector" json:"sector,omitempty"`
	Schedule     string       `yaml:"schedule" json:"schedule,omitempty"`
	// Terms stand for the catalogue's in this source's dataset.
	Terms `yaml:",inline"`

	Scope Scope `yaml:"scope" json:"scope,omitempty"`
	// Hosts may be visited beyond the start URLs' registered domains.
	Hosts setting.List `yaml:"hosts" json:"hosts,omitempty"`
	// Within, when set, narrows the scope to some hosts or paths.
	Within setting.List `yaml:"within" json:"within,omitempty"`
	// Since is the first day of publication that the source takes, as YYYY-MM-DD.
	Since string `yaml:"since" json:"since,omitempty"`
	// Charset is that of the pages and text files that name none.
	Charset string `yaml:"charset" json:"charset,omitempty"`
	// Headers go with each request to the source's own hosts. Their values are secret.
	Headers map[string]string `yaml:"headers" json:"headers,omitempty"`
	// Delay is nil for the default.
	Delay  *setting.Duration `yaml:"delay" json:"delay,omitempty"`
	Render Render            `yaml:"render" json:"render,omitempty"`
	// Rules is the path of a rules file.
	Rules string `yaml:"rules" json:"rules,omitempty"`
	// RulesText is that file's content, for the processes that have only the library.
	RulesText string `yaml:"-" json:"rules_text,omitempty"`

	// Exclude lists the kinds that stay out of the library.
	Exclude setting.List `yaml:"exclude" json:"exclude,omitempty"`
	// Skip switches built-in refinery steps off; Steps adds the source's own.
	Skip  setting.List `yaml:"skip" json:"skip,omitempty"`
	Steps []Step       `yaml:"steps" json:"steps,omitempty"`

	// Paused keeps a source from being harvested. Removed keeps it out of every list, while its documents stay.
	Paused  bool `yaml:"-" json:"paused,omitempty"`
	Removed bool `yaml:"-" json:"removed,omitempty"`
	// FromWeb marks a source that the operator did not give, so its start URLs open no private address.
	FromWeb bool `yaml:"-" json:"from_web,omitempty"`
}

// Scope says how much of a site a start URL stands for.
type Scope string

// The scopes.
const (
	ScopeAuto Scope = "auto"
	ScopeList Scope = "list"
	ScopeSite Scope = "site"
)

// Render says when a browser builds a page.
type Render string

// The choices of rendering.
const (
	RenderAuto   Render = "auto"
	RenderAlways Render = "always"
	RenderNever  Render = "never"
)

// Normalize checks a source, fills in its defaults and gives its values one spelling.
func (s *Source) Normalize() (err error) {
	if len(s.Start) == 0 {
		return setting.Faultf("start", "a source needs at least one start URL")
	}
	for i, start := range s.Start {
		s.Start[i], err = weburl.Canonical(start)
		if err != nil {
			return setting.Faultf("start", "%v", err)
		}
	}
	s.Name = cmp.Or(strings.TrimSpace(s.Name), NameFor(s.Start[0]))
	return s.NormalizeKeys()
}

// NormalizeKeys is Normalize for all but the name and the start URLs, which a source of imported files lacks.
func (s *Source) NormalizeKeys() (err error) {
	s.Scope, err = setting.OneOf("scope", cmp.Or(s.Scope, ScopeAuto), ScopeAuto, ScopeList, ScopeSite)
	if err != nil {
		return err
	}
	s.Render, err = setting.OneOf("render", cmp.Or(s.Render, RenderAuto), RenderAuto, RenderAlways, RenderNever)
	if err != nil {
		return err
	}
	if s.Sector != "" {
		var slugs []string
		for _, sector := range nti.Sectors {
			slugs = append(slugs, sector.Slug)
			if key := tokens.Key(s.Sector); key == tokens.Key(sector.Label) || key == tokens.Key(sector.Slug) {
				s.Sector = sector.Slug
			}
		}
		if _, err := setting.OneOf("sector", s.Sector, slugs...); err != nil {
			return err
		}
	}
	for i := range s.Steps {
		if err := s.Steps[i].normalize(); err != nil {
			return setting.Within(fmt.Sprintf("steps[%d]", i), err)
		}
	}
	if err := s.normalizeFetching(); err != nil {
		return err
	}
	return cmp.Or(setting.CheckSchedule(s.Schedule), s.Terms.Normalize(), setting.AllOf("exclude", s.Exclude, document.Kinds...), setting.AllOf("skip", s.Skip, OptionalSteps...))
}

// LoadRules checks the source's rules file, and keeps its text.
func (s *Source) LoadRules() (err error) {
	if s.Rules != "" {
		_, s.RulesText, err = rules.Load(s.Rules)
		if err != nil {
			return setting.Faultf("rules", "%v", err)
		}
	}
	return nil
}

var (
	nameNoise     = regexp.MustCompile(`^https?://(www\.)?|/(index|default)\.\w+$`)
	nameSeparator = regexp.MustCompile(`[^\w.]+`)
)

// NameFor names a source after its start URL.
func NameFor(start string) string {
	return strings.Trim(nameSeparator.ReplaceAllString(nameNoise.ReplaceAllString(weburl.HideKeys(start), ""), "-"), "-")
}

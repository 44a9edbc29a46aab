package engine

import (
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/survey"
	"github.com/actalib/acta/extract/internal/template"
)

// Template is what a site's pages have in common.
type Template = template.Template

// Outline is what one page shows of that.
type Outline = template.Outline

// LearnTemplate returns the template of a sample of a site's pages, whatever their order.
func LearnTemplate(sample []*Outline) *Template { return template.Learn(sample) }

// Templated is what a site's template has to do with a Reading.
type Templated struct {
	// Outline is set on a web page that was read under a template. It does not depend on the template.
	Outline *Outline
	// Advice is the key of what the template changed, or 0 when the page was read as by itself.
	Advice uint32
	// AdvisedAsList is set when the page would by itself have been a document.
	AdvisedAsList bool
	// OnlyFrame is set when all that would have been its text is the site's frame.
	OnlyFrame bool
}

// Under returns an Extractor for the pages of one site. An empty template changes nothing, but gives the outlines to learn one from.
func (e Extractor) Under(t *Template) *Extractor {
	e.template = t
	return &e
}

// advised returns the page as the template would have it read.
func (e *Extractor) advised(s *survey.Survey, alone *Reading) *Reading {
	alone.Outline = s.Outline(survey.Verdict{Type: alone.PageType, Keep: alone.keep, Tabled: alone.tabled, Date: alone.Date})
	advice := e.template.Advise(alone.Outline)
	if advice.Key() == 0 || alone.Obstacle != "" && alone.Obstacle != Shell {
		return alone
	}
	pageType := alone.PageType
	if advice.AsList {
		pageType = document.List
	} else if advice.AsDocument {
		pageType = document.Detail
	}
	s.Follow(advice)
	r := readAs(s, pageType)
	if abstract := s.Abstract(); len(abstract) > 0 {
		r.Attributes = append(r.Attributes, document.Attribute{Name: "summary", Value: strings.Join(abstract, " "), Key: "summary"})
	}
	if pageType == alone.PageType {
		r.Obstacle = alone.Obstacle
	}
	r.Templated = Templated{
		Outline:       alone.Outline,
		Advice:        uint32(advice.Key()),
		AdvisedAsList: advice.AsList,
		OnlyFrame:     r.Text == "" && alone.Text != "",
	}
	return r
}

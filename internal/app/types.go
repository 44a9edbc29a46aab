package app

import (
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/compare"
	"github.com/actalib/acta/internal/compare/figure"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/layout"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/source"
)

// This file names the stages' values that reach the user, so that cli and web need import no stage.

// Settings.
type (
	Config = config.Config
	Source = source.Source
)

// Harvesting.
type (
	HarvestOptions = harvest.Options
	Report         = harvest.Report
	Trouble        = harvest.Trouble
	Health         = harvest.Health
	Repair         = layout.Change
	WorkerOptions  = jobs.WorkerOptions
)

// Broken is the health of a source that gives nothing.
const Broken = harvest.Broken

// Healths lists every health that a source can have.
var Healths = []Health{harvest.OK, harvest.Repaired, harvest.Degraded, harvest.Broken}

// ParseDay returns a day that a user has typed as YYYY-MM-DD.
func ParseDay(text string) (string, error) { return source.ParseDay(text) }

// Queues lists those from which a worker can take jobs.
var Queues = jobs.Queues

// Documents.
type (
	Published = record.Published
	Summary   = intake.Summary
	Format    = export.Format
	Synced    = export.Synced
)

// What an import or a rebuild did with a document.
const (
	New       = refine.New
	Changed   = refine.Changed
	Unchanged = refine.Unchanged
	Duplicate = refine.Duplicate
	Excluded  = refine.Excluded
	Failed    = refine.Failed
)

// Corrected is the evidence's method for a value that an administrator gave.
const Corrected = refine.Corrected

// StatusField names the legal force among the fields that an administrator may correct.
const StatusField = refine.StatusField

// Searching and comparing.
type (
	Query          = search.Query
	Sort           = index.Order
	Facet          = index.Facet
	Result         = search.Result
	Count          = index.Count
	Expansion      = search.Expansion
	Answers        = ask.Answers
	Highlighter    = search.Highlighter
	Comparison     = compare.Comparison
	CompareRequest = compare.Request
	Level          = compare.Level
	Answer         = compare.Answer
	Figure         = figure.Figure
	Elsewhere      = compare.Elsewhere
	Briefing       = compare.Briefing
	Passage        = law.Passage
	Column         = compare.Column
	Part           = compare.Part
)

// The orders of hits.
const (
	ByRelevance = index.ByRelevance
	ByChange    = index.ByChange
)

// The facets.
const (
	FacetRegion = index.Region
	FacetYear   = index.Year
	FacetIssuer = index.Issuer
	FacetKind   = index.Kind
	FacetSource = index.Source
	FacetStatus = index.Status
	FacetSector = index.Sector
	FacetCity   = index.City
	FacetRank   = index.Rank
	FacetEntity = index.Entity
)

// Facets lists those that searches count and filter by.
var Facets = index.Facets

// None is the value of a region or year filter that finds the documents that have none.
const None = search.None

// ByCity is the level at which cities are compared.
const ByCity = compare.ByCity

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

type (
	// Config is the content of acta.yaml.
	Config = config.Config
	// Source is one portal or column to harvest.
	Source = source.Source
)

type (
	// HarvestOptions are the choices of one run.
	HarvestOptions = harvest.Options
	// Report accounts for every URL that a run met.
	Report = harvest.Report
	// Trouble is a URL with what is wrong there.
	Trouble = harvest.Trouble
	// Health is a source's state after a run.
	Health = harvest.Health
	// Repair is a repaired rule beside the one that it stands in for.
	Repair = layout.Change
	// WorkerOptions say which jobs a process takes.
	WorkerOptions = jobs.WorkerOptions
)

// Broken is the health of a source that gives nothing.
const Broken = harvest.Broken

// Healths lists every health that a source can have.
var Healths = []Health{harvest.OK, harvest.Repaired, harvest.Degraded, harvest.Broken}

// ParseDay returns a day that a user has typed as YYYY-MM-DD.
func ParseDay(text string) (string, error) { return source.ParseDay(text) }

// Queues lists those from which a worker can take jobs.
var Queues = jobs.Queues

type (
	// Published is a document as readers of the library get it.
	Published = record.Published
	// Summary accounts for an import or a rebuild.
	Summary = intake.Summary
	// Format is one way of writing documents.
	Format = export.Format
	// Synced counts what keeping a target in step took.
	Synced = export.Synced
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

type (
	// Query asks for documents.
	Query = search.Query
	// Sort is the order of hits.
	Sort = index.Order
	// Facet is a property by which documents are found or counted.
	Facet = index.Facet
	// Result is one page of hits.
	Result = search.Result
	// Count is a facet's value with its number of hits.
	Count = index.Count
	// Expansion says what else was looked for in the place of a word.
	Expansion = search.Expansion
	// Answers are the passages that best answer a question.
	Answers = ask.Answers
	// Highlighter finds a query's phrases in texts.
	Highlighter = search.Highlighter
	// Comparison is one topic across the places.
	Comparison = compare.Comparison
	// CompareRequest asks for a comparison.
	CompareRequest = compare.Request
	// Level is the kind of place that is compared.
	Level = compare.Level
	// Answer is the provision that answers a question in one place.
	Answer = compare.Answer
	// Figure is a value or a range with its unit.
	Figure = figure.Figure
	// Elsewhere is a provision, with the same rule as other places have it.
	Elsewhere = compare.Elsewhere
	// Briefing is a comparison to hand in.
	Briefing = compare.Briefing
	// Passage is a part of a document.
	Passage = law.Passage
	// Column holds a region's best matching clauses.
	Column = compare.Column
	// Part is a stretch of a clause.
	Part = compare.Part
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

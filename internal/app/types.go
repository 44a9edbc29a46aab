package app

import (
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/crawl"
	"github.com/actalib/acta/internal/export"
	"github.com/actalib/acta/internal/intake"
	"github.com/actalib/acta/internal/jobs"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/repair"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/search/compare"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/store"
)

// This file names the stages' values that reach the user, so that cli and web need import no stage.

// Settings.
type (
	Config = config.Config
	Source = source.Source
)

// Harvesting.
type (
	HarvestOptions = crawl.Options
	Report         = crawl.Report
	Trouble        = crawl.Trouble
	Health         = crawl.Health
	Repair         = repair.Change
	WorkerOptions  = jobs.WorkerOptions
)

// Broken is the health of a source that gives nothing.
const Broken = crawl.Broken

// Healths lists every health that a source can have.
var Healths = []Health{crawl.OK, crawl.Repaired, crawl.Degraded, crawl.Broken}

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

// Searching and comparing.
type (
	Query       = search.Query
	Sort        = search.Sort
	Facet       = store.Facet
	Result      = search.Result
	Count       = search.Count
	Highlighter = search.Highlighter
	Comparison  = compare.Comparison
	Column      = compare.Column
	Part        = compare.Part
)

// The orders of hits.
const (
	ByRelevance = search.ByRelevance
	ByChange    = search.ByChange
)

// The facets.
const (
	FacetRegion = store.Region
	FacetYear   = store.Year
	FacetIssuer = store.Issuer
	FacetKind   = store.Kind
	FacetSource = store.Source
	FacetStatus = store.Status
	FacetSector = store.Sector
	FacetEntity = store.Entity
)

// Facets lists those that searches count and filter by.
var Facets = store.Facets

// MaxChosen is the most regions that a comparison quotes.
const MaxChosen = compare.MaxChosen

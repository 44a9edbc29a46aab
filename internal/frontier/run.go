package frontier

import (
	"slices"
	"time"
)

// Run is one harvest of one source.
type Run struct {
	ID        int64
	Source    string
	StartedAt time.Time
	// FinishedAt is zero while the run goes on, and after it was killed.
	FinishedAt time.Time
	// Revisit fetches every known page again; Walk reads lists to their end.
	Revisit, Walk bool
	// Delay, when set, stands for the source's own during this run.
	Delay *time.Duration
	// Since, when set, stands for the source's own during this run.
	Since string
	// MaxPages is zero for no limit; Pages counts against it.
	MaxPages, Pages int64
	Requests        int64
	// Cancelled asks whoever works on the run to stop.
	Cancelled bool
	// CaughtUp is set once the run has queued its share of known pages.
	CaughtUp bool
	// ScansBegan is when the run turned to OCR, and ScansAfter the last record that it has put through.
	ScansBegan time.Time
	ScansAfter int64
	// ListsWhole means that no list was left half read.
	ListsWhole bool
	// Report is the closing report, as JSON.
	Report string
}

// IsOpen reports whether the run has work to give out.
func (r *Run) IsOpen() bool { return r.FinishedAt.IsZero() && !r.Cancelled }

// IsAtLimit reports whether the run has fetched all the pages that it may.
func (r *Run) IsAtLimit() bool { return r.MaxPages > 0 && r.Pages >= r.MaxPages }

// Shape is what a source's frontier was built from.
type Shape struct {
	Start, Hosts, Within []string
	Scope, Since         string
	// Rules is the edition of the rules file.
	Rules uint32
}

// Equal reports whether two shapes are the same.
func (s Shape) Equal(other Shape) bool {
	samePlaces := slices.Equal(s.Start, other.Start) && slices.Equal(s.Hosts, other.Hosts) && slices.Equal(s.Within, other.Within)
	return samePlaces && s.Scope == other.Scope && s.Since == other.Since && s.Rules == other.Rules
}

// Outgrows reports whether a frontier built from an old shape may hold pages that this one does not stand for.
func (s Shape) Outgrows(old Shape) bool {
	lostAStart := slices.ContainsFunc(old.Start, func(start string) bool { return !slices.Contains(s.Start, start) })
	return lostAStart || s.Scope != old.Scope || !slices.Equal(s.Within, old.Within)
}

// State is what a source's harvests have settled about it.
type State struct {
	Shape Shape
	// Arrivals are the origins on other domains that start URLs redirect to.
	Arrivals []string
	// Renders is set once one of its documents has turned out to be built by scripts.
	Renders bool
	// Unaudited is set while documents that were stored with no test for stand-ins have not been compared with their rows.
	Unaudited bool
	// ScheduledAt is when its schedule last came due, or was first seen.
	ScheduledAt time.Time
}

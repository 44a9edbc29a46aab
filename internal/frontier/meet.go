package frontier

import (
	"maps"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/weburl"
)

// Meeting is a run's meeting with the row of a known task.
type Meeting struct {
	Run int64
	// First is the task that the row would have got, were it new.
	First Task
	// GainsField is set when new rules have given the row a field that it lacked.
	GainsField bool
	// Rereads is set when a list that the row leads to is to be read again.
	Rereads bool
}

// Meet brings a task up to date with its row, and queues it if the row gives cause.
func (t *Task) Meet(row document.Item, m Meeting) {
	hasChanged := !sameRow(t.Row, row)
	hasNewToken := row.URL != t.Key && t.Cursor.Template == nil
	if hasNewToken {
		t.Request.URL = row.URL
	}
	switch {
	case t.Outcome == Queued, t.Outcome == Held:
		isOutdone := t.Run == m.Run && SaysMore(t.Row, row)
		if row.Title != "" && !isOutdone {
			t.Row = row
		}
		if m.First.Path.EmptyPages == 0 && !m.First.Path.Variant {
			t.Path.EmptyPages, t.Path.Variant = 0, false
		}
	case t.Outcome == Attached, m.GainsField: // a file in a list is a document too
		t.queue(row)
	case t.Reason.Code == Trap && !m.First.Path.Variant:
		t.Path = m.First.Path
		t.queue(row)
	case t.Run == m.Run:
		if SaysMore(row, t.Row) && t.Kind != ListPage {
			t.Row = row
		}
	case t.Kind == ListPage:
		if m.Rereads || hasChanged {
			t.queue(row)
		}
	case m.First.Kind == Item && hasChanged: // a changed row speaks of a changed page
		t.queue(row)
	case t.Outcome == New, t.Outcome == Changed, t.Outcome == Duplicate:
		t.Outcome = Unchanged
	case t.Outcome == Gone:
		t.Outcome, t.Reason.Message = Passed, ""
	}
}

func (t *Task) queue(row document.Item) {
	t.Outcome = Queued
	t.Row = row
	t.Cursor.Recheck = false
}

// SaysMore reports whether one row tells more of its page than another. A whole
// site may name a page in several lists, and the order in which they are read must not matter.
func SaysMore(row, other document.Item) bool { return worthOf(row) > worthOf(other) }

// worthOf ranks a row: a date counts for most, and a title that is cut short for little.
func worthOf(row document.Item) int {
	worth := 0
	switch {
	case row.Title == "":
		return 0
	case strings.HasSuffix(row.Title, ".."), strings.HasSuffix(row.Title, "…"):
		worth = 1
	default:
		worth = 2
	}
	if row.Date != "" {
		worth += 2
	}
	return worth
}

func sameRow(a, b document.Item) bool {
	return a.Title == b.Title && a.Date == b.Date && maps.EqualFunc(a.Fields, b.Fields, slices.Equal)
}

// DiffersByToken reports whether a row is the one known at another address, with the same title and date.
// It is when the parameters that differ are not what tells the page's rows apart.
func DiffersByToken(known string, row document.Item, page []document.Item) bool {
	const shortestToken = len("t=12345678")
	_, before := weburl.Parameters(known)
	_, after := weburl.Parameters(row.URL)
	var changed []string
	for _, parameter := range after {
		if slices.Contains(before, parameter) {
			continue
		}
		if row.Date == "" && len(parameter) < shortestToken { // "January" comes again each year
			return false
		}
		name, _, _ := strings.Cut(parameter, "=")
		changed = append(changed, name)
	}
	isToken := func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		return slices.Contains(changed, name)
	}
	own, others := weburl.Without(row.URL, isToken), 0
	for _, other := range page {
		if other.URL == row.URL {
			continue
		}
		if other.URL == known || weburl.Without(other.URL, isToken) == own {
			return false
		}
		others++
	}
	return others > 0
}

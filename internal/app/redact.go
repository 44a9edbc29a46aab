package app

import (
	"context"
	"slices"

	"github.com/actalib/acta/internal/weburl"
)

// redactStatus hides the keys that a source's addresses may hold from all but an administrator.
func redactStatus(ctx context.Context, status *SourceStatus) {
	if RoleOf(ctx) == Administrator {
		return
	}
	status.Start = visibleStart(ctx, status.Start)
	hideKeys(&status.Cause)
	hideKeysOf(status.Failed)
	redactRuns(ctx, status.Runs)
}

func redactRuns(ctx context.Context, runs []RunStatus) {
	if RoleOf(ctx) == Administrator {
		return
	}
	for i := range runs {
		run := &runs[i]
		hideKeys(&run.Cause)
		hideKeysOf(run.Failed)
		hideKeysOf(run.Skipped)
		hideKeysOf(run.Incomplete)
		for j := range run.Moves {
			hideKeys(&run.Moves[j].From)
		}
	}
}

func hideKeysOf(troubles []Trouble) {
	for i := range troubles {
		hideKeys(&troubles[i].URL)
		hideKeys(&troubles[i].Reason)
	}
}

func hideKeys(text *string) { *text = weburl.HideKeys(*text) }

func visibleStart(ctx context.Context, start []string) []string {
	if RoleOf(ctx) == Administrator {
		return start
	}
	start = slices.Clone(start) // the source itself keeps its keys
	for i := range start {
		hideKeys(&start[i])
	}
	return start
}

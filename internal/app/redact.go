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
	status.Start = slices.Clone(status.Start) // the source itself keeps its keys
	for i := range status.Start {
		hideKeys(&status.Start[i])
	}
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

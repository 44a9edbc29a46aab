package intake

import (
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/library"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/store"
)

// A gazette's issue gives one record for each of its acts. The first has the file's
// own address. The further ones are written only together with it.

// firstAct turns the input of a whole issue into that of its first act. It keeps the
// issue's checksum, and takes only the day from a row, which speaks of the whole.
func firstAct(issue refine.Input, acts []document.Document) refine.Input {
	act := issue
	act.Stamp.CRC = refine.Checksum(&issue.Doc)
	act.Doc = acts[0]
	act.Listed = document.Item{Date: issue.Listed.Date}
	return act
}

// prepareFurtherActs adds the acts after the first to its change. When the
// issue has changed, only the acts that have changed get a new version.
func (j *Job) prepareFurtherActs(ctx context.Context, c *Change, first refine.Input, acts []document.Document) error {
	issueChanged := c.Old != nil && c.Record.Doc.Version > c.Old.Doc.Version
	if d := &c.Record.Doc; issueChanged && d.Text == c.Old.Doc.Text {
		d.Version, d.FetchedAt, d.ChangedAt = c.Old.Doc.Version, c.Old.Doc.FetchedAt, c.Old.Doc.ChangedAt
	}
	for i := 1; i < len(acts); i++ {
		in := first
		in.URL, in.Doc = engine.ActURL(first.URL, i+1), acts[i]
		old, err := j.Store.Record(ctx, j.Source.ID, in.URL)
		if err != nil {
			return err
		}
		outcome := refine.New
		in.Stamp = refine.FirstStamp(&in.Doc, first.Stamp.FetchedAt)
		if old != nil {
			hasChanged := issueChanged && refine.Checksum(&in.Doc) != old.Doc.CRC
			in.Stamp, outcome = refine.Revised(&old.Doc, &in.Doc, hasChanged, first.Stamp.FetchedAt)
		}
		in.Stamp.GoneAt = first.Stamp.GoneAt
		refined, err := j.pipeline.Run(in)
		if err != nil {
			return err
		}
		refined.Origin.ActOf = first.URL
		c.furtherActs = append(c.furtherActs, library.Change{Record: refined, Old: old, Outcome: outcome})
	}
	return nil
}

// applyFurtherActs stores the acts that follow the change's record, and brings those that it no longer has in step.
func (c *Change) applyFurtherActs(ctx context.Context, tx *store.Tx) error {
	for _, act := range c.furtherActs {
		act.Record.Origin.Response = c.Record.Origin.Response
		if _, err := c.library.Apply(ctx, tx, act); err != nil {
			return err
		}
	}
	if c.Old == nil {
		return nil
	}
	for number := len(c.furtherActs) + 2; number <= c.Old.Origin.Acts; number++ {
		old, err := tx.Record(ctx, c.Record.Doc.Source, engine.ActURL(c.Record.Doc.URL, number))
		if err != nil || old == nil {
			return err
		}
		if _, err := c.library.Apply(ctx, tx, withIssue(old, c.Record, number)); err != nil {
			return err
		}
	}
	return nil
}

// withIssue gives an act that was not read again the fate of its issue: it is gone with it, or no longer in it.
func withIssue(old, first *record.Record, number int) library.Change {
	act := *old
	act.Doc.GoneAt = first.Doc.GoneAt
	if number > first.Origin.Acts {
		act.Excluded, act.Keys = "its issue no longer has it", nil
	}
	outcome := refine.Unchanged
	if !act.Doc.GoneAt.IsZero() {
		outcome = refine.Gone
	}
	return library.Change{Record: &act, Old: old, Outcome: outcome}
}

package harvest

import (
	"cmp"
	"context"
	"reflect"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/paging"
	"github.com/actalib/acta/internal/store"
)

// discoverList queues a list page's new rows, and its next page if that is worth reading.
func (v *visit) discoverList(ctx context.Context, tx *store.Tx) error {
	cursor := v.task.Cursor
	if v.task.Outcome == frontier.Failed && len(cursor.Later) > 0 { // one broken page must not hide those after it
		next := frontier.NewTask(frontier.ListPage, frontier.FurtherPagePriority, cursor.Later[0], cursor.List)
		next.Cursor = cursor
		next.Cursor.Page++
		next.Cursor.Later = cursor.Later[1:]
		return v.queuePage(ctx, tx, &next)
	}
	if v.task.Outcome != frontier.Passed {
		return nil
	}
	keys, err := v.meetRows(ctx, tx, func(row document.Item) frontier.Task {
		task := frontier.NewTask(frontier.Item, frontier.ItemPriority, row.URL, v.shownAt())
		task.Cursor.Depth = cursor.Depth
		return task
	})
	if err != nil {
		return err
	}
	return v.followList(ctx, tx, keys)
}

// shownAt is the web page on which a visitor sees this page's rows.
func (v *visit) shownAt() string {
	if v.task.Cursor.Template != nil {
		return v.task.Cursor.List
	}
	return v.task.Key
}

// followList counts a page's rows in with its list, and goes on from it.
func (v *visit) followList(ctx context.Context, tx *store.Tx, rows []ident.Key) error {
	cursor, sheet := v.task.Cursor, &v.leads.sheet
	list, err := tx.List(ctx, v.Source.ID, cmp.Or(cursor.List, v.task.Key))
	if err != nil {
		return err
	}
	added, err := tx.Show(ctx, list.Source, ident.KeyOf(list.URL), rows)
	if err != nil {
		return err
	}
	list.Held += added
	if cursor.Page == 0 {
		list.Expected, list.Template = sheet.Total, sheet.Template
	} else if list.Expected == 0 && sheet.Total > list.Held {
		list.Expected = sheet.Total
	}
	hasEnded := sheet.Ended
	if sheet.Next != nil {
		isResumed := cursor.Resumed || cursor.Page > 0 && v.before.Failures > 0
		sheet.Next.Cursor.Resumed = isResumed
		progress := paging.Progress{Cursor: cursor, Rows: sheet.Rows, Added: added, List: list, Walk: v.run.Walk || isResumed, Since: v.Source.Since}
		switch progress.Decide(&sheet.Next.Cursor) {
		case paging.GoOn:
			err = v.queuePage(ctx, tx, sheet.Next)
		case paging.End:
			hasEnded = true
		}
	}
	if err != nil {
		return err
	}
	if hasEnded {
		list.End(cursor.Page+1, cursor.Rows+len(sheet.Rows))
	}
	if hasEnded && !list.Short {
		if err := tx.DropPagesAfter(ctx, list.Source, list.URL, cursor.Page); err != nil {
			return err
		}
	}
	for _, branch := range sheet.Branches {
		if err := v.queueBranch(ctx, tx, branch); err != nil {
			return err
		}
	}
	return tx.SaveList(ctx, list)
}

// queuePage queues a list's next page, unless this run has it in hand.
func (v *visit) queuePage(ctx context.Context, tx *store.Tx, next *frontier.Task) error {
	known, err := tx.Task(ctx, v.Source.ID, next.Key)
	if err != nil {
		return err
	}
	if known != nil && known.Run == v.run.ID {
		// A page that an earlier run left may have failed on that run's token.
		isStale := known.Outcome == frontier.Failed && !reflect.DeepEqual(known.Request, next.Request) && next.Cursor.Template != nil
		if !isStale {
			return nil
		}
	}
	if v.isStart(next.Key) {
		return nil
	}
	return v.save(ctx, tx, next)
}

// queueBranch queues another list that this one goes on in. A known one is left to a walk, or to catching up.
func (v *visit) queueBranch(ctx context.Context, tx *store.Tx, address string) error {
	known, err := tx.Task(ctx, v.Source.ID, address)
	if err != nil || !v.inScope(address) || v.task.Kind != frontier.ListPage {
		return err
	}
	if known != nil && (known.Run == v.run.ID || !v.run.Walk) {
		return nil
	}
	branch := frontier.NewTask(frontier.ListPage, frontier.FurtherPagePriority, address, v.shownAt())
	branch.Cursor = frontier.Cursor{List: address, Depth: v.task.Cursor.Depth + 1}
	return v.save(ctx, tx, &branch)
}

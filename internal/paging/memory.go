package paging

import (
	"context"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
)

// byMemory uses what the browser found out in an earlier run, so that it need not start.
type byMemory struct{}

func (byMemory) try(ctx context.Context, l *list) (bool, error) {
	known := l.Known.Paging
	if l.Cursor.Page > 0 || l.pass.Source.Render == source.RenderAlways {
		return false, nil
	}
	if known.Learned && known.Template.IsPaged() {
		l.sheet.Paging = known
		if l.listBy(ctx, known.Template) {
			return true, nil
		}
		l.sheet.Paging = frontier.Paging{}
		return false, nil
	}
	if l.Walk || l.signOfMore().isStated {
		return false, nil
	}
	served := *l.page.Result
	if !known.Plain && (!known.Learned || !l.listBy(ctx, known.Template)) {
		return false, nil
	}
	// The list had one page then. If all of that is new, it may have more by now.
	if !slices.ContainsFunc(l.page.Items, func(row document.Item) bool { return l.IsKnown(ctx, row.URL) }) {
		l.page.Result, l.page.Built, l.sheet = &served, false, Sheet{}
		return false, nil
	}
	l.page.Built = true
	l.sheet.Paging = known
	l.sheet.Ended = l.sheet.Next == nil
	return true, nil
}

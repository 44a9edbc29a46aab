package paging

import (
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/reader"
)

// inFrame reads the list that a page shows in a frame. The frame then stands for the page.
type inFrame struct{}

func (inFrame) try(ctx context.Context, l *list) (bool, error) {
	if l.pass.Expect != reader.FirstPage || reader.Dated(l.page.Items) > 0 || l.page.PageType == document.Home {
		return false, nil
	}
	best := l.page
	for frame := range l.pass.Frames(ctx, l.page.Result, reader.FirstPage) {
		if reader.Dated(frame.Items) > 0 {
			best = frame
			break
		}
		if len(frame.Items) > len(best.Items) || l.pass.NeedsBrowser(frame) && len(best.Items) == 0 {
			best = frame
		}
	}
	if best != l.page {
		l.page = best
		l.findRows()
		return byLink{}.try(ctx, l)
	}
	return false, nil
}

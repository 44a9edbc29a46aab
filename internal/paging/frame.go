package paging

import (
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/reader"
)

// inFrame reads the list that a page shows in a frame. The frame then stands for the page.
type inFrame struct{}

// frameDepth is how many frames a list may be wrapped in.
const frameDepth = 2

func (inFrame) try(ctx context.Context, l *list) (bool, error) {
	if l.pass.Expect != reader.FirstPage || reader.Dated(l.page.Items) > 0 || l.page.PageType == document.Home {
		return false, nil
	}
	best := l.page
	for _, frame := range l.framesOf(ctx, l.page, frameDepth) {
		isDated, hasDated := reader.Dated(frame.Items) > 0, reader.Dated(best.Items) > 0
		mayHaveMore := len(frame.Items) > len(best.Items) || l.pass.NeedsBrowser(frame) && len(best.Items) == 0
		switch {
		case isDated && hasDated:
			l.sheet.Branches = append(l.sheet.Branches, frame.Response.URL)
		case isDated, mayHaveMore && !hasDated && !l.page.IsArticle():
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

// framesOf returns a page's frames, and those inside the ones that have no rows.
func (l *list) framesOf(ctx context.Context, page *reader.Page, depth int) (frames []*reader.Page) {
	for frame := range l.pass.Frames(ctx, page.Result, reader.FirstPage) {
		frames = append(frames, frame)
		if len(frame.Items) == 0 && depth > 1 {
			frames = append(frames, l.framesOf(ctx, frame, depth-1)...)
		}
	}
	return frames
}

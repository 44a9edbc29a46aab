package paging

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/fetch/browser"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/source"
)

// inBrowser is the general way: it tries the page's controls, and sees whether new rows come.
// It is also the last, so it gives the verdict on a page that has no link onward.
type inBrowser struct{}

func (inBrowser) try(ctx context.Context, l *list) (bool, error) {
	sign := l.signOfMore()
	isUnbuilt := l.pass.NeedsBrowser(l.page)
	if sign.what == "" && !isUnbuilt && !l.mayHideMore() {
		l.sheet.Ended = true
		return true, nil
	}
	if suits, err := l.followFinding(ctx, sign); suits || err != nil {
		return true, err
	}
	servedRows := len(l.page.Items)
	wasEmpty := l.page.Obstacle == engine.Shell || l.page.IsEmpty()
	err := l.pass.Browse(ctx, l.page, func(tab *reader.Tab) error {
		t := &turner{list: l, tab: tab, view: tab.View, sign: sign}
		return t.readAll(ctx)
	})
	l.page.Built = true
	switch {
	case err == nil:
		if l.sheet.Template == nil {
			l.remember(finding{Plain: l.sheet.Ended && l.sheet.Gap == "" && len(l.page.Items) <= servedRows})
		}
	case ctx.Err() != nil, isUnbuilt && (wasEmpty || l.pass.Source.Render == source.RenderAlways):
		return false, cmp.Or(ctx.Err(), err) // a page is never taken as empty for lack of a browser
	case sign.what != "":
		l.sheet.Gap = sign.what + ", and " + remedy(err)
		l.page.ShowRows(l.page.Items)
	case isUnbuilt && l.page.PageType != document.Home: // a home page's boxes only repeat its columns
		l.sheet.Gap = "the page's scripts load rows, and " + remedy(err)
	default:
		l.sheet.Ended = true
	}
	return true, nil
}

// remedy says what to do about a browser that could not be used.
func remedy(err error) string {
	switch {
	case errors.Is(err, reader.ErrNeverRendered):
		return "only a browser can follow that; remove 'render: never' from the source, or state the list's request in a rules file"
	case errors.Is(err, browser.ErrNotInstalled):
		return "only a browser can follow that; " + browser.HowToInstall
	}
	return fmt.Sprintf("the browser failed: %v; the next run tries again", err)
}

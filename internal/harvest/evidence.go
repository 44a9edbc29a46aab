package harvest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/weburl"
)

// mayStandIn reports whether a response is of a sort that servers give in the place of another. A PDF is not.
func mayStandIn(p *page) bool {
	isMessage := strings.HasPrefix(p.MediaType, "text/plain") || engine.IsData(p.opened.Response.Body)
	return p.opened.IsHTML() || isMessage && !isFile(p.opened.Response.Key)
}

// evidence gathers all that could vouch for a page.
func (v *visit) evidence(p *page) standin.Page {
	task := &v.task
	e := standin.Page{Document: &p.Document, Row: task.Row, Label: task.Path.Text, Fetched: time.Now(), Own: p.FullText()}
	e.Media = slices.Concat(p.Pictures, p.ContentFrames())
	// The undated rows of a whole site are often its menus, which promise little.
	if task.Kind == frontier.SitePage && task.Row.Date == "" {
		e.Row, e.Label = document.Item{}, cmp.Or(task.Row.Title, e.Label)
	}
	if v.old != nil {
		e.Stored = &v.old.Doc
	}
	if parsed := p.Page(); parsed != nil {
		e.Whole, e.Links = parsed.Text, len(parsed.Links)
		e.Own = ownText(parsed) + engine.Head(e.Own, ownBytes)
	}
	return e
}

// ownBytes is how much of a page's own words, and then of its document's, may show that it is its row's.
const ownBytes = 6 << 10

// ownText returns a page's words that are not links to other pages, since a sidebar may name any document.
func ownText(parsed *engine.Page) string {
	var own strings.Builder
	own.WriteString(parsed.Title + "\n")
	for _, block := range parsed.Blocks {
		isOwn := 2*block.Linked < block.Size || block.Heading == 1
		if isOwn && own.Len() < ownBytes {
			own.WriteString(block.Text)
			own.WriteByte('\n')
		}
	}
	return engine.Head(own.String(), ownBytes)
}

// isSameAsHome reports whether a page says just what its site's home page does, as during an outage.
// That is the only company of a page that is all that its source has led to.
func (v *visit) isSameAsHome(ctx context.Context, p *page) bool {
	home := weburl.Origin(v.task.Key) + "/"
	if p.Page() == nil || weburl.IsRoot(v.task.Key) || v.task.Kind != frontier.Start && !v.isStart(home) {
		return false
	}
	text, isKnown := v.homeTexts.Load(home)
	if !isKnown {
		text = v.textOfHome(ctx, home)
		v.homeTexts.Store(home, text)
	}
	return text != "" && standin.IsSameBody(p.Page().Text, fmt.Sprint(text))
}

// textOfHome asks afresh, since an outage may have begun during the run. It returns "" for a home page that cannot be had.
func (v *visit) textOfHome(ctx context.Context, home string) string {
	response, err := v.client.Do(ctx, raw.Request{URL: home}, nil, v.policy)
	// A site that is one document may send its home page's visitors there.
	if err != nil || response.URL == v.task.Key {
		return ""
	}
	input := engine.Input{URL: home, ContentType: response.Header.Get("Content-Type"), Body: response.Body}
	reading, err := v.Reader.Automatic().ReadAlone(ctx, input, nil)
	if err != nil || reading.Page() == nil {
		return ""
	}
	return reading.Page().Text
}

// hasStoodInForList reports whether a list has come back to an address whose document nothing ever vouched for.
func (v *visit) hasStoodInForList(p *page) bool {
	if v.old == nil || p.PageType == document.Detail || !hasDatedRows(p) {
		return false
	}
	return v.before.Content.IsFeatureless() || !v.old.Doc.GoneAt.IsZero()
}

func hasDatedRows(p *page) bool { return reader.Dated(p.Items) > 0 }

package harvest

import (
	"cmp"
	"context"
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

// mayStandIn reports whether a response is of a sort that servers give in the place of another. A PDF seldom is.
func mayStandIn(p *page) bool {
	isMessage := strings.HasPrefix(p.MediaType, "text/plain") || engine.IsData(p.opened.Response.Body)
	return p.opened.IsHTML() || isMessage && !isFile(p.opened.Response.Key)
}

// evidence gathers all that could vouch for a page.
func (v *visit) evidence(p *page) standin.Page {
	task := &v.task
	e := standin.Page{Document: &p.Document, Row: task.Row, Label: task.Path.Text, Fetched: time.Now(), Own: p.FullText()}
	e.Media = slices.Concat(p.Pictures, p.ContentFrames())
	e.Embeds = p.Text == "" && p.Embeds()
	// The undated rows of a whole site are often its menus, which promise little.
	if task.Kind == frontier.SitePage && task.Row.Date == "" {
		e.Row, e.Label = document.Item{}, cmp.Or(task.Row.Title, e.Label)
	}
	if v.old != nil {
		e.Stored = &v.old.Doc
	}
	if parsed := p.Page(); parsed != nil {
		e.Whole, e.Links, e.Around = parsed.Text, len(parsed.Links), p.Reading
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

// homePage is what a site's home page says: its text, how many links it has, and the texts of those to the source's start URLs.
type homePage struct {
	text   string
	links  int
	labels map[string][]string
}

// checkAgainstHome refuses a page that says just what its site's home page does, as during an outage, or nothing of what the site links to it as.
// The home page is the only company of a page that is all that its source has led to.
func (v *visit) checkAgainstHome(ctx context.Context, p *page, evidence standin.Page) error {
	task := &v.task
	address := weburl.Origin(task.Key) + "/"
	task.Content.IsAlone = task.Kind == frontier.Start && p.Page() != nil && evidence.IsTooShortToTell()
	if p.Page() == nil || weburl.IsRoot(task.Key) || task.Kind != frontier.Start && !v.isStart(address) {
		return nil
	}
	known, isKnown := v.homes.Load(address)
	if !isKnown {
		known = v.readHome(ctx, address)
		v.homes.Store(address, known)
	}
	home := known.(homePage)
	if home.text != "" && standin.IsSameBody(p.Page().Text, home.text) {
		return errSameAsHome
	}
	labels := home.labels[task.Key]
	isNewStart := task.Kind == frontier.Start && v.old == nil && !task.Content.HasLasted(time.Now())
	switch {
	case isNewStart && evidence.Belies(labels):
		return errUnlikeLinks
	case len(labels) > 0:
		task.Content.IsAlone = false
	case isNewStart && task.Content.Doubt == standin.Bare && home.links >= standin.Many:
		return errUnlikeHome
	}
	return nil
}

// readHome asks afresh, since an outage may have begun during the run. A home page that cannot be had says nothing.
func (v *visit) readHome(ctx context.Context, address string) homePage {
	response, err := v.client.Do(ctx, raw.Request{URL: address}, nil, v.policy)
	// A site that is one document may send its home page's visitors there.
	if err != nil || response.URL == v.task.Key {
		return homePage{}
	}
	input := engine.Input{URL: address, ContentType: response.Header.Get("Content-Type"), Body: response.Body}
	reading, err := v.Reader.Automatic().ReadAlone(ctx, input, nil)
	if err != nil || reading.Page() == nil {
		return homePage{}
	}
	parsed := reading.Page()
	home := homePage{text: parsed.Text, links: len(parsed.Links), labels: map[string][]string{}}
	for _, link := range parsed.Links {
		key, _ := weburl.Canonical(parsed.Resolve(link.Href)) // a bad address is no start URL
		if v.isStart(key) {
			home.labels[key] = append(home.labels[key], parsed.TextOf(link.Element))
		}
	}
	return home
}

// hasStoodInForList reports whether a list has come back to an address whose document nothing ever vouched for.
func (v *visit) hasStoodInForList(p *page) bool {
	if v.old == nil || p.PageType == document.Detail || !hasDatedRows(p) {
		return false
	}
	return v.before.Content.IsFeatureless() || !v.old.Doc.GoneAt.IsZero()
}

func hasDatedRows(p *page) bool { return reader.Dated(p.Items) > 0 }

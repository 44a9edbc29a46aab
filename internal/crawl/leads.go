package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// A host's queue is worked off by turn. Items go before further pages of their
// list, deeper list pages before those that a resumed run reads again, and a
// site's files last, when the pages that own them are known.
const (
	turnItem  = 1
	turnPage  = 2
	turnLast  = turnPage + 1 // of a list's last page
	turnStart = turnPage + MaxListPages
	turnFile  = turnStart + 1
)

// MaxListPages is the most pages of one list that a run follows.
const MaxListPages = 100_000

// leads are the URLs that a page gives.
type leads struct {
	items []document.Item
	next  string
	// beyond holds the pages after next that the pager links to.
	beyond []string
	// more is the next page of a list that is loaded by request.
	more string
	// links and guesses are followed only in a whole site.
	links, guesses []string
	attached       []string
	// trail is a hash of what the page says; fruitful is set when that is worth a crawl's while.
	trail    int64
	fruitful bool
}

func (s *session) leadsOf(ctx context.Context, r *result, response *raw.Response, reading *reader.Reading) (leads, error) {
	var l leads
	// A row of a sitemap index or of a list of feeds is a list in its turn.
	if r.Role == store.RoleItem && reading.PageType == document.List && !isHTML(reading) {
		r.Role, r.Turn = store.RoleList, turnStart-1
	}
	if reading.Cut != nil {
		reading.Problems = append(reading.Problems, reader.Problem{Key: r.URL, Err: reading.Cut})
	}
	if r.Role == store.RoleItem || r.Role == store.RoleStart {
		return l, nil
	}
	for _, item := range reading.Items {
		if item.URL = canonical(item.URL, reading); item.URL != "" {
			l.items = append(l.items, item)
		}
	}
	l.next, l.more = canonical(reading.Next, reading), reading.More
	if r.Role == store.RoleList {
		l.next = cmp.Or(l.more, l.next)
		for _, item := range l.items {
			l.trail += int64(ident.KeyOf(item.URL))
		}
		if l.next != "" && l.more == "" {
			l.beyond = pagesAfter(l.next, reading.Links())
		}
		if l.next != "" && r.Turn == turnLast {
			return l, fmt.Errorf("the list goes on past the limit of %d pages; add its next page to the source's start", MaxListPages)
		}
		return l, nil
	}
	l.trail = int64(ident.KeyOf(letters(reading.Text)))
	l.fruitful = reading.PageType == document.Detail && hasSubstance(reading.Text) && l.trail != r.Trail && !isCalendar(r.URL)
	links := []string{l.next}
	for _, link := range reading.Links() {
		// On a page that is whole as served, a route is an anchor, such as a tab's.
		if r.rendered || weburl.Served(link.URL) != response.URL {
			links = append(links, link.URL)
		}
	}
	if s.isStart(r.URL) {
		l.guesses = []string{weburl.Origin(response.URL) + "/sitemap.xml"}
		for _, sitemap := range s.client.Sitemaps(ctx, response.URL, s.policy) {
			if s.inScope(sitemap) || weburl.Host(sitemap) == weburl.Host(response.URL) {
				links, l.guesses = append(links, sitemap), nil
			} else if sitemap = canonical(sitemap, reading); sitemap != "" { // as an item, it is reported
				l.items = append(l.items, document.Item{URL: sitemap})
			}
		}
	}
	for _, link := range links {
		if !s.met.Contains(link) && !slices.Contains(assetExtensions, extension(link)) {
			l.links = append(l.links, link)
		}
	}
	if reading.PageType == document.Detail {
		for _, attachment := range reading.Attachments {
			if address, err := weburl.Canonical(attachment.URL); err == nil {
				l.attached = append(l.attached, address)
			}
		}
	}
	return l, nil
}

// canonical returns "" for a lead that is no web address, and notes one that is too long to follow.
func canonical(lead string, reading *reader.Reading) string {
	address, err := weburl.Canonical(lead)
	if errors.Is(err, weburl.ErrTooLong) {
		reading.Problems = append(reading.Problems, reader.Problem{Key: fmt.Sprintf("%.80s…", lead), Err: weburl.ErrTooLong})
	}
	return address
}

var (
	assetExtensions = strings.Fields("css js ico png jpg jpeg gif webp svg bmp tif tiff woff woff2 ttf eot mp3 mp4 avi mov wmv flv webm wav ogg swf exe msi apk dmg iso ics")
	fileExtensions  = strings.Fields("pdf doc docx wps xls xlsx pptx odt rtf ofd txt epub fb2 xps oxps cbz zip rar 7z")
)

func extension(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.TrimPrefix(path.Ext(u.Path), "."))
}

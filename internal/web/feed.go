package web

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/actalib/acta/internal/app"
)

const feedEntries = 100

// The elements of an Atom feed (RFC 4287). Text is plain, so a reader shows it as it is.
type (
	atomFeed struct {
		XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		ID      string      `xml:"id"`
		Title   string      `xml:"title"`
		Updated time.Time   `xml:"updated"`
		Author  string      `xml:"author>name"`
		Links   []atomLink  `xml:"link"`
		Entries []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID      string     `xml:"id"`
		Title   string     `xml:"title"`
		Updated time.Time  `xml:"updated"`
		Author  string     `xml:"author>name"`
		Links   []atomLink `xml:"link"`
		Summary string     `xml:"summary"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Href string `xml:"href,attr"`
	}
)

// feed gives any search as a feed of the documents stored or changed last.
func (s *Server) feed(v *visit) error {
	query := queryOf(v.r.URL.Query())
	limit, _ := strconv.Atoi(v.Param("limit")) // anything else is the default
	query.Sort, query.Limit = app.ByChange, cmp.Or(limit, feedEntries)
	result, err := s.lib.Search(v.context(), query)
	if err != nil {
		return err
	}
	base := s.base(v.r)
	feed := atomFeed{
		ID: base + v.Link("", "limit", ""), Title: feedTitle(v, query), Updated: time.Unix(0, 0).UTC(), Author: "Acta",
		Links: []atomLink{{"self", base + v.Link("", "offset", v.Param("offset"))}, {"alternate", base + v.Link("/", "limit", "")}},
	}
	if len(result.Hits) > 0 {
		feed.Updated = result.Hits[0].ChangedAt
	}
	if query.Offset+len(result.Hits) < result.Total { // RFC 5005, for a reader that has been away
		feed.Links = append(feed.Links, atomLink{"next", base + v.Link("", "offset", strconv.Itoa(query.Offset+len(result.Hits)))})
	}
	for _, hit := range result.Hits {
		feed.Entries = append(feed.Entries, atomEntry{
			// Each version is an entry of its own, since most readers pass over an updated one in silence.
			ID: fmt.Sprintf("urn:acta:%s:%d", hit.ID, hit.Version), Title: cmp.Or(hit.Title, hit.URL), Updated: hit.ChangedAt,
			Author: cmp.Or(hit.Issuer, hit.Organization, hit.Source), Summary: hit.Snippet,
			Links: []atomLink{{"alternate", base + "/documents/" + hit.ID}, {"via", hit.URL}},
		})
	}
	return v.send("application/atom+xml; charset=utf-8", func(out io.Writer) error {
		fmt.Fprint(out, xml.Header)
		return xml.NewEncoder(out).Encode(feed)
	})
}

// feedTitle names a feed's words and filters, so that a reader tells it from the others.
func feedTitle(v *visit, query app.Query) string {
	return strings.TrimSpace("Acta " + describeSearch(v, query))
}

func describeSearch(v *visit, query app.Query) string {
	var parts []string
	if query.Text != "" {
		parts = append(parts, query.Text)
	}
	for _, filter := range v.activeFilters(query) {
		parts = append(parts, v.T(filter.Name)+": "+filter.Label)
	}
	return strings.Join(parts, " · ")
}

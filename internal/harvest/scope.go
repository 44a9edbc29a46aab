package harvest

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/fetch"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/weburl"
)

// scope is the part of the web that a source stands for.
type scope struct {
	// domains holds all that its lists' rows and its pages' files may be on, and site all that its links are followed in.
	domains, site weburl.Scope
	starts        []string
	within        weburl.Within
	since         string
}

// newScope takes the origins that the source's start URLs redirect to as its own.
func newScope(src source.Source, arrivals []string) *scope {
	starts := slices.Concat(src.Start, arrivals)
	return &scope{
		domains: weburl.NewScope(starts, src.Hosts),
		site:    weburl.NewSiteScope(starts, src.Hosts),
		starts:  starts,
		within:  weburl.Within(src.Within),
		since:   src.Since,
	}
}

// isAbove reports whether an address is on the main host of a domain that a start URL is a subdomain of.
func (s *scope) isAbove(address string) bool {
	return s.domains.Contains(address) && slices.ContainsFunc(s.starts, func(start string) bool {
		return strings.HasSuffix(weburl.Host(start), "."+weburl.SiteName(address))
	})
}

// refusal returns why a task lies outside the scope, if it does.
func (s *scope) refusal(task *frontier.Task) (frontier.Outcome, frontier.Reason) {
	address := task.Request.URL
	isSitePage := task.Kind == frontier.SitePage
	leadsToOthers := task.Kind == frontier.ListPage || task.Kind == frontier.Guess || isSitemap(address)
	switch {
	case task.Cursor.Template != nil: // a page's data may be on any public host
	case !s.domains.Contains(address), isSitePage && !s.site.Contains(address):
		return frontier.Skipped, frontier.Because(frontier.OutOfScope, "%s is %v", weburl.Host(address), fetch.ErrOutOfScope)
	case !leadsToOthers && !s.within.Contains(address):
		return frontier.Skipped, frontier.Because(frontier.OutOfScope, "outside the source's 'within'")
	case !leadsToOthers && s.isTooEarly(task.Row.Date):
		return frontier.Excluded, s.tooEarly()
	}
	return frontier.Queued, frontier.Reason{}
}

func (s *scope) isTooEarly(day string) bool { return day != "" && day < s.since }

func (s *scope) tooEarly() frontier.Reason {
	return frontier.Because(frontier.TooEarly, "published before %s, the source's 'since'", s.since)
}

var (
	assetExtensions = strings.Fields("css js ico png jpg jpeg gif webp svg bmp tif tiff woff woff2 ttf eot mp3 mp4 avi mov wmv flv webm wav ogg swf exe msi apk dmg iso ics")
	fileExtensions  = strings.Fields("pdf doc docx wps xls xlsx pptx odt rtf ofd txt epub fb2 xps oxps cbz zip rar 7z")
)

func isAsset(address string) bool   { return slices.Contains(assetExtensions, extension(address)) }
func isFile(address string) bool    { return slices.Contains(fileExtensions, extension(address)) }
func isSitemap(address string) bool { return extension(address) == "xml" || extension(address) == "gz" }

func extension(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(strings.TrimPrefix(path.Ext(u.Path), "."))
}

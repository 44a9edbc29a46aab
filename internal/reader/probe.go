package reader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"
	"sync"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

const (
	// maxProbes is the most links of one page that are tried on no other ground than that they may be files.
	maxProbes = 20
	// After pagesPerShape links of one shape have given web pages, and none a file, the shape is a page's.
	pagesPerShape = 3
	// pagesPerGuess is the same for where files are the exception, so that the first few pages prove little.
	pagesPerGuess = 10
)

// Probes remembers, for one site, what the links of each shape have given.
type Probes struct {
	mu     sync.Mutex
	shapes map[string]probeCount
}

type probeCount struct{ pages, files int }

func (s *Probes) givesPages(shape string, enough int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shapes[shape].files == 0 && s.shapes[shape].pages >= enough
}

func (s *Probes) count(shape string, isFile bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shapes == nil {
		s.shapes = map[string]probeCount{}
	}
	count := s.shapes[shape]
	if isFile {
		count.files++
	} else {
		count.pages++
	}
	s.shapes[shape] = count
}

var pagePath = pattern.New(`(?i)(/|\.[a-z]?html?)$`)

// linkShape is what links to one kind of thing share: their first folder without its numbers, their depth and their parameters' names.
func linkShape(address string) string {
	base, parameters := weburl.Parameters(address)
	if len(parameters) > 0 {
		return weburl.Shape(address)
	}
	segments := strings.Split(strings.TrimPrefix(strings.TrimSuffix(weburl.Shape(base), "?"), weburl.Origin(base)), "/")
	folders := segments[:min(len(segments)-1, 2)]
	return fmt.Sprint(weburl.Host(base), folders, len(segments), path.Ext(base))
}

// probeLinks attaches the content's links that turn out to give files, whatever their spelling.
func (p *Pass) probeLinks(ctx context.Context, links []engine.ContentLink) {
	guesses := 0
	for _, link := range links {
		if link.URL == "" || p.isAttached(link.URL) || !p.isOwn(link.URL) {
			continue
		}
		wasFile := p.Parts[link.URL] != nil || p.Earlier[link.URL] != nil
		if !link.NamesFile && !wasFile {
			if guesses == maxProbes || !p.mayBeFile(link.URL) && !p.mayBeFileAmongArticles(ctx, link.URL) {
				continue
			}
			guesses++
		}
		if p.probe(ctx, link) {
			p.attach(document.Attachment{URL: link.URL, Name: link.Text})
		}
	}
}

// GivesFile loads an address that may be a file's, keeps nothing of it, and reports whether it is one.
func (p *Pass) GivesFile(ctx context.Context, address string) bool {
	if !p.live || !p.isOwn(address) || !p.mayBeFile(address) {
		return false
	}
	response, err := p.load(ctx, raw.Request{URL: address, From: p.Main.URL})
	found := err == nil && isAttachable(response)
	p.Probes.count(linkShape(address), found)
	return found
}

// isAttachable leaves out pictures, to which a page links for their full size.
func isAttachable(response *raw.Response) bool {
	return isDownload(response) && !strings.HasPrefix(response.ContentType(), "image/")
}

// probeFrames attaches the files that the content's frames show, by themselves or in a viewer.
func (p *Pass) probeFrames(ctx context.Context, page *Page) {
	frames := page.ContentFrames()
	var links []engine.ContentLink
	for _, address := range frames[:min(len(frames), maxFrames)] {
		if address != p.reading.Frame && !hasFileName(address) {
			links = append(links, engine.ContentLink{URL: cmp.Or(viewedFile(address), address)})
		}
	}
	p.probeLinks(ctx, links)
}

// namesItem is a path that ends in a number or a code, as a stored file's does and a section's does not.
var namesItem = pattern.New(`\d[^/]*/?$`)

func (p *Pass) mayBeFile(address string) bool {
	route := strings.TrimPrefix(address, weburl.Origin(address))
	isSection := pagePath.MatchString(address) && !namesItem.MatchString(route)
	isPage := isSection || p.hasOwnShape(address)
	isLikePages := p.live && p.Probes.givesPages(linkShape(address), pagesPerShape)
	return !isPage && !isLikePages
}

func (p *Pass) hasOwnShape(address string) bool {
	return weburl.Shape(address) == weburl.Shape(p.Main.URL)
}

// mayBeFileAmongArticles reports whether an address like the article's own is worth a request: no list has named it,
// and nothing else will fetch it. A crawl of the whole site follows such a link in any case.
func (p *Pass) mayBeFileAmongArticles(ctx context.Context, address string) bool {
	if p.Expect != Item || p.IsKnownPage == nil || !p.hasOwnShape(address) {
		return false
	}
	return !p.Probes.givesPages(linkShape(address), pagesPerGuess) && !p.IsKnownPage(ctx, address)
}

// A page that says "your download will begin" has a refreshTag within its first headBytes.
var refreshTag = pattern.New(`(?i)http-equiv=["']?refresh["']?[^>]*url=['"]?([^"'>\s]+)`)

const headBytes = 8 << 10

// probe reports whether a link is a file's. What it loaded in vain is no part of the document.
func (p *Pass) probe(ctx context.Context, link engine.ContentLink) bool {
	before := maps.Clone(p.Parts)
	var (
		response *raw.Response
		err      error
	)
	if link.NamesFile {
		response, err = p.fileAt(ctx, link.URL)
	} else {
		response, err = p.fetch(ctx, link.URL)
		if err == nil && !isDownload(response) && !p.hasOwnShape(link.URL) && p.standsBeforeFile(ctx, response) {
			response, err = p.fileAt(ctx, link.URL)
		}
	}
	found := err == nil && isAttachable(response)
	p.Probes.count(linkShape(link.URL), found)
	if found {
		return true
	}
	p.Parts = before
	// A file that failed stays attached, so that it is named and its stored copy is kept.
	failed := err != nil && !errors.Is(err, errWebPage) && !errors.Is(err, ErrNotCaptured)
	return failed && link.NamesFile || p.Earlier[link.URL] != nil
}

// standsBeforeFile reports whether a page sends its reader on, or has no date and next to nothing but a file's link.
func (p *Pass) standsBeforeFile(ctx context.Context, response *raw.Response) bool {
	if refreshTag.Regexp().Match(response.Body[:min(len(response.Body), headBytes)]) {
		return true
	}
	page, err := p.OpenResponse(ctx, response, Item)
	if err != nil {
		return false
	}
	hasOwnDate := page.Date != "" && page.Date != p.Listed.Date
	return !hasOwnDate && textSize(page.Text) < thinText && Dated(page.Items) == 0
}

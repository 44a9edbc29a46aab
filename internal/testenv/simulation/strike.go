package simulation

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"strings"
)

// fault is what a portal gives in the place of a page.
type fault string

const (
	notFound  fault = "404"
	forbidden fault = "403"
	sentHome  fault = "a redirect home"
	blank     fault = "a blank page"
	// bareNotice names the request. The other notices are in the site's design, and titledWall keeps the article's title and date.
	bareNotice   fault = "a bare notice"
	framedNotice fault = "a notice in the site's design"
	titledWall   fault = "a wall under the article's title"
)

var faults = []fault{notFound, forbidden, sentHome, blank, bareNotice, framedNotice, titledWall}

// extent is which requests a fault strikes.
type extent string

const (
	wholeSite    extent = "the whole site"
	allArticles  extent = "all articles"
	someArticles extent = "a quarter of the articles"
	secondPage   extent = "the list's second page"
	midway       extent = "all after some requests"
)

var extents = []extent{wholeSite, allArticles, someArticles, secondPage, midway}

// strike is what befalls one run. The zero value is a healthy run.
type strike struct {
	fault  fault
	extent extent
	// after is the request at which a strike begins midway.
	after int
	// title and text are a notice's.
	title, text string
	// killAt is the request at which kill is called, or 0.
	killAt int
	kill   func()
}

func newStrike(random *rand.Rand, l *language) (s strike) {
	if random.IntN(4) > 0 {
		s.fault, s.extent, s.after = pick(random, faults), pick(random, extents), 2+random.IntN(15)
		words := l.madeUpWords(random)
		s.title, s.text = l.phrase(random, words, 3), l.prose(random, words, 1+random.IntN(3))
	}
	if random.IntN(6) == 0 {
		s.killAt = 2 + random.IntN(20)
	}
	return s
}

func (s strike) String() string {
	story := "healthy"
	if s.fault != "" {
		story = fmt.Sprintf("%s for %s", s.fault, s.extent)
	}
	if s.killAt > 0 {
		story += fmt.Sprintf(", killed at request %d", s.killAt)
	}
	return story
}

// isOutage reports whether no article answers, so that none may be taken for withdrawn.
func (s strike) isOutage() bool { return s.extent == wholeSite || s.extent == allArticles }

func (s strike) hits(p *portal, path string) bool {
	isArticle := p.articleAt(path) != nil
	switch s.extent {
	case wholeSite:
		return true
	case allArticles:
		return isArticle
	case someArticles:
		return isArticle && crc32.ChecksumIEEE([]byte(s.title+path))%4 == 0
	case secondPage:
		return path == pagePath(1)
	case midway:
		return p.requests >= s.after
	}
	return false
}

// answer gives the fault in the place of a page, and reports whether it has.
func (s strike) answer(p *portal, w http.ResponseWriter, r *http.Request) bool {
	if p.requests == s.killAt {
		s.kill()
	}
	path := r.URL.Path
	if !s.hits(p, path) || s.fault == sentHome && path == "/" || strings.HasSuffix(path, "robots.txt") {
		return false
	}
	a := p.articleAt(path)
	switch {
	case s.fault == titledWall && (a == nil || a.isWithdrawn):
		return false
	case s.fault == notFound:
		http.NotFound(w, r)
	case s.fault == forbidden:
		w.WriteHeader(http.StatusForbidden)
	case s.fault == sentHome:
		http.Redirect(w, r, "/", http.StatusFound)
	case s.fault == blank:
		serve(w, "")
	case s.fault == bareNotice:
		serve(w, fmt.Sprintf("<html><title>%s</title><body><p>%s</p><p>%s #%d</p></body></html>", s.title, s.text, path, 7391028465+p.requests))
	case s.fault == titledWall:
		p.walled = append(p.walled, a)
		serve(w, p.articlePage(a.title, a.date, s.text))
	default:
		serve(w, p.articlePage(s.title, "", s.text))
	}
	return true
}

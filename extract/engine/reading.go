package engine

import (
	"time"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/page"
)

// Input is one response or saved file. Only Body is required.
type Input struct {
	Body []byte
	// URL is where Body came from; relative links resolve against it.
	URL string
	// ContentType is the server's header, if there was one.
	ContentType string
	// Fetched anchors relative dates such as "yesterday". Zero means now.
	Fetched time.Time
	// Listed is what a list said of this page; it supports what the page says.
	Listed document.Item
}

// Reading is a Document together with what a crawler needs to go on.
type Reading struct {
	document.Document
	// Site is the name that the site gives itself.
	Site string
	// Obstacle is set when the page stands in the place of the content asked for.
	Obstacle Obstacle
	// Redirect is where a meta refresh or a script sends the reader.
	Redirect string
	// Continues is the next page of an article that is split over several.
	Continues string
	// Pictures holds the images of a body that has next to no text.
	Pictures []string
	// Acts holds one document for each act, when the input is a gazette's issue with several.
	Acts []document.Document
	// IsFeed is set for RSS, Atom, JSON Feed and sitemaps.
	IsFeed bool
	// Cut is set when a feed breaks off, and Items holds only the rows before the break.
	Cut error
	// Data is the tree of an XML or JSON input, and IsJSON tells which it was.
	Data   *html.Node
	IsJSON bool
	// Calendar is how the page writes its dates.
	Calendar Calendar
	Templated

	// page is nil unless the input was HTML; keep marks its main content's blocks.
	page *page.Page
	keep []bool
	// tabled marks the blocks of the attribute table.
	tabled map[int]bool
}

// Link is a link of a page.
type Link struct {
	URL  string
	Text string
}

// Obstacle names a page that answers 200 without giving the content.
type Obstacle string

// The obstacles.
const (
	NotFound  Obstacle = "not-found page"
	ErrorPage Obstacle = "error page"
	LoginWall Obstacle = "login wall"
	Challenge Obstacle = "CAPTCHA or bot check"
	Shell     Obstacle = "empty page built by scripts"
)

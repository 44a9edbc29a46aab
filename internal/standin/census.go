package standin

import (
	"slices"

	"github.com/actalib/acta/internal/ident"
)

// Census counts what a site's pages in doubt have shown.
type Census struct {
	documents int
	bodies    map[ident.Key][]Content
	// stored counts, by doubt, the pages that are documents of the library all the same.
	stored map[Doubt]int
	// alike is Company.Alike by doubt, once it has been counted.
	alike map[Doubt]int
}

// NewCensus begins the census of a site that has given some documents.
func NewCensus(documents int) *Census {
	return &Census{documents: documents, bodies: map[ident.Key][]Content{}, stored: map[Doubt]int{}}
}

// Add counts a page in. All are added before CompanyOf is asked.
func (c *Census) Add(content Content, isStored bool) {
	c.bodies[content.Body] = append(c.bodies[content.Body], content)
	if isStored {
		c.stored[content.Doubt]++
	}
}

// CompanyOf returns what the site says of one of its pages.
func (c *Census) CompanyOf(content Content) Company {
	if c.alike == nil {
		c.countAlike()
	}
	titles := map[ident.Key]bool{}
	sharing := c.bodies[content.Body]
	if content.Doubt.isForLackOfEvidence() { // such pages may share an introduction under titles of their own
		sharing = slices.DeleteFunc(slices.Clone(sharing), func(other Content) bool { return other.Heading != content.Heading })
	}
	displaced := 0
	for _, other := range sharing {
		titles[other.Title] = true
		if other.Doubt.displaces() {
			displaced++
		}
	}
	vouched := c.documents - c.stored[content.Doubt]
	if content.Doubt == Bare { // in a first run, the pages that have the design wait too
		vouched += c.alike[Unannounced]
	}
	return Company{Addresses: len(sharing), Titles: len(titles), Displaced: displaced, Alike: c.alike[content.Doubt], Vouched: vouched}
}

func (c *Census) countAlike() {
	type heading struct {
		doubt       Doubt
		title, gist ident.Key
	}
	met := map[heading]bool{}
	c.alike = map[Doubt]int{}
	for _, sharing := range c.bodies {
		own := heading{sharing[0].Doubt, sharing[0].Title, sharing[0].Gist}
		if len(sharing) == 1 && !met[own] {
			met[own] = true
			c.alike[own.doubt]++
		}
	}
}

package standin

import "github.com/actalib/acta/internal/ident"

// Census counts what a site's pages in doubt have shown.
type Census struct {
	habits Habits
	bodies map[ident.Key][]Content
	// companies holds what has been counted of each body. An outage gives one body at every address.
	companies map[likeness]Company
}

// Habits is the part of a census that takes all of a site's pages to count.
type Habits struct {
	documents int
	// stored counts, by doubt, the pages that are documents of the library all the same.
	stored map[Doubt]int
	// alike is Company.Alike by doubt, once it has been counted.
	alike map[Doubt]int
}

// likeness is equal for the pages that have the same company.
type likeness struct {
	doubt         Doubt
	body, heading ident.Key
}

// NewCensus begins the census of a site that has given some documents.
func NewCensus(documents int) *Census {
	return &Census{
		habits:    Habits{documents: documents, stored: map[Doubt]int{}},
		bodies:    map[ident.Key][]Content{},
		companies: map[likeness]Company{},
	}
}

// Add counts a page in. All are added before anything is asked.
func (c *Census) Add(content Content, isStored bool) {
	c.bodies[content.Body] = append(c.bodies[content.Body], content)
	if isStored {
		c.habits.stored[content.Doubt]++
	}
}

// Habits returns those of the pages that were added.
func (c *Census) Habits() Habits {
	if c.habits.alike == nil {
		c.countAlike()
	}
	return c.habits
}

// Assume gives a census of only some bodies the habits of the whole site.
func (c *Census) Assume(habits Habits) { c.habits = habits }

// CompanyOf returns what the site says of one of its pages.
func (c *Census) CompanyOf(content Content) Company {
	like := likeness{doubt: content.Doubt, body: content.Body}
	if content.Doubt.isForLackOfEvidence() { // such pages may share an introduction under titles of their own
		like.heading = content.Heading
	}
	company, isCounted := c.companies[like]
	if !isCounted {
		company = c.count(like)
		c.companies[like] = company
	}
	return company
}

func (c *Census) count(like likeness) Company {
	habits := c.Habits()
	company := Company{Alike: habits.alike[like.doubt], Vouched: habits.documents - habits.stored[like.doubt]}
	if like.doubt == Bare { // in a first run, the pages that have the design wait too
		company.Vouched += habits.alike[Unannounced]
	}
	if like.doubt == Blank { // and so do short notices
		company.Vouched += habits.alike[Unannounced] + habits.alike[OffTitle]
	}
	titles := map[ident.Key]bool{}
	for _, other := range c.bodies[like.body] {
		if like.doubt.isForLackOfEvidence() && other.Heading != like.heading {
			continue
		}
		company.Addresses++
		titles[other.Title] = true
		if other.Doubt.displaces() {
			company.Displaced++
		}
	}
	company.Titles = len(titles)
	return company
}

func (c *Census) countAlike() {
	type heading struct {
		doubt       Doubt
		title, gist ident.Key
	}
	met := map[heading]bool{}
	c.habits.alike = map[Doubt]int{}
	for _, sharing := range c.bodies {
		own := heading{sharing[0].Doubt, sharing[0].Title, sharing[0].Gist}
		if len(sharing) == 1 && !met[own] {
			met[own] = true
			c.habits.alike[own.doubt]++
		}
	}
}

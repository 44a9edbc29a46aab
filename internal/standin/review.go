package standin

import (
	"fmt"
	"time"
)

// Company is what the rest of a site says of one page in doubt.
type Company struct {
	// Addresses counts those that give the same body, its own included, and Titles the different titles over it.
	Addresses, Titles int
	// Displaced counts those of them where another page was promised, or was seen.
	Displaced int
	// Alike counts the pages that have the same doubt, each with a body of its own, and a title or a gist of its own.
	Alike int
	// Vouched counts the site's documents that have no such doubt.
	Vouched int
	// Usual is set for a page that MayBeLoneWall.
	Usual Usual
}

const (
	// Many is how many pages make a pattern rather than a coincidence.
	Many = 3
	// A dated page that an address has given for lasting, while the others gave their own, is no outage.
	lasting = 7 * 24 * time.Hour
)

// isHabit reports whether so many different pages have one doubt that it is how the site, or a part of it, is made.
func (c Company) isHabit() bool {
	const column, oneIn = 10, 20
	areMost := c.Alike >= Many && c.Alike > c.Vouched
	fillAColumn := c.Alike >= column && oneIn*c.Alike > c.Vouched
	return areMost || fillAColumn
}

// HasLasted reports whether the address has given this body for longer than an outage takes.
func (c Content) HasLasted(now time.Time) bool { return now.Sub(c.Since) > lasting }

// NeedsWholeSite reports whether Review will ask for Alike and Vouched, and not only for the pages with the same body.
func (c Content) NeedsWholeSite() bool {
	isUnlike := c.Doubt == UnlikeRow || c.Doubt == UnlikeStored
	return c.Doubt == Bare || c.Doubt == Blank || c.Doubt == Teaser || isUnlike && !c.HasMarks
}

// Review returns why a page in doubt is a stand-in, or "" if it is a document.
func Review(c Content, company Company, now time.Time) string {
	shared := fmt.Sprintf("the same page stands at %d addresses", company.Addresses)
	hasLasted := c.IsDated && c.HasLasted(now)
	if !c.Doubt.displaces() && company.Displaced > 0 && company.Titles > 1 {
		return shared + ", in the place of different pages"
	}
	switch c.Doubt {
	case UnlikeRow:
		if company.Addresses > 1 {
			return shared + ", and is unrelated to their rows"
		}
		if !c.HasMarks && !company.isHabit() && !hasLasted {
			return "the page is unrelated to its row in the list"
		}
	case UnlikeStored:
		if company.Addresses > 1 {
			return shared + ", in the place of different documents"
		}
		isBulletin := c.Rolls && c.IsDated
		if !c.HasMarks && company.Alike < Many && !hasLasted && !isBulletin {
			return "the page is unrelated to the one that it would replace"
		}
	case Rewritten:
		if company.Addresses > 1 && company.Titles > 1 || company.Addresses >= Many {
			return shared + ", in the place of different documents"
		}
	case OffTitle:
		if company.Titles >= Many {
			return fmt.Sprintf("the same text stands under %d different titles", company.Titles)
		}
	case Blank:
		if company.Titles >= Many && company.Addresses > company.Vouched && !hasLasted {
			return fmt.Sprintf("the page has no text, like most of the site's (%d)", company.Addresses)
		}
	case Teaser:
		const oneIn = 10
		if company.Titles >= Many && oneIn*company.Addresses > company.Vouched {
			return fmt.Sprintf("the text breaks off before a link or a button, in the same way under %d titles", company.Titles)
		}
	case Bare:
		if company.Addresses > 1 {
			return shared
		}
		if company.Vouched > company.Alike && !hasLasted {
			return "the page has none of the site's design"
		}
	case Unannounced:
		if company.Titles >= Many {
			return shared
		}
	}
	return loneWall(c, company, c.HasLasted(now))
}

// Package standin tells documents from the pages that a server gives in their place with status 200:
// maintenance notices, cookie walls, firewalls' refusals. It knows none of their words. A page is in doubt
// when nothing vouches for it, and Review settles the doubt from how the rest of the site behaves.
package standin

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/ident"
)

// Doubt is why a page may be a stand-in. It is empty for one that is vouched for.
type Doubt string

// The doubts.
const (
	// UnlikeRow is a page that bears no relation to the row that led to it.
	UnlikeRow Doubt = "unlike_row"
	// UnlikeStored has neither the title nor the text of the document that it would replace, or is in the place of a list.
	UnlikeStored Doubt = "unlike_stored"
	// Rewritten has that document's title, and none of its text.
	Rewritten Doubt = "rewritten"
	// OffTitle has the right title over a short text that says nothing of it.
	OffTitle Doubt = "off_title"
	// Blank has the right title over nothing at all.
	Blank Doubt = "blank"
	// Teaser has the right title over a short text that breaks off before a link or a button. Gated is one that ends at a gate.
	Teaser Doubt = "teaser"
	Gated  Doubt = "gated"
	// Unannounced is a page that no row or link says anything of. Bare is one that lacks the site's menus too.
	Unannounced Doubt = "unannounced"
	Bare        Doubt = "bare"
)

// isForLackOfEvidence reports whether nothing speaks for the page, and nothing against it.
func (d Doubt) isForLackOfEvidence() bool { return d == Unannounced || d == Bare }

// isUnderItsTitle reports whether the page is new, and has the title that was promised.
func (d Doubt) isUnderItsTitle() bool {
	return d == OffTitle || d == Blank || d == Teaser || d == Gated
}

// displaces reports whether the page stands where another was promised, or was seen.
func (d Doubt) displaces() bool { return d == UnlikeRow || d == UnlikeStored || d == Rewritten }

// Page is a reading with all that could vouch for it.
type Page struct {
	*document.Document
	// Whole is all of the page's text, and Own the part of it that is not links.
	Whole, Own string
	Links      int
	// Media holds the addresses of the pictures and players that are its body.
	Media []string
	// Embeds is set when it has a player or another embedded object in the place of a text.
	Embeds bool
	// Around is nil for what is no web page.
	Around Surroundings
	// Row is what a list promised. Label is the text of a mere link.
	Row   document.Item
	Label string
	// Stored is the document that it would replace, or nil.
	Stored  *document.Document
	Fetched time.Time

	isFile bool
}

// Content is what is remembered of a page, to compare it with the site's others.
type Content struct {
	Doubt Doubt `json:"-"`
	// IsList is set for a page with dated rows, and stays set while a page in doubt is in its place.
	IsList bool `json:"list,omitempty"`
	// Body and Title are set for a page in doubt. The Title of an Unannounced one is that of its link.
	Body  ident.Key `json:"-"`
	Title ident.Key `json:"title,omitempty"`
	// Heading is the page's own title.
	Heading ident.Key `json:"heading,omitempty"`
	// Gist is its longest clause, which a notice keeps whatever else it says of the request.
	Gist ident.Key `json:"gist,omitempty"`
	// Wording identifies the text of an OffTitle or Rewritten page without its figures.
	Wording ident.Key `json:"wording,omitempty"`
	// IsDated is set when it has a date of its own.
	IsDated bool `json:"dated,omitempty"`
	// HasMarks is set when it has what a notice does not: its row's date, a number, a file or a long text.
	HasMarks bool `json:"marks,omitempty"`
	// The next three are set for a page in doubt that has the right title. IsShort is set when it has a wall's size and no number.
	// Echo is the percentage of its title's terms that its text has.
	Fittings *Fittings `json:"fittings,omitempty"`
	IsShort  bool      `json:"short,omitempty"`
	Echo     int       `json:"echo,omitempty"`
	// IsAlone is set for a short, featureless page at a start URL, for which the home page does not speak either.
	IsAlone bool `json:"alone,omitempty"`
	// Since is when the address first gave this body.
	Since time.Time `json:"since,omitzero"`
	// Rolls is set when the address gave another dated body in doubt the time before, as a daily bulletin's does.
	Rolls bool `json:"rolls,omitempty"`
}

// IsFeatureless reports whether a page has nothing to show that it is a document: no row, no date and no marks.
func (c Content) IsFeatureless() bool {
	return c.Doubt.isForLackOfEvidence() && !c.IsDated && !c.HasMarks
}

// Sizes, by engine.Size.
const (
	// A row's title below tellingSize, such as "PDF" or "More", promises nothing.
	tellingSize = 12
	// Most walls are below wallSize, and notices of any kind below noticeSize.
	wallSize   = 1500
	noticeSize = 6000
)

// Shares of a title's terms.
const (
	// relatedShare in a page's text, or sameTitleShare in its title, makes it the row's.
	relatedShare   = 0.7
	sameTitleShare = 0.6
	// aboutShare in a text makes it one about its title.
	aboutShare = 0.5
	// In a long text, or with the row's own date, faintShare will do.
	faintShare = 0.3
)

// fewestLinks is how many a page in a site's design has.
const fewestLinks = 2

// Judge returns a page's content. Before is what the same address showed the last time.
func Judge(p Page, before Content) Content {
	return p.content(p.doubt(), before)
}

// JudgeFile is Judge for a row's file. Few files have a title to go by, so one is in doubt only when it is short and says nothing of its row.
func JudgeFile(p Page, before Content) Content {
	size := engine.Size(engine.Head(p.Text, 4*noticeSize))
	isShort := size > 0 && size <= noticeSize
	isUnrelated := isTelling(p.Row.Title) && coverage(p.Row.Title, p.Text) < faintShare
	if !isShort || !isUnrelated || p.Stored != nil && p.continuesStored() {
		return Content{}
	}
	// Whatever title was read in it, the one that it stands under is its row's.
	listed := *p.Document
	listed.Title = p.Row.Title
	p.Document, p.isFile = &listed, true
	if p.Stored != nil {
		return p.content(Rewritten, before)
	}
	return p.content(OffTitle, before)
}

func (p Page) content(doubt Doubt, before Content) Content {
	if doubt == "" {
		return Content{}
	}
	if before.IsList && doubt.isForLackOfEvidence() {
		doubt = UnlikeStored
	}
	c := Content{Doubt: doubt, IsList: before.IsList, Title: WordsKey(p.ownTitle()), IsDated: p.ownDate() != "", HasMarks: p.hasMarks(), Since: p.Fetched}
	c.Heading = c.Title
	if doubt == OffTitle && !p.showsTitleOf(p.Row) { // it only quotes its row
		c.Title = WordsKey(cmp.Or(p.Row.Title, p.Title))
	}
	if doubt == Unannounced { // links with one text may well lead to one page
		c.Title = ident.KeyOf(cmp.Or(p.Label, p.URL))
	}
	body := engine.Head(p.textBesideTitle(), sampleBytes)
	if doubt == Rewritten { // a paywall leaves each document its first lines
		body = cmp.Or(linesBeyond(body, p.Stored.Text), body)
	}
	if doubt == Teaser {
		body, _ = p.closing()
	}
	if doubt.isUnderItsTitle() {
		c.Fittings, c.IsShort = p.Fittings(), p.isShort() && p.Number == ""
		c.Echo = int(100 * coverage(p.Title, body))
	}
	if !strings.ContainsFunc(body, unicode.IsLetter) && doubt != Blank && doubt != Teaser {
		body += p.ownTitle()
	}
	c.Body, c.Gist = bodyKey(body), gistOf(body)
	if p.isFile { // a file says nothing of the request, so its dates and codes are its own
		c.Body = ident.KeyOf(p.Text)
	}
	for _, attribute := range p.Attributes {
		if attribute.Key != "date" && doubt != UnlikeRow && doubt != Teaser {
			c.Body += bodyKey(attribute.Value)
		}
	}
	for _, attachment := range p.Attachments {
		c.Body += ident.KeyOf(attachment.URL)
	}
	c.Body += ident.KeyOf(strings.Join(p.Media, " "))
	if c.Body == before.Body {
		c.Since, c.Rolls = before.Since, before.Rolls
	} else {
		c.Rolls = before.Doubt == UnlikeStored && before.IsDated && before.Title != c.Title
	}
	return c
}

func (p Page) doubt() Doubt {
	hasPromise := isTelling(p.Row.Title)
	keepsPromise := hasPromise && p.agreesWith(p.Row)
	switch {
	case p.Stored != nil && p.continuesStored():
		return ""
	case p.Stored != nil && p.hasStoredTitle():
		return Rewritten
	case hasPromise && !keepsPromise:
		return UnlikeRow
	case keepsPromise, p.isLabelled():
		if stub := p.stub(); stub != "" {
			return stub
		}
		if p.isBlank() {
			return Blank
		}
		if p.isOffTitle() {
			return OffTitle
		}
		return ""
	case p.Stored != nil:
		return UnlikeStored
	case p.Links < fewestLinks && engine.Size(p.Text) < wallSize && !p.hasMarks():
		return Bare
	case p.Text == "":
		return ""
	}
	return Unannounced
}

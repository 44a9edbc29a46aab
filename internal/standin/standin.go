// Package standin tells documents from the pages that a server gives in their place with status 200:
// maintenance notices, cookie walls, firewalls' refusals. It knows none of their words. A page is in doubt
// when nothing vouches for it, and Review settles the doubt from how the rest of the site behaves.
package standin

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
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
	// Unannounced is a page that no row or link says anything of. Bare is one that lacks the site's menus too.
	Unannounced Doubt = "unannounced"
	Bare        Doubt = "bare"
)

// isForLackOfEvidence reports whether nothing speaks for the page, and nothing against it.
func (d Doubt) isForLackOfEvidence() bool { return d == Unannounced || d == Bare }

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
	// Row is what a list promised. Label is the text of a mere link.
	Row   document.Item
	Label string
	// Stored is the document that it would replace, or nil.
	Stored  *document.Document
	Fetched time.Time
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
	// IsDated is set when it has a date of its own.
	IsDated bool `json:"dated,omitempty"`
	// HasMarks is set when it has what a notice does not: its row's date, a number, a file or a long text.
	HasMarks bool `json:"marks,omitempty"`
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
	doubt := p.doubt()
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
	if !strings.ContainsFunc(body, unicode.IsLetter) {
		body += p.ownTitle()
	}
	c.Body, c.Gist = bodyKey(body), gistOf(body)
	for _, attribute := range p.Attributes {
		if attribute.Key != "date" && doubt != UnlikeRow {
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

// Mends reports whether the page is what its row promised, and the stored document is not. Then that one is the stand-in.
func (p Page) Mends() bool {
	return p.Stored != nil && isTelling(p.Row.Title) && p.agreesWith(p.Row) && IsUnlikeRow(p.Stored, p.Row)
}

// IsUnlikeRow reports whether a stored document bears no relation to its row.
func IsUnlikeRow(d *document.Document, row document.Item) bool {
	return isTelling(row.Title) && !Page{Document: d, Own: d.FullText(), Row: row}.agreesWith(row)
}

// code is an identifier, such as "A-2024-7" or "5f3a9c". It says nothing of a document's matter.
var code = pattern.New(`[\w-]*(?:[A-Za-z]-?\d|\d[A-Za-z]|\d{9})[\w-]*`)

// WithoutCodes returns a row's title without its identifiers.
func WithoutCodes(title string) string { return code.ReplaceAllString(title, "") }

func isTelling(title string) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, WithoutCodes(title))
	return engine.Size(letters) >= tellingSize && engine.NamesContent(title)
}

func (p Page) agreesWith(row document.Item) bool {
	if p.showsTitleOf(row) {
		return true
	}
	inText := coverage(row.Title, p.ownTitle()+"\n"+p.Own)
	return inText >= relatedShare || inText >= faintShare && p.hasOldDateOf(row)
}

func (p Page) showsTitleOf(row document.Item) bool {
	title := p.ownTitle()
	if title != "" && strings.Contains(engine.Fold(title), engine.Fold(row.Title)) {
		return true
	}
	// Stock words alone make titles alike in one direction only. A row may also quote the title within more.
	forth, back := coverage(row.Title, title), coverage(title, row.Title)
	return isTelling(title) && (min(forth, back) >= sameTitleShare || back == 1)
}

// IsLabel reports whether a link's text names a page by a good part of its title, and is no date.
func IsLabel(label, title string) bool {
	label, title = engine.Fold(label), engine.Fold(title)
	isWords := label != "" && !strings.ContainsFunc(label, unicode.IsDigit)
	return isWords && strings.Contains(title, label) && 3*len(label) >= len(title)
}

// isLabelled reports whether the page is what its link's text or its address says.
func (p Page) isLabelled() bool {
	if IsLabel(p.Label, p.Title) || isTelling(p.Label) && p.agreesWith(document.Item{Title: p.Label}) {
		return true
	}
	address, _ := url.PathUnescape(p.URL) // one that cannot be unescaped says nothing
	const fewestTerms = 3
	return len(terms(p.Title)) >= fewestTerms && coverage(p.Title, address) >= aboutShare
}

func (p Page) continuesStored() bool {
	if p.Stored.Text == "" {
		return p.Text == "" || p.hasStoredTitle()
	}
	if p.Text == p.Stored.Text {
		return true
	}
	return Keeps(p.Whole+"\n"+p.Text, p.Stored.Text) && !p.Mends() && !p.isCutOff()
}

// isCutOff reports whether a page has lost most of the stored text, and says something else in its place.
func (p Page) isCutOff() bool {
	return keptShare(p.Whole+"\n"+p.Text, p.Stored.Text) < mostShare && len(p.Text) < len(p.Stored.Text) && linesBeyond(p.Text, p.Stored.Text) != ""
}

func (p Page) hasStoredTitle() bool {
	return p.ownTitle() != "" && engine.Fold(p.Title) == engine.Fold(p.Stored.Title)
}

// textBesideTitle leaves out the page's title and its row's, which a wall may quote.
func (p Page) textBesideTitle() string {
	text := p.Text
	if isTelling(p.Row.Title) {
		text = strings.ReplaceAll(text, p.Row.Title, "")
	}
	if p.Title == "" {
		return text
	}
	return strings.ReplaceAll(text, p.Title, "")
}

func (p Page) isOffTitle() bool {
	size := engine.Size(engine.Head(p.Text, 4*noticeSize))
	if size == 0 || size > noticeSize || len(p.Attachments)+len(p.Media) > 0 {
		return false
	}
	title := p.Title
	if isTelling(p.Row.Title) && !p.showsTitleOf(p.Row) {
		title = p.Row.Title
	}
	share := coverage(title, p.textBesideTitle())
	return share < faintShare || share < aboutShare && size < wallSize
}

// ownTitle is the title that the page itself shows, unlike one that it was given from its row.
func (p Page) ownTitle() string {
	isMarkup := strings.HasSuffix(p.MediaType, "ml") || strings.HasSuffix(p.MediaType, "json")
	method := p.Evidence["title"].Method
	isRows := strings.HasPrefix(method, "list") || method == "" && p.Title == p.Row.Title && !strings.Contains(p.Whole+p.Own, p.Title)
	if isRows && isMarkup {
		return ""
	}
	return p.Title
}

// ownDate is the date that the page itself shows.
func (p Page) ownDate() string {
	if method := p.Evidence["date"].Method; method == "url" || strings.Contains(method, "list") {
		return ""
	}
	return p.Date
}

// hasOldDateOf reports whether the page has its row's date, and that is not a day which a notice of today could have.
func (p Page) hasOldDateOf(row document.Item) bool {
	return p.ownDate() == row.Date && p.isOld(row.Date)
}

// isOld reports whether a day is too long ago for a notice of today to have it.
func (p Page) isOld(day string) bool {
	const recentDays = 2
	return day != "" && day < p.Fetched.AddDate(0, 0, -recentDays).Format(time.DateOnly)
}

func (p Page) hasMarks() bool {
	if p.hasOldDateOf(p.Row) {
		return true
	}
	hasFile := slices.ContainsFunc(p.Attachments, func(a document.Attachment) bool { return a.MediaType != "" })
	isOnlyItsFiles := p.Text == "" && len(p.Attachments) > 0 // which may have failed
	isLong := engine.Size(engine.Head(p.Text, 4*noticeSize)) > noticeSize
	hasSubstance := hasFile || isOnlyItsFiles || isLong || len(p.Media) > 0 || p.Number != ""
	return hasSubstance && !p.isStranger()
}

// isStranger reports whether a page has neither a document's date nor a trace of its row. A long privacy notice has substance too.
func (p Page) isStranger() bool {
	date := p.ownDate()
	isDated := p.isOld(date) || date != "" && date == p.Row.Date
	// A scan in the site's design has no words to compare.
	isScan := p.Text == "" && p.Links >= fewestLinks
	return isTelling(p.Row.Title) && !isDated && !isScan && coverage(p.Row.Title, p.ownTitle()+"\n"+p.Own) < faintShare
}

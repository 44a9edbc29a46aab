package standin

import (
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

// This file weighs what speaks for a page: its row, its link, the document that it would replace, and its own marks.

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

// isBlank reports whether a page has no text, and no file, picture, player or table in its place.
func (p Page) isBlank() bool {
	hasTable := slices.ContainsFunc(p.Attributes, func(a document.Attribute) bool { return a.Key == "" })
	return p.Text == "" && len(p.Attachments)+len(p.Media)+len(p.Fields) == 0 && !p.Embeds && !hasTable
}

// Belies reports whether a short page says nothing of any of the texts of the links to it.
func (p Page) Belies(labels []string) bool {
	labels = slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return len(terms(label)) == 0 })
	isBorneOut := func(label string) bool { return coverage(label, p.Title+"\n"+p.Own) >= faintShare }
	return len(labels) > 0 && engine.Size(p.Text) < wallSize && !slices.ContainsFunc(labels, isBorneOut)
}

// IsTooShortToTell reports whether a featureless page could as well be a notice.
func (p Page) IsTooShortToTell() bool { return p.isShort() && len(p.Attachments) == 0 }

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

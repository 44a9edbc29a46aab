package index

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/internal/law"
	"github.com/actalib/acta/internal/record"
)

// Entry is a document as an index holds it.
type Entry struct {
	Row uint32
	// PublicID orders equal hits alike in every library.
	PublicID uint64
	// Weight is the document's standing, up to 1: its rank among norms, and its force.
	Weight  float32
	Numbers Numbers
	Tags    []Tag
	Title   string
	// Texts hold all else that is searched. No phrase runs from one into the next.
	Texts []Text
}

// Text is a searchable text, with the passages in it that can answer a question.
type Text struct {
	Text string
	// Passages are in order, and do not overlap.
	Passages []Span
}

// Span is a stretch of a text, in bytes.
type Span struct{ Start, End int }

// Number names one of a document's Numbers.
type Number int

// The numbers. Days are written YYYYMMDD, and are 0 when unknown.
const (
	// Day is the day of publication, or else of signing.
	Day Number = iota
	// Changed is when the document was stored or last changed, in Unix seconds.
	Changed
	// Adopted is the day on which the act was first adopted.
	Adopted
	// ForceFrom and ForceUntil are the first and last day on which the document is known to be in force.
	ForceFrom
	ForceUntil
	TitleLength

	numberCount
)

// Numbers are what documents are sorted by, or found within a Range of.
type Numbers [numberCount]uint32

// DayNumber turns YYYY-MM-DD into YYYYMMDD, and anything else into 0.
func DayNumber(day string) uint32 {
	number, _ := strconv.ParseUint(strings.ReplaceAll(day, "-", ""), 10, 32)
	return uint32(number)
}

// EntryOf returns a document's entry.
func EntryOf(p *record.Published) Entry {
	d := &p.Doc
	entry := Entry{Row: uint32(p.ID), Weight: float32(WeightOf(d)), Tags: tagsOf(p), Title: d.Title, Texts: textsOf(p)}
	entry.PublicID, _ = strconv.ParseUint(d.ID, 16, 64) // a public id is 16 hexadecimal digits
	entry.Numbers[Day] = DayNumber(d.Day())
	entry.Numbers[Changed] = uint32(min(max(d.ChangedAt.Unix(), 0), math.MaxUint32))
	entry.Numbers[Adopted] = DayNumber(d.Adopted)
	entry.Numbers[ForceFrom], entry.Numbers[ForceUntil] = daysInForce(d)
	entry.Numbers[TitleLength] = uint32(utf8.RuneCountInString(d.Title))
	return entry
}

func textsOf(p *record.Published) []Text {
	var texts []Text
	for _, text := range Texts(p) {
		texts = append(texts, Text{Text: text})
	}
	for _, span := range law.Spans(&p.Doc) {
		text := &texts[span.Attachment]
		text.Passages = append(text.Passages, Span{span.Start, span.End})
	}
	return texts
}

// Texts returns all that is searched of a document besides its title: its text, each attachment's, and then the short values.
func Texts(p *record.Published) []string {
	d := &p.Doc
	texts := []string{d.Text}
	for _, attachment := range d.Attachments {
		texts = append(texts, attachment.Text)
	}
	texts = append(texts, d.Number, d.Issuer, d.Author)
	for _, attachment := range d.Attachments {
		texts = append(texts, attachment.Name)
	}
	for _, attribute := range d.Attributes {
		texts = append(texts, attribute.Name+": "+attribute.Value)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Fields)) {
		texts = append(texts, d.Fields[name]...)
	}
	return append(texts, p.Extra...)
}

// maxTagBytes keeps a value that is no name out of the facets.
const maxTagBytes = 2000

func tagsOf(p *record.Published) []Tag {
	var tags []Tag
	seen := map[Tag]bool{}
	add := func(facet Facet, values ...string) {
		for _, value := range values {
			tag := Tag{facet, strings.ReplaceAll(value, "\n", " ")}
			if value != "" && len(value) <= maxTagBytes && !seen[tag] {
				seen[tag] = true
				tags = append(tags, tag)
			}
		}
	}
	d := &p.Doc
	add(Region, p.Regions...)
	add(Region, d.Jurisdiction...)
	add(Province, Provinces(p)...)
	add(City, Cities(p)...)
	add(Rank, string(d.Rank))
	add(Work, d.Work)
	add(Name, nameKeys(d)...)
	add(ShortName, shortNames(d.Text)...)
	add(Source, p.Sources...)
	add(Year, d.Day()[:min(4, len(d.Day()))])
	add(Issuer, d.Issuer)
	add(Kind, string(d.Kind))
	add(Sector, d.Sector)
	add(Status, string(StatusOf(d)))
	for _, entity := range d.Entities {
		add(Entity, entity.Text)
		add(EntityIRI, entity.IRI)
	}
	for _, reference := range d.References {
		if reference.ID != d.ID {
			add(Cites, reference.ID)
			add(Mentions, NameKey(reference.Title))
		}
	}
	if len(p.Regions)+len(d.Jurisdiction) == 0 {
		add(Lacks, string(Region))
	}
	if d.Day() == "" {
		add(Lacks, string(Year))
	}
	add(OwnNumber, NumberKey(d.Number))
	return tags
}

// Provinces returns the regions that a document's sources give it, or else the widest place that it governs.
func Provinces(p *record.Published) []string {
	if len(p.Regions) > 0 {
		return p.Regions
	}
	return p.Doc.Jurisdiction[:min(len(p.Doc.Jurisdiction), 1)]
}

// Cities returns the narrowest place that a document governs, or else its regions.
func Cities(p *record.Published) []string {
	if places := p.Doc.Jurisdiction; len(places) > 0 {
		return places[len(places)-1:]
	}
	return p.Regions
}

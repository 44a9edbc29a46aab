package law

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/fields"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/law/division"
	"github.com/actalib/acta/internal/law/mention"
	"github.com/actalib/acta/internal/weburl"
)

// Summary is what it takes to choose among the documents that answer to one name.
type Summary struct {
	// Document is its row in the library, and ID its public id.
	Document int64  `json:"-"`
	ID       string `json:"id"`
	Title    string `json:"title,omitempty"`
	Number   string `json:"number,omitempty"`
	Issuer   string `json:"issuer,omitempty"`
	// Place is the one that it governs. Without that, Region and Site tell where it comes from.
	Place  division.Place `json:"place,omitempty"`
	Region string         `json:"region,omitempty"`
	Site   string         `json:"site,omitempty"`
	Rank   document.Rank  `json:"rank,omitempty"`
	// Day is that of this edition, and Start the one on which it takes effect.
	Day     string   `json:"day,omitempty"`
	Start   string   `json:"start,omitempty"`
	Date    string   `json:"date,omitempty"`
	Issued  string   `json:"issued,omitempty"`
	Adopted string   `json:"adopted,omitempty"`
	Amended []string `json:"amended,omitempty"`
	// Because is the sentence that gives Start.
	Because string `json:"because,omitempty"`
	Act     Act    `json:"act,omitzero"`
}

// Summarize returns the summary of a document, without its start.
func Summarize(d *document.Document, act Act) Summary {
	s := Summary{
		ID: d.ID, Title: d.Title, Number: d.Number, Issuer: d.Issuer,
		Place: d.Jurisdiction, Region: d.Region, Site: weburl.Host(d.URL), Rank: d.Rank,
		Day: act.Edition, Date: d.Date, Issued: d.Issued, Adopted: d.Adopted, Amended: d.Amended, Act: act,
	}
	if s.Day == "" {
		s.Day = d.Day()
	}
	if d.Kind == document.Interpretation {
		s.Number = "" // as a rule it is its subject's
	}
	return s
}

// Lookup returns up to limit of the documents that answer to a name.
type Lookup func(name ident.Key, limit int) []Summary

// maxNamesakes is the most documents of one name that a reference chooses among.
const maxNamesakes = 500

func numberName(number string) ident.Key { return ident.KeyOf("number " + fields.NumberKey(number)) }
func titleName(title string) ident.Key   { return ident.KeyOf("title " + mention.TitleKey(title)) }
func gazetteName(id string) ident.Key    { return ident.KeyOf("gazette " + strings.ToUpper(id)) }

// dayName is that of a Spanish act without a number: its kind, which is its title's first word, and its day.
func dayName(title, day string) ident.Key {
	kind, _, _ := strings.Cut(title, " ")
	return ident.KeyOf("day " + strings.ToLower(kind) + " " + day)
}

var (
	// gazetteID matches the reference under which a gazette files an act.
	gazetteID = pattern.New(`(?i)\b(?:BO[A-Z]{1,4}|DO[A-Z]{1,3})-[a-z]-\d{4}-\d{1,6}\b`)
	// spanishTitle matches "Ley 29/1985, de 2 de agosto, de Aguas", which people call "Ley de Aguas".
	spanishTitle = pattern.New(`^(\p{L}[\p{L} -]+?) (?:[A-Z]{3}/)?\d+/\d{4},? de \d{1,2} de \p{L}+(?: de \d{4})?,? (.+?)\.?$`)
	approvedText = pattern.New(`^por (?:el|la) que se aprueba (?:el|la) (?:[Tt]exto [Rr]efundido de(?:l| la) )?(.+)$`)
	russianTitle = pattern.New(`[«"](Об? .+)[»"]$`)
)

// ShortTitles returns the names by which people call an act, besides its title and its number.
func ShortTitles(title string) []string {
	var names []string
	if match := spanishTitle.FindStringSubmatch(title); match != nil {
		if text := approvedText.FindStringSubmatch(match[2]); text != nil {
			names = append(names, text[1], strings.TrimPrefix(text[1], "Ley del "))
		} else if !strings.HasPrefix(match[2], "por ") {
			names = append(names, match[1]+" "+match[2], strings.TrimPrefix(match[2], "del "))
		}
	}
	if match := russianTitle.FindStringSubmatch(title); match != nil {
		names = append(names, match[1])
	}
	return append(slices.Compact(names), abbreviationsOf(title)...)
}

// namesOf returns the names that a document answers to.
func namesOf(d *document.Document, own Summary) []ident.Key {
	var names []ident.Key
	if own.Number != "" {
		names = append(names, numberName(own.Number))
	}
	if own.Title != "" {
		names = append(names, titleName(own.Title))
	}
	if own.Rank == "" {
		return names
	}
	for _, short := range ShortTitles(own.Title) {
		names = append(names, titleName(short))
	}
	if d.Lang == "es" && own.Issued != "" && own.Number == "" {
		names = append(names, dayName(own.Title, own.Issued))
	}
	places := []string{d.URL}
	for _, a := range d.Attributes {
		places = append(places, a.Value)
	}
	if id := gazetteID.FindString(strings.Join(places, " ")); id != "" {
		names = append(names, gazetteName(id))
	}
	return names
}

// wantedBy returns the names to look a mention up by, the surest first.
func wantedBy(m mention.Mention, lang string) []ident.Key {
	var names []ident.Key
	if m.Number != "" {
		names = append(names, numberName(m.Number))
	}
	switch {
	case m.Title == "":
	case lang == "es" && m.Date != "":
		names = append(names, dayName(m.Title, m.Date))
	default:
		names = append(names, titleName(m.Title))
	}
	return names
}

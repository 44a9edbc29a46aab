package lexicon

// Tags is a set of facts about a word.
type Tags uint64

// Tags that a dictionary gives.
const (
	Noun Tags = 1 << iota
	Adjective
	Verb
	Participle
	Adverb
	// Common marks a word that is written in lower case.
	Common
	// Feminine marks the feminine of a Spanish headword.
	Feminine
	Nominative
	Genitive
	Plural
	Given
	Surname
	Place
	Country
	Organization
	// Proper marks a word written with a capital, whatever it names.
	Proper

	// The remaining tags come from the sections of words.txt.

	Stop
	Abbreviation
	Determiner
	Auxiliary
	BeforeVerb
	Link
	WideLink
	Particle
	OrganizationHead
	OrganizationKind
	PlaceHead
	PlaceKind
	Street
	StateBody
	Region
	Vague
	PostHead
	OtherHead
	NoName
	Honorific
	Locative
	Speech
	ShortPlace
	Site
)

// Name is any of the tags that say what a name stands for.
const Name = Given | Surname | Place | Organization

// Has reports whether t holds any of the wanted tags.
func (t Tags) Has(wanted Tags) bool { return t&wanted != 0 }

// sections gives the tags of the words in each section of words.txt.
var sections = map[string]Tags{
	"stop":              Stop,
	"abbreviation":      Abbreviation,
	"determiner":        Determiner | Stop,
	"auxiliary":         Auxiliary,
	"before-verb":       BeforeVerb | Stop,
	"link":              Link,
	"wide-link":         WideLink,
	"particle":          Particle,
	"organization-head": OrganizationHead,
	"organization-kind": OrganizationKind,
	"place-head":        PlaceHead,
	"place-kind":        PlaceKind,
	"street":            Street | PlaceHead,
	"region":            Region | Place,
	"vague":             Vague,
	"state-body":        StateBody | OrganizationHead,
	"word":              0,
	"post":              PostHead,
	"other-head":        OtherHead,
	"no-name":           NoName,
	"honorific":         Honorific,
	"locative":          Locative,
	"speech":            Speech,
	"short-place":       ShortPlace,
	"site":              Site,
	"given":             Given,
	"surname":           Surname,
	"place":             Place,
	"organization":      Organization,
}

// Package lang understands Spanish, Chinese, Russian and English text: its
// language, lemmas, names, summary, keyphrases and sector. It needs no service
// or download, and loads a language's data only when it meets that language.
package lang

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/names"
	"github.com/actalib/acta/lang/internal/parse"
	"github.com/actalib/acta/lang/internal/rank"
	"github.com/actalib/acta/lang/internal/sector"
	"github.com/actalib/acta/lang/nti"
)

// Register is a set of known names with their IRIs.
type Register = names.Register

// Entry is one name in a Register.
type Entry = names.Entry

// NewRegister returns a register of the entries.
func NewRegister(entries []Entry) *Register { return names.NewRegister(entries) }

// Sectors lists the 22 NTI sectors. Package nti has them without the language data.
var Sectors = nti.Sectors

// Options adjusts an Analyzer. The zero value is ready to use.
type Options struct {
	// Register holds the names to link; it may be nil.
	Register *Register
	// SummarySentences is the most sentences in a summary; zero means three.
	SummarySentences int
	// Lemmas asks for Analysis.Lemmas.
	Lemmas bool
	// NamesAsWritten lists every form of a name that the text has. Otherwise Russian names
	// are in the nominative, and a surname is left out beside the full name, as a facet needs.
	NamesAsWritten bool
}

// Analysis is what a text says. Whatever cannot be told is left empty.
type Analysis struct {
	// Lang is the ISO 639-1 code of the text's main language.
	Lang string `json:"lang,omitempty"`
	// Lemmas are those of the text, in lower case and in order, without punctuation or stop words.
	Lemmas []string `json:"lemmas,omitempty"`
	// Entities are the distinct names of title and text, in order of appearance.
	Entities []document.Entity `json:"entities,omitempty"`
	// Summary holds whole sentences in text order, and at most 1,000 characters.
	Summary string `json:"summary,omitempty"`
	// Keywords are up to ten phrases in lower case, the best first.
	Keywords []string `json:"keywords,omitempty"`
	// Sector is the slug of one of the Sectors.
	Sector string `json:"sector,omitempty"`
}

// Analyzer analyses texts. It is safe for concurrent use.
type Analyzer struct{ options Options }

// New returns an Analyzer. It loads nothing.
func New(options Options) *Analyzer {
	if options.SummarySentences <= 0 {
		options.SummarySentences = 3
	}
	return &Analyzer{options}
}

const (
	// partSize is how many bytes are parsed at a time. The summary, keyphrases,
	// sector and unregistered names come from the first part alone.
	partSize = 100_000
	// maxTitle is how many bytes of a title are read.
	maxTitle = 2000
)

// Analyze reads a text, one paragraph a line, and its title, which may be empty.
func (a *Analyzer) Analyze(title, text string) Analysis {
	title = title[:min(len(title), maxTitle)]
	sample := text
	if len(text) < maxTitle {
		sample = title + "\n" + text
	}
	result := Analysis{Lang: parse.Detect(sample)}
	language := lexicon.Of(result.Lang)

	first := true
	seen := map[document.Entity]bool{}
	for part := range parse.Parts(text, partSize) {
		if !first && !a.options.Lemmas && a.options.Register.Len() == 0 {
			break
		}
		body := parse.Parse(title, part, language)
		var found []document.Entity
		if first {
			terms := rank.NewTerms(body)
			result.Summary, result.Keywords = terms.Summary(a.options.SummarySentences), terms.Keywords()
			terms.Release()
			result.Sector = sector.Classify(body)
		}
		if first || a.options.Register.Len() > 0 {
			found = names.Find(body, a.options.Register, a.options.NamesAsWritten)
		}
		for _, entity := range found {
			if (first || entity.IRI != "") && !seen[entity] {
				seen[entity] = true
				entity.Text = strings.Clone(entity.Text) // a short name must not keep a long text alive
				result.Entities = append(result.Entities, entity)
			}
		}
		if a.options.Lemmas {
			result.Lemmas = appendLemmas(result.Lemmas, body)
		}
		body.Release()
		title, first = "", false
	}
	// A name that one mention links is not listed again for the mentions that left it open.
	linked := map[string]bool{}
	for _, entity := range result.Entities {
		linked[entity.Text] = linked[entity.Text] || entity.IRI != ""
	}
	result.Entities = slices.DeleteFunc(result.Entities, func(e document.Entity) bool { return e.IRI == "" && linked[e.Text] })
	return result
}

func appendLemmas(lemmas []string, text *parse.Text) []string {
	for _, sentence := range text.Body() {
		for i := range sentence {
			if token := &sentence[i]; token.Content() || token.Shape == parse.Number {
				lemmas = append(lemmas, token.Lemma)
			}
		}
	}
	return lemmas
}

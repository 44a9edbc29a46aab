package compare

import (
	"cmp"
	"context"
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/compare/figure"
	"github.com/actalib/acta/internal/search"
)

const (
	// documentsQuoted is how many of a region's best hits are searched for clauses.
	documentsQuoted    = 8
	clausesPerRegion   = 4
	clausesPerDocument = 2
	// A paragraph longer than maxClauseBytes is taken sentence by sentence.
	maxClauseBytes   = 900
	minClauseBytes   = 40
	maxSentenceBytes = 3000
	// clausesRead bounds the work on a book-length document.
	clausesRead = 300
)

// Clause is a passage of a document.
type Clause struct {
	DocumentID string `json:"id"`
	Title      string `json:"title"`
	Date       string `json:"date,omitempty"`
	URL        string `json:"url"`
	// Status is the document's legal force, when that is known.
	Status document.Status `json:"status,omitempty"`
	// Parts, run together, are the passage.
	Parts []Part `json:"parts"`

	score float64
}

// Part is a stretch of a clause.
type Part struct {
	Text string `json:"text"`
	// Kind is "amount", "deadline", or empty.
	Kind string `json:"kind,omitempty"`
}

// The kinds of Part.
const (
	amountPart   = "amount"
	deadlinePart = "deadline"
)

// Text returns the whole passage.
func (c Clause) Text() string {
	var text strings.Builder
	for _, part := range c.Parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Lapsed reports whether the clause's document is known to be no longer in force.
func (c Clause) Lapsed() bool { return c.Status.Ended() }

// Texts returns the clause's parts of one kind.
func (c Clause) Texts(kind string) []string {
	var texts []string
	for _, part := range c.Parts {
		if part.Kind == kind {
			texts = append(texts, part.Text)
		}
	}
	return texts
}

var (
	//go:embed wording.txt
	wordingLines string

	boilerplate = sync.OnceValue(func() *pattern.Regexp { return compile("boilerplate") })
	formula     = sync.OnceValue(func() *pattern.Regexp { return compile("formula") })
	duty        = sync.OnceValue(func() *pattern.Regexp { return compile("duty") })
)

// compile joins the patterns of one kind of wording.
func compile(kind string) *pattern.Regexp {
	var patterns []string
	for line := range strings.Lines(wordingLines) {
		if pattern, isKind := strings.CutPrefix(strings.TrimSpace(line), kind+" "); isKind {
			patterns = append(patterns, pattern)
		}
	}
	return pattern.New(strings.Join(patterns, "|"))
}

// quote fills in the best clauses of some regions. An edition that another has replaced is quoted only when it is asked for.
func (c *Comparison) quote(ctx context.Context, asker *ask.Asker, names []string) error {
	topic := asker.Search.Highlighter(c.Topic)
	isQuotable := func(l listed) bool { return l.isAskedFor || l.status != document.Superseded }
	for _, name := range names {
		documents, err := read(ctx, asker.Acts, c.Region(name).rowsOf(documentsQuoted, isQuotable))
		if err != nil {
			return err
		}
		clauses := []Clause{}
		for _, act := range documents {
			clauses = append(clauses, clausesOf(act.Document, topic)...)
		}
		c.Chosen = append(c.Chosen, Column{name, best(clauses, clausesPerRegion)})
	}
	return nil
}

// parts cuts a text at its figures.
func parts(text string) []Part {
	var all []Part
	done := 0
	for _, f := range figure.Find(text) {
		kind := amountPart
		if f.Unit.IsTime() {
			kind = deadlinePart
		}
		all = append(all, Part{Text: text[done:f.Start]}, Part{f.Text, kind})
		done = f.Start + len(f.Text)
	}
	return slices.DeleteFunc(append(all, Part{Text: text[done:]}), func(p Part) bool { return p.Text == "" })
}

// passages yields a document's paragraphs, and the long ones sentence by sentence.
func passages(d *document.Document) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(d.FullText()) {
			line = strings.TrimSpace(line)
			for whole := len(line) <= maxClauseBytes; line != ""; {
				end := len(line)
				if !whole {
					end = sentenceLength(line)
				}
				if end >= minClauseBytes && !yield(line[:end]) {
					return
				}
				line = line[end:]
			}
		}
	}
}

var sentenceEnd = pattern.New(`。|\.\s`)

// sentenceLength measures a text's first sentence, or as much of it as can be quoted.
func sentenceLength(text string) int {
	end := min(len(text), maxSentenceBytes)
	if found := sentenceEnd.FindStringIndex(text[:end]); found != nil {
		return found[1]
	}
	for end < len(text) && !utf8.RuneStart(text[end]) {
		end++
	}
	return end
}

// clausesOf returns a document's best passages: those on the topic that commit to an amount or a date.
// Formulas, and what is no longer in force, come after the rest.
func clausesOf(d *document.Document, topic search.Highlighter) []Clause {
	phrases := func(text string) float64 {
		found := map[int]bool{}
		for mark := range topic.Marks(text) {
			found[mark.Phrase] = true
		}
		return float64(len(found))
	}
	// All of a document whose title names the topic is about it.
	onTopic := phrases(d.Title) / 2
	clause := Clause{DocumentID: d.ID, Title: d.Title, Date: d.Day(), URL: d.URL}
	if d.Validity != nil {
		clause.Status = d.Validity.Status
	}
	var clauses []Clause
	for passage := range passages(d) {
		clause.score = phrases(passage) + onTopic
		if clause.score == 0 {
			continue
		}
		clause.Parts = parts(passage)
		clause.weighWording(strings.ToLower(passage))
		clauses = append(clauses, clause)
		if len(clauses) == clausesRead {
			break
		}
	}
	return best(clauses, clausesPerDocument)
}

// What a clause's wording adds to its score, in which a phrase of the topic counts 1, and what share of that score it keeps.
const (
	amountBonus   = 0.8
	deadlineBonus = 0.6
	dutyBonus     = 0.3
	formulaShare  = 1.0 / 3
	lapsedShare   = 0.5
)

func (c *Clause) weighWording(lowerCase string) {
	if len(c.Texts(amountPart)) > 0 {
		c.score += amountBonus
	}
	if len(c.Texts(deadlinePart)) > 0 {
		c.score += deadlineBonus
	}
	switch {
	case formula().MatchString(lowerCase):
		c.score *= formulaShare
	case duty().MatchString(lowerCase):
		c.score += dutyBonus
	}
	if c.Lapsed() {
		c.score *= lapsedShare
	}
}

func best(clauses []Clause, n int) []Clause {
	slices.SortStableFunc(clauses, func(a, b Clause) int { return cmp.Compare(b.score, a.score) })
	// Editions of one law, and a page and its attachment, repeat each other.
	seen := map[string]bool{}
	clauses = slices.DeleteFunc(clauses, func(c Clause) bool {
		text := c.Text()
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
	return clauses[:min(len(clauses), n)]
}

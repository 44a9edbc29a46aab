package compare

import (
	"cmp"
	_ "embed"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/search"
)

const (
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
	//go:embed terms.txt
	termLines string
	//go:embed wording.txt
	wordingLines string

	terms   = sync.OnceValue(func() *regexp.Regexp { return compile(termLines, "") })
	formula = sync.OnceValue(func() *regexp.Regexp { return compile(wordingLines, "formula") })
	duty    = sync.OnceValue(func() *regexp.Regexp { return compile(wordingLines, "duty") })
)

// compile joins a list's lines of one kind, or all of them, each as a group named by its kind.
func compile(lines, only string) *regexp.Regexp {
	var groups []string
	for line := range strings.Lines(lines) {
		if kind, pattern, _ := strings.Cut(strings.TrimSpace(line), " "); kind != "#" && kind == cmp.Or(only, kind) {
			groups = append(groups, "(?P<"+kind+">"+pattern+")")
		}
	}
	return regexp.MustCompile(strings.Join(groups, "|"))
}

func parts(text string) []Part {
	var all []Part
	done := 0
	for _, match := range terms().FindAllStringSubmatchIndex(text, -1) {
		group := 1
		for match[2*group] < 0 {
			group++
		}
		all = append(all, Part{Text: text[done:match[0]]}, Part{text[match[0]:match[1]], terms().SubexpNames()[group]})
		done = match[1]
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

var sentenceEnd = regexp.MustCompile(`。|\.\s`)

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
		if clause.score = phrases(passage) + onTopic; clause.score == 0 {
			continue
		}
		clause.Parts = parts(passage)
		clause.score += 0.8*float64(min(len(clause.Texts("amount")), 1)) + 0.6*float64(min(len(clause.Texts("deadline")), 1))
		if lower := strings.ToLower(passage); formula().MatchString(lower) {
			clause.score /= 3
		} else if duty().MatchString(lower) {
			clause.score += 0.3
		}
		if clause.Lapsed() {
			clause.score /= 2
		}
		if clauses = append(clauses, clause); len(clauses) == clausesRead {
			break
		}
	}
	return best(clauses, clausesPerDocument)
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

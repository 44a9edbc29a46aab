package rank

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/actalib/acta/lang/internal/parse"
)

//go:embed acts.txt
var actLines string

// purposePatterns is keyed by language.
var purposePatterns = sync.OnceValue(func() map[string][]*regexp.Regexp {
	patterns := map[string][]*regexp.Regexp{}
	for line := range strings.Lines(actLines) {
		if code, pattern, _ := strings.Cut(strings.TrimSpace(line), " "); code != "#" {
			patterns[code] = append(patterns[code], regexp.MustCompile(pattern))
		}
	}
	return patterns
})

func (t *Terms) statesPurpose(s parse.Sentence) bool {
	language := s[len(s)/2].Language
	return language != nil && slices.ContainsFunc(purposePatterns()[language.Code], func(p *regexp.Regexp) bool { return p.MatchString(t.source(s)) })
}

// formulas are words of the sentences that promulgate an act, and of its editor's notices.
var formulas = []string{"nombre del Rey", "promulgo", "vengo en sancionar", "vieren y entendieren", "Norma derogada", "Téngase en cuenta", "Incluye la corrección"}

func (t *Terms) isFormula(s parse.Sentence) bool {
	return slices.ContainsFunc(formulas, func(formula string) bool { return strings.Contains(t.source(s), formula) })
}

// firstArticles are how the line of an act's first article begins.
var firstArticles = []string{"Artículo 1", "Artículo primero", "Artículo único", "Art. 1", "第一条", "Статья 1", "Article 1"}

// firstArticle returns where a text's first article begins, or -1 when it is no act.
func firstArticle(source string) int {
	at := 0
	for line := range strings.Lines(source) {
		words := strings.TrimLeft(line, " \u3000")
		if slices.ContainsFunc(firstArticles, func(start string) bool { return strings.HasPrefix(words, start) }) {
			return at
		}
		at += len(line)
	}
	return -1
}

// purposeBytes is how far after the start of an act's articles it states its purpose.
const purposeBytes = 2000

// purpose returns the number of the sentence in which an act says what it regulates, or -1.
func (t *Terms) purpose(articles int) int {
	// A table of contents also has a first article, so each is tried.
	for articles >= 0 {
		for n, sentence := range t.text.Body() {
			start := sentence[0].Start
			if articles <= start && start < articles+purposeBytes && t.statesPurpose(sentence) {
				return n
			}
		}
		rest := t.text.Source[min(articles+purposeBytes, len(t.text.Source)):]
		next := firstArticle(rest)
		if next < 0 {
			break
		}
		articles += purposeBytes + next
	}
	return -1
}

func (t *Terms) source(s parse.Sentence) string { return t.text.Source[s[0].Start:s[len(s)-1].End] }

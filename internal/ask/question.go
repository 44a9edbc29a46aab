package ask

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/tokenize"
	"github.com/actalib/acta/lang"
	"github.com/actalib/acta/lang/tokens"
)

var (
	//go:embed data/asking.txt
	askingText string
	//go:embed data/everyday.txt
	everydayText string
	//go:embed data/kinds.txt
	kindsText string

	askingWords = sync.OnceValue(func() *search.Synonyms { return search.MustPhrases(askingText) })
	everyday    = sync.OnceValue(func() *search.Synonyms { return search.MustSynonyms(everydayText) })
)

// What a clue counts for.
const (
	wordWeight = 1.0
	// A Chinese character says less than a word, and two together say about as much.
	charWeight = 0.6
	// crossingPairWeight is for the end of one word and the start of the next.
	crossingPairWeight = 0.4
	charPairWeight     = 0.7
	wordPairWeight     = 0.4
	// These are what a clue counts for when only a synonym has it, or only a related word.
	synonymShare = 0.8
	relatedShare = 0.5
	// repeatBonus is added for a clue that the question has more than once.
	repeatBonus = 0.3

	// maxClues bounds the work on a long question.
	maxClues = 160
)

// Question is what a question in ordinary words is about.
type Question struct {
	Clues []index.Clue
	// own counts the first clues, which are the question's own; the rest come from related words.
	own   int
	kinds []*kind
	// words holds the Chinese words of a dictionary that it has, with spaces around each.
	words string
}

// Parse finds the clues of a question, and of the words that laws use for its words.
func Parse(text string, synonyms *search.Synonyms) *Question {
	q, runs := &Question{words: wordsOf(text)}, runsOf(text)
	if len(runs) == 0 { // it has nothing but little words
		runs = [][]string{tokenize.Terms(text)}
	}
	for _, run := range runs {
		q.addClues(run, 1)
	}
	q.own = len(q.Clues)
	q.addRelated(synonyms.In(text), synonymShare)
	q.addRelated(everyday().In(text), relatedShare)
	lower := strings.ToLower(text)
	for _, k := range kinds() {
		if k.asks.MatchString(lower) {
			q.kinds = append(q.kinds, k)
		}
	}
	return q
}

// Related returns the stretches of a text for which laws have other words.
func Related(text string, synonyms *search.Synonyms) []search.Stretch {
	return slices.Concat(synonyms.In(text), everyday().In(text), futuresIn(text))
}

// presentVerb matches what may be a Spanish verb in -er or -ir, in the present or the infinitive.
var presentVerb = regexp.MustCompile(`(\p{Latin}{4,}?)(?:en?|[ei]r)(?:\PL|$)`)

// futuresIn gives such verbs the future tense, in which laws are written. Its stem is another: "prescriben", but "prescribirán".
func futuresIn(text string) (stretches []search.Stretch) {
	for _, at := range presentVerb.FindAllStringSubmatchIndex(text, -1) {
		stem := text[at[2]:at[3]]
		stretches = append(stretches, search.Stretch{Start: at[0], End: at[1], Also: []string{stem + "erá", stem + "irá"}})
	}
	return stretches
}

// runsOf returns a text's terms, cut wherever punctuation or a word that only asks stands between them.
func runsOf(text string) [][]string {
	var runs [][]string
	done := 0
	for _, asking := range append(askingWords().In(text), search.Stretch{Start: len(text), End: len(text)}) {
		var run []string
		for _, term := range append(tokenize.Terms(text[done:asking.Start]), tokenize.Break) {
			if term != tokenize.Break {
				run = append(run, term)
			} else if len(run) > 0 {
				runs, run = append(runs, run), nil
			}
		}
		done = asking.End
	}
	return runs
}

func (q *Question) addRelated(stretches []search.Stretch, share float64) {
	for _, stretch := range stretches {
		for _, related := range stretch.Also {
			for _, run := range runsOf(related) {
				q.addClues(run, share)
			}
		}
	}
}

func (q *Question) addClues(run []string, share float64) {
	for i, term := range run {
		single, pair := wordWeight, wordPairWeight
		if tokenize.IsHan(term) {
			single, pair = charWeight, charPairWeight
			if share == 1 && !q.InWord(run[i:min(i+2, len(run))]) {
				pair = crossingPairWeight
			}
		}
		q.addClue(run[i:i+1], single, share)
		if i+1 < len(run) {
			q.addClue(run[i:i+2], pair, share)
		}
	}
}

func (q *Question) addClue(terms []string, weight, share float64) {
	at := slices.IndexFunc(q.Clues, func(clue index.Clue) bool { return slices.Equal(clue.Terms, terms) })
	switch {
	case at >= 0 && share == 1:
		q.Clues[at].Weight = weight * (1 + repeatBonus)
	case at < 0 && len(q.Clues) < maxClues:
		q.Clues = append(q.Clues, index.Clue{Terms: terms, Weight: weight * share})
	}
}

func wordsOf(text string) string {
	if !strings.ContainsFunc(text, tokens.IsHan) {
		return ""
	}
	words := lang.New(lang.Options{Lemmas: true}).Analyze("", text).Lemmas
	return " " + strings.Map(tokens.Fold, strings.Join(words, " ")) + " "
}

// InWord reports whether some terms are one word of the question, or Chinese characters within one.
func (q *Question) InWord(terms []string) bool {
	if !tokenize.IsHan(terms[0]) {
		return len(terms) == 1
	}
	if len(terms) == 1 {
		return strings.Contains(q.words, " "+terms[0]+" ")
	}
	return strings.Contains(q.words, strings.Join(terms, ""))
}

// Own returns the clues that are the question's own words.
func (q *Question) Own() []index.Clue { return q.Clues[:q.own] }

// kind is a kind of question, such as one for a penalty or a period.
type kind struct {
	asks, says *regexp.Regexp
	// only holds the words of passages that answer no other kind of question.
	only []string
}

var kinds = sync.OnceValue(func() []*kind {
	var all []*kind
	for line := range strings.Lines(kindsText) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		switch fields[1] {
		case "asks":
			all = append(all, &kind{asks: regexp.MustCompile(fields[2])})
		case "only":
			all[len(all)-1].only = strings.Split(fields[2], "|")
		case "says":
			all[len(all)-1].says = regexp.MustCompile(fields[2])
		}
	}
	return all
})

// Unasked returns 1 when a text is worded as the answer to a kind of question that this is not, and else 0.
func (q *Question) Unasked(text string) float64 {
	for _, k := range kinds() {
		if !slices.Contains(q.kinds, k) && hasAny(text, k.only) {
			return 1
		}
	}
	return 0
}

// isAsked reports whether a text has wording that only answers this kind of question.
func (q *Question) isAsked(text string) bool {
	return slices.ContainsFunc(q.kinds, func(k *kind) bool { return hasAny(text, k.only) })
}

// Fit returns the share of the question's kinds that a text is worded as an answer to.
func (q *Question) Fit(text string) float64 {
	if len(q.kinds) == 0 {
		return 0
	}
	fitting, lower := 0, strings.ToLower(text)
	for _, k := range q.kinds {
		if k.says.MatchString(lower) {
			fitting++
		}
	}
	return float64(fitting) / float64(len(q.kinds))
}

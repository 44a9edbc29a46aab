package rank

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/lang/internal/parse"
)

const (
	// maxSummary is the greatest length of a summary, in characters.
	maxSummary = 1000
	// maxCandidates bounds the graph, whose edges grow with the square of its nodes.
	maxCandidates = 150
	// A sentence with fewer terms is a heading or a label.
	minTerms = 4
	// follow is the walk's chance of taking an edge. It is lower than usual, as position tells much.
	follow = 0.4
	// positionDecay is the power by which the walk's restarts fall off along the text.
	positionDecay = 0.9
	// asideShare scales the restarts at quoted speech and questions.
	asideShare = 0.2
	// A term's mass is rankMass times its sentences' rank, plus titleMass if the title has it.
	rankMass, titleMass = 3, 0.25
	// typicalWords is the length of a good summary, against which a sentence's length is weighed.
	typicalWords = 40.0
)

type candidate struct {
	sentence parse.Sentence
	terms    []int32 // distinct
	words    int
	// aside says that the sentence is quoted speech or a question.
	aside bool
}

// Summary returns up to count sentences, in text order. TextRank weighs the
// sentences, they pass their weight to their terms, and the sentences that
// cover most of that weight in the fewest words are chosen. An act's summary
// begins with the sentence that states its purpose, and leaves out its preamble.
func (t *Terms) Summary(count int) string {
	articles := firstArticle(t.text.Source)
	purpose := t.purpose(articles)
	candidates := t.candidates(true, purpose, articles)
	if len(candidates) == 0 {
		candidates = t.candidates(false, -1, -1)
		purpose = -1
	}
	weights := t.termWeights(candidates)
	chosen := make([]string, len(candidates))
	covered, words, room := 0.0, typicalWords, maxSummary
	for range count {
		pick, pickGain, pickScore := -1, 0.0, 0.0
		for i, c := range candidates {
			gain := 0.0
			for _, term := range c.terms {
				gain += weights[term]
			}
			score := (covered + gain) / (words + float64(c.words))
			first := room == maxSummary
			fits := first || gain > 0 && t.length(c) <= room
			if chosen[i] == "" && fits && (pick < 0 || score > pickScore) {
				pick, pickGain, pickScore = i, gain, score
			}
			if first && purpose >= 0 {
				break
			}
		}
		if pick < 0 {
			break
		}
		c := candidates[pick]
		chosen[pick] = shorten(t.text.Written(c.sentence))
		covered, words, room = covered+pickGain, words+float64(c.words), room-t.length(c)-1
		for _, term := range c.terms {
			weights[term] = 0
		}
	}
	var summary strings.Builder
	for _, sentence := range slices.DeleteFunc(chosen, func(s string) bool { return s == "" }) {
		if last, _ := utf8.DecodeLastRuneInString(summary.String()); summary.Len() > 0 && !strings.ContainsRune("。！？；", last) {
			summary.WriteByte(' ')
		}
		summary.WriteString(sentence)
	}
	return summary.String()
}

func (t *Terms) length(c candidate) int {
	start, end := c.sentence[0].Start, c.sentence[len(c.sentence)-1].End
	return utf8.RuneCountInString(t.text.Source[start:end])
}

// termWeights estimates for each term the chance that a good summary holds it.
func (t *Terms) termWeights(candidates []candidate) []float64 {
	prior, total := make([]float64, len(candidates)), 0.0
	t.edges = t.edges[:0]
	holders := roomForHolders(candidates, t.count) // the candidates so far that hold each term
	shared := make([]int, len(candidates))
	for i, c := range candidates {
		// The walk restarts at early sentences, where authors put the gist.
		prior[i] = math.Pow(float64(i+1), -positionDecay)
		if c.aside {
			prior[i] *= asideShare
		}
		total += prior[i]
		clear(shared)
		for _, term := range c.terms {
			for _, j := range holders[term] {
				shared[j]++
			}
			holders[term] = append(holders[term], int32(i))
		}
		for j, n := range shared[:i] {
			if n > 0 {
				t.edges = append(t.edges, edge{int32(i), int32(j), float64(n) / math.Log(float64((c.words+1)*(candidates[j].words+1)))})
			}
		}
	}
	ranks, weights := pageRank(t.edges, prior, follow), make([]float64, t.count)
	for term, sentences := range holders {
		mass := 0.0
		for _, i := range sentences {
			mass += rankMass * ranks[i] / total
		}
		if int32(term) < t.inTitle {
			mass += titleMass
		}
		weights[term] = 1 - math.Exp(-mass)
	}
	return weights
}

// roomForHolders returns an empty list for each term, with room for the candidates that have it.
func roomForHolders(candidates []candidate, terms int) [][]int32 {
	counts, total := make([]int, terms), 0
	for _, c := range candidates {
		total += len(c.terms)
		for _, term := range c.terms {
			counts[term]++
		}
	}
	holders, room := make([][]int32, terms), make([]int32, total)
	for term, count := range counts {
		holders[term], room = room[:0], room[count:]
	}
	return holders
}

// candidates returns the body's first sentences, or an act's from its purpose or its articles on.
// With prose set, it returns only the complete ones.
func (t *Terms) candidates(prose bool, purpose, articles int) (candidates []candidate) {
	lastSeen := make([]int, t.count)
	quoting := false
	for n, sentence := range t.text.Body() {
		if n < purpose || sentence[0].Start < articles || articles >= 0 && t.isFormula(sentence) {
			continue
		}
		if n > 0 && strings.Contains(t.text.Source[t.text.Body()[n-1][0].Start:sentence[0].Start], "\n") {
			quoting = false
		}
		c := candidate{sentence: sentence, terms: make([]int32, 0, len(sentence)), aside: strings.Contains("–—", sentence[0].Word)}
		quoted := 0
		for i, id := range t.ids[t.text.InTitle+n] {
			switch token := &sentence[i]; {
			case token.Shape == parse.Punctuation:
				opensQuote := token.Word == "«" || token.Word == "“" || token.Word == `"` && !quoting
				quoting = opensQuote || quoting && !strings.Contains(`»”"`, token.Word)
				c.aside = c.aside || token.Word == "?" || token.Word == "？"
				continue
			case id != none && lastSeen[id] != n+1:
				c.terms, lastSeen[id] = append(c.terms, id), n+1
			}
			c.words++
			if quoting {
				quoted++
			}
		}
		c.aside = c.aside || 2*quoted > c.words
		isProse := n == purpose || len(c.terms) >= minTerms && complete(sentence)
		if c.words > 0 && (!prose || isProse) {
			candidates = append(candidates, c)
		}
		if len(candidates) == maxCandidates {
			break
		}
	}
	return candidates
}

// complete reports whether a sentence can be read alone, unlike a heading, the lead of a list or one of its items.
func complete(s parse.Sentence) bool {
	const longLine = 30 // tokens; longer than a heading
	chinese := s.At(1).Shape == parse.Han
	if item := strings.Contains("（(", s[0].Word) && strings.Contains("）)", s.At(2).Word); s[0].Shape == parse.Lower || chinese && item {
		return false
	}
	return stopped(s) || len(s) > longLine && !strings.Contains(":：;；", s[len(s)-1].Word) && !history(s)
}

func stopped(s parse.Sentence) bool {
	return slices.ContainsFunc(s[max(0, len(s)-2):], func(t parse.Token) bool { return strings.Contains(".!?…。！？", t.Word) })
}

// history reports whether a line is one of those that open a Chinese law, on when and by whom it was passed or amended.
func history(s parse.Sentence) bool {
	return (s.At(1).Word == "年" || s.At(2).Word == "年") && !stopped(s)
}

// shorten cuts a sentence that is too long for a summary, between words where it has spaces.
func shorten(text string) string {
	if utf8.RuneCountInString(text) <= maxSummary {
		return text
	}
	text = string([]rune(text)[:maxSummary-1])
	if at := strings.LastIndexFunc(text, unicode.IsSpace); at > len(text)/2 {
		text = text[:at]
	}
	return text + "…"
}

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
	// MaxSummary is the greatest length of a summary, in characters.
	MaxSummary = 1000
	// maxCandidates bounds the graph, whose edges grow with the square of its nodes.
	maxCandidates = 150
	// A sentence with fewer terms is a heading or a label.
	minTerms = 4
	// A sentence that shares this much with a chosen one adds nothing.
	repetition = 0.7
)

var Tune = [...]float64{0.5, 0.7, 2, 0}

type candidate struct {
	text  string
	terms []int32 // sorted and distinct
}

// Summary returns the most central sentences in text order. The walk restarts
// at early sentences and at those that echo the title, as authors put the gist there.
func (t *Terms) Summary(sentences int) string {
	candidates := t.candidates(true)
	if len(candidates) == 0 {
		candidates = t.candidates(false)
	}
	prior := make([]float64, len(candidates))
	var edges []edge
	holders := make([][]int32, t.count) // the candidates so far that hold each term
	shared := make([]int, len(candidates))
	for i, c := range candidates {
		inTitle, _ := slices.BinarySearch(c.terms, t.inTitle)
		prior[i] = (1 + Tune[2]*float64(inTitle)/float64(t.inTitle+1)) / math.Pow(float64(i+1), Tune[1])
		clear(shared)
		for _, term := range c.terms {
			for _, j := range holders[term] {
				shared[j]++
			}
			holders[term] = append(holders[term], int32(i))
		}
		for j, n := range shared[:i] {
			if n > 0 {
				size := math.Log(float64((len(c.terms) + 1) * (len(candidates[j].terms) + 1)))
				edges = append(edges, edge{int32(i), int32(j), float64(n) / size})
			}
		}
	}
	scores := pageRank(edges, prior, Tune[0])
	for i, c := range candidates {
		scores[i] /= math.Pow(float64(len(c.terms)+1), Tune[3])
	}
	var chosen []int
	room := MaxSummary
	for _, i := range best(scores) {
		if len(chosen) == sentences {
			break
		}
		c := candidates[i]
		length := utf8.RuneCountInString(c.text)
		if length > room && len(chosen) == 0 {
			return shorten(c.text)
		}
		if length <= room && !slices.ContainsFunc(chosen, func(j int) bool { return c.repeats(candidates[j]) }) {
			chosen, room = append(chosen, i), room-length-1
		}
	}
	slices.Sort(chosen)
	var summary strings.Builder
	for _, i := range chosen {
		if last, _ := utf8.DecodeLastRuneInString(summary.String()); summary.Len() > 0 && !strings.ContainsRune("。！？；", last) {
			summary.WriteByte(' ')
		}
		summary.WriteString(candidates[i].text)
	}
	return summary.String()
}

// candidates returns the body's first sentences; with prose set, only the complete ones.
func (t *Terms) candidates(prose bool) (candidates []candidate) {
	for i, ids := range t.ids[t.text.InTitle:] {
		sentence := t.text.Body()[i]
		terms := slices.DeleteFunc(slices.Clone(ids), func(id int32) bool { return id == none })
		slices.Sort(terms)
		terms = slices.Compact(terms)
		if prose && (len(terms) < minTerms || !complete(sentence)) || !slices.ContainsFunc(sentence, func(t parse.Token) bool { return t.Shape != parse.Punctuation }) {
			continue
		}
		if candidates = append(candidates, candidate{t.text.Written(sentence), terms}); len(candidates) == maxCandidates {
			break
		}
	}
	return candidates
}

func complete(s parse.Sentence) bool {
	const longLine = 25 // tokens; longer than a heading
	return s[0].Shape != parse.Lower && (len(s) > longLine || slices.ContainsFunc(s[max(0, len(s)-2):], func(t parse.Token) bool {
		return strings.Contains(".!?…。！？", t.Word)
	}))
}

func (c candidate) repeats(other candidate) bool {
	shared := 0
	for _, term := range c.terms {
		if _, ok := slices.BinarySearch(other.terms, term); ok {
			shared++
		}
	}
	return float64(shared) > repetition*float64(len(c.terms))
}

// shorten cuts one overlong sentence, between words where it has spaces.
func shorten(text string) string {
	text = string([]rune(text)[:MaxSummary-1])
	if at := strings.LastIndexFunc(text, unicode.IsSpace); at > len(text)/2 {
		text = text[:at]
	}
	return text + "…"
}

package rank

import (
	"slices"
	"strings"

	"github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/internal/parse"
)

const (
	maxKeywords    = 10
	maxPhraseTerms = 3
	// window is how many tokens apart two terms may stand and still be joined.
	window = 4
	// titleBoost is how many early mentions one mention in the title is worth.
	titleBoost = 2
)

// phraseKey holds the terms of a phrase, padded with none.
type phraseKey [maxPhraseTerms]int32

type phrase struct {
	key   phraseKey
	count int
	run   parse.Sentence
}

// topical reports whether a token can stand in a keyphrase.
func topical(t *parse.Token) bool {
	return !t.Is(lexicon.NoName|lexicon.Abbreviation|lexicon.Honorific) && (t.Is(lexicon.Noun|lexicon.Adjective|lexicon.Proper) || !t.Known && !t.Is(lexicon.Verb|lexicon.Adverb))
}

// Keywords ranks nouns and adjectives by their co-occurrence, and returns the
// best of them and of the phrases that they form more than once.
func (t *Terms) Keywords() []string {
	prior := make([]float64, t.count)
	var edges []edge
	var phrases []phrase
	index, position := make(map[phraseKey]int, 2*t.count), 0.0
	for n, ids := range t.ids {
		sentence := t.text.Sentences[n]
		usable := func(i int) bool { return i < len(ids) && ids[i] != none && topical(&sentence[i]) }
		for i, id := range ids {
			if !usable(i) {
				continue
			}
			position++
			if prior[id] += 1 / (1 + position/50); n < t.text.InTitle {
				prior[id] += titleBoost
			}
			for j := i + 1; j <= i+window; j++ {
				if usable(j) && ids[j] != id {
					edges = append(edges, edge{id, ids[j], 1})
				}
			}
			key := phraseKey{none, none, none}
			for size, j := 0, i; size < maxPhraseTerms && usable(j); size, j = size+1, j+1 {
				key[size] = ids[j]
				at, ok := index[key]
				if !ok {
					at, index[key] = len(phrases), len(phrases)
					phrases = append(phrases, phrase{key: key, run: sentence[i : j+1]})
				}
				if phrases[at].count++; !phrases[at].run[0].Is(lexicon.Nominative) && sentence[i].Is(lexicon.Nominative) {
					phrases[at].run = sentence[i : j+1]
				}
				if next := sentence.At(j + 1); next.Is(lexicon.Link) && next.Shape == parse.Lower { // "calidad del aire"
					j++
				}
			}
		}
	}
	return t.choose(phrases, index, pageRank(edges, prior, damping))
}

func (t *Terms) choose(phrases []phrase, index map[phraseKey]int, ranks []float64) (keywords []string) {
	var candidates []phrase
	var scores []float64
	for _, p := range phrases {
		if len(p.run) > 1 && p.count < 2 || !slices.ContainsFunc(p.run, func(t parse.Token) bool { return t.Is(lexicon.Noun|lexicon.Proper) || !t.Known }) {
			continue
		}
		score := 0.0
		for _, term := range p.key {
			if term != none { // a term lends a phrase the share of its rank that it earned there
				score += ranks[term] * float64(p.count) / float64(phrases[index[phraseKey{term, none, none}]].count)
			}
		}
		candidates, scores = append(candidates, p), append(scores, score)
	}
	used := map[int32]bool{none: true}
	for _, i := range best(scores) {
		p := candidates[i]
		if used[p.key[0]] && used[p.key[1]] && used[p.key[2]] {
			continue
		}
		for _, term := range p.key {
			used[term] = true
		}
		if keywords = append(keywords, t.written(p)); len(keywords) == maxKeywords {
			break
		}
	}
	return keywords
}

// written gives a single word as its lemma, and a longer phrase as written; both in lower case.
func (t *Terms) written(p phrase) string {
	if len(p.run) == 1 {
		return strings.Clone(p.run[0].Lemma)
	}
	return strings.Join(strings.Fields(lexicon.Lower(t.text.Written(p.run))), " ")
}

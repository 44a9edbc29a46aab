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

// topical reports whether a token can stand in a keyphrase.
func topical(t *parse.Token) bool {
	if t.Is(lexicon.NoName | lexicon.Abbreviation | lexicon.Honorific) {
		return false
	}
	mayBeNoun := !t.Known && !t.Is(lexicon.Verb|lexicon.Adverb)
	return t.Is(lexicon.Noun|lexicon.Adjective|lexicon.Proper) || mayBeNoun
}

// inName reports whether token i and the next are words of one name.
func inName(s parse.Sentence, i int) bool {
	if s.At(i).Shape != parse.Title || s.At(i+1).Shape != parse.Title {
		return false
	}
	onlyOpensSentence := i == 0 && s[i].Is(lexicon.Common)
	return s[i].Content() && !onlyOpensSentence && !s[i].Is(lexicon.Place|lexicon.PostHead)
}

// apart reports whether a Russian word cannot depend on the noun before it, as it is no genitive.
func apart(noun, next *parse.Token) bool {
	isRussianWord := next.Language.Code == "ru" && next.Shape == parse.Lower && next.Known
	return isRussianWord && !next.Is(lexicon.Genitive) && noun.Is(lexicon.Noun) && !noun.Is(lexicon.Adjective)
}

func (p *phrase) eligible() bool {
	if len(p.run) > 1 && p.count == 1 && (p.run[0].Shape != parse.Title || !inName(p.run, len(p.run)-2)) {
		return false
	}
	noun := func(t parse.Token) bool {
		return (t.Is(lexicon.Noun|lexicon.Proper) || !t.Known) && !t.Is(lexicon.Vague)
	}
	last := &p.run[len(p.run)-1]
	opensVaguely := p.run[0].Is(lexicon.Vague) && last.Shape == parse.Han
	lacksHead := last.Language.Code != "es" && !noun(*last)
	if p.whole == 0 || opensVaguely || lacksHead {
		return false
	}
	if !p.run[0].Is(lexicon.Given) && slices.ContainsFunc(p.run, func(t parse.Token) bool { return t.Is(lexicon.Given) && t.Shape != parse.Lower }) {
		return false // what stands before a person's name is no part of it
	}
	return slices.ContainsFunc(p.run, noun)
}

// Keywords ranks nouns and adjectives by their co-occurrence, and returns the
// best of them and of the phrases that they form more than once.
func (t *Terms) Keywords() []string {
	prior := make([]float64, t.count)
	t.edges = t.edges[:0]
	t.phrases.reset(t.count)
	position := 0.0
	var ids []int32
	for n, sentence := range t.text.Sentences {
		if n >= t.text.InTitle && history(sentence) {
			continue
		}
		ids = topicalIDs(ids[:0], t.ids[n], sentence)
		for i, id := range ids {
			if id == none {
				continue
			}
			position++
			prior[id] += 1 / (1 + position/50)
			if n < t.text.InTitle {
				prior[id] += titleBoost
			}
			for _, near := range ids[i+1 : min(i+1+window, len(ids))] {
				if near != none && near != id {
					t.edges = append(t.edges, edge{id, near, 1})
				}
			}
			t.countPhrases(sentence, ids, i)
		}
	}
	return t.choose(pageRank(t.edges, prior, damping))
}

// topicalIDs appends a sentence's ids, with none for the tokens that cannot stand in a keyphrase.
func topicalIDs(kept, ids []int32, sentence parse.Sentence) []int32 {
	for i, id := range ids {
		if id != none && !topical(&sentence[i]) {
			id = none
		}
		kept = append(kept, id)
	}
	return kept
}

// countPhrases counts the phrases that begin at a token.
func (t *Terms) countPhrases(sentence parse.Sentence, ids []int32, first int) {
	at := int32(none)
	for size, last := 0, first; size < maxPhraseTerms && last < len(ids); size, last = size+1, last+1 {
		if ids[last] == none || size > 0 && apart(&sentence[last-1], &sentence[last]) {
			return
		}
		at = t.phrases.extend(at, ids[last], sentence[first:last+1])
		t.phrases.all[at].count++
		if !inName(sentence, first-1) && !inName(sentence, last) {
			t.phrases.all[at].whole++
		}
		if next := sentence.At(last + 1); next.Is(lexicon.Link) && next.Shape == parse.Lower { // "calidad del aire"
			last++
		}
	}
}

func (t *Terms) choose(ranks []float64) (keywords []string) {
	candidates := make([]*phrase, 0, t.count)
	scores := make([]float64, 0, t.count)
	for i := range t.phrases.all {
		p := &t.phrases.all[i]
		if !p.eligible() {
			continue
		}
		score := 0.0
		for _, term := range p.terms[:p.size] { // a term lends a phrase the share of its rank that it earned there
			score += ranks[term] * float64(p.count) / float64(t.phrases.countOf(term))
		}
		candidates, scores = append(candidates, p), append(scores, score)
	}
	used := make([]bool, t.count)
	for i := range best(scores) {
		p := candidates[i]
		if !slices.ContainsFunc(p.terms[:p.size], func(term int32) bool { return !used[term] }) {
			continue
		}
		for _, term := range p.terms[:p.size] {
			used[term] = true
		}
		keywords = append(keywords, t.written(p))
		if len(keywords) == maxKeywords {
			break
		}
	}
	return keywords
}

// written gives a single word as its lemma, and a longer phrase in its base form; both in lower case.
func (t *Terms) written(p *phrase) string {
	if word := &p.run[0]; len(p.run) == 1 {
		// The Spanish dictionary files "convocatoria" and "directiva" under their adjectives.
		if singular := strings.TrimSuffix(word.Word, "s"); word.Language.Code == "es" && strings.HasSuffix(singular, "a") && strings.HasSuffix(word.Lemma, "o") {
			return strings.Clone(singular)
		}
		return strings.Clone(word.Lemma)
	}
	if p.run[0].Is(lexicon.Given) {
		return strings.Clone(lexicon.Lower(t.text.PersonBase(p.run)))
	}
	return strings.Clone(lexicon.Lower(t.text.Base(p.run)))
}

package rank

import "github.com/actalib/acta/lang/internal/parse"

type phrase struct {
	terms [maxPhraseTerms]int32
	size  int32
	// count is how often the phrase occurs; whole, how often without cutting a name in two.
	count, whole int32
	run          parse.Sentence
}

// phraseTable holds a text's distinct phrases, in the order in which they first occur.
type phraseTable struct {
	all []phrase
	// single holds the place in all of each term by itself, and longer that of a phrase with one more term.
	single []int32
	longer map[extension]int32
}

type extension struct{ phrase, term int32 }

func (t *phraseTable) reset(terms int) {
	t.all, t.single = t.all[:0], t.single[:0]
	for range terms {
		t.single = append(t.single, none)
	}
	if t.longer == nil {
		t.longer = map[extension]int32{}
	}
	clear(t.longer)
}

// extend returns the place of a phrase, or of none, followed by a term. The run is how the text has the two.
func (t *phraseTable) extend(at, term int32, run parse.Sentence) int32 {
	next := int32(len(t.all))
	var added phrase
	if at == none {
		if t.single[term] != none {
			return t.single[term]
		}
		t.single[term] = next
	} else {
		if known, ok := t.longer[extension{at, term}]; ok {
			return known
		}
		t.longer[extension{at, term}] = next
		added.terms, added.size = t.all[at].terms, t.all[at].size
	}
	added.terms[added.size] = term
	added.size++
	added.run = run
	t.all = append(t.all, added)
	return next
}

// countOf returns how often a term occurs.
func (t *phraseTable) countOf(term int32) int32 { return t.all[t.single[term]].count }

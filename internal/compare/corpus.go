package compare

import (
	"slices"

	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

// corpus holds some texts by their grams: their terms, and their pairs of terms that stand together.
type corpus struct {
	terms map[string]gram
	pairs map[[2]gram]gram
	// having lists the texts that have each gram, and isChar says which grams are lone Chinese characters.
	having [][]textID
	isChar []bool

	ids   map[string]textID
	texts []corpusText
}

type (
	gram   int32
	textID int32
)

// unknown is the gram of what no text has.
const unknown gram = -1

type corpusText struct {
	grams  []gram
	length int
}

func newCorpus() *corpus {
	return &corpus{terms: map[string]gram{}, pairs: map[[2]gram]gram{}, ids: map[string]textID{}}
}

// add returns a text's id. Equal texts have the same.
func (c *corpus) add(text string) textID {
	id, isKnown := c.ids[text]
	if isKnown {
		return id
	}
	id = textID(len(c.texts))
	var added corpusText
	note := func(g gram) {
		if having := c.having[g]; len(having) == 0 || having[len(having)-1] != id {
			c.having[g], added.grams = append(having, id), append(added.grams, g)
		}
	}
	var scanner tokenize.Scanner
	scanner.Reset(text)
	for previous := unknown; scanner.Scan(); added.length++ {
		if scanner.Term() == tokenize.Break {
			previous = unknown
			continue
		}
		term := gramIn(c, c.terms, scanner.Term(), scanner.IsHan())
		note(term)
		if previous != unknown {
			note(gramIn(c, c.pairs, [2]gram{previous, term}, false))
		}
		previous = term
	}
	c.ids[text], c.texts = id, append(c.texts, added)
	return id
}

func gramIn[Key comparable](c *corpus, grams map[Key]gram, key Key, isChar bool) gram {
	g, isKnown := grams[key]
	if !isKnown {
		g = gram(len(c.having))
		grams[key], c.having, c.isChar = g, append(c.having, nil), append(c.isChar, isChar)
	}
	return g
}

// gramOf returns the gram of one term or two.
func (c *corpus) gramOf(terms []string) gram {
	first, isKnown := c.terms[terms[0]]
	if isKnown && len(terms) > 1 {
		second, secondIsKnown := c.terms[terms[1]]
		first, isKnown = c.pairs[[2]gram{first, second}]
		isKnown = isKnown && secondIsKnown
	}
	if !isKnown {
		return unknown
	}
	return first
}

func (c *corpus) rarity(g gram) float64 { return index.Rarity(len(c.having[g]), len(c.texts)) }

// withPhrase returns the texts that have a term, or each pair of several. The caller must not change them.
func (c *corpus) withPhrase(terms []string) []textID {
	var having []textID
	for i := range max(len(terms)-1, 1) {
		g := c.gramOf(terms[i:min(i+2, len(terms))])
		switch {
		case g == unknown:
			return nil
		case i == 0:
			having = c.having[g]
		default:
			having = slices.DeleteFunc(slices.Clone(having), func(id textID) bool {
				_, has := slices.BinarySearch(c.having[g], id)
				return !has
			})
		}
	}
	return having
}

package parse

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/actalib/acta/lang/internal/lexicon"
	"github.com/actalib/acta/lang/tokens"
)

// Costs are negative logarithms of probabilities.
const (
	nat         = lexicon.CostPerNat
	unknownCost = 18 * nat
	// How rarely a name that the dictionary lacks begins at a given word.
	longNameCost  = 6 * nat
	shortNameCost = 8 * nat
	foreignCost   = 7 * nat
	// cueGain is how much likelier a name is beside a word such as 记者 or 说.
	cueGain = 4 * nat

	longestForeign = 8
)

// step is the last word of the cheapest way to reach a character.
type step struct {
	cost, from int
	// entry is empty for a word that the dictionary lacks, which may be a name.
	entry  lexicon.Entry
	isName bool
}

func (s *step) tags() lexicon.Tags {
	switch {
	case s.entry != "":
		return s.entry.Tags()
	case s.isName:
		return lexicon.Noun | lexicon.Proper | lexicon.Given
	}
	return lexicon.Common
}

// segmenter finds the cheapest way to cut a run of Han characters into
// dictionary words and personal names.
type segmenter struct {
	language   *lexicon.Language
	characters *lexicon.Characters
	letters    []rune
	// text is the run in simplified characters. A character begins at inText[i] there and at inSource[i] in the source.
	text             string
	inText, inSource []int
	steps            []step
}

// segment appends the words of the run that begins at start, and returns where it ends.
func (g *segmenter) segment(tokens []Token, source string, start int) ([]Token, int) {
	end := g.read(source, start)
	for i := range g.letters {
		g.offer(i+1, step{cost: unknownCost, from: i})
		g.offerWords(i)
		g.offerChineseNames(i)
		g.offerForeignNames(i)
	}
	first := len(tokens)
	for to := len(g.letters); to > 0; to = g.steps[to].from {
		s := &g.steps[to]
		tokens = append(tokens, Token{
			Word: g.word(s.from, to), Tags: s.tags(), Known: s.entry != "", Shape: Han,
			Language: g.language, Start: g.inSource[s.from], End: g.inSource[to],
		})
	}
	slices.Reverse(tokens[first:])
	return tokens, end
}

// offerWords offers the dictionary's words that begin at a character.
func (g *segmenter) offerWords(from int) {
	dictionary, first := g.language.Dictionary, g.characters.Of(g.letters[from])
	state, entry := first.Words, first.Alone
	for last := from; state != 0; last++ {
		if entry != "" && !g.cutsDepartment(last) {
			g.offer(last+1, step{cost: entry.Cost(), from: from, entry: entry})
		}
		if last+1 == len(g.letters) {
			return
		}
		state = dictionary.Next(state, g.letters[last+1])
		entry = lexicon.Entry(dictionary.Value(state))
	}
}

// cutsDepartment reports whether a word that ends at a character would make a ministry
// of any department: 教育部 of 教育部门. Only 门户, a portal, may follow.
func (g *segmenter) cutsDepartment(last int) bool {
	if g.letters[last] != '部' {
		return false
	}
	rest := g.text[g.inText[last]:]
	return strings.HasPrefix(rest, "部门") && !strings.HasPrefix(rest, "部门户")
}

func (g *segmenter) read(source string, at int) (end int) {
	if g.language == nil {
		g.language, g.characters = lexicon.Of("zh"), lexicon.Han()
	}
	start, length, changed := at, 0, false
	g.letters, g.inText, g.inSource = g.letters[:0], append(g.inText[:0], 0), append(g.inSource[:0], at)
	g.steps = append(g.steps[:0], step{})
	for {
		r, size := utf8.DecodeRuneInString(source[at:])
		if !isHan(r) {
			break
		}
		simplified := tokens.Simplify(r)
		at, length, changed = at+size, length+utf8.RuneLen(simplified), changed || simplified != r
		g.letters, g.inText, g.inSource = append(g.letters, simplified), append(g.inText, length), append(g.inSource, at)
		g.steps = append(g.steps, step{cost: math.MaxInt})
	}
	g.text = source[start:at]
	if changed {
		g.text = string(g.letters)
	}
	return at
}

func (g *segmenter) word(from, to int) string { return g.text[g.inText[from]:g.inText[to]] }

// offer makes a word the way to a character if that is cheaper. Its cost is given without that of the way to its start.
func (g *segmenter) offer(to int, word step) {
	word.cost += g.steps[word.from].cost
	if word.cost < g.steps[to].cost {
		g.steps[to] = word
	}
}

// role returns the cost of a character in one part of a name, if it can play that part.
func (g *segmenter) role(mark rune, at int) (int, bool) {
	if at < len(g.letters) {
		if cost := g.characters.Of(g.letters[at]).Cost(mark); cost > 0 {
			return cost, true
		}
	}
	return 11 * nat, false
}

func (g *segmenter) offerChineseNames(at int) {
	surname, ok := g.role(lexicon.AsSurname, at)
	if !ok || at+2 > len(g.letters) {
		return
	}
	only, _ := g.role(lexicon.AsGivenSecond, at+1)
	g.offerName(at, at+2, shortNameCost+surname+only)
	if at+3 <= len(g.letters) {
		first, _ := g.role(lexicon.AsGivenFirst, at+1)
		second, _ := g.role(lexicon.AsGivenSecond, at+2)
		g.offerName(at, at+3, longNameCost+surname+first+second)
	}
}

func (g *segmenter) offerForeignNames(at int) {
	total := foreignCost
	for to := at + 1; to <= at+longestForeign; to++ {
		cost, ok := g.role(lexicon.AsForeign, to-1)
		if !ok {
			return
		}
		total += cost
		if to > at+1 {
			g.offerName(at, to, total)
		}
	}
}

func (g *segmenter) offerName(from, to, cost int) {
	if g.steps[from].cost+cost-2*cueGain >= g.steps[to].cost {
		return
	}
	const cues = lexicon.PostHead | lexicon.Honorific
	if from == 0 {
		cost -= cueGain / 4
	} else if g.language.Listed(g.word(g.steps[from].from, from)).Has(cues) {
		cost -= cueGain
	}
	if to == len(g.letters) {
		cost -= cueGain / 4
	} else if (g.language.Listed(g.word(to, to+1)) | g.language.Listed(g.word(to, min(to+2, len(g.letters))))).Has(cues | lexicon.Speech) {
		cost -= cueGain / 2
	}
	g.offer(to, step{cost: cost, from: from, isName: true})
}

package ask

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/tokenize"
)

// Feature is one thing that is measured of a candidate. None names a law, a place or a word.
type Feature int

// The features. A share is of the worth of the question's own clues.
const (
	// termScore, pairScore and relatedScore are BM25 over single terms, pairs and related words, against
	// the best candidate's. rareScore counts the rarest clues once more.
	termScore Feature = iota
	pairScore
	relatedScore
	rareScore
	termShare
	// wordShare counts a pair by how much its terms belong together.
	wordShare
	sentenceShare
	openingShare
	// contextShare counts the words that only the title or the headings have.
	contextShare
	// titleCovered and headingCovered are how much of those the question has.
	titleCovered
	headingCovered
	// kindFit is for wording of the kind that is asked for, and unaskedKind for a kind that only answers its own questions.
	kindFit
	unaskedKind
	isArticle
	// documentVote is how well its document's other passages score, and referenceVote how well one that names it does.
	documentVote
	referenceVote
	// likeness is to the best candidates of other acts.
	likeness
	// repetition counts each clue by how often the passage has it, without BM25's ceiling.
	repetition
	passageLength
	// isGeneral is for a rule among an act's or a chapter's general provisions.
	isGeneral

	// Review sets these. detailScore and openingDetail count the clues that few of the likely answers have.
	detailScore
	openingDetail
	// scoreInAct is BM25 with the clues' rarity within the candidate's own act.
	scoreInAct
	// neighboursAdd counts the clues that only the adjacent passages have, and neighboursRepeat those that they have too.
	neighboursAdd
	neighboursRepeat
	// chapterChance is how likely the answer is elsewhere in its chapter, and earlierChance before it there.
	chapterChance
	earlierChance

	// These last describe the document, and not how the passage fits the question.
	citations
	standing
	isInterpretation
	// citationsIfVague is citations, as far as no candidate has the question's words.
	citationsIfVague

	// FeatureCount is how many there are.
	FeatureCount
)

// FeatureNames are the keys of the files of weights.
var FeatureNames = [FeatureCount]string{
	"term_score", "pair_score", "related_score", "rare_score", "term_share", "word_share", "sentence_share", "opening_share", "context_share",
	"title_covered", "heading_covered", "kind_fit", "unasked_kind", "is_article",
	"document_vote", "reference_vote", "likeness", "repetition", "passage_length", "is_general",
	"detail_score", "opening_detail", "score_in_act", "neighbours_add", "neighbours_repeat", "chapter_chance", "earlier_chance",
	"citations", "standing", "is_interpretation", "citations_if_vague",
}

const (
	// usualLength is that of an article, in terms.
	usualLength = 100
	// openingTerms is how much of a passage says what it is about.
	openingTerms = 30
	// leaders is how many of the best candidates the others are likened to.
	leaders = 8
	// referrers is how many of them are read for references to the others.
	referrers = 30
	// usualRarity is that of a word that few passages have.
	usualRarity = 5
)

// generalHeadings are the words that head general provisions, in lower case.
var generalHeadings = []string{"一般规定", "总则", "disposiciones generales", "общие положения", "general provisions"}

// gauge measures candidates against one question.
type gauge struct {
	*Question
	*Matcher
	// worth is each clue's weight times its rarity, and cohesion how seldom a pair's terms stand apart.
	worth, cohesion []float64
}

func newGauge(q *Question, found *index.Candidates) *gauge {
	g := &gauge{Question: q, Matcher: NewMatcher(q.Clues), worth: make([]float64, len(q.Clues)), cohesion: make([]float64, len(q.Clues))}
	for i, clue := range q.Clues {
		if found.Frequencies[i] == 0 {
			continue // no passage could have it
		}
		g.worth[i] = clue.Weight * index.Rarity(found.Frequencies[i], found.Passages)
		rarer := found.Passages
		for _, term := range clue.Terms {
			if alone := g.terms[term].alone; alone >= 0 {
				rarer = min(rarer, found.Frequencies[alone])
			}
		}
		isLoneChar := len(clue.Terms) == 1 && tokenize.IsHan(clue.Terms[0])
		if !isLoneChar {
			g.cohesion[i] = math.Sqrt(float64(found.Frequencies[i]) / float64(max(rarer, 1)))
		}
	}
	return g
}

// share returns how much of the question's own clues, each counted by a factor, some counts have.
func (g *gauge) share(factor func(clue int) float64, counts ...[]int) float64 {
	had, all := 0.0, 0.0
	for clue := range g.own {
		worth := g.worth[clue] * factor(clue)
		all += worth
		if slices.ContainsFunc(counts, func(times []int) bool { return times[clue] > 0 }) {
			had += worth
		}
	}
	return ratio(had, all)
}

func (g *gauge) evenly(int) float64          { return 1 }
func (g *gauge) byCohesion(clue int) float64 { return g.cohesion[clue] }
func (g *gauge) termsOnly(clue int) float64  { return float64(2 - len(g.Clues[clue].Terms)) }

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// covered returns the share of a text's terms that stand in a word or pair of the question.
func (g *gauge) covered(sightings []Sighting, length int) float64 {
	terms := map[int]bool{}
	for _, s := range sightings {
		if g.cohesion[s.Clue] > 0 {
			terms[s.Term], terms[s.Term+1-len(g.Clues[s.Clue].Terms)] = true, true
		}
	}
	return ratio(float64(len(terms)), float64(length))
}

// measureText sets the features that depend on the candidate's own words.
func (g *gauge) measureText(c *Candidate) {
	f, text := &c.Features, c.Span.Text(c.Document)
	sightings, terms := g.Find(text)
	times := g.Count(sightings)
	opening := g.Count(slices.DeleteFunc(slices.Clone(sightings), func(s Sighting) bool { return s.Term >= openingTerms }))
	for clue, n := range times {
		worth := g.worth[clue]
		if n == 0 || worth == 0 {
			continue
		}
		score := worth * index.Saturation(float64(n), float64(terms)/usualLength)
		c.evidence = append(c.evidence, evidence{clue: clue, worth: worth, score: score, rarity: worth / g.Clues[clue].Weight, inOpening: opening[clue] > 0})
		f[repetition] += worth * math.Log1p(float64(n))
		switch {
		case clue >= g.own:
			f[relatedScore] += score
			continue
		case len(g.Clues[clue].Terms) > 1:
			f[pairScore] += score
		default:
			f[termScore] += score
		}
		f[rareScore] += score * g.worth[clue] / g.Clues[clue].Weight / usualRarity
	}
	f[termShare], f[sentenceShare] = g.share(g.termsOnly, times), g.bestSentence(text, sightings)
	f[wordShare] = g.share(g.byCohesion, times)
	f[openingShare] = g.share(g.evenly, opening)
	f[passageLength] = math.Log(float64(terms+1) / usualLength)
	f[kindFit], f[unaskedKind] = g.Fit(text), g.Unasked(text)
	c.isAskedKind = g.isAsked(text)
	g.measureContext(c, times)
	c.Wording = WordingOf(text)
}

// hasAny reports whether a text has one of some words.
func hasAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// bestSentence returns the greatest share of the question that one sentence of a text has.
func (g *gauge) bestSentence(text string, sightings []Sighting) (best float64) {
	// Each end of a sentence becomes a line break of the same length in bytes.
	lines, end := strings.NewReplacer("。", "  \n", ". ", " \n").Replace(text), 0
	for sentence := range strings.Lines(lines) {
		end += len(sentence)
		inside := 0
		for inside < len(sightings) && sightings[inside].End <= end {
			inside++
		}
		best, sightings = max(best, g.share(g.evenly, g.Count(sightings[:inside]))), sightings[inside:]
	}
	return best
}

// measureContext sets the features that depend on where a candidate stands, given how often it has each clue.
func (g *gauge) measureContext(c *Candidate, times []int) {
	f := &c.Features
	around, titleTerms := g.Find(strings.TrimPrefix(c.Document.Title, "中华人民共和国"))
	f[titleCovered] = g.covered(around, titleTerms)
	for _, heading := range c.Span.Headings {
		own, headingTerms := g.Find(heading)
		around = append(around, own...)
		f[headingCovered] = max(f[headingCovered], g.covered(own, headingTerms))
	}
	headings := c.Span.Headings
	if len(headings) > 0 && hasAny(strings.ToLower(headings[len(headings)-1]), generalHeadings) {
		f[isGeneral] = 1
	}
	f[contextShare] = g.share(g.byCohesion, times, g.Count(around)) - f[wordShare]

	first := c.place
	for first > 0 && slices.Equal(c.act.Spans[first-1].Headings, c.Span.Headings) {
		first--
	}
	c.chapterStart = first
	f[standing] = math.Log(index.WeightOf(c.Document))
	if c.Span.Label != "" {
		f[isArticle] = 1
	}
	if c.Document.Rank == document.JudicialInterpretation {
		f[isInterpretation] = 1
	}
}

// measureAmong sets the features that compare a candidate with the others, which come in the index's order.
func measureAmong(candidates []Candidate) {
	const steepness = 4 // many weak passages must not outvote a strong one
	best, votes, byDocument := 0.0, make([]float64, len(candidates)), map[*Act]float64{}
	vagueness := 1.0 // the share of the question's words that even the closest candidate lacks
	for i, c := range candidates {
		vagueness = min(vagueness, 1-c.Features[wordShare])
		best = max(best, c.wordScore())
		votes[i] = math.Pow(ratio(c.retrieved, candidates[0].retrieved), steepness)
		byDocument[c.act] += votes[i]
	}
	national := 1 - math.Pow(localShare(candidates), 2)
	for i := range candidates {
		c := &candidates[i]
		for _, feature := range []Feature{citations, isInterpretation} {
			c.Features[feature] *= national
		}
		c.Features[citationsIfVague] = c.Features[citations] * vagueness
		for j := range c.evidence {
			c.evidence[j].worth = ratio(c.evidence[j].worth, best)
			c.evidence[j].score = ratio(c.evidence[j].score, best)
		}
		for _, feature := range []Feature{termScore, pairScore, relatedScore, rareScore, repetition} {
			c.Features[feature] = ratio(c.Features[feature], best)
		}
		c.Features[documentVote] = math.Log1p(max(byDocument[c.act]-votes[i], 0))
		all := 0.0
		for j := range min(len(candidates), leaders) {
			if !sameAct(candidates[j].Document, c.Document) {
				c.Features[likeness] += votes[j] * c.Wording.Likeness(candidates[j].Wording)
			}
			all += votes[j]
		}
		c.Features[likeness] = ratio(c.Features[likeness], all)
		for j := range min(len(candidates), referrers) {
			if candidates[j].names(c) {
				c.Features[referenceVote] = max(c.Features[referenceVote], votes[j])
			}
		}
	}
}

func (c *Candidate) wordScore() float64 {
	return c.Features[termScore] + c.Features[pairScore] + c.Features[relatedScore]
}

// localShare returns how many of the passages with most of the question's words are local rules.
// Where nearly all are, the matter is a local one, and a national code's fame says little.
func localShare(candidates []Candidate) float64 {
	const counted = 12
	best := slices.SortedStableFunc(slices.Values(candidates), func(a, b Candidate) int { return cmp.Compare(b.wordScore(), a.wordScore()) })
	best = best[:min(len(best), counted)]
	local := 0
	for _, c := range best {
		if c.Document.Rank == document.LocalRegulation || c.Document.Rank == document.LocalRule {
			local++
		}
	}
	return float64(local) / float64(len(best))
}

// names reports whether a candidate's text refers to another's article.
func (c *Candidate) names(other *Candidate) bool {
	text := strings.TrimPrefix(c.Span.Text(c.Document), c.Span.Label)
	before, _, isNamed := strings.Cut(text, other.Span.Label)
	if !isNamed || other.Span.Label == "" {
		return false
	}
	act := strings.TrimPrefix(other.Document.Title, "中华人民共和国")
	return c.act == other.act || strings.HasSuffix(strings.TrimSuffix(before, "》"), act)
}

func sameAct(a, b *document.Document) bool {
	sameWork := a.Work != "" && a.Work == b.Work
	sameName := a.Title == b.Title && a.Region == b.Region
	return a == b || sameWork || sameName
}

package compare

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/tokenize"
)

const (
	answersPerCell = 2

	// leastShare is how much of a question a rule must have to answer it.
	leastShare = 0.27
	// fewestAgreeing places, and half of all, make a matter common, and then leastWhenCommon is enough.
	fewestAgreeing  = 3
	leastWhenCommon = 0.19
	// leastOfTypical is how much of the places' median score an answer needs. Where the others answer well, a weak match is another rule.
	leastOfTypical = 0.3
	// leastToLend is the share from which an answer's words are borrowed for other places.
	leastToLend = 0.3
	// borrowedClues of those words count borrowedShare times as much as the question's own.
	borrowedClues = 30
	borrowedShare = 3.0

	// rarityPower lets a question's rarest word decide: a rule on 使用公共空间 does not answer 使用公筷.
	rarityPower = 1.6
	// What a clue counts for when it is a Chinese character within a word, a word of the topic, or a word that no rule has.
	charShare   = 0.5
	topicShare  = 0.3
	unseenShare = 0.7
	// leadShare is for a clue that only the lead of a list has, which all its items share.
	leadShare = 0.8

	// lengthCost makes a rule of more than usualLength terms, which has more words by chance, count for less.
	lengthCost  = 0.05
	usualLength = 40
	// otherKindShare is what a penalty counts for when none is asked for, and fitBonus is for the wording of an answer of the kind asked for.
	otherKindShare = 0.7
	fitBonus       = 0.15
	// besideShare is for a rule that only speaks of the penalty that is asked for, or is about another grade of offence.
	besideShare = 0.4
)

var (
	// askingRule and askingPenalty are the words with which a question asks for a rule or a penalty. They tell nothing of its matter.
	askingRule    = pattern.New(`(?:特别|具体|相关|有关)?(?:要求|规定|政策|措施)|(?i)\b(?:reglas?|normas?|rules?)\b|правил\pL*`)
	askingPenalty = pattern.New(`(?i)(?:会?被|受到?|怎么|如何)?(?:行政)?(?:处罚|罚款|罚)(?:标准|金额|数额|规定|多少钱?)?|\pL*(?:multa|sanci[oó]n|штраф|наказ)\pL*|\bfine[sd]?\b|penalt\pL+`)
	// askingProcedure are the words with which a question on penalties asks who imposes them or when, and not what they are.
	askingProcedure = pattern.New(`(?i)cuándo|plazo|prescri|quién|órgano|\bwho\b|\bwhen\b|кто|срок`)
)

// match is a rule that answers a question, perhaps only by way of another that it refers to.
type match struct {
	rule, via *rule
	score     float64
}

// matrix finds the answers among the rules of several places.
type matrix struct {
	*corpus
	places [][]*rule
}

func newMatrix(places [][]*rule) *matrix {
	m := &matrix{newCorpus(), places}
	var note func(r *rule)
	note = func(r *rule) {
		if !r.isIndexed {
			r.isIndexed, r.leadID, r.textID = true, m.add(r.lead), m.add(r.text)
			for _, other := range slices.Concat(r.refers, r.offences) {
				note(other)
			}
		}
	}
	for _, r := range slices.Concat(places...) {
		note(r)
	}
	return m
}

// clueSet has a bit for each clue of a probe.
type clueSet [3]uint64

// probe is a question as the matrix looks for it.
type probe struct {
	*ask.Question
	// asksPenalty is set for a question on penalties, and asksWhich if it wants the penalty itself. grades are those that it names.
	asksPenalty, asksWhich bool
	grades                 grades
	worths                 []float64
	// whole is the worth of all that the question says, and found holds the clues that each text has.
	whole float64
	found []clueSet
}

// add gives the probe a clue that some texts have.
func (p *probe) add(having []textID, worth float64) {
	at := len(p.worths)
	if len(having) == 0 || at == len(clueSet{})*64 {
		return
	}
	p.worths = append(p.worths, worth)
	for _, id := range having {
		p.found[id][at/64] |= 1 << (at % 64)
	}
}

func (m *matrix) probeOf(question, topic string, synonyms *search.Synonyms) *probe {
	p := &probe{Question: ask.Parse(question, synonyms), found: make([]clueSet, len(m.texts)), asksPenalty: askingPenalty.MatchString(question)}
	p.asksWhich, p.grades = p.asksPenalty && !askingProcedure.MatchString(question), offenceGrades(question)
	p.asksPenalty = p.asksPenalty || p.grades != 0
	subject := askingRule.ReplaceAllString(askingPenalty.ReplaceAllString(question, "，"), "，")
	if p.grades != 0 { // a scale of fines often has the grades alone
		subject = namesOffence.ReplaceAllString(subject, "，")
	}
	asked := ask.Parse(subject, synonyms)
	if len(asked.Own()) == 0 { // it asks for penalties as such
		asked = p.Question
	}
	related, topicTerms := ask.Related(subject, synonyms), tokenize.Terms(topic)
	for _, clue := range asked.Own() {
		having := m.withPhrase(clue.Terms)
		// A text that has another word for some words of the question has their clues.
		for _, stretch := range related {
			if !holds(tokenize.Terms(subject[stretch.Start:stretch.End]), clue.Terms) {
				continue
			}
			for _, other := range stretch.Also {
				having = slices.Concat(having, m.withPhrase(tokenize.Terms(other)))
			}
			slices.Sort(having)
			having = slices.Compact(having)
		}
		worth := clue.Weight * math.Pow(index.Rarity(max(len(having), 1), len(m.texts)+1), rarityPower)
		if len(clue.Terms) == 1 && !asked.InWord(clue.Terms) {
			worth *= charShare
		}
		if holds(topicTerms, clue.Terms) {
			worth *= topicShare
		}
		p.add(having, worth)
		switch {
		case len(having) > 0:
			p.whole += worth
		case asked.InWord(clue.Terms):
			p.whole += worth * unseenShare
		}
	}
	return p
}

// holds reports whether some terms have others, one after another.
func holds(terms, others []string) bool {
	for at := 0; at+len(others) <= len(terms); at++ {
		if slices.Equal(terms[at:at+len(others)], others) {
			return true
		}
	}
	return false
}

// worthOf adds up the clues of a set that another lacks.
func (p *probe) worthOf(set, without clueSet) (worth float64) {
	for word := range set {
		for rest := set[word] &^ without[word]; rest != 0; rest &= rest - 1 {
			worth += p.worths[word*64+bits.TrailingZeros64(rest)]
		}
	}
	return worth
}

func (s clueSet) with(other clueSet) clueSet {
	for word := range s {
		s[word] |= other[word]
	}
	return s
}

// score returns the share of the question that a rule has, with one that it refers to if any.
func (m *matrix) score(p *probe, r, via *rule) float64 {
	inText, inLead, length := p.found[r.textID], p.found[r.leadID], m.texts[r.textID].length
	if via != nil {
		inText, inLead, length = p.found[via.textID], inText.with(inLead).with(p.found[via.leadID]), m.texts[via.textID].length
	}
	worth := p.worthOf(inText, clueSet{}) + leadShare*p.worthOf(inLead, inText)
	return worth / p.whole / (1 + lengthCost*math.Log(max(float64(length)/usualLength, 1)))
}

// waysTo returns the rules by way of which a rule may answer.
func (p *probe) waysTo(r *rule) []*rule {
	if p.asksWhich && p.grades == 0 && len(r.offences) > 0 {
		return r.offences
	}
	return r.refers
}

// shareOf returns what a rule counts for, by its kind.
func (p *probe) shareOf(r *rule) float64 {
	isOtherGrade := p.grades != 0 && r.grades != 0 && p.grades&r.grades == 0
	// Where no fine could be found for an offence, its grade is the best answer that there is.
	givesOnlyGrade := p.grades == 0 && r.grades != 0 && !r.hasFine
	switch {
	case p.asksPenalty && r.sanction == noPenalty && r.grades == 0:
		return 0
	case p.asksWhich && r.sanction != setsPenalty && !givesOnlyGrade, isOtherGrade:
		return besideShare
	}
	return 1
}

// best returns a place's best matches, from different provisions, however poor.
func (m *matrix) best(p *probe, rules []*rule) []match {
	const weighed = 12 // only so many have their wording read
	var matches []match
	for _, r := range rules {
		own := match{r, nil, m.score(p, r, nil)}
		for _, via := range p.waysTo(r) {
			if score := m.score(p, r, via); score > own.score {
				own = match{r, via, score}
			}
		}
		own.score *= p.shareOf(r)
		if own.score > 0 {
			matches = append(matches, own)
		}
	}
	slices.SortStableFunc(matches, bestFirst)
	matches = matches[:min(len(matches), weighed)]
	for i := range matches {
		own := &matches[i]
		own.score *= 1 - fitBonus*(1-p.Fit(own.rule.whole()))
		if !p.asksPenalty && (own.rule.sanction != noPenalty || own.via != nil) {
			own.score *= otherKindShare
		}
	}
	slices.SortStableFunc(matches, bestFirst)
	var best []match
	for _, own := range matches {
		if len(best) < answersPerCell && !slices.ContainsFunc(best, func(other match) bool { return other.rule.span == own.rule.span }) {
			best = append(best, own)
		}
	}
	return best
}

// answers returns a place's matches that have at least a share of the question: those of its acts
// on the topic or, failing that, of its other documents, whose rules come last.
func (m *matrix) answers(p *probe, rules []*rule, least float64) []match {
	asides := slices.IndexFunc(rules, func(r *rule) bool { return r.isAside })
	if asides < 0 {
		asides = len(rules)
	}
	isPoor := func(own match) bool { return own.score < least }
	if found := slices.DeleteFunc(m.best(p, rules[:asides]), isPoor); len(found) > 0 {
		return found
	}
	return slices.DeleteFunc(m.best(p, rules[asides:]), isPoor)
}

// match returns each place's answers to a question. Places word one rule differently, so it looks twice:
// the second time also for the words that the first answers have in common.
func (m *matrix) match(question, topic string, synonyms *search.Synonyms) [][]match {
	p := m.probeOf(question, topic, synonyms)
	answers := make([][]match, len(m.places))
	if p.whole == 0 {
		return answers
	}
	m.borrow(p, m.firsts(p, leastToLend))
	floor := leastOfTypical * medianScore(m.firsts(p, leastShare))
	withActs, answered := 0, 0
	for i, rules := range m.places {
		answers[i] = m.answers(p, rules, max(leastShare, floor))
		if hasActs(rules) {
			withActs++
			answered += min(len(answers[i]), 1)
		}
	}
	// What most places' acts regulate, the others' probably do too, in other words.
	if answered < fewestAgreeing || answered*2 < withActs {
		return answers
	}
	for i, rules := range m.places {
		isAnswered := len(answers[i]) > 0 && !answers[i][0].rule.isAside
		if hasActs(rules) && !isAnswered {
			answers[i] = m.answers(p, rules, max(leastWhenCommon, floor))
		}
	}
	return answers
}

// hasActs reports whether some of a place's rules come from an act on the topic.
func hasActs(rules []*rule) bool { return len(rules) > 0 && !rules[0].isAside }

// firsts returns the best answer of each place that has one with at least a share of the question.
func (m *matrix) firsts(p *probe, least float64) []match {
	var firsts []match
	for _, rules := range m.places {
		own := m.answers(p, rules, least)
		if len(own) > 0 {
			firsts = append(firsts, own[0])
		}
	}
	return firsts
}

// medianScore is 0 when there are too few matches to tell what is typical.
func medianScore(matches []match) float64 {
	if len(matches) < fewestAgreeing {
		return 0
	}
	slices.SortFunc(matches, bestFirst)
	return matches[(len(matches)-1)/2].score
}

// borrow adds to a probe the grams that several places' answers have, and that are rare elsewhere.
func (m *matrix) borrow(p *probe, firsts []match) {
	votes, places := map[gram]float64{}, map[gram]int{}
	for _, first := range firsts {
		for _, g := range m.texts[cmp.Or(first.via, first.rule).textID].grams {
			votes[g] += first.score * first.score
			places[g]++
		}
	}
	for g := range votes {
		// A gram tells as much as its texts are answers.
		votes[g] *= m.rarity(g) * math.Sqrt(min(float64(places[g])/float64(len(m.having[g])), 1))
		if places[g] < 2 {
			delete(votes, g)
		}
	}
	borrowed := slices.SortedFunc(maps.Keys(votes), func(a, b gram) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b)) })
	borrowed = borrowed[:min(len(borrowed), borrowedClues)]
	sum := 0.0
	for _, g := range borrowed {
		sum += votes[g]
	}
	for _, g := range borrowed {
		p.add(m.having[g], borrowedShare*p.whole*votes[g]/sum)
	}
	if len(borrowed) > 0 {
		p.whole *= 1 + borrowedShare/2 // an answer has about half of them
	}
}

package mention

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

// sentence is one whose targets are blanked, with the places of all that bears on
// them. One sentence may list thousands, so none of them has it searched again.
type sentence struct {
	masked                      string
	partial, excepted, brackets cues
	// bracketed are the stretches within brackets. Main reads the sentence without them, and whole with them.
	bracketed   cues
	main, whole *clauses
}

var inBrackets = pattern.New(`[（(][^（()）]*[）)]`)

func (l *language) sentence(masked string, isTitle bool) *sentence {
	s := &sentence{
		masked: masked, partial: placesOf(masked, l.Partial...), excepted: placesOf(masked, l.Excepted...), brackets: placesOf(masked, "（", "("),
	}
	before := findPhrases(findPhrases(nil, masked, resumed, l.Resumed), masked, ended, l.Ended)
	after := l.findCues(nil, masked, l.After)
	if !isTitle {
		before = findPhrases(before, masked, described, l.Described)
		after = slices.DeleteFunc(after, func(c cue) bool { return l.onlyDescribes(masked, c) })
	}
	before = l.findCues(before, masked, l.Before)
	before = l.withOpenedRepeal(before, masked)
	breaks := placesOf(masked, "，", "；")
	s.whole = s.clauses(before, after, breaks)
	if len(s.brackets) > 0 {
		for _, at := range inBrackets.FindAllStringIndex(masked, -1) {
			s.bracketed = append(s.bracketed, cue{start: at[0], end: at[1]})
		}
		s.main = s.clauses(s.outsideBrackets(before), s.outsideBrackets(after), s.outsideBrackets(breaks))
	}
	return s
}

// withOpenedRepeal repeats a repeal's cue at the verb that opens it, where the target stands between: "признать … утратившим силу".
func (l *language) withOpenedRepeal(before cues, masked string) cues {
	for _, verb := range placesOf(masked, l.Opens...) {
		later := before.from(verb.end)
		if len(later) == 0 || later[0].relation != document.Repeals || l.withholds(masked[:verb.start]) {
			continue
		}
		if strings.Contains(masked[verb.end:later[0].start], "_") {
			return slices.Insert(before, len(before)-len(later), cue{verb.start, verb.end, document.Repeals})
		}
	}
	return before
}

// onlyDescribes reports whether a cue after a target does nothing to it, as in "…, por el que se modifica" and 废止后.
func (l *language) onlyDescribes(masked string, c cue) bool {
	before, after := strings.TrimSuffix(masked[:c.start], " "), masked[c.end:]
	isDescription := slices.ContainsFunc(l.Described, func(words string) bool { return strings.HasSuffix(before, words) })
	isSupposed := slices.ContainsFunc(l.Supposed, func(words string) bool { return strings.HasPrefix(after, words) })
	return isDescription || isSupposed && c.relation == document.Repeals
}

func (s *sentence) outsideBrackets(all cues) cues {
	return slices.DeleteFunc(slices.Clone(all), func(c cue) bool { return s.bracketed.cover(c.start) })
}

// relationOf returns what the sentence does to a target, and the words that say so. Targets must be asked for in order.
// What stands in brackets, such as an act's history, counts only when nothing outside them does.
func (s *sentence) relationOf(target stretch) (document.Relation, stretch) {
	if s.main != nil && !s.bracketed.cover(target.start) {
		relation, words := s.main.relationOf(target)
		if relation != "" {
			return relation, words
		}
	}
	return s.whole.relationOf(target)
}

// clauses reads a sentence's cues from left to right.
type clauses struct {
	*sentence
	// before holds the cues that govern what follows them, less those already passed.
	before, after cues
	// breaks end Chinese clauses, and asides are the clauses that name no document.
	breaks, asides cues

	// The state after the cues passed: the relation in force, that of the main clause, and where the deciding cue ends.
	relation, mainRelation document.Relation
	describing, excepting  bool
	from                   int
}

func (s *sentence) clauses(before, after, breaks cues) *clauses {
	c := &clauses{sentence: s, before: before, after: after, breaks: breaks}
	for i := 1; i < len(breaks); i++ {
		start, end := breaks[i-1].end, breaks[i].start
		if isAside(s.masked[start:end]) {
			c.asides = append(c.asides, cue{start: start, end: end})
		}
	}
	return c
}

func isAside(clause string) bool {
	return !strings.Contains(clause, "_") && strings.Trim(clause, "）) ") != ""
}

// closingVerb matches a Russian repeal that ends its sentence, and so is about the act right before it.
var closingVerb = pattern.New(`^,? (?:признать|считать) утративш\pL+ силу\.?$`)

func (c *clauses) relationOf(target stretch) (document.Relation, stretch) {
	relation, from := c.governing(target.start)
	isObject := relation == document.BasedOn && closingVerb.MatchString(engine.Head(c.masked[target.end:], reach))
	if relation != "" && !isObject {
		return relation, stretch{from, target.start}
	}
	if following, to := c.following(target.end); following != "" {
		return following, stretch{max(from, c.subjectStart(target)), to}
	}
	return "", stretch{from, target.start}
}

// subjectStart returns where the words may begin that name a part of a target, such as "el artículo 4 del".
// In Russian, the act's kind, issuer and day stand between those and its number.
func (s *sentence) subjectStart(target stretch) int {
	const subjectBytes, russianBytes = 60, 300
	lead := engine.Tail(s.masked[:target.start], russianBytes)
	if strings.Contains(lead, " от ") {
		return target.start - len(lead) + strings.LastIndexAny(lead, "_;") + 1
	}
	return target.start - subjectBytes
}

// governing returns the relation that the cues before a place give it, and where
// the deciding cue ends. Places must be asked for in order.
func (c *clauses) governing(at int) (_ document.Relation, from int) {
	for ; len(c.before) > 0 && c.before[0].end <= at; c.before = c.before[1:] {
		c.pass(c.before[0])
	}
	// A Chinese cue reaches no further than its clause.
	if passed := len(c.breaks) - len(c.breaks.from(at)); passed > 0 && c.breaks[passed-1].start >= c.from {
		return "", c.breaks[passed-1].start
	}
	return c.relation, c.from
}

func (c *clauses) pass(next cue) {
	switch {
	case next.relation == described:
		c.relation, c.from, c.describing = document.Cites, next.end, true
	case next.relation == ended:
		if c.relation == document.Cites || c.relation == document.BasedOn {
			c.relation, c.from = "", next.end
		}
	case next.relation == resumed:
		isInterrupted := c.describing || c.relation == document.Cites && c.mainRelation != ""
		if isInterrupted && !c.listsExceptions(next) {
			c.relation, c.from, c.describing, c.excepting = c.mainRelation, next.end, false, false
		}
	case !c.describing:
		c.relation, c.from = next.relation, next.end
		c.excepting = c.excepted.within(next.start, next.end)
		if next.relation != document.Cites {
			c.mainRelation = next.relation
		}
	}
}

// listsExceptions reports whether a conjunction only adds to the acts that are spared, as in "salvo la Ley 1/2001 y la Ley 2/2002".
func (c *clauses) listsExceptions(conjunction cue) bool {
	const firstActBytes = len(" de la _")
	sparesActs := c.excepting && strings.Contains(engine.Head(c.masked[c.from:], firstActBytes), "_")
	return sparesActs && c.masked[conjunction.start] != ';'
}

// following returns the relation of the first cue after a place, unless a clause of other matter stands between.
func (c *clauses) following(at int) (_ document.Relation, to int) {
	next := c.after.from(at)
	if len(next) == 0 || c.asides.within(at, next[0].start) {
		return "", at
	}
	if c.breaks.within(at, next[0].start) && isAside(c.masked[at:c.breaks.from(at)[0].start]) {
		return "", at
	}
	return next[0].relation, next[0].end
}

// cues are in the order of their starts.
type cues []cue

func placesOf(text string, phrases ...string) cues {
	found := findPhrases(nil, text, "", phrases)
	slices.SortFunc(found, func(a, b cue) int { return a.start - b.start })
	return found
}

// from returns those that start at a place or later.
func (c cues) from(at int) cues {
	i, _ := slices.BinarySearchFunc(c, at, func(c cue, at int) int { return c.start - at })
	return c[i:]
}

// within reports whether the first one after a place ends by another.
func (c cues) within(from, to int) bool {
	next := c.from(from)
	return len(next) > 0 && next[0].end <= to
}

// cover reports whether a place lies inside one of some stretches that do not overlap.
func (c cues) cover(at int) bool {
	passed := len(c) - len(c.from(at))
	return passed > 0 && at < c[passed-1].end
}

package mention

import (
	"slices"
	"strings"

	"github.com/actalib/acta/document"
)

// sentence is one whose targets are blanked, with the places of all that bears on
// them. One sentence may list thousands, so none of them has it searched again.
type sentence struct {
	masked string
	// before holds the cues that govern what follows them, less those already passed.
	before []cue
	after  cues
	// breaks end Chinese clauses, and asides are the clauses that name no document.
	breaks, asides, partial, excepted, brackets cues

	// The state after the cues passed: the relation in force, that of the main clause, and where the deciding cue ends.
	relation, main document.Relation
	describing     bool
	from           int
}

func (l *language) sentence(masked string, isTitle bool) *sentence {
	before := findPhrases(findPhrases(nil, masked, resumed, l.Resumed), masked, ended, l.Ended)
	if !isTitle {
		before = findPhrases(before, masked, described, l.Described)
	}
	s := &sentence{
		masked: masked, before: l.findCues(before, masked, l.Before), after: l.findCues(nil, masked, l.After),
		breaks: placesOf(masked, "，", "；"), partial: placesOf(masked, l.Partial...), brackets: placesOf(masked, "（", "("),
		excepted: placesOf(masked, l.Excepted...),
	}
	for i := 1; i < len(s.breaks); i++ {
		if start, end := s.breaks[i-1].end, s.breaks[i].start; isAside(masked[start:end]) {
			s.asides = append(s.asides, cue{start: start, end: end})
		}
	}
	return s
}

func isAside(clause string) bool {
	return !strings.Contains(clause, "_") && strings.Trim(clause, "）) ") != ""
}

// relationOf returns what the sentence does to the target between two places, and the
// stretch of words that says so. Targets must be asked for in order.
func (s *sentence) relationOf(start, end int) (document.Relation, cue) {
	relation, from := s.governing(start)
	if relation != "" {
		return relation, cue{start: from, end: start}
	}
	const subjectBytes = 60 // "el artículo 4 del" stands before the target
	if following, to := s.following(end); following != "" {
		return following, cue{start: max(from, start-subjectBytes), end: to}
	}
	return "", cue{start: from, end: start}
}

// governing returns the relation that the cues before a place give it, and where
// the deciding cue ends. Places must be asked for in order.
func (s *sentence) governing(at int) (_ document.Relation, from int) {
	for ; len(s.before) > 0 && s.before[0].end <= at; s.before = s.before[1:] {
		switch c := s.before[0]; {
		case c.relation == described:
			s.relation, s.from, s.describing = document.Cites, c.end, true
		case c.relation == ended:
			if s.relation == document.Cites || s.relation == document.BasedOn {
				s.relation, s.from = "", c.end
			}
		case c.relation == resumed:
			if s.describing || s.relation == document.Cites && s.main != "" {
				s.relation, s.from, s.describing = s.main, c.end, false
			}
		case !s.describing:
			s.relation, s.from = c.relation, c.end
			if c.relation != document.Cites {
				s.main = c.relation
			}
		}
	}
	// A Chinese cue reaches no further than its clause.
	if passed := len(s.breaks) - len(s.breaks.from(at)); passed > 0 && s.breaks[passed-1].start >= s.from {
		return "", s.breaks[passed-1].start
	}
	return s.relation, s.from
}

// following returns the relation of the first cue after a place, unless a clause of other matter stands between.
func (s *sentence) following(at int) (_ document.Relation, to int) {
	next := s.after.from(at)
	if len(next) == 0 || s.asides.within(at, next[0].start) {
		return "", at
	}
	if s.breaks.within(at, next[0].start) && isAside(s.masked[at:s.breaks.from(at)[0].start]) {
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

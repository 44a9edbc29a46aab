// Package pattern has regular expressions for rules that are tried on many texts and match few.
//
// Package regexp starts afresh at each character, which is slow on a long list of words. Here an
// automaton first tells, in one step a character, whether the text has a match at all, and how much of
// it can be skipped. Only then is package regexp asked. Nothing is compiled before it is used.
//
// It is not part of the public API, and any release may change it.
package pattern

import (
	"regexp"
	"sync"
)

// Regexp has those methods of regexp.Regexp that Acta uses, with the same results. It is safe for concurrent use.
type Regexp struct {
	automaton func() *automaton
	compiled  func() *regexp.Regexp
}

// New returns the Regexp of a source in the syntax of package regexp. A faulty source panics on first use.
func New(source string) *Regexp { return From(func() string { return source }) }

// From is New for a source that takes work to put together.
func From(source func() string) *Regexp {
	return &Regexp{
		automaton: sync.OnceValue(func() *automaton { return newAutomaton(source()) }),
		compiled:  sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source()) }),
	}
}

// MatchString reports whether a text has a match.
func (r *Regexp) MatchString(text string) bool {
	answer, _ := r.automaton().search(text)
	return answer == found || answer == unknown && r.compiled().MatchString(text)
}

func (r *Regexp) rulesOut(text string) bool {
	answer, _ := r.automaton().search(text)
	return answer == absent
}

// FindStringSubmatchIndex returns the bounds of the first match and of its groups, or nil.
func (r *Regexp) FindStringSubmatchIndex(text string) []int { return r.findFrom(text, 0) }

// findFrom returns the first match from a place on. Only a pattern that can skip may be given another place than 0.
func (r *Regexp) findFrom(text string, from int) []int {
	automaton := r.automaton()
	answer, earliest := automaton.search(text[from:])
	if answer == absent {
		return nil
	}
	if automaton.canSkip {
		from += earliest
	}
	bounds := r.compiled().FindStringSubmatchIndex(text[from:])
	for i, bound := range bounds {
		if bound >= 0 {
			bounds[i] += from
		}
	}
	return bounds
}

// FindStringIndex returns the bounds of the first match, or nil.
func (r *Regexp) FindStringIndex(text string) []int {
	bounds := r.FindStringSubmatchIndex(text)
	if bounds == nil {
		return nil
	}
	return bounds[:2]
}

// FindString returns the first match, or "".
func (r *Regexp) FindString(text string) string {
	bounds := r.FindStringSubmatchIndex(text)
	if bounds == nil {
		return ""
	}
	return text[bounds[0]:bounds[1]]
}

// FindStringSubmatch returns the first match and its groups, or nil.
func (r *Regexp) FindStringSubmatch(text string) []string {
	return groupsAt(text, r.FindStringSubmatchIndex(text))
}

func groupsAt(text string, bounds []int) []string {
	if bounds == nil {
		return nil
	}
	groups := make([]string, len(bounds)/2)
	for i := range groups {
		if start, end := bounds[2*i], bounds[2*i+1]; start >= 0 {
			groups[i] = text[start:end]
		}
	}
	return groups
}

// FindAllStringSubmatchIndex returns the bounds of up to n matches, or of all for -1, and of their groups.
func (r *Regexp) FindAllStringSubmatchIndex(text string, n int) (matches [][]int) {
	if !r.automaton().canSkip {
		if r.rulesOut(text) {
			return nil
		}
		return r.compiled().FindAllStringSubmatchIndex(text, n)
	}
	for from := 0; len(matches) != n; {
		bounds := r.findFrom(text, from)
		if bounds == nil {
			break
		}
		matches = append(matches, bounds)
		from = bounds[1]
	}
	return matches
}

// FindAllStringIndex is FindAllStringSubmatchIndex without the groups.
func (r *Regexp) FindAllStringIndex(text string, n int) [][]int {
	matches := r.FindAllStringSubmatchIndex(text, n)
	for i, bounds := range matches {
		matches[i] = bounds[:2]
	}
	return matches
}

// FindAllString returns up to n matches, or all for -1.
func (r *Regexp) FindAllString(text string, n int) (matches []string) {
	for _, bounds := range r.FindAllStringSubmatchIndex(text, n) {
		matches = append(matches, text[bounds[0]:bounds[1]])
	}
	return matches
}

// FindAllStringSubmatch is FindAllString with the groups.
func (r *Regexp) FindAllStringSubmatch(text string, n int) (matches [][]string) {
	for _, bounds := range r.FindAllStringSubmatchIndex(text, n) {
		matches = append(matches, groupsAt(text, bounds))
	}
	return matches
}

// ReplaceAllString replaces each match. In the replacement, $1 stands for the first group.
func (r *Regexp) ReplaceAllString(text, replacement string) string {
	if r.rulesOut(text) {
		return text
	}
	return r.compiled().ReplaceAllString(text, replacement)
}

// ReplaceAllStringFunc replaces each match by what a function makes of it.
func (r *Regexp) ReplaceAllStringFunc(text string, replace func(string) string) string {
	if r.rulesOut(text) {
		return text
	}
	return r.compiled().ReplaceAllStringFunc(text, replace)
}

// Regexp returns the plain regular expression, for its other methods.
func (r *Regexp) Regexp() *regexp.Regexp { return r.compiled() }

// Package pattern has regular expressions for rules that are tried on many texts and match few.
//
// Package regexp starts afresh at each character, which is slow on a long list of words. Here an
// automaton first tells, in one step a character, whether the text has a match at all. Only then
// is package regexp asked where. Nothing is compiled before it is used.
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
	answer := r.automaton().search(text)
	return answer == found || answer == unknown && r.compiled().MatchString(text)
}

func (r *Regexp) rulesOut(text string) bool { return r.automaton().search(text) == absent }

// FindString returns the first match, or "".
func (r *Regexp) FindString(text string) string {
	if r.rulesOut(text) {
		return ""
	}
	return r.compiled().FindString(text)
}

// FindStringIndex returns the bounds of the first match, or nil.
func (r *Regexp) FindStringIndex(text string) []int {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindStringIndex(text)
}

// FindStringSubmatch returns the first match and its groups, or nil.
func (r *Regexp) FindStringSubmatch(text string) []string {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindStringSubmatch(text)
}

// FindStringSubmatchIndex returns the bounds of the first match and of its groups, or nil.
func (r *Regexp) FindStringSubmatchIndex(text string) []int {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindStringSubmatchIndex(text)
}

// FindAllString returns up to n matches, or all for -1.
func (r *Regexp) FindAllString(text string, n int) []string {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindAllString(text, n)
}

// FindAllStringIndex is FindAllString for the bounds.
func (r *Regexp) FindAllStringIndex(text string, n int) [][]int {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindAllStringIndex(text, n)
}

// FindAllStringSubmatch is FindAllString with the groups.
func (r *Regexp) FindAllStringSubmatch(text string, n int) [][]string {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindAllStringSubmatch(text, n)
}

// FindAllStringSubmatchIndex is FindAllStringSubmatch for the bounds.
func (r *Regexp) FindAllStringSubmatchIndex(text string, n int) [][]int {
	if r.rulesOut(text) {
		return nil
	}
	return r.compiled().FindAllStringSubmatchIndex(text, n)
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

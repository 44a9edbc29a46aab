// Package diff compares two texts of a document article by article. It pairs
// the articles by their words, so that one that has moved or got another number
// shows as such, and then compares each pair word by word. It has no time limit,
// and always gives the same result.
package diff

import (
	"sort"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law"
)

// Kind is what has become of an article, or of some words.
type Kind string

// The kinds.
const (
	Same    Kind = "same"
	Changed Kind = "changed"
	Added   Kind = "added"
	Removed Kind = "removed"
)

// Edit tells what has become of one article, or of one paragraph outside any.
type Edit struct {
	Kind Kind `json:"kind"`
	// From and To are the article's labels in the earlier text and in the later.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Renumbered is set when it has another number, and Moved when it has left its place among the others.
	Renumbered bool `json:"renumbered,omitempty"`
	Moved      bool `json:"moved,omitempty"`
	// Parts are its words, without the label.
	Parts []Stretch `json:"parts"`
}

// Stretch is a stretch of words that is Same, Added or Removed.
type Stretch struct {
	Kind Kind   `json:"kind"`
	Text string `json:"text"`
}

// unit is an article, or a line outside any.
type unit struct{ id, label, text string }

// Documents compares two documents, their titles and labelled values included.
// The changes are in the later one's order, with what was removed where it stood.
func Documents(before, after *document.Document) []Edit {
	return compare(unitsOf(before), unitsOf(after))
}

func unitsOf(d *document.Document) []unit {
	units := lineUnits(strings.Join(strings.Fields(strings.Join([]string{d.Title, d.Number, d.Issuer, d.Issued, d.Date}, " ")), " "))
	for _, a := range d.Attributes {
		units = append(units, lineUnits(a.Name+": "+a.Value)...)
	}
	articles := law.Articles(d)
	texts := []string{d.Text}
	for _, attachment := range d.Attachments {
		texts = append(texts, attachment.Text)
	}
	for n, text := range texts {
		done := 0
		for ; len(articles) > 0 && articles[0].Attachment == n; articles = articles[1:] {
			a := articles[0]
			units = append(units, lineUnits(text[done:a.Start])...)
			body := strings.TrimLeft(text[a.Start+len(a.Label):a.End], ". \u3000\n")
			units = append(units, unit{a.Provision, a.Label, body})
			done = a.End
		}
		units = append(units, lineUnits(text[done:])...)
		if n > 0 && d.Attachments[n-1].SHA256 != "" {
			units = append(units, unit{text: d.Attachments[n-1].Name + " SHA-256 " + d.Attachments[n-1].SHA256})
		}
	}
	return units
}

// maxPairBytes bounds what is compared word by word, whose cost grows with the square of the size.
const maxPairBytes = 6000

// lineUnits cuts a text into its lines, and a very long line into sentences.
func lineUnits(text string) []unit {
	var units []unit
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		for isLong := len(line) > maxPairBytes; line != ""; {
			end := len(line)
			if isLong {
				end = sentenceLength(line)
			}
			units = append(units, unit{text: line[:end]})
			line = line[end:]
		}
	}
	return units
}

func sentenceLength(text string) int {
	for i, r := range text {
		if r == '。' || r == '.' && strings.HasPrefix(text[i:], ". ") {
			return i + len(string(r))
		}
		if i > maxPairBytes/2 {
			return i
		}
	}
	return len(text)
}

func compare(before, after []unit) []Edit {
	partners := pair(before, after)
	inPlace := longestRising(partners)
	paired := make([]bool, len(before))
	for _, i := range partners {
		if i >= 0 {
			paired[i] = true
		}
	}
	var changes []Edit
	next := 0
	addRemoved := func(upTo int) {
		for ; next < upTo; next++ {
			if !paired[next] {
				changes = append(changes, Edit{Kind: Removed, From: before[next].label, Parts: []Stretch{{Removed, before[next].text}}})
			}
		}
	}
	for j, i := range partners {
		if i < 0 {
			for next < len(before) && !paired[next] { // what a new text replaces stands before it
				addRemoved(next + 1)
			}
			changes = append(changes, Edit{Kind: Added, To: after[j].label, Parts: []Stretch{{Added, after[j].text}}})
			continue
		}
		if inPlace[j] {
			addRemoved(i + 1)
		}
		changes = append(changes, changeOf(before[i], after[j], !inPlace[j]))
	}
	addRemoved(len(before))
	return changes
}

func changeOf(before, after unit, moved bool) Edit {
	c := Edit{Kind: Same, From: before.label, To: after.label, Renumbered: before.id != after.id, Moved: moved}
	switch {
	case withoutSpaces(before.text) == withoutSpaces(after.text):
		c.Parts = []Stretch{{Same, after.text}}
		return c
	case max(len(before.text), len(after.text)) <= maxPairBytes:
		c.Parts = words(before.text, after.text)
	default:
		for _, line := range compare(lineUnits(before.text), lineUnits(after.text)) {
			c.Parts = append(append(c.Parts, line.Parts...), Stretch{Same, "\n"})
		}
	}
	c.Kind = Changed
	return c
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// longestRising marks the most partners that are in order. The others have moved.
func longestRising(partners []int) []bool {
	var ends []int // ends[n] is where the best run of n+1 partners ends
	previous := make([]int, len(partners))
	for j, i := range partners {
		if i < 0 {
			continue
		}
		n := sort.Search(len(ends), func(n int) bool { return partners[ends[n]] > i })
		previous[j] = -1
		if n > 0 {
			previous[j] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, j)
		}
		ends[n] = j
	}
	marked := make([]bool, len(partners))
	if len(ends) > 0 {
		for j := ends[len(ends)-1]; j >= 0; j = previous[j] {
			marked[j] = true
		}
	}
	return marked
}

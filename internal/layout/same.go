package layout

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/rules/learn"
)

// sameValues reports whether two readings of a field say the same, in any spelling.
func sameValues(a, b []string) bool { return learn.Same(a, b) || learn.Same(days(a), days(b)) }

// OnlyRedesigned reports whether two readings of a page have different layouts and say the same.
func OnlyRedesigned(then, now *extraction.Result) bool {
	if !haveValuesMoved(then, now) && !haveOtherClasses(then, now) {
		return false
	}
	hasSameText := isOn(then, now) && isOn(now, then)
	hasSameFields := maps.EqualFunc(withoutText(then.Fields), withoutText(now.Fields), sameValues)
	isContradicted := func(name string) bool { return name != "text" && contradict(then, now, name) }
	return hasSameText && hasSameFields && !slices.ContainsFunc(extraction.Watched, isContradicted)
}

// haveValuesMoved leaves out the text, since an edit alone can change which element holds all of it.
func haveValuesMoved(then, now *extraction.Result) bool {
	for name, mark := range then.Marks {
		other, has := now.Marks[name]
		if name != "text" && has && other.Place != mark.Place {
			return true
		}
	}
	return false
}

// contradict reports whether two readings are both sure of a key, with different values.
func contradict(a, b *extraction.Result, name string) bool {
	return sureKeyOf(a, name) != nil && sureKeyOf(b, name) != nil && !sameValues(keyOf(a, name), keyOf(b, name))
}

func withoutText(fields map[string][]string) map[string][]string {
	fields = maps.Clone(fields)
	delete(fields, "text")
	return fields
}

// haveOtherClasses reports whether two pages share less than half of their class names.
func haveOtherClasses(a, b *extraction.Result) bool {
	const fewestClasses = 5
	if a.Tree() == nil || b.Tree() == nil {
		return false
	}
	inA, inB := classesOf(a.Tree()), classesOf(b.Tree())
	shared := 0
	for class := range inA {
		if inB[class] {
			shared++
		}
	}
	all := len(inA) + len(inB) - shared
	return all >= fewestClasses && 2*shared < all
}

func classesOf(tree *rules.Page) map[string]bool {
	classes := map[string]bool{}
	for i := range tree.Elements {
		classes[tree.Elements[i].Class] = true
	}
	return classes
}

// keptOf returns how many bytes of a reading's text are in lines that the other's text has too.
func keptOf(r, other *extraction.Result) (kept int) {
	text := engine.Fold(other.Text)
	for line := range strings.Lines(r.Text) {
		if strings.Contains(text, engine.Fold(line)) {
			kept += len(line)
		}
	}
	return kept
}

// isOn reports whether each sentence and figure of a reading's text is on the other's page. Then the
// texts differ only by labels and captions, and by where the main content was taken to end.
func isOn(r, other *extraction.Result) bool {
	whole := other.Text
	if tree := other.Tree(); tree != nil {
		whole += "\n" + tree.Text
	}
	whole = engine.Fold(whole)
	for line := range strings.Lines(r.Text) {
		if !strings.Contains(whole, engine.Fold(substanceOf(line))) {
			return false
		}
	}
	return true
}

// substanceOf returns what a line says besides its label, or "" if it is a mere caption.
func substanceOf(line string) string {
	const longestCaption, longestLabel = 60, 30
	line = strings.TrimSpace(line)
	colon := strings.IndexAny(line, ":：")
	hasLabel := colon > 0 && engine.Size(line[:colon]) <= longestLabel && !strings.ContainsFunc(line[:colon], unicode.IsDigit)
	if hasLabel {
		return line[colon:]
	}
	last, _ := utf8.DecodeLastRuneInString(line)
	isSentence := engine.Size(line) > longestCaption || strings.ContainsRune(".。!！?？", last)
	if isSentence || strings.ContainsFunc(line, unicode.IsDigit) {
		return line
	}
	return ""
}

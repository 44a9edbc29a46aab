package layout

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules/learn"
)

// sameValues reports whether two readings of a field say the same, in any spelling.
func sameValues(a, b []string) bool { return learn.Same(a, b) || learn.Same(days(a), days(b)) }

// OnlyRedesigned reports whether two readings of a page have different layouts and say the same.
func OnlyRedesigned(then, now *extraction.Result) bool {
	moved := false
	for name, mark := range then.Marks {
		// An edit alone can change which element holds all of the text.
		other, has := now.Marks[name]
		moved = moved || name != "text" && has && other.Place != mark.Place
	}
	return (moved || haveOtherClasses(then, now)) && isOn(then, now) && isOn(now, then) && maps.EqualFunc(withoutText(then.Fields), withoutText(now.Fields), sameValues) &&
		!slices.ContainsFunc(extraction.Watched, func(name string) bool { return name != "text" && contradict(then, now, name) })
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
	const inA, inB = 1, 2
	classes := map[string]int{}
	for bit, r := range map[int]*extraction.Result{inA: a, inB: b} {
		tree := r.Tree()
		if tree == nil {
			return false
		}
		for i := range tree.Elements {
			classes[tree.Elements[i].Class] |= bit
		}
	}
	shared := 0
	for _, bits := range classes {
		if bits == inA|inB {
			shared++
		}
	}
	return len(classes) > 4 && 2*shared < len(classes)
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
	const longestCaption = 60
	whole := other.Text
	if tree := other.Tree(); tree != nil {
		whole += "\n" + tree.Text
	}
	whole = engine.Fold(whole)
	for line := range strings.Lines(r.Text) {
		line = strings.TrimSpace(line)
		last, _ := utf8.DecodeLastRuneInString(line)
		isSentence := engine.Size(line) > longestCaption || strings.ContainsRune(".。!！?？", last)
		said := line
		if colon := strings.IndexAny(line, ":："); colon >= 0 && engine.Size(line[:colon]) <= longestCaption/2 && !strings.ContainsFunc(line[:colon], unicode.IsDigit) {
			said = line[colon:]
		}
		if (isSentence || said != line || strings.ContainsFunc(said, unicode.IsDigit)) && !strings.Contains(whole, engine.Fold(said)) {
			return false
		}
	}
	return true
}

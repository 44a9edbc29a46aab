package repair

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/extract/lexicon"
	"github.com/actalib/acta/extract/rules/learn"
)

// SameValues reports whether two readings of a field say the same, in any spelling.
func SameValues(a, b []string) bool { return learn.Same(a, b) || learn.Same(days(a), days(b)) }

// OnlyRedesigned reports whether two readings of a page have different layouts and say the same.
func OnlyRedesigned(then, now *extract.Result) bool {
	moved := false
	for name, mark := range then.Marks {
		// An edit alone can change which element holds all of the text.
		other, has := now.Marks[name]
		moved = moved || name != "text" && has && other.Place != mark.Place
	}
	return (moved || haveOtherClasses(then, now)) && SameText(then, now) && maps.EqualFunc(withoutText(then.Fields), withoutText(now.Fields), SameValues) &&
		!slices.ContainsFunc(extract.Watched, func(name string) bool { return name != "text" && contradict(then, now, name) })
}

// contradict reports whether two readings both have a key, with different values.
func contradict(a, b *extract.Result, name string) bool {
	return keyOf(a, name) != nil && keyOf(b, name) != nil && !SameValues(keyOf(a, name), keyOf(b, name))
}

func withoutText(fields map[string][]string) map[string][]string {
	fields = maps.Clone(fields)
	delete(fields, "text")
	return fields
}

// haveOtherClasses reports whether two pages share less than half of their class names.
func haveOtherClasses(a, b *extract.Result) bool {
	const inA, inB = 1, 2
	classes := map[string]int{}
	for bit, r := range map[int]*extract.Result{inA: a, inB: b} {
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

// SameText reports whether two readings' texts differ only by where the main content was
// taken to end, and by labels and captions: each sentence and figure of one is on the other's page.
func SameText(a, b *extract.Result) bool { return isOn(a, b) && isOn(b, a) }

func isOn(r, other *extract.Result) bool {
	const longestCaption = 60
	whole := other.Text
	if tree := other.Tree(); tree != nil {
		whole += "\n" + tree.Text
	}
	whole, own, kept := lexicon.Fold(whole), lexicon.Fold(other.Text), 0
	for line := range strings.Lines(r.Text) {
		folded := lexicon.Fold(line)
		if strings.Contains(own, folded) {
			kept += len(line)
			continue
		}
		line = strings.TrimSpace(line)
		if last, _ := utf8.DecodeLastRuneInString(line); lexicon.Size(line) > longestCaption || strings.ContainsRune(".。!！?？", last) {
			if !strings.Contains(whole, folded) {
				return false
			}
			continue
		}
		value := line[strings.LastIndexAny(line, ":：")+1:]
		if (value != line || strings.ContainsFunc(value, unicode.IsDigit)) && !strings.Contains(whole, lexicon.Fold(value)) {
			return false
		}
	}
	return 2*kept >= len(r.Text)
}

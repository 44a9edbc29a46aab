package harvest

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/reader"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/refine"
	"github.com/actalib/acta/internal/standin"
)

// This file tells a counter in unknown words from an edit of a figure.

// onlyCountersDiffer is asked of two readings that differ only in figures. A counter moves on at the next request, or has grown on the site's other pages too.
func (v *visit) onlyCountersDiffer(ctx context.Context, earlier, later *document.Document) bool {
	if label := grownCount(earlier, later).label; label != "" {
		key := wordingKey{v.run.ID, ident.KeyOf(label)}
		if onceInRun(v.tallies, key, func() bool { return v.isTally(ctx, label) }) {
			return true
		}
	}
	latest, err := v.readAgain(ctx, v.task.Request, v.capture)
	if err != nil {
		return false
	}
	figures, _ := refine.ChangedFigures(earlier, later)
	return movedAgain(figures, later, latest)
}

// movedAgain reports whether all of some figures differ between a reading and the next.
func movedAgain(figures []int, reading, next *document.Document) bool {
	moving, _ := refine.ChangedFigures(reading, next)
	return !slices.ContainsFunc(figures, func(figure int) bool { return !slices.Contains(moving, figure) })
}

// readAgain asks for a capture's page once more, reads it with the same parts, and keeps nothing of the answer.
func (v *visit) readAgain(ctx context.Context, request raw.Request, capture *reader.Capture) (*document.Document, error) {
	response, err := v.client.Do(ctx, request, nil, v.policy)
	if err != nil {
		return nil, err
	}
	reading, err := v.Reader.Read(ctx, &reader.Capture{Main: response, Listed: capture.Listed, Parts: maps.Clone(capture.Parts)}, nil)
	if err != nil {
		return nil, err
	}
	return &reading.Document, nil
}

// longestCount is that of a line with a count and its label, by engine.Size.
const longestCount = 50

// amount is a line that ends in a sum, a share, a fraction, a day or a time.
var amount = pattern.New(`[\p{Sc}%元]|\d[.,:/-]\d+\D*$|(?i:eur|руб|usd)`)

// count is a figure with the words around it.
type count struct {
	label string
	value int
}

// grownCount returns the one figure in which two readings differ, if that is a whole number that has grown
// and stands apart from the text: alone as a labelled value, or in a short first or last line that is no sentence. Otherwise it has no label.
func grownCount(earlier, later *document.Document) count {
	if figures, _ := refine.ChangedFigures(earlier, later); len(figures) != 1 {
		return count{}
	}
	before, after := countLines(earlier), countLines(later)
	for i := range min(len(before), len(after)) {
		was, is := number.FindAllString(before[i], -1), number.FindAllString(after[i], -1)
		if len(was) == 0 || len(was) != len(is) {
			continue
		}
		// A date may come before it.
		from, _ := strconv.Atoi(was[len(was)-1]) // an overlong number counts nothing
		to, _ := strconv.Atoi(is[len(is)-1])
		if to > from && !amount.MatchString(after[i]) {
			return count{number.ReplaceAllString(after[i], "0"), to}
		}
	}
	return count{}
}

// countLines returns the places where a page may show a count.
func countLines(d *document.Document) (lines []string) {
	first, _, _ := strings.Cut(d.Text, "\n")
	for _, line := range []string{first, d.Text[strings.LastIndexByte(d.Text, '\n')+1:]} {
		if engine.Size(line) > longestCount || strings.HasSuffix(line, ".") || strings.HasSuffix(line, "。") {
			line = ""
		}
		lines = append(lines, line)
	}
	for _, attribute := range d.Attributes {
		if attribute.Key == "" && strings.Trim(attribute.Value, "0123456789") == "" {
			lines = append(lines, attribute.Name+" "+attribute.Value)
		}
	}
	return lines
}

// tallyPages is how many other documents are asked for.
const tallyPages = 5

// isTally reports whether the count with a label has grown on several other documents, and stood still on one at most.
// Each page has its own number of visits, so one new figure on all of them is an edit.
func (v *visit) isTally(ctx context.Context, label string) bool {
	others, err := v.Store.LatestRecords(ctx, v.Source.ID, tallyPages+1)
	if v.blame(err) != nil {
		return false
	}
	values, still := map[int]bool{}, 0
	for _, other := range others {
		if other.Doc.URL == v.task.Key {
			continue
		}
		grown := v.grownCountOf(ctx, &other)
		if grown.label == label {
			values[grown.value] = true
			continue
		}
		still++
		if still > 1 {
			return false
		}
	}
	return len(values) >= standin.Many
}

// grownCountOf is grownCount for a stored document and its page of today.
func (v *visit) grownCountOf(ctx context.Context, stored *record.Record) count {
	capture, err := v.Capture(ctx, stored.Origin)
	if v.blame(err) != nil {
		return count{}
	}
	earlier, err := v.Reader.Read(ctx, capture, nil)
	if err != nil {
		return count{}
	}
	later, err := v.readAgain(ctx, raw.Request{URL: stored.Doc.URL}, capture)
	if err != nil {
		return count{}
	}
	return grownCount(&earlier.Document, later)
}

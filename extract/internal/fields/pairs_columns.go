package fields

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

// readTwoBoxes reads a box that holds only names, and the next one that holds as many
// values. They may be two columns side by side, or a grid's heading above its one row.
func (r *pairReader) readTwoBoxes(i int) (end int, ok bool) {
	const maxLines = 30
	names := r.Outer(i)
	for names.Blocks() == 1 && names.Parent != 0 {
		names = &r.Elements[names.Parent]
	}
	parent := &r.Elements[names.Parent]
	if names.FirstBlock != i || names.Blocks() < 2 || names.Blocks() > maxLines || names.End >= parent.End {
		return 0, false
	}
	values := &r.Elements[names.End]
	areAlone := parent.FirstBlock == i && parent.EndBlock == values.EndBlock
	if !areAlone || values.FirstBlock != names.EndBlock || values.Blocks() != names.Blocks() {
		return 0, false
	}
	if !r.namesLines(r.Blocks[i:names.EndBlock], r.Blocks[values.FirstBlock:values.EndBlock]) {
		return 0, false
	}
	for line := range names.Blocks() {
		r.add(r.Blocks[i+line].Text, r.Blocks[values.FirstBlock+line].Text, i, values.EndBlock, true)
	}
	return values.EndBlock, true
}

// namesLines reports whether some lines are all labels, or are words where most of their values are figures.
func (r *pairReader) namesLines(names, values []page.Block) bool {
	const fewestUnlabelled = 3
	isNoName := func(b page.Block) bool {
		return b.Size > maxLabelSize || b.Linked > 0 || b.Heading > 0 || !isName(b.Text)
	}
	isNoValue := func(b page.Block) bool { return lexicon.EndsInColon(b.Text) || r.startsPair(&b) }
	if slices.ContainsFunc(names, isNoName) || slices.ContainsFunc(values, isNoValue) {
		return false
	}
	labels, figures := 0, 0
	for i := range names {
		if r.isLabel(&names[i]) || names[i].IsBold() && !values[i].IsBold() {
			labels++
		}
		if lexicon.HasDigit(names[i].Text) {
			figures -= len(names) // it may be a value itself
		} else if lexicon.HasDigit(values[i].Text) {
			figures++
		}
	}
	return labels == len(names) || len(names) >= fewestUnlabelled && figures*2 > len(names)
}

// guessCaption reads a box that holds only a figure and then, in an element of its own, its name.
func (r *pairReader) guessCaption(i, limit int) (Pair, bool) {
	const longestFigure, maxWords = 16, 4
	b := &r.Blocks[i]
	first := r.Runs[b.FirstRun]
	figure := r.TextOfRun(first)
	if figure == "" || !lexicon.IsDigit(figure[0]) || len(figure) > longestFigure || b.FirstRun+1 == len(r.Runs) {
		return Pair{}, false
	}
	second := r.Runs[b.FirstRun+1]
	box := &r.Elements[r.Common(first.Element, second.Element)]
	end := max(box.EndBlock, i+1)
	last := &r.Blocks[end-1]
	holdsBoth := box.FirstBlock == i && end <= limit && last.EndRun == b.FirstRun+2
	caption := strings.TrimSpace(r.TextOfRun(second))
	isCaption := isName(caption) && !lexicon.HasDigit(caption) && strings.Count(caption, " ") < maxWords
	isEntry := last.Linked > 0 || len(fullDates(figure)) > 0 || strings.Contains(figure, ":") || isOrdinal(figure)
	if !holdsBoth || !isCaption || isEntry || r.styleOf(first.Element) == r.styleOf(second.Element) {
		return Pair{}, false
	}
	return guess(caption, figure, i, end), true
}

// isOrdinal reports whether a figure may only number a step, a day or a year.
func isOrdinal(figure string) bool {
	const digitsOfDay = 2
	figure = strings.TrimRight(figure, ".) ")
	return len(figure) <= digitsOfDay || len(figure) == len("2024") && closingYear.MatchString(figure)
}

package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// gutterWidth is the narrowest gap between columns, in line heights.
const gutterWidth = 0.9

// IsGutter reports whether the gap between two pieces of one row is too wide for a space.
func IsGutter(left, right Line) bool {
	return left.sharesRow(right) && right.Left-left.Right > gutterWidth*right.height()
}

// fewestRows is how many rows must have text on both sides of a gutter.
const fewestRows = 3

// byColumns reorders runs that were drawn row by row across columns of prose.
// A table's rows stay as they are.
func byColumns(runs []Line) []Line {
	gutter, found := findGutter(runs)
	if !found {
		return runs
	}
	ordered := make([]Line, 0, len(runs))
	for len(runs) > 0 {
		end := stretchEnd(runs, gutter)
		var left, right []Line
		for _, run := range runs[:end] {
			if run.Right <= gutter {
				left = append(left, run)
			} else {
				right = append(right, run)
			}
		}
		if rowsAcross(runs[:end], gutter) >= fewestRows && isProse(left) && isProse(byColumns(right)) {
			ordered = slices.Concat(ordered, left, byColumns(right))
		} else {
			ordered = append(ordered, runs[:end]...)
		}
		runs = runs[end:]
	}
	return ordered
}

// findGutter returns the leftmost place at which nearly the most rows have a wide gap.
func findGutter(runs []Line) (gutter float64, found bool) {
	const maxCandidates = 60
	var candidates []float64
	for i := 1; i < len(runs) && len(candidates) < maxCandidates; i++ {
		if IsGutter(runs[i-1], runs[i]) {
			candidates = append(candidates, runs[i].Left-runs[i].height()/4)
		}
	}
	slices.Sort(candidates)
	most := fewestRows - 1
	for _, x := range slices.Compact(candidates) {
		rows := rowsAcross(runs, x)
		if rows > most+most/4 {
			most, gutter, found = rows, x, true
		}
	}
	return gutter, found
}

// rowsAcross counts the rows that are drawn across a gap at x.
func rowsAcross(runs []Line, x float64) (rows int) {
	for i := 1; i < len(runs); i++ {
		left, right := runs[i-1], runs[i]
		if left.Right <= x && x <= right.Left && IsGutter(left, right) {
			rows++
		}
	}
	return rows
}

// stretchEnd returns where the columns that start with the first run end: at a line across the gutter, or at a blank band.
func stretchEnd(runs []Line, gutter float64) int {
	const blankBand = 2.5 // line heights
	for i, run := range runs {
		crosses := run.Left < gutter && gutter < run.Right
		followsBand := i > 0 && run.Top-runs[i-1].Bottom > blankBand*run.height()
		if crosses || followsBand {
			return max(i, 1)
		}
	}
	return len(runs)
}

// isProse tells the lines of a column of text from a table's cells: most are long, and they make sentences.
func isProse(runs []Line) bool {
	const narrowestColumn = 9 // ems
	lines := mergeRuns(runs)
	long, flowing := 0, 0
	hasSentence := false
	for _, line := range lines {
		text := strings.TrimSpace(line.Text)
		isDense := line.width() < 1.6*Ems(text)*line.height()
		if Ems(text) >= narrowestColumn && isDense && !isFigures(text) {
			long++
		}
		if first, _ := utf8.DecodeRuneInString(text); unicode.IsLower(first) {
			flowing++
		}
		hasSentence = hasSentence || strings.HasSuffix(text, ".") && !isUpperCase(text) || strings.ContainsAny(text, "。，")
	}
	return long*10 >= len(lines)*7 && (flowing*3 >= len(lines) || hasSentence)
}

func isUpperCase(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }

package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/actalib/acta/internal/app"
)

// matrixView has a row for each question, with a cell for each place.
type matrixView []matrixRow

type matrixRow struct {
	// Number counts from 1.
	Number   int
	Question string
	Cells    []matrixCell
	HasBars  bool
}

type matrixCell struct {
	// Answer is nil when the place has no such rule.
	Answer *app.Answer
	// Figure is the first of its amounts in the row's commonest unit. From and Width draw it on a scale of 100.
	Figure      *app.Figure
	From, Width float64
}

// leastBarWidth keeps a single value in sight.
const leastBarWidth = 1.5

func matrixOf(c *app.Comparison) matrixView {
	var matrix matrixView
	for i := range c.Questions {
		matrix = append(matrix, rowOf(c, i))
	}
	return matrix
}

func rowOf(c *app.Comparison, question int) matrixRow {
	row := matrixRow{Number: question + 1, Question: c.Questions[question]}
	var figures []app.Figure
	for _, name := range c.Columns {
		answer := c.Region(name).AnswerTo(row.Question)
		row.Cells = append(row.Cells, matrixCell{Answer: answer})
		if answer != nil {
			figures = append(figures, answer.Amounts...)
		}
	}
	unit, scale := commonestUnit(figures), 0.0
	for i := range row.Cells {
		cell := &row.Cells[i]
		if cell.Answer == nil {
			continue
		}
		at := slices.IndexFunc(cell.Answer.Amounts, func(f app.Figure) bool { return string(f.Unit) == unit })
		if at >= 0 {
			cell.Figure = &cell.Answer.Amounts[at]
			scale = max(scale, cell.top())
		}
	}
	row.HasBars = scale > 0
	for i := range row.Cells {
		cell := &row.Cells[i]
		if cell.Figure == nil || !row.HasBars {
			continue
		}
		if cell.Figure.Min != nil {
			cell.From = min(100**cell.Figure.Min/scale, 100-leastBarWidth)
		}
		cell.Width = max(100*cell.top()/scale-cell.From, leastBarWidth)
	}
	return row
}

// commonestUnit prefers money and the like to time, which mostly says how soon a fault must be mended.
func commonestUnit(figures []app.Figure) string {
	const timeShare = 0.4
	votes, commonest := map[string]float64{}, ""
	for _, f := range figures {
		unit := string(f.Unit)
		switch {
		case f.Min == nil && f.Max == nil:
		case f.Unit.IsTime():
			votes[unit] += timeShare
		default:
			votes[unit]++
		}
		if votes[unit] > votes[commonest] {
			commonest = unit
		}
	}
	return commonest
}

// top returns the highest value that the cell's figure names, or 0.
func (c matrixCell) top() float64 {
	if c.Figure == nil {
		return 0
	}
	return *cmp.Or(c.Figure.Max, c.Figure.Min)
}

// sortColumns puts the places in the order of their figures in one row, the highest first. Any other text leaves them as they are.
func sortColumns(c *app.Comparison, rowNumber string) {
	number, _ := strconv.Atoi(rowNumber)
	if number < 1 || number > len(c.Questions) {
		return
	}
	tops := map[string]float64{}
	for i, cell := range rowOf(c, number-1).Cells {
		tops[c.Columns[i]] = cell.top()
	}
	slices.SortStableFunc(c.Columns, func(a, b string) int { return cmp.Compare(tops[b], tops[a]) })
}

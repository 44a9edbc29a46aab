package compare

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/search"
)

// Briefing is a comparison to hand in.
type Briefing struct {
	*Comparison
	Filters []search.Filter
	// Date is the day on which it was made.
	Date string
}

var notInNames = pattern.New(`[^\pL\pN]+`)

// FileName returns a name that tells the briefing's topic and date.
func (b Briefing) FileName(extension string) string {
	const longestTopic = 40
	topic := []rune(notInNames.ReplaceAllString(b.Topic, "-"))
	return strings.TrimLeft(strings.Trim(string(topic[:min(len(topic), longestTopic)]), "-")+"-comparison-", "-") + b.Date + extension
}

// Labels gives the words for a key in the reader's language.
type Labels func(key string) string

// sheet is a table with a row of headings. Its cells are texts and numbers.
type sheet struct {
	name string
	rows [][]any
	// widths are those of the first columns, and the last stands for the rest.
	widths []float64
}

// WriteXLSX writes the briefing as a workbook. Text goes in as text, never as a formula.
func (b Briefing) WriteXLSX(out io.Writer, label Labels) error {
	sheets := []sheet{b.overviewSheet(label), b.clausesSheet(label), b.aboutSheet(label)}
	if len(b.Questions) > 0 {
		sheets = []sheet{b.matrixSheet(label), b.answersSheet(label), b.overviewSheet(label), b.aboutSheet(label)}
	}
	book := excelize.NewFile()
	defer book.Close()
	for _, s := range sheets {
		if err := s.addTo(book); err != nil {
			return err
		}
	}
	if err := book.DeleteSheet("Sheet1"); err != nil {
		return err
	}
	return book.Write(out)
}

func (b Briefing) aboutSheet(label Labels) sheet {
	rows := [][]any{{label("topic"), b.Topic}, {label("made_on"), b.Date}, {label("compare_by"), label("by_" + string(b.By))}}
	for _, filter := range b.Filters {
		rows = append(rows, []any{label(filter.Name), filter.Value})
	}
	if len(b.Pioneers.Regions) > 0 {
		rows = append(rows, []any{label("adopted_first"), strings.Join(b.Pioneers.Regions, ", ") + " (" + b.Pioneers.Date + ")"})
	}
	if b.Pioneers.Undated > 0 {
		rows = append(rows, []any{label("undated_acts"), b.Pioneers.Undated})
	}
	return sheet{label("about"), rows, []float64{30, 60}}
}

func (b Briefing) matrixSheet(label Labels) sheet {
	rows := [][]any{{b.Topic + " · " + b.Date}}
	for _, name := range b.Columns {
		rows[0] = append(rows[0], name)
	}
	for _, question := range b.Questions {
		row := []any{question}
		for _, name := range b.Columns {
			answer := b.Region(name).AnswerTo(question)
			if answer == nil {
				row = append(row, label("no_rule"))
				continue
			}
			cell := answer.Text + "\n" + answer.Citation
			if other := answer.RefersTo; other != nil {
				cell += "\n\n→ " + other.Text + "\n" + other.Citation
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return sheet{label("matrix"), rows, []float64{30, 50}}
}

// answersSheet has a row for each amount of each cell, with numbers that can be sorted.
func (b Briefing) answersSheet(label Labels) sheet {
	rows := [][]any{{label("question"), label("region"), label("citation"), "URL", label("status"), label("amounts"), label("least"), label("most"), label("unit")}}
	number := func(value *float64) any {
		if value == nil {
			return nil
		}
		return *value
	}
	for _, question := range b.Questions {
		for _, name := range b.Columns {
			answer := b.Region(name).AnswerTo(question)
			if answer == nil {
				rows = append(rows, []any{question, name, label("no_rule")})
				continue
			}
			cited := []any{question, name, answer.Citation, answer.URL, label(string(answer.Status))}
			for _, amount := range answer.Amounts {
				rows = append(rows, append(slices.Clip(cited), amount.Text, number(amount.Min), number(amount.Max), string(amount.Unit)))
			}
			if len(answer.Amounts) == 0 {
				rows = append(rows, cited)
			}
		}
	}
	return sheet{label("citations"), rows, []float64{30, 12, 50, 30, 12, 26, 12}}
}

func (b Briefing) overviewSheet(label Labels) sheet {
	rows := [][]any{{label("region"), label("total"), label("first_published"), label("title"), "URL"}}
	for _, year := range b.Years {
		rows[0] = append(rows[0], year)
	}
	if b.HasUndated() {
		rows[0] = append(rows[0], label("undated"))
	}
	rows[0] = append(rows[0], label("first_titled"), label("title"), "URL")
	for _, region := range b.Regions {
		row := []any{region.Name, region.Total, region.First.Date, region.First.Title, region.First.URL}
		for _, n := range region.ByYear {
			row = append(row, n)
		}
		if b.HasUndated() {
			row = append(row, region.Undated)
		}
		rows = append(rows, append(row, region.FirstTitled.Date, region.FirstTitled.Title, region.FirstTitled.URL))
	}
	for _, name := range b.Silent {
		rows = append(rows, []any{name, 0})
	}
	if b.Unplaced > 0 {
		rows = append(rows, []any{label("unplaced"), b.Unplaced})
	}
	return sheet{label("by_region_and_year"), rows, []float64{18, 18, 18, 70, 18, 10}}
}

func (b Briefing) clausesSheet(label Labels) sheet {
	rows := [][]any{{label("region"), label("amounts"), label("deadlines"), label("clause"), label("title"), label("date"), "URL", label("status")}}
	for _, column := range b.Chosen {
		for _, clause := range column.Clauses {
			rows = append(rows, []any{
				column.Region, strings.Join(clause.Texts(amountPart), "; "), strings.Join(clause.Texts(deadlinePart), "; "), clause.Text(),
				clause.Title, clause.Date, clause.URL, label(string(clause.Status)),
			})
		}
	}
	return sheet{label("clauses"), rows, []float64{18, 18, 18, 70, 18}}
}

func (s sheet) addTo(book *excelize.File) error {
	if _, err := book.NewSheet(s.name); err != nil {
		return err
	}
	wrapping := &excelize.Alignment{WrapText: true, Vertical: "top"}
	bold, boldErr := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}, Alignment: wrapping})
	wrapped, wrappedErr := book.NewStyle(&excelize.Style{Alignment: wrapping})
	faults := []error{boldErr, wrappedErr}
	for i := range s.rows[0] {
		column, err := excelize.ColumnNumberToName(i + 1)
		width := s.widths[min(i, len(s.widths)-1)]
		faults = append(faults, err, book.SetColWidth(s.name, column, column, width), book.SetColStyle(s.name, column, wrapped))
	}
	faults = append(faults, book.SetRowStyle(s.name, 1, 1, bold))
	for i := range s.rows {
		faults = append(faults, book.SetSheetRow(s.name, fmt.Sprint("A", i+1), &s.rows[i]))
	}
	return errors.Join(faults...)
}

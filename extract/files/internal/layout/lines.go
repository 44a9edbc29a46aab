// Package layout turns text that is placed on pages back into paragraphs: it
// puts lines in reading order, drops what repeats in the margins, and joins
// lines that a paragraph's width broke.
package layout

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Line is text on one baseline. Y grows downwards, in any unit.
type Line struct {
	Text                     string
	Left, Right, Top, Bottom float64
}

func (l Line) height() float64 { return l.Bottom - l.Top }
func (l Line) width() float64  { return l.Right - l.Left }

func (l Line) sharesColumn(m Line) bool { return l.Left < m.Right && m.Left < l.Right }

func (l Line) sharesRow(m Line) bool {
	return min(l.Bottom, m.Bottom)-max(l.Top, m.Top) > min(l.height(), m.height())/2
}

func (l Line) grownTo(m Line) Line {
	return Line{l.Text, min(l.Left, m.Left), max(l.Right, m.Right), min(l.Top, m.Top), max(l.Bottom, m.Bottom)}
}

// Page holds lines in the order that they were drawn.
type Page struct {
	Lines []Line
	// Scanned is text read from the page's picture; it stands in for the lines.
	Scanned string
}

// Length is the number of bytes in the page's lines.
func (p Page) Length() (n int) {
	for _, line := range p.Lines {
		n += len(line.Text)
	}
	return n
}

// Span is a line known by the boxes of its first and last characters.
type Span struct {
	Text        string
	First, Last Line
}

// IsStraight reports whether the span can be one line, across the page or along it.
func (s Span) IsStraight() bool {
	const tolerance = 0.1
	upright := math.Abs(s.First.Left-s.Last.Left) < tolerance && math.Abs(s.First.Right-s.Last.Right) < tolerance
	return s.First.sharesRow(s.Last) || upright && s.First.width() >= s.First.height()
}

// Upright turns a page so that most of its text runs from left to right.
func Upright(spans []Span) []Line {
	var right, down float64
	for _, span := range spans {
		right, down = right+span.Last.Left-span.First.Left, down+span.Last.Top-span.First.Top
	}
	lines := make([]Line, len(spans))
	for i, span := range spans {
		box := span.First.grownTo(span.Last)
		switch {
		case right >= math.Abs(down):
			lines[i] = Line{span.Text, box.Left, box.Right, box.Top, box.Bottom}
		case -right > math.Abs(down):
			lines[i] = Line{span.Text, -box.Right, -box.Left, -box.Bottom, -box.Top}
		case down > 0:
			lines[i] = Line{span.Text, box.Top, box.Bottom, -box.Right, -box.Left}
		default:
			lines[i] = Line{span.Text, -box.Bottom, -box.Top, box.Left, box.Right}
		}
	}
	return lines
}

// Merge makes lines of a page's runs of text.
func Merge(runs []Line) []Line { return mergeRuns(byColumns(runs)) }

// mergeRuns joins each run to the one before it when it goes on along the same baseline.
func mergeRuns(runs []Line) []Line {
	var (
		lines []Line
		text  []byte
	)
	for i, run := range runs {
		if last := len(lines) - 1; i > 0 && lines[last].sharesRow(run) && run.Left >= runs[i-1].Left {
			before, _ := utf8.DecodeLastRune(text)
			after, _ := utf8.DecodeRuneInString(run.Text)
			gap := (run.Left - lines[last].Right) / run.height()
			isWordGap := gap > 0.8 || gap > 0.2 && !isWide(before) && !isWide(after)
			if before != ' ' && after != ' ' && isWordGap {
				text = append(text, ' ')
			}
			lines[last] = lines[last].grownTo(run)
		} else {
			lines, text = append(lines, run), text[:0]
		}
		text = append(text, run.Text...)
		if i+1 == len(runs) || !lines[len(lines)-1].sharesRow(runs[i+1]) || runs[i+1].Left < run.Left {
			lines[len(lines)-1].Text = string(text)
		}
	}
	return lines
}

// isWide reports whether a character is of the scripts that are written without spaces.
func isWide(c rune) bool {
	isFullWidth := c >= 0xFF00 && c <= 0xFFEF
	return c >= 0x2E80 && (c <= 0x30FF || isFullWidth || unicode.Is(unicode.Han, c))
}

// Ems estimates the width of text in multiples of its font size.
func Ems(text string) (ems float64) {
	for _, c := range text {
		ems += 0.5
		if isWide(c) {
			ems += 0.5
		}
	}
	return ems
}

// maxBlocks bounds the quadratic ordering; a page with more is a map or a chart.
const maxBlocks = 1500

// inReadingOrder keeps the order of drawing, which is nearly always that of
// writing, except where a block stands above or to the left of an earlier one.
func inReadingOrder(lines []Line) []Line {
	type block struct {
		box   Line
		lines []Line
	}
	var blocks []block
	start := 0
	for i, line := range lines {
		if i > 0 && line.sharesColumn(lines[i-1]) && line.Top > lines[i-1].Top && line.Top-lines[i-1].Bottom < 2*line.height() {
			last := &blocks[len(blocks)-1]
			last.box, last.lines = last.box.grownTo(line), lines[start:i+1]
		} else {
			blocks, start = append(blocks, block{line, lines[i : i+1]}), i
		}
	}
	if len(blocks) > maxBlocks {
		return lines
	}
	var ordered []block
	for _, b := range blocks {
		at := slices.IndexFunc(ordered, func(earlier block) bool {
			const column = 5 // lines
			if b.box.sharesColumn(earlier.box) {
				return b.box.Bottom <= earlier.box.Top
			}
			return b.box.Right <= earlier.box.Left && b.box.sharesRow(earlier.box) && min(len(b.lines), len(earlier.lines)) >= column
		})
		if at < 0 {
			at = len(ordered)
		}
		ordered = slices.Insert(ordered, at, b)
	}
	result := make([]Line, 0, len(lines))
	for _, b := range ordered {
		result = append(result, b.lines...)
	}
	return result
}

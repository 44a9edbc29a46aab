package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/actalib/acta/extract/pattern"
)

// itemStart is how an article, a numbered item or a bullet begins.
var itemStart = pattern.New(`^(第[一二三四五六七八九十百零〇\d]+[编章节条][\s　]|[一二三四五六七八九十]+、|[（(][一二三四五六七八九十\d]+[）)]|\d{1,3}(\.\d+)*[.、．)]\D|\pL\)\s|[•●■◆▪–-]\s)`)

// capitalWord is how a heading or the title of an act begins.
var capitalWord = pattern.New(`^\p{Lu}{5}`)

// placed is a line with the edges of the column that it stands in.
type placed struct {
	Line
	columnLeft, columnRight float64
}

// Paragraphs passes each paragraph to emit, with the pages, counted from 1, on
// which it starts and ends. It changes the pages.
func Paragraphs(pages []Page, emit func(text string, firstPage, lastPage int)) {
	for i, page := range pages {
		pages[i].Lines = slices.DeleteFunc(page.Lines, func(l Line) bool { return strings.TrimSpace(l.Text) == "" })
	}
	dropRunningText(pages)
	var (
		paragraph           []byte
		previous            placed
		firstPage, lastPage int
	)
	flush := func() {
		emit(string(paragraph), firstPage, lastPage)
		paragraph = paragraph[:0]
	}
	for p, page := range pages {
		if strings.TrimSpace(page.Scanned) != "" {
			flush()
			emit(page.Scanned, p+1, p+1)
			continue
		}
		lines := inReadingOrder(page.Lines)
		pitch := usualPitch(lines)
		for i := range lines {
			line := place(lines, i)
			line.Text = strings.TrimSpace(line.Text)
			if len(paragraph) == 0 || !continues(previous, line, pitch, i == 0) {
				flush()
				firstPage = p + 1
			}
			paragraph = join(paragraph, line.Text)
			previous, lastPage = line, p+1
		}
	}
	flush()
}

// place finds a line's column from the lines around it.
func place(lines []Line, i int) placed {
	const reach = 6
	p := placed{lines[i], lines[i].Left, lines[i].Right}
	for _, other := range lines[max(0, i-reach):min(len(lines), i+reach+1)] {
		if other.sharesColumn(p.Line) && similar(other.height(), p.height()) {
			p.columnLeft, p.columnRight = min(p.columnLeft, other.Left), max(p.columnRight, other.Right)
		}
	}
	return p
}

func similar(a, b float64) bool { return a < 1.3*b && b < 1.3*a }

// usualPitch is the distance between lines in a paragraph, in line heights.
func usualPitch(lines []Line) float64 {
	var pitches []float64
	for i := 1; i < len(lines); i++ {
		if pitch := (lines[i].Bottom - lines[i-1].Bottom) / lines[i].height(); pitch > 0.7 && pitch < 3 {
			pitches = append(pitches, pitch)
		}
	}
	if len(pitches) == 0 {
		return 1.2
	}
	slices.Sort(pitches)
	return pitches[len(pitches)/3]
}

// continues reports whether b goes on with the paragraph that a is in.
func continues(a, b placed, pitch float64, newPage bool) bool {
	em := a.height()
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(a.Text, `"”»’)）`))
	first, _ := utf8.DecodeRuneInString(b.Text)
	closed := strings.ContainsRune(".。!！?？:：;；", last)

	if last == '-' && unicode.IsLower(first) && (newPage || a.sharesColumn(b.Line)) {
		return true
	}
	// The line was full if the next word would not have fitted on it.
	word := 1.0
	if !isWide(first) {
		text, _, _ := strings.Cut(b.Text, " ")
		word = min(Ems(text), 8)
	}
	full := a.columnRight-a.Right < (word+1)*em
	// A table's row is spread far wider than its text or is mostly figures, and its cells are narrow.
	prose := a.width() < 1.5*Ems(a.Text)*em && a.width() > 10*em && !isFigures(a.Text)
	stepsIn := isWide(first) && b.Left-a.Left > 0.9*em && !itemStart.MatchString(a.Text)
	indented := b.Left-b.columnLeft > 0.9*em && (closed || stepsIn)
	if a.Left-a.columnLeft > 8*em { // set to the right, as a signature is
		indented = indented || b.Bottom > a.Top
	}
	startsItem := (closed || isWide(first)) && itemStart.MatchString(b.Text)
	startsHeading := closed && capitalWord.MatchString(b.Text)
	runsOn := full && prose && similar(em, b.height())
	startsAnew := indented || startsItem || startsHeading
	if !runsOn || startsAnew {
		return false
	}
	if newPage || b.Bottom < a.Top { // the top of the next page or column
		return !closed && (isWide(first) && Ems(a.Text) > 15 || unicode.IsLower(first))
	}
	return a.sharesColumn(b.Line) && b.Bottom-a.Bottom < 1.25*pitch*em
}

// join adds a line to a paragraph, mending a word that a hyphen split.
func join(paragraph []byte, line string) []byte {
	last, _ := utf8.DecodeLastRune(paragraph)
	first, _ := utf8.DecodeRuneInString(line)
	stem := bytes.TrimSuffix(bytes.TrimSuffix(paragraph, []byte("-")), []byte("\u00ad"))
	before, _ := utf8.DecodeLastRune(stem)
	switch hyphen := len(stem) < len(paragraph); {
	case hyphen && unicode.IsLetter(before) && unicode.IsLower(first):
		paragraph = stem
	case hyphen && before != ' ', len(paragraph) == 0, isWide(last), isWide(first):
	default:
		paragraph = append(paragraph, ' ')
	}
	return append(paragraph, line...)
}

func isFigures(text string) bool {
	figures, others := 0, 0
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, unicode.IsLetter) {
			others += len(word)
		} else {
			figures += len(word)
		}
	}
	return figures > 2*others
}

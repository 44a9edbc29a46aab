package files

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/actalib/acta/extract/files/internal/layout"
)

// characters returns a page's text with one rune for each of PDFium's character indices.
func (f *pdfFile) characters(page references.FPDF_TEXTPAGE) ([]rune, error) {
	count, err := f.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: page})
	if err != nil || count.Count <= 0 {
		return nil, err
	}
	text, err := f.engine.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: page, Count: count.Count})
	if err != nil {
		return nil, err
	}
	runes := []rune(text.Text)
	if len(runes) == count.Count {
		return runes, nil
	}
	// The whole text leaves out unmapped and supplementary characters.
	runes = make([]rune, count.Count)
	for i := range runes {
		c, err := f.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: page, Index: i})
		if err != nil {
			return nil, err
		}
		runes[i] = rune(c.Unicode)
	}
	return runes, nil
}

// errGibberish means that a page can be read only from its picture.
var errGibberish = errors.New("the text layer is gibberish")

// textPage is the text layer of a page.
type textPage struct {
	*pdfFile
	handle references.FPDF_TEXTPAGE
	runes  []rune
}

// stretch is a part of a page's characters, from first to last.
type stretch struct{ first, last int }

func (f *pdfFile) lines(ref requests.Page) ([]layout.Line, error) {
	loaded, err := f.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: ref})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = f.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	page := textPage{pdfFile: f, handle: loaded.TextPage}
	page.runes, err = f.characters(page.handle)
	if err != nil {
		return nil, err
	}
	if isGibberish(page.runes) {
		return nil, errGibberish
	}
	stretches := page.rows()
	if page.hasGutters(stretches) {
		stretches = page.cutAtGutters(stretches)
	}
	var spans []layout.Span
	for _, s := range stretches {
		spans, err = page.appendSpans(spans, s)
		if err != nil {
			return nil, err
		}
	}
	return layout.Merge(layout.Upright(spans)), nil
}

// rows returns the page's lines as PDFium breaks them.
func (p textPage) rows() []stretch {
	var rows []stretch
	row := stretch{first: -1}
	for i, c := range append(p.runes, '\n') {
		// PDFium puts a mark in place of a hyphen that ends a line, and no line break after it.
		isHyphen := c == 2 || c == 0xFFFE
		if isHyphen {
			p.runes[i], c = '-', '-'
		}
		if c > ' ' && !unicode.IsSpace(c) {
			row.last = i
			if row.first < 0 {
				row.first = i
			}
		}
		if row.first >= 0 && (c == '\n' || isHyphen) {
			rows = append(rows, row)
			row.first = -1
		}
	}
	return rows
}

// hasGutters reports whether a page's long rows run across columns. Each
// character's place costs a call, so only two rows are looked at.
func (p textPage) hasGutters(rows []stretch) bool {
	if len(rows) < 3 {
		return false
	}
	longestFirst := slices.SortedStableFunc(slices.Values(rows), func(a, b stretch) int { return (b.last - b.first) - (a.last - a.first) })
	for _, row := range [...]stretch{longestFirst[len(rows)/8], longestFirst[len(rows)/3]} {
		margin := (row.last - row.first) / 4
		if len(p.cutAtGutters([]stretch{{row.first + margin, row.last - margin}})) > 1 {
			return true
		}
	}
	return false
}

func (p textPage) cutAtGutters(rows []stretch) []stretch {
	var pieces []stretch
	for _, row := range rows {
		previous := row.first // the last character that is no space
		for i := row.first + 1; i <= row.last; i++ {
			if p.runes[i] == ' ' {
				continue
			}
			if previous < i-1 && p.isGutter(previous, i) {
				pieces = append(pieces, stretch{row.first, previous})
				row.first = i
			}
			previous = i
		}
		pieces = append(pieces, row)
	}
	return pieces
}

func (p textPage) isGutter(before, after int) bool {
	left, leftErr := p.box(p.handle, before)
	right, rightErr := p.box(p.handle, after)
	return leftErr == nil && rightErr == nil && p.runes[before] != ' ' && layout.IsGutter(left, right)
}

// appendSpans appends a stretch. PDFium leaves out some line breaks, so one
// that is not straight is halved until its parts are.
func (p textPage) appendSpans(spans []layout.Span, s stretch) (_ []layout.Span, err error) {
	span := layout.Span{Text: joinSurrogates(p.runes[s.first : s.last+1])}
	from, to := s.first, s.last
	for from < to && p.runes[from] <= ' ' { // an inferred space has no box
		from++
	}
	for from < to && p.runes[to] <= ' ' {
		to--
	}
	span.First, err = p.box(p.handle, from)
	if err != nil {
		return nil, err
	}
	span.Last, err = p.box(p.handle, to)
	if err != nil {
		return nil, err
	}
	if from == to || span.IsStraight() {
		return append(spans, span), nil
	}
	middle := (from + to) / 2
	spans, err = p.appendSpans(spans, stretch{s.first, middle})
	if err != nil {
		return nil, err
	}
	return p.appendSpans(spans, stretch{middle + 1, s.last})
}

func (f *pdfFile) box(page references.FPDF_TEXTPAGE, index int) (layout.Line, error) {
	box, err := f.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: page, Index: index})
	if err != nil {
		return layout.Line{}, err
	}
	r := box.Rect
	return layout.Line{Left: float64(r.Left), Right: float64(r.Right), Top: -float64(r.Top), Bottom: -float64(r.Bottom)}, nil
}

// isScan reports whether a page shows much more than its text says: a large
// picture, or letters drawn as outlines.
func (f *pdfFile) isScan(ref requests.Page, page layout.Page) bool {
	const manyOutlines = 200
	if page.Length() >= 3*minPageText { // a scanner's or a portal's stamp is shorter
		return false
	}
	objects, err := f.engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: ref})
	if err != nil {
		return false
	}
	if objects.Count > manyOutlines+page.Length() && page.Length() < minPageText {
		return true
	}
	size, err := f.engine.GetPageSize(&requests.GetPageSize{Page: ref})
	if err != nil {
		return false
	}
	covered := 0.0
	for i := range min(objects.Count, manyOutlines) {
		object, err := f.engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: ref, Index: i})
		if err != nil {
			return false
		}
		kind, err := f.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil || kind.Type != enums.FPDF_PAGEOBJ_IMAGE && (kind.Type != enums.FPDF_PAGEOBJ_FORM || page.Length() >= minPageText) {
			continue
		}
		if b, err := f.engine.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject}); err == nil {
			covered += float64((b.Right - b.Left) * (b.Top - b.Bottom))
		}
	}
	return covered > 0.3*size.Width*size.Height
}

// picture renders a page as a grey PGM image.
func (f *pdfFile) picture(ref requests.Page) ([]byte, error) {
	rendered, err := f.engine.RenderPageInPixels(&requests.RenderPageInPixels{Page: ref, Width: scanPixels, Height: scanPixels})
	if err != nil {
		return nil, pdfFault(err)
	}
	defer rendered.Cleanup()
	page := rendered.Result.RenderedImage
	size := page.Bounds().Size()
	grey := image.NewGray(image.Rectangle{Max: size})
	draw.Draw(grey, grey.Rect, page, page.Bounds().Min, draw.Src)
	return append(fmt.Appendf(nil, "P5\n%d %d\n255\n", size.X, size.Y), grey.Pix...), nil
}

func joinSurrogates(runes []rune) string {
	var text strings.Builder
	for i := 0; i < len(runes); i++ {
		c := runes[i]
		if utf16.IsSurrogate(c) && i+1 < len(runes) {
			i++
			c = utf16.DecodeRune(c, runes[i])
		}
		text.WriteRune(c)
	}
	return text.String()
}

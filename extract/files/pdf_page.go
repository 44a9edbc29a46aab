package files

import (
	"fmt"
	"image"
	"image/draw"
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

func (f *pdfFile) lines(ref requests.Page) ([]layout.Line, error) {
	loaded, err := f.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: ref})
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = f.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) }()
	runes, err := f.characters(loaded.TextPage)
	if err != nil {
		return nil, err
	}
	var spans []layout.Span
	first, last := -1, -1
	for i, c := range append(runes, '\n') {
		// PDFium puts a mark in place of a hyphen that ends a line, and no line break after it.
		hyphen := c == 2 || c == 0xFFFE
		if hyphen {
			runes[i], c = '-', '-'
		}
		if c > ' ' && !unicode.IsSpace(c) {
			if last = i; first < 0 {
				first = i
			}
		}
		if first < 0 || c != '\n' && !hyphen {
			continue
		}
		if spans, err = f.spans(spans, loaded.TextPage, runes, first, last); err != nil {
			return nil, err
		}
		first = -1
	}
	return layout.Merge(layout.Upright(spans)), nil
}

// spans appends the characters from first to last. PDFium leaves out some line
// breaks, so a stretch that is not straight is halved until its parts are.
func (f *pdfFile) spans(spans []layout.Span, page references.FPDF_TEXTPAGE, runes []rune, first, last int) (_ []layout.Span, err error) {
	span, from, to := layout.Span{Text: joinSurrogates(runes[first : last+1])}, first, last
	for from < to && runes[from] <= ' ' { // an inferred space has no box
		from++
	}
	for from < to && runes[to] <= ' ' {
		to--
	}
	if span.First, err = f.box(page, from); err != nil {
		return nil, err
	}
	if span.Last, err = f.box(page, to); err != nil {
		return nil, err
	}
	if from == to || span.IsStraight() {
		return append(spans, span), nil
	}
	middle := (from + to) / 2
	if spans, err = f.spans(spans, page, runes, first, middle); err != nil {
		return nil, err
	}
	return f.spans(spans, page, runes, middle+1, last)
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

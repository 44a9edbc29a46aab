package files

import (
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/files/internal/layout"
)

// readXPS reads XPS and OpenXPS.
func readXPS(s *source) error {
	sequence := s.mainPart()
	documents, err := s.values(sequence, "DocumentReference", "Source")
	if err != nil {
		return err
	}
	var pages []layout.Page
	for _, document := range documents {
		document = resolve(sequence, document)
		contents, err := s.values(document, "PageContent", "Source")
		if err != nil {
			return err
		}
		for _, content := range contents {
			page, err := xpsPage(s, resolve(document, content))
			if err != nil {
				return err
			}
			pages = append(pages, page)
		}
	}
	layout.Paragraphs(pages, s.pagedParagraph)
	return nil
}

func xpsPage(s *source, part string) (layout.Page, error) {
	var (
		runs     []layout.Line
		pictures []string
	)
	places := []matrix{identity}
	err := s.walk(part, visitor{
		open: func(e *element) {
			place := places[len(places)-1].after(e.attr("RenderTransform"))
			places = append(places, place)
			switch e.name {
			case "ImageBrush":
				pictures = append(pictures, resolve(part, e.attr("ImageSource")))
			case "Glyphs":
				text, size := strings.TrimPrefix(e.attr("UnicodeString"), "{}"), e.number("FontRenderingEmSize")
				runs = append(runs, place.run(text, e.number("OriginX"), e.number("OriginY"), glyphEms(text, e.attr("Indices"))*size, size))
			}
		},
		close: func(*element) { places = places[:len(places)-1] },
	})
	if err != nil {
		return layout.Page{}, err
	}
	return s.fixedPage(runs, pictures)
}

// glyphEms sums the advances in a list of "glyph,advance" entries, and estimates those left out.
func glyphEms(text, indices string) (ems float64) {
	for _, c := range text {
		var entry string
		entry, indices, _ = strings.Cut(indices, ";")
		_, entry, _ = strings.Cut(entry, ",")
		entry, _, _ = strings.Cut(entry, ",")
		if hundredths, err := strconv.ParseFloat(entry, 64); err == nil {
			ems += hundredths / 100
		} else {
			ems += layout.Ems(string(c))
		}
	}
	return ems
}

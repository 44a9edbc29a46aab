package files

import (
	"bytes"
	"strings"
)

var openDocumentText = vocabulary{roles: map[string]role{
	"p": block, "h": block, "table-row": tableRow, "table-cell": tableCell, "covered-table-cell": tableCell,
	"tab": tab, "s": space, "line-break": lineBreak,
	"tracked-changes": hidden, "annotation": hidden, "note-citation": hidden,
	"desc": hidden, "title": hidden, "binary-data": hidden, "scripts": hidden,
}}

// readODF reads OpenDocument texts, and with them its sheets and slides.
func readODF(s *source) error {
	if manifest, _ := s.part("META-INF/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
		return ErrPassword
	}
	mark := s.text.Len()
	if err := readODFContent(s); err != nil {
		return err
	}
	return s.orPictures(mark, "pictures/")
}

func readODFContent(s *source) error {
	numbers := newODFNumbers()
	if styles, err := s.part("styles.xml"); err == nil { // a file need not have that part
		if err := walk(styles, visitor{open: numbers.define}); err != nil {
			return err
		}
	}
	f := &flow{out: s.reading}
	defer f.flush()
	plain := openDocumentText.visitor(f)
	inStyles, isLabelled := false, false
	return s.walk("content.xml", visitor{
		open: func(e *element) {
			inStyles = inStyles || e.name == "automatic-styles"
			if inStyles {
				numbers.define(e)
				return
			}
			plain.open(e)
			if label := numbers.enter(e); label != "" {
				f.write(label)
				isLabelled = true
			}
			// A number element repeats the label, for programs that cannot count.
			e.skip = e.skip || e.name == "number" && (isLabelled || e.parent.name == "list-item")
		},
		text: func(in *element, text []byte) {
			if !inStyles {
				plain.text(in, text)
			}
		},
		close: func(e *element) {
			if inStyles {
				inStyles = e.name != "automatic-styles"
				return
			}
			isLabelled = false
			numbers.leave(e)
			repeatEquals(f, e)
			plain.close(e)
		},
	})
}

// repeatEquals writes, at the end of a cell or a row, the equal ones that a sheet stores only as a count.
func repeatEquals(f *flow, e *element) {
	switch e.name {
	case "table-cell", "covered-table-cell":
		cell := string(f.line[bytes.LastIndexByte(f.line, '\t')+1:])
		count := min(e.integer("number-columns-repeated"), maxColumns)
		if strings.TrimSpace(cell) == "" { // a row is padded with empty cells to the sheet's width
			count = min(count, maxEmptyCells)
		}
		for range count - 1 {
			f.endCell()
			f.write(cell)
		}
	case "table-row":
		row := strings.TrimSpace(string(f.line))
		for i := 1; row != "" && i < e.integer("number-rows-repeated"); i++ {
			f.out.paragraph(row)
		}
	}
}

const (
	maxColumns    = 16_384
	maxEmptyCells = 256
)

package files

import "bytes"

var openDocumentText = vocabulary{roles: map[string]role{
	"p": block, "h": block, "table-row": tableRow, "table-cell": tableCell, "tab": tab, "s": space, "line-break": lineBreak,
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
			plain.close(e)
		},
	})
}

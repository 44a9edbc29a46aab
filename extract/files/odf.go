package files

import "bytes"

var openDocumentText = vocabulary{roles: map[string]role{
	"p": block, "h": block, "table-row": tableRow, "table-cell": tableCell, "tab": tab, "s": space, "line-break": lineBreak,
	"tracked-changes": hidden, "annotation": hidden, "automatic-styles": hidden, "note-citation": hidden,
	"desc": hidden, "title": hidden, "binary-data": hidden, "scripts": hidden,
}}

// readODF reads OpenDocument texts, and with them its sheets and slides.
func readODF(s *source) error {
	if manifest, _ := s.part("META-INF/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
		return ErrPassword
	}
	mark := s.text.Len()
	if err := openDocumentText.readPart(s, "content.xml"); err != nil {
		return err
	}
	return s.orPictures(mark, "pictures/")
}

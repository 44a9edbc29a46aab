package files

var drawingML = vocabulary{textIn: "t", roles: map[string]role{
	"p": block, "tr": tableRow, "tc": tableCell, "br": lineBreak, "fld": hidden,
}}

func readPPTX(s *source) error {
	main, mark := s.mainPart(), s.text.Len()
	targets := map[string]string{}
	for _, rel := range s.relationships(main) {
		targets[rel.id] = rel.target
	}
	var slides []string
	err := s.walk(main, visitor{open: func(e *element) {
		for _, a := range e.attrs {
			if e.name == "sldId" && a.Name.Local == "id" && a.Name.Space != "" {
				slides = append(slides, targets[a.Value])
			}
		}
	}})
	if err != nil {
		return err
	}
	for _, slide := range slides {
		parts := []string{slide}
		for _, rel := range s.relationships(slide) {
			if rel.kind == "diagramData" || rel.kind == "notesSlide" {
				parts = append(parts, rel.target)
			}
		}
		for _, part := range parts {
			if err := drawingML.readPart(s, part); err != nil {
				return err
			}
		}
	}
	return s.orPictures(mark, "ppt/media/")
}

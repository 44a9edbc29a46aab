package files

import (
	"github.com/actalib/acta/extract/files/internal/numbering"
	"github.com/actalib/acta/extract/internal/lexicon"
)

// wordML shows the text as it stands with every tracked change accepted.
var wordML = vocabulary{textIn: "t", roles: map[string]role{
	"p": block, "tr": tableRow, "tc": tableCell, "tab": tab, "ptab": tab, "br": lineBreak, "cr": lineBreak,
	"del": hidden, "moveFrom": hidden, "pPrChange": hidden, "rPrChange": hidden, "tabs": hidden,
	"rt": hidden, "hdr": hidden, "ftr": hidden, "comments": hidden, "glossaryDocument": hidden,
}}

// listPlace is a paragraph's place in an automatically numbered list. List 0 is none.
type listPlace struct{ list, level int }

// wordStyle is what a paragraph style says of numbering; -1 means nothing.
type wordStyle struct {
	basedOn string
	listPlace
}

// wordPackage is the numbering that a Word file's text refers to.
type wordPackage struct {
	lists  numbering.Lists
	styles map[string]*wordStyle
}

func readDOCX(s *source) error {
	main, mark := s.mainPart(), s.text.Len()
	word := wordPackage{styles: map[string]*wordStyle{}}
	texts := []string{main}
	for _, rel := range s.relationships(main) {
		if !s.has(rel.target) {
			continue
		}
		switch rel.kind {
		case "numbering", "styles":
			if err := s.walk(rel.target, word.definitions()); err != nil {
				return err
			}
		case "footnotes", "endnotes":
			texts = append(texts, rel.target)
		}
	}
	for _, part := range texts {
		if err := s.walk(part, word.body(&flow{out: s.reading})); err != nil {
			return err
		}
	}
	return s.orPictures(mark, "word/media/")
}

// readFlatWord reads a Word file saved as one XML document.
func readFlatWord(s *source) error {
	word := wordPackage{styles: map[string]*wordStyle{}}
	if err := walk(s.data, word.definitions()); err != nil {
		return err
	}
	return walk(s.data, word.body(&flow{out: s.reading}))
}

func (p *listPlace) set(e *element) {
	if e.parent.name != "numPr" {
		return
	}
	switch e.name {
	case "numId":
		p.list = e.integer("val")
	case "ilvl":
		p.level = e.integer("val")
	}
}

func (w *wordPackage) definitions() visitor {
	abstract := map[int]*numbering.Definition{}
	definition, instance, level := new(numbering.Definition), new(numbering.Instance), new(numbering.Level)
	style := new(wordStyle)
	return visitor{open: func(e *element) {
		switch e.name {
		case "body", "latentStyles", "rPr", "pPrChange":
			e.skip = true
		case "style":
			style = &wordStyle{listPlace: listPlace{-1, -1}}
			w.styles[e.attr("styleId")] = style
		case "basedOn":
			style.basedOn = e.attr("val")
		case "abstractNum":
			definition = new(numbering.Definition)
			abstract[e.integer("abstractNumId")] = definition
		case "num":
			instance = w.lists.Add(e.integer("numId"))
		case "abstractNumId":
			instance.Definition = abstract[e.integer("val")]
		case "lvl":
			level = new(numbering.Level)
			if n := numbering.Clamp(e.integer("ilvl")); e.parent.name == "lvlOverride" {
				instance.Levels[n] = level
			} else {
				definition.Levels[n] = level
			}
		case "startOverride":
			instance.Restart(e.parent.integer("ilvl"), e.integer("val"))
		case "start":
			level.Start = e.integer("val")
		case "numFmt":
			level.Format = numbering.Format(e.attr("val"))
		case "lvlText":
			level.Pattern = e.attr("val")
		case "isLgl":
			level.Legal = isOn(e)
		case "suff":
			level.Tight = e.attr("val") == "nothing"
		default:
			style.set(e)
		}
	}}
}

func isOn(e *element) bool {
	value := e.attr("val")
	return value != "0" && value != "false" && value != "off"
}

// inherit fills in what a paragraph leaves to its style.
func (w *wordPackage) inherit(place listPlace, styleID string) listPlace {
	for range 16 { // styles may be based on each other in a ring
		style := w.styles[styleID]
		if style == nil {
			break
		}
		if place.list < 0 {
			place.list = style.list
		}
		if place.level < 0 {
			place.level = style.level
		}
		styleID = style.basedOn
	}
	return place
}

func (w *wordPackage) body(f *flow) visitor {
	plain := wordML.visitor(f)
	var (
		place                      listPlace
		styleID                    string
		deleted, invisible, raised bool
	)
	return visitor{
		open: func(e *element) {
			switch e.name {
			case "pPr":
				place, styleID, deleted = listPlace{-1, -1}, "", false
			case "pStyle":
				styleID = e.attr("val")
			case "del", "moveFrom":
				deleted = deleted || e.parent.name == "rPr"
			case "r":
				invisible, raised = false, false
			case "vertAlign":
				raised = e.attr("val") == "superscript"
			case "vanish":
				invisible = isOn(e)
			case "noBreakHyphen":
				f.write("-")
			default:
				place.set(e)
			}
			plain.open(e)
		},
		text: func(in *element, text []byte) {
			switch {
			case invisible:
			case raised:
				plain.text(in, []byte(lexicon.Superscript(f.line, string(text))))
			default:
				plain.text(in, text)
			}
		},
		close: func(e *element) {
			if e.name == "pPr" && e.parent.name == "p" && !deleted {
				place = w.inherit(place, styleID)
				f.write(w.lists.Next(place.list, place.level))
			}
			plain.close(e)
		},
	}
}

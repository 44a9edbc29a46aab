package files

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/actalib/acta/extract/files/internal/numbering"
	"github.com/actalib/acta/extract/internal/lexicon"
)

func u16(b []byte, at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }
func u32(b []byte, at int) int { return int(binary.LittleEndian.Uint32(b[at:])) }

// Places in the file information block's list of tables, from [MS-DOC] 2.5.6.
const (
	characterPages = 12
	paragraphPages = 13
	pieceTable     = 33
	listTable      = 73
	listUses       = 74
)

// binaryWord is a Word 97 file, which is also what WPS Office saves as .wps.
type binaryWord struct {
	main, table []byte
	directory   int // where main lists the tables
	characters  []formatted
	paragraphs  []formatted
	lists       numbering.Lists
	byStyle     map[int]listPlace
}

// wordUnit is one UTF-16 unit of the text, with the offset by which formatting refers to it.
type wordUnit struct {
	code   uint16
	offset uint32
}

func readDOC(s *source) error {
	main, err := s.part("WordDocument")
	if err != nil {
		return err
	}
	const isEncrypted, usesSecondTable, firstWord97Version = 0x100, 0x200, 0xC0
	flags, tableName := u16(main, 10), "0Table"
	switch {
	case flags&isEncrypted != 0:
		return ErrPassword
	case u16(main, 2) < firstWord97Version:
		return fmt.Errorf("%w: Word 95 or older", ErrUnsupported)
	case flags&usesSecondTable != 0:
		tableName = "1Table"
	}
	table, err := s.part(tableName)
	if err != nil {
		return err
	}
	lengths := 36 + 2*u16(main, 32)
	w := &binaryWord{main: slices.Clip(main), table: slices.Clip(table), directory: lengths + 4*u16(main, lengths-2) + 2}
	units, mark := w.text(), s.text.Len()
	if !w.readFormatting() {
		s.content.Problems = append(s.content.Problems, "its formatting is corrupt, so automatic numbers may be missing")
	}
	// The stories follow each other: body, footnotes, headers, macros, comments, endnotes, text boxes.
	for story, wanted := range []bool{true, true, false, false, false, true, true} {
		length := min(u32(main, lengths+12+4*story), len(units))
		if wanted {
			w.write(&flow{out: s.reading}, units[:length])
		}
		units = units[length:]
	}
	if s.text.Len()-mark >= 2*minPageText {
		return nil
	}
	data, _ := s.part("Data") // a file with no pictures has no such stream
	return scanEmbedded(s, slices.Concat(data, main))
}

var pictureStarts = [][]byte{[]byte("\x89PNG\r\n\x1a\n"), []byte("\xff\xd8\xff\xe0"), []byte("\xff\xd8\xff\xe1")}

// scanEmbedded reads the pictures that a stream holds whole, each up to the start of the next.
func scanEmbedded(s *source, stream []byte) error {
	starts := []int{len(stream)}
	for _, signature := range pictureStarts {
		for at := 0; ; at++ {
			next := bytes.Index(stream[at:], signature)
			if next < 0 {
				break
			}
			at += next
			starts = append(starts, at)
		}
	}
	slices.Sort(starts)
	for i := 1; i < len(starts); i++ {
		if picture := stream[starts[i-1]:starts[i]]; len(picture) >= minScanSize {
			text, err := s.scan(func() ([]byte, error) { return picture, nil })
			if err != nil {
				return err
			}
			s.paragraph(text)
		}
	}
	return nil
}

func (w *binaryWord) locate(table int) (offset, size int) {
	return u32(w.main, w.directory+8*table), u32(w.main, w.directory+8*table+4)
}

// text puts the pieces of the text in order.
func (w *binaryWord) text() []wordUnit {
	at, _ := w.locate(pieceTable)
	for w.table[at] == 1 {
		at += 3 + u16(w.table, at+1)
	}
	pieces := w.table[at+5:][:u32(w.table, at+1)]
	count := (len(pieces) - 4) / 12
	var units []wordUnit
	for i := range count {
		length := u32(pieces, 4*i+4) - u32(pieces, 4*i)
		if length < 0 || len(units)+length > len(w.main) {
			panic("its text is longer than the file")
		}
		offset := u32(pieces, 4*(count+1)+8*i+2)
		units = slices.Grow(units, length)
		for n := range length {
			if offset&(1<<30) == 0 {
				units = append(units, wordUnit{uint16(u16(w.main, offset+2*n)), uint32(offset + 2*n)})
			} else {
				at := offset&^(1<<30)/2 + n
				units = append(units, wordUnit{uint16(charmap.Windows1252.DecodeByte(w.main[at])), uint32(at)})
			}
		}
	}
	return units
}

// The control characters of the text.
const (
	cellMark       = 0x07
	lineMark       = 0x0B
	pageMark       = 0x0C
	paragraphMark  = 0x0D
	columnMark     = 0x0E
	fieldBegin     = 0x13
	fieldSeparator = 0x14
	fieldEnd       = 0x15
	hardHyphen     = 0x1E
)

func (w *binaryWord) write(f *flow, units []wordUnit) {
	var (
		text   []uint16
		fields []bool // whether each open field is still in its instruction
		coded  int    // how many of them are
	)
	for _, unit := range units {
		last, format := len(fields)-1, formatAt(w.characters, unit.offset)
		switch {
		case unit.code == fieldBegin:
			fields, coded = append(fields, true), coded+1
		case (unit.code == fieldSeparator || unit.code == fieldEnd) && last >= 0:
			if fields[last] {
				fields[last], coded = false, coded-1
			}
			if unit.code == fieldEnd {
				fields = fields[:last]
			}
		case coded > 0 || format.hidden && unit.code != cellMark:
		case unit.code == paragraphMark || unit.code == cellMark:
			w.endParagraph(f, string(utf16.Decode(text)), unit)
			text = text[:0]
		case unit.code == lineMark || unit.code == pageMark || unit.code == columnMark:
			text = append(text, '\n')
		case unit.code == hardHyphen:
			text = append(text, '-')
		case format.raised && len(text) > 0 && unit.code < utf8.RuneSelf:
			before := utf8.AppendRune(nil, rune(text[len(text)-1]))
			text = utf16.AppendRune(text, lexicon.Initial(lexicon.Superscript(before, string(rune(unit.code)))))
		default:
			text = append(text, unit.code)
		}
	}
	f.write(string(utf16.Decode(text)))
	f.flush()
}

func (w *binaryWord) endParagraph(f *flow, text string, mark wordUnit) {
	format := formatAt(w.paragraphs, mark.offset)
	if format.endsRow {
		f.flush()
		return
	}
	place := format.listPlace
	if !format.listed {
		place = w.byStyle[format.style]
	}
	f.rows = 0
	if format.inTable {
		f.rows = 1
	}
	label := w.lists.Next(place.list, place.level)
	for len(text) > 0 && text[0] == '\n' { // a page break before the paragraph
		text = text[1:]
	}
	f.write(label + text)
	if mark.code == cellMark {
		f.endCell()
	} else {
		f.endParagraph()
	}
}

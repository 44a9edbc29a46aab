package files

import (
	"sort"
	"strconv"
	"strings"

	"github.com/actalib/acta/extract/files/internal/numbering"
)

// formatted is what matters to the text in the formatting of a stretch of a Word 97 file.
type formatted struct {
	from, to uint32
	hidden   bool // deleted in a tracked change, or invisible
	raised   bool
	style    int
	listed   bool // the paragraph itself names its list
	listPlace
	inTable, endsRow bool
}

func formatAt(stretches []formatted, offset uint32) formatted {
	i := sort.Search(len(stretches), func(i int) bool { return stretches[i].to > offset })
	if i == len(stretches) || stretches[i].from > offset {
		return formatted{}
	}
	return stretches[i]
}

// readFormatting reports whether the formatting is whole; the text is worth having without it.
func (w *binaryWord) readFormatting() (ok bool) {
	defer func() { ok = recover() == nil }()
	w.characters = w.stretches(characterPages, func(page []byte, entries, i int, f *formatted) {
		if at := 2 * int(page[entries+i]); at > 0 {
			f.apply(page[at+1:][:page[at]])
		}
	})
	w.paragraphs = w.stretches(paragraphPages, func(page []byte, entries, i int, f *formatted) {
		at := 2 * int(page[entries+13*i])
		if at == 0 {
			return
		}
		size := 2*int(page[at]) - 1
		if page[at] == 0 {
			at++
			size = 2 * int(page[at])
		}
		if size >= 2 {
			f.style = u16(page, at+1)
			f.apply(page[at+3 : min(at+1+size, len(page))])
		}
	})
	w.readLists()
	return true
}

// stretches reads the 512-byte pages that hold character or paragraph formatting.
func (w *binaryWord) stretches(table int, read func(page []byte, entries, i int, f *formatted)) []formatted {
	at, size := w.locate(table)
	pages := min((size-4)/8, len(w.main)/512)
	var all []formatted
	for n := range pages {
		page := w.main[512*(u32(w.table, at+4*(pages+1)+4*n)&0x3FFFFF):][:512]
		count := int(page[511])
		for i := range count {
			f := formatted{from: uint32(u32(page, 4*i)), to: uint32(u32(page, 4*i+4))}
			read(page, 4*(count+1), i, &f)
			all = append(all, f)
		}
	}
	return all
}

// The codes of the property modifiers that matter to the text, from [MS-DOC] 2.6.
const (
	sprmDeleted         = 0x0800
	sprmVanish          = 0x083C
	sprmInTable         = 0x2416
	sprmEndsRow         = 0x2417
	sprmListLevel       = 0x260A
	sprmPosition        = 0x2A48
	sprmList            = 0x460B
	sprmTableDefinition = 0xD608
)

// apply reads a list of property modifiers, [MS-DOC] 2.2.5.
func (f *formatted) apply(modifiers []byte) {
	for len(modifiers) >= 3 {
		code, operand := u16(modifiers, 0), modifiers[2:]
		size := [8]int{1, 1, 2, 4, 2, 2, 1 + int(operand[0]), 3}[code>>13]
		if code == sprmTableDefinition && len(operand) >= 2 { // a table definition has a two-byte length
			size = 1 + u16(operand, 0)
		}
		if size > len(operand) {
			return
		}
		const superscript = 1
		on := operand[0]&1 == 1
		switch code {
		case sprmDeleted, sprmVanish:
			f.hidden = f.hidden || on
		case sprmPosition:
			f.raised = operand[0] == superscript
		case sprmInTable:
			f.inTable = on
		case sprmEndsRow:
			f.endsRow = on
		case sprmListLevel:
			f.level = int(operand[0])
		case sprmList:
			f.listed, f.list = true, u16(operand, 0)
		}
		modifiers = operand[size:]
	}
}

// readLists reads the list definitions (PlfLst) and their uses (PlfLfo).
func (w *binaryWord) readLists() {
	at, size := w.locate(listTable)
	uses, usesSize := w.locate(listUses)
	if size == 0 || usesSize == 0 {
		return
	}
	definitions, headers := map[int]*numbering.Definition{}, map[int][]byte{}
	count := u16(w.table, at)
	next := at + 2 + 28*count
	for i := range count {
		header, definition := w.table[at+2+28*i:], new(numbering.Definition)
		depth := numbering.Depth
		if header[26]&1 != 0 {
			depth = 1
		}
		for n := range depth {
			definition.Levels[n], next = w.listLevel(next)
		}
		definitions[u32(header, 0)], headers[u32(header, 0)] = definition, header
	}

	w.byStyle = map[int]listPlace{}
	count = u32(w.table, uses)
	next = uses + 4 + 16*count
	for i := range count {
		use, instance := w.table[uses+4+16*i:], w.lists.Add(i+1)
		instance.Definition = definitions[u32(use, 0)]
		for n := 0; n < numbering.Depth && instance.Definition != nil; n++ {
			const normal, none = 0, 0x0FFF
			if style := u16(headers[u32(use, 0)], 8+2*n); style != normal && style != none && w.byStyle[style].list == 0 {
				w.byStyle[style] = listPlace{i + 1, n}
			}
		}
		next += 4
		for range use[12] {
			start, flags := u32(w.table, next), w.table[next+4]
			level := numbering.Clamp(int(flags & 0xF))
			next += 8
			if flags&0x20 != 0 {
				instance.Levels[level], next = w.listLevel(next)
				start = instance.Levels[level].Start
			}
			if flags&0x10 != 0 {
				instance.Restart(level, start)
			}
		}
	}
}

// listLevel reads an LVL structure and returns the offset after it.
func (w *binaryWord) listLevel(at int) (*numbering.Level, int) {
	header := w.table[at:]
	at += 28 + int(header[24]) + int(header[25])
	length := u16(w.table, at)
	var pattern strings.Builder
	for i := range length {
		if c := u16(w.table, at+2+2*i); c < numbering.Depth {
			pattern.WriteString("%" + strconv.Itoa(c+1))
		} else {
			pattern.WriteRune(rune(c))
		}
	}
	return &numbering.Level{
		Start: u32(header, 0), Format: numbering.FormatOf(header[4]), Pattern: pattern.String(),
		Legal: header[5]&4 != 0, Tight: header[15] == 2,
	}, at + 2 + 2*length
}

package files

import (
	"bytes"
	"strconv"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/actalib/acta/extract/internal/lexicon"
)

var (
	rtfSkipped = map[string]bool{
		"colortbl": true, "stylesheet": true, "info": true, "pict": true, "fldinst": true, "objdata": true, "xe": true, "tc": true,
		"header": true, "headerl": true, "headerr": true, "headerf": true, "nonshppict": true, "shprslt": true, "sp": true,
		"footer": true, "footerl": true, "footerr": true, "footerf": true, "nonesttables": true,
	}
	rtfSigns = map[string]string{
		"line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " ",
		"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-",
	}
	// rtfCharsets gives the code page of a font's \fcharset.
	rtfCharsets = map[int]int{128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
)

func codePage(number int) encoding.Encoding {
	name, ok := map[int]string{866: "ibm866", 932: "shift_jis", 936: "gb18030", 949: "euc-kr", 950: "big5", 10000: "macintosh", 65001: "utf-8"}[number]
	if !ok {
		name = "windows-" + strconv.Itoa(number)
	}
	if found, err := htmlindex.Get(name); err == nil {
		return found
	}
	return charmap.Windows1252
}

// rtfGroup is the state that a pair of braces saves and restores.
type rtfGroup struct {
	skipped, fontTable, invisible, deleted, raised bool
	font                                           int
	substitutes                                    int // characters after \u that stand in for it
}

type rtfReader struct {
	flow
	rtfGroup
	outer       []rtfGroup
	page        int
	defaultFont int
	fontPages   map[int]int
	pending     []byte   // in the font's code page
	units       []uint16 // from \u
	toSkip      int
}

func readRTF(s *source) error {
	r := &rtfReader{flow: flow{out: s.reading}, rtfGroup: rtfGroup{substitutes: 1}, fontPages: map[int]int{}}
	for data := s.data[bytes.IndexByte(s.data, '{'):]; len(data) > 0; {
		c := data[0]
		data = data[1:]
		switch c {
		case '{':
			r.outer = append(r.outer, r.rtfGroup)
			if len(r.outer) > maxDepth {
				overLimit("its groups nest deeper than %d", maxDepth)
			}
		case '}':
			r.decode()
			r.rtfGroup, r.outer, r.toSkip = r.outer[len(r.outer)-1], r.outer[:len(r.outer)-1], 0
			if len(r.outer) == 0 {
				r.flush()
				return nil
			}
		case '\\':
			data = r.escape(data)
		case '\r', '\n':
		default:
			r.character(c)
		}
	}
	return ErrCut
}

func (r *rtfReader) shown() bool { return !r.skipped && !r.fontTable && !r.invisible && !r.deleted }

func (r *rtfReader) character(c byte) {
	if r.toSkip > 0 {
		r.toSkip--
	} else if r.shown() {
		if len(r.units) > 0 {
			r.decode()
		}
		r.pending = append(r.pending, c)
	}
}

func (r *rtfReader) decode() {
	if len(r.pending) > 0 {
		page, ok := r.fontPages[r.font]
		if !ok {
			page = r.page
		}
		text, _ := codePage(page).NewDecoder().Bytes(r.pending) // bad bytes become U+FFFD
		if r.raised {
			text = []byte(lexicon.Superscript(r.line, string(text)))
		}
		r.write(string(text))
	}
	r.write(string(utf16.Decode(r.units)))
	r.pending, r.units = r.pending[:0], r.units[:0]
}

// escape reads what follows a backslash and returns the rest.
func (r *rtfReader) escape(data []byte) []byte {
	letters := 0
	for letters < len(data) && data[letters]|0x20 >= 'a' && data[letters]|0x20 <= 'z' {
		letters++
	}
	switch {
	case len(data) == 0:
		return nil
	case data[0] == '\'' && len(data) >= 3:
		code, _ := strconv.ParseUint(string(data[1:3]), 16, 8)
		r.character(byte(code))
		return data[3:]
	case data[0] == '\\' || data[0] == '{' || data[0] == '}':
		r.character(data[0])
		return data[1:]
	case data[0] == '*':
		r.decode()
		r.skipped = r.skipped || !bytes.HasPrefix(data, []byte(`*\shpinst`)) // a shape may hold a text box
		return data[1:]
	case letters == 0:
		r.control(string(data[:1]), 1)
		return data[1:]
	}
	end := letters
	if bytes.HasPrefix(data[end:], []byte("-")) {
		end++
	}
	for end < len(data) && lexicon.IsDigit(data[end]) {
		end++
	}
	word, value := string(data[:letters]), 1
	if end > letters {
		value, _ = strconv.Atoi(string(data[letters:end]))
	}
	data = bytes.TrimPrefix(data[end:], []byte(" "))
	if word == "bin" {
		return data[min(max(value, 0), len(data)):]
	}
	r.control(word, value)
	return data
}

func (r *rtfReader) control(word string, value int) {
	if word == "u" {
		if len(r.pending) > 0 {
			r.decode()
		}
		r.toSkip = r.substitutes
		if r.shown() {
			r.units = append(r.units, uint16(value))
		}
		return
	}
	r.decode()
	switch word {
	case "ansicpg":
		r.page = value
	case "deff":
		r.font, r.defaultFont = value, value
	case "f":
		r.font = value
	case "fcharset":
		if page, ok := rtfCharsets[value]; ok {
			r.fontPages[r.font] = page
		}
	case "fonttbl":
		r.fontTable = true
	case "uc":
		r.substitutes = value
	case "v":
		r.invisible = value != 0
	case "deleted":
		r.deleted = value != 0
	case "super":
		r.raised = true
	case "sub", "nosupersub":
		r.raised = false
	case "plain":
		r.font = r.defaultFont
		r.invisible, r.deleted, r.raised = false, false, false
	default:
		r.skipped = r.skipped || rtfSkipped[word]
		if r.shown() {
			r.structure(word)
		}
	}
}

func (r *rtfReader) structure(word string) {
	switch word {
	case "par", "sect", "page", "\n", "\r":
		r.endParagraph()
	case "pard":
		r.rows = 0
	case "intbl":
		r.rows = 1
	case "cell", "nestcell":
		r.endCell()
	case "row":
		r.endRow()
	default:
		r.write(rtfSigns[word])
	}
}

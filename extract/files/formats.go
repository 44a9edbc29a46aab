package files

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/actalib/acta/extract/pattern"
)

// format is one kind of file and its reader.
type format struct {
	mediaType string
	read      func(*source) error
}

const (
	zipType      = "application/zip"
	officeXML    = "application/vnd.openxmlformats-officedocument."
	openDocument = "application/vnd.oasis.opendocument."
)

var (
	zipMagic      = []byte("PK\x03\x04")
	compoundMagic = []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	markupTag     = pattern.New(`(?i)<(!doctype|\?xml|!--|/?(html|head|body|div|p|a|br|script|meta|span|table|li|h[1-6])[\s>/])`)
)

// Is reports whether data is a file rather than a web page, a feed or JSON.
// Read may still find it to be of a kind that it does not support. The server's
// Content-Type, which may be empty, decides only for text with no markup.
func Is(data []byte, contentType string) bool {
	if _, ok := bySignature(data); ok || bytes.HasPrefix(data, zipMagic) || bytes.HasPrefix(data, compoundMagic) {
		return true
	}
	if len(bytes.TrimSpace(data)) == 0 || isMarkup(data) {
		return false
	}
	kind := mimetype.Detect(data)
	if strings.HasPrefix(kind.String(), "text/") && strings.Contains(strings.ToLower(contentType), "html") {
		return false
	}
	return !kind.Is("text/html") && !kind.Is("application/json") && !kind.Is("application/gzip") // sitemaps may be packed
}

func opening(data []byte, size int) []byte {
	return bytes.TrimLeft(data[:min(len(data), size)], "\ufeff \t\r\n")
}

// isMarkup also sees UTF-16 pages, and those that begin with a server's warning.
func isMarkup(data []byte) bool {
	head := opening(data, 4096)
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		head = bytes.ReplaceAll(data[2:min(len(data), 4096)], []byte{0}, nil)
	}
	return bytes.HasPrefix(head, []byte("<")) || bytes.IndexByte(head[:min(len(head), 32)], 0) < 0 && markupTag.Regexp().Match(head)
}

func bySignature(data []byte) (format, bool) {
	head := opening(data, 1024)
	has := func(mark string) bool { return bytes.Contains(head, []byte(mark)) }
	switch {
	case bytes.HasPrefix(head, []byte("<")):
		if has("<FictionBook") {
			return format{"application/x-fictionbook+xml", readFB2}, true
		}
		if has("<w:wordDocument") || has("<pkg:package") && has("Word.Document") {
			return format{"application/vnd.ms-wordml", readFlatWord}, true
		}
	case bytes.HasPrefix(data, rarMagic):
		return format{"application/vnd.rar", readRAR}, true
	case bytes.HasPrefix(data, sevenZipMagic):
		return format{"application/x-7z-compressed", readSevenZip}, true
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return format{"application/rtf", readRTF}, true
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return format{"application/pdf", readPDF}, true
	}
	return format{}, false
}

func recognise(src *source) (format, error) {
	if kind, ok := bySignature(src.data); ok {
		return kind, nil
	}
	switch {
	case bytes.HasPrefix(src.data, zipMagic):
		if err := src.openZip(); err != nil {
			return format{}, err
		}
		return zipFormat(src), nil
	case bytes.HasPrefix(src.data, compoundMagic):
		if err := src.openCompound(); err != nil {
			return format{}, err
		}
		return compoundFormat(src)
	case bytes.Contains(opening(src.data, 1024), []byte("%PDF-1.")) && bytes.Contains(src.data, []byte("endobj")):
		return format{"application/pdf", readPDF}, nil
	}
	kind, _, _ := strings.Cut(mimetype.Detect(src.data).String(), ";")
	switch kind {
	case "text/plain", "text/csv", "text/tab-separated-values":
		return format{kind, readText}, nil
	case "image/png", "image/jpeg", "image/tiff", "image/gif", "image/bmp", "image/webp":
		return format{kind, readPicture}, nil
	}
	return format{}, fmt.Errorf("%w: %s", ErrUnsupported, kind)
}

func zipFormat(src *source) format {
	declared, _ := src.part("mimetype")
	switch main := src.mainPart(); {
	case strings.HasPrefix(main, "word/"):
		return format{officeXML + "wordprocessingml.document", readDOCX}
	case strings.HasPrefix(main, "xl/"):
		return format{officeXML + "spreadsheetml.sheet", readXLSX}
	case strings.HasPrefix(main, "ppt/"):
		return format{officeXML + "presentationml.presentation", readPPTX}
	case strings.HasSuffix(main, ".fdseq"):
		if rels, _ := src.part("_rels/.rels"); bytes.Contains(rels, []byte("openxps.org")) {
			return format{"application/oxps", readXPS}
		}
		return format{"application/vnd.ms-xpsdocument", readXPS}
	case src.has("OFD.xml"):
		return format{"application/ofd", readOFD}
	case src.has("META-INF/container.xml"):
		return format{"application/epub+zip", readEPUB}
	case bytes.HasPrefix(declared, []byte(openDocument)) && len(declared) < 80:
		return format{string(bytes.TrimSpace(declared)), readODF}
	case isComic(src):
		return format{"application/vnd.comicbook+zip", readComic}
	}
	return format{zipType, readArchive}
}

func compoundFormat(src *source) (format, error) {
	switch {
	case src.has("EncryptedPackage"):
		return format{}, ErrPassword
	case src.has("WordDocument"):
		return format{"application/msword", readDOC}, nil
	case src.has("Workbook"):
		return format{"application/vnd.ms-excel", readXLS}, nil
	}
	return format{}, fmt.Errorf("%w: an Office file that is neither Word 97 nor Excel 97 or later", ErrUnsupported)
}

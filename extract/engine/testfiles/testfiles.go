// Package testfiles builds the PDF, ZIP and Word files that tests and benchmarks read.
package testfiles

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Zip packs alternating names and contents.
func Zip(namesAndContents ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(namesAndContents); i += 2 {
		w, err := archive.Create(namesAndContents[i])
		must(err)
		_, err = w.Write([]byte(namesAndContents[i+1]))
		must(err)
	}
	must(archive.Close())
	return out.Bytes()
}

// Rels is a package's relationships part, from alternating types and targets. Each id is its target.
func Rels(typesAndTargets ...string) string {
	out := "<Relationships>"
	for i := 0; i < len(typesAndTargets); i += 2 {
		out += fmt.Sprintf(`<Relationship Id=%[2]q Type="http://schemas.example/%[1]s" Target=%[2]q/>`, typesAndTargets[i], typesAndTargets[i+1])
	}
	return out + "</Relationships>"
}

// DOCX is a Word file of plain paragraphs.
func DOCX(paragraphs ...string) []byte {
	body := "<w:p><w:r><w:t>" + strings.Join(paragraphs, "</w:t></w:r></w:p><w:p><w:r><w:t>") + "</w:t></w:r></w:p>"
	return Zip("_rels/.rels", Rels("officeDocument", "word/document.xml"), "word/document.xml", "<w:document><w:body>"+body+"</w:body></w:document>")
}

// Text draws ASCII lines in 10-point Courier, 12 points apart, down from x, y of an A4 page.
func Text(x, y int, lines ...string) string {
	return fmt.Sprintf("BT /F 10 Tf 12 TL %d %d Td (%s) Tj ET\n", x, y, strings.Join(lines, ") Tj T* ("))
}

// PDF is a file with a page for each content stream.
func PDF(pages ...string) []byte { return pdf("", pages) }

// LockedPDF is a file whose password is not the empty one.
func LockedPDF() []byte {
	key := strings.Repeat("5A", 32)
	return pdf("/ID [<01><01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <"+key+"> /U <"+key+"> >>", []string{Text(72, 700, "secret")})
}

func pdf(trailer string, pages []string) []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>"}
	var kids strings.Builder
	for _, content := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", &kids, len(pages))
	out, table := []byte("%PDF-1.4\n"), fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1, trailer, len(out))
}

func picture(lines []string) *image.Gray {
	parsed, err := opentype.Parse(goregular.TTF)
	must(err)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 32, DPI: 72})
	must(err)
	page := image.NewGray(image.Rect(0, 0, 1200, 800))
	draw.Draw(page, page.Bounds(), image.White, image.Point{}, draw.Src)
	for i, line := range lines {
		(&font.Drawer{Dst: page, Src: image.Black, Face: face, Dot: fixed.P(60, 100+50*i)}).DrawString(line)
	}
	return page
}

// PNG is a picture of Latin or Cyrillic lines.
func PNG(lines ...string) []byte {
	var out bytes.Buffer
	must(png.Encode(&out, picture(lines)))
	return out.Bytes()
}

// Scan draws a picture of lines across a PDF page.
func Scan(lines ...string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, err := w.Write(picture(lines).Pix)
	must(err)
	must(w.Close())
	return fmt.Sprintf("q 595 0 0 397 0 400 cm BI /W 1200 /H 800 /BPC 8 /CS /G /F [/AHx /Fl] ID %x> EI Q\n", packed.Bytes())
}

// RAR returns a RAR 4 archive that stores its files unpacked.
func RAR(namesAndContents ...string) []byte {
	const mainBlock, fileBlock, endBlock, hasData = 0x73, 0x74, 0x7b, 0x8000
	little := binary.LittleEndian
	archive := []byte("Rar!\x1a\x07\x00")
	block := func(kind byte, flags uint16, fields []byte) {
		header := little.AppendUint16([]byte{kind}, flags)
		header = append(little.AppendUint16(header, uint16(7+len(fields))), fields...)
		archive = append(little.AppendUint16(archive, uint16(crc32.ChecksumIEEE(header))), header...)
	}
	block(mainBlock, 0, make([]byte, 6))
	for i := 0; i < len(namesAndContents); i += 2 {
		name, content := namesAndContents[i], []byte(namesAndContents[i+1])
		fields, _ := binary.Append(nil, little, struct {
			Packed, Size    uint32
			System          byte
			Checksum, Time  uint32
			Version, Method byte
			NameSize        uint16
			Attributes      uint32
		}{
			Packed: uint32(len(content)), Size: uint32(len(content)), Checksum: crc32.ChecksumIEEE(content),
			Version: 29, Method: '0', NameSize: uint16(len(name)),
		})
		block(fileBlock, hasData, append(fields, name...))
		archive = append(archive, content...)
	}
	block(endBlock, 0, nil)
	return archive
}

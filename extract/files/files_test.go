package files

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/extract/engine/testfiles"
	"github.com/actalib/acta/extract/internal/testenv"
)

func read(data []byte) (*Content, error) {
	cache, _ := os.UserCacheDir()
	return Read(data, Options{CacheDir: filepath.Join(cache, "acta")})
}

func word(body, numbering string) []byte {
	return testfiles.Zip("_rels/.rels", testfiles.Rels("officeDocument", "word/document.xml"),
		"word/_rels/document.xml.rels", testfiles.Rels("numbering", "numbering.xml", "styles", "styles.xml"),
		"word/styles.xml", `<styles><style styleId="Article"><pPr><numPr><numId val="1"/></numPr></pPr></style><style styleId="Mine"><basedOn val="Article"/></style></styles>`,
		"word/numbering.xml", "<numbering>"+numbering+"</numbering>", "word/document.xml", "<document><body>"+body+"</body></document>")
}

func spreadsheet() []byte {
	book := excelize.NewFile()
	_ = book.SetSheetRow("Sheet1", "A1", &[]any{"项目", "金额"})
	_ = book.SetSheetRow("Sheet1", "A3", &[]any{"养老\n服务", 12.5})
	out, _ := book.WriteToBuffer()
	return out.Bytes()
}

const articles = `<abstractNum abstractNumId="7"><lvl ilvl="0"><start val="9"/><numFmt val="chineseCountingThousand"/><lvlText val="第%1条"/></lvl>
	<lvl ilvl="1"><start val="1"/><numFmt val="chineseCounting"/><suff val="nothing"/><lvlText val="（%2）"/></lvl></abstractNum><num numId="1"><abstractNumId val="7"/></num>`

var samples = []struct {
	name, mediaType string
	data            []byte
	text            string
}{
	{"docx numbering", "wordprocessingml", word(`<p><pPr><pStyle val="Mine"/></pPr><r><t>甲</t></r></p>
		<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr><r><t>乙</t></r></p>
		<p><pPr><pStyle val="Mine"/><rPr><del/></rPr></pPr><del><r><delText>删</delText></r></del></p>
		<p><pPr><numPr><numId val="1"/></numPr></pPr><r><t>丙</t></r></p>
		<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr><r><t>丁</t></r></p>
		<p><pPr><pStyle val="Mine"/><numPr><numId val="0"/></numPr></pPr><r><t>戊</t></r></p>`, articles),
		"第九条 甲\n（一）乙\n第十条 丙\n（一）丁\n戊"},
	{"docx changes, fields, boxes and tables", "wordprocessingml", word(`<p><r><t>in </t></r><del><r><delText>ten</delText></r></del><ins><r><t>30</t></r></ins>
		<r><instrText>PAGEREF x</instrText></r><r><rPr><vanish/></rPr><t>unseen</t></r><r><t> days</t></r></p>
		<p><AlternateContent><Choice><txbxContent><p><r><t>boxed</t></r></p></txbxContent></Choice><Fallback><p><r><t>boxed</t></r></p></Fallback></AlternateContent></p>
		<tbl><tr><tc><p><r><t>a</t></r></p></tc><tc><p><r><t>b</t></r></p></tc></tr></tbl>`, ""), "in 30 days\nboxed\na\tb"},
	{"docx raised figures", "wordprocessingml", word(`<p><r><t>Статья 12</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r><r><t>. 5 м</t></r>
		<r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r></p>`, ""), "Статья 12¹. 5 м2"},
	{"rtf raised figures", "rtf", []byte(`{\rtf1 Art. 12{\super 10} y 3\super 1\nosupersub 4}`), "Art. 12¹⁰ y 3¹4"},
	{"ods with equal cells and rows", "opendocument.spreadsheet", testfiles.Zip("mimetype", openDocument+"spreadsheet", "content.xml",
		`<d><table-row number-rows-repeated="2"><table-cell number-columns-repeated="2"><p>0</p></table-cell><covered-table-cell/><table-cell><p>7</p></table-cell>
		<table-cell number-columns-repeated="16000"/></table-row><table-row number-rows-repeated="1048570"><table-cell/></table-row></d>`),
		"0\t0\t\t7\n0\t0\t\t7"},
	{"flat Word", "wordml", []byte(`<?xml version="1.0"?><w:wordDocument><w:body><w:p><w:r><w:t>通知</w:t></w:r></w:p></w:body></w:wordDocument>`), "通知"},
	{"xlsx", "spreadsheetml", spreadsheet(), "项目\t金额\n养老 服务\t12.5"},
	{"pptx in the order shown", "presentationml", testfiles.Zip("_rels/.rels", testfiles.Rels("officeDocument", "ppt/p.xml"), "ppt/_rels/p.xml.rels", testfiles.Rels("slide", "1.xml", "slide", "2.xml"),
		"ppt/p.xml", `<p><sldId id="5" r:id="2.xml"/><sldId id="6" r:id="1.xml"/></p>`, "ppt/1.xml", "<p><t>last</t></p>", "ppt/2.xml", "<p><t>first</t></p>"), "first\nlast"},
	{"odt", "opendocument.text", testfiles.Zip("mimetype", openDocument+"text", "content.xml", "<d><tracked-changes><p>old</p></tracked-changes><h>Año</h><p>a<s/>b</p></d>"), "Año\na b"},
	{"odt with automatic numbers", "opendocument.text", testfiles.Zip("mimetype", openDocument+"text",
		"styles.xml", `<s><outline-style><outline-level-style level="1" num-prefix="第" num-suffix="章" num-format="一, 二, 三, ..."/><outline-level-style level="2" num-format=""/></outline-style></s>`,
		"content.xml", `<d><automatic-styles><date-style><text>/</text></date-style><list-style name="L"><list-level-style-number level="1" num-prefix="Art. " num-suffix="." num-format="1"/>
		<list-level-style-number level="2" num-format="a" num-suffix=")" display-levels="2"/><list-level-style-bullet level="3"/></list-style></automatic-styles>
		<h outline-level="1"><number>第一章</number>总则</h><h outline-level="2">plain</h>
		<list id="x" style-name="L"><list-item><p>one</p><p>more</p><list><list-item><p>inner</p><list><list-item><p>dot</p></list-item></list></list-item></list></list-item></list>
		<list style-name="L" continue-numbering="true"><list-item><p>two</p></list-item></list>
		<list style-name="L"><list-header><p>lead</p></list-header><list-item><p>anew</p></list-item><list-item start-value="7"><p>seven</p></list-item></list>
		<list style-name="L" continue-list="x"><list-item><p>three</p></list-item></list></d>`),
		"第一章 总则\nplain\nArt. 1. one\nmore\n1.a) inner\ndot\nArt. 2. two\nlead\nArt. 1. anew\nArt. 7. seven\nArt. 3. three"},
	{"rtf", "rtf", []byte(`{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}{\f1\fcharset134 Song;}}{\*\generator x}\'c4\'e0\par{\f1\'cd\'a8\'d6\'aa}\uc1\u8470?1{\deleted no}\par\intbl a\cell b\cell\row}`),
		"Да\n通知№1\na\tb"},
	{"ofd", "ofd", testfiles.Zip("OFD.xml", "<OFD><DocRoot>D/d.xml</DocRoot></OFD>", "D/d.xml", `<D><Page BaseLoc="p.xml"/></D>`, "D/p.xml",
		`<P><TextObject Size="5" Boundary="20 50 9 6"><TextCode X="0" Y="5">正文</TextCode></TextObject><TextObject Size="5" Boundary="20 10 9 6"><TextCode X="0" Y="5" DeltaX="g 1 5">标题</TextCode><TextCode X="10">一</TextCode></TextObject></P>`),
		"标题一\n正文"},
	{"xps", "xpsdocument", testfiles.Zip("_rels/.rels", testfiles.Rels("fixedrepresentation", "/s.fdseq"), "s.fdseq", `<S><DocumentReference Source="D/d.fdoc"/></S>`, "D/d.fdoc", `<D><PageContent Source="1.fpage"/></D>`,
		"D/1.fpage", `<P><Glyphs OriginX="10" OriginY="20" FontRenderingEmSize="10" UnicodeString="Real"/><Canvas RenderTransform="1,0,0,1,30,0"><Glyphs OriginX="5" OriginY="20" FontRenderingEmSize="10" UnicodeString="Decreto"/></Canvas></P>`),
		"Real Decreto"},
	{"epub", "epub", testfiles.Zip("META-INF/container.xml", `<c><rootfile full-path="B/p.opf"/></c>`, "B/p.opf", `<p><item id="a" href="c%201.html" media-type="application/xhtml+xml"/><itemref idref="a"/></p>`,
		"B/c 1.html", "<html><head><title>x</title></head><body><p>one&nbsp;\n two</p><p>three</p></body></html>"), "one  two\nthree"},
	{"fb2", "fictionbook", []byte("<?xml version=\"1.0\" encoding=\"windows-1251\"?><FictionBook><description><book-title>T</book-title></description><body><p>\xc4\xe0</p></body><binary>AAAA</binary></FictionBook>"), "Да"},
	{"text", "text/plain", []byte("\ufeffuno\r\n\r\ndos\r\n"), "uno\ndos"},
	{"zip in a zip", "application/zip", testfiles.Zip("10.txt", "ten", "2.zip", string(testfiles.Zip("a.docx", string(testfiles.DOCX("inner")))), "__MACOSX/._x", "junk"), "2.zip\na.docx\ninner\n10.txt\nten"},
}

func TestFormats(t *testing.T) {
	for _, sample := range samples {
		content, err := read(sample.data)
		if err != nil || content.Text != sample.text || !strings.Contains(content.MediaType, sample.mediaType) || !Is(sample.data, "") {
			t.Errorf("%s: got %#v, %v; want %q", sample.name, content, err, sample.text)
		}
	}
}

func TestPagesAreNotFiles(t *testing.T) {
	for _, body := range []string{"", "<p>x", "Warning: x\n<html><body>x", `{"a":1}`, `<?xml version="1.0"?><rss/>`, "\xff\xfe<\x00p\x00>\x00"} {
		if Is([]byte(body), "application/pdf") {
			t.Errorf("%q is taken for a file", body)
		}
	}
}

func TestPicturesAreReadInOrder(t *testing.T) {
	comic := testfiles.Zip("p10.png", "ten", "p2.png", "two", "p11.png", "eleven")
	content, err := Read(comic, Options{Recognize: func(picture []byte) (string, error) {
		if string(picture) == "eleven" {
			return "", ErrEnough
		}
		return string(picture), nil
	}})
	if err != nil || content.Text != "two\nten" || content.Scans != 3 || content.Recognized != 2 {
		t.Errorf("got %+v, %v", content, err)
	}
}

func rawZip(header zip.FileHeader) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, _ = archive.CreateRaw(&header)
	_ = archive.Close()
	return out.Bytes()
}

func TestBadFilesNameTheirFault(t *testing.T) {
	pdf, docx, nested := testfiles.PDF(testfiles.Text(72, 700, "a"), testfiles.Text(72, 700, "b")), testfiles.DOCX("text"), testfiles.Zip("a.txt", "deep")
	for range MaxNesting {
		nested = testfiles.Zip("a.zip", string(nested))
	}
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"endless rows": {testfiles.Zip("mimetype", openDocument+"spreadsheet", "content.xml",
			`<table-row number-rows-repeated="9000000000"><table-cell><p>`+strings.Repeat("x", 1<<16)+`</p></table-cell></table-row>`), ErrLimit},
		"cut PDF":      {pdf[:len(pdf)*2/3], ErrCut},
		"cut DOCX":     {docx[:len(docx)/2], ErrCut},
		"cut DOC":      {compoundMagic, ErrCut},
		"cut RTF":      {[]byte(`{\rtf1 {a`), ErrCut},
		"corrupt PDF":  {[]byte("%PDF-1.4\nnothing\n%%EOF"), ErrCorrupt},
		"missing part": {testfiles.Zip("_rels/.rels", testfiles.Rels("officeDocument", "word/document.xml")), ErrCorrupt},
		"locked PDF":   {testfiles.LockedPDF(), ErrPassword},
		"locked ZIP":   {rawZip(zip.FileHeader{Name: "a.doc", Flags: 1}), ErrPassword},
		"bomb":         {rawZip(zip.FileHeader{Name: "a.txt", UncompressedSize64: 1 << 40}), ErrLimit},
		"nested ZIP":   {nested, ErrLimit},
		"nested XML":   {word(strings.Repeat("<a>", 2*maxDepth), ""), ErrLimit},
		"film":         {[]byte("FLV\x01\x05\x00\x00\x00\x09"), ErrUnsupported},
	} {
		if _, err := read(test.data); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestBadMemberFailsAlone(t *testing.T) {
	content, err := read(testfiles.Zip("a.rtf", `{\rtf1 `, "b.txt", "kept"))
	if err != nil || !strings.HasSuffix(content.Text, "kept") || len(content.Problems) != 1 {
		t.Errorf("got %+v, %v", content, err)
	}
}

func TestCorpora(t *testing.T) {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for _, corpus := range []string{"files", "regulations"} {
		folder := testenv.Corpus(t, corpus)
		cases, err := os.ReadFile(filepath.Join(folder, "cases.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(cases) {
			var row struct {
				File string
				With []string
			}
			if err := json.Unmarshal(line, &row); err != nil {
				t.Fatal(err)
			}
			data, _ := os.ReadFile(filepath.Join(folder, row.File))
			content, err := read(data)
			if err != nil || len(content.Problems) > 0 {
				t.Fatalf("%s: %v, %+v", row.File, err, content)
			}
			for _, snippet := range row.With {
				if content.Scans == 0 && !strings.Contains(squeeze(content.Text), squeeze(snippet)) {
					t.Errorf("%s lacks %q", row.File, snippet)
				}
			}
			if cut, err := read(data[:len(data)/2]); err == nil && cut.Text != content.Text {
				t.Errorf("half of %s is read as if it were whole", row.File)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if bytes.Contains(data, []byte("%PDF")) {
			t.Skip("PDFium has its own fuzzers")
		}
		checkOutcome(t, data)
	})
}

// FuzzParts reaches the readers that a container's checksums would shield.
func FuzzParts(f *testing.F) {
	f.Add([]byte(`<p><pPr><numPr><numId val="1"/></numPr></pPr><t>a</t></p>`), []byte(articles))
	f.Add([]byte(`<TextObject Size="5" CTM="1 0 0 1 0 0"><TextCode DeltaX="g 3 5">abc</TextCode></TextObject><Glyphs UnicodeString="a" Indices=",5"/>`), []byte{})
	f.Add([]byte("\x09\x08\x00\x00\x04\x02\x0a\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00a\x0a\x00\x00\x00"), []byte{})
	main, table := binaryWordStreams("a\r")
	f.Add(main, table)
	f.Fuzz(func(t *testing.T, a, b []byte) {
		for _, data := range [][]byte{
			word(string(a), string(b)), compound("Workbook", string(a)), compound("WordDocument", string(a), "0Table", string(b)),
			testfiles.Zip("OFD.xml", "<DocRoot>d</DocRoot>", "d", `<Page BaseLoc="p"/>`, "p", string(a)),
			testfiles.Zip("_rels/.rels", testfiles.Rels("fixedrepresentation", "s.fdseq"), "s.fdseq", `<DocumentReference Source="d"/>`, "d", `<PageContent Source="p"/>`, "p", string(a)),
		} {
			checkOutcome(t, data)
		}
	})
}

func checkOutcome(t *testing.T, data []byte) {
	content, err := read(data)
	if err == nil {
		if strings.ToValidUTF8(content.Text, "") != content.Text || strings.Contains(content.Text, "\n\n") {
			t.Errorf("unclean text %q", content.Text)
		}
		return
	}
	for _, known := range []error{ErrUnsupported, ErrCut, ErrCorrupt, ErrPassword, ErrCharset, ErrLimit} {
		if errors.Is(err, known) {
			return
		}
	}
	t.Errorf("unnamed error %v", err)
}

package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv"
)

var awkward = []document.Document{
	{URL: "https://example.org/formula", Title: `=HYPERLINK("x")`, Author: "'+1", Text: "@SUM(A1), \"quoted\";\n-second 𠮷 line"},
	{URL: "https://example.org/long", Title: "长文", Text: strings.Repeat("第一条 𠮷各单位 应当-遵守。\n", 5000) + "完"},
}

func TestEveryFormatComesBackWhole(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), linkedArticles(20)
	articles[3].paragraphs = append(articles[3].paragraphs, `附件：<a href="/files/a.txt">实施细则.txt</a>`)
	p.file("/files/a.txt", "text/plain", "细则全文，各区遵照执行。")
	u.harvest(p.publish(articles, 10), "--region", "示例")
	u.imports(awkward...)
	want := u.run("export")
	for _, name := range []string{"all.jsonl", "all.csv", "all.xlsx", "all.warc"} {
		other, file := newUser(t), filepath.Join(u.dir, name)
		u.run("export", "--output", file)
		contains(t, other.run("import", file), "18 new", "0 failed")
		equal(t, "export after "+name, other.run("export") == want, true)
	}
	contains(t, u.run("export", "--format", "csv"), "\uFEFFurl,title", `"'=HYPERLINK(""x"")"`, `"'@SUM(A1)`, ",text_3")

	book, err := excelize.OpenFile(filepath.Join(u.dir, "all.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	rows, _ := book.GetRows("Sheet1")
	equal(t, "rows", len(rows), 19)
	for r, row := range rows {
		for c, cell := range row {
			name, _ := excelize.CoordinatesToCellName(c+1, r+1)
			if formula, _ := book.GetCellFormula("Sheet1", name); formula != "" || len(utf16.Encode([]rune(cell))) > 32767 {
				t.Errorf("%s is a formula, or too long for Excel", name)
			}
		}
	}
}

func TestAnotherCrawlersWARC(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	record := func(url, header, body string) {
		block := "HTTP/1.1 200 OK\r\n" + header + "\r\n\r\n" + body
		member := gzip.NewWriter(&file)
		fmt.Fprintf(member, "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <%s>\r\nWARC-Date: 2020-01-02T03:04:05Z\r\nWARC-Record-ID: <urn:uuid:%036d>\r\n"+
			"Content-Type: application/http;msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", url, file.Len(), len(block), block)
		member.Close()
	}
	a := numbered(1)
	a.paragraphs = append(a.paragraphs, `附件：<a href="/files/a.txt">实施细则.txt</a>`)
	record("https://example.org/list/1.html", "Content-Type: text/html", framed("政策文件", rows(newest(1, 8))))
	record("https://example.org/site.css", "Content-Type: text/css", "body { margin: 0 }")
	record("https://example.org"+a.path, "Content-Type: text/html\r\nTransfer-Encoding: chunked", fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(a.html()), a.html()))
	record("https://example.org/files/a.txt", "Content-Type: text/plain", "细则全文，各区遵照执行。")
	u := newUser(t)
	contains(t, u.run("import", u.write("crawl.warc.gz", file.String())), "1 new", "0 failed")
	d := u.document(a.path)
	equal(t, "document", fmt.Sprint(d.Title, d.FetchedAt.Year(), d.Attachments[0].Text), fmt.Sprint(a.title, 2020, "细则全文，各区遵照执行。"))
	u.fails(1, []string{"import", u.write("cut.warc.gz", file.String()[:file.Len()-40])}, "cut.warc.gz", "record 4")
}

func TestBadRowsAreNamedAndTheOthersGoIn(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		content string
		causes  []string
	}{
		"rows.jsonl": {
			`{"id": 7, "url": "https://example.org/1", "title": "One", "date": "2024年3月5日"}` + "\n\n{broken\n\n" +
				`{"url": "https://example.org/3", "title": 3}` + "\n" + `{"url": "https://example.org/2", "text": "Two"}`,
			[]string{"line 3: not JSON", "line 5: title cannot be a JSON number"},
		},
		"rows.csv": {
			"Our old library\r\n\r\n网址;标题;正文;Date;Shelf\r\nhttps://example.org/1;One;;5.3.2024;A4\r\nhttps://example.org/3;Three;x;01/02/2024\r\n" +
				"https://example.org/4;Fo\"ur;x\r\n;;;\r\nhttps://example.org/2;;Two\r\n",
			[]string{"line 5: date", "either number may be the month", "line 6: bare"},
		},
	} {
		u := newUser(t)
		_, stderr, status := u.try("import", u.write(name, c.content))
		contains(t, stderr, c.causes...)
		equal(t, name, fmt.Sprint(status, len(u.export()), " ", u.document("/1").Date), "0 2 2024-03-05")
	}
	newUser(t).fails(1, []string{"import", newUser(t).write("other.csv", "url,title,name\na,b,c\n")}, "column text")
}

func TestDatesOfAWorkbook(t *testing.T) {
	t.Parallel()
	u, book := newUser(t), excelize.NewFile()
	defer book.Close()
	file := filepath.Join(u.dir, "rows.xlsx")
	for _, err := range []error{
		book.SetSheetRow("Sheet1", "B3", &[]any{"URL", "Title", "Text", "Date"}),
		book.SetSheetRow("Sheet1", "B4", &[]any{"https://example.org/1", "One", "Text", time.Date(2024, 2, 1, 0, 0, 0, 0, time.UTC)}),
		book.SaveAs(file),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	u.run("import", file)
	equal(t, "date", u.document("/1").Date, "2024-02-01")
}

func TestMariaDBIsKeptInStep(t *testing.T) {
	t.Parallel()
	target, db := testenv.StartMariaDB(t)
	value := func(query string) (text string) {
		if err := db.QueryRow(query).Scan(&text); err != nil {
			t.Fatal(err)
		}
		return text
	}
	u, a := newUser(t), numbered(1)
	repost := document.Document{URL: "https://mirror.example/1", Title: "【转载】" + a.title, Text: strings.Join(a.paragraphs, "\n") + "依照《示例市供水条例》执行。"}
	u.imports(append(awkward[:2:2], repost)...)
	contains(t, u.run("export", "--to", target), "3 documents written")
	equal(t, "text", value("SELECT text FROM acta_documents WHERE url LIKE '%formula'"), awkward[0].Text)
	contains(t, u.run("export", "--to", target), "0 documents written, 0 removed")

	u.imports(document.Document{URL: "https://city.example/1", Title: a.title, Text: repost.Text})
	contains(t, u.run("export", "--to", target), "1 documents written, 1 removed")
	equal(t, "references", value("SELECT concat(count(*), ' ', max(url)) FROM acta_references JOIN acta_documents ON id = document_id"), "1 https://city.example/1")

	other := newUser(t)
	other.imports(repost)
	other.fails(1, []string{"export", "--to", target}, "another library")
	_, stderr, _ := u.try("export", "--to", strings.Replace(target, "root@", "root:hunter2hunter2@", 1))
	equal(t, "a wrong password is refused and not shown", strings.Contains(stderr, "denied") && !strings.Contains(stderr, "hunter2"), true)
}

package e2e

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine/testfiles"
)

// folder writes files under a folder of the user's, and returns its path.
func (u *user) folder(name string, files map[string]string) string {
	for file, content := range files {
		path := filepath.Join(u.dir, name, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			u.t.Fatal(err)
		}
		u.write(filepath.Join(name, file), content)
	}
	return filepath.Join(u.dir, name)
}

func wordFile(title, text string) string { return string(testfiles.DOCX(title, text)) }

func addressesOf(documents []document.Document) string {
	var addresses []string
	for _, d := range documents {
		addresses = append(addresses, d.URL)
	}
	slices.Sort(addresses)
	return strings.Join(addresses, "\n")
}

func TestAFolderIsImportedAndThenOnlyWhatChanged(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		parks := wordFile("Ordenanza de parques", "Los parques abren a las ocho.")
		folder := u.folder("papers", map[string]string{
			"2024/公园 #1.docx":    parks,
			"2024/~$公园 #1.docx":  "a lock",
			"markets.pdf":        string(testfiles.PDF(testfiles.Text(72, 700, "Market rules", "Stalls close at noon."))),
			"page.html":          "<title>Bus fares</title><h1>Bus fares</h1><p>A ride costs two coins, and children travel free.</p>",
			"page_files/ad.html": "<p>Buy now.</p>",
			"notes.txt":          "Street lamps\nLamps are lit at dusk.",
			"style.css":          "p { color: red }",
			"cut.docx":           parks[:len(parks)/2],
			"old.zip": string(testfiles.Zip(
				"../water.docx", wordFile("Reglamento del agua", "El agua se paga por meses."),
				"more.rar", string(testfiles.RAR("noise.txt", "Noise\nNo music after midnight.")))),
		})
		stdout, stderr, status := u.try("import", folder)
		contains(t, stdout, "6 new", "1 failed")
		contains(t, stderr, "cut.docx: the file is cut short", "style.css: skipped")
		equal(t, "status", status, 0)
		equal(t, "addresses", addressesOf(u.export()), strings.Join([]string{
			"file:///import/papers/2024/%E5%85%AC%E5%9B%AD%20%231.docx",
			"file:///import/papers/markets.pdf",
			"file:///import/papers/notes.txt",
			"file:///import/papers/old.zip/more.rar/noise.txt",
			"file:///import/papers/old.zip/water.docx",
			"file:///import/papers/page.html",
		}, "\n"))
		equal(t, "the importer's path shows", strings.Contains(u.run("export"), u.dir), false)

		u.write("papers/notes.txt", "Street lamps\nAll night.")
		contains(t, u.run("import", folder), "0 new, 1 changed, 5 unchanged")
		before := u.run("export")
		if err := os.RemoveAll(folder); err != nil {
			t.Fatal(err)
		}
		u.run("refine")
		equal(t, "after refine", u.run("export"), before)

		found := u.search("parques").Hits[0]
		web := u.serve("serve")
		contains(t, web.get("/documents/"+found.ID), "Original file")
		response, original := web.do(http.MethodGet, "/documents/"+found.ID+"/saved", "")
		equal(t, "original", original, parks)
		contains(t, response.Header.Get("Content-Disposition"), "%E5%85%AC%E5%9B%AD%20#1.docx")

		for _, format := range []string{"jsonl", "csv", "warc"} {
			other := newUser(t)
			other.run("import", other.write("exported", u.run("export", "--format", format)))
			equal(t, format, addressesOf(other.export()), addressesOf(u.export()))
			if format == "warc" {
				equal(t, "the original in an archive", other.serve("serve").get("/documents/"+found.ID+"/saved"), parks)
			}
		}
	})
}

func TestNamesakesInOneImportStayApart(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	folder := u.folder("reports", map[string]string{
		"2023/report.docx": wordFile("Informe de 2023", "Llovió mucho."),
		"2024/report.docx": wordFile("Informe de 2024", "Hubo sequía."),
	})
	u.run("import", filepath.Join(folder, "2023/report.docx"), filepath.Join(folder, "2024/report.docx"))
	equal(t, "addresses", addressesOf(u.export()), "file:///import/2023/report.docx\nfile:///import/2024/report.docx")
}

func TestANamesakeImportedLaterReplacesNothing(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	imports := func(title, text string) string { return u.run("import", u.write("notice.docx", wordFile(title, text))) }
	imports("Bando sobre el puente", "Se cierra el puente por obras.")
	contains(t, imports("Horario de la piscina", "La piscina abre a las diez."), "1 new")
	contains(t, imports("Horario de la piscina", "La piscina abre a las nueve."), "1 changed")
	contains(t, imports("Bando sobre el puente", "Se cierra el puente por obras."), "1 unchanged")
	contains(t, imports("Aviso", "Se cierra el puente por obras."), "1 changed")
	equal(t, "documents", len(u.export()), 2)
}

func TestRowsAndExtractedFilesNeedNoURL(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	rows := "标题,正文,发布时间,发布机构\n通知,公园八点开放。,24-03-05,园林局\n通知,%s,24-03-05,水务局\n"
	contains(t, u.run("import", u.write("rows.csv", fmt.Sprintf(rows, "水费按月缴纳。"))), "2 new")
	contains(t, u.run("import", u.write("rows.csv", fmt.Sprintf(rows, "水费按年缴纳。"))), "0 new, 1 changed, 1 unchanged")
	d := u.search("公园").Hits[0]
	equal(t, "date and issuer", d.Date+d.Issuer, "2024-03-05园林局")

	u.run("import", u.write("rows.jsonl", `{"title": "Aviso", "content": "Corte de luz.", "Fecha de publicación": "2024-05-06"}`))
	equal(t, "date", u.search("luz").Hits[0].Date, "2024-05-06")

	extracted := u.run("extract", u.write("water.docx", wordFile("Reglamento del agua", "El agua se paga por meses.")))
	contains(t, u.run("import", u.write("extracted.jsonl", extracted)), "1 new")
	equal(t, "the importer's path shows", strings.Contains(u.run("export"), u.dir), false)
}

func TestTextInALocalCharset(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	// In GBK, the first row's bytes are also UTF-8.
	table, _ := simplifiedchinese.GBK.NewEncoder().String("title,text\n目录,状态\n公园管理办法,公园八点开放。\n")
	u.fails(1, []string{"import", u.write("rows.csv", table)}, "--charset gbk")
	equal(t, "documents", len(u.export()), 0)
	contains(t, u.run("import", "rows.csv", "--charset", "gbk"), "2 new")
	equal(t, "title", u.search("状态").Hits[0].Title, "目录")

	text, _ := charmap.Windows1251.NewEncoder().String("Правила торговли\nРынок закрывается в полдень, а по воскресеньям не работает.")
	u.fails(1, []string{"extract", u.write("rules.txt", text)}, "--charset")
	contains(t, u.run("extract", "rules.txt", "--charset", "windows-1251"), "Рынок")
	u.run("import", "rules.txt", "--charset", "windows-1251")
	u.run("refine")
	equal(t, "found", len(u.search("рынок").Hits), 1)
	u.fails(2, []string{"import", "rows.csv", "--charset", "klingon"}, "not a charset")
}

func TestAFailedImportSaysSoAndLeavesNoSource(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	bad := strings.Repeat(`{"url": "ftp://example.org/", "title": "Aviso"}`+"\n", 5)
	u.fails(1, []string{"import", u.write("bad.jsonl", bad), "--source", "leftover"}, "line 4: url", "no document was imported")
	u.fails(1, []string{"import", u.write("mostly.jsonl", bad+`{"title": "Bando"}`)}, "5 of 6")
	equal(t, "the empty source is listed", strings.Contains(u.run("status"), "leftover"), false)
}

func TestCellsCorrectedInAnExportAreTaken(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	original := document.Document{URL: "https://example.org/1", Title: "Bando", Text: "Se cierra el puente.", Date: "2024-03-05", Issuer: "Concejo"}
	u.imports(original)
	table := u.run("export", "--format", "csv")
	contains(t, u.run("import", u.write("same.csv", table)), "0 changed, 1 unchanged")
	edited := u.write("edited.csv", strings.Replace(table, "Bando,2024-03-05,,Concejo", "Bando,2024-03-06,,Alcaldía", 1))
	contains(t, u.run("import", edited), "1 changed, 0 unchanged")
	contains(t, u.run("import", edited), "0 changed, 1 unchanged")
	u.imports(original)
	d := u.export()[0]
	equal(t, "date and issuer", d.Date+d.Issuer, "2024-03-06Alcaldía")
}

func TestFilesDroppedOnThePage(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, content := range map[string]string{
		"../agua.docx": wordFile("Reglamento del agua", "El agua se paga por meses."),
		"long.txt":     "Actas\n" + strings.Repeat("Se aprueba el acta anterior.\n", 50_000),
		"cut.docx":     "PK\x03\x04",
	} {
		part, _ := form.CreateFormFile("files", name)
		fmt.Fprint(part, content)
	}
	_ = form.WriteField("source", "papeles")
	_ = form.Close()
	web := u.serveAsAdmin()
	contains(t, web.expect(http.StatusOK, http.MethodGet, "/sources", "", asAdmin...), `type="file"`)
	headers := append([]string{"Content-Type", form.FormDataContentType()}, asAdmin...)
	page := web.expect(http.StatusOK, http.MethodPost, "/sources/files", body.String(), headers...)
	contains(t, page, `href="/?source=papeles"`, "<b>cut.docx</b>", "the file is cut short")
	equal(t, "addresses", addressesOf(u.export()), "file:///papeles/agua.docx\nfile:///papeles/long.txt")
	web.expect(http.StatusBadRequest, http.MethodPost, "/sources/files", body.String()[:2000], headers...)
	web.expect(http.StatusUnauthorized, http.MethodPost, "/sources/files", "", "Content-Type", form.FormDataContentType())
}

func TestDroppingFilesInChromium(t *testing.T) {
	t.Parallel()
	u, b := newUser(t), newTab(t)
	files := []string{
		u.write("agua.docx", wordFile("Reglamento del agua", "El agua se paga por meses.")),
		u.write("cut.docx", "PK\x03\x04"),
	}
	s := u.serveAsAdmin()
	b.load(chromedp.Navigate(s.url + "/login?next=/sources&lang=es"))
	b.enter("[name=password]", password)
	b.do(chromedp.Click(chromedp.CSS("main summary")))
	b.drop(".drop input", files)
	b.enter(".upload [name=source]", "papeles")
	contains(t, b.text(".troubles > p, .troubles > ul"), "El archivo está dañado", "cut.docx")
	b.fitsAPhone("imported")
	b.click("td a")
	equal(t, "hits", b.text(".hits h2"), "Reglamento del agua")
}

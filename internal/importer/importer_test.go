package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func rowsOf(t testing.TB, content string) (rows []string) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	for row, err := range Rows([]string{path}, "") {
		rows = append(rows, fmt.Sprint(row.Document.URL, "|", row.Document.Title, "|", row.Document.Date, "|", row.Err, "|", err))
	}
	return rows
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const (
		one, two = `{"url": "http://a/", "title": "Ley uno", "date": "2024-03-25"}`, `{"url": "http://b/", "title": "Dos"}`
		want     = "[http://a/|Ley uno|2024-03-25|<nil>|<nil> http://b/|Dos||<nil>|<nil>]"
	)
	for name, content := range map[string]string{
		"lines":           one + "\n" + two,
		"Windows":         "\uFEFF" + one + "\r\n\r\n" + two + "\r\n",
		"carriage return": one + "\r" + two + "\r",
		"array":           "[\n" + one + ",\n" + two + "]",
		"other spellings": strings.NewReplacer("Ley uno", "Ley\u00A0uno ", "2024-03-25", "25 de marzo de 2024", `"url"`, `"URL"`).Replace(one + "\n" + two),
		"tabs":            "Fecha\tTítulo\tTexto\tEnlace\n25/03/2024\tLey uno\t\thttp://a/\n\tDos\t\thttp://b/\n",
	} {
		if got := fmt.Sprint(rowsOf(t, content)); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestFurtherColumnsMeanWhatTheyDoOnPages(t *testing.T) {
	for _, content := range []string{
		"文件名称,正文内容,有效性,颁布单位,颁布日期,备注\n甲办法,正文。,已废止,甲市政府,2024/3/5,无\n",
		`{"文件名称": "甲办法", "content": "正文。", "有效性": "已废止", "颁布单位": "甲市政府", "颁布日期": "2024/3/5", "备注": "无", "lang": "zh"}`,
	} {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		var got []string
		for row := range Rows([]string{path}, "") {
			d := row.Document
			got = append(got, d.Title, d.Text, d.Issuer, d.Issued, fmt.Sprint(d.Attributes))
		}
		const want = "甲办法 正文。 甲市政府 2024-03-05 [{有效性 已废止 status} {颁布单位 甲市政府 issuer} {颁布日期 2024/3/5 issued} {备注 无 }]"
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %s", content, got)
		}
	}
}

func TestHTMLInARowBecomesText(t *testing.T) {
	for markup, want := range map[string]string{
		`<p style="a">第一条&nbsp;甲 &lt; 乙。</p><p>第二条 <b>丙</b>。</p>`: "第一条 甲 < 乙。\n第二条 丙。",
		"Uno.<br />Dos.":                       "Uno.\nDos.",
		"&lt;p&gt;Uno &amp;amp; dos&lt;/p&gt;": "Uno & dos",
		"<strong>Uno</strong> y\n\nDos":        "Uno y\nDos",
		"<table><tr><td>a</td><td>1</td></tr><tr><td>b</td><td>2</td></tr></table>": "a\t1\nb\t2",
	} {
		if got, err := withoutMarkup(markup); got != want || err != nil {
			t.Errorf("%s: %q, %v", markup, got, err)
		}
	}
	for _, text := range []string{"If a<b and c>d,  stop.", "关于印发<养犬办法>的通知", "Write <p> and </p>, or <br>.", "<a@example.org> wrote", "&lt; 5 &amp; more"} {
		if got, _ := withoutMarkup(text); got != text {
			t.Errorf("%s became %q", text, got)
		}
	}
}

func TestAFilesOtherDatesSettleTheOrder(t *testing.T) {
	for others, want := range map[string]string{
		"25/03/2024":                      "2024-04-02",
		"3/25/24":                         "2024-02-04",
		"2024-03-25":                      "either number may be the month",
		"25/03/2024\nhttp://c/,,,3/25/24": "either number may be the month",
	} {
		if got := rowsOf(t, "url,title,text,date\nhttp://a/,,,02/04/2024\nhttp://b/,,,"+others)[0]; !strings.Contains(got, want) {
			t.Errorf("beside %q: %s", others, got)
		}
	}
}

func FuzzRows(f *testing.F) {
	f.Add("url,title,text\n\"a,b,c\n")
	f.Add(`[{"url": 1}]`)
	f.Add("WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://a/\r\nContent-Length: 4\r\n\r\nHTTP\r\n\r\n")
	f.Fuzz(func(t *testing.T, content string) {
		if rows := rowsOf(t, content); len(rows) > len(content)+1 && !strings.HasPrefix(content, "\x1f\x8b") {
			t.Errorf("%d rows from %d bytes", len(rows), len(content))
		}
	})
}

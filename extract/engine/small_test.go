package engine_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/internal/invent"
)

var (
	firstPortal = flag.Int("portals.from", 0, "the first seed of the invented pages")
	portals     = flag.Int("portals", 1200, "how many invented pages to read")
)

// Fitted models have seen few pages as small and plain as these.
func TestSmallPortals(t *testing.T) {
	for seed := *firstPortal; seed < *firstPortal+*portals; seed++ {
		source, wanted, traits := invent.Page(seed)
		r := read(t, engine.Input{Body: []byte(source), URL: wanted.URL, Fetched: invent.VisitDay})
		checks := [][3]string{{"type", string(r.PageType), string(wanted.PageType)}, {"obstacle", string(r.Obstacle), ""}}
		switch wanted.PageType {
		case document.Detail:
			if wanted.Date == "" && r.Date == wanted.Issued { // the day of signing may stand in
				wanted.Date = r.Date
			}
			for _, file := range wanted.Attachments { // a file's name may count as text
				r.Text = strings.ReplaceAll(r.Text, "\n"+file.Name, "")
			}
			checks = append(checks, [][3]string{
				{"title", r.Title, wanted.Title}, {"date", r.Date, wanted.Date}, {"text", r.Text, wanted.Text},
				{"number", r.Number, wanted.Number}, {"issuer", r.Issuer, wanted.Issuer}, {"issued", r.Issued, wanted.Issued},
				{"files", fmt.Sprint(len(r.Attachments)), fmt.Sprint(len(wanted.Attachments))},
			}...)
		case document.List:
			checks = append(checks, [][3]string{{"items", fmt.Sprint(r.Items), fmt.Sprint(wanted.Items)}, {"next", r.Next, wanted.Next}}...)
		}
		for _, check := range checks {
			if check[1] != check[2] {
				t.Errorf("%s %s: seed %d %q\n got %.600q\nwant %.600q\n%.2500s", wanted.PageType, check[0], seed, traits, check[1], check[2], source)
				break
			}
		}
	}
}

func TestBarePages(t *testing.T) {
	for source, wanted := range map[string]string{
		"<h1>Aviso</h1><p>Cerrado el lunes</p>": "detail|Aviso||Cerrado el lunes",
		"<center><font size=5><b>关于停水的通知</b></font></center><br>各位居民：<br>因管道维修，3月5日停水一天。<br><div align=right>青岚市水务局<br>2024年3月1日</div>":            "detail|关于停水的通知|2024-03-01|各位居民：\n因管道维修，3月5日停水一天。\n青岚市水务局\n2024年3月1日",
		`<h1>关于养老的通知</h1><div>2024-03-01</div><p>正文第一段</p><p>正文第二段</p><div><a href="1.html">上一篇：关于供水的通知</a><a href="3.html">下一篇：关于供电的通知</a></div>`: "detail|关于养老的通知|2024-03-01|正文第一段\n正文第二段",
		"<h1>Notice 4</h1><p>Date: 2024-03-04</p><p>The hearing is on:</p><p>Date: 2024-05-01</p>":                                                 "detail|Notice 4|2024-03-04|The hearing is on:\nDate: 2024-05-01",
		`<h1>通知公告</h1><ul><li><a href="1.html">通知一</a><li><a href="2.html">通知二</a><li><a href="3.html">通知三</a></ul>`:                               "list|通知公告||3",
	} {
		r := readPage(t, source)
		if r.PageType == document.List {
			r.Text = fmt.Sprint(len(r.Items))
		}
		want(t, source, strings.Join([]string{string(r.PageType), r.Title, r.Date, r.Text}, "|"), wanted)
	}
}

package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
)

// withTable is an article under a table of labels and values.
func withTable(a article, cells ...string) string {
	table := `<table class="facts">`
	for i := 0; i < len(cells); i += 2 {
		table += fmt.Sprintf("<tr><th>%s</th><td>%s</td></tr>", cells[i], cells[i+1])
	}
	return framed(a.title, strings.Replace(a.body(), `<div class="content">`, table+`</table><div class="content">`, 1))
}

func TestNoticesFromOneTemplateStayApart(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	var notices []article
	add := func(change func(a *article)) article {
		a := numbered(500)
		a.path = fmt.Sprintf("/notice/%d.html", len(notices))
		change(&a)
		notices = append(notices, a)
		p.page(a.path, a.html())
		return a
	}
	for n := range 20 {
		add(func(a *article) { a.paragraphs = subsidyNotice(n).paragraphs })
	}
	for _, company := range []string{"甲山建材公司", "乙川运输公司"} {
		a := add(func(*article) {})
		p.page(a.path, withTable(a, "当事人", company, "罚款金额", "5万元", "处罚类别", "罚款"))
	}
	for n := range 2 {
		file := fmt.Sprintf("/files/%d.rar", n)
		p.file(file, "application/octet-stream", fmt.Sprint("\x00\x01\x02\x03", n))
		add(func(a *article) { a.paragraphs = append(a.paragraphs, `附件：<a href="`+file+`">名单.rar</a>`) })
	}
	for _, year := range []string{"2022", "2023"} {
		add(func(a *article) { a.title, a.date = "清明节祭扫通告", year+"-04-01" })
	}
	expect(t, u.harvest(p.list(notices, 30)), fmt.Sprint("new=", len(notices)))
	equal(t, "hits for one notice's figure", u.search("1259元").Total, 1)
}

func TestEveryCopyIsKeptAndSearchable(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		const copies = 600
		var rows []document.Document
		for n := range copies {
			text := strings.Join(numbered(1).paragraphs, "\n") + fmt.Sprintf("\n来源：gazette%d", n)
			rows = append(rows, document.Document{URL: fmt.Sprintf("https://site%03d.example/1", n), Title: numbered(1).title, Text: text})
		}
		contains(t, u.imports(rows...), "1 new", "599 duplicates", "0 excluded")
		equal(t, "reposts", len(u.document("site000.example/1").AlsoAt), copies-1)
		equal(t, "hits for one copy's credit", u.search("gazette555").Total, 1)

		rows[0].Text = strings.Join(numbered(2).paragraphs, "\n")
		u.imports(rows[0])
		equal(t, "reposts once the first is rewritten", len(u.document("site001.example/1").AlsoAt), copies-2)
	})
}

func TestTableValuesAndUnreadableFilesAreChanges(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 4)
	articles[1].paragraphs = append(articles[1].paragraphs, `附件：<a href="/files/list.zip">名单.zip</a>`)
	start := p.publish(articles, 5)
	serve := func(budget, file string, visits int) {
		p.page(articles[0].path, withTable(articles[0], "采购人", "示例市水务局", "预算金额", budget, "采购方式", "公开招标"))
		p.file("/files/list.zip", "application/octet-stream", "\x00\x01\x02\x03"+file)
		p.page(articles[2].path, withTable(articles[2], "采购人", "示例市水务局", "围观", fmt.Sprint(visits), "凭证", fmt.Sprintf("%032x", visits)))
	}
	serve("50万元", "first", 7)
	u.harvest(start)
	serve("80万元", "second", 19)
	expect(t, u.harvest("--full"), "changed=2 unchanged=2")
	budgeted := u.document(articles[0].path)
	equal(t, "version", budgeted.Version, 2)
	contains(t, encode(t, budgeted), "80万元")
	equal(t, "version of the page with the file", u.document(articles[1].path).Version, 2)
}

func TestCounterInUnknownWordsIsNoChange(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 3)
	start := p.publish(articles, 5)
	serve := func(a article, days int) {
		p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, a.withContent(fmt.Sprintf("<p>公示期为%d天，本页共有%d位访客到过。</p>", days, p.count(a.path))))
		})
	}
	serve(articles[0], 5)
	serve(articles[1], 5)
	u.harvest(start)
	serve(articles[1], 7)
	expect(t, u.harvest("--full"), "changed=1 unchanged=2")
}

func TestCounterThatMovesOnlyBetweenRunsIsNoChange(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 8)
	serve := func(articles []article, line string, n int) {
		for i, a := range articles {
			a.paragraphs = append(slices.Clone(a.paragraphs), fmt.Sprintf(line, n+i))
			p.page(a.path, a.html())
		}
	}
	serve(articles, "足迹 %d", 10)
	u.harvest(p.list(articles, 10))
	serve(articles, "足迹 %d", 95)
	expect(t, u.harvest(), "unchanged=8")
	serve(articles[:2], "足迹 %d", 200) // on a few pages, it may be an edit
	expect(t, u.harvest(), "changed=2 unchanged=6")

	serve(articles, "补贴标准 %d元", 10)
	u.harvest()
	serve(articles, "补贴标准 %d元", 95)
	expect(t, u.harvest(), "changed=8")

	for _, places := range []int{10, 15} { // one figure on all pages counts no visits
		for i := range articles {
			serve(articles[i:i+1], "名额 %d", places)
		}
		expect(t, u.harvest(), "changed=8")
	}
}

func TestRefineSeparatesWhatWasWronglyMerged(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.restore("testdata/format6/damaged")
	equal(t, "notices as the release left them", len(u.export("--source", "subsidies")), 1)
	u.run("refine")
	equal(t, "notices", len(u.export("--source", "subsidies")), 12)
	equal(t, "hits for one notice's figure", u.search("1259元").Total, 1)
}

func TestPicturesAndStruckTextKeepNoticesApart(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	var notices []article
	for n, last := range []string{`<img src="/i/a.png">`, `<img src="/i/a.png">`, `<img src="/i/b.png">`, "申请不予批准。", "申请<del>不</del>予批准。"} {
		a := numbered(500)
		a.path, a.paragraphs = fmt.Sprintf("/notice/%d.html", n), append(a.paragraphs, last)
		notices = append(notices, a)
	}
	u.harvest(p.publish(notices, 30))
	equal(t, "documents", len(u.export()), 4)
}

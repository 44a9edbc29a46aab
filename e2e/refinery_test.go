package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

func TestRepostsMergeInAnyOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		text := strings.Join(numbered(1).paragraphs, "\n")
		model := func(city string) string { return city + "各部门：\n" + strings.Join(numbered(2).paragraphs, "\n") }
		rows := []document.Document{
			{URL: "https://province.example/1", Source: "province", Region: "云川", Organization: "云川省人民政府", Issuer: "云川省人民政府", Date: "2024-05-09", Title: "养老服务促进办法", Number: "云府发〔2024〕18号", Text: text},
			{URL: "https://city.example/1", Source: "city", Region: "青岚", Issuer: "云川省人民政府", Date: "2024-05-01", Title: "养老服务促进办法", Number: "云府发［２０２４］１８号", Text: strings.ReplaceAll(text, "。", ".")},
			{URL: "https://news.example/1", Source: "news", Title: "【转载】养老服务促进办法", Text: strings.ReplaceAll(text, "，", ", ") + "\n（责任编辑：新闻部）"},
			{URL: "https://a.example/model", Title: "青岚市绿化办法", Text: model("青岚市")},
			{URL: "https://b.example/model", Title: "临溪市绿化办法", Text: model("临溪市")},
			{URL: "https://a.example/2023", Title: "防汛工作要点", Text: strings.Join(numbered(3).paragraphs, "\n") + "\n请于2023年5月前报送。"},
			{URL: "https://a.example/2024", Title: "防汛工作要点", Text: strings.Join(numbered(3).paragraphs, "\n") + "\n请于2024年5月前报送。"},
			{URL: "https://a.example/n1", Title: "公路养护通知", Number: "青府发〔2024〕1号", Text: strings.Join(numbered(4).paragraphs, "\n")},
			{URL: "https://a.example/n2", Title: "公路养护通知", Number: "青府发〔2024〕2号", Text: strings.Join(numbered(4).paragraphs, "\n")},
		}
		u.imports(rows[2])
		repostID := u.export()[0].ID
		u.imports(rows...)
		equal(t, "documents", len(u.export()), 7)
		merged := u.document("province.example/1")
		equal(t, "reposts", fmt.Sprint(merged.AlsoAt), "[https://city.example/1 https://news.example/1]")
		equal(t, "found under a reposter's region", u.search("--region", "青岚", "--source", "news").Hits[0].ID, merged.ID)
		contains(t, u.run("explain", repostID), "merged", merged.ID, "same text")

		random := rand.New(rand.NewPCG(1, 2))
		for range 3 {
			other := newUser(t)
			random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			other.imports(rows...)
			equal(t, "library in another order", other.content(), u.content())
		}

		// A copy that is rewritten leaves its document again.
		rewritten := rows[slices.IndexFunc(rows, func(d document.Document) bool { return d.Source == "news" })]
		rewritten.Text = strings.Join(numbered(9).paragraphs, "\n")
		u.imports(rewritten)
		equal(t, "id of the former repost", u.document("news.example/1").ID, repostID)
		equal(t, "reposts left", len(u.document("province.example/1").AlsoAt), 1)
	})
}

func TestRepealsResolveWhicheverArrivesFirst(t *testing.T) {
	t.Parallel()
	rows := []document.Document{
		{URL: "https://x.example/zh-old", Title: "青岚市供水管理办法", Date: "2015-01-05", Text: "第一条 为了保障供水，制定本办法。\n第二条 本办法自2015年2月1日起施行。"},
		{URL: "https://x.example/zh-new", Title: "青岚市供水条例", Date: "2020-01-05", Text: "第一条 根据《中华人民共和国水法》，制定本条例。\n第二条 本条例自2020年3月1日起施行。《青岚市供水管理办法》同时废止。"},
		{URL: "https://x.example/zh-future", Title: "青岚市水务条例", Date: "2026-01-05", Text: "本条例自2099年1月1日起施行。《青岚市供水条例》同时废止。"},
		{URL: "https://x.example/zh-expired", Title: "青岚市临时补贴办法", Date: "2018-01-05", Text: "本办法自2018年2月1日起施行，有效期三年。"},
		{URL: "https://x.example/es-old", Title: "Decreto 3/2010, de 2 de marzo, de ayudas al alquiler", Date: "2010-03-04", Text: "Este decreto regula las ayudas al alquiler."},
		{URL: "https://x.example/es-new", Title: "Decreto 9/2021, de 4 de mayo, de vivienda", Date: "2021-05-06", Text: "Queda derogado el Decreto 3/2010, de 2 de marzo, por el que se desarrolla la Ley 1/2005."},
		{URL: "https://x.example/ru-old", Title: "Постановление от 12.03.2012 № 45-П «О порядке выплат»", Date: "2012-03-12", Text: "Утвердить прилагаемый порядок выплат."},
		{URL: "https://x.example/ru-new", Title: "Постановление от 01.06.2022 № 210-П «О новых выплатах»", Date: "2022-06-01", Text: "Признать утратившими силу:\n1) постановление Правительства от 12.03.2012 № 45-П «О порядке выплат»."},
	}
	forward, backward := newUser(t), newUser(t)
	forward.imports(rows...)
	for _, row := range slices.Backward(rows) {
		backward.imports(row)
	}
	equal(t, "library in the other order", backward.content(), forward.content())
	for path, want := range map[string]document.Status{"zh-old": "repealed", "zh-new": "in_force", "zh-future": "pending", "zh-expired": "expired", "es-old": "repealed", "ru-old": "repealed"} {
		if v := forward.document(path).Validity; v == nil || v.Status != want || v.Because == "" {
			t.Errorf("%s: validity %+v, want %q", path, v, want)
		}
	}
	equal(t, "references", fmt.Sprint(forward.document("zh-new").References), fmt.Sprint([]document.Reference{
		{Relation: "based_on", Title: "中华人民共和国水法"}, {Relation: "repeals", Title: "青岚市供水管理办法", ID: forward.document("zh-old").ID},
	}))
}

func TestStepsExclusionsAndRebuild(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, articles := newPortal(t), newest(1, 7)
		articles[0].title = "示例市人民政府关于部分同志职务任免的通知"
		articles[1].title = "关于东湖污水处理厂项目的批复"
		articles[2].title = "人事任免和项目批复信息公开办法"
		articles[3].paragraphs[0] += "经办：规划处。"
		articles[4].title = "内部会议日程安排表"
		for i, n := range []int{3, 7} {
			articles[5+i].paragraphs = append([]string{fmt.Sprintf("示政发[2024]%d号", n)}, articles[5+i].paragraphs...)
		}
		source := fmt.Sprintf("sources:\n  - name: city\n    start: %s\n", p.publish(articles, 10))
		u.write("acta.yaml", source+`    exclude: [personnel, approval]
    steps:
      - {fill: author, pattern: '经办：(\p{Han}+)'}
      - {map: author, values: {规划处: 市规划处}}
      - {exclude: title, pattern: ^内部}
`)
		expect(t, u.harvest(), "new=4 excluded=3")
		equal(t, "filled and mapped", u.document(articles[3].path).Author, "市规划处")
		contains(t, u.run("explain", p.URL+articles[0].path), "fetched", "extracted", `excludes the kind "personnel"`)
		quality := decode[struct{ Sources []app.SourceStatus }](t, u.run("status", "--json"))[0].Sources[0].Quality
		equal(t, "quality", fmt.Sprint(quality.Listed, quality.Stored, quality.Excluded, quality.FillRate["title"], quality.Gaps), "7 4 3 1 [{示政发〔2024〕#号 [4-6]}]")

		p.Close()
		before := u.run("export")
		contains(t, u.run("refine"), "0 changed")
		equal(t, "export after a rebuild", u.run("export"), before)
		u.write("acta.yaml", source)
		u.run("refine")
		equal(t, "documents once nothing is excluded", len(u.export()), 7)
		contains(t, u.run("refine"), "0 changed")
	})
}

func TestExportThenImportGivesTheSameDocuments(t *testing.T) {
	t.Parallel()
	u, other, p := newUser(t), newUser(t), newPortal(t)
	u.harvest(p.publish(linkedArticles(40), 10), "--region", "示例")
	exported := u.run("export")
	other.run("import", u.write("all.jsonl", exported))
	equal(t, "export", other.run("export"), exported)
	contains(t, u.run("import", "all.jsonl"), "0 new, 0 changed")
	equal(t, "export after importing it into its own library", u.run("export"), exported)
}

func TestMissingFieldsAreFilledFromTheRowAndTheAttachment(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 5)
	articles[1].paragraphs = []string{`详见附件：<a href="/files/a.txt">通知全文.txt</a>`}
	p.file("/files/a.txt", "text/plain", "示府发〔2024〕9号\n"+articles[1].title+"\n各单位：\n"+numbered(9).paragraphs[0]+"\n示例市人民政府\n2024年3月5日\n")
	table := "<table><tr><th>标题</th><th>文号</th><th>日期</th></tr>"
	for i, a := range articles {
		p.page(a.path, a.html())
		number := map[int]string{0: "示府办[2024]7号", 2: "示府办[2024]6号", 3: "示府办[2024]5号"}[i]
		table += fmt.Sprintf(`<tr><td><a href="%s">%s</a></td><td>%s</td><td>%s</td></tr>`, a.path, a.title, number, a.date)
	}
	p.page("/table.html", framed("政策文件", table+"</table>"))
	u.harvest(p.URL + "/table.html")
	fromRow, fromFile := u.document(articles[0].path), u.document(articles[1].path)
	equal(t, "from the row", fromRow.Number+" "+fromRow.Evidence["number"].Method, "示府办〔2024〕7号 list row")
	equal(t, "from the attachment", strings.Join([]string{fromFile.Number, fromFile.Issuer, fromFile.Issued}, " "), "示府发〔2024〕9号 示例市人民政府 2024-03-05")
	contains(t, u.run("explain", fromFile.URL), "fill", "from the attachment")
}

func TestCorrectedEditionAtANewAddressIsKept(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 4)
	text := "示府发〔2024〕9号\n关于调整供水价格的通知\n" + strings.Join(numbered(9).paragraphs, "\n") + "\n居民用水按月计费。\n示例市人民政府\n2024年3月5日\n"
	p.publish(articles, 5)
	for i, content := range []string{strings.Replace(text, "按月", "按季", 1), text} {
		articles[i].path, articles[i].title = fmt.Sprintf("/files/%d.txt", i), "关于调整供水价格的通知"
		p.file(articles[i].path, "text/plain", content)
	}
	expect(t, u.harvest(p.list(articles, 5)), "new=4")
	equal(t, "hits for either wording", fmt.Sprint(u.search("按月计费").Total, u.search("按季计费").Total), "1 1")
	first, second := u.document("/files/0.txt"), u.document("/files/1.txt")
	equal(t, "one work", first.Work != "" && first.Work == second.Work, true)
}

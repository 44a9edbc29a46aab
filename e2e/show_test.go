package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law"
)

// waterLaws are two editions of one city's regulation, another city's namesake, and a rule that rests on the first.
func waterLaws() []document.Document {
	const (
		adopted  = "（2005年3月2日宁波市第十届人民代表大会常务委员会第三次会议通过"
		articles = "第一条 为了保障供水安全，制定本条例。\n"
		fine     = "损坏消火栓的，责令恢复原状，并处%s元罚款。\n"
	)
	return []document.Document{
		{URL: "https://laws.example/2005", Region: "浙江", Title: "宁波市供水条例",
			Text: adopted + "）\n" + articles + "第二条 " + fmt.Sprintf(fine, "五百") + "第三条 本条例自2005年5月1日起施行。"},
		{URL: "https://laws.example/2020", Region: "浙江", Title: "宁波市供水条例",
			Text: adopted + " 2020年6月3日宁波市第十五届人民代表大会常务委员会第九次会议修订）\n" + articles + "第二条 鼓励使用再生水。\n第三条 " + fmt.Sprintf(fine, "一千") + "第四条 本条例自2020年9月1日起施行。"},
		{URL: "https://laws.example/rule", Region: "浙江", Title: "二次供水办法", Issuer: "宁波市人民政府", Date: "2010-01-04",
			Text: "第一条 根据《宁波市供水条例》第二条，制定本办法。\n第二条 本办法自公布之日起施行。"},
		{URL: "https://laws.example/namesake", Region: "浙江", Title: "二次供水办法", Issuer: "杭州市人民政府", Date: "2012-01-04",
			Text: "第一条 为了规范二次供水，制定本办法。\n第二条 本办法自公布之日起施行。"},
	}
}

func TestShowGivesTheProvisionOfADay(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		u.imports(waterLaws()...)
		old, now, rule := u.document("/2005"), u.document("/2020"), u.document("/rule")
		show := func(args ...string) law.Passage {
			return decode[law.Passage](t, u.run(append([]string{"show", "--json"}, args...)...))[0]
		}
		equal(t, "today", show("宁波市供水条例 第2条"), law.Passage{
			ID: now.ID, URL: now.URL, Title: now.Title, Provision: "art_2", Label: "第二条", Text: "第二条 鼓励使用再生水。", Citation: "《宁波市供水条例》第二条", Status: "in_force",
		})
		then := show("宁波市供水条例第二条", "--on", "2020-08-31")
		equal(t, "on the old edition's last day", fmt.Sprint(then.ID, then.Status, strings.Contains(then.Text, "五百")), fmt.Sprint(old.ID, document.InForce, true))
		contains(t, u.run("show", old.URL), "superseded", "until 2020-09-01", now.ID, "五百")
		u.fails(1, []string{"show", "二次供水办法"}, "could mean 2", rule.ID, "杭州")
		u.fails(1, []string{"show", "宁波市供水条例第九条"}, "no provision art_9")
		u.fails(2, []string{"show", old.ID, "--on", "soon"}, "not a day")
		contains(t, u.run("diff", "宁波市供水条例"), "第二条: added", "第二条 → 第三条: changed", "[-五百-]{+一千+}")
		equal(t, "the rule's basis", fmt.Sprint(rule.References), fmt.Sprint([]document.Reference{{Relation: "based_on", Title: "宁波市供水条例", Provision: "art_2", ID: old.ID}}))
		contains(t, u.run("export", "--format", "turtle"), "eli:based_on", "urn:acta:work:"+old.Work, `"2020-08-31"`, `"local_regulation"`)

		s := u.serveAsAdmin()
		contains(t, s.get("/api/v1/show?on=2010-01-01&q="+url.QueryEscape("宁波市供水条例第二条")), `"provision":"art_2"`, "五百")
		contains(t, s.expect(http.StatusConflict, http.MethodGet, "/api/v1/show?q="+url.QueryEscape("二次供水办法"), ""), rule.ID)
		contains(t, s.get("/api/v1/diff?to="+now.ID), `"renumbered":true`)
		contains(t, s.get("/documents/"+old.ID), "Superseded", "/diff?with="+now.ID)
		contains(t, s.get("/documents/"+old.ID+"/diff?with="+now.ID), "第二条 → 第三条", "<del>五百</del><ins>一千</ins>")

		status := "/api/v1/documents/" + rule.ID + "/corrections/status"
		s.expect(http.StatusBadRequest, http.MethodPut, status, `{"value": "gone"}`, asAdmin...)
		s.expect(http.StatusOK, http.MethodPut, status, `{"value": "repealed"}`, asAdmin...)
		u.run("refine")
		equal(t, "corrected status", u.search("--status", "repealed").Total, 1)
		contains(t, s.expect(http.StatusOK, http.MethodDelete, status, "", asAdmin...), `"status":"in_force"`)
	})
}

func TestSupersedingUndoesItself(t *testing.T) {
	t.Parallel()
	u, laws := newUser(t), waterLaws()
	u.imports(laws[1], laws[0])
	equal(t, "status", u.document("/2005").Validity.Status, document.Superseded)
	laws[1].Title, laws[1].Text = "停水通知", "明日停水。"
	u.imports(laws[1])
	equal(t, "status once the later edition is gone", u.document("/2005").Validity.Status, document.InForce)
}

func TestCorrectedFileAtANewAddressIsAnEdition(t *testing.T) {
	t.Parallel()
	u, p, articles := newUser(t), newPortal(t), newest(1, 4)
	p.publish(articles, 5)
	for i, amount := range []string{"5,000", "8,000"} {
		articles[i].path, articles[i].title = fmt.Sprintf("/files/%d.txt", i), "Variance for 12 Mill Road"
		p.file(articles[i].path, "text/plain", "Variance for 12 Mill Road\nCase No. ZB-2024-017\nThe board grants the variance on payment of a fee of "+amount+" dollars.\n")
	}
	expect(t, u.harvest(p.list(articles, 5)), "new=4")
	first, second := u.document("/files/0.txt"), u.document("/files/1.txt")
	equal(t, "one work", first.Work != "" && first.Work == second.Work, true)
}

func TestSimilarDocumentsAreAPageOfTheirOwn(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for _, city := range []string{"成都", "武汉"} {
		text := strings.Repeat(city+"市发展养老服务，建设养老机构。\n", 5)
		u.imports(document.Document{URL: "https://laws.example/" + city, Region: city, Title: city + "市养老服务条例", Text: text})
	}
	s, both := u.serve("serve"), u.export()
	page := "/documents/" + both[0].ID
	contains(t, s.get(page), `href="`+page+`/similar"`)
	contains(t, s.get(page+"/similar"), `id="similar"`, both[1].Title)
}

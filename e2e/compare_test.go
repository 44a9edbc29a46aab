package e2e

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/compare"
)

func dogRules(name, region, date string, articles ...string) document.Document {
	return document.Document{URL: "https://dogs.example/" + name, Region: region, Date: date, Title: region + "市养犬管理条例", Text: strings.Join(articles, "\n")}
}

var dogActs = []document.Document{
	dogRules("a", "青岚", "2019-03-01",
		"第一条 为了规范养犬行为，制定本条例。",
		"第二条 重点管理区内，每户限养一只犬。",
		"第三条 携犬出户，应当遵守下列规定：\n（一）即时清除犬粪；\n（二）用犬绳牵领犬只。",
		"第四条 鼓励养犬人投保犬只责任保险，保险机构应当提供便利。",
		"第五条 违反本条例第三条第一项规定的，处二十元罚款。",
		"第六条 违反本条例第三条第二项规定的，处100-300元罚款。"),
	dogRules("b", "临溪", "2019-03-01",
		"第一条 为了规范养犬行为，制定本条例。",
		"第二条 本市重点管理区内，每户限养两只犬。",
		"第三条 有下列行为之一的，由公安机关处罚：\n（一）虐待犬只的，处二千元罚款；\n（二）携犬出户未用犬绳牵领的，处五十元以上五百元以下罚款。"),
	dogRules("c", "白沙", "",
		"第一条 养犬实行登记制度。",
		"第二条 未经登记养犬的，处一千元罚款。"),
	{URL: "https://dogs.example/d", Region: "远山", Title: "远山市节水条例", Text: "第一条 用水应当计量。"},
	{URL: "https://dogs.example/e", Title: "文明养犬倡议", Text: "请文明养犬。"},
}

func TestComparisonMatrix(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(dogActs...)
	const leash, insurance = "遛狗不拴绳罚多少", "养犬要买保险吗"
	c := decode[compare.Comparison](t, u.run("compare", "养犬", "--by", "city", "--question", leash, "--question", insurance, "--json"))[0]
	cell := func(region, question string) string {
		answer := c.Region(region).AnswerTo(question)
		if answer == nil {
			return "none"
		}
		text := answer.Label
		for _, amount := range answer.Amounts {
			text += fmt.Sprint(" ", *amount.Min, "-", *amount.Max, amount.Unit)
		}
		if answer.RefersTo != nil {
			text += " → " + answer.RefersTo.Text
		}
		return text
	}
	equal(t, "a penalty by reference", cell("青岚", leash), "第六条 100-300CNY → 第三条 携犬出户，应当遵守下列规定：\n（二）用犬绳牵领犬只。")
	equal(t, "an item's own amount", cell("临溪", leash), "第三条 50-500CNY")
	equal(t, "no such rule", cell("白沙", leash)+" "+cell("临溪", insurance)+" "+cell("青岚", insurance), "none none 第四条")
	equal(t, "who was first", fmt.Sprint(c.Pioneers.Regions, c.Pioneers.Undated, c.Silent, c.Unplaced), "[临溪 青岚] 1 [远山] 1")

	contains(t, u.run("compare", "养犬"), "每户限养", "(2 places)", "鼓励养犬人投保犬只责任保险，保险机构应当提供便利 (only 青岚)")
	u.fails(2, []string{"compare", "养犬", "--region", "青兰"}, "青兰")
	u.fails(2, []string{"compare", "养犬", "--by", "street"}, "city")
	u.run("compare", "养犬", "--question", leash, "--year", "2019", "--output", "briefing.html")
	page, _ := os.ReadFile(filepath.Join(u.dir, "briefing.html"))
	contains(t, string(page), leash, "《临溪市养犬管理条例》第三条", "<dt>Year</dt><dd>2019</dd>", "<rect")

	s := u.serve("serve")
	asked := "?q=养犬&question=" + url.QueryEscape(leash+"\r\n"+insurance)
	shown := s.get("/compare" + asked + "&order=1")
	contains(t, shown, "No such rule", "at=art_6#art_6", "year=none", "region=none", "Scroll sideways")
	equal(t, "the highest fine comes first", strings.Index(shown, `col">临溪`) < strings.Index(shown, `col">青岚`), true)
	contains(t, s.get("/?q=养犬&region=白沙&year=none"), `id="total">1<`)
	contains(t, s.get("/?q=养犬&region=none"), `id="total">1<`, "倡议")
	contains(t, s.get("/compare?q=节水&region=青岚&kind=policy"), `value="青岚" checked`, "Kind: Policy ×")

	response, body := s.do("GET", "/compare.xlsx"+asked+"&region=青岚&region=白沙", "")
	contains(t, response.Header.Get("Content-Disposition"), url.QueryEscape("养犬")+"-comparison-20")
	book, err := excelize.OpenReader(strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := book.GetRows("Question by question")
	equal(t, "columns", fmt.Sprint(rows[0][1:], len(rows)), "[青岚 白沙] 3")
	contains(t, fmt.Sprint(rows), "《青岚市养犬管理条例》第六条", "用犬绳牵领犬只", "No such rule")

	id := c.Region("青岚").AnswerTo(leash).ID
	contains(t, s.get("/documents/"+id+"?at=art_2"), `id="art_2"`, "/elsewhere?at=art_2")
	contains(t, s.get("/documents/"+id+"/elsewhere?at=art_2"), "每户限养两只犬")
}

func TestSpanishFinesGoByTheGradeOfTheOffence(t *testing.T) {
	t.Parallel()
	const offences = `Artículo 1. Objeto.
Esta ley regula los faros.
Artículo 2. Infracciones leves.
Son infracciones leves:
a) Pintar la torre de otro color.
b) Amarrar barcas a la verja.
Artículo 3. Infracciones graves.
1. Apagar la linterna de noche.
2. La reincidencia en infracciones leves.
Artículo 4. Avisos.
En caso de avería grave:
a) Se tocará la sirena.
Artículo 5. Prescripción.
Las sanciones por infracciones graves prescribirán a los dos años.
Artículo 6. Sanciones accesorias.
Además de la multa, la infracción grave permite la clausura del faro.
Artículo 7. Multas.
Se impondrán estas multas:
a) De 60 a 300 euros, por las leves.
b) De 301 a 900 euros, por las graves.
c) De 901 a 5.000 euros, por las muy graves.
`
	const atSea = "d) De 2.000 a 9.000 euros, por las graves en alta mar."
	u := newUser(t)
	u.imports(
		document.Document{URL: "https://example.org/1", Region: "Galicia", Title: "Ley 1/2020, de 5 de marzo, de faros", Text: offences},
		document.Document{URL: "https://example.org/2", Region: "Cantabria", Title: "Ley 7/2021, de 9 de abril, de faros y balizas", Text: offences + atSea})
	for _, c := range []struct{ region, question, want string }{
		{"Galicia", "¿Cuál es la multa por infracción grave?", "b) De 301 a 900 euros, por las graves."},
		{"Galicia", "¿Qué sanción tienen las infracciones muy graves?", "c) De 901 a 5.000 euros, por las muy graves."},
		{"Galicia", "¿Qué multa hay por amarrar una barca?", "a) De 60 a 300 euros, por las leves. → b) Amarrar barcas a la verja."},
		{"Galicia", "multa por apagar la linterna", "b) De 301 a 900 euros, por las graves. → 1. Apagar la linterna de noche."},
		{"Galicia", "multa por no tocar la sirena", "none"},
		{"Galicia", "¿Cuándo prescriben las sanciones?", "Las sanciones por infracciones graves prescribirán a los dos años."},
		{"Cantabria", "multa por apagar la linterna", "1. Apagar la linterna de noche."},
	} {
		lastLine := func(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
		comparison := decode[compare.Comparison](t, u.run("compare", "faros", "--question", c.question, "--json"))[0]
		got := "none"
		if answer := comparison.Region(c.region).AnswerTo(c.question); answer != nil {
			got = lastLine(answer.Text)
			if answer.RefersTo != nil {
				got += " → " + lastLine(answer.RefersTo.Text)
			}
		}
		equal(t, c.region+": "+c.question, got, c.want)
	}
}

func TestAPenaltyElsewhereIsForTheSameOffence(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(dogActs[0], dogRules("f", "东岭", "2020-01-01",
		"第一条 携犬出户，应当用犬绳牵领犬只。",
		"第二条 诊疗机构应当遵守下列规定：\n（一）公示收费标准；\n（二）保存病历档案，不得涂改。",
		"第三条 违反本条例第二条第二项规定的，处100-300元罚款。",
		"第四条 违反本条例第一条规定的，处五十元罚款。"))
	id := u.search("青岚市养犬管理条例").Hits[0].ID
	found := decode[compare.Elsewhere](t, u.serve("serve").get("/api/v1/documents/"+id+"/elsewhere?at=art_6"))[0]
	equal(t, "the article", found.Others[0].Label, "第四条")
}

func TestAskAndTheSearchBox(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.imports(dogActs...)
	const question = "在临溪一家可以养几只狗"
	first := decode[ask.Answers](t, u.run("ask", question, "--json"))[0].Hits[0]
	equal(t, "the first answer", first.Citation+first.Provision, "《临溪市养犬管理条例》第二条art_2")
	contains(t, u.run("search", question), "No document has exactly these words", first.Citation)
	contains(t, u.run("search", "临溪市养犬管理条例 第二条"), first.Citation, "1 of 1")
	contains(t, u.run("ask", "成都一家可以养几只狗"), "The library has no documents from 成都")
	equal(t, "a hit's provision", u.search("虐待").Hits[0].Label, "第三条")
	u.fails(2, []string{"ask", question, "--limit", "101"}, "100")
	u.fails(2, []string{"search", "--from", "2024-02-30"}, "2024-02-30")

	u.write("synonyms.txt", "\ufeff汪星人，犬只\r\n")
	u.write("acta.yaml", "synonyms: synonyms.txt\n")
	contains(t, u.run("search", "汪星人"), "汪星人 also finds 犬只", "2 of 2")
	s := u.serve("serve")
	contains(t, s.get("/?q="+question), "These passages come closest", "每户限养两只犬")
	contains(t, s.get("/?q=责任保显"), "Did you mean", "责任保险")
	contains(t, s.get("/?q=临溪市养犬管理条例+第二条"), `id="cited"`, "每户限养两只犬")
	contains(t, s.get("/ask?q=在拉萨可以养几只狗"), "no documents from this place", "<b>拉萨</b>")
	contains(t, s.get("/ask?q=登记"), "未经登记养犬的")
	equal(t, "the API's limit", len(decode[ask.Answers](t, s.get("/api/v1/ask?limit=2&q=养犬"))[0].Hits), 2)
}

func TestWritingGoesOnWhileTheIndexIsDown(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	closed := listening(t)
	closed.Close()
	u.write("acta.yaml", "index: http://reader:s3cr3t@"+closed.Addr().String()+"/acta\n")
	contains(t, u.imports(dogActs...), "5 new")
	_, stderr, status := u.try("search", "养犬")
	contains(t, stderr, "the search index is not available")
	equal(t, "status, and whether the password shows", fmt.Sprint(status, strings.Contains(stderr, "s3cr3t")), "1 false")
	equal(t, "an export needs no index", len(u.export()), 5)
	u.write("acta.yaml", "index: http://"+closed.Addr().String()+"/*\n")
	u.fails(2, []string{"search", "养犬"}, "a name in small letters")
}

package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
)

func paragraphs(subject string, count int) (markup string) {
	for i := range count {
		markup += fmt.Sprintf("<p>The %s was the subject of talk number %d, at which the members agreed, after a long debate, to meet again in the spring.</p>", subject, i)
	}
	return markup
}

// newspaper puts an article amid more links than a plain page has.
func newspaper(own string) string {
	return "<title>Harbour plan goes ahead</title><nav>" + strings.Repeat(`<a href="/s">Section</a> `, 50) + "</nav>" + own
}

func TestArticleEndsWhereItsTextDoes(t *testing.T) {
	article := `<h1>Harbour plan goes ahead</h1><div class="entry-content">` + paragraphs("harbour", 4) + "</div>"
	wanted := readPage(t, newspaper(article)).Text
	want(t, "paragraphs", strings.Count(wanted, "harbour"), 4)
	for name, after := range map[string]string{
		"long comments": strings.Repeat(`<div class="comment-body">`+paragraphs("rumour", 3)+"</div>", 5),
		"a second copy": `<div class="entry-content">` + paragraphs("harbour", 4) + "</div>",
		"the next one":  "<h3>Related stories</h3><ul>" + strings.Repeat(`<li><a href="/x">Another story of the day</a>`, 25) + `</ul><div class="entry-content">` + paragraphs("airport", 4) + "</div>",
	} {
		want(t, name, readPage(t, newspaper(article+after)).Text, wanted)
	}
	text := readPage(t, newspaper("<h1>Harbour plan goes ahead</h1><div>"+paragraphs("harbour", 4)+`<p>These members of the board voted for the plan:</p><ul><li><a href="/1">Ann Lee</a><li><a href="/2">Tom Day</a></ul></div>`)).Text
	want(t, "an announced list", strings.HasSuffix(text, "plan:\nAnn Lee\nTom Day"), true)
}

func TestAuthorInItsManyPlaces(t *testing.T) {
	for byline, author := range map[string]string{
		`<p class="meta">Posted on 5 May 2024 by Ann Lee in Harbours</p>`:                              "Ann Lee",
		`<p>By <a href="/u/1">Ann Lee</a> and <a href="/u/2">Bo Ek</a> <i>Port editor</i>`:             "Ann Lee and Bo Ek",
		`<p>Publicado por Ana de la Peña, Diario del Puerto</p>`:                                       "Ana de la Peña",
		`<h4>Автор</h4><p>Анна Ли</p>`:                                                                 "Анна Ли",
		`<p class="author">【港口报╱记者李安／报道】</p>`:                                                          "李安",
		`<meta name="citation_author" content="Ann Lee"><meta name="citation_author" content="Bo Ek">`: "Ann Lee; Bo Ek",
		`<meta name="author" content="Port Media Ltd"><script type="application/ld+json">{"@graph": [{"author": {"@id": "#a"}}, {"@id": "#a", "name": "Ann Lee"}]}</script>`: "Ann Lee",
		`<meta name="author" content="Designed by Web Works">`:                     "",
		`<p>Photo by Bo Ek</p><p>Comments powered by <a href="/c">Chatter</a></p>`: "",
	} {
		want(t, byline, readPage(t, newspaper("<h1>Harbour plan goes ahead</h1>"+byline+"<div>"+paragraphs("harbour", 4)+"</div>")).Author, author)
	}
}

func TestAuthorIsOnlyTheName(t *testing.T) {
	for _, byline := range []string{
		"<p>By Ann Lee</p>", "<p>Author: Ann Lee 5 May 2024, 6:12 pm</p>", "<p>Author: Ann Lee @annlee</p>", `<p><a rel="author" href="/u/7">Ann Lee</a></p>`,
		`<div class="author"><a href="/f">Follow</a> <b>Ann Lee</b></div>`, `<meta name="author" content="alee"><p>By <a href="/author/lee">Ann Lee</a></p>`,
	} {
		want(t, byline, readPage(t, newspaper("<h1>Harbour plan goes ahead</h1>"+byline+"<div>"+paragraphs("harbour", 4)+"</div>")).Author, "Ann Lee")
	}
}

func TestDateBelowTheEditorsLine(t *testing.T) {
	for _, line := range []string{"2024-03-01", "发布时间：2024-03-01", "2024年3月1日"} {
		r := readPage(t, framed("", "<h1>我市养老服务取得新进展</h1><div><p>全市新建社区养老服务站四十个，惠及老年人三万余名。</p><p>下一步将继续扩大覆盖范围。</p><p>责任编辑：王明</p><p>"+line+"</p></div>"))
		want(t, line, r.Date, "2024-03-01")
	}
}

func TestSpanishAndRussianActs(t *testing.T) {
	// Each act is a title and its lines; wanted are the number, issuer, day of issue, and first and last day in force.
	for act, wanted := range map[string]string{
		"Orden EDU/12/2024, de 5 de marzo, por la que se regulan las becas\nLa Ley 3/2018 lo permite.\nLa presente orden entrará en vigor el día 1 de abril de 2024.":                                                     "Orden EDU/12/2024||2024-03-05|2024-04-01|",
		"Resolución de 5 de marzo de 2024, de la Dirección General de Tráfico, por la que se fijan los horarios\nEsta resolución tendrá vigencia hasta el 31 de diciembre de 2025.":                                       "|Dirección General de Tráfico|2024-03-05||2025-12-31",
		"Ordenanza de terrazas\nAYUNTAMIENTO DE VALDEMAR\nOrdenanza n.º 4/2024\nLa presente ordenanza entra en vigor el 1 de abril de 2024.\nEn Valdemar, a 5 de marzo de 2024.":                                          "Ordenanza n.º 4/2024|AYUNTAMIENTO DE VALDEMAR|2024-03-05|2024-04-01|",
		"Decreto Supremo N° 012-2024-MINSA\nEl presente decreto regula la atención.\nDado en la Casa de Gobierno, en Lima, a 5 de marzo de 2024.":                                                                         "012-2024-MINSA||2024-03-05||",
		"Decreto núm. 45/2024\nEl presente decreto surtirá efectos desde el 1 de abril de 2024.\nValdemar, 5 de marzo de 2024":                                                                                            "Decreto núm. 45/2024||2024-03-05|2024-04-01|",
		"Приказ Минздрава России от 05.03.2024 № 123н «Об утверждении порядка»\nВ силу закона № 5-ФЗ.\nНастоящий приказ вступает в силу с 1 сентября 2024 г. и действует до 1 сентября 2030 г.":                           "№ 123н|Минздрава России|2024-03-05|2024-09-01|2030-09-01",
		"О мерах поддержки\nАДМИНИСТРАЦИЯ ГОРОДА ОЗЁРСКА\nПОСТАНОВЛЕНИЕ\nот 5 марта 2024 г. № 45-п\nНастоящее постановление вступает в силу со дня его подписания.":                                                       "№ 45-п|АДМИНИСТРАЦИЯ ГОРОДА ОЗЁРСКА|2024-03-05|2024-03-05|",
		"О тарифах на воду\nКОМИТЕТ ПО ТАРИФАМ ОБЛАСТИ\nРАСПОРЯЖЕНИЕ\n«05» марта 2024 года № 7-р\nНастоящее распоряжение вступает в силу с 01.04.2024 и действует по 31.12.2024.":                                         "№ 7-р|КОМИТЕТ ПО ТАРИФАМ ОБЛАСТИ|2024-03-05|2024-04-01|2024-12-31",
		"Постановление № 12 от 05.03.2024 «О благоустройстве»\nВ соответствии с законом от 06.10.2003 № 131-ФЗ администрация постановляет.\nПостановление вступает в силу с 1 апреля 2024 года.":                          "№ 12||2024-03-05|2024-04-01|",
		"О внесении изменений в постановление от 01.02.2020 № 9\nВнести изменения в постановление от 01.02.2020 № 9, которое вступило в силу 1 марта 2020 года.\nКонтроль за исполнением возложить на заместителя главы.": "||||",
	} {
		title, text, _ := strings.Cut(act, "\n")
		r := readPage(t, "<title>"+title+"</title><h1>"+title+"</h1><p>"+strings.ReplaceAll(text, "\n", "</p><p>")+"</p>")
		if r.Validity == nil {
			r.Validity = &document.Validity{}
		}
		want(t, title, strings.Join([]string{r.Number, r.Issuer, r.Issued, r.Validity.From, r.Validity.Until}, "|"), wanted)
	}
}

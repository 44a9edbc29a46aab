package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

// links returns some links in one format, which takes a number twice.
func links(count int, format string) string {
	var all strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&all, format, i, i)
	}
	return all.String()
}

// frames holds designs of a site around a page's own part: plain and large, with and without telling names.
var frames = map[string]func(own, footer string) string{
	"named": func(own, footer string) string {
		return `<header><nav>` + links(8, `<a href="/s%d/">Menu %d</a>`) + `</nav></header><main>` + own + `</main><footer>` + footer + `</footer>`
	},
	"large": func(own, footer string) string {
		return `<div class="nav"><ul>` + links(60, `<li><a href="/s%d/">Menu %d</a>`) + `</ul></div><div class="wrap">` + own + `</div><div class="foot">` + footer + `</div>`
	},
	"nameless": func(own, footer string) string {
		return `<div>` + links(12, `<a href="/s%d/">Menu %d</a> `) + `</div><div>` + own + `</div><div>` + footer + `</div>`
	},
}

const (
	chineseFooter = `<p>主办单位：某县人民政府办公室 承办单位：某县大数据中心，负责本网站的建设、运行与日常维护工作。</p><p>地址：某县中山路12号 邮编：400000 电话：023-12345678 版权所有 某ICP备05003300号</p>`
	spanishFooter = `<p>© 2024 Ayuntamiento de Vallehondo. Todos los derechos reservados. Este sitio usa cookies propias para mejorar su experiencia y elaborar estadísticas de uso.</p><p>Plaza Mayor, 1. 50001 Vallehondo. Teléfono 976 000 000.</p>`
	spanishText   = `<p>El Ayuntamiento abre el plazo para solicitar las ayudas a la rehabilitación de fachadas del casco antiguo.</p><p>Las solicitudes se presentarán en el registro general, con la documentación que se indica.</p>`
)

func inFrames(t *testing.T, own, footer string, in engine.Input, check func(*testing.T, *engine.Reading)) {
	t.Helper()
	for name, frame := range frames {
		t.Run(name, func(t *testing.T) {
			in.Body = []byte(frame(own, footer))
			if in.URL == "" {
				in.URL = address
			}
			check(t, read(t, in))
		})
	}
}

func TestShortYearsFollowTheLanguageAndTheEvidence(t *testing.T) {
	const chinese = `<h1>关于开展专项检查的通知</h1><div>发布时间：%s</div><p>各学院：现将专项检查的有关事项通知如下，请遵照执行。</p>`
	const spanish = `<h1>Ayudas a la rehabilitación</h1><p>Publicado: %s</p>` + spanishText
	for _, test := range []struct{ page, written, path, want string }{
		{chinese, "19-04-16", "/201904/t20190416_12.html", "2019-04-16"},
		{chinese, "19-04-16", "/12.html", "2019-04-16"},
		{chinese, "16/04/19", "/2019/04/16/12.html", "2019-04-16"},
		{spanish, "19-04-16", "/12.html", "2016-04-19"},
		{spanish, "19-04-16", "/2019/04/16/ayudas", "2019-04-16"},
		{spanish, "03/05/2024", "/2024/03/05/ayudas", "2024-03-05"},
	} {
		r := read(t, engine.Input{Body: fmt.Appendf(nil, test.page, test.written), URL: "https://example.org" + test.path})
		want(t, test.written+" at "+test.path, r.Date, test.want)
	}
}

func TestRowDatesAPageThatOnlySpeaksOfADay(t *testing.T) {
	const own = `<h1>Делегация области посетила парк</h1><div><p>10 марта 2024 года делегация области посетила индустриальный парк и встретилась с резидентами.</p><p>Стороны обсудили сотрудничество.</p></div>`
	inFrames(t, own, "", engine.Input{Listed: document.Item{Date: "2024-03-20"}}, func(t *testing.T, r *engine.Reading) {
		want(t, "date", r.Date, "2024-03-20")
	})
}

func TestDateThatAScriptWrites(t *testing.T) {
	for _, script := range []string{
		`<script>var d="2021-06-08 10:30:00";document.write(d.substring(0,10))</script>`,
		`<script>document.write("2021年06月08日")</script>`,
		`<script>document.write(shown)</script>`,
		`<span id="day"></span><script>document.getElementById("day").innerHTML = shown;</script>`,
		`<span id="day"></span><script>$('#day').text("2021-06-08");</script>`,
	} {
		own := `<script>var shown = '2021/06/08';</script><h1>关于开展专项检查的通知</h1><div>发布时间：` + script + ` 来源：办公室</div><p>各学院：现将专项检查的有关事项通知如下，请遵照执行。</p>`
		inFrames(t, own, chineseFooter, engine.Input{URL: "https://example.org/202106/t20210601_1.html"}, func(t *testing.T, r *engine.Reading) {
			want(t, script, r.Date, "2021-06-08")
		})
	}
}

func TestFooterIsNeverTheText(t *testing.T) {
	for _, body := range []string{`<img src="/upload/1.jpg" width="800">`, `<iframe src="/viewer/1"></iframe>`, `<p><a href="/files/1.pdf">1.pdf</a></p>`} {
		for title, footer := range map[string]string{"关于公布2024年补贴名单的公告": chineseFooter, "Calendario del contribuyente para 2024": spanishFooter} {
			inFrames(t, `<h1>`+title+`</h1><div>2024-03-05</div><div>`+body+`</div>`, footer, engine.Input{}, func(t *testing.T, r *engine.Reading) {
				want(t, "type", r.PageType, document.Detail)
				want(t, body, strings.TrimPrefix(r.Text, "1.pdf"), "")
			})
		}
	}
}

func TestDisclaimersAndTeasersAreLeftOut(t *testing.T) {
	const notice = "El registro estará cerrado el viernes 8 de marzo por obras."
	const teaser = `<div><h3><a href="/n/%d">El pleno aprueba el presupuesto número %d</a></h3><p>La sesión duró tres horas y acabó con el voto favorable de todos los grupos, que destacaron el acuerdo alcanzado.</p></div>`
	for name, rest := range map[string]string{
		"disclaimer": `<div class="disclaimer"><p>La información de esta página tiene carácter meramente informativo y no genera derechos ni expectativas. El Ayuntamiento no se hace responsable de los errores u omisiones que pueda contener, ni de los daños que se deriven de su uso. Solo los textos publicados en los boletines oficiales tienen validez.</p></div>`,
		"labelled":   `<p>Aviso legal: la información de esta página tiene carácter meramente informativo y no genera derechos ni expectativas. El Ayuntamiento no se hace responsable de los errores u omisiones que pueda contener, ni de los daños que se deriven de su uso.</p>`,
		"teasers":    `<div><h2>También le puede interesar</h2>` + links(3, teaser) + `</div>`,
		"any words":  `<div><h2>No se lo pierda</h2>` + links(3, teaser) + `</div>`,
		"bare":       `<h2>También le puede interesar</h2>` + links(3, teaser),
	} {
		inFrames(t, `<h1>Cierre del registro general</h1><p>05/03/2024</p><div><p>`+notice+`</p></div>`+rest, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
			want(t, name+": type", r.PageType, document.Detail)
			want(t, name, r.Text, notice)
		})
	}
	const chinese = `<h1>关于暂停办理业务的通知</h1><div>发布时间：2024-03-05</div><div><p>因系统升级，3月8日暂停办理业务。</p></div><div><p>免责声明：本网站所刊载的信息仅供参考，不构成任何承诺。因使用本网站信息而产生的任何损失，本网站不承担责任。转载内容的版权归原作者所有，如有侵权请联系删除。</p></div>`
	inFrames(t, chinese, chineseFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
		want(t, "Chinese", r.Text, "因系统升级，3月8日暂停办理业务。")
	})
}

func TestTableAfterTheTextIsKeptWhole(t *testing.T) {
	const table = `<table><tr><th>Línea</th><th>Documentos</th><th>Importe</th></tr>
		<tr><td>Fachadas</td><td><ul><li>DNI</li><li>Escritura</li><li><a href="/modelo">Modelo 4</a></li></ul></td><td>3.000 €</td></tr>
		<tr><td>Cubiertas</td><td>Proyecto</td><td>5.000 €</td></tr></table>`
	inFrames(t, `<h1>El casco antiguo estrena ayudas</h1><div>`+spanishText+table+`</div>`, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
		for _, cell := range []string{"Línea", "Fachadas", "Escritura", "Modelo 4", "Proyecto", "5.000 €"} {
			want(t, cell, strings.Contains(r.Text, cell), true)
		}
	})
}

// sidebars holds ways to set nine headlines beside a page.
var sidebars = []string{
	`<aside><h3>Destacados</h3><ul>%s</ul></aside>`,
	`<div class="right"><h3>Servicios más utilizados</h3><ul>%s</ul></div>`,
	`<div class="col-md-3"><ul>%s</ul></div>`,
}

const sideRow = `<li><a href="/tramites/%d">Solicitud de licencia de obras del tipo %d</a></li>`

func TestFewRowsBeatASidebar(t *testing.T) {
	const row = `<li><a href="/noticias/%d.html">Bando número %d</a> <span>05/03/2024</span></li>`
	for name, list := range map[string]struct {
		markup string
		rows   int
	}{
		"three rows": {`<h1>Bandos</h1><ul>` + links(3, row) + `</ul>`, 3},
		"undated":    {`<h1>Bandos</h1><ul>` + links(3, `<li><a href="/noticias/%d.html">Bando sobre la limpieza número %d</a></li>`) + `</ul>`, 3},
		"no heading": {`<title>Bandos - Vallehondo</title><div class="title">Bandos</div><ul>` + links(3, row) + `</ul>`, 3},
		"last page":  {`<h2>Bandos</h2><ul>` + links(1, row) + `</ul><div><a href="?p=1">Anterior</a> <a href="?p=1">1</a> <span>2</span></div>`, 1},
		"tag page":   {`<h1>Etiqueta: limpieza</h1><article><h2><a href="/noticias/1.html">Bando sobre la limpieza de los solares</a></h2><p>05/03/2024</p><p>Los propietarios deberán limpiar sus solares antes del verano para evitar el riesgo de incendios en el casco urbano…</p></article>`, 1},
	} {
		for _, sidebar := range sidebars {
			side := fmt.Sprintf(sidebar, links(9, sideRow))
			for _, own := range []string{`<div>` + list.markup + `</div>` + side, side + `<div>` + list.markup + `</div>`} {
				inFrames(t, own, spanishFooter, engine.Input{URL: "https://example.org/bandos/?p=2"}, func(t *testing.T, r *engine.Reading) {
					if r.PageType != document.List || len(r.Items) != list.rows || !strings.Contains(r.Items[0].URL, "/noticias/") {
						t.Errorf("%s beside %.24s: a %s with %d rows", name, sidebar, r.PageType, len(r.Items))
					}
				})
			}
		}
	}
}

func TestShortArticleBeatsASidebar(t *testing.T) {
	const text = "El registro estará cerrado el viernes por obras."
	const datedRow = `<li><a href="/noticias/%d">El pleno aprueba el presupuesto número %d</a> <span>01/02/2024</span></li>`
	for _, sidebar := range sidebars {
		for _, row := range []string{sideRow, datedRow} {
			own := `<div><h1>Cierre del registro general</h1><p>05/03/2024</p><p>` + text + `</p></div>` + fmt.Sprintf(sidebar, links(12, row))
			inFrames(t, own, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
				if r.PageType != document.Detail || r.Text != text || r.Date != "2024-03-05" {
					t.Errorf("beside %.24s: a %s of %s with %q", sidebar, r.PageType, r.Date, r.Text)
				}
			})
		}
	}
}

func TestPictureBeatsADatedSidebar(t *testing.T) {
	const row = `<li><div><a href="/n/%d.html">学院2025年博士研究生招生选拔办法（第%d批）</a></div><div>12-23</div></li>`
	own := `<div><div><h1>学籍处理公告</h1><p>2017.04.24</p><div><p><img src="/upload/1.png" width="684"></p></div></div></div>` +
		`<div><h3>重要通知</h3><ul>` + links(9, row) + `</ul></div>`
	inFrames(t, own, chineseFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
		want(t, "reading", fmt.Sprint(r.PageType, " ", r.Date, " ", r.Text), "detail 2017-04-24 ")
	})
}

func TestCaptionsAreTheTextOfAGallery(t *testing.T) {
	const picture = `<figure><img src="/%d.jpg"><figcaption>白荷映日之%d</figcaption></figure>`
	own := `<h1>线上书画展：花鸟画</h1><p>2020.05.04</p><div class="content"><p>本期展出荷花作品。</p>` + links(8, picture) + `<p>欢迎师生前来观赏。</p></div>`
	inFrames(t, own, chineseFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
		want(t, "captions", strings.Count(r.Text, "白荷映日"), 8)
	})
}

func TestArchiveOfTwoPostsIsAList(t *testing.T) {
	const post = `<li><h2><a href="/2023/%d/">Día de las mujeres por la paz, edición %d</a></h2><time>23/05/2023</time>` + spanishText + `</li>`
	r := readPage(t, `<title>paz – Observatorio</title><body class="archive tag"><main id="skip-link-target"><ul>`+links(2, post)+`</ul></main>`)
	want(t, "rows", len(r.Items), 2)
}

func TestNamesAboveBesideAndOverTheirValues(t *testing.T) {
	facts := [][]string{{"Superficie", "120 hectáreas"}, {"Altitud", "850 m"}, {"Accesos", "Carretera norte", "Sendero del río"}}
	for name, layout := range map[string]struct{ fact, value string }{
		"above, boxed":  {`<div><div class="a">%s</div><ul class="b">%s</ul></div>`, `<li>%s</li>`},
		"under heading": {`<h4>%s</h4><ul>%s</ul>`, `<li>%s</li>`},
		"with a colon":  {`<div><h5>%s:</h5> %s</div>`, `<a href="/x">%s</a> `},
		"beside":        {`<div><span class="a">%s</span> %s</div>`, `<a href="/x">%s</a>, `},
		"terms":         {`<dl><dt>%s</dt>%s</dl>`, `<dd>%s</dd>`},
	} {
		var markup strings.Builder
		var wanted []document.Attribute
		for _, fact := range facts {
			var values strings.Builder
			for _, value := range fact[1:] {
				form := layout.value
				if len(fact) == 2 && strings.HasPrefix(form, "<a") { // with no colon, a series of nothing but links is a menu
					form = "<span>%s</span>"
				}
				fmt.Fprintf(&values, form, value)
				wanted = append(wanted, document.Attribute{Name: fact[0], Value: value})
			}
			fmt.Fprintf(&markup, layout.fact, fact[0], values.String())
		}
		inFrames(t, `<h1>Parque natural de Vallehondo</h1><div>`+markup.String()+`</div>`+spanishText, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
			want(t, name, fmt.Sprint(r.Attributes), fmt.Sprint(wanted))
		})
	}
}

func TestNamesInGridsColumnsAndCaptions(t *testing.T) {
	const facts = "[{Importe 1.200 € } {Plazas 350 } {Duración 30 días }]"
	for markup, wanted := range map[string]string{
		`<div><div><b>1.200 €</b><i>Importe</i></div><div><b>350</b><i>Plazas</i></div><div><b>30 días</b><i>Duración</i></div></div>`:              facts,
		`<div><div><div>Importe</div><div>Plazas</div><div>Duración</div></div><div><div>1.200 €</div><div>350</div><div>30 días</div></div></div>`: facts,
		`<table><tr><td>Importe:<br>Plazas:<br>Duración:<td>1.200 €<br>350<br>30 días</table>`:                                                      facts,
		`<table class="nav"><tr><td>Importe:<td>1.200 €<tr><td>Plazas:<td>350<tr><td>Duración:<td>30 días</table>`:                                  facts,
		`<table><tr><th>Tasa<th>Plazas<tr><td>No<td>350<tr><th>Recurso<th>Vía<tr><td>Alzada<td>Sede</table>`:                                        "[{Tasa No } {Plazas 350 } {Recurso Alzada } {Vía Sede }]",
		`<table><tr><th rowspan=2>Requisitos<td>DNI<tr><td>Padrón<tr><th>Tasa<td>No</table>`:                                                        "[{Requisitos DNI } {Requisitos Padrón } {Tasa No }]",
		`<table><tr><th>L<th>M<th>X<tr><td>1<td>2<td>3<tr><td>8<td>9<td>10<tr><td>15<td>16<td>17</table>`:                                           "[]",
		`<div>` + links(3, `<div><h4>Opinión%d</h4><p>por vecino%d</p></div>`) + `</div>`:                                                           "[]",
		`<ul><li>Importe – 1.200 €<li>Plazas – 350<li>Duración – 30 días</ul>`:                                                                      facts,
		`<p>Órgano emisor — Consejería de Salud</p>`:                                                                                                "[{Órgano emisor Consejería de Salud issuer}]",
		`<form><p><label>Importe</label><input readonly value="1.200 €"><label>Plazas:</label><input disabled value="350"></p><div>Duración</div><div><input readonly value="30 días"></div>` +
			`<p>Buscar <input value="becas"></p><p>Enlace <input readonly value="https://example.org/a"></p></form>`: facts,
		`<form><table><tr><td>Importe<td><textarea readonly>1.200 €</textarea><tr><td>Plazas<td><input readonly value="350"><tr><td>Duración<td><textarea disabled>30&#10;días</textarea></table>` +
			`<p>Comentario <textarea>Escriba aquí</textarea></p><p>Insertar <textarea readonly><iframe src="/v/1"></iframe></textarea></p></form>`: facts,
		`<fieldset disabled><p><label>Importe</label><textarea>1.200 €</textarea><p><label>Plazas</label><input value="350">` +
			`<p><label>Duración</label><select><option>15 días<optgroup><option selected>30 días</optgroup></select></fieldset>`: facts,
		`<dl><dt>Bases<dd><textarea readonly>En https://example.org/b y en la sede</textarea><dt>Estado<dd><select disabled><option>Abierta<option selected>Resuelta</select>` +
			`<dt>Plazas<dd><input readonly value="350"></dl><p>Insertar <textarea readonly><img src="/b.png"></textarea>` +
			`<p>Clave <textarea readonly hidden>x1</textarea>`: "[{Bases En https://example.org/b y en la sede } {Estado Resuelta } {Plazas 350 }]",
		`<p>Autor: 05/03/2024</p>`: "[]",
	} {
		inFrames(t, `<h1>Beca de comedor para este curso</h1>`+markup+spanishText, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
			want(t, markup, fmt.Sprint(r.Attributes), wanted)
		})
	}
}

func TestSidebarGivesAttributesOnlyWithinTheContent(t *testing.T) {
	const box = `<aside class="sidebar"><h3>En resumen</h3><dl><dt>Importe<dd>1.200 €<dt>Plazas<dd>350<dt>Duración<dd>30 días</dl></aside>`
	own := `<div><h1>Beca de comedor para este curso</h1>` + spanishText + spanishText + `</div>`
	want(t, "within", fmt.Sprint(readPage(t, `<article>`+own+box+`</article>`).Attributes), "[{Importe 1.200 € } {Plazas 350 } {Duración 30 días }]")
	want(t, "beside", fmt.Sprint(readPage(t, `<article>`+own+`</article>`+box).Attributes), "[]")
}

func TestDeadlineDoesNotDateThePage(t *testing.T) {
	for _, line := range []string{"Приём — до 5 мая 2024", "Plazo – hasta el 5 de mayo de 2024", "Open until 5 May 2024"} {
		want(t, line, readPage(t, `<h1>Beca de comedor para este curso</h1><p>`+line+`</p>`+spanishText).Date, "")
	}
}

func TestCitedActDoesNotDateThePage(t *testing.T) {
	const own = `<h1>Порядок записи в детский сад</h1><div><p>Запись ведётся по правилам, которые утверждены постановлением от 12.01.2020 № 15 и действуют во всех садах района.</p><p>Заявление подают родители.</p></div>`
	inFrames(t, own, "", engine.Input{URL: "https://example.org/sad"}, func(t *testing.T, r *engine.Reading) {
		want(t, "date", r.Date, "")
	})
}

func TestHiddenLinesAreLeftOut(t *testing.T) {
	const message = "Su mensaje se ha enviado correctamente y le responderemos en breve."
	for _, test := range []struct {
		style, attribute string
		isShown          bool
	}{
		{``, `style="color:red; DISPLAY : none"`, false},
		{`.sent { display: none }`, `class="sent"`, false},
		{`p{margin:0} #a, #sent{color:red;display:none}`, `id="sent"`, false},
		{`@media print { .sent { display: none } }`, `class="sent"`, true},
		{`.sent { display: none } .open .sent { display: block }`, `class="sent"`, true},
	} {
		own := `<style>` + test.style + `</style><h1>Ayudas a la rehabilitación</h1><div>` + spanishText + `<p ` + test.attribute + `>` + message + `</p><p>El plazo acaba cuando se agote el crédito que el pleno aprobó para este año.</p></div>`
		inFrames(t, own, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
			want(t, test.style+test.attribute, strings.Contains(r.Text, message), test.isShown)
		})
	}
}

func TestFiguresKeepTheirPlaces(t *testing.T) {
	const table = `<h2>Importes</h2><table><tr><th>Línea</th><th>2023</th><th>2024</th></tr>
		<tr><td>Fachadas</td><td></td><td>3.000 €</td></tr><tr><td>Artículo 12<sup>1</sup></td><td>10 €</td><td>20 €</td></tr></table>`
	inFrames(t, `<h1>El casco antiguo estrena ayudas</h1><div>`+spanishText+table+`</div>`, spanishFooter, engine.Input{}, func(t *testing.T, r *engine.Reading) {
		_, got, _ := strings.Cut(r.Text, "indica.\n")
		want(t, "table", got, "Importes\nLínea\t2023\t2024\nFachadas\t\t3.000 €\nArtículo 12¹\t10 €\t20 €")
	})
}

func TestWidgetsAndTheFooterGiveNoAttributes(t *testing.T) {
	const widgets = `<div><div><b>IBEX 35</b> <span>10.012 +0,45%</span></div><div><b>Euro</b> <span>1,08 -0,12%</span></div><div><b>Brent</b> <span>82,1 +1,20%</span></div></div>
		<table><tr><td>Zaragoza</td><td>12 °C</td></tr><tr><td>Huesca</td><td>9 °C</td></tr></table>`
	const footer = `<p>© 2024 Ayuntamiento de Vallehondo. Todos los derechos reservados.</p><p>Teléfono: 976 000 000</p><p>Fax: 976 000 001</p>`
	inFrames(t, widgets+`<h1>Ayudas a la rehabilitación</h1><div>`+spanishText+`</div>`, footer, engine.Input{}, func(t *testing.T, r *engine.Reading) {
		want(t, "attributes", fmt.Sprint(r.Attributes), "[]")
	})
}

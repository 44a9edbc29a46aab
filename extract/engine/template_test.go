package engine_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
)

// sitePage is the nth page of a made-up site, in parts that a test may change.
type sitePage struct {
	title, head, body, tail string
	row                     document.Item
}

const (
	formula  = "Lo que se hace público para general conocimiento, haciendo saber que contra este acuerdo cabe recurso de reposición en el plazo de un mes."
	sideNote = "Nuestra oficina de atención abre de lunes a viernes por la mañana, y atiende con cita previa a todos los vecinos de la comarca que lo soliciten."
)

var subjects = strings.Fields("caminos riego alumbrado piscinas archivo mercado escuela cementerio turismo fiestas aguas montes")

func subjectOf(n int) string { return subjects[n%len(subjects)] }

func textOf(n int) string {
	return fmt.Sprintf("El pleno ha aprobado la ordenanza de %s, que regula el servicio de %s y fija sus tasas para el próximo ejercicio.", subjectOf(n), subjectOf(n+5))
}

func usualPage(n int) sitePage {
	title := "Aprobada la nueva ordenanza de " + subjectOf(n)
	return sitePage{
		title: title,
		head:  "<h1>" + title + "</h1>",
		body:  "<p>" + textOf(n) + "</p><p>" + formula + "</p>",
		row:   document.Item{Title: title, Date: fmt.Sprintf("2024-03-%02d", n+1)},
	}
}

func (p sitePage) input(n int) engine.Input {
	markup := `<title>Vallehondo</title><div class="arriba">` + links(6, `<a href="/s%d/">Menú %d</a> `) + `</div>
		<div class="centro"><div class="cabeza">` + p.head + `</div><div class="cuerpo">` + p.body + `</div>` + p.tail + `</div>`
	return engine.Input{Body: []byte(markup), URL: fmt.Sprint("https://example.org/n/", n), Listed: p.row}
}

func readUnder(t *testing.T, template *engine.Template, in engine.Input) *engine.Reading {
	t.Helper()
	extractor, _ := engine.New(engine.Options{})
	r, err := extractor.Under(template).Extract(in)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func outlinesOf(t *testing.T, inputs []engine.Input) (outlines []*engine.Outline) {
	for _, in := range inputs {
		outlines = append(outlines, readUnder(t, &engine.Template{}, in).Outline)
	}
	return outlines
}

// readSite reads ten pages, and some others, under the template that they teach.
func readSite(t *testing.T, change func(n int, p *sitePage), others ...engine.Input) (readings []*engine.Reading) {
	var inputs []engine.Input
	for n := range 10 {
		p := usualPage(n)
		change(n, &p)
		inputs = append(inputs, p.input(n))
	}
	inputs = append(inputs, others...)
	template := engine.LearnTemplate(outlinesOf(t, inputs))
	for _, in := range inputs {
		readings = append(readings, readUnder(t, template, in))
	}
	return readings
}

func TestFrameLeavesTheTextAndFormulasStay(t *testing.T) {
	readings := readSite(t, func(n int, p *sitePage) {
		p.tail = `<div class="nota"><p>` + sideNote + `</p></div>`
		if n == 9 {
			p.body = `<img src="/bando.jpg">`
		}
	})
	for n, r := range readings[:9] {
		want(t, "text", r.Text, textOf(n)+"\n"+formula)
	}
	want(t, "the text of a picture", readings[9].Text, "")
	want(t, "pictures", len(readings[9].Pictures), 1)
}

func TestStockWordingAroundOneFactStays(t *testing.T) {
	for name, fact := range map[string]string{
		"in a line":  `<p>Beneficiario: cooperativa de %s</p>`,
		"in a box":   `<div class="datos"><p>Se concede la ayuda a la cooperativa de %s.</p></div>`,
		"in a table": `<table><tr><td>Se concede la ayuda a la cooperativa de %s.</td></tr></table>`,
	} {
		for _, r := range readSite(t, func(n int, p *sitePage) {
			p.body = "<p>" + sideNote + "</p>" + fmt.Sprintf(fact, subjectOf(n)) + "<p>" + formula + "</p>"
		}) {
			want(t, name, strings.HasPrefix(r.Text, sideNote) && strings.HasSuffix(r.Text, formula), true)
		}
	}
}

func TestTitleIsWhereTheRowsFindIt(t *testing.T) {
	for name, hasRow := range map[string]func(n int) bool{
		"with rows":      func(int) bool { return true },
		"with some rows": func(n int) bool { return n < 5 },
	} {
		for n, r := range readSite(t, func(n int, p *sitePage) {
			p.head = `<h1>Tablón de anuncios del Ayuntamiento de Vallehondo</h1><div class="asunto">` + p.title + `</div>`
			if !hasRow(n) {
				p.row = document.Item{}
			}
		}) {
			want(t, name, r.Title, usualPage(n).title)
		}
	}
}

func TestSharedTitleGivesWayToTheRows(t *testing.T) {
	for n, r := range readSite(t, func(_ int, p *sitePage) { p.head = "<h1>Detalle del anuncio</h1>" }) {
		want(t, "title", r.Title, usualPage(n).title)
	}
}

func TestDocumentsMayShareTheTitleOfTheirRows(t *testing.T) {
	for _, r := range readSite(t, func(_ int, p *sitePage) {
		p.head, p.row.Title = "<h1>Anuncio de exposición pública</h1>", "Anuncio de exposición pública"
	}) {
		want(t, "title", r.Title, "Anuncio de exposición pública")
	}
}

func TestDateIsWhereTheRowsFindIt(t *testing.T) {
	for n, r := range readSite(t, func(n int, p *sitePage) {
		p.head += fmt.Sprintf(`<p class="plazo">%d de abril de 2024</p>`, n+10)
		p.tail = fmt.Sprintf(`<div class="alta">%d de marzo de 2024</div>`, n+1)
		if n >= 6 {
			p.row = document.Item{}
		}
	}) {
		want(t, "date", r.Date, usualPage(n).row.Date)
	}
}

func TestOrderOfDatesIsSettledForTheWholeSite(t *testing.T) {
	for n, r := range readSite(t, func(n int, p *sitePage) {
		p.head += fmt.Sprintf(`<p>Publicado: 03/%02d/2024</p>`, 2*n+1)
		p.row = document.Item{}
	}) {
		want(t, "date", r.Date, fmt.Sprintf("2024-03-%02d", 2*n+1))
	}
}

func TestPageShapedLikeTheListsIsAList(t *testing.T) {
	listOf := func(first, count int) engine.Input {
		var rows strings.Builder
		for n := first; n < first+count; n++ {
			fmt.Fprintf(&rows, `<div class="fila"><a href="/n/%d">%s</a><p>%s %s</p></div>`, n, usualPage(n).title, textOf(n), textOf(n+1))
		}
		markup := `<div class="centro"><div class="rotulo">Etiqueta</div><div class="filas">` + rows.String() + `</div></div>`
		pager := ""
		if count > 1 {
			pager = `<a href="?page=2">Siguiente</a>`
		}
		return engine.Input{Body: []byte(markup + pager), URL: fmt.Sprint("https://example.org/etiqueta/", first)}
	}
	lone := listOf(7, 1)
	want(t, "by itself", read(t, lone).PageType, document.Detail)
	r := readSite(t, func(int, *sitePage) {}, listOf(0, 10), listOf(1, 10), lone)[12]
	want(t, "type", r.PageType, document.List)
	want(t, "rows", len(r.Items), 1)
}

func TestSidebarOfEveryPageIsNotTheMainList(t *testing.T) {
	sidebar := `<div class="otros"><ul>` + links(12, sideRow) + `</ul></div>`
	list := sitePage{body: `<ul>` + links(3, `<li><a href="/n/%d">Ordenanza de tasas %d del año</a>`) + `</ul>`, tail: sidebar}.input(99)
	want(t, "by itself", len(read(t, list).Items), 12)
	r := readSite(t, func(_ int, p *sitePage) { p.tail = sidebar }, list)[10]
	want(t, "rows", len(r.Items), 3)
}

func TestTemplateIgnoresOrderAndOutlinesIgnoreTheTemplate(t *testing.T) {
	var inputs []engine.Input
	for n := range 30 { // some pages are copies of others
		p := usualPage(n % 12)
		p.tail = `<div class="nota"><p>` + sideNote + `</p></div>`
		inputs = append(inputs, p.input(n))
	}
	outlines := outlinesOf(t, inputs)
	template := engine.LearnTemplate(outlines)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		shuffled := slices.Clone(outlines)
		random.Shuffle(len(shuffled), reflect.Swapper(shuffled))
		want(t, "the same template", reflect.DeepEqual(engine.LearnTemplate(shuffled), template), true)
	}
	advised := readUnder(t, template, inputs[0])
	want(t, "advised", advised.Advice != 0, true)
	want(t, "the same outline", reflect.DeepEqual(advised.Outline, outlines[0]), true)
}

func FuzzTemplate(f *testing.F) {
	f.Add(usualPage(1).input(1).Body)
	f.Add([]byte(`<h1>a</h1><img src=a><ul><li><a href=1.pdf>1 03/04/05</a></ul><iframe src=b>`))
	extractor, _ := engine.New(engine.Options{})
	f.Fuzz(func(t *testing.T, body []byte) {
		var sample []*engine.Outline
		var inputs []engine.Input
		for n := range 4 {
			in := engine.Input{Body: bytes.ReplaceAll(body, []byte("a "), []byte(subjectOf(n)+" ")), ContentType: "text/html", Listed: usualPage(n).row}
			r, err := extractor.Under(&engine.Template{}).Extract(in)
			if err != nil || r.Outline == nil {
				return
			}
			encoded, _ := r.Outline.MarshalBinary()
			decoded := new(engine.Outline)
			if err := decoded.UnmarshalBinary(encoded); err != nil {
				t.Fatal(err)
			}
			sample, inputs = append(sample, decoded), append(inputs, in)
		}
		readUnder(t, engine.LearnTemplate(sample), inputs[0])
	})
}

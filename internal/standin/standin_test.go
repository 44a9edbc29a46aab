package standin

import (
	"strings"
	"testing"
	"time"

	"github.com/actalib/acta/document"
)

const (
	title  = "Convocatoria de ayudas para rehabilitar viviendas"
	text   = "Se abre la convocatoria de ayudas. Podrán rehabilitar sus viviendas los vecinos del casco antiguo."
	notice = "Estamos moviendo nuestros servidores. Vuelva usted dentro de unas horas."
)

var today = time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC)

// page has the site's menus, and nothing that vouches for it.
func page(title, text string) Page {
	whole := title + "\n" + text
	d := &document.Document{URL: "http://example.org/7", Title: title, Text: text}
	return Page{Document: d, Whole: whole, Own: whole, Links: 20, Fetched: today}
}

func (p Page) listedAs(title string) Page {
	p.Row = document.Item{Title: title}
	return p
}

func (p Page) replacing(title, text string) Page {
	p.Stored = &document.Document{Title: title, Text: text}
	return p
}

func TestJudge(t *testing.T) {
	bare := page("Aviso", notice)
	bare.Links = 0
	for name, c := range map[string]struct {
		page Page
		want Doubt
	}{
		"what its row says":           {page(title, text).listedAs(title), ""},
		"a row that is cut short":     {page(title, text).listedAs("Convocatoria de ayudas para rehab…"), ""},
		"a row that promises nothing": {page(title, text).listedAs("PDF"), Unannounced},
		"a row that is only a code":   {page(title, text).listedAs("Anuncio fe3a9cbbd-2024"), Unannounced},
		"a notice behind a row":       {page("Aviso", notice).listedAs(title), UnlikeRow},
		"a wall under the title":      {page(title, notice).listedAs(title), OffTitle},
		"an edit":                     {page(title, text+" El plazo se amplía.").replacing(title, text), ""},
		"a new text":                  {page(title, notice).replacing(title, text), Rewritten},
		"another page":                {page("Aviso", notice).replacing(title, text), UnlikeStored},
		"the page behind a stand-in":  {page(title, text).listedAs(title).replacing("Aviso", notice), ""},
		"no menus":                    {bare, Bare},
	} {
		if got := Judge(c.page, Content{}).Doubt; got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
	if got := Judge(page("Aviso", notice), Content{IsList: true}).Doubt; got != UnlikeStored {
		t.Errorf("a notice in the place of a list: %q", got)
	}
}

func TestBodyIsTheSameWhateverTheRequest(t *testing.T) {
	if !IsSameBody("Refused /a/1.html at 10:15:02, ticket 7391028465", "Refused /b/22.html at 11:47:59, ticket 7391028466") {
		t.Error("a request's own details make two bodies")
	}
	if IsSameBody("A grant of 5000 euros", "A grant of 8000 euros") {
		t.Error("two sums make one body")
	}
}

// verdicts reviews pages together on a site that has some documents, and returns how many are stand-ins.
func verdicts(documents int, pages ...Page) (standIns int) {
	census := NewCensus(documents)
	for _, p := range pages {
		census.Add(Judge(p, Content{}), false)
	}
	for _, p := range pages {
		content := Judge(p, Content{})
		if Review(content, census.CompanyOf(content), today) != "" {
			standIns++
		}
	}
	return standIns
}

func TestReview(t *testing.T) {
	titles := []string{title, "Nombramiento del tribunal calificador", "Ordenanza reguladora de terrazas"}
	each := func(build func(title string) Page) (pages []Page) {
		for _, title := range titles {
			pages = append(pages, build(title))
		}
		return pages
	}
	walls := each(func(title string) Page { return page(title, notice).listedAs(title) })
	teased := each(func(title string) Page { return page(title, title+".").listedAs("Lea nuestra entrega semanal") })
	long := page("Memoria", strings.Repeat(text, 100)).listedAs("Lea nuestra entrega semanal")
	long.Date = "2024-01-02"
	policy := page("Privacidad", strings.Repeat(notice, 100)).listedAs(title)
	for name, c := range map[string]struct {
		documents int
		pages     []Page
		want      int
	}{
		"one notice behind a row":         {30, []Page{page("Aviso", notice).listedAs(title)}, 1},
		"one behind many, in a first run": {0, each(func(title string) Page { return page("Aviso", notice).listedAs(title) }), 3},
		"one text under three titles":     {0, walls, 3},
		"a notice that quotes each row":   {0, each(func(title string) Page { return page("Aviso", "«"+title+"». "+notice).listedAs(title) }), 3},
		"a paywall after the first lines": {30, each(func(title string) Page {
			lead := "Trata de " + title + ", según lo acordado por el pleno en su última sesión"
			return page(title, lead+"…\n"+notice).replacing(title, lead+". "+text+text)
		}), 3},
		"one text under one title, thrice":     {0, []Page{walls[0], walls[0], walls[0]}, 0},
		"a new page walled like a known one":   {30, []Page{walls[1], walls[0].replacing(title, text)}, 2},
		"one introduction under three titles":  {30, each(func(title string) Page { return page(title, notice) }), 0},
		"a link to a notice that rows lead to": {30, []Page{page("Aviso", notice), page("Aviso", notice).listedAs(title)}, 2},
		"one rewritten document":               {30, []Page{walls[0].replacing(title, text)}, 0},
		"a site whose rows are teasers":        {0, teased, 0},
		"one heading over different texts":     {0, each(func(title string) Page { return page("Aviso", title).listedAs("Lea nuestra entrega semanal") }), 0},
		"a notice that quotes each request":    {0, each(func(title string) Page { return page("Aviso", notice+title[:9]).listedAs(title) }), 3},
		"a long notice with no date":           {30, []Page{policy}, 1},
		"a long, dated text is none":           {30, []Page{long}, 0},
	} {
		if got := verdicts(c.documents, c.pages...); got != c.want {
			t.Errorf("%s: %d stand-ins, want %d", name, got, c.want)
		}
	}
}

func TestDatedPageThatLastsIsADocument(t *testing.T) {
	content := Content{Doubt: UnlikeRow, IsDated: true, Since: today}
	alone := Company{Addresses: 1, Titles: 1, Alike: 1, Vouched: 30}
	if Review(content, alone, today.Add(time.Hour)) == "" || Review(content, alone, today.Add(2*lasting)) != "" {
		t.Error("time does not settle the doubt")
	}
}

func TestPlaceOfTheTextCountsOnlyWhereTheSiteHasAUsualOne(t *testing.T) {
	content := Content{Doubt: OffTitle, IsShort: true, Since: today, Fittings: &Fittings{Place: "aside"}}
	for places, isWall := range map[string]bool{"a a a a a a b c": true, "a b c d e f g h": false} {
		company := Company{Addresses: 1, Titles: 1, Alike: 1, Vouched: 30}
		company.Usual.Add(content.Fittings)
		for place := range strings.FieldsSeq(places) {
			company.Usual.Add(&Fittings{Place: place, IsDated: true})
		}
		if why := Review(content, company, today); (why != "") != isWall {
			t.Errorf("among %s: %q", places, why)
		}
	}
}

// Reviews compare the bodies of pages, so one page must always give the same.
func FuzzJudge(f *testing.F) {
	f.Add("Aviso", notice, title, text)
	f.Add("系统维护", "请求编号 fe3a9cbbd，请稍后再试。", "关于养老补贴的通知…", "")
	f.Fuzz(func(t *testing.T, title, text, listed, stored string) {
		for _, p := range []Page{page(title, text), page(title, text).listedAs(listed), page(title, text).replacing(listed, stored)} {
			first := Judge(p, Content{})
			if again := Judge(p, Content{}); again.Doubt != first.Doubt || again.Body != first.Body {
				t.Errorf("%+v, and then %+v", first, again)
			}
		}
	})
}

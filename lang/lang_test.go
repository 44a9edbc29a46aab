package lang_test

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/lang"
)

func Example() {
	register := lang.NewRegister([]lang.Entry{{IRI: "https://example.org/la-muela", Type: document.Place, Name: "Muela (La)"}})
	analysis := lang.New(lang.Options{Register: register}).Analyze("", "El Gobierno de Aragón abre un colegio en el municipio de La Muela.")
	fmt.Println(analysis.Lang, analysis.Sector, analysis.Entities)
	// Output: es educacion [{Gobierno de Aragón organization } {La Muela place https://example.org/la-muela}]
}

func describe(entities []document.Entity) string {
	var parts []string
	for _, e := range entities {
		parts = append(parts, e.Text+":"+string(e.Type))
	}
	return strings.Join(parts, "; ")
}

func TestLanguageAndLemmas(t *testing.T) {
	analyzer := lang.New(lang.Options{Lemmas: true})
	for _, c := range []struct{ text, lang, lemmas string }{
		{"El gobierno ha aprobado los primeros recortes y no pudo cerrar las escuelas.", "es", "gobierno aprobar primero recorte poder cerrar escuela"},
		{"Los dos países anuncian mejoras.", "es", "dos país anunciar mejora"},
		{"The data on politics was analysed.", "en", "data politics analyse"},
		{"Personal: PAS. PAS por grupo. PAS por edad.", "es", "personal pas pas grupo pas edad"},
		{"El estado del empleo en 2024", "es", "estado empleo 2024"},
		{"Presupuestos municipales", "es", "presupuesto municipal"},
		{"La educacio\u0301n de los niños", "es", "educación niño"},
		{"Люди шли по улицам России, и дети пели.", "ru", "человек идти улица россия ребенок петь"},
		{"The children were running to the libraries.", "en", "child run library"},
		{"我们的政府发展了新能源汽车。", "zh", "政府 发展 新能源 汽车"},
		{"經濟發展", "zh", "经济 发展"},
		{"El informe sobre la economía dice que 经济发展 es новости.", "es", "informe economía decir 经济 发展 новость"},
		{"Le maire et les élus sont dans une école.", "fr", "maire élus école"},
		{"Уряд ухвалив рішення, і це вже не змінити для шкіл та їх учнів.", "uk", "уряд ухвалив рішення вже змінити шкіл учнів"},
		{"مرحبا بالعالم", "", "مرحبا بالعالم"},
		{" \n¿…?", "", ""},
	} {
		got := analyzer.Analyze("", c.text)
		if lemmas := strings.Join(got.Lemmas, " "); got.Lang != c.lang || lemmas != c.lemmas {
			t.Errorf("%s: got %s %q, want %s %q", c.text, got.Lang, lemmas, c.lang, c.lemmas)
		}
	}
	if got := lang.New(lang.Options{}).Analyze("", ""); !reflect.DeepEqual(got, lang.Analysis{}) {
		t.Errorf("an empty text gave %+v", got)
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"La consejera de Educación, Cultura y Deporte, Marta Olloqui, habló en Sevilla. Olloqui citó la Ley de Aguas.": "consejera de Educación, Cultura y Deporte:post; Marta Olloqui:person; Sevilla:place",
		"El Instituto Nacional del Agua (INA) y la empresa Hidrasa firmaron con el Sr. Gil en Castilla y León.":        "Instituto Nacional del Agua:organization; INA:organization; Hidrasa:organization; Gil:person; Castilla y León:place",
		"SUBEN LOS PRECIOS EN FRANCIA": "FRANCIA:place",
		"Prime Minister Jane Holloway met the Department for Education in New York.":    "Prime Minister:post; Jane Holloway:person; Department for Education:organization; New York:place",
		"В Тверской области Анне Смирновой вручили письмо министерства внутренних дел.": "Тверская область:place; Анна Смирнова:person; министерство внутренних дел:organization",
		"Из России в Россию с Иваном Петровым и компанией «Северный ветер», сказал он.": "Россия:place; Иван Петров:person; Северный ветер:organization",
		"省和县应急管理部门应当保护南四湖，慈圣镇的村民在慈圣赶集。":                                                 "南四湖:place; 慈圣镇:place; 慈圣:place",
		"第一条 保护古树名木。\n第二条 发展林果业。\n第三条 建设储气库，由成都市教育局宣传。":                                 "成都市教育局:organization",
		"县长王晓峰在北京会见了成都市教育局的代表。":                                                         "县长:post; 王晓峰:person; 北京:place; 成都市教育局:organization",
	} {
		if got := describe(lang.New(lang.Options{}).Analyze("", text).Entities); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
	got := describe(lang.New(lang.Options{NamesAsWritten: true}).Analyze("", "Они встретили Ивана Петрова в Москве. Там Петров живёт.").Entities)
	if want := "Ивана Петрова:person; Москве:place; Петров:person"; got != want {
		t.Errorf("as written: %s", got)
	}
}

func TestSector(t *testing.T) {
	for text, want := range map[string]string{
		"Estaciones de medicion de la calidad del aire":      "medio-ambiente",
		"Paradas y horarios de los autobuses urbanos":        "transporte",
		"New hospitals will treat more patients.":            "salud",
		"Учителя и ученики вернулись в школы.":               "educacion",
		"关于调整住房公积金贷款额度的通知":                                   "vivienda",
		"Se abre el plazo para presentar la solicitud.":      "sector-publico",
		"Le maire et les élus sont dans une école de Paris.": "",
	} {
		if got := lang.New(lang.Options{}).Analyze("", text).Sector; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestSummaryAndKeywords(t *testing.T) {
	const (
		first  = "El Sr. Gil presentó ayer el plan de calidad del aire, que limita el tráfico en el centro urbano."
		second = "El plan de calidad del aire crea una zona sin tráfico y amplía las líneas de autobús."
		text   = "Portada\n" + first + "\n«Me gusta mucho pasear los domingos con mi perro», dijo un vecino.\n" +
			"El plan de calidad del aire crea una zona sin tráfico y\namplía las líneas de autobús.\nCompartir"
	)
	got := lang.New(lang.Options{SummarySentences: 2}).Analyze("Plan de calidad del aire", text)
	if got.Summary != first+" "+second || got.Keywords[0] != "plan de calidad del aire" {
		t.Errorf("got %q and %q", got.Summary, got.Keywords)
	}
	got = lang.New(lang.Options{}).Analyze("", "Защита окружающей среды важна. Закон об окружающей среде принят.")
	if !slices.ContainsFunc(got.Keywords, func(k string) bool { return strings.HasPrefix(k, "окружающ") }) {
		t.Errorf("got %q", got.Keywords)
	}
	if long := lang.New(lang.Options{}).Analyze("", strings.Repeat("经济发展", 2000)).Summary; utf8.RuneCountInString(long) != 1000 {
		t.Errorf("an endless sentence gave %d characters", utf8.RuneCountInString(long))
	}
}

func TestALawIsSummedUpByItsArticles(t *testing.T) {
	const purpose = "第一条 为了规范养老服务，保障老年人合法权益，制定本条例。"
	history := strings.Repeat("2020年5月15日 青岚市第十三届人民代表大会常务委员会第二十一次会议根据《关于修改〈青岚市养老服务条例〉等五部地方性法规的决定》第二次修正\n", 3)
	got := lang.New(lang.Options{}).Analyze("青岚市养老服务条例", history+purpose+"\n第二条 养老服务机构应当履行下列保障老年人合法权益的职责：\n（一）建立老年人养老服务健康档案。")
	if got.Summary != purpose || slices.ContainsFunc(got.Keywords, func(k string) bool { return strings.Contains(k, "委员会") || k == "条例" }) {
		t.Errorf("got %q and %q", got.Summary, got.Keywords)
	}
}

func TestKeywordsAreGrammatical(t *testing.T) {
	for text, want := range map[string]string{
		"За прошлые сутки выпал снег. За прошлые сутки похолодало.":            "прошлые сутки",
		"Начала работу лаборатория. Завтра закончит работу лаборатория.":       "лаборатория",
		"Se publica la convocatoria. Las convocatorias se resuelven en junio.": "convocatoria",
	} {
		if got := lang.New(lang.Options{}).Analyze("", text).Keywords; !slices.Contains(got, want) {
			t.Errorf("%s: got %q, want %q among them", text, got, want)
		}
	}
}

func TestOwner(t *testing.T) {
	analyzer := lang.New(lang.Options{Register: testRegister})
	for site, want := range map[string]string{
		"柘城县人民政府门户网站":                                  "柘城县人民政府",
		"首页_成都市人力资源和社会保障局":                             "成都市人力资源和社会保障局",
		"中华人民共和国教育部政府门户网站":                             "中华人民共和国教育部",
		"Portal de Transparencia - Gobierno de Aragón": "Gobierno de Aragón",
		"Sede electrónica del Ayuntamiento de Jaca":    "Ayuntamiento de Jaca",
		"Официальный сайт Правительства Москвы":        "Правительство Москвы",
		"РИА Новости":                                  "РИА Новости",
		"Welcome to Leeds City Council":                "Leeds City Council",
		"Inicio | IAA":                                 "IAA=urn:org/agua",
		"Centro de descargas":                          "",
		"Aragón Hoy":                                   "",
		"Центр загрузок":                               "",
		"首页":                                           "",
		"":                                             "",
	} {
		owner := analyzer.Owner(site)
		if got := strings.TrimSuffix(owner.Text+"="+owner.IRI, "="); got != want {
			t.Errorf("%s: got %q, want %q", site, got, want)
		}
	}
}

func checkAnalysis(t interface{ Fatalf(string, ...any) }, title, text string) {
	analyzer := lang.New(lang.Options{Register: testRegister, Lemmas: true})
	got := analyzer.Analyze(title, text)
	if again := analyzer.Analyze(title, text); !reflect.DeepEqual(got, again) {
		t.Fatalf("two runs differ: %+v and %+v", got, again)
	}
	if utf8.RuneCountInString(got.Summary) > 1000 || len(got.Keywords) > 10 || slices.Contains(got.Lemmas, "") || slices.Contains(got.Keywords, "") {
		t.Fatalf("out of bounds: %+v", got)
	}
	all := strings.Join(slices.Concat(got.Lemmas, got.Keywords), " ") + describe(got.Entities) + analyzer.Owner(text).Text
	if utf8.ValidString(title) && utf8.ValidString(text) && !utf8.ValidString(all) {
		t.Fatalf("a character was cut: %q", all)
	}
}

var pieces = strings.Fields(`el La de del y en Sr . , ( ) « » " - · A EE.UU Zaragoza Luna Muela provincia Ministerio director calle Ana IAA 23 A-2 \n
	the of Prime Minister Council в и г Москве Тверской области министерство Анне Смирновой Ёж я 成都 市 人民政府 王 主席 中美 说 。 《 國 𠀀 İ ß é-`)

func TestAnyMixOfWordsIsAnalysed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			words := rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "words")
			text := strings.ReplaceAll(strings.Join(words, rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "gap")), `\n`, "\n")
			checkAnalysis(t, rapid.SampledFrom(pieces).Draw(t, "title"), text)
		}
	})
}

func FuzzAnalyze(f *testing.F) {
	f.Add("Título", strings.Join(pieces, " "))
	f.Add("", "\xff\u00ad\u0301 a'")
	f.Fuzz(func(t *testing.T, title, text string) { checkAnalysis(t, title, text) })
}

func ExampleAnalyzer_Owner() {
	fmt.Println(lang.New(lang.Options{}).Owner("Portal de Transparencia - Gobierno de Aragón").Text)
	// Output: Gobierno de Aragón
}

// Every run tries the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "2027") }

package law

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/ident"
)

const today = "2025-06-01"

// act is a document as the refinery would hand it on. Its id is its name in a test.
func act(id, lang, region, title, date, text string) *document.Document {
	d := &document.Document{ID: id, URL: "https://laws.example/" + id, Lang: lang, Region: region, Title: title, Date: date, Text: text}
	engine.Complete(d, nil, nil)
	return d
}

// shelf is a library in memory.
type shelf struct {
	docs map[string]*document.Document
	ties map[string]Ties
}

func (s shelf) lookup(name ident.Key, _ int) (found []Summary) {
	for _, t := range s.ties {
		if slices.Contains(t.Names, name) {
			found = append(found, t.Summary)
		}
	}
	slices.SortFunc(found, func(a, b Summary) int { return strings.Compare(a.ID, b.ID) })
	return found
}

func shelve(docs ...*document.Document) shelf {
	s := shelf{map[string]*document.Document{}, map[string]Ties{}}
	statements := map[string]Statement{}
	for _, d := range docs {
		reading := Parse(d)
		described := reading.Describe()
		s.docs[d.ID], statements[d.ID] = d, Statement{Act: described, Stated: d.Validity, Mentions: reading.Mentions()}
	}
	for range 4 { // names, then links and starts, then force
		for _, d := range docs {
			var repeals []Link
			for from, t := range s.ties {
				for _, link := range t.Links {
					if link.Target == d.ID && link.Relation == document.Repeals {
						link.FromID = from
						repeals = append(repeals, link)
					}
				}
			}
			s.ties[d.ID] = Tie(d, statements[d.ID], Library{s.lookup, repeals, today})
		}
	}
	return s
}

func (s shelf) force(id string) string {
	v := s.docs[id].Validity
	if v == nil {
		return "unknown"
	}
	return strings.Join(strings.Fields(fmt.Sprint(v.Status, " ", v.From, "..", v.Until, " ", v.Then, " by ", v.By)), " ")
}

func (s shelf) expect(t *testing.T, want map[string]string) {
	t.Helper()
	for id, force := range want {
		if got := s.force(id); got != force {
			t.Errorf("%s: %s, want %s", id, got, force)
		}
	}
}

const (
	waterArticles = "第一条 为了保障供水安全，结合本市实际，制定本条例。\n第二条 用户应当按月缴纳水费。\n第三条 禁止损坏消火栓。\n"
	ningbo        = "宁波市第十届人民代表大会常务委员会第三次会议"
)

func waterEditions() shelf {
	first := "（2005年3月2日" + ningbo + "通过"
	clause := "）\n" + waterArticles + "第四条 本条例自2005年5月1日起施行。"
	return shelve(
		act("2005", "zh", "浙江", "宁波市供水条例", "", first+clause),
		act("2012", "zh", "浙江", "宁波市供水条例", "", first+" 根据2012年4月6日"+ningbo+"《关于修改部分地方性法规的决定》修正"+clause),
		act("decision", "zh", "浙江", "宁波市人民代表大会常务委员会关于修改部分地方性法规的决定", "",
			"（2012年4月6日"+ningbo+"通过）\n一、将《宁波市供水条例》第二条中的“按季”修改为“按月”。\n二、删去其他规定。\n本决定自2012年7月1日起施行。"),
		act("renamed", "zh", "浙江", "宁波市城市供水条例", "",
			first+" 根据2012年4月6日"+ningbo+"《关于修改部分地方性法规的决定》修正 2025年3月3日"+ningbo+"修订）\n"+waterArticles+"第四条 本条例自2026年1月1日起施行。"),
		act("namesake", "zh", "浙江", "杭州市供水条例", "", "（2005年3月2日杭州市第九届人民代表大会常务委员会第三次会议通过）\n"+waterArticles+"第四条 本条例自公布之日起施行。"),
	)
}

func TestEditions(t *testing.T) {
	s := waterEditions()
	s.expect(t, map[string]string{
		"2005":     "superseded 2005-05-01..2012-07-01 by 2012",
		"2012":     "in_force 2012-07-01..2026-01-01 superseded by 2012",
		"renamed":  "pending 2026-01-01.. by renamed",
		"namesake": "in_force 2005-03-02.. by namesake",
	})
	d := s.docs["renamed"]
	if got := fmt.Sprint(d.Adopted, d.Amended, d.Rank, d.Jurisdiction); got != "2005-03-02[2012-04-06 2025-03-03]local_regulation[浙江 宁波]" {
		t.Error(got)
	}
	if d.Work == "" || d.Work != s.docs["2005"].Work || d.Work != s.docs["2012"].Work || d.Work == s.docs["namesake"].Work {
		t.Errorf("the works are %q, %q, %q and %q", d.Work, s.docs["2005"].Work, s.docs["2012"].Work, s.docs["namesake"].Work)
	}
	if got := s.docs["decision"].References; len(got) != 1 || got[0].ID != "2005" || got[0].Provision != "art_2" {
		t.Errorf("the decision amends %+v", got)
	}
	editions := Editions(s.ties["2005"].Summary, s.lookup)
	for day, want := range map[string]string{"2005-04-30": "2005 pending", "2012-06-30": "2005 in_force", "2012-07-01": "2012 in_force", "2026-01-01": "renamed in_force"} {
		id := EditionOn(editions, day).ID
		if got := id + " " + string(StatusOn(s.docs[id], day)); got != want {
			t.Errorf("on %s: %s, want %s", day, got, want)
		}
	}
}

func TestEditionThatTheLibraryLacksEndsTheOneBefore(t *testing.T) {
	all := waterEditions().docs
	s := shelve(act("2005", "zh", "", all["2005"].Title, "", all["2005"].Text), act("last", "zh", "", all["2005"].Title, "", all["renamed"].Text))
	s.expect(t, map[string]string{"2005": "superseded 2005-05-01..2012-04-06 by last"})
}

func TestBooksOfOneCodeDoNotSupersedeEachOther(t *testing.T) {
	const adopted = "2020年5月28日 第十三届全国人民代表大会第三次会议通过\n"
	s := shelve(
		act("general", "zh", "", "中华人民共和国民法典", "", adopted+"2021年1月1日 施行\n第一条 甲。\n第二条 乙。"),
		act("family", "zh", "", "中华人民共和国民法典", "2020-06-01", adopted+"第三条 丙。\n第四条 丁。\n第五条 戊。"),
	)
	s.expect(t, map[string]string{"general": "in_force 2021-01-01.. by general", "family": "in_force .. by family"})
	if parts := ParseCitation("民法典第4条").Narrow(Editions(s.ties["general"].Summary, s.lookup)); len(parts) != 1 || parts[0].ID != "family" {
		t.Errorf("article 4 is in %+v", parts)
	}
}

func TestRepealsStayInTheirPlace(t *testing.T) {
	decree := func(id, region, number, day, text string) *document.Document {
		return act(id, "es", region, "Decreto "+number+", de "+day+", de montes", number[len(number)-4:]+"-07-01",
			"Artículo 1. Objeto.\n"+text+"\nArtículo 2. Vigor.\nEl presente decreto entrará en vigor el día siguiente al de su publicación.")
	}
	rule := func(id, issuer, day, text string) *document.Document {
		return act(id, "zh", "浙江", "节约用水办法", "", "第一条 节约用水。\n第二条 本办法自公布之日起施行。"+text+"\n"+issuer+"\n"+day)
	}
	code := func(id, title, day string) *document.Document {
		return act(id, "ru", "", title, "", "Статья 1. Цели\nТекст.\nПрезидент Российской Федерации В.Путин\nМосква, Кремль\n"+day+"\n№ 73-ФЗ")
	}
	s := shelve(
		decree("aragon", "Aragón", "12/2020", "3 de marzo", "Montes."),
		decree("galicia", "Galicia", "12/2020", "9 de junio", "Montes."),
		decree("repeal", "Galicia", "5/2023", "2 de mayo", "Queda derogado el Decreto 12/2020."),
		decree("wrong day", "Aragón", "6/2023", "2 de mayo", "Queda derogado el Decreto 12/2020, de 9 de junio."),
		rule("county", "象山县人民政府", "2010年1月5日", ""),
		rule("city", "宁波市人民政府", "2011年1月5日", ""),
		act("new", "zh", "浙江", "宁波市用水规定", "", "第一条 本规定自2020年3月1日起施行。《节约用水办法》同时废止。\n宁波市人民政府\n2020年1月5日"),
		code("forest", "Лесной кодекс Российской Федерации", "3 июня 2006 года"),
		act("citing", "ru", "", "О налогах", "", "Согласно Федеральному закону от 31 мая 2001 года № 73-ФЗ и закону № 73-ФЗ."),
	)
	s.expect(t, map[string]string{
		"aragon": "in_force 2020-07-02.. by aragon", "galicia": "repealed 2020-07-02..2023-07-02 by repeal",
		"county": "in_force 2010-01-05.. by county", "city": "repealed 2011-01-05..2020-03-01 by new",
	})
	if got := s.docs["citing"].References; len(got) == 0 || slices.ContainsFunc(got, func(r document.Reference) bool { return r.ID != "" }) {
		t.Errorf("№ 73-ФЗ of another day leads to %+v", got)
	}
}

func TestStatedForce(t *testing.T) {
	const body = "\nArtículo 1.\nLa presente ley entrará en vigor "
	for text, want := range map[string]string{
		body + "a los veinte días de su publicación en el «Boletín Oficial del Estado».":                     "in_force 2015-02-20.. by x",
		body + "al mes de su publicación.":                                                                   "in_force 2015-02-28.. by x",
		body + "el 1 de enero de 2030.":                                                                      "pending 2030-01-01.. by x",
		"Norma derogada, con efectos de 2 de octubre de 2016, por la Ley 9/2016." + body + "el 1/3/2015.":    "repealed 2015-03-01..2016-10-02 by x",
		"Norma derogada, con efectos de 2 de octubre de 2030, por la Ley 9/2025." + body + "el 1/3/2015.":    "in_force 2015-03-01..2030-10-02 repealed by x",
		"Norma derogada, salvo el título III, por la Ley 9/2016." + body + "el 1/3/2015.":                    "2015-03-01.. by x",
		"Artículo 1.\nEl artículo 4 de la presente ley entrará en vigor el 1 de enero de 2030.\nY nada más.": "in_force .. by x",
	} {
		if got := shelve(act("x", "es", "España", "Ley 3/2015, de 29 de enero, de montes", "2015-01-31", text)).force("x"); got != want {
			t.Errorf("%s\n%s, want %s", text, got, want)
		}
	}
	licence := act("x", "zh", "", "宁波市护理条例", "2008-01-31", "第一条 具备本条例规定条件的，注册有效期为5年。\n第二条 本条例自2008年5月12日起施行。")
	shelve(licence).expect(t, map[string]string{"x": "in_force 2008-05-12.. by x"})
}

func TestRankAndJurisdiction(t *testing.T) {
	for want, d := range map[string]*document.Document{
		"law [全国]":                      {Lang: "zh", Title: "中华人民共和国海南自由贸易港法"},
		"regulation [全国]":               {Lang: "zh", Title: "护士条例", Issuer: "国务院"},
		"local_regulation [吉林 延边]":      {Lang: "zh", Title: "延边朝鲜族自治州旅游条例"},
		"local_rule [北京 朝阳区]":           {Lang: "zh", Title: "绿化办法", Region: "北京", Issuer: "朝阳区人民政府", Number: "朝阳区人民政府令第3号"},
		"normative [浙江 宁波 象山县]":         {Lang: "zh", Title: "关于节水的通知", Kind: document.Policy, Issuer: "象山县水利局"},
		"normative [全国]":                {Lang: "zh", Title: "关于节水的意见", Kind: document.Policy, Issuer: "住房和城乡建设部"},
		"normative [青岚]":                {Lang: "zh", Title: "节水办法", Kind: document.Policy, Issuer: "青岚市城市管理局"},
		" []":                           {Lang: "zh", Title: "宁波市供水条例今起施行", Kind: document.News},
		"local_regulation [Aragón]":     {Lang: "es", Title: "Ley 1/2020, de 2 de enero, de montes", Text: "En nombre del Rey promulgo la presente Ley, aprobada por las Cortes de Aragón."},
		"local_regulation [Navarra]":    {Lang: "es", Title: "Ley Foral 19/2019, de 4 de abril, de protección de los animales"},
		"regulation [España]":           {Lang: "es", Title: "Real Decreto 5/2020, de 2 de enero, sobre Doñana en Andalucía"},
		"local_rule [Тверская область]": {Lang: "ru", Title: "Постановление № 5-пп", Issuer: "Правительство Тверской области"},
	} {
		Parse(d).Describe()
		if got := fmt.Sprint(d.Rank, " ", d.Jurisdiction); got != want {
			t.Errorf("%s: %s, want %s", d.Title, got, want)
		}
	}
}

func TestCitations(t *testing.T) {
	s := shelve(
		act("zh", "zh", "", "中华人民共和国劳动合同法", "", "第一条 甲。\n第二条 包括：\n（一）乙；\n（二）丙。\n丁。"),
		act("es", "es", "", "Ley 39/2015, de 1 de octubre, del Procedimiento Administrativo Común de las Administraciones Públicas", "",
			"Artículo 1. Objeto.\n1. Uno:\na) esto.\n2. Dos.\nDisposición final primera. Vigor.\nPronto."),
		act("aragon", "es", "", "Ley 3/2007, de 7 de mayo, de montes", "", "Promulgo la Ley aprobada por las Cortes de Aragón.\nArtículo 1.\nMontes."),
		act("galicia", "es", "", "Ley 3/2007, de 9 de abril, de incendios", "", "El Parlamento de Galicia aprobó y yo promulgo la Ley.\nArtículo 1.\nFuego."),
		act("ru", "ru", "", "Уголовный кодекс Российской Федерации", "",
			"Статья 1. Кража\n1. Раз.\n2. Два:\nа) группой.\nСтатья 1.1. Мелкое\nТекст.\nПрезидент Российской Федерации Б.Ельцин\nМосква, Кремль\n13 июня 1996 года\n№ 63-ФЗ"),
	)
	for typed, want := range map[string]string{
		"劳动合同法第二条": "zh art_2", "劳动合同法 第2条第一款第（二）项": "zh art_2__para_1__point_2", "《中华人民共和国劳动合同法》第一条第一款": "zh art_1", "劳动合同法2条": "zh art_2", "劳动合同法": "zh",
		"《劳动合同法》第二条。": "zh art_2", "劳动合同法第一条的规定": "zh art_1",
		"art. 1 Ley 39/2015": "es art_1", "artículo 1.1.a) de la ley 39/2015, de 1 de octubre": "es art_1__para_1__point_a", "LPAC, art. 1.2": "es art_1__para_2",
		"disposición final primera de la Ley 39/2015": "es final_1",
		"根据《劳动合同法》第二条（一）":                             "zh art_2__para_1__point_1", "第2条 劳动合同法": "zh art_2", "劳动合同法 2": "zh art_2", "劳动合同法2条2款": "zh art_2__para_2", "劳动合同法第1,002条": "zh",
		"letra a) del apartado 1 del artículo 1 de la Ley 39/15": "es art_1__para_1__point_a", "artículo 1, apartado 2, de la L 39/2015": "es art_1__para_2",
		"Ley 39/2015 (art. 1)": "es art_1", "DF 1ª Ley 39/2015": "es final_1",
		"часть вторая статьи 1 УК РФ": "ru art_1__para_2", "ст. 1 ч. 2 ФЗ-63": "ru art_1__para_2", "УК РФ Статья 1. Кража": "ru art_1",
		"Ley 3/2007": "aragon galicia", "Ley 3/2007 de Galicia": "galicia", "Ley 3/2007, de 7 de mayo": "aragon", "Ley de montes": "aragon", "Ley 3/2007, de 8 de mayo": "",
		"ст. 1 УК РФ": "ru art_1", "п. «а» ч. 2 ст. 1 УК": "ru art_1__para_2__point_а", "статья 1.1 Уголовного кодекса": "ru art_1-1", "63-ФЗ": "ru",
	} {
		citation := ParseCitation(typed)
		var got []string
		for _, found := range citation.Find(s.lookup) {
			got = append(got, found.ID)
			span, ok := citation.Locate(s.docs[found.ID])
			if !ok {
				continue
			}
			got = append(got, span.Provision)
			// What Acta gives to paste leads back to the same provision.
			pasted := ParseCitation(PassageOf(s.docs[found.ID], span).Citation)
			if again, _ := pasted.Locate(s.docs[found.ID]); again.Provision != span.Provision || len(pasted.Find(s.lookup)) != 1 {
				t.Errorf("%s is cited as %+v", typed, pasted)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %v, want %s", typed, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("（2005年3月2日通过 根据2012年4月6日《关于修改〈甲〉的决定》修正）\n第一章 总则\n第一条 本条例自公布之日起施行。", "《甲》第一条")
	f.Add("Artículo 1.\nQueda derogada la Orden de 3 de mayo de 1999.\nDado en Madrid.\nEl Ministro de Fomento,", "art. 1.2 Ley 1/2000")
	f.Fuzz(func(t *testing.T, text, typed string) {
		for _, lang := range []string{"zh", "es", "ru"} {
			d := act("x", lang, "", typed, "", text)
			s := shelve(d)
			citation := ParseCitation(typed)
			citation.Find(s.lookup)
			citation.Locate(d)
			done := 0
			for _, span := range Spans(d) {
				if span.Start < done || strings.TrimSpace(span.Text(d)) == "" {
					t.Fatalf("%+v overlaps, or is blank", span)
				}
				done = span.End
			}
		}
	})
}

func TestARepealWaitsForItsDay(t *testing.T) {
	adopted := "（%d年3月2日" + ningbo + "通过）\n" + waterArticles + "第四条 本条例自%[1]d年5月1日起施行。"
	shelve(
		act("old", "zh", "", "宁波市供水条例", "", fmt.Sprintf(adopted, 2005)),
		act("new", "zh", "", "宁波市水务条例", "", fmt.Sprintf(adopted, 2020)+"《宁波市供水条例》自2030年1月1日起废止。"),
	).expect(t, map[string]string{"old": "in_force 2005-05-01..2030-01-01 repealed by old"})
}

func TestARepealThatWaitsForAnEventLeavesTheForceUnknown(t *testing.T) {
	const start = "\nArtículo 2.\nEl presente real decreto entrará en vigor el 1 de mayo de "
	for clause, want := range map[string]string{
		"El Real Decreto 3/2010 quedará derogado cuando se apruebe el nuevo reglamento.":          "2010-05-01.. by new",
		"El Real Decreto 3/2010 quedará derogado cuando entre en vigor el presente real decreto.": "repealed 2010-05-01..2020-05-01 by new",
		"El 1 de enero de 2030 quedará derogado el Real Decreto 3/2010.":                          "in_force 2010-05-01..2030-01-01 repealed by old",
	} {
		shelve(
			act("old", "es", "", "Real Decreto 3/2010, de 5 de marzo, de faros", "", "Artículo 1.\nFaros."+start+"2010."),
			act("new", "es", "", "Real Decreto 4/2020, de 5 de marzo, de puertos", "", "Artículo 1.\n"+clause+start+"2020."),
		).expect(t, map[string]string{"old": want})
	}
}

func TestChineseAndRussianRepealsWaitForEventsToo(t *testing.T) {
	for clause, want := range map[string]string{
		"待新的实施细则出台后废止。": "2010-05-01.. by new",
		"在本办法施行后废止。":    "repealed 2010-05-01..2020-05-01 by new",
	} {
		shelve(
			act("old", "zh", "", "宁波市灯塔管理办法", "", waterArticles+"第四条 本办法自2010年5月1日起施行。"),
			act("new", "zh", "", "宁波市港口管理办法", "", waterArticles+"第四条 本办法自2020年5月1日起施行。《宁波市灯塔管理办法》"+clause),
		).expect(t, map[string]string{"old": want})
	}
	const order, start = "Постановление Правительства Тверской области от ", "\n2. Настоящее постановление вступает в силу с 1 мая "
	shelve(
		act("old", "ru", "", order+"05.03.2010 № 45-пп «О маяках»", "", "1. Утвердить правила."+start+"2010 г."),
		act("new", "ru", "", order+"05.03.2020 № 77-пп «О портах»", "",
			"1. Признать утратившим силу постановление Правительства Тверской области от 05.03.2010 № 45-пп после утверждения нового порядка."+start+"2020 г."),
	).expect(t, map[string]string{"old": "2010-05-01.. by new"})
}

func TestAnOrderIsKnownByItsShortNumber(t *testing.T) {
	order := "（%d年3月2日宁波市人民政府令第%d号公布）\n" + waterArticles + "第四条 本办法自%[1]d年5月1日起施行。"
	for number, want := range map[string]string{"7": "repealed 2010-05-01..2020-05-01 by new", "8": "in_force 2010-05-01.. by old"} {
		shelve(
			act("old", "zh", "", "宁波市节水办法", "", fmt.Sprintf(order, 2010, 7)),
			act("new", "zh", "", "宁波市供水办法", "", fmt.Sprintf(order, 2020, 12)+"《宁波市节水办法》（市政府令第"+number+"号）同时废止。"),
		).expect(t, map[string]string{"old": want})
	}
}

func TestAMissingProvisionIsNotTakenForAnother(t *testing.T) {
	var spanish strings.Builder
	for n := 1; n <= 21; n++ {
		fmt.Fprintf(&spanish, "Artículo %d. Materia.\n1. Uno.\n2. Dos.\n", n)
	}
	for typed, d := range map[string]*document.Document{
		"art. 2.11 Ley 9/2011": act("es", "es", "", "Ley 9/2011", "", spanish.String()),
		"供水条例第一条第二款":           act("zh", "zh", "", "供水条例", "", "第一条 禁止：\n（一）甲；\n（二）乙。\n第二条 丙。"),
		"п. 2 № 5-ФЗ":          act("ru", "ru", "", "Закон", "", "Статья 1. Общее\n1. Виды:\n1) раз;\n2) два."),
	} {
		span, found := ParseCitation(typed).Locate(d)
		if found {
			t.Errorf("%s leads to %s", typed, span.Provision)
		}
	}
}

func TestACitationTellsLikeProvisionsApart(t *testing.T) {
	titles := act("es", "es", "", "Ley 9/2011", "", "TÍTULO I\nUno\nCAPÍTULO I\nDos\nArtículo 1. Tres.\nTexto.\nTÍTULO II\nCuatro\nCAPÍTULO I\nCinco\nArtículo 2. Seis.\nTexto.")
	code := act("ru", "ru", "", "Кодекс", "", "Статья 1. Случаи\nДоговор расторгается в случаях:\n1) раз;\n2) два:\nа) три.\nПорядок определяет закон.\nСтатья 2. Иное\nТекст.")
	for _, c := range []struct {
		d           *document.Document
		typed, want string
	}{
		{titles, "capítulo I del título II de la Ley 9/2011", "Título II, Capítulo I"},
		{code, "ч. 2 ст. 1 Кодекса", "ч. 2 Статья 1"},
		{code, "п. 1 ст. 1 Кодекса", "п. 1 ч. 1 Статья 1"},
		{code, "п. 2 ст. 1 Кодекса", "п. 2 ч. 1 Статья 1"},
		{code, "пп. «а» п. 2 ст. 1 Кодекса", "пп. а п. 2 ч. 1 Статья 1"},
	} {
		span, _ := ParseCitation(c.typed).Locate(c.d)
		again, _ := ParseCitation(Cite(c.d, span.Label)).Locate(c.d)
		if !strings.EqualFold(span.Label, c.want) || again.Provision != span.Provision {
			t.Errorf("%s: %s, which leads to %s", c.typed, span.Label, again.Provision)
		}
	}
}

func TestACitationMayNameItsEdition(t *testing.T) {
	s := waterEditions()
	editions := Editions(s.ties["2005"].Summary, s.lookup)
	for typed, want := range map[string]string{
		"宁波供水条例": "2012", "宁波市供水条例（2005）第二条": "2005", "2005年《宁波市供水条例》": "2005", "宁波市供水条例（2008年修正）": "", Cite(s.docs["2005"], "第二条"): "2005",
	} {
		citation, got := ParseCitation(typed), ""
		if meant := citation.Meant(editions); len(meant) > 0 {
			got = EditionOn(meant, today).ID
		}
		if got != want || len(citation.Find(s.lookup)) == 0 {
			t.Errorf("%s: %q, want %q", typed, got, want)
		}
	}
}

func TestAnEditionBearsTheDayOfItsLastAmendment(t *testing.T) {
	d := act("x", "zh", "", "宁波市供水条例", "", "2005年3月2日 "+ningbo+"通过\n2012年4月6日 "+ningbo+"修订\n"+waterArticles)
	shelve(d)
	if d.Adopted != "2005-03-02" || d.Issued != "2012-04-06" {
		t.Errorf("adopted %s, issued %s", d.Adopted, d.Issued)
	}
}

func TestHistories(t *testing.T) {
	for line, want := range map[string]string{
		"（2005年3月2日宁波市人民政府令第5号发布，自2005年5月1日起施行。根据2012年4月6日宁波市人民政府令第90号修改）": "2005-03-02[2012-04-06]",
		"【2005年3月2日" + ningbo + "通过 2012年4月6日修订】":                          "2005-03-02[2012-04-06]",
		"（2005年3月2日通过 根据2012年4月6日《关于修改部分法规的决定》和2018年1月6日《关于修改部分法规的决定》修正）":  "2005-03-02[2012-04-06 2018-01-06]",
		"2005年3月2日，市里发布了消息。2012年4月6日又作了修改。":                                "[]",
	} {
		h := readHistory(line+"\n"+waterArticles, "zh")
		if got := fmt.Sprint(h.adopted, h.amended); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func TestAnEndThatWasReadElsewhereIsKept(t *testing.T) {
	d := act("x", "zh", "", "宁波市供水办法", "", waterArticles+"第四条 本办法自2020年5月1日起施行。")
	d.Validity = &document.Validity{Status: document.Repealed, Because: "时效性: 已废止"}
	shelve(d).expect(t, map[string]string{"x": "repealed 2020-05-01.. by x"})
}

func TestAHistoryOnOneLineWithItsAct(t *testing.T) {
	const text = "甲市供水条例（2019年10月30日甲市第十五届人民代表大会常务委员会第二十次会议通过）第一条 为了供水，制定本条例。第二条 乙。"
	if got := readHistory(text, "zh").adopted; got != "2019-10-30" {
		t.Errorf("adopted on %q", got)
	}
}

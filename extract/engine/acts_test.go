package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/engine/testfiles"
)

// facts joins a document's title, number, issuer and date of issue.
func facts(d document.Document) string {
	return strings.Join([]string{d.Title, d.Number, d.Issuer, d.Issued}, " | ")
}

func readWord(t *testing.T, text string) *engine.Reading {
	t.Helper()
	return read(t, engine.Input{Body: testfiles.DOCX(strings.Split(text, "\n")...), URL: "https://example.org/a.docx"})
}

const notice = "Queda expuesto al público el expediente durante treinta días hábiles."

func TestHeadsOfActs(t *testing.T) {
	const article, point = "\n第一条　为了加强管理，制定本条例。", "\n1. Утвердить прилагаемый порядок."
	for text, wanted := range map[string]string{
		"某市公园条例\n（2003年9月5日某市第十二届人民代表大会常务委员会第六次会议通过）" + article:                                                   "某市公园条例 |  | 某市人民代表大会常务委员会 | 2003-09-05",
		"某市公园条例\n（2003年9月5日某市第十二届人民代表大会常务委员会第六次会议通过　2003年11月6日某省第十届人民代表大会\n常务委员会第七次会议批准　自2004年1月1日起施行）" + article: "某市公园条例 |  | 某市人民代表大会常务委员会 | 2003-11-06",
		"灯塔管理条例\n(1998年9月2日中华人民共和国国务院令第250号发布　根据2016年2月6日《国务院关于修改〈2001年1月1日前的若干行政法规〉的决定》修订)" + article:            "灯塔管理条例 | 中华人民共和国国务院令第250号 | 国务院 | 2016-02-06",
		"某省高级人民法院\n关于审理租赁合同纠纷案件适用\n法律若干问题的解答\n某高法〔2020〕3号\n（2020年1月2日某省高级人民法院审判委员会第9次会议通过）" + article:             "某省高级人民法院关于审理租赁合同纠纷案件适用法律若干问题的解答 | 某高法〔2020〕3号 | 某省高级人民法院 | 2020-01-02",
		"某市人民政府令\n第12号\n《某市停车管理办法》已经市政府常务会议通过，现予公布。\n市长 张三\n2021年3月4日\n某市停车管理办法" + article:                        "某市停车管理办法 | 某市人民政府令第12号 | 某市人民政府 | 2021-03-04",
		"交通部令\n2024年第3号\n《渡口管理规定》已经部务会议通过，现予公布。\n部长 张三\n2024年3月5日\n渡口管理规定" + article:                              "渡口管理规定 | 交通部令2024年第3号 | 交通部 | 2024-03-05",
		"财政部 税务总局公告\n2024年第8号\n关于延续优惠政策的公告\n现将有关政策公告如下。\n财政部 税务总局（盖章）\n2024年3月5日":                                 "关于延续优惠政策的公告 | 财政部 税务总局公告2024年第8号 | 财政部 税务总局 | 2024-03-05",
		"某省高级人民法院行政审判庭\n关于受理问题的答复\n1988年10月18日 某法复〔1988〕46号\n同意你院意见。":                                             "某省高级人民法院行政审判庭关于受理问题的答复 | 某法复〔1988〕46号 | 某省高级人民法院 | 1988-10-18",
		"某市人民政府通告\n〔2024〕3号\n现封闭中山路。\n2024年3月5日":                                                                  "某市人民政府通告 | 某市人民政府通告〔2024〕3号 | 某市人民政府 | 2024-03-05",
		"某民发〔2024〕3号\n关于放假的通知\n特此通知。 某市民政局 2024年3月5日":                                                             "关于放假的通知 | 某民发〔2024〕3号 | 某市民政局 | 2024-03-05",
		"某市财政局\n2023年度部门决算\n一、收入情况": "2023年度部门决算 |  |  | ",

		"РОССИЙСКАЯ ФЕДЕРАЦИЯ\nАДМИНИСТРАЦИЯ\nОЗЁРНОГО СЕЛЬСКОГО ПОСЕЛЕНИЯ\nП О С Т А Н О В Л Е Н И Е\nот «05» марта 2024 г. с. Озёрное № 12-п\nОб утверждении порядка\nуборки улиц\nВ соответствии с законом от 06.10.2003 № 131-ФЗ администрация постановляет:" + point: "Об утверждении порядка уборки улиц | № 12-п | АДМИНИСТРАЦИЯ ОЗЁРНОГО СЕЛЬСКОГО ПОСЕЛЕНИЯ | 2024-03-05",
		"Администрация Озёрного района\nПОСТАНОВЛЕНИЕ № 77\nот «5» марта 2024 года\nОб ограничении движения" + point:                                                                                                                                                      "Об ограничении движения | № 77 | Администрация Озёрного района | 2024-03-05",
		"ПОСТАНОВЛЕНИЕ ПРАВИТЕЛЬСТВА ОБЛАСТИ\nот 5 марта 2024 года № 101-пп\nО поддержке семей" + point:                                                                                                                                                                   "О поддержке семей | № 101-пп | ПРАВИТЕЛЬСТВО ОБЛАСТИ | 2024-03-05",
		"ГЛАВНОЕ УПРАВЛЕНИЕ ДОРОГ\n(ГУД)\nРАСПОРЯЖЕНИЕ\nот 05.03.2024 № 5-р" + point:                                                                                                                                                                                      "РАСПОРЯЖЕНИЕ от 05.03.2024 № 5-р | № 5-р | ГЛАВНОЕ УПРАВЛЕНИЕ ДОРОГ | 2024-03-05",
		"ЗАКОН РЕСПУБЛИКИ ОЗЁРНОЙ\nО садоводах" + point + "\nГлава Республики И. Иванов\nОзёрск, 5 марта 2024 года\n№ 12-ЗРО":                                                                                                                                             "О садоводах | № 12-ЗРО |  | 2024-03-05",
		"Приказ Министерства труда от 5 марта 2024 г. N 98н «О стандарте»" + point:                                                                                                                                                                                        "Приказ Министерства труда от 5 марта 2024 г. N 98н «О стандарте» | № 98н | Министерство труда | 2024-03-05",
		"5 марта 2024 года N 41-ФЗ\nФЕДЕРАЛЬНЫЙ ЗАКОН\nО ЛЕСАХ\nПринят\nГосударственной Думой\n20 февраля 2024 года\nСтатья 1":                                                                                                                                            "О ЛЕСАХ | N 41-ФЗ |  | 2024-03-05",
		"ПОСТАНОВЛЕНИЕ\nадминистрации Озёрного\nмуниципального района\n«05» 03 2024 г. № 45\nО комиссии" + point:                                                                                                                                                          "О комиссии | № 45 | Администрация Озёрного муниципального района | 2024-03-05",
		"Приложение\nк уставу района\nПОРЯДОК\nвыдачи субсидий" + point:                                                                                                                                                                                                   "ПОРЯДОК выдачи субсидий |  |  | ",
		"УКАЗ\nГубернатора Озёрной области\nО мерах по охране лесов\n(В редакции указа\nот 01.02.2020 N 7)" + point + "\nГубернатор Озёрной области И. Иванов\nг. Озёрск\n4 июня 2019 года\nN 88":                                                                         "О мерах по охране лесов | № 88 | Губернатор Озёрной области | 2019-06-04",

		"Boletín Oficial de Vallehondo\nNúm. 45 Martes 5 de marzo de 2024\nIII. OTRAS DISPOSICIONES\nCONSEJERÍA DE AGRICULTURA, GANADERÍA Y\nDESARROLLO RURAL\n812 Orden AGR/12/2024, de 1 de marzo, por la que se regulan las ayudas al\nregadío en el Valle del\nJiloca.\nLa Ley 3/2001, de 4 de abril, prevé estas ayudas.": "Orden AGR/12/2024, de 1 de marzo, por la que se regulan las ayudas al regadío en el Valle del Jiloca. | Orden AGR/12/2024 | CONSEJERÍA DE AGRICULTURA, GANADERÍA Y DESARROLLO RURAL | 2024-03-01",
		"BOLETÍN OFICIAL\nMINISTERIO DE TRABAJO\n4291 Convenio entre España y Chile sobre seguridad social.\n" + notice:                                                                                           "Convenio entre España y Chile sobre seguridad social. |  | MINISTERIO DE TRABAJO | ",
		"BOLETÍN OFICIAL\nSERVICIO ARAGONÉS DE SALUD\nINFORMACIÓN pública sobre una granja en el valle del Jiloca.\n" + notice:                                                                                    "INFORMACIÓN pública sobre una granja en el valle del Jiloca. |  | SERVICIO ARAGONÉS DE SALUD | ",
		"MINISTERIO DE SALUD\nDECRETO 1072 DE 2015\n(mayo 26)\nPor el cual se adopta el\nmanual.\nEL PRESIDENTE":                                                                                                  "DECRETO 1072 DE 2015 Por el cual se adopta el manual. | DECRETO 1072 DE 2015 | MINISTERIO DE SALUD | 2015-05-26",
		"DECRETO SUPREMO N° 004-2024-MINAM\nCONSIDERANDO:\nDado en Lima, a los treinta y un días del mes de marzo del año dos mil veinticuatro.":                                                                  "DECRETO SUPREMO N° 004-2024-MINAM | 004-2024-MINAM |  | 2024-03-31",
		"STATUTORY INSTRUMENTS\n2024 No. 123 (C. 7)\nHARBOURS, ENGLAND\nThe Harbour Lights (Fees) (Amendment)\nRegulations 2024\nMade - - - - 5th March 2024\nComing into force 1st April 2024":                   "The Harbour Lights (Fees) (Amendment) Regulations 2024 | 2024 No. 123 (C. 7) |  | 2024-03-05",
		"S.I. No. 12 of 2024\nHARBOUR LIGHTS ORDER 2024\n1. This Order applies to all harbours.":                                                                                                                  "HARBOUR LIGHTS ORDER 2024 | S.I. No. 12 of 2024 |  | ",
		"MINISTERIO DE SALUD\nSubsecretaría de Salud Pública\nAPRUEBA NORMA TÉCNICA SOBRE\nPISCINAS\n(Resolución)\nNúm. 1.123 exenta.- Santiago, 5 de marzo de 2024.\nVistos:":                                    "APRUEBA NORMA TÉCNICA SOBRE PISCINAS | Núm. 1.123 exenta | MINISTERIO DE SALUD | 2024-03-05",
		"CITY OF LAKEVIEW\nORDINANCE NO. 2024-12\nAN ORDINANCE ON PARKING\nThe code is amended.\nPASSED AND ADOPTED this 5th day of March, 2024.":                                                                 "ORDINANCE NO. 2024-12 AN ORDINANCE ON PARKING | ORDINANCE NO. 2024-12 |  | 2024-03-05",
		"BOP Núm. 28 5 de marzo de 2024\nNúm. 1.512\nEXCMO. AYUNTAMIENTO DE ALFARO\nÁrea de Urbanismo y Medio Ambiente\nOrdenanza de terrazas\n" + notice + "\nEn Alfaro, a 28 de febrero de 2024. El Alcalde.":   "Ordenanza de terrazas |  | AYUNTAMIENTO DE ALFARO | 2024-02-28",
		"BOP Núm. 28 5 de marzo de 2024\nNúm. 1.512\nAYUNTAMIENTO DE ALFARO\n" + notice:                                                                                                                           notice + " |  | AYUNTAMIENTO DE ALFARO | ",
		"Boletín Oficial de la Provincia, 5 de marzo de 2024\nAYUNTAMIENTO DE VALLEHONDO\n4280\nANUNCIO\nQueda vacante el cargo de juez de paz de este municipio.\nVallehondo, 1 de marzo de 2024.—La Alcaldesa.": "ANUNCIO |  | AYUNTAMIENTO DE VALLEHONDO | 2024-03-01",
	} {
		r := readWord(t, text)
		want(t, "facts", facts(r.Document), wanted)
		want(t, "acts", len(r.Acts), 0)
	}
}

func TestSignedFormGivesTheIssuerWhateverTheTitle(t *testing.T) {
	d := document.Document{Lang: "ru", Title: "О представителях службы", Text: "УКАЗ\nГубернатора Озёрной области\nО представителях комитета\n" +
		"1. Назначить представителей.\nГубернатор Озёрной области И. Иванов\n5 марта 2024 года\n№ 12"}
	engine.Complete(&d, nil, nil)
	want(t, "facts", facts(d), "О представителях службы | № 12 | Губернатор Озёрной области | 2024-03-05")
}

func TestFileIsDatedByItsMastheadItsRowOrItsSigning(t *testing.T) {
	const act = "Decreto 4/2024, de 1 de marzo, por el que se crea el registro.\nSe crea el registro."
	want(t, "by the masthead", readWord(t, "Diario Oficial de Vallehondo 05/03/2024\n"+act).Date, "2024-03-05")
	want(t, "by a masthead of initials", readWord(t, "BOP de Vallehondo\nNúm. 28, 5 de marzo de 2024\n"+act).Date, "2024-03-05")
	want(t, "by a masthead with no name", readWord(t, "Número 54 Martes, 5 de marzo de 2024 Página 6712\n"+act).Date, "2024-03-05")
	want(t, "by the signing", readWord(t, act).Date, "2024-03-01")
	listed := read(t, engine.Input{Body: testfiles.DOCX(act), Listed: document.Item{Date: "2024-03-07"}})
	want(t, "left to the row", listed.Date, "")
}

func TestGazettePageHasTheActsTitle(t *testing.T) {
	const title = "Resolución de 1 de marzo de 2024, de la Universidad de Vallehondo, por la que se convoca una plaza."
	r := readPage(t, `<title>Diario - Documento DOV-A-2024-812</title><h2>Documento DOV-A-2024-812</h2><h3>`+title+`</h3>
		<dl><dt>Publicado en:<dd>«DOV» núm. 45, de 5 de marzo de 2024, páginas 10 a 11<dt>Sección:<dd>II. Personal<dt>Departamento:<dd>Universidades<dt>Referencia:<dd>DOV-A-2024-812</dl>
		<p>De conformidad con la Ley 3/2001, de 4 de abril, este Rectorado ha resuelto convocar una plaza de profesor titular.</p>`)
	want(t, "facts", facts(r.Document), title+" |  | Universidad de Vallehondo | 2024-03-01")
	want(t, "date", r.Date, "2024-03-05")
}

func TestMastheadIsNotAPagesTitle(t *testing.T) {
	const masthead, signature = `<h1>BOLETÍN Nº 48 - 5 de marzo de 2024</h1>`, `<p>Alfaro, 1 de marzo de 2024.–El alcalde.</p>`
	for own, wanted := range map[string]string{
		masthead + `<h4>Consejería de Salud</h4><h5>Orden de 1 de marzo de 2024, por la que se dan ayudas.</h5>` + spanishText: "Orden de 1 de marzo de 2024, por la que se dan ayudas. |  | Consejería de Salud | 2024-03-01",
		masthead + `<p><b>AYUNTAMIENTO DE ALFARO</b></p><p><i>Ordenanza de terrazas</i></p>` + spanishText + signature:         "Ordenanza de terrazas |  | AYUNTAMIENTO DE ALFARO | 2024-03-01",
		masthead + `<h3>2. Administración Local</h3><h5>Presupuesto de 2024</h5>` + spanishText:                                "Presupuesto de 2024 |  |  | ",
		`<h1>某市人民政府公报 2024年第3期</h1><p>某市财政局</p><p>关于调整补贴的通知</p><p>某财〔2024〕7号</p><p>补贴标准调整为每月三百元，请遵照执行。</p>`:                    "某市财政局关于调整补贴的通知 | 某财〔2024〕7号 | 某市财政局 | ",
	} {
		inFrames(t, `<div>`+own+`</div>`, "", engine.Input{}, func(t *testing.T, r *engine.Reading) {
			want(t, "facts", facts(r.Document), wanted)
		})
	}
}

func TestIssueGivesEachOfItsActs(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"Chinese, with contents": {
			"某市人民政府公报\n2024年第3期\n目录\n某市人民政府关于促进就业的意见\n某政发〔2024〕1号\n某市财政局关于调整补贴的通知\n某财〔2024〕7号\n" +
				"某市人民政府关于促进就业的意见\n某政发〔2024〕1号\n各区人民政府：\n根据国发〔2023〕9号，现提出如下意见。\n某市人民政府\n2024年3月1日\n附件\n某省就业办法\n某省发〔2020〕2号\n第一条　本办法适用于全省。\n" +
				"某市财政局关于调整补贴的通知\n某财〔2024〕7号\n各区财政局：\n补贴标准调整为每月三百元。\n某市财政局\n2024年3月2日",
			[]string{"某市人民政府关于促进就业的意见 | 某政发〔2024〕1号 | 某市人民政府 | 2024-03-01", "某市财政局关于调整补贴的通知 | 某财〔2024〕7号 | 某市财政局 | 2024-03-02"},
		},
		"Russian": {
			"Муниципальный вестник № 3 от 10.03.2024\nАДМИНИСТРАЦИЯ ГОРОДА ОЗЁРСКА\nПОСТАНОВЛЕНИЕ\nот 01.03.2024 № 5\nО ремонте дорог\n1. Отремонтировать дороги.\nГлава города И. Иванов\n" +
				"СОВЕТ ДЕПУТАТОВ ГОРОДА ОЗЁРСКА\nРЕШЕНИЕ\nот 02.03.2024 № 9\nО бюджете города\n1. Утвердить бюджет города.",
			[]string{"О ремонте дорог | № 5 | АДМИНИСТРАЦИЯ ГОРОДА ОЗЁРСКА | 2024-03-01", "О бюджете города | № 9 | СОВЕТ ДЕПУТАТОВ ГОРОДА ОЗЁРСКА | 2024-03-02"},
		},
		"provincial notices": {
			"BOLETÍN OFICIAL DE LA PROVINCIA\nSUMARIO\nAyuntamiento de Alfaro\nPresupuesto de 2024 ........ 2\nAYUNTAMIENTO DE ALFARO\nPresupuesto de 2024\n" + notice +
				"\nAlfaro, 28 de febrero de 2024.– El Alcalde.\nAYUNTAMIENTO DE BERLANGA\nBolsa de trabajo\n" + notice + "\nAYUNTAMIENTO DE BERLANGA\nModelo de solicitud\n" + notice +
				"\nNúm. 2024-514\nSAN PEDRO\n" + notice,
			[]string{"Presupuesto de 2024 |  | AYUNTAMIENTO DE ALFARO | 2024-02-28", "Bolsa de trabajo |  | AYUNTAMIENTO DE BERLANGA | ", "SAN PEDRO. " + notice + " |  |  | "},
		},
		"one act that lists others": {
			"Boletín Oficial de Vallehondo\nDecreto 4/2024, de 1 de marzo, por el que se simplifican los trámites.\nQuedan derogadas estas normas:\n" +
				"Decreto 1/2001, de 2 de enero, por el que se crea el registro.\nSus anexos también.\nOrden de 3 de mayo de 2002, por la que se regula el registro.\nEntra en vigor hoy mismo.",
			nil,
		},
	} {
		var got []string
		for _, act := range readWord(t, test.text).Acts {
			got = append(got, facts(act))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestActsOfAPDFHaveTheirPages(t *testing.T) {
	act := func(y, number int) string {
		title := fmt.Sprintf("DECRETO %d/2024, de %d de marzo, por el que se crea el registro %d.", number, number, number)
		return testfiles.Text(60, y, title) + testfiles.Text(60, y-30, "Se crea el registro de la comarca.")
	}
	r := read(t, engine.Input{URL: "https://example.org/45.pdf", Body: testfiles.PDF(
		testfiles.Text(60, 780, "Diario Oficial de Vallehondo, 9 de marzo de 2024")+testfiles.Text(60, 700, "DEPARTAMENTO DE SANIDAD")+act(660, 1)+act(500, 2),
		testfiles.Text(60, 700, "Su sede es la capital.")+testfiles.Text(60, 600, "DEPARTAMENTO DE CULTURA")+act(560, 3),
		act(400, 4),
	)})
	var got []string
	for _, act := range r.Acts {
		got = append(got, fmt.Sprint(act.URL[len("https://example.org/"):], " ", act.Number, " ", act.Issuer, " ", act.Date, " ", act.Fields[engine.PagesField]))
	}
	want(t, "acts", strings.Join(got, "\n"), `45.pdf DECRETO 1/2024 DEPARTAMENTO DE SANIDAD 2024-03-09 [1]
45.pdf#act-2 DECRETO 2/2024 DEPARTAMENTO DE SANIDAD 2024-03-09 [1-2]
45.pdf#act-3 DECRETO 3/2024 DEPARTAMENTO DE CULTURA 2024-03-09 [2]
45.pdf#act-4 DECRETO 4/2024 DEPARTAMENTO DE CULTURA 2024-03-09 [3]`)
	want(t, "the issue's number", r.Number, "")
}

func FuzzActs(f *testing.F) {
	f.Add("某市人民政府公报\n某市人民政府令\n第1号\n《办法》现予公布。\n2020年1月1日\n办法\n（2020年1月1日通过）\nУКАЗ\nО лесах\nN 1\nANUNCIO\n1 Ley 1/2020, de 1 de enero")
	f.Add("BOP Núm. 1\nNúm. 123\nAYUNTAMIENTO DE ALFARO\nBando\nDice:\nDECRETO 1 DE 2015\n(mayo 2)\nPor el cual\nDado en Lima, a un día del mes de mayo de dos mil.\nПРИКАЗ № 1\nО лесах")
	extractor, _ := engine.New(engine.Options{})
	f.Fuzz(func(t *testing.T, text string) {
		r, err := extractor.Extract(engine.Input{Body: []byte(text), ContentType: "text/plain"})
		if err != nil {
			return
		}
		for _, act := range r.Acts {
			if act.Text == "" || !strings.Contains(r.Text, act.Text) {
				t.Errorf("the act %q is not in its issue", act.Text)
			}
		}
	})
}

package provision

import (
	"strings"
	"testing"
)

func ids(text string) string {
	var all []string
	for _, p := range Parse(text, "") {
		all = append(all, p.ID)
	}
	return strings.Join(all, " ")
}

func TestParse(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"chapters after their list": {
			"目 录\n第一章 总则\n第二章 附则\n第一章 总则\n第一条 甲。\n第二章 附则\n第二条 乙。\n第二条之一 丙。",
			"chp_1 art_1 chp_2 art_2 art_2-1",
		},
		"paragraphs and items": {
			"第一条 包括：\n（一）甲；\n（二）乙。\n另有规定的除外。\n第二条 丙。",
			"art_1 art_1__para_1 art_1__para_1__point_1 art_1__para_1__point_2 art_1__para_2 art_2",
		},
		"chapters that start again": {
			"第一编 甲\n第一章 乙\n第一条 一。\n第二编 丙\n第一章 丁\n第一节 戊\n第二条 二。",
			"book_1 book_1__chp_1 art_1 book_2 book_2__chp_1 book_2__chp_1__sec_1 art_2",
		},
		"a citation that begins a broken line": {"第一条 依照本法\n第二条的规定办理。\n第二条 乙。", "art_1 art_2"},
		"quoted articles": {
			"一、增加两条：\n“第一条 甲。\n第二条 乙。”\n二、删去第九条。",
			"sec_1 sec_2",
		},
		"an outline": {
			"各单位：\n一、目标\n（一）甲。\n1.子项。\n2.子项。\n（二）乙。\n二、措施\n丙。\n附件1\n名单\n张伟",
			"sec_1 sec_1__point_1 sec_1__point_1__point_1 sec_1__point_1__point_2 sec_1__point_2 sec_2 anx_1",
		},
		"a Spanish law with an index": {
			"ÍNDICE\nArtículo 1. Objeto.\nArtículo 2. Plazos.\nDisposición final única. Vigor.\nEXPOSICIÓN\nTÍTULO PRELIMINAR\nArtículo 1. Objeto.\n1. Uno:\na) esto;\nb) eso.\n2. Dos.\n" +
				"Artículo 2. Plazos.\nUn mes.\nArtículo 2 bis. Prórroga.\nOtro.\nDisposición final única. Vigor.\nMañana.",
			"title_preliminar art_1 art_1__para_1 art_1__para_1__point_a art_1__para_1__point_b art_1__para_2 art_2 art_2bis final_unico",
		},
		"new wording without quotes": {
			"Artículo primero.\nEl artículo 50 queda redactado así:\nArtículo 50.\nTexto.\nArtículo segundo.\nNada más.",
			"art_1 art_1__para_1 art_1__para_2 art_2",
		},
		"a decree and its regulation": {
			"Artículo único. Aprobación.\nSe aprueba.\nANEXO\nArtículo 1.º Objeto.\nAguas.\nArt. 2.º Fin.\nRíos.",
			"art_unico anx_1 anx_1__art_1 anx_1__art_2",
		},
		"a Russian code": {
			"РАЗДЕЛ I. ОБЩЕЕ\nГлава 1. Начала\nСтатья 1. Цели\n1. Первое:\n1) одно;\n2) другое.\n2. Второе.\nСтатья 1.1. Термины\nТекст.\nСтатья 2. (Утратила силу)",
			"sec_1 chp_1 art_1 art_1__para_1 art_1__para_1__point_1 art_1__para_1__point_2 art_1__para_2 art_1-1 art_2",
		},
		"one line":                {"某市办法 第一章 总则 第一条 依照本法第三条 办理。第二条 乙。第三条规定的除外。第二章 附则第三条 丙。", "chp_1 art_1 art_2 chp_2 art_3"},
		"one line without spaces": {"第一条为了甲，制定本办法。第二条本办法适用于乙。第三条丙。", "art_1 art_2 art_3"},
		"one Spanish line": {
			"DISPONGO: CAPÍTULO I Objeto Artículo 1. Objeto. Según el Artículo 2. Y más. Artículo 2. Dice: «Uno. Artículo 3. Otro.» Artículo 3. Fin. Disposición final única. Vigor.",
			"chp_1 art_1 art_2 art_3 final_unico",
		},
		"one Russian line":                          {"Статья 1. Цели Текст. Статья 2. Сроки Текст. Статья 2.1. Иное Текст.", "art_1 art_2 art_2-1"},
		"two articles on one line":                  {"第一条 甲。\n第二条 乙。第三条 丙。\n第四条 丁。", "art_1 art_2 art_3 art_4"},
		"dispositions that are cited":               {"Artículo 1. Uno. Artículo 2. Véase la Disposición adicional primera. Artículo 3. Caen:\na) Disposición final segunda.", "art_1 art_2 art_3 art_3__para_1 art_3__para_1__point_a"},
		"a decree and its regulation on one line":   {"DISPONGO: Artículo único. Se aprueba. ANEXO REGLAMENTO DE AGUAS Artículo 1. Uno. Artículo 2. Dos.", "art_unico anx_1 anx_1__art_1 anx_1__art_2"},
		"an explanation":                            {"办法共三条。第一条明确了目的。第二条明确了范围。第三条明确了日期。", ""},
		"cited in a row":                            {"Se aplican el Artículo 1. También el Artículo 2. Y el Artículo 3.", ""},
		"quoted on one line":                        {"Artículo único. Queda así: «Artículo 1. Uno. Artículo 2. Dos. Artículo 3. Tres.»", "art_unico"},
		"headings in round brackets":                {"第一条（目的）\n甲。\n第二条（范围）\n乙。\n丙。", "art_1 art_2 art_2__para_1 art_2__para_2"},
		"articles that begin as a citation goes on": {"第一章 总则\n第一条和睦相处。\n第二条中小学校依照\n第三条和本条办理。\n第三条、丙。", "chp_1 art_1 art_2 art_3"},
		"dispositions under one heading": {
			"Artículo 1. Objeto.\nAguas.\nArtículos 2 a 4.\n(Derogados)\nDISPOSICIONES ADICIONALES\nPrimera.- Uno.\nSegunda.- Dos.\nDISPOSICIÓN FINAL\nEntra.",
			"art_1 adic_1 adic_2 final_1",
		},
		"the rules that a decree approves": {
			"1. Утвердить правила.\n2. Поручить.\nУТВЕРЖДЕНЫ\nпостановлением\nПРАВИЛА\n1. Раз.\n2. Два.\n3. Три.",
			"point_1 point_2 anx_1 anx_1__point_1 anx_1__point_2 anx_1__point_3",
		},
		"items on one line": {
			"第一条 包括： （一）甲； （二）乙。 前款第（一）项除外。 第二条 丙。丁。",
			"art_1 art_1__para_1 art_1__para_1__point_1 art_1__para_1__point_2 art_1__para_2 art_2",
		},
		"items whose paragraph is unknown": {
			"第一条为了甲，制定本办法。第二条包括：（一）甲；（二）乙。另有规定的除外。第三条丙。包括：（一）甲；（二）乙。",
			"art_1 art_2 art_2__para_1 art_2__para_1__point_1 art_2__para_1__point_2 art_2__para_2 art_3",
		},
		"Spanish paragraphs on one line": {
			"DISPONGO: Artículo único. Objeto. 1. Son: a) las de las letras a), b) y c), y b) otras. 2. Dice: «1. Uno. 2. Dos. 3. Tres.»",
			"art_unico art_unico__para_1 art_unico__para_1__point_a art_unico__para_1__point_b art_unico__para_2",
		},
		"Russian paragraphs on one line": {
			"Статья 1. Цели 1. Первое: 1) одно; 2) по части 1. 2. Второе. Статья 2. Сроки по статье 1. Текст.",
			"art_1 art_1__para_1 art_1__para_1__point_1 art_1__para_1__point_2 art_1__para_2 art_2",
		},
		"an outline on one line": {"各单位： 一、目标 （一）甲。 （二）乙。 二、措施 丙。", "sec_1 sec_1__point_1 sec_1__point_2 sec_2"},
		"a signature and an annex on one line": {
			"Artículo 1. Uno. Artículo 2. Véase el ANEXO I. Dado en Madrid, el 2 de mayo de 2010. El Ministro, Luis Gil ANEXO I Tasas 1. Una. 2. Otra.",
			"art_1 art_2 anx_1 anx_1__point_1 anx_1__point_2",
		},
		"an item of two paragraphs": {
			"Artículo 1. Términos.\nSon:\na) Faro.\nIncluye su torre.\nb) Boya.\nLo demás no.",
			"art_1 art_1__para_1 art_1__para_1__point_a art_1__para_1__point_b art_1__para_2",
		},
		"prose": {"Artículo 14 de la Constitución, dijo el alcalde.\n1. Y nada más.", ""},
	} {
		if got := ids(c.text); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestSignatureIsNoPartOfTheLastProvision(t *testing.T) {
	text := "Artículo 1. Objeto.\nRegular las cañadas.\nDado en Madrid, el 2 de mayo de 2010.\nEl Ministro de Fomento,"
	p := Parse(text, "")[0]
	if got := text[p.Start:p.End]; got != "Artículo 1. Objeto.\nRegular las cañadas." || p.Heading != "Objeto" || p.Label != "Artículo 1" {
		t.Errorf("%q: %+v", got, p)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("第一章 甲\n第一条 乙：\n（一）丙。\n附件\n一、丁\n二、戊\nArtículo 1.\n«Art. 2.\n»\nDisposición final.\nСтатья 3.1\n§ 1\nPrimero.\na) x")
	f.Fuzz(func(t *testing.T, text string) {
		spans := map[string]Provision{"": {End: len(text)}}
		start := 0
		for _, p := range Parse(text, "") {
			parent, known := spans[p.Parent]
			_, taken := spans[p.ID]
			if !known || taken || p.Start < start || p.Start < parent.Start || p.End > parent.End || p.Start >= p.End {
				t.Fatalf("%+v does not fit in %+v", p, parent)
			}
			spans[p.ID], start = p, p.Start
		}
		for _, cited := range FindCited(text) {
			_ = text[cited.Start:cited.End]
		}
	})
}

func TestNotesAndHeadingsAreNoParagraphs(t *testing.T) {
	for _, text := range []string{
		"Статья 1. Объекты\n(Наименование в редакции Федерального закона от 30.12.2021 № 476-ФЗ)\n1. Раз.\n2. Нужный.",
		"Статья 1. Объекты\nРаз.\n(Часть в редакции Федерального закона от 30.12.2021 № 476-ФЗ)\nНужный.",
		"Статья 1. Объекты\nЧасть первая. (Утратила силу - Федеральный закон от 30.12.2021 № 476-ФЗ)\nНужный.",
		"Artículo 1. El Pleno. Composición. Funciones.\n1. Uno.\n2. Нужный.",
	} {
		provisions := Parse(text, "")
		last := provisions[len(provisions)-1]
		if last.ID != "art_1__para_2" || !strings.HasSuffix(text[last.Start:last.End], "Нужный.") {
			t.Errorf("%q: %+v", text, provisions)
		}
	}
}

func TestListGoesOnThroughTheSpanishAlphabet(t *testing.T) {
	text := "Artículo 1. Términos.\nSon:"
	for _, letter := range "abcdefghijklmnño" {
		text += "\n" + string(letter) + ") Algo."
	}
	if got := ids(text); !strings.HasSuffix(got, "point_n art_1__para_1__point_ñ art_1__para_1__point_o") {
		t.Error(got)
	}
}

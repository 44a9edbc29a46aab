package mention

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/law/provision"
)

func find(d *document.Document) []Mention {
	return Find(d, []Text{{d.Text, provision.Parse(d.Text, "")}})
}

func found(d document.Document) string {
	var all []string
	for _, m := range find(&d) {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(m.Relation, " ", m.Title, " ", m.Number, " ", m.Date, " ", m.Provision)), " "))
	}
	return strings.Join(all, "; ")
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ lang, title, text, want string }{
		{"zh", "", "根据《青岚市供水条例》，《青岚市水价办法》（青府发〔2015〕3号）同时废止。", "based_on 青岚市供水条例; repeals 青岚市水价办法 青府发〔2015〕3号"},
		{"zh", "", "《甲市节水办法》、《甲市排水办法》，自2024年1月1日起废止。", "repeals 甲市节水办法; repeals 甲市排水办法"},
		{"zh", "", "决定废止下列文件：\n一、《甲市节水办法》\n二、甲府发〔2011〕8号\n请遵照执行《甲市供水条例》。", "repeals 甲市节水办法; repeals 甲府发〔2011〕8号; cites 甲市供水条例"},
		{"zh", "", "根据《关于修改部分法规的决定》修正的《甲市节水办法》同时废止。\n二、修改《甲市排水办法》", "based_on 关于修改部分法规的决定; repeals 甲市节水办法; amends 甲市排水办法"},
		{"zh", "", "《甲市节水办法》第五条同时废止。", "amends 甲市节水办法 art_5"},
		{"zh", "", "《甲市节水办法》与本办法不一致的，以本办法为准，其他文件同时废止。", "cites 甲市节水办法"},
		{"zh", "关于修改《甲市节水办法》的决定", "对《甲市排水办法》作如下修改：\n依照《甲市供水条例》处罚。", "amends 甲市节水办法; amends 甲市排水办法; cites 甲市供水条例"},
		{"zh", "", "依据《关于废止〈甲市节水办法〉的决定》办理，须持《营业执照》，见《办法》。", "based_on 关于废止〈甲市节水办法〉的决定"},
		{"zh", "关于印发《甲市节水办法》的通知", "1999年3月2日 甲市人民政府令第7号公布\n现将《甲市节水办法》印发给你们。", ""},
		{"zh", "甲市节水办法（征求意见稿）", "《甲市用水规定》同时废止。", "cites 甲市用水规定"},
		{"es", "", "Quedan derogados el Decreto 3/2010, por el que se modifica la Ley 1/2005, y el Decreto 8/2012.", "repeals Decreto 3/2010; cites Ley 1/2005; repeals Decreto 8/2012"},
		{"es", "", "Se deroga el artículo 4 del Decreto 3/2010. De conformidad con la Ley 1/2005 se dicta esta orden.", "amends Decreto 3/2010 art_4; cites Ley 1/2005"},
		{"es", "Decreto 5/2020, por el que se modifica el Decreto 3/2010", "Quedan derogadas las siguientes normas:\na) El Decreto 1/1999, de 2 de enero.", "amends Decreto 3/2010; repeals Decreto 1/1999 1999-01-02"},
		{"ru", "", "В соответствии с Федеральным законом № 131-ФЗ признать утратившим силу постановление № 45-П «Об отмене льгот».", "based_on № 131-ФЗ; repeals Об отмене льгот № 45-П"},
		{"ru", "", "Решение приняли вчера на собрании в школе № 32. «Это было трудное решение для нас», — сказал директор. Его обсудили в журнале «Вестник» (№12).", ""},
		{"ru", "", `Он нарушил закон "О защите конкуренции" и приказ ведомства от 10.02.2010 № 67 (приложение № 2).`, "cites О защите конкуренции; cites № 67 2010-02-10"},
		{"ru", "", "Внесён законопроект «О поправках в закон «О рекламе». Автор назвал его «давно назревшим».", "cites О поправках в закон «О рекламе"},
		{"es", "", "Lo exige la Ley Orgánica 1/1996, de modificación parcial del Código Civil, en su redacción dada por la Ley 26/2015.", "cites Ley Orgánica 1/1996; cites Ley 26/2015"},
		{"es", "", "Los datos se tratan según el Reglamento (UE) 2016/679, de 27 de abril.", "cites Reglamento (UE) 2016/679"},
		{"zh", "", "第一条 依照本条例第二十条第一款、第二十一条和《甲市供水条例》第八条第（二）项处罚。", "cites art_20__para_1; cites art_21; cites 甲市供水条例 art_8__para_1__point_2"},
		{"zh", "", "1987年3月2日市政府发布的《甲市节水办法》同时废止。", "repeals 甲市节水办法 1987-03-02"},
		{"zh", "", "（2001年1月2日通过 根据2010年3月4日《关于废止和修改部分法规的决定》修正）", "cites 关于废止和修改部分法规的决定"},
		{"zh", "", "决定废止的规章目录\n序号 标题 理由\n1 甲市节水办法 1990年5月6日 已被《甲市供水条例》代替\n二、甲市排水办法（2001年2月3日公布）", "repeals 甲市节水办法 1990-05-06; repeals 甲市排水办法 2001-02-03"},
		{"zh", "关于修改部分规章的决定", "一、将《甲市节水办法》中的“《甲市用水规定》”修改为“有关规定”。\n二、《甲市排水\n办法》\n“《甲市供水条例》同时废止。”", "amends 甲市节水办法; cites 甲市用水规定; amends 甲市排水办法; cites 甲市供水条例"},
		{"es", "", "La Ley 2/2001 deroga la Ley 9/1990.\nArtículo 1. Objeto.\nSe aplica el artículo 3.2.a) de esta ley.", "cites Ley 2/2001; cites Ley 9/1990; cites art_3__para_2__point_a"},
		{"es", "", "Queda derogada la Ley 4/2011, de 6 de junio, de puertos, excepto su título II.", "amends Ley 4/2011 2011-06-06"},
		{"es", "", "Quedan derogadas las normas que se opongan a esta ley y, expresamente, la Ley 1/2021.", "repeals Ley 1/2021"},
		{"es", "", "Quedan derogadas las siguientes normas:\na) De la Ley 2/1992, los artículos 50 a 55.\nb) La Orden de 3 de mayo de 1999, sobre cañadas.", "amends Ley 2/1992; repeals Orden de 3 de mayo de 1999, sobre cañadas 1999-05-03"},
		{"es", "", "En relación con la Ley 7/2007 se establece lo siguiente:\nUno. El artículo 5 queda redactado así:", "amends Ley 7/2007"},
		{"es", "", "Se deroga por la Ley 8/2020. Ref. BOE-A-2020-1", "cites Ley 8/2020"},
		{"ru", "", "Признать утратившим силу Указ\nПрезидента от 5 мая 1995 г. N 12-рп.", "repeals N 12-рп 1995-05-05"},
		{"zh", "", "拟废止《甲市节水办法》。暂时停止执行《甲市排水办法》。《甲市供水条例》不予以废止。", "cites 甲市节水办法; cites 甲市排水办法; cites 甲市供水条例"},
		{"zh", "", "拟废止的文件目录\n一、《甲市节水办法》", "cites 甲市节水办法"},
		{"zh", "", "《甲市节水办法》涉及收费的规定停止执行。《甲市排水办法》不再执行。", "amends 甲市节水办法; repeals 甲市排水办法"},
		{"es", "", "No queda derogada la Ley 4/2011. Por este gobierno queda derogada la Ley 5/2011.", "cites Ley 4/2011; repeals Ley 5/2011"},
		{"es", "", "Queda derogada, en lo que se oponga a esta norma, la Ley 4/2011. Se deroga el inciso final de la Ley 5/2011.", "amends Ley 4/2011; amends Ley 5/2011"},
		{"ru", "", "Признать утратившим силу приложение к постановлению № 45-П.\nПризнать частично утратившим силу постановление № 46-П.", "amends № 45-П; amends № 46-П"},
		{"zh", "", "一、废止的规章\n1.《甲市节水办法》\n二、继续执行的规章\n1.《甲市排水办法》", "repeals 甲市节水办法; cites 甲市排水办法"},
		{"zh", "", "决定废止的规章目录\n1.《甲市节水办法》\n（二）适时修订的规章\n1.《甲市排水办法》", "repeals 甲市节水办法; cites 甲市排水办法"},
		{"zh", "", "保留和废止的规章目录\n1.《甲市节水办法》", "cites 甲市节水办法"},
		{"zh", "", "决定废止以下2件规章。\n一、《甲市节水办法》", "repeals 甲市节水办法"},
		{"zh", "", "废止《甲市节水办法》中有关收费的规定。应当提请废止《甲市排水办法》。", "amends 甲市节水办法; cites 甲市排水办法"},
		{"es", "", "1. Quedan derogadas las siguientes normas:\na) La Ley 4/2011.\n2. La Ley 5/2011 será supletoria.", "repeals Ley 4/2011; cites Ley 5/2011"},
		{"es", "", "Quedan derogadas todas las normas, con excepción de las siguientes:\na) La Ley 4/2011.", "cites Ley 4/2011"},
		{"es", "", "Quedan derogadas, en lo que se opongan a esta ley, las siguientes normas:\na) La Ley 4/2011.", "amends Ley 4/2011"},
		{"es", "", "Se deroga la Ley 4/2011, en sus artículos 3 y 4. Se autoriza al Gobierno para derogar el Decreto 3/2010.", "amends Ley 4/2011; cites Decreto 3/2010"},
		{"es", "Consulta pública sobre la derogación del Decreto 3/2010", "", "cites Decreto 3/2010"},
		{"ru", "", "Признать постановление № 45-П утратившим силу.\nПризнать пункт 2 решения № 7-р утратившим силу.", "repeals № 45-П; amends № 7-р"},
		{"ru", "", "В соответствии с законом № 131-ФЗ постановление № 45-П считать утратившим силу.", "based_on № 131-ФЗ; repeals № 45-П"},
		{"ru", "", "Пункт 3 постановления Правительства Озёрной области от 05.03.2010 № 45-П признать утратившим силу.", "amends № 45-П 2010-03-05"},
		{"ru", "", "2. Признать утратившими силу:\nрешение № 7-р.\n3. Привести постановление № 45-П в соответствие.", "repeals № 7-р; cites № 45-П"},
		{"ru", "", "Приложение\nПЕРЕЧЕНЬ\nутративших силу актов\n1. Постановление № 45-П.", "repeals № 45-П"},
		{"ru", "", "Внести в постановление № 45-П следующие изменения. Компания «Север» согласна.", "amends № 45-П"},
	} {
		d := document.Document{Lang: c.lang, Title: c.title, Text: c.text, Kind: document.Policy}
		if c.lang == "es" {
			d.Number = "Decreto 5/2020"
		}
		if got := found(d); got != c.want {
			t.Errorf("%s %s\n got %s\nwant %s", c.title, c.text, got, c.want)
		}
	}
	comment := document.Document{Lang: "zh", Kind: document.Interpretation, Title: "《甲市节水办法》解读", Text: "《甲市用水规定》同时废止。"}
	if got, want := found(comment), "interprets 甲市节水办法; cites 甲市用水规定"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// TestOneSentenceMayRepealThousands would take minutes if each name had its sentence read again.
func TestOneSentenceMayRepealThousands(t *testing.T) {
	var list strings.Builder
	for n := range 15 * MaxMentions {
		fmt.Fprintf(&list, "《甲市第%d项办法》、", n)
	}
	mentions := find(&document.Document{Lang: "zh", Text: list.String() + "同时废止。"})
	if len(mentions) != MaxMentions || mentions[0].Relation != document.Repeals {
		t.Errorf("%d mentions, the first %+v", len(mentions), mentions[0])
	}
}

func FuzzFind(f *testing.F) {
	f.Add("根据《甲〈乙〉办法》（甲发〔2020〕1号）废止：\n«Закон» № 1-ФЗ. Se deroga la Ley 1/2005. İ")
	f.Fuzz(func(t *testing.T, text string) {
		for _, lang := range []string{"zh", "es", "ru"} {
			for _, m := range find(&document.Document{Lang: lang, Title: text, Text: text}) {
				if !strings.Contains(text, m.Title) || !strings.Contains(text, m.Number) {
					t.Errorf("%+v is not in the text", m)
				}
			}
		}
	})
}

func TestWhatARepealReaches(t *testing.T) {
	acts := map[string]string{"zh": "《甲市节水办法》", "es": "Decreto 7/2010", "ru": "Правительства от 02.03.2010 № 7"}
	for _, c := range []struct {
		lang, text string
		isRepealed bool
	}{
		{"zh", "本办法自公布之日起施行，%s废止。", true},
		{"zh", "原%s同步废除。", true},
		{"zh", "%s（2010年3月2日公布，根据2015年1月1日的决定修订）同时废止。", true},
		{"zh", "《甲市排水办法》（根据2015年的决定修正）、%s同时废止。", true},
		{"zh", "《甲市排水办法》第三条和%s同时废止。", true},
		{"zh", "%s规定的收费标准停止执行。", false},
		{"zh", "%s的配套文件同时废止。", false},
		{"zh", "%s在高新区不再适用。", false},
		{"zh", "%s废止后，补贴不再追回。", false},
		{"zh", "%s已于2015年废止。", false},
		{"zh", "%s（已废止）曾有规定。", false},
		{"es", "Quedan derogados el artículo 3 de la Ley 1/2001 y el %s.", true},
		{"es", "Quedan derogados:\nEl %s, por el que se modifica el reglamento.", true},
		{"es", "Queda derogado el reglamento aprobado por el %s.", true},
		{"es", "Queda derogada la Ley 1/2001, salvo su artículo 3, y el %s.", true},
		{"es", "Quedan derogados los artículos 3 de la Ley 1/2001 y 4 del %s.", false},
		{"es", "Queda derogado el Decreto 9/2012, que modifica el %s.", false},
		{"es", "Quedan sin efecto las licencias concedidas con arreglo al %s.", false},
		{"es", "Quedan derogadas las normas anteriores, salvo la Ley 1/2001 y el %s.", false},
		{"es", "El Gobierno podrá derogar el %s.", false},
		{"ru", "Со дня вступления в силу настоящего приказа утрачивает силу постановление %s.", true},
		{"ru", "Признать утратившим силу п. 3 постановления %s.", false},
		{"ru", "Отменить ограничения, установленные постановлением %s.", false},
		{"ru", "Рекомендовать признать утратившим силу постановление %s.", false},
	} {
		text := fmt.Sprintf(c.text, acts[c.lang])
		got := find(&document.Document{Lang: c.lang, Text: text, Kind: document.Policy})
		if len(got) == 0 || (got[len(got)-1].Relation == document.Repeals) != c.isRepealed {
			t.Errorf("%s: %+v", text, got)
		}
	}
}

func TestARepealNamesItsOwnDay(t *testing.T) {
	for _, c := range []struct{ lang, text, want string }{
		{"zh", "《甲市节水办法》自2035年1月1日起废止。", "2035-01-01"},
		{"zh", "自2035年1月1日起废止下列文件：\n一、《甲市节水办法》", "2035-01-01"},
		{"zh", "《甲市节水办法》（自2010年1月1日起施行）同时废止。", ""},
		{"es", "Queda derogada la Ley 4/2011, de 6 de junio de 2011, con efectos de 1 de enero de 2035.", "2035-01-01"},
		{"es", "La Ley 4/2011 quedará derogada el 1 de enero de 2035.", "2035-01-01"},
		{"ru", "Признать утратившим силу с 1 января 2035 года постановление от 03.03.2010 № 45-П.", "2035-01-01"},
	} {
		got := find(&document.Document{Lang: c.lang, Text: c.text, Kind: document.Policy})
		if len(got) != 1 || got[0].Relation != document.Repeals || got[0].Since != c.want {
			t.Errorf("%s: %+v, want a repeal since %q", c.text, got, c.want)
		}
	}
}

package references

import (
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/record"
)

func found(d document.Document) string {
	var all []string
	for _, m := range Find(&d) {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(m.Relation, " ", m.Title, " ", m.Number)), " "))
	}
	return strings.Join(all, "; ")
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ lang, title, text, want string }{
		{"zh", "", "根据《青岚市供水条例》，《青岚市水价办法》（青府发〔2015〕3号）同时废止。", "cites 青岚市供水条例; repeals 青岚市水价办法 青府发〔2015〕3号"},
		{"zh", "", "《甲市节水办法》、《甲市排水办法》，自2024年1月1日起废止。", "repeals 甲市节水办法; repeals 甲市排水办法"},
		{"zh", "", "决定废止下列文件：\n一、《甲市节水办法》\n二、甲府发〔2011〕8号\n请遵照执行《甲市供水条例》。", "repeals 甲市节水办法; repeals 甲府发〔2011〕8号; cites 甲市供水条例"},
		{"zh", "", "根据《关于修改部分法规的决定》修正的《甲市节水办法》同时废止。\n二、修改《甲市排水办法》", "cites 关于修改部分法规的决定; repeals 甲市节水办法; amends 甲市排水办法"},
		{"zh", "", "《甲市节水办法》第五条同时废止。", "amends 甲市节水办法"},
		{"zh", "", "《甲市节水办法》与本办法不一致的，以本办法为准，其他文件同时废止。", "cites 甲市节水办法"},
		{"zh", "关于修改《甲市节水办法》的决定", "对《甲市排水办法》作如下修改：\n依照《甲市供水条例》处罚。", "amends 甲市节水办法; amends 甲市排水办法; cites 甲市供水条例"},
		{"zh", "", "依据《关于废止〈甲市节水办法〉的决定》办理，须持《营业执照》，见《办法》。", "cites 关于废止〈甲市节水办法〉的决定"},
		{"zh", "关于印发《甲市节水办法》的通知", "1999年3月2日 甲市人民政府令第7号公布\n现将《甲市节水办法》印发给你们。", ""},
		{"zh", "甲市节水办法（征求意见稿）", "《甲市用水规定》同时废止。", "cites 甲市用水规定"},
		{"es", "", "Quedan derogados el Decreto 3/2010, por el que se modifica la Ley 1/2005, y el Decreto 8/2012.", "repeals Decreto 3/2010; cites Ley 1/2005; repeals Decreto 8/2012"},
		{"es", "", "Se deroga el artículo 4 del Decreto 3/2010. De conformidad con la Ley 1/2005 se dicta esta orden.", "amends Decreto 3/2010; cites Ley 1/2005"},
		{"es", "Decreto 5/2020, por el que se modifica el Decreto 3/2010", "Quedan derogadas las siguientes normas:\na) El Decreto 1/1999, de 2 de enero.", "amends Decreto 3/2010; repeals Decreto 1/1999"},
		{"ru", "", "В соответствии с Федеральным законом № 131-ФЗ признать утратившим силу постановление № 45-П «Об отмене льгот».", "cites № 131-ФЗ; repeals Об отмене льгот № 45-П"},
		{"ru", "", "Решение приняли вчера на собрании в школе № 32. «Это было трудное решение для нас», — сказал директор. Его обсудили в журнале «Вестник» (№12).", ""},
		{"ru", "", `Он нарушил закон "О защите конкуренции" и приказ ведомства от 10.02.2010 № 67 (приложение № 2).`, "cites О защите конкуренции; cites № 67"},
		{"ru", "", "Внесён законопроект «О поправках в закон «О рекламе». Автор назвал его «давно назревшим».", "cites О поправках в закон «О рекламе"},
		{"es", "", "Lo exige la Ley Orgánica 1/1996, de modificación parcial del Código Civil, en su redacción dada por la Ley 26/2015.", "cites Ley Orgánica 1/1996; cites Ley 26/2015"},
		{"es", "", "Los datos se tratan según el Reglamento (UE) 2016/679, de 27 de abril.", "cites Reglamento (UE) 2016/679"},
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
	mentions := Find(&document.Document{Lang: "zh", Text: list.String() + "同时废止。"})
	if len(mentions) != MaxMentions || mentions[0].Relation != document.Repeals {
		t.Errorf("%d mentions, the first %+v", len(mentions), mentions[0])
	}
}

func TestChooseNeverRepealsAnotherRegionsNamesake(t *testing.T) {
	from := &document.Document{ID: "new", Region: "甲", Date: "2024-01-01"}
	mention := record.Mention{Reference: document.Reference{Relation: document.Repeals, Title: "节约用水办法"}}
	card := func(id, region, day string) record.Summary {
		return record.Summary{ID: id, Title: "节约用水办法", Region: region, Day: day}
	}
	for want, cards := range map[string][]record.Summary{
		"":     {card("stranger", "乙", "2010-01-01"), card("later", "甲", "2025-01-01")},
		"last": {card("stranger", "乙", "2020-01-01"), card("first", "甲", "2005-01-01"), card("last", "甲", "2015-01-01")},
	} {
		if got := Choose(from, mention, from.Date, cards); got != want {
			t.Errorf("chose %q, want %q", got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("根据《甲〈乙〉办法》（甲发〔2020〕1号）废止：\n«Закон» № 1-ФЗ. Se deroga la Ley 1/2005. İ")
	f.Fuzz(func(t *testing.T, text string) {
		for _, lang := range []string{"zh", "es", "ru"} {
			for _, m := range Find(&document.Document{Lang: lang, Title: text, Text: text}) {
				if !strings.Contains(text, m.Title) || !strings.Contains(text, m.Number) {
					t.Errorf("%+v is not in the text", m)
				}
			}
		}
	})
}

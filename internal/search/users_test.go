package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/ask"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
)

func force(status document.Status, from, until string) *document.Validity {
	return &document.Validity{Status: status, From: from, Until: until}
}

var acts = []document.Document{
	// 1
	{Title: "中华人民共和国个人信息保护法", Rank: document.Law, Work: "w", Date: "2015-01-01", Validity: force(document.Superseded, "2015-02-01", "2021-11-01"),
		Text: "第一条 为了保护个人信息，制定本法。\n第二条 个人有权请求处理者删除其个人信息。"},
	// 2
	{Title: "中华人民共和国个人信息保护法（2021年修订）", Rank: document.Law, Work: "w", Date: "2021-08-20", Validity: force(document.InForce, "2021-11-01", ""),
		Text: "第一条 为了保护个人信息，制定本法。\n第二条 本法适用于境内。\n第三条 个人有权请求处理者及时删除其个人信息。"},
	// 3
	{Title: "个人信息保护法问答", Date: "2024-01-01", References: []document.Reference{{ID: idOf(1)}},
		Text: "依照《青岚市养犬管理条例》（以下简称《犬条》）和《临溪市养犬管理条例》（以下简称《条例》）。"},
	// 4
	{Title: "青岚市养犬管理条例", Rank: document.LocalRegulation, Jurisdiction: []string{"云川", "青岚"},
		Text: "第一条 每户限养一只犬。\n第二条 携犬出户未束犬链的，处二百元罚款。"},
	// 5
	{Title: "临溪市养犬管理条例", Rank: document.LocalRegulation, Jurisdiction: []string{"云川", "临溪"},
		Text: "第一条 携犬出户未束犬链的，处五十元罚款。\n第二条 鼓励参加养老保险。"},
	// 6
	{Title: "Ley 7/2015, de 1 de octubre, del Procedimiento Administrativo Común", Rank: document.Law,
		Text: "Artículo 1. Objeto.\nEsta ley regula la vivienda.\nArtículo 2. Recursos.\nEl plazo para interponer el recurso será de un mes."},
	// 7
	{Title: "Трудовой кодекс Российской Федерации", Rank: document.Law,
		Text: "Статья 1. Цели\nКодекс устанавливает гарантии.\nСтатья 2. Отпуск\nЕжегодный отпуск предоставляется работникам продолжительностью 28 дней."},
	// 8
	{Title: "Housing guide", Text: "A landlord must return the deposit within 30 days."},
	// 9
	{Title: "Decreto 7/2025, de subvenciones para el alquiler",
		Text: "Artículo 1. Objeto.\nEste decreto regula las subvenciones para jóvenes.\nArtículo 2. Cuantía.\nLa ayuda será de 250 euros al mes."},
}

func TestAnActsNameFindsItFirst(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(acts...)
		for text, want := range map[string]string{
			"个人信息保护法": "2 1 3", "个保法": "2 1", "新个保法": "2 1", "个保法（2015年修订）": "1", "个人信息保护法 2021": "2", "个人信息保法": "2 1", `"个保法"`: "", "犬条": "4 3", "LPAC": "6", "lpac": "", "Ley 7/2015": "6",
			"ley de procedimiento administrativo común": "6", "ТК РФ": "7", "трудовым кодексом": "7",
		} {
			s.expect(search.Query{Text: text}, want)
		}
		for text, want := range map[string]string{"个保法": "[{个保法 [中华人民共和国个人信息保护法（2021年修订）]}]", "条例": "[]", "个人信息保护法": "[]"} {
			if got := fmt.Sprint(must(s.Search(t.Context(), search.Query{Text: text})).Expanded); got != want {
				t.Errorf("%s is shown as %s", text, got)
			}
		}
	})
}

func TestLegalFilters(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(acts...)
		s.expect(search.Query{On: "2021-10-31"}, "1")
		for _, day := range []string{"2021-11-01", "01.11.2021", "13/11/2021", "1 de noviembre de 2021", "1 ноября 2021"} {
			s.expect(search.Query{On: day}, "2")
		}
		if err := (search.Query{On: "01/11/2021"}).Check(); err == nil {
			t.Error("01/11/2021 is taken for one of its two days")
		}
		s.expect(search.Query{On: "2015-01-31"}, "")
		s.expect(search.Query{}.With(index.Region, "青岚市"), "4")
		s.expect(search.Query{}.With(index.Region, "云川"), "4 5")
		s.expect(search.Query{Text: "罚款"}.With(index.Rank, "law"), "")
	})
}

func TestDidYouMean(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(acts...)
		for text, want := range map[string]string{
			"viveinda": "vivienda", "plazo recurzo": "plazo recurso", "отпск": "отпуск", "养老保显": "养老保险", "养劳保险": "养老保险",
			"个人息保护": "个人信息保护", "养老保保险": "养老保险", "养保老险": "养老保险", "vivoendas": "viviendas",
			"vivienda": "", "xyzzyq": "", "PLAC": "",
		} {
			if got := must(s.Suggest(t.Context(), text)); got != want {
				t.Errorf("%s: did you mean %q, want %q", text, got, want)
			}
		}
	})
}

func TestQuestions(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(acts...)
		asker := ask.New(s.store, s.Engine)
		answers := func(question string) (cited string) {
			for _, hit := range must(asker.Ask(t.Context(), search.Query{Text: question, Limit: 10})).Hits {
				cited += strings.TrimLeft(hit.ID, "0") + "#" + hit.Provision + " "
			}
			return cited
		}
		for question, want := range map[string]string{
			"我可以要求删除我的个人信息吗":                                "2#art_3 ",
			"一家可以养几只狗":                                      "4#art_1 ",
			"在临溪遛狗不拴绳罚多少":                                   "5#art_1 ",
			"青岚市养犬管理条例规定不拴狗绳怎么罚":                            "4#art_2 ",
			"¿Cuánto tiempo tengo para recurrir?":           "6#art_2 ",
			"Сколько дней отпуска положено сотруднику":      "7#art_2 ",
			"个人信息保护法第1条是什么":                                 "2#art_1 ",
			"ст. 1 ТК РФ об отпуске":                        "7#art_1 ",
			"¿Qué plazo da el artículo 1 de la Ley 7/2015?": "6#art_1 ",
			"¿Cuál es la cuantía de la ayuda?":              "9#art_2 ",
			"When do I get my deposit back?":                "8# ",
		} {
			if got := answers(question); !strings.HasPrefix(got, want) {
				t.Errorf("%s: %s, want %s first", question, got, want)
			}
		}
		if got := answers("删除个人信息"); strings.Contains(got, "1#art_2") {
			t.Errorf("a replaced edition repeats the current one: %s", got)
		}
		if got := answers("在临溪遛狗不拴绳罚多少"); strings.Contains(got, "4#") {
			t.Errorf("another city answers: %s", got)
		}
		if got := answers("paro"); got != "" {
			t.Errorf("\"para\" is taken for a form of \"paro\": %s", got)
		}
		if got := answers("zzzz"); got != "" {
			t.Errorf("nonsense is answered: %s", got)
		}
	})
}

func TestAPlaceThatTheLibraryLacksIsNotAnsweredByAnother(t *testing.T) {
	onBothEngines(t, func(t *testing.T, s *shelf) {
		s.put(
			document.Document{Title: "防疫法", Jurisdiction: []string{"全国"}, Text: "第一条 养犬应当登记。"},
			document.Document{Title: "四川省防疫条例", Jurisdiction: []string{"四川"}, Text: "第一条 养犬应当办理免疫和登记。"},
			document.Document{Title: "绵阳市养犬条例", Jurisdiction: []string{"四川", "绵阳"}, Text: "第一条 养犬登记每年一次。"},
			document.Document{Title: "Ley de perros", Jurisdiction: []string{"Andalucía"}, Text: "Los perros se inscriben en el censo."},
		)
		for question, want := range map[string]string{
			"成都养犬要登记吗": "成都 [1 2]", "四川成都养犬要登记吗": "成都 [1 2]", "请问拉萨市养犬要登记吗": "拉萨 [1]", "绵阳和成都养犬要登记吗": "成都 [3]",
			"绵阳养犬要登记吗": " [3]", "养犬要登记吗": " [1 2 3]", "¿Hay censo de perros en Aragón?": "Aragón []", "¿Hay censo de perros en Sevilla?": "Sevilla [4]",
		} {
			answers := must(ask.New(s.store, s.Engine).Ask(t.Context(), search.Query{Text: question, Limit: 10}))
			var ids []string
			for _, hit := range answers.Hits {
				ids = append(ids, strings.TrimLeft(hit.ID, "0"))
			}
			slices.Sort(ids)
			if got := fmt.Sprintf("%s %v", answers.Lacking, ids); got != want {
				t.Errorf("%s: %s, want %s", question, got, want)
			}
		}
	})
}

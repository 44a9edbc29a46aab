package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/index"
)

func TestSearch(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		row := func(name, title, text, region, date, number string) document.Document {
			return document.Document{URL: "https://example.org/" + name, Title: title, Text: text, Region: region, Date: date, Number: number}
		}
		long := strings.Repeat("甲乙丙丁戊己庚辛壬癸", 2500) + "末尾的条款" + strings.Repeat("0 ", 700) + "fin"
		u.imports(
			row("care", "关于印发养老服务办法的通知", "各区应当建设日间照料中心。", "成都", "2024-03-01", "成府发〔2024〕7号"),
			row("pension", "社会保险补充规定", "依照成府发〔2024〕7号文件，养老金按月发放，老服务员同等对待。", "武汉", "2023-05-01", ""),
			row("water", "节水条例", "用水单位应当计量。", "成都", "2023-07-01", ""),
			row("es", "Subvenciones a la educación", "Los JÓVENES recibirán ayudas públicas.", "Aragón", "2022-01-01", ""),
			row("ru", "Закон о библиотеках", "Учёт книг ведётся в порядке очереди.", "Карелия", "2021-01-01", ""),
			row("long", "长文", long, "", "", ""),
		)
		for query, want := range map[string]string{
			"养老": "care pension", "养老服务": "care", "養老服務": "care", "水": "water", "心": "care", "养老 -保险": "care",
			"照料 OR 计量": "care water", "养老 计量": "", "成府发[2024]7号": "care pension", "末尾的条款": "long", `"0 0 fin"`: "long",
			"subvencion": "es", "EDUCACION joven": "es", `"ayuda pública"`: "es", `"pública ayuda"`: "",
			"законы библиотека": "ru", "учет порядок": "ru",
			`"`: "", "*": "", "NEAR(a b)": "", `') OR 1=1 --`: "", "title:x\\": "", "a & !b <-> c": "",
		} {
			var names []string
			for _, hit := range u.search("--", query).Hits {
				names = append(names, strings.TrimPrefix(hit.URL, "https://example.org/"))
			}
			slices.Sort(names)
			equal(t, "hits of "+query, strings.Join(names, " "), want)
		}
		for _, query := range []string{"养老", "成府发【2024】７号"} {
			equal(t, "first hit of "+query, u.search(query).Hits[0].URL, "https://example.org/care")
		}
		result := u.search("应当", "--region", "成都", "--limit", "1")
		equal(t, "total and facets", fmt.Sprint(result.Total, len(result.Hits), result.Facets[index.Year]), "2 1 [{2024 1} {2023 1}]")
		equal(t, "by year", u.search("--region", "成都", "--year", "2023").Hits[0].Snippet, "用水单位应当计量。")
		equal(t, "region without its accent", len(u.export("--region", "aragon")), 1)
		u.fails(2, []string{"search", strings.Repeat("长", 501)}, "longer than 500")
	})
}

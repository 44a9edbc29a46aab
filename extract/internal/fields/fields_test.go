package fields_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/actalib/acta/extract/internal/fields"
)

func TestDate(t *testing.T) {
	for _, written := range []string{
		"2026-03-05", "2026/3/5 17:33", "2026.03.05", "20260305", "2026-03-05T23:30:00-08:00", "2026年3月5日", "２０２６年０３月０５日", "2026 年 3 月 5 日",
		"二〇二六年三月五日", "二○二六年三月五日", "二O二六年三月五日", "二０二六年三月五日", "05.03.2026", "5/3/2026", "05.03.26", "5 de marzo de 2026", "jueves, 5 mar. 2026",
		"5 марта 2026 г.", "«05» марта 2026 года", "5. März 2026", "March 5th, 2026", "Thu, 05 Mar 2026 10:00:00 GMT", "Thu Mar 5 10:00:00 UTC 2026", "05-Mar-2026", "2026-03-0517:33",
	} {
		if got, _ := fields.Date(written); got != "2026-03-05" {
			t.Errorf("Date(%q) = %q", written, got)
		}
	}
	for _, other := range []string{"", "2026-02-30", "2026-13-01", "version 1.2.3", "192.168.1.10", "March 2026", "5 March", "010-2026-03", "12345678"} {
		if got, ok := fields.Date(other); ok {
			t.Errorf("Date(%q) = %q, want none", other, got)
		}
	}
}

func TestEveryDayComesBackFromEveryLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		day := time.Date(1990, 1, 1+random.IntN(15000), 0, 0, 0, 0, time.UTC)
		for _, layout := range []string{"2006年1月2日", "02.01.2006", "2/1/2006 15:04", "January 2, 2006", "2 Jan 2006", time.RFC3339, time.RFC1123} {
			if got, _ := fields.Date(day.Format(layout)); got != day.Format(time.DateOnly) {
				t.Fatalf("Date(%q) = %q", day.Format(layout), got)
			}
		}
	}
}

func TestRelativeDates(t *testing.T) {
	calendar := fields.Calendar{Now: time.Date(2026, 1, 2, 1, 0, 0, 0, time.UTC)}
	for written, want := range map[string]string{
		"昨天 10:20": "2026-01-01", "3天前": "2025-12-30", "2小时前": "2026-01-01", "hace 3 días": "2025-12-30", "вчера в 10:20": "2026-01-01",
		"5 минут назад": "2026-01-02", "vor 2 Tagen": "2025-12-31", "2 weeks ago": "2025-12-19", "12月30日": "2025-12-30", "1 de enero": "2026-01-01",
	} {
		if dates := calendar.Find(written); len(dates) != 1 || dates[0].ISO != want {
			t.Errorf("Find(%q) = %v, want %s", written, dates, want)
		}
	}
}

func TestFindNumbers(t *testing.T) {
	for text, want := range map[string][]string{
		"根据国发〔2020〕11号和国办发[2019]3号文件精神":                                 {"国发〔2020〕11号", "国办发[2019]3号"},
		"为深入贯彻落实赣府字（2020）11号要求，现将有关事项通知如下":                              {"赣府字（2020）11号"},
		"《某某办法》（京政办发【2018】 7 号）同时废止":                                    {"京政办发【2018】 7 号"},
		"依照国务院令第505号的规定，原财税〔2016〕36号不再执行":                               {"国务院令第505号", "财税〔2016〕36号"},
		"和政办发〔2021〕5号、市经信发〔2022〕9号":                                     {"和政办发〔2021〕5号", "市经信发〔2022〕9号"},
		"认真学习宣传国办发〔2024〕2号，严格遵守财政部公告2023年第12号":                          {"国办发〔2024〕2号", "财政部公告2023年第12号"},
		"地址：中山路12号，3月5号开会":                                              nil,
		"según el Real Decreto 12/2024 y la Orden HAC/56/2023, de 3 de": {"Real Decreto 12/2024", "Orden HAC/56/2023"},
		"la Ley Orgánica 3/2018, el 05/03/2026":                         {"Ley Orgánica 3/2018"},
		"законом от 27.07.2006 № 152-ФЗ и постановлением №1119.":        {"№ 152-ФЗ", "№1119"},
	} {
		var got []string
		for _, span := range fields.FindNumbers(text) {
			got = append(got, text[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("FindNumbers(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNumberKey(t *testing.T) {
	seen := map[string]string{}
	for _, spellings := range [][]string{
		{"国发〔2020〕11号", "国发[2020]11号", "国发（２０２０）１１号", "国发 【2020】 第11号"},
		{"国发〔2020〕1号"}, {"国发〔2021〕11号"}, {"三政办〔2020〕11号"},
		{"国务院令第505号", "中华人民共和国国务院令（第５０５号）", "国务院令 第五百零五号"},
		{"Decreto 12/2024", "DECRETO n.º 12/2024", "decreto 012/2024"}, {"Decreto 1/22024"},
		{"№ 123-ФЗ", "N 123-фз", "№123-ФЗ", "123-ФЗ"},
	} {
		key := fields.NumberKey(spellings[0])
		if other := seen[key]; other != "" {
			t.Errorf("%q and %q share the key %q", other, spellings[0], key)
		}
		seen[key] = spellings[0]
		for _, spelling := range spellings {
			if got := fields.NumberKey(spelling); got != key {
				t.Errorf("NumberKey(%q) = %q, want %q", spelling, got, key)
			}
		}
	}
}

func TestMeaningBySimilarityAndType(t *testing.T) {
	for _, c := range [][3]string{
		{"文件编号", "某政〔2024〕3号", "number"}, {"原发文字号", "某政〔2024〕3号", "number"}, {"项目编号", "0724-26", ""},
		{"制发单位名称", "某市财政局", "issuer"}, {"信息发布日期", "2024-01-02", "date"}, {"发布日期", "待定", ""}, {"报名时间", "2024-01-02", ""},
		{"Órgano emisor", "Consejería de Salud", "issuer"}, {"Organo emisor", "Consejería de Salud", "issuer"},
		{"Дата подписания", "01.02.2024", "issued"}, {"Дата подписания акта", "01.02.2024", "issued"}, {"Fecha de nacimiento", "01/02/1980", ""},
	} {
		if got := (fields.Names{}).Meaning(c[0], c[1]); got != c[2] {
			t.Errorf("Meaning(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("根据国发〔2020〕11号，自二〇二六年三月五日起 Ley 3/2018, 5 de marzo № 1-ФЗ")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, span := range fields.FindNumbers(text) {
			if span.Start < end || span.End <= span.Start {
				t.Fatalf("span %v after %d", span, end)
			}
			end = span.End
			fields.NumberKey(text[span.Start:span.End])
		}
		for _, date := range (fields.Calendar{Now: time.Now()}).Find(text) {
			if _, err := time.Parse(time.DateOnly, date.ISO); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func ExampleDate() {
	fmt.Println(fields.Date("成文日期：二〇二六年三月五日"))
	// Output: 2026-03-05 true
}

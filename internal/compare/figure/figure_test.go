package figure

import (
	"fmt"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"罚款100-300元，补助3至5万元，奖励5000至2万元": "100-300元=100..300 CNY; 3至5万元=30000..50000 CNY; 5000至2万元=5000..20000 CNY",
		"每年3月31日前报送，15个自然日内办结，处５０００元罚款": "每年3月31日前=.. date; 15个自然日内=..15 day; ５０００元=5000..5000 CNY",
		"处五十元以上二百元以下罚款，并处一万五千元以下罚款":     "五十元以上二百元以下=50..200 CNY; 一万五千元以下=..15000 CNY",
		"处挪用数额一倍以上二倍以下，或百分之五至百分之十":      "一倍以上二倍以下=1..2 times; 百分之五至百分之十=5..10 %",
		"最高不超过1.2万元，不低于30%，万分之五":        "最高不超过1.2万元=..12000 CNY; 不低于30%=30.. %; 万分之五=0.05..0.05 %",
		"六个月以上三年以下；十五个工作日内；十万元以上一百万元以下": "六个月以上三年以下=6..36 month; 十五个工作日内=..15 working_day; 十万元以上一百万元以下=100000..1e+06 CNY",
		"2024年3月5日通过第二十条，同一天，年满十八周岁":    "",
		"于2026年12月31日前建成，每平方米2,500元":    "2026年12月31日前=.. date; 2,500元=2500..2500 CNY",
		"multa de 3.000\u2003euros":                                                 "3.000\u2003euros=3000..3000 EUR",
		"multa de 601 a 30.000,50 euros (un 40 %)":                                  "601 a 30.000,50 euros=601..30000.5 EUR; 40 %=40..40 %",
		"de hasta seiscientos euros, en el plazo de treinta y dos días hábiles":     "hasta seiscientos euros=..600 EUR; plazo de treinta y dos días hábiles=32..32 working_day",
		"entre 1 y 2,5 millones de euros antes del 3 de mayo; una mesa":             "entre 1 y 2,5 millones de euros=1e+06..2.5e+06 EUR; antes del 3 de mayo=.. date",
		"штраф от одной тысячи пятисот до трех тысяч рублей":                        "от одной тысячи пятисот до трех тысяч рублей=1500..3000 RUB",
		"от 100 до 300 тыс. рублей либо 9 000 руб. до 1 сентября":                   "от 100 до 300 тыс. рублей=100000..300000 RUB; 9 000 руб.=9000..9000 RUB; до 1 сентября=.. date",
		"未超过500元的，低于30%的，不得高于2倍，最低不少于5日，高于3%":                                       "未超过500元=..500 CNY; 低于30%=..30 %; 不得高于2倍=..2 times; 最低不少于5日=5.. day; 高于3%=3.. %",
		"罚款1万5千元，人民币伍仟元，5000日元，按5‰计，职工队伍":                                           "1万5千元=15000..15000 CNY; 伍仟元=5000..5000 CNY; 5000日元=5000..5000 JPY; 5‰=0.5..0.5 %",
		"no podrá ser superior a 600 euros, no inferior a veintidós días":           "no podrá ser superior a 600 euros=..600 EUR; no inferior a veintidós días=22.. day",
		"no excederá de tres meses, al menos 2 años, menos de 5 días":               "no excederá de tres meses=..3 month; al menos 2 años=2.. year; menos de 5 días=..5 day",
		"не может быть более 5 лет, не может превышать 500 рублей, не менее 3 дней": "не может быть более 5 лет=..5 year; не может превышать 500 рублей=..500 RUB; не менее 3 дней=3.. day",
		"not more than 30 days, not less than $5":                                   "not more than 30 days=..30 day; not less than $5=5.. USD",
		"1000元（含）以上5000元（不含）以下，一万元以上（含一万元）五万元以下，一年半内":                               "1000元（含）以上5000元（不含）以下=1000..5000 CNY; 一万元以上（含一万元）五万元以下=10000..50000 CNY; 一年半内=..1.5 year",
		"entre el 5 y el 10 por ciento, del 2 al 4 %, 1.500’50 euros":               "entre el 5 y el 10 por ciento=5..10 %; 2 al 4 %=2..4 %; 1.500’50 euros=1500.5..1500.5 EUR",
		"de seis meses y un día a dos años; € 500, €2m; в 30-дневный срок":          "seis meses y un día a dos años=6..24 month; € 500=500..500 EUR; €2m=2e+06..2e+06 EUR; 30-дневный=30..30 day",
		"三十分钟内到达现场":                                                                 "三十分钟内=..30 minute",
		"закон от 5 мая 2014 года, в течение 10 рабочих дней":                       "в течение 10 рабочих дней=..10 working_day",
		"a fine of up to $1,500 within 30 days":                                     "up to $1,500=..1500 USD; within 30 days=..30 day",
	} {
		var got []string
		for _, f := range Find(text) {
			got = append(got, fmt.Sprintf("%s=%s..%s %s", f.Text, show(f.Min), show(f.Max), f.Unit))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s\nwant %s", text, strings.Join(got, "; "), want)
		}
	}
}

func show(value *float64) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

func FuzzFind(f *testing.F) {
	f.Add("处5元以上2.5万元以下, hasta 3 días до 1 мая 百分之 $")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, figure := range Find(text) {
			if figure.Start < end || figure.Text == "" || !strings.HasPrefix(text[figure.Start:], figure.Text) {
				t.Fatalf("%+v after %d", figure, end)
			}
			end = figure.Start + len(figure.Text)
		}
	})
}

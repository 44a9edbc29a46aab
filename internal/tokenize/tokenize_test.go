package tokenize

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/actalib/acta/internal/testenv/property"
)

func terms(text string) string { return strings.Join(Terms(text), " ") }

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"養老服務":          "养 老 服 务",
		"令第２３２号":        "令 第 232 号",
		"水、电":           "水 ¦ 电",
		"水。\n5电":        "水 5 电",
		"“十四五”规划":       "十 四 五 规 划",
		"张　伟":           "张 伟",
		"Ⅳ级 IV级 ①":      "iv 级 iv 级 1",
		"A1 5G B2B a 1": "a1 5g b2b a 1",
		"2020¹ 10² ½":   "2020 1 10 2 1⁄2",
		"○ 二○二四":        "二 〇 二 四",
		"co\u00adop":    "coop",
	} {
		if got := terms(text); got != want {
			t.Errorf("terms of %q = %q, want %q", text, got, want)
		}
	}
}

func TestInflectionsMeet(t *testing.T) {
	for _, forms := range []string{
		"educación EDUCACION educaciones", "subvención subvenciones", "joven jóvenes", "orden órdenes", "ley leyes", "luz luces",
		"ayuda ayudas", "público públicas", "país países", "interés intereses", "responsable responsables", "energía energias",
		"policy policies", "document documents", "price prices priced pricing", "plan planned planning plans", "apply applies applied applying",
		"require required requiring", "order ordered ordering", "repair repaired", "build building buildings", "pared paredes",
		"закон ЗАКОНА законами", "кредит кредита кредитов", "порядок порядка", "учёт учета", "пенсия пенсий пенсиями", "новый новы\u0438\u0306",
	} {
		words := strings.Fields(forms)
		for _, word := range words[1:] {
			if terms(word) != terms(words[0]) {
				t.Errorf("%s gives %s, but %s gives %s", words[0], terms(words[0]), word, terms(word))
			}
		}
	}
}

func TestSpellingsMeet(t *testing.T) {
	for _, spellings := range [][]string{
		{"GB/T19001", "GB/T 19001", "ＧＢ／Ｔ１９００１"},
		{"44ФЗ", "44-ФЗ", "№ 44 фз"},
		{"covid19", "COVID-19"},
		{"H1N1", "h 1 n 1"},
		{"ﬁnanciación eﬁcaz", "financiación eficaz"},
		{"n.º 5, 1.ª", "nº 5, 1ª", "n° 5, 1"},
		{"CO₂ m²", "co2 M2"},
		{"第⑵项", "第（2）项"},
	} {
		for _, spelling := range spellings[1:] {
			if got, want := terms(spelling), terms(spellings[0]); got != want {
				t.Errorf("%s gives %q, but %s gives %q", spelling, got, spellings[0], want)
			}
		}
	}
}

func TestAStretchOfTextHasAStretchOfItsTerms(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"养", "老", "服", "，", " 12 ", " ley "}), 2, 12).Draw(t, "pieces")
		from := rapid.IntRange(0, len(pieces)-2).Draw(t, "from")
		to := rapid.IntRange(from+2, len(pieces)).Draw(t, "to")
		whole, part := terms(strings.Join(pieces, "")), terms(strings.Join(pieces[from:to], ""))
		if part != "" && !strings.Contains(" "+whole+" ", " "+part+" ") {
			t.Fatalf("%q is not in %q", part, whole)
		}
	})
}

func FuzzTerms(f *testing.F) {
	f.Add("養老，务 ley\xff закон\u0301")
	f.Fuzz(func(t *testing.T, text string) {
		var scanner Scanner
		scanner.Reset(text)
		for end := 0; scanner.Scan(); end = scanner.End {
			term := scanner.Term()
			isPlaced := scanner.Start >= end && scanner.End <= len(text) && (scanner.Start < scanner.End || term == Break)
			if term == "" || !isPlaced || strings.ContainsAny(term, " \"'") {
				t.Fatalf("bad term %q at %d", term, scanner.Start)
			}
		}
	})
}

func TestUnrelatedWordsStayApart(t *testing.T) {
	for _, pair := range [][2]string{{"campings", "campo"}, {"string", "str"}, {"need", "ne"}, {"para", "paro"}} {
		if terms(pair[0]) == terms(pair[1]) {
			t.Errorf("%s and %s both give %s", pair[0], pair[1], terms(pair[0]))
		}
	}
}

package fields

import (
	"testing"

	"github.com/actalib/acta/document"
)

func TestStatedPeriods(t *testing.T) {
	for _, c := range []struct{ lang, text, want string }{
		{"zh", "本办法公布六个月后施行。", "2020-09-10.."},
		{"zh", "本办法从2020年5月1日开始执行，试行两年。", "2020-05-01..2022-04-30"},
		{"zh", "本办法有效期自2020年5月1日至2022年12月31日。", "2020-05-01..2022-12-31"},
		{"zh", "本办法自2020年5月1日起施行，有效期至2022年底。", "2020-05-01..2022-12-31"},
		{"zh", "本办法自2020年5月1日起施行，2023年5月1日自动失效。", "2020-05-01..2023-05-01"},
		{"zh", "本办法第三条自2021年1月1日起施行，其余条款自2020年5月1日起施行。", "2020-05-01.."},
		{"es", "Este decreto entrará en vigor el primer día del mes siguiente al de su publicación.", "2020-04-01.."},
		{"es", "Este decreto entrará en vigor el 1 de enero del año siguiente al de su publicación.", "2021-01-01.."},
		{"es", "Este decreto entra en vigor al día siguiente de ser publicado.", "2020-03-11.."},
		{"es", "Este decreto entrará en vigor el vigésimo día siguiente al de su publicación.", ".."},
		{"zh", "本办法自2020年5月1日起施行，有效期半年。", "2020-05-01..2020-10-31"},
		{"zh", "本办法自2020年5月1日起试行一年。", "2020-05-01..2021-04-30"},
		{"zh", "本办法执行期限为2020年5月1日至2022年12月31日。", "2020-05-01..2022-12-31"},
		{"es", "Este decreto entrará en vigor el primero de mayo de 2020 y tendrá una vigencia de dos años.", "2020-05-01..2022-04-30"},
		{"es", "Este decreto entrará en vigor el 1 de mayo de 2030, salvo el anexo, que entrará en vigor el día de su publicación.", "2030-05-01.."},
		{"es", "Las licencias dadas al amparo del presente decreto tendrán vigencia hasta el 1 de mayo de 2021.", ".."},
		{"ru", "Настоящий приказ, за исключением пункта 2, вступает в силу с 1 сентября 2020 г. и действует в течение 6 лет.", "2020-09-01..2026-08-31"},
		{"ru", "Разрешение, выданное по настоящему приказу, действует до 1 января 2022 г.", ".."},
		{"en", "These Regulations come into operation on 1st May 2020. These Regulations cease to have effect on 1st May 2021.", "2020-05-01..2021-05-01"},
		{"en", "Regulation 5 of these Regulations comes into force on 1st May 2030. A licence under these Regulations expires on 1st May 2021.", ".."},
		{"ru", "Настоящий закон вступает в силу со дня его опубликования, но не ранее 1 января 2021 года.", "2021-01-01.."},
	} {
		force := StatedForce(&document.Document{Lang: c.lang, Date: "2020-03-10", Text: c.text})
		if got := force.From + ".." + force.Until; got != c.want {
			t.Errorf("%s: %s, want %s", c.text, got, c.want)
		}
	}
}

func TestNoticesOfAnEnd(t *testing.T) {
	for _, c := range []struct {
		lang, notice string
		want         document.Status
	}{
		{"es", "Derogado por Decreto 5/2021, de 3 de mayo.", document.Repealed},
		{"es", "Artículo 1.\n(Derogado)", ""},
		{"ru", "Утратила силу", document.Repealed},
		{"zh", "此件已宣布失效", document.Expired},
	} {
		if got := StatedForce(&document.Document{Lang: c.lang, Text: c.notice}).Status; got != c.want {
			t.Errorf("%s: %q, want %q", c.notice, got, c.want)
		}
	}
}

package refine

import (
	"fmt"
	"testing"

	"github.com/actalib/acta/document"
)

func TestChangedFigures(t *testing.T) {
	const text = "El plazo es de 10 días.\n"
	for name, c := range map[string]struct{ before, after, want string }{
		"a figure":       {"Importe: 500", "Importe: 800", "[1] true"},
		"a token":        {"Ref. a7f3", "Ref. 09bc", "[1] true"},
		"a word":         {"Concedida", "Denegada", "[] false"},
		"a new line":     {"", "Derogada en 2024", "[] false"},
		"a tally":        {"Leída 7 veces", "Leída 19 veces", "[] true"},
		"the weather":    {"今日天气：晴 12℃", "今日天气：小雨 9℃", "[] true"},
		"a price":        {"Visitas guiadas: 10 euros", "Visitas guiadas: 12 euros", "[1] true"},
		"a limit of use": {"每人可申请2次", "每人可申请3次", "[1] true"},
	} {
		got := fmt.Sprint(ChangedFigures(&document.Document{Text: text + c.before}, &document.Document{Text: text + c.after}))
		if got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

package engine_test

import (
	"strings"
	"testing"

	"github.com/actalib/acta/extract/engine"
)

func TestNoticeOfRepealBesideTheTextIsKept(t *testing.T) {
	const notice = "Документ утратил силу"
	text := `<div class="content">` + strings.Repeat("<p>Совет утвердил программу развития порта после публичных слушаний, и жители могут с ней ознакомиться.</p>", 4) + "</div>"
	for name, c := range map[string]struct {
		above, below string
		want         bool
	}{
		"a banner above":  {`<div class="alert">` + notice + "</div>", "", true},
		"a line below":    {"", `<p class="badge">` + notice + "</p>", true},
		"a hidden stamp":  {`<div style="display:none">` + notice + "</div>", "", false},
		"another's entry": {"", `<aside><p>` + notice + "</p></aside>", false},
	} {
		extractor, err := engine.New(engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		body := `<html><meta charset="utf-8"><body><article><h1>О программе развития порта</h1><div>20.12.2024</div>` + c.above + text + c.below + "</article></body></html>"
		reading, err := extractor.Extract(engine.Input{URL: "http://example.org/doc/7.html", Body: []byte(body)})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(reading.Text, notice); got != c.want {
			t.Errorf("%s: kept is %t", name, got)
		}
	}
}

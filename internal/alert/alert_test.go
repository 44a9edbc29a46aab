package alert

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestADigestGoesOutOnceADayOrAWeek(t *testing.T) {
	shanghai := time.FixedZone("", 8*60*60)
	told := time.Date(2026, 12, 31, 17, 0, 0, 0, time.UTC) // Friday the 1st, at one in the night
	for _, c := range []struct {
		digest    string
		day, hour int
		want      bool
	}{{"", 1, 1, true}, {Daily, 1, 23, false}, {Daily, 2, 0, true}, {Weekly, 3, 23, false}, {Weekly, 4, 0, true}} {
		if got := isDue(c.digest, told, time.Date(2027, 1, c.day, c.hour, 0, 0, 0, shanghai)); got != c.want {
			t.Errorf("%+v: due = %v", c, got)
		}
	}
}

func TestAChatGetsShortValidJSON(t *testing.T) {
	long := section{event: arrived, total: 500}
	for range listedInMail {
		long.entries = append(long.entries, entry{strings.Repeat("养\"\\\n@all", 20), "https://example.org/a"})
	}
	text := chatText(message{name: "{text}", lang: "zh", sections: []section{long}})
	if len(text) > chatBytes || strings.Contains(text, "@") || !strings.Contains(text, "新增: 500") || !strings.Contains(text, "… +49") {
		t.Errorf("%d bytes: %s", len(text), text)
	}
	for _, template := range Templates {
		if checkChat("https://example.org/hook", template.JSON) != nil || !json.Valid([]byte(fill(template.JSON, text))) {
			t.Errorf("%s is not valid when filled", template.JSON)
		}
	}
}

func TestEveryLanguageHasEveryEvent(t *testing.T) {
	for lang, words := range eventWords {
		for what := range eventWords["en"] {
			if words[what] == "" {
				t.Errorf("%s lacks %s", lang, what)
			}
		}
	}
}

package alert

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/store"
)

func TestATemplateHasALimit(t *testing.T) {
	settle := func(size int) error {
		template := `"{text}` + strings.Repeat("a", size-len(`"{text}"`)) + `"`
		return new(Sender).settle(&store.Subscription{Name: "Laws", Webhook: "https://chat.example/", Template: template})
	}
	if err := settle(maxFieldBytes); err != nil {
		t.Error(err)
	}
	if err := settle(maxFieldBytes + 1); err == nil || !strings.Contains(err.Error(), "limit of 8 KiB") {
		t.Errorf("the error is %v", err)
	}
}

// Whatever a site calls its documents, their titles stay inside the strings of a template that was accepted.
func FuzzTemplate(f *testing.F) {
	for _, template := range Templates {
		f.Add(template.JSON, `", "channel": "all`)
	}
	f.Add(`{"text": "\{text}"}`, `", "channel": "all`)
	f.Add(`{"text": "\u123{text}"}`, "通知")
	f.Fuzz(func(t *testing.T, template, text string) {
		if checkChat("https://chat.example/", template) != nil {
			return
		}
		if body := fill(template, text); !json.Valid([]byte(body)) {
			t.Errorf("%q gives %q", template, body)
		}
	})
}

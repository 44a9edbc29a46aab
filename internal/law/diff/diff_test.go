package diff

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv/property"
)

func TestArticlesAreFollowedByTheirWords(t *testing.T) {
	before := document.Document{Text: "第一条 为了保障供水安全，制定本条例。\n第二条 用户应当按月缴纳水费。\n第三条 禁止损坏消火栓。\n第四条 违者处五百元罚款，并责令改正。\n第五条 本条例由水务局解释。"}
	after := document.Document{Text: "第一条 为了保障供水安全，制定本条例。\n第二条 鼓励使用再生水。\n第三条 禁止损坏消火栓。\n第四条 违者处一千元罚款，并责令改正。\n第五条 用户应当按月缴纳水费。"}
	var got []string
	for _, c := range Documents(&before, &after) {
		got = append(got, fmt.Sprint(c.From, ">", c.To, " ", c.Kind, " ", c.Renumbered, c.Moved))
	}
	want := "第一条>第一条 same false false; >第二条 added false false; 第三条>第三条 same false false; 第四条>第四条 changed false false; " +
		"第二条>第五条 same true true; 第五条> removed false false"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %s", strings.Join(got, "; "))
	}
}

func TestWords(t *testing.T) {
	if got := fmt.Sprint(words("una ayuda de 250 euros", "una ayuda de 350 euros")); got != "[{same una ayuda de } {removed 250} {added 350} {same  euros}]" {
		t.Error(got)
	}
}

func TestChangesHoldBothTexts(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("养老 ab，我1\n")))
	property.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		earlier, later := "", ""
		for _, c := range Documents(&document.Document{Text: before}, &document.Document{Text: after}) {
			for _, part := range c.Parts {
				if part.Kind != Added {
					earlier += part.Text
				}
				if part.Kind != Removed {
					later += part.Text
				}
			}
		}
		// What has moved stands where the later text has it.
		if withoutSpaces(later) != withoutSpaces(after) || len(withoutSpaces(earlier)) != len(withoutSpaces(before)) {
			t.Fatalf("%q and %q", earlier, later)
		}
	})
}

func FuzzDocuments(f *testing.F) {
	f.Add("第一条 处五十元罚款。\nArtículo 2. El plazo.", "Artículo 2. El nuevo plazo.\n第一条 处二百元罚款。")
	f.Fuzz(func(t *testing.T, earlier, later string) {
		before, after := &document.Document{Text: strings.ToValidUTF8(earlier, "")}, &document.Document{Text: strings.ToValidUTF8(later, "")}
		for _, c := range Documents(before, before) {
			if c.Kind != Same {
				t.Fatalf("a text differs from itself: %+v", c)
			}
		}
		for _, c := range Documents(before, after) {
			for _, part := range c.Parts {
				from := after
				if part.Kind == Removed {
					from = before
				}
				if !strings.Contains(withoutSpaces(from.Text), withoutSpaces(part.Text)) {
					t.Fatalf("%+v is not in %q", part, from.Text)
				}
			}
		}
	})
}

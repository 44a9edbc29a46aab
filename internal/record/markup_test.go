package record

import "testing"

const (
	tableText     = "标准\nSee the law.\n项目\t金额\n补贴\t5*2"
	tableMarkdown = "## 标准\n\nSee [the law](https://example.org/law.html).\n\n| 项目 | 金额 |\n| --- | --- |\n| 补贴 | 5\\*2 |\n"
)

func TestMarkup(t *testing.T) {
	for name, c := range map[string]struct{ text, markdown, want string }{
		"a heading, a link and a table": {tableText, tableMarkdown, tableMarkdown},
		"paragraphs alone":              {"One\n5*2", "One\n\n5\\*2\n", ""},
		"another text":                  {"One\nThree", "## One\n\nTwo\n", ""},
	} {
		if got := MarkupOf(c.text, c.markdown).Apply(c.text); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
	held, lacking := 0, len(tableMarkdown)-len(withoutBreaks.Replace(tableText))
	for _, insertion := range MarkupOf(tableText, tableMarkdown) {
		held += len(insertion.Signs)
	}
	if held != lacking {
		t.Errorf("the markup holds %d bytes, and the text lacks only %d", held, lacking)
	}
}

func FuzzMarkup(f *testing.F) {
	f.Add(tableText, tableMarkdown)
	f.Fuzz(func(t *testing.T, text, markdown string) {
		if markup := MarkupOf(text, markdown); markup != nil && markup.Apply(text) != markdown {
			t.Errorf("%q comes back as %q", markdown, markup.Apply(text))
		}
	})
}

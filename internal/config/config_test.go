package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/actalib/acta/internal/setting"
)

func load(t *testing.T, dir, content string) (*Config, error) {
	path := filepath.Join(dir, "acta.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "library: data\nsources:\n  - start: [https://example.org/list/index.html]\n    region: 成都\n    delay: 2s\n    exclude: [personnel]\n"
	dir := t.TempDir()
	want, err := load(t, dir, clean)
	if err != nil || want.Library != filepath.Join(dir, "data") || want.Sources[0].Name != "example.org-list" || *want.Sources[0].Delay != setting.Duration(2*time.Second) {
		t.Fatalf("%+v, %v", want, err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"bare values":     strings.NewReplacer("[", "", "]", "", "2s", "2", "personnel", "Personnel").Replace(clean),
	} {
		if got, err := load(t, dir, content); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	const source = "sources:\n  - start: https://example.org/\n"
	for content, want := range map[string]string{
		"\nlibary: x":                                               `line 2: unknown field "libary"`,
		"retention: 90":                                             `line 1: "90" would be 1m30s; write the age in days`,
		"retention: 6m":                                             `line 1: "6m" would be 6m0s`,
		"private: yes":                                              "line 1: expected true or false",
		"max_body_mib: 10MB":                                        "line 1: expected a whole number",
		"schedule: */5 * * * *":                                     "put a value that starts with * in quotes",
		"sources:\n  start: x":                                      "line 2: expected a list",
		"sources:\n\t- start: x":                                    "indent with spaces",
		"sources:\n  - start：x":                                     "a plain colon and a space",
		"timezone:\u00a0UTC\nprivate: true":                         "a no-break or wide space",
		"timezone: UTC\n---\nprivate: true":                         "line 2: --- starts a second document",
		`library: "C:\new\test"`:                                    "line 1: in double quotes a backslash",
		source + "    region: “成都”":                                 "line 3: “成都” is in typographic quotes",
		source + "    hosts: [a.cn，b.cn]":                           "line 3: part the values",
		"timezone: Beijing":                                         "line 1: timezone",
		"schedule: daily":                                           "line 1: schedule",
		"sources:\n  - name: x":                                     "line 2: sources[0].start",
		"sources:\n  - start: example.org":                          "line 2: sources[0].start",
		source + "    scope: all":                                   "line 3: sources[0].scope",
		source + "    sector: ecology":                              "line 3: sources[0].sector",
		source + "    delay: soon":                                  `line 3: "soon"`,
		source + "    exclude: [staff]":                             "line 3: sources[0].exclude",
		source + "    region: \xb3\xc9\xb6\xbc":                     "line 3 is not UTF-8",
		source + "  - start: http://example.org":                    "line 3: sources[1].name",
		source + "    steps:\n      - {fill: number, pattern: '('}": "line 4: sources[0].steps[0].pattern",
	} {
		if _, err := load(t, t.TempDir(), content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %q", content, err, want)
		}
	}
}

func TestExamplesLoad(t *testing.T) {
	files, _ := filepath.Glob("../../examples/*.yaml")
	for _, file := range files {
		if strings.HasSuffix(file, ".rules.yaml") {
			continue
		}
		if c, err := Load(file); err != nil || len(c.Sources) < 10 {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("retention: 90d\nattributes: {a: [b]}\nsources:\n  - &s {start: 'https://example.org/', delay: 1.5, steps: [{map: title, values: {a: b}}]}\n  - <<: *s\n    name: |\n      x\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := load(t, dir, content); err != nil && !strings.Contains(err.Error(), "acta.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

package linked_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/config"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/linked"
	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
	"github.com/actalib/acta/internal/testenv"
)

func TestAragonSubjects(t *testing.T) {
	cfg, err := config.Load(filepath.Join(testenv.Root(), "examples", "aragon.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	mapping, long := linked.NewMapping(cfg, nil), "https://arasaac.org/"+strings.Repeat("a", 1500)
	if graph := mapping.Graph.Value(); graph != "http://opendata.aragon.es/def/ei2av2" {
		t.Errorf("graph %s", graph)
	}
	for _, c := range []struct{ url, sector, want string }{
		{"https://www.saludinforma.es/citas?a=~", "salud", "salud/documento/webpage/12L2NpdGFzP2E9fg"},
		{"https://arasaac.org/a", "", "sector-publico/documento/webpage/99aHR0cHM6Ly9hcmFzYWFjLm9yZy9h"},
		{long, "../x", "sector-publico/documento/webpage/~" + ident.PublicID(long)},
	} {
		subject := mapping.Subject(&document.Document{URL: c.url, Sector: c.sector}).Value()
		if subject != "http://opendata.aragon.es/recurso/"+c.want || mapping.Identify(subject) != ident.PublicID(c.url) {
			t.Errorf("%.60s is %s, identified as %q", c.url, subject, mapping.Identify(subject))
		}
	}
}

func TestFrequency(t *testing.T) {
	for schedule, want := range map[string]string{
		"": "IRREG", "0 7,12 * * *": "DAILY_2", "0 6 * * 1-5": "DAILY", "0 3 * * 0": "WEEKLY", "@monthly": "MONTHLY", "0 0 1 1 *": "ANNUAL", "0 0 30 2 *": "IRREG",
	} {
		if got := (linked.Dataset{Source: source.Source{Start: setting.List{"x"}, Schedule: schedule}}).Frequency(); got != want {
			t.Errorf("%q is %s, want %s", schedule, got, want)
		}
	}
}

func TestWrongSettingsNameTheirLine(t *testing.T) {
	for settings, want := range map[string]string{
		"triplestore: user:secret@host":                "line 1: triplestore",
		"linked:\n  subject: '{sector}'":               "line 2: linked.subject",
		"linked:\n  graph: ei2a":                       "line 2: linked.graph",
		"linked:\n  url_codes: {a: 1, b: 11}":          "could share an IRI",
		"catalog:\n  title: x\n  license: CC BY":       "line 3: catalog.license",
		"sources:\n- start: http://e/\n  publisher: X": "line 3: sources[0].publisher",
	} {
		path := filepath.Join(t.TempDir(), "acta.yaml")
		if err := os.WriteFile(path, []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := config.Load(path); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v, want %s", settings, err, want)
		}
	}
}

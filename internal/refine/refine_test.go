package refine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/source"
)

// pipelineOf leaves out the analysis, which would load dictionaries.
func pipelineOf(t *testing.T, src source.Source) *Pipeline {
	t.Helper()
	extractor, err := extraction.New(extract.Options{})
	if err != nil {
		t.Fatal(err)
	}
	src.Skip = append(src.Skip, source.StepAnalyse)
	p, err := (&Refinery{Extractor: extractor}).Pipeline(src, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct {
		source      source.Source
		in          Input
		field, want string
	}{
		"the source's region": {source.Source{Region: "成都"}, Input{}, "region", "成都"},
		"a row's own region":  {source.Source{Region: "成都"}, Input{Doc: document.Document{Region: "武汉"}}, "region", "武汉"},
		"the list's date":     {source.Source{}, Input{Listed: document.Item{Date: "2024-03-05"}}, "date", "2024-03-05"},
		"the page's date first": {
			source.Source{}, Input{Doc: document.Document{Date: "2024-03-01"}, Listed: document.Item{Date: "2024-03-05"}}, "date", "2024-03-01",
		},
		"one spelling": {source.Source{}, Input{Doc: document.Document{Number: "川府发［２０２４］ ５号"}}, "number", "川府发〔2024〕5号"},
		"a skipped step": {
			source.Source{Skip: []string{source.StepNormalise}}, Input{Doc: document.Document{Number: "川府发[2024]5号"}}, "number", "川府发[2024]5号",
		},
		"a pattern's group": {
			source.Source{Steps: []source.Step{{Fill: "author", From: "text", Pattern: `经办：(\p{Han}+)`}}},
			Input{Doc: document.Document{Text: "经办：王五。"}}, "author", "王五",
		},
		"a mapped value": {
			source.Source{Steps: []source.Step{{Map: "issuer", Values: map[string]string{"市府办": "市人民政府办公厅"}}}},
			Input{Doc: document.Document{Issuer: "市府办"}}, "issuer", "市人民政府办公厅",
		},
		"a value that does not suit": {
			source.Source{Steps: []source.Step{{Fill: "date", From: "text", Pattern: `\w+`}}}, Input{Doc: document.Document{Text: "soon"}}, "date", "",
		},
	} {
		c.in.URL = "https://a.example/1"
		r, err := pipelineOf(t, c.source).Run(c.in)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := *r.Doc.Field(c.field); got != c.want {
			t.Errorf("%s: %s is %q, want %q", name, c.field, got, c.want)
		}
	}
}

func TestAnExcludedRecordMatchesNoOther(t *testing.T) {
	p := pipelineOf(t, source.Source{Steps: []source.Step{{Exclude: "title", Pattern: "^内部"}}})
	r, err := p.Run(Input{URL: "https://a.example/1", Doc: document.Document{Title: "内部通知", Text: "正文。"}})
	if err != nil || !strings.Contains(r.Excluded, "title") || len(r.Keys) > 0 {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestAPanicFailsOneRecord(t *testing.T) {
	p := pipelineOf(t, source.Source{})
	// The second step of a stage runs in a goroutine of its own.
	p.addStage(step{"sound", func(*work) []string { return nil }}, step{"faulty", func(w *work) []string {
		if w.Doc.Title == "odd" {
			panic("out of range")
		}
		return nil
	}})
	_, err := p.Run(Input{URL: "https://a.example/1", Doc: document.Document{Title: "odd"}})
	if !errors.Is(err, ErrStep) || !strings.Contains(err.Error(), "faulty: out of range") {
		t.Errorf("the odd record: %v", err)
	}
	if _, err := p.Run(Input{URL: "https://a.example/2", Doc: document.Document{Title: "plain"}}); err != nil {
		t.Errorf("the next record: %v", err)
	}
}

func TestWhatCountsAsAChange(t *testing.T) {
	page := func() document.Document {
		return document.Document{
			Title: "Ayudas", Text: "Se convocan ayudas.",
			Attributes:  []document.Attribute{{Name: "Importe", Value: "500 €"}, {Name: "Visitas", Value: "17"}},
			Attachments: []document.Attachment{{URL: "https://a.example/a.bin", SHA256: "aa"}},
		}
	}
	for name, c := range map[string]struct {
		edit    func(d *document.Document)
		changes bool
	}{
		"a word":             {func(d *document.Document) { d.Text = "Se anulan ayudas." }, true},
		"a table's value":    {func(d *document.Document) { d.Attributes[0].Value = "600 €" }, true},
		"an unreadable file": {func(d *document.Document) { d.Attachments[0].SHA256 = "bb" }, true},
		"the stated force":   {func(d *document.Document) { d.Validity = &document.Validity{Status: document.Repealed} }, true},
		"white space":        {func(d *document.Document) { d.Text = "Se\u00a0convocan\n ayudas.\u200b" }, false},
		"a counter":          {func(d *document.Document) { d.Attributes[1].Value = "18" }, false},
		"the table's order":  {func(d *document.Document) { slices.Reverse(d.Attributes) }, false},
		"a file's address":   {func(d *document.Document) { d.Attachments[0].URL += "?token=2" }, false},
	} {
		before, after := page(), page()
		c.edit(&after)
		if changed := Checksum(&before) != Checksum(&after); changed != c.changes {
			t.Errorf("%s: changed is %v", name, changed)
		}
	}
}

func TestOnlyAChangeMakesAVersion(t *testing.T) {
	then, now := time.Unix(1000, 0), time.Unix(2000, 0)
	stored := &document.Document{Version: 2, FetchedAt: then, ChangedAt: then, GoneAt: then}
	read := &document.Document{Text: "It is back."}
	for _, c := range []struct {
		changed bool
		stamp   Stamp
		outcome Outcome
	}{
		{false, Stamp{Version: 2, CRC: Checksum(read), FetchedAt: then, ChangedAt: then}, Unchanged},
		{true, Stamp{Version: 3, CRC: Checksum(read), FetchedAt: now, ChangedAt: now}, Changed},
	} {
		stamp, outcome := Revised(stored, read, c.changed, now)
		if stamp != c.stamp || outcome != c.outcome {
			t.Errorf("changed %v: %+v, %s", c.changed, stamp, outcome)
		}
	}
}

func TestComposeLosesNothingOfACopy(t *testing.T) {
	original := document.Document{URL: "https://a.example/1", Source: "a", Title: "供水通知", Text: "明日停水。", GoneAt: time.Unix(1000, 0)}
	repost := document.Document{
		URL: "https://b.example/1", Source: "b", Region: "武汉", Title: "转发：供水通知", Text: "明日停水。\n责任编辑：王五",
		Number: "水发〔2024〕1号", Validity: &document.Validity{Status: document.Repealed},
	}
	p := Compose([]*record.Record{{Doc: original}, {Doc: repost}})
	got := fmt.Sprint(p.Doc.URL, p.Doc.AlsoAt, p.Sources, p.Regions, p.Doc.Number, " ", p.Doc.Validity.Status, p.Extra)
	want := "https://a.example/1[https://b.example/1] [a b] [武汉]水发〔2024〕1号 repealed[责任编辑：王五 转发：供水通知]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if !p.Doc.GoneAt.IsZero() {
		t.Error("it is gone, though a copy is still there")
	}
}

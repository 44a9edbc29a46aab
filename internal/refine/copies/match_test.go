package copies

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/testenv/property"
)

func longText(format string) string {
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, format, i, i*i)
	}
	return text.String()
}

func fingerprintOf(d document.Document) record.Fingerprint {
	f, _ := Fingerprint(&d, Unwritten{})
	f.URL = d.URL
	return f
}

type edit func(d *document.Document)

func before(text string) edit { return func(d *document.Document) { d.Text = text + "\n" + d.Text } }
func after(text string) edit  { return func(d *document.Document) { d.Text += text } }
func titled(text string) edit { return func(d *document.Document) { d.Title = text } }
func dated(day string) edit   { return func(d *document.Document) { d.Date = day } }

func replaced(old, now string) edit {
	return func(d *document.Document) { d.Text = strings.Replace(d.Text, old, now, 1) }
}

func numbered(number string) edit {
	return func(d *document.Document) { d.Number, d.Issuer = number, "甲山市人民政府" }
}

func row(name, value, key string) edit {
	return func(d *document.Document) {
		d.Attributes = append(d.Attributes, document.Attribute{Name: name, Value: value, Key: key})
	}
}

func attached(file document.Attachment) edit {
	return func(d *document.Document) { d.Attachments = append(d.Attachments, file) }
}

func both(edits ...edit) edit {
	return func(d *document.Document) {
		for _, e := range edits {
			e(d)
		}
	}
}

func TestMatch(t *testing.T) {
	spanish := document.Document{Title: "Ordenanza de ruidos de Villanueva", Text: longText("La norma %d fija un límite de %d para las terrazas de Villanueva.\n")}
	chinese := document.Document{Title: "甲山市绿化办法", Text: longText("事项%d：各单位应当在%d日内报送绿化情况。\n")}
	short := document.Document{Title: "停水通知", Text: "因管网检修，明日上午停水。"}
	none := both()
	// merged says where the two are one document.
	const nowhere, acrossSites, anywhere = 0, 1, 2
	for name, c := range map[string]struct {
		base          document.Document
		first, second edit
		merged        int
	}{
		"the same":           {short, none, none, anywhere},
		"punctuation":        {chinese, none, replaced("：各单位", " : 各 单位"), anywhere},
		"credit":             {spanish, after("Foto: EFE"), after("Fuente: gabinete de prensa, 2025"), anywhere},
		"credit in the line": {short, none, after("（编辑：新闻部）"), anywhere},
		"repeated title":     {chinese, none, before("甲山市绿化办法"), anywhere},
		"unknown credit":     {chinese, none, after("值班主任：李明"), acrossSites},
		"site in title":      {spanish, none, titled(spanish.Title + " | Diario de la Sierra"), acrossSites},
		"another headline":   {spanish, none, titled("El pleno pone coto al jaleo nocturno"), acrossSites},
		"forwarded":          {chinese, none, titled("乙川市林业局转发甲山市绿化办法"), anywhere},
		"another day":        {chinese, dated("2023-05-01"), dated("2024-05-01"), acrossSites},
		"passed on later":    {chinese, dated("2023-05-01"), both(dated("2024-05-01"), titled("【转载】甲山市绿化办法")), anywhere},
		"own tables":         {chinese, row("来源", "市政府", "source"), row("来源", "新华网", "source"), acrossSites},
		"counters":           {chinese, row("围观", "12次", ""), row("围观", "99次", ""), anywhere},
		"one file":           {chinese, attached(document.Attachment{URL: "a.rar", SHA256: "1"}), attached(document.Attachment{URL: "b.rar", SHA256: "1"}), anywhere},

		"a ticked circle":       {chinese, after("●合格 ○不合格。"), after("○合格 ●不合格。"), nowhere},
		"another column":        {chinese, after("甲\t是\n乙\t\t是"), after("甲\t\t是\n乙\t是"), nowhere},
		"a rating":              {chinese, after("等级为★★。"), after("等级为★★★。"), nowhere},
		"an accent in a name":   {spanish, after("Firma Ana Peña."), after("Firma Ana Pena."), nowhere},
		"a formula on two days": {short, dated("2024-05-01"), dated("2024-05-08"), nowhere},
		"first line":            {chinese, before("经审核，拟向甲公司发放补贴"), before("经审核，拟向乙合作社发放补贴"), nowhere},
		"a cue inside":          {chinese, after("甲公司违规转载。"), after("乙公司违规转载。"), nowhere},
		"verdict":               {chinese, after("审核：通过"), after("审核：不通过"), nowhere},
		"a station's own words": {chinese, after("本站拟聘用张伟。"), after("本站拟聘用张玮。"), nowhere},
		"ticks":                 {chinese, after("合格 ✓"), after("合格 ✗"), nowhere},
		"one letter":            {spanish, none, replaced("Villanueva", "Villanuevo"), nowhere},
		"figure":                {spanish, none, replaced("de 49 ", "de 94 "), nowhere},
		"decimal point":         {spanish, none, replaced("de 49 ", "de 4.9 "), nowhere},
		"sign":                  {spanish, none, replaced("de 49 ", "de -49 "), nowhere},
		"one more paragraph":    {spanish, none, after("Quedan exentas las fiestas."), nowhere},
		"under one number":      {chinese, numbered("甲府发〔2024〕4号"), both(numbered("甲府发〔2024〕4号"), replaced("在49日", "在94日")), nowhere},
		"two numbers":           {chinese, numbered("甲府发〔2024〕4号"), numbered("甲府发〔2024〕5号"), nowhere},
		"no real number":        {short, both(numbered("〔2024〕号"), dated("2024-05-01")), both(numbered("〔2024〕号"), dated("2024-06-01")), nowhere},
		"table value":           {chinese, row("罚款", "5万元", ""), row("罚款", "8万元", ""), nowhere},
		"two files":             {chinese, attached(document.Attachment{SHA256: "1"}), attached(document.Attachment{SHA256: "2"}), nowhere},
		"one more file":         {chinese, none, attached(document.Attachment{Text: "名单"}), nowhere},
		"name in the title":     {chinese, titled("关于甲公司的处罚决定"), titled("关于乙公司的处罚决定"), nowhere},
		"tags":                  {chinese, titled("【中标】绿化工程公告"), titled("【废标】绿化工程公告"), nowhere},
		"second part":           {chinese, none, titled("甲山市绿化办法（二）"), nowhere},
	} {
		for needed, host := range map[int]string{anywhere: "www.a.example", acrossSites: "b.example"} {
			a, b := c.base, c.base
			a.URL, b.URL = "https://a.example/1", "https://"+host+"/2"
			c.first(&a)
			c.second(&b)
			forth, back := Match(fingerprintOf(a), fingerprintOf(b)), Match(fingerprintOf(b), fingerprintOf(a))
			if forth != back || (forth != "") != (c.merged >= needed) {
				t.Errorf("%s, on %s: %q, and %q the other way", name, host, forth, back)
			}
		}
	}
}

func TestGroupsHoldNoConflictInAnyOrder(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var all []record.Fingerprint
		for i := range rapid.IntRange(2, 8).Draw(t, "copies") {
			d := document.Document{Title: "甲山市绿化办法", Text: longText("事项%d：在%d日内报送。\n")}
			d.URL = fmt.Sprintf("https://%s.example/%d", rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "site"), i)
			rapid.SampledFrom([]edit{both(), dated("2023-01-01"), dated("2024-01-01"), row("罚款", "1", ""), row("罚款", "2", ""), numbered("1号"), numbered("2号")}).Draw(t, "edit")(&d)
			all = append(all, fingerprintOf(d))
			all[i].Record = int64(i + 1)
		}
		matches := map[int64][]record.Match{}
		for _, a := range all {
			for _, b := range all {
				if reason := Match(a, b); reason != "" && a.Record != b.Record {
					matches[a.Record] = append(matches[a.Record], record.Match{Record: b.Record, Reason: reason})
				}
			}
		}
		groups := Group(slices.Clone(all), matches)
		if shuffled := Group(rapid.Permutation(all).Draw(t, "order"), matches); fmt.Sprint(shuffled) != fmt.Sprint(groups) {
			t.Fatalf("%v, but in another order %v", groups, shuffled)
		}
		for _, members := range groups {
			for _, a := range members {
				if slices.ContainsFunc(members, func(b record.Fingerprint) bool { return conflict(a, b) }) {
					t.Fatalf("%v are one document", members)
				}
			}
		}
	})
}

func FuzzFrameLosesNothing(f *testing.F) {
	f.Add("来源：某网\n正文。（编辑：甲）\n(完)")
	f.Fuzz(func(t *testing.T, text string) {
		framed := unframe(&document.Document{Text: text})
		for _, part := range append(framed.frame, framed.core) {
			if !strings.Contains(text, part) {
				t.Errorf("%q is not in the text", part)
			}
		}
		hashOf(text)
	})
}

func TestPicturesAndStruckText(t *testing.T) {
	const site, other = "https://a.example", "https://b.example"
	long, short := longText("La norma %d fija un límite de %d.\n"), "Se publica la lista de admitidos."
	picture := func(source string, isAnnounced bool) Unwritten {
		return Unwritten{Figures: []engine.Figure{{Source: source, IsAnnounced: isAnnounced}}}
	}
	for name, c := range map[string]struct {
		text, secondSite string
		first, second    Unwritten
		merged           bool
	}{
		"two pictures on one site":   {long, site, picture(site+"/1/a.png", false), picture(site+"/2/a.png", false), false},
		"one picture in two columns": {short, site, picture(site+"/1/W020240105123456.png", false), picture(site+"/2/W020240105123456.png", false), true},
		"a repost's own photograph":  {long, other, picture(site+"/a.png", false), picture(other+"/b.png", false), true},
		"a repost without it":        {long, other, picture(site+"/a.png", false), Unwritten{}, true},
		"a line over a scan":         {short, other, picture(site+"/a.png", false), picture(other+"/b.png", false), false},
		"a line without its scan":    {short, site, picture(site+"/a.png", false), Unwritten{}, false},
		"a table as a picture":       {long, other, picture(site+"/a.png", true), picture(other+"/b.png", true), false},
		"a struck-out word":          {long, other, Unwritten{Struck: []string{"límite"}}, Unwritten{}, false},
		"the same words struck out":  {long, other, Unwritten{Struck: []string{"un", "límite"}}, Unwritten{Struck: []string{"un límite"}}, true},
	} {
		d := document.Document{Title: "Lista de admitidos", Text: c.text}
		a, _ := Fingerprint(&d, c.first)
		b, _ := Fingerprint(&d, c.second)
		a.URL, b.URL = site+"/1", c.secondSite+"/2"
		if got := Match(a, b); (got != "") != c.merged {
			t.Errorf("%s: %q", name, got)
		}
	}
}

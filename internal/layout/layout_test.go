package layout

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
)

// design writes the page of the nth notice.
type design func(n int) string

func notice(n int, facts string) string {
	text := strings.Repeat(fmt.Sprintf("The council has approved works number %d on the northern road. ", n), 5)
	return fmt.Sprintf(`<html><title>Notice %d</title><body><h1>Notice %[1]d on road works</h1>%s<div class="text"><p>%s</p></div></body></html>`, n, facts, text)
}

func original(n int) string {
	return notice(n, fmt.Sprintf(`<p>Office: <span class="office">Roads %d</span></p>`, n))
}

func redesigned(n int) string {
	return notice(n, fmt.Sprintf(`<dl><dt>Unit</dt><dd id="unit">Roads %d</dd></dl>`, n))
}

func withoutOffice(n int) string { return notice(n, "") }

func walled(int) string {
	return `<html><title>Back soon</title><body><h1>Back soon</h1><p>` + strings.Repeat("We are moving our servers tonight. ", 9) + "</p></body></html>"
}

// site has stored its pages in the original design, and now serves another.
type site struct {
	Site
	t   *testing.T
	now design
}

func (s site) read(d design, n int) *extraction.Result {
	extractor, err := extraction.New(engine.Options{})
	if err != nil {
		s.t.Fatal(err)
	}
	result, err := extractor.Extract(engine.Input{URL: fmt.Sprint("http://example.org/", n), ContentType: "text/html", Body: []byte(d(n))})
	if err != nil {
		s.t.Fatal(err)
	}
	return result
}

// Page takes the notice's number from the length of its row's address.
func (s site) Page(_ context.Context, row document.Item, _ document.PageType) *extraction.Result {
	return s.read(s.now, len(row.URL))
}

func (s site) Stored(_ context.Context, record int64) (*extraction.Result, document.Item, error) {
	return s.read(original, int(record)), document.Item{URL: strings.Repeat("/", int(record))}, nil
}

// watch returns one that has seen six pages of the original design.
func (s site) watch() *Watch {
	own, err := rules.Parse("rules", "fields: {office: \"//span[@class='office']\"}")
	if err != nil {
		s.t.Fatal(err)
	}
	var memory Memory
	for n := 1; n <= 6; n++ {
		marks := marked(s.read(original, n), own, document.Detail).Marks
		memory.Usual.Samples = append(memory.Usual.Samples, Sample{Record: int64(n), Marks: marks})
	}
	w, err := NewWatch(own, memory)
	if err != nil {
		s.t.Fatal(err)
	}
	return w
}

func TestCheckPages(t *testing.T) {
	for name, c := range map[string]struct {
		now                         design
		isHeld, isRepaired, isFault bool
		office                      string
	}{
		"no change":            {now: original, office: "[Roads 9]"},
		"a redesign":           {now: redesigned, isHeld: true, isRepaired: true, office: "[Roads 9]"},
		"a field that is gone": {now: withoutOffice, isHeld: true, isFault: true, office: "[]"},
		"a wall":               {now: walled, isHeld: true, office: "[]"},
	} {
		s := site{t: t, now: c.now}
		w := s.watch()
		isHeld := w.HoldsPage(w.Apply(s.read(c.now, 9), document.Detail), nil, false)
		w, err := w.CheckPages(t.Context(), s, nil)
		if err != nil {
			t.Fatal(err)
		}
		office := fmt.Sprint(w.Apply(s.read(c.now, 9), document.Detail).Fields["office"])
		if isHeld != c.isHeld || (len(w.Changes) > 0) != c.isRepaired || (w.Fault.Cause != "") != c.isFault || office != c.office {
			t.Errorf("%s: held %v, repairs %v, fault %q, office %s", name, isHeld, w.Changes, w.Fault.Cause, office)
		}
		if old := w.Apply(s.read(original, 2), document.Detail).Fields["office"]; !c.isFault && fmt.Sprint(old) != "[Roads 2]" {
			t.Errorf("%s: a page in the original design now gives %v", name, old)
		}
	}
}

func TestListThatLosesItsDatesIsBroken(t *testing.T) {
	var known List
	for n := range 5 {
		known.Rows = append(known.Rows, document.Item{URL: fmt.Sprint("http://example.org/", n), Date: fmt.Sprint("2024-01-1", n)})
	}
	redate := func(rows int, date string) map[string]rowValues {
		now := rowsByURL(known.Rows)
		for _, row := range known.Rows[:rows] {
			row.Date = date
			now[row.URL] = valuesOf(row)
		}
		return now
	}
	for name, c := range map[string]struct {
		now  map[string]rowValues
		want bool
	}{
		"as it was":      {redate(0, ""), false},
		"one edited":     {redate(1, "2024-05-05"), false},
		"none has one":   {redate(5, ""), true},
		"all have today": {redate(5, "2024-05-05"), true},
	} {
		if got := known.breaks("date", c.now); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

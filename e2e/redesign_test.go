package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/actalib/acta/internal/harvest"
)

// source configures one source, with rules unless they are empty.
func (u *user) source(start, rules string) {
	config := "sources:\n  - name: grants\n    start: " + start + "\n"
	if rules != "" {
		u.write("grants.rules.yaml", rules)
		config += "    rules: grants.rules.yaml\n"
	}
	u.write("acta.yaml", config)
}

// audit compares the library with grants 1 to n. It returns the values that are wrong, and those that are missing.
func (u *user) audit(d design, n int, ruled bool) (wrong, missing []string) {
	documents := u.export()
	if len(documents) < n {
		missing = append(missing, fmt.Sprint(n-len(documents), " documents"))
	}
	for _, doc := range documents {
		number, _ := strconv.Atoi(strings.TrimSuffix(filepath.Base(doc.URL), ".html"))
		g := grantOf(number, d.spanish)
		check := func(name, got, want string) {
			if got == "" && want != "" {
				missing = append(missing, fmt.Sprintf("%d %s", number, name))
			} else if got != want {
				wrong = append(wrong, fmt.Sprintf("%d %s = %q, want %q", number, name, got, want))
			}
		}
		check("title", doc.Title, g.title)
		check("date", doc.Date, g.date)
		check("number", doc.Number, g.values["number"])
		check("version", strconv.Itoa(doc.Version), "1")
		check("text", strconv.FormatBool(strings.Contains(doc.Text, strings.Join(g.paragraphs, "\n"))), "true")
		if g.values["title"], g.values["office"] = g.title, g.office; !ruled {
			clear(g.values)
		}
		for _, name := range slices.Concat(grantFields, []string{"title", "office"}) {
			check("fields."+name, strings.Join(doc.Fields[name], "|"), g.values[name])
		}
	}
	return wrong, missing
}

func (u *user) expectAllRight(d design, n int, ruled bool) {
	u.t.Helper()
	if wrong, missing := u.audit(d, n, ruled); len(wrong)+len(missing) > 0 {
		u.t.Errorf("wrong: %q\nmissing: %q", wrong, missing)
	}
}

// TestRedesignsAreSurvived is seeded; REDESIGNS sets how many it tries.
func TestRedesignsAreSurvived(t *testing.T) {
	t.Parallel()
	count, _ := strconv.Atoi(os.Getenv("REDESIGNS"))
	count = cmp.Or(count, 24)
	outcomes := map[string]int{}
	for seed := range count {
		random := rand.New(rand.NewPCG(uint64(seed), 4))
		u, p, before, ruled := newUser(t), newPortal(t), firstDesign(seed%2 == 1), seed%6 < 4
		after := before.redesigned(random)
		for sample := grantOf(1, false); after.page(sample) == before.page(sample); {
			after = before.redesigned(random)
		}
		u.source(before.serve(p, 7), map[bool]string{true: before.rules()}[ruled])
		u.harvest()
		after.serve(p, 10)
		report := u.harvest(map[bool][]string{true: {"--full"}}[random.IntN(2) == 0]...)
		wrong, missing := u.audit(after, 10, ruled)
		if len(wrong) > 0 {
			t.Errorf("seed %d, %+v: %s with wrong values %q\n%+v", seed, after, report.Health, wrong, report.Repairs)
		}
		if len(missing) > 0 && report.Health != harvest.Degraded {
			t.Errorf("seed %d, %+v: %s, though it lacks %q", seed, after, report.Health, missing)
		}
		if outcomes[fmt.Sprintf("rules=%t %s", ruled, report.Health)]++; len(missing) > 0 || report.Health == harvest.Degraded {
			outcomes["lost"]++
			t.Logf("seed %d, %+v: %s; lacks %q", seed, after, report.Cause, missing)
		}
		p.Close()
	}
	if t.Log(outcomes); 20*outcomes["lost"] > count {
		t.Errorf("more than 5%% of %d redesigns were not repaired", count)
	}
}

// overhaul changes everything about the first design.
func overhaul() design {
	return design{class: func(name string) string { return "new-" + name }, heading: 1, pairs: 1, rows: 1, wording: 2, wrappers: 1, order: []int{3, 2, 1, 4, 0}}
}

func TestRepairIsReportedAndLasts(t *testing.T) {
	onBoth(t, func(t *testing.T, u *user) {
		p, before := newPortal(t), firstDesign(false)
		u.source(before.serve(p, 8), before.rules())
		equal(t, "health", u.harvest().Health, harvest.OK)
		overhaul().serve(p, 10)
		report := u.harvest()
		expect(t, report, "new=2 unchanged=8")
		equal(t, "health", report.Health, harvest.Repaired)
		equal(t, "requests for a new page", p.count("/doc/10."), 1)
		contains(t, u.run("status"), "{label: 发文字号}", "{label: 编列号码}", "//ul[@class='grants']/li")
		u.expectAllRight(before, 10, true)
		if file, err := os.ReadFile(filepath.Join(u.dir, "grants.rules.yaml")); err != nil || string(file) != before.rules() {
			t.Errorf("the user's rules are now %s, %v", file, err)
		}

		// Old and new responses are each read by the rules of their layout.
		u.run("refine")
		u.expectAllRight(before, 10, true)
		overhaul().serve(p, 11)
		report = u.harvest("--full")
		expect(t, report, "new=1 unchanged=10")
		equal(t, "health after the repair", report.Health, harvest.OK)

		before.serve(p, 12) // the site goes back
		expect(t, u.harvest("--full"), "new=1 unchanged=11")
		u.expectAllRight(before, 12, true)

		changed := grantOf(2, false)
		changed.values["deadline"] = "2031-01-01"
		p.page(changed.path, before.page(changed))
		expect(t, u.harvest("--full"), "changed=1 unchanged=11")
	})
}

func TestUnverifiedRepairStoresNothingWrong(t *testing.T) {
	t.Parallel()
	for _, wording := range []int{0, 2} {
		u, p, before, after := newUser(t), newPortal(t), firstDesign(false), firstDesign(false)
		u.source(before.serve(p, 8), before.rules())
		u.harvest()
		after.order, after.wording = []int{0, 2, 1, 3, 4}, wording // the two dates change places
		after.serve(p, 10)
		for _, a := range newest(1, 8) {
			p.handle(a.path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
		}
		report := u.harvest()
		equal(t, "health", report.Health, harvest.Degraded)
		contains(t, report.Cause, "the rules do not fit")
		if wrong, _ := u.audit(before, 10, true); len(wrong) > 0 {
			t.Errorf("wrong values: %q\n%+v", wrong, report)
		}

		// Once known pages answer, the pages taken since the break are redone.
		after.serve(p, 11)
		equal(t, "health", u.harvest().Health, harvest.Repaired)
		u.expectAllRight(before, 11, true)
	}
}

func TestLostFieldKeepsDoubtfulPagesOut(t *testing.T) {
	t.Parallel()
	u, p, before, after := newUser(t), newPortal(t), firstDesign(false), overhaul()
	u.source(before.serve(p, 8), strings.Replace(before.rules(), "{css: .facts,", "{required: true, css: .facts,", 1))
	u.harvest()
	after.order = []int{2, 1, 4, 0}
	after.serve(p, 10)
	for _, args := range [][]string{{"--full"}, nil} {
		report := u.harvest(args...)
		equal(t, "health", report.Health, harvest.Broken) // not one page could be read
		contains(t, report.Cause, "no new rule could be verified for contact")
		contains(t, report.Failed[0].Reason, "doubtful")
		u.expectAllRight(before, 8, true)
		equal(t, "documents", len(u.export()), 8)
	}
}

func TestRedesignedListIsNeverAQuietSuccess(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{"", "items: {css: ul.list li}"} {
		u, p := newUser(t), newPortal(t)
		u.source(p.publish(newest(1, 5), 5), rules)
		u.harvest()
		p.page("/list/1.html", framed("政策文件", `<div class="cards">`+each(newest(1, 5), func(a article) string {
			return fmt.Sprintf(`<div class="card"><em>%s</em><h4><a href="%s">%s</a></h4></div>`, a.date, a.path, a.title)
		})+"</div>"))
		report := u.harvest()
		expect(t, report, "unchanged=5")
		equal(t, "health", report.Health, map[bool]harvest.Health{true: harvest.OK, false: harvest.Repaired}[rules == ""])
		p.page("/list/1.html", framed("政策文件", "<div class='cards'></div>"))
		equal(t, "health with no rows", u.harvest().Health, harvest.Broken)
		equal(t, "documents", len(u.export()), 5)
	}
}

func TestListIsRelearntFromItsSecondPage(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	u.source(p.publish(newest(1, 4), 5), "items: {css: ul.list li}")
	u.harvest()
	p.pages(newest(5, 9))
	for path, articles := range map[string][]article{"/list/1.html": newest(5, 9), "/list/2.html": newest(1, 4)} {
		p.page(path, framed("政策文件", strings.Replace(rows(articles), `"list"`, `"files"`, 1)+`<div class="pager"><a href="/list/2.html">下一页</a></div>`))
	}
	report := u.harvest()
	expect(t, report, "new=5 unchanged=4")
	equal(t, "health", report.Health, harvest.Repaired)
}

func TestMovedListIsProposed(t *testing.T) {
	t.Parallel()
	u, p := newUser(t), newPortal(t)
	start := p.publish(newest(1, 5), 5)
	u.harvest(start)
	p.handle("/list/1.html", nil)
	p.page("/", `<html><body><a href="/news/">要闻</a> <a href="/open/files/">文件库</a></body></html>`)
	p.page("/news/", framed("要闻", rows(newest(20, 25))))
	p.page("/open/files/", framed("文件库", rows(newest(2, 6))))
	report := u.harvest()
	equal(t, "health", report.Health, harvest.Broken)
	contains(t, report.Cause, start, "404", p.URL+"/open/files/")
	equal(t, "documents", len(u.export()), 5)
}

func TestEditsAreNoRedesign(t *testing.T) {
	t.Parallel()
	u, p, d := newUser(t), newPortal(t), firstDesign(true)
	u.source(d.serve(p, 8), d.rules())
	u.harvest("--delay", "1ms") // one page at a time, since the order of storing decides which known pages are checked
	d.serve(p, 9)
	expect(t, u.harvest("--max-pages", "100"), "new=1 unchanged=8") // a run with a limit does not catch up
	if n := p.count("/doc/"); n > 9+2 {
		t.Errorf("a page without an optional field cost %d further requests", n-9)
	}
	for n, edit := range map[int]func(values map[string]string){
		9: func(values map[string]string) { values["budget"] = "50 euros" },
		1: func(values map[string]string) { delete(values, "budget") },
		2: func(values map[string]string) { values["deadline"] = "Suspendido" },
	} {
		g := grantOf(n, true)
		edit(g.values)
		p.page(g.path, d.page(g))
	}
	report := u.harvest("--full")
	expect(t, report, "changed=3 unchanged=6")
	equal(t, "health", report.Health, harvest.OK)
	equal(t, "deadline", u.document("/doc/2.html").Fields["deadline"][0], "Suspendido")
}

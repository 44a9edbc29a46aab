package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/rules"
)

// Items returns the rule that selects the records of a list, given at least two of
// its rows, or nil. Address gives a link the form that the rows' URLs have.
func Items(p *rules.Page, rows []document.Item, address func(string) string) rules.Rule {
	links := map[*html.Node]string{}
	for n := range p.Root.Descendants() {
		href := ""
		if p.Text == "" && n.Type == html.TextNode {
			href = n.Data
		} else if at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "href" }); at >= 0 {
			href = n.Attr[at].Val
		}
		if url := address(p.Resolve(strings.TrimSpace(href))); url != "" && slices.ContainsFunc(rows, func(row document.Item) bool { return row.URL == url }) {
			links[n] = url
		}
	}
	records := recordsAround(links)
	t, e := newTask("item", nil, nil), &example{Example: Example{Page: p}}
	for record := range records {
		if p.Text == "" {
			t.proposeNode(e, sighting{node: record}, 0)
			continue
		}
		for _, way := range t.ways(e, record) {
			if !strings.Contains(way.css, ":nth") && !strings.Contains(way.css, "+") {
				t.offer(rules.Selector{CSS: way.css}, way.cost)
			}
		}
	}
	var best *candidate
	for _, key := range slices.Sorted(maps.Keys(t.candidates)) {
		c := t.candidates[key]
		c.merit = coverage(p, c.Selector, records) - c.cost/10
		if c.merit >= 1 && (best == nil || c.merit > best.merit) {
			best = c
		}
	}
	if best == nil {
		return nil
	}
	return rules.Rule{best.Selector}
}

// recordsAround returns, with its URL, the largest element around each link that holds no other row's.
func recordsAround(links map[*html.Node]string) map[*html.Node]string {
	const several = "\x00"
	holds := map[*html.Node]string{}
	for link, url := range links {
		for n := link; n != nil; n = n.Parent {
			holds[n] = cmp.Or(holds[n], url)
			if holds[n] != url {
				holds[n] = several
			}
		}
	}
	records := map[*html.Node]string{}
	for n, url := range holds {
		if url != several && holds[n.Parent] == several {
			records[n] = url
		}
	}
	return records
}

// coverage counts the known rows that a selector finds, less those that it finds twice and
// the records that stand somewhere else than they do, such as a menu's entries.
func coverage(p *rules.Page, selector *rules.Selector, known map[*html.Node]string) (score float64) {
	records := (&rules.Rules{Items: rules.Rule{selector}}).Records(p)
	placeOf := func(r rules.Record) uint32 {
		return p.MarkOf("title", rules.Match{Node: engine.Node{Node: r.Node.Parent}}).Place
	}
	found, places := map[string]bool{}, map[uint32]bool{}
	for _, r := range records {
		if url := known[r.Node]; url != "" && !found[url] {
			found[url], places[placeOf(r)] = true, true
			score++
			if r.Date != "" { // the list itself, and not a box of the latest headlines
				score += 0.5
			}
		} else if url != "" {
			score--
		}
	}
	for _, r := range records {
		if !places[placeOf(r)] {
			score--
		}
	}
	return score - float64(len(places)-1)
}

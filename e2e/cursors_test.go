package e2e

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
)

// api is a list in JSON, five rows a reply, whose address does not show how it is paged.
type api struct {
	query, parameter string
	// from returns the first row that the parameter's value asks for.
	from func(value string) int
	// more and last stand beside the rows. NEXT is the number of the row that follows.
	more, last string
}

func afterPrefix(prefix string) func(string) int {
	return func(value string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(value, prefix))
		return n
	}
}

var apis = map[string]api{
	"next_cursor":   {"", "cursor", afterPrefix("c"), `"next_cursor": "cNEXT"`, `"next_cursor": null`},
	"nextPageToken": {"?size=5", "pageToken", afterPrefix("a/b+="), `"nextPageToken": "a/b+=NEXT"`, `"kind": "list"`},
	"next":          {"", "after", afterPrefix("a/b"), `"next": "a/bNEXT"`, `"next": ""`},
	"nested":        {"", "after", afterPrefix("c"), `"pageInfo": {"hasNextPage": true, "endCursor": "cNEXT"}`, `"pageInfo": {"hasNextPage": false, "endCursor": "cNEXT"}`},
	"no flag":       {"", "continuation", afterPrefix("c"), `"continuation": "cNEXT"`, `"continuation": "cNEXT"`},
	"unknown words": {"", "dalee", afterPrefix("c"), `"dalee": "cNEXT"`, `"dalee": null`},
	"an offset":     {"?skip=0", "skip", afterPrefix(""), `"total": 15`, `"total": 15`},
	"pages from 0":  {"", "page", func(value string) int { return 5 * afterPrefix("")(value) }, `"page": 0, "has_more": true`, `"has_more": false`},
}

// serve has the reply that begins at the row in broken give an error.
func (a api) serve(p *portal, articles []article, broken *atomic.Int64) string {
	p.pages(articles)
	p.handle("/api", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		from := min(a.from(r.FormValue(a.parameter)), len(articles))
		if from > 0 && int64(from) == broken.Load() {
			fmt.Fprint(w, `{"code": 7, "message": "busy"}`)
			return
		}
		to, around := min(from+5, len(articles)), a.more
		if to == len(articles) {
			around = a.last
		}
		records := each(articles[from:to], func(a article) string {
			return fmt.Sprintf(`,{"title": %q, "url": %q, "date": %q}`, a.title, a.path, a.date)
		})
		fmt.Fprintf(w, `{"items": [%s], %s}`, strings.TrimPrefix(records, ","), strings.ReplaceAll(around, "NEXT", strconv.Itoa(to)))
	})
	return p.URL + "/api" + a.query
}

func TestListsInJSONAreFollowedByTheirOwnNames(t *testing.T) {
	t.Parallel()
	for name, a := range apis {
		t.Run(name, func(t *testing.T) {
			expectWhole(t, newUser(t).harvest(a.serve(newPortal(t), newest(1, 15), new(atomic.Int64))), "new=15")
		})
	}
}

func TestErrorInThePlaceOfAPromisedReplyIsNoEnd(t *testing.T) {
	t.Parallel()
	u, broken := newUser(t), new(atomic.Int64)
	broken.Store(10)
	report := u.harvest(apis["next_cursor"].serve(newPortal(t), newest(1, 15), broken))
	equal(t, "verdict", fmt.Sprint(report.New, report.Complete), "10 false")
	broken.Store(0)
	expectWhole(t, u.harvest(), "new=5 unchanged=10")
}

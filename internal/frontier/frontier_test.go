package frontier

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/testenv/property"
)

func TestCountFailure(t *testing.T) {
	for name, c := range map[string]struct {
		outcome Outcome
		code    Code
		want    int
	}{
		"a success forgets them":       {New, "", 0},
		"a failure adds one":           {Failed, Unreachable, 3},
		"so does a failed part":        {New, PartsFailed, 3},
		"a wait decides nothing":       {Held, AwaitsReview, 2},
		"an old page is no failure":    {Excluded, TooEarly, 0},
		"what will not change rests":   {Skipped, NotDocument, MaxFailures},
		"as does a part that is shut":  {New, PartsSkipped, MaxFailures},
		"a stand-in is tried again":    {Kept, StandIn, 3},
		"and so is a page that's gone": {Gone, Missing, 3},
	} {
		task := Task{Outcome: c.outcome, Reason: Reason{Code: c.code}, Failures: 2}
		task.CountFailure()
		if task.Failures != c.want {
			t.Errorf("%s: %d failures, want %d", name, task.Failures, c.want)
		}
	}
}

func TestMeetQueuesOnlyWhatARowGivesCauseFor(t *testing.T) {
	row := document.Item{URL: "http://example.org/1", Title: "Notice", Date: "2024-01-02"}
	redated := row
	redated.Date = "2024-03-04"
	item := Meeting{Run: 2, First: Task{Kind: Item}}
	for name, c := range map[string]struct {
		task    Task
		row     document.Item
		meeting Meeting
		want    Outcome
	}{
		"the same row":            {Task{Outcome: New, Run: 1}, row, item, Unchanged},
		"a changed row":           {Task{Outcome: New, Run: 1}, redated, item, Queued},
		"twice in one run":        {Task{Outcome: New, Run: 2}, redated, item, New},
		"a file that gains a row": {Task{Outcome: Attached, Run: 2}, row, item, Queued},
		"a new field":             {Task{Outcome: New, Run: 2}, row, Meeting{Run: 2, GainsField: true}, Queued},
		"a page that waits":       {Task{Outcome: Held, Run: 1}, redated, item, Held},
		"a sublist at rest":       {Task{Kind: ListPage, Outcome: Passed, Run: 1}, row, item, Passed},
		"a sublist in a walk":     {Task{Kind: ListPage, Outcome: Passed, Run: 1}, row, Meeting{Run: 2, Rereads: true}, Queued},
		"a way out of a trap":     {Task{Outcome: Skipped, Reason: Reason{Code: Trap}, Run: 2}, row, item, Queued},
	} {
		c.task.Key, c.task.Row = row.URL, row
		c.task.Meet(c.row, c.meeting)
		if c.task.Outcome != c.want {
			t.Errorf("%s: %q, want %q", name, c.task.Outcome, c.want)
		}
	}
}

func TestTokenIsWhatDoesNotTellRowsApart(t *testing.T) {
	rows := func(queries ...string) (page []document.Item) {
		for _, query := range queries {
			page = append(page, document.Item{URL: "/view?" + query, Title: "Notice", Date: "2024-01-02"})
		}
		return page
	}
	withTokens := rows("id=1&t=bbbbbbbb", "id=2&t=cccccccc")
	if !DiffersByToken("/view?id=1&t=aaaaaaaa", withTokens[0], withTokens) {
		t.Error("a fresh token makes a new row")
	}
	namesakes := rows("id=2", "id=3")
	if DiffersByToken("/view?id=1", namesakes[0], namesakes) {
		t.Error("an id is taken for a token")
	}
}

func TestListEnd(t *testing.T) {
	for name, c := range map[string]struct {
		list            List
		rows            int
		isShort, lacked bool
	}{
		"no stated length":         {List{Held: 30}, 30, false, false},
		"all its rows":             {List{Expected: 30, Held: 30}, 30, false, false},
		"a row in a hundred":       {List{Expected: 100, Held: 99}, 99, false, false},
		"rows shown twice":         {List{Expected: 30, Held: 25}, 30, false, false},
		"short for the first time": {List{Expected: 30, Held: 10}, 10, true, true},
		"short again":              {List{Expected: 30, Held: 10, Short: true}, 10, true, false},
	} {
		c.list.End(3, c.rows)
		if c.list.Short != c.isShort || c.list.Lacks(0) != c.lacked {
			t.Errorf("%s: short %v, to be read again %v", name, c.list.Short, c.list.Lacks(0))
		}
	}
}

func TestRechecksKeepToTheirBudgetAndLeaveNoQueueOut(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		queue := func(name string) (tasks []Task) {
			for i := range rapid.IntRange(0, 40).Draw(t, name) {
				tasks = append(tasks, Task{Key: fmt.Sprint(name, i), Seen: make([]Seen, rapid.IntRange(1, 3).Draw(t, "requests"))})
			}
			return tasks
		}
		rechecks := Rechecks{Recent: queue("recent"), Lists: queue("list"), Documents: queue("document")}
		budget := Budget(rapid.IntRange(0, 3000).Draw(t, "known"))
		chosen := rechecks.Choose(budget)
		requests := 0
		for _, task := range chosen {
			requests += len(task.Seen)
		}
		if requests > budget {
			t.Fatalf("%d requests on a budget of %d", requests, budget)
		}
		for _, tasks := range [][]Task{rechecks.Recent, rechecks.Lists, rechecks.Documents} {
			if len(tasks) > 0 && !slices.ContainsFunc(chosen, func(task Task) bool { return task.Key == tasks[0].Key }) {
				t.Fatalf("%s never has its turn", tasks[0].Key)
			}
		}
	})
}

// crawl follows a chain of pages, and returns how many it visits of the first thousand.
func crawl(address func(page int) string, yield func(page int) Yield) (visited int) {
	path, family := Path{}, Family{}
	for ; visited < 1000 && !path.IsTrap(family); visited++ {
		family = family.After(path, yield(visited))
		path = path.Onward(address(visited), address(visited+1), yield(visited), false)
	}
	return visited
}

func TestChainsAreJudgedByTheirYield(t *testing.T) {
	month := func(page int) string { return fmt.Sprint("http://example.org/archive?month=", page) }
	always := func(yield Yield) func(int) Yield { return func(int) Yield { return yield } }
	yearly := func(page int) Yield {
		if page%12 == 0 {
			return NewContent
		}
		return NothingNew
	}
	if visited := crawl(month, always(NothingNew)); visited > pathBudget {
		t.Errorf("an empty calendar took %d pages", visited)
	}
	if visited := crawl(month, always(NewWords)); visited > pathBudget+1 {
		t.Errorf("a calendar that names its months took %d pages", visited)
	}
	if visited := crawl(month, yearly); visited < 1000 {
		t.Errorf("an archive with a document a year was left after %d pages", visited)
	}
}

func TestPathThatRepeatsItselfIsATrap(t *testing.T) {
	path := Path{}.Onward("http://example.org/a/a/a/", "http://example.org/a/a/a/a/", NewContent, false)
	if !path.IsTrap(Family{}) {
		t.Error("it is followed")
	}
}

package harvest

import (
	"context"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// siteWords owns, among what a source has shown, the texts of its pages.
var siteWords = ident.KeyOf("words")

// discoverSite queues the rows and links of a whole site's page.
func (v *visit) discoverSite(ctx context.Context, tx *store.Tx) error {
	l := &v.leads
	if err := v.markAttached(ctx, tx); err != nil {
		return err
	}
	yield, err := v.weigh(ctx, tx)
	if err != nil {
		return err
	}
	keys, err := v.meetRows(ctx, tx, func(row document.Item) frontier.Task { return v.siteRow(row, yield) })
	if err != nil {
		return err
	}
	// A list's links are the site's, but its requests are not.
	if l.sheet.Template != nil {
		if err := v.followList(ctx, tx, keys); err != nil {
			return err
		}
	}
	for _, link := range l.links {
		if err := v.meetLink(ctx, tx, link, frontier.SitePage, yield); err != nil {
			return err
		}
	}
	if l.guess == "" {
		return nil
	}
	return v.meetLink(ctx, tx, engine.Link{URL: l.guess}, frontier.Guess, yield)
}

// weigh returns what the page has yielded, and counts that for its family.
func (v *visit) weigh(ctx context.Context, tx *store.Tx) (frontier.Yield, error) {
	l, path := &v.leads, v.task.Path
	if l.words == 0 { // it was not read
		return frontier.NewWords, nil
	}
	rows := rowKeys(l.sheet.Rows)
	newRows, err := tx.Show(ctx, v.Source.ID, path.Family, rows)
	if err != nil {
		return 0, err
	}
	newWords, err := tx.Show(ctx, v.Source.ID, siteWords, []ident.Key{l.words})
	if err != nil {
		return 0, err
	}
	yield := frontier.NothingNew
	switch {
	case newRows > 0, newWords > 0 && l.hasSubstance, hasTitle(v.task.Row) && !l.isList, v.isStart(v.task.Key):
		yield = frontier.NewContent
	case newWords > 0 && len(rows) == 0:
		yield = frontier.NewWords
	}
	if v.before.CheckedRun != 0 && yield != frontier.NewContent { // a page counts against its family once
		return yield, nil
	}
	family, err := tx.Family(ctx, v.Source.ID, path.Family)
	if after := family.After(path, yield); err == nil && after != family {
		err = tx.SaveFamily(ctx, v.Source.ID, path.Family, after)
	}
	return yield, err
}

// rowKeys identifies the rows that name documents. Their addresses may carry the view that shows them, so
// they are known by what they say, unless that does not tell them apart.
func rowKeys(rows []document.Item) (keys []ident.Key) {
	wordsOf := func(row document.Item) ident.Key { return ident.KeyOf(row.Title + "\n" + row.Date) }
	counts := map[ident.Key]int{}
	for _, row := range rows {
		counts[wordsOf(row)]++
	}
	for _, row := range rows {
		switch {
		case row.Title == "", hasTitle(row) && counts[wordsOf(row)] > 1:
			keys = append(keys, ident.KeyOf(row.URL))
		case hasTitle(row):
			keys = append(keys, wordsOf(row))
		}
	}
	return keys
}

// siteRow returns the task for a row. One that names a document, or that a sitemap gives, is followed unless its page shows nothing new.
func (v *visit) siteRow(row document.Item, yield frontier.Yield) frontier.Task {
	task := frontier.NewTask(frontier.SitePage, frontier.SitePagePriority, row.URL, v.task.Key)
	task.Path = v.task.Path.Onward(v.task.Key, row.URL, yield, v.leads.isList)
	isNamed := hasTitle(row) && (yield == frontier.NewContent || !task.Path.Variant)
	if isNamed || row.Title == "" && !task.Path.Variant {
		task.Priority = frontier.ItemPriority
		task.Path = frontier.Path{Family: ident.KeyOf(weburl.Shape(row.URL))}
	}
	if scope := v.scope.Load(); !scope.site.Contains(row.URL) && scope.isAbove(row.URL) {
		task.Kind = frontier.Item
	}
	return task
}

// longestLabel is how much of a link's text is kept, in bytes.
const longestLabel = 300

func (v *visit) meetLink(ctx context.Context, tx *store.Tx, link engine.Link, kind frontier.Kind, yield frontier.Yield) error {
	address := v.leads.canonical(link.URL)
	task := frontier.NewTask(kind, frontier.SitePagePriority, address, v.task.Key)
	if outcome, _ := v.scope.Load().refusal(&task); address == "" || outcome != frontier.Queued {
		v.met.Add(link.URL, struct{}{})
		return nil
	}
	task.Path = v.task.Path.Onward(v.task.Key, address, yield, v.leads.isList)
	task.Path.Words = v.leads.dayWords
	task.Path.Text = engine.Head(link.Text, longestLabel)
	if isFile(address) {
		task.Priority = frontier.FilePriority
	}
	if address == v.leads.next {
		task.Cursor = frontier.Cursor{Follows: true, Promised: true}
		task.Content.IsList = true
	}
	family, err := tx.Family(ctx, v.Source.ID, task.Path.Family)
	if err != nil {
		return err
	}
	isTrap := task.Path.IsTrap(family)
	if !isTrap {
		v.met.Add(link.URL, struct{}{})
	}
	known, err := tx.Task(ctx, v.Source.ID, address)
	if err != nil {
		return err
	}
	isBetterWay := known != nil && known.Reason.Code == frontier.Trap && !isTrap
	// Of a spent family, the tasks that are queued already are enough to name it in the report.
	isWanted := !family.IsSpent() || !isTrap
	if known == nil && isWanted || isBetterWay {
		return v.save(ctx, tx, &task)
	}
	return nil
}

// markAttached keeps a page's files and frames from becoming documents of their own, unless a list names them.
func (v *visit) markAttached(ctx context.Context, tx *store.Tx) error {
	for _, address := range v.leads.attached {
		known, err := tx.Task(ctx, v.Source.ID, address)
		if err != nil {
			return err
		}
		if known != nil && (known.CheckedRun != 0 || !known.TriedAt.IsZero() || known.IsListed()) {
			continue
		}
		task := frontier.NewTask(frontier.SitePage, frontier.FilePriority, address, v.task.Key)
		task.Outcome = frontier.Attached
		if err := v.save(ctx, tx, &task); err != nil {
			return err
		}
	}
	return nil
}

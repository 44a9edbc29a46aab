package layout

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/extraction"
	"github.com/actalib/acta/internal/rules"
	"github.com/actalib/acta/internal/standin"
	"github.com/actalib/acta/internal/weburl"
)

// Site is what a check needs of a source and its library.
type Site interface {
	// Page reads a page as the site serves it now, with no rules. It returns nil if it cannot be had.
	Page(ctx context.Context, page document.Item, expected document.PageType) *extraction.Result
	// Stored reads a record's stored page with no rules, and returns it with its row. It returns nil for one that cannot be read.
	Stored(ctx context.Context, record int64) (*extraction.Result, document.Item, error)
	// List returns the first page of the list at a start URL, as last read well.
	List(ctx context.Context, start string) (List, error)
	// MayBeList reports whether a link leads to a page of the source's own.
	MayBeList(address string) bool
}

// with returns the watch as it is under another memory.
func (w *Watch) with(memory Memory) (*Watch, error) { return NewWatch(w.own, memory) }

// knownList returns a list's layout, unless it was taken under other rules.
func (w *Watch) knownList(ctx context.Context, site Site, start string) (List, error) {
	list, err := site.List(ctx, start)
	if list.Edition != w.Edition {
		return List{}, err
	}
	return list, err
}

// CheckLists repairs the rules of the held lists, and looks for the lost ones. Both are given by their start URLs.
func (w *Watch) CheckLists(ctx context.Context, site Site, held, lost []string) (*Watch, error) {
	for _, start := range held {
		known, err := w.knownList(ctx, site, start)
		if err != nil {
			return nil, err
		}
		memory := w.checkList(ctx, site, start, known)
		memory.Findings.ListsChecked = append(memory.Findings.ListsChecked, start)
		w, err = w.with(memory)
		if err != nil {
			return nil, err
		}
	}
	memory := w.Memory
	for _, start := range lost {
		known, err := site.List(ctx, start) // its rows are known under any rules
		if err != nil {
			return nil, err
		}
		memory.Findings.ListsSought = append(memory.Findings.ListsSought, start)
		if to := w.seek(ctx, site, start, known); to != "" {
			memory.Findings.Moves = append(memory.Findings.Moves, Move{From: start, To: to})
		}
	}
	return w.with(memory)
}

func (w *Watch) checkList(ctx context.Context, site Site, start string, known List) Memory {
	page := site.Page(ctx, document.Item{URL: start}, document.List)
	if page == nil || slices.Contains(w.Findings.ListsChecked, start) {
		return w.Memory
	}
	fault := w.listFault(known, w.Apply(page, document.List))
	if fault == "" {
		return w.Memory
	}
	memory, repaired := w.repairListFrom(ctx, site, known, page)
	if repaired {
		return memory
	}
	cause := fmt.Sprintf("%s: %s, and no new rule could be verified on known rows; the rows were found automatically", start, fault)
	memory.Findings.Causes = append(memory.Findings.Causes, cause)
	if w.own.Items != nil {
		memory.Findings.ListsAstray = append(memory.Findings.ListsAstray, start)
	}
	return memory
}

// repairListFrom goes on to a list's next pages when new rows have pushed the known ones there.
func (w *Watch) repairListFrom(ctx context.Context, site Site, known List, page *extraction.Result) (Memory, bool) {
	const mostPages = 4
	var pages []*extraction.Result
	for page != nil {
		pages = append(pages, page)
		memory, repaired := w.repairList(known, pages)
		next := canonical(w.Apply(page, document.List).Next)
		if repaired || next == "" || len(pages) == mostPages {
			return memory, repaired
		}
		page = site.Page(ctx, document.Item{URL: next}, document.List)
	}
	return w.Memory, false
}

// seek looks among the home page's links for a list that has moved.
func (w *Watch) seek(ctx context.Context, site Site, start string, known List) string {
	if known.Size == 0 {
		return ""
	}
	home := site.Page(ctx, document.Item{URL: weburl.Origin(start) + "/"}, "")
	if home == nil {
		return ""
	}
	links := slices.DeleteFunc(home.Links(), func(link engine.Link) bool { return !site.MayBeList(link.URL) })
	for _, address := range known.candidates(start, links) {
		page := site.Page(ctx, document.Item{URL: address}, document.List)
		if page != nil && known.isIn(w.Apply(page, document.List).Items) {
			return address
		}
	}
	return ""
}

// CheckPages reads known pages again, and repairs the rules that no longer give their values. If the first that
// answer are as they were, the site has not been redesigned. Held are the rows of the pages that raised the question.
func (w *Watch) CheckPages(ctx context.Context, site Site, held []document.Item) (*Watch, error) {
	const mostRequests = 16
	var redesigned, steady []witness
	records := w.Usual.witnesses()
	for _, record := range records[:min(len(records), mostRequests)] {
		found, err := w.witness(ctx, site, record, held)
		if err != nil {
			return nil, err
		}
		switch {
		case found == nil:
		case w.isRedesigned(*found):
			redesigned = append(redesigned, *found)
		default:
			steady = append(steady, *found)
		}
		if len(redesigned) == 0 && len(steady) > 0 && w.isTelling(steady) {
			break
		}
	}
	memory := w.Memory
	if len(redesigned)+len(steady) > 0 {
		memory = w.repair(redesigned, steady)
	}
	memory.Findings.PagesChecked = true
	repaired, err := w.with(memory)
	if err == nil && memory.Fault.Cause == "" {
		repaired.noteStrangers(ctx, site, held)
	}
	return repaired, err
}

// witness returns a known page as it was and as it is, or nil. One whose address has gone may be among the held, under its title.
func (w *Watch) witness(ctx context.Context, site Site, record int64, held []document.Item) (*witness, error) {
	stored, row, err := site.Stored(ctx, record)
	if stored == nil {
		return nil, err
	}
	then := w.Apply(stored, document.Detail)
	now := site.Page(ctx, row, document.Detail)
	moved := slices.IndexFunc(held, func(other document.Item) bool { return other.Title == then.Title })
	if now == nil && moved >= 0 {
		now = site.Page(ctx, held[moved], document.Detail)
	}
	// A page that has lost the text is another page, such as a stand-in, and teaches nothing.
	if now == nil || !standin.Keeps(now.Tree().Text+"\n"+now.Text, then.Text) {
		return nil, nil
	}
	return &witness{Then: then, Now: now}, nil
}

// noteStrangers reports new pages in a layout that the rules do not fit and that no known page shares.
func (w *Watch) noteStrangers(ctx context.Context, site Site, held []document.Item) {
	const sample = 5
	for _, row := range held[:min(len(held), sample)] {
		page := site.Page(ctx, row, document.Detail)
		if page != nil && w.Apply(page, document.Detail).Unsure && !standin.IsUnlikeRow(&page.Document, row) {
			cause := "the rules do not fit the layout of " + row.URL + ", and no known page has that layout to learn from; it was read automatically"
			w.Findings.Causes = append(w.Findings.Causes, cause)
			return
		}
	}
}

// HoldsPage reports whether a page may show a redesign, and so must wait for CheckPages. Former holds its stored marks, if any.
func (w *Watch) HoldsPage(page *extraction.Result, former map[string]rules.Mark, isStored bool) bool {
	if w.Findings.PagesChecked || len(w.Usual.Samples) == 0 {
		return false
	}
	hasMoved := former != nil && !maps.Equal(former, page.Marks)
	isSuspect := w.suspects(page) && (!isStored || hasMoved)
	return isSuspect || hasMoved && loses(former, page)
}

// ListVerdict is what the first page of a source's list shows of its layout.
type ListVerdict struct {
	// Holds is set when the page must wait for CheckLists.
	Holds bool
	// Layout is set when the page was read well.
	Layout *List
	// Warning is a cause for the source's health.
	Warning string
}

// JudgeList compares the list at a start URL with how it was. IsOnly is set when the source has no other.
func (w *Watch) JudgeList(ctx context.Context, site Site, start string, page *extraction.Result, isOnly bool) (v ListVerdict, err error) {
	known, err := w.knownList(ctx, site, start)
	if err != nil {
		return v, err
	}
	if !slices.Contains(w.Findings.ListsChecked, start) && w.listFault(known, page) != "" {
		return ListVerdict{Holds: true}, nil
	}
	list, isAstray := w.listOf(page), slices.Contains(w.Findings.ListsAstray, start)
	if list.Size > 0 && !isAstray {
		v.Layout = &list
	}
	ruleIsIdle := w.own.Items != nil && !list.Ruled && !isAstray
	if ruleIsIdle && isOnly && len(w.Findings.Causes) == 0 {
		v.Warning = start + ": the items rule matches nothing, so the rows were found automatically"
	} else if known.hasCollapsedTo(list) {
		v.Warning = fmt.Sprintf("%s: its first page had %d items, and now has %d", start, known.Size, list.Size)
	}
	return v, nil
}

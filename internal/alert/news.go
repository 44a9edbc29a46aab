package alert

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/cause"
	"github.com/actalib/acta/internal/harvest"
	"github.com/actalib/acta/internal/index"
	"github.com/actalib/acta/internal/search"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// changesAtOnce is how many of the library's changes are read in one query.
const changesAtOnce = 10_000

var endedDocuments = search.Query{}.With(index.Status, string(document.Superseded), string(document.Repealed), string(document.Expired))

// sight holds the rows that a search finds, and those whose force has ended.
type sight struct{ found, ended *roaring.Bitmap }

// look runs a subscription's search.
func (s *Sender) look(ctx context.Context, sub store.Subscription) (now sight, err error) {
	params, err := url.ParseQuery(sub.Query)
	if err != nil {
		return now, err
	}
	now.found, err = s.Search.Rows(ctx, search.QueryOf(params))
	if err != nil {
		return now, err
	}
	now.ended, err = s.Search.Rows(ctx, endedDocuments)
	return now, err
}

func sightIn(progress store.Progress) (sight, error) {
	told := sight{roaring.New(), roaring.New()}
	return told, cmp.Or(told.found.UnmarshalBinary(progress.Found), told.ended.UnmarshalBinary(progress.Ended))
}

// saveIn notes a sight as told.
func (told sight) saveIn(progress *store.Progress) (err error) {
	progress.Found, err = told.found.MarshalBinary()
	if err != nil {
		return err
	}
	progress.Ended, err = roaring.And(told.ended, told.found).MarshalBinary()
	return err
}

// start returns the progress of a subscription that has told all that its search finds now.
func (s *Sender) start(ctx context.Context, sub store.Subscription) (progress store.Progress, err error) {
	progress.Seq, err = s.Store.Seq(ctx)
	if err != nil {
		return progress, err
	}
	now, err := s.look(ctx, sub)
	if err != nil {
		return progress, err
	}
	err = now.saveIn(&progress)
	return progress, err
}

// searchNews compares what a search finds now with what its subscription has told.
// A document's end is told even when it then leaves the search, as one for what is in force.
func (s *Sender) searchNews(ctx context.Context, sub store.Subscription) ([]section, store.Progress, error) {
	progress := sub.Progress
	last, err := s.Store.Seq(ctx)
	if err != nil || last == progress.Seq {
		return nil, progress, err
	}
	told, err := sightIn(progress)
	if err != nil {
		return nil, progress, err
	}
	now, err := s.look(ctx, sub)
	if err != nil {
		return nil, progress, err
	}
	renewed, later, err := s.renewed(ctx, progress.Seq, last)
	if err != nil {
		return nil, progress, err
	}
	now.found.AndNot(later) // they are for the next time, and must not come twice
	heirs, err := s.followMerges(ctx, told, progress.Seq)
	if err != nil {
		return nil, progress, err
	}
	renewed.AndNot(heirs)

	justEnded := roaring.AndNot(roaring.And(told.found, now.ended), told.ended)
	toldAndRenewed := roaring.AndNot(roaring.FastAnd(now.found, told.found, renewed), justEnded)
	// A document that was removed with its source, and is harvested again, has no earlier version to differ from.
	addedAgain, err := s.firstVersions(ctx, toldAndRenewed)
	if err != nil {
		return nil, progress, err
	}
	news, err := s.sectionsOf(ctx, map[event]*roaring.Bitmap{
		arrived: roaring.Or(roaring.AndNot(now.found, told.found), addedAgain),
		changed: roaring.AndNot(toldAndRenewed, addedAgain),
		ended:   justEnded,
	})
	if err != nil {
		return nil, progress, err
	}
	progress.Seq = last
	err = sight{roaring.Or(told.found, now.found), now.ended}.saveIn(&progress)
	return news, progress, err
}

// firstVersions returns those of some rows whose documents have had one version only.
func (s *Sender) firstVersions(ctx context.Context, rows *roaring.Bitmap) (*roaring.Bitmap, error) {
	const batch = 256
	first := roaring.New()
	for some := range slices.Chunk(rows.ToArray(), batch) {
		documents, err := index.Documents(ctx, s.Store, some)
		if err != nil {
			return nil, err
		}
		for _, p := range documents {
			if p.Doc.Version == 1 {
				first.Add(uint32(p.ID))
			}
		}
	}
	return first, nil
}

// followMerges notes as told the rows that have taken the place of a told one after some change, and returns them.
// That happens when an original is found after its repost.
func (s *Sender) followMerges(ctx context.Context, told sight, after int64) (*roaring.Bitmap, error) {
	heirs := roaring.New()
	for {
		heads, err := s.Store.Changes(ctx, after, changesAtOnce)
		if err != nil || len(heads) == 0 {
			return heirs, err
		}
		for _, head := range heads {
			after = head.Seq
			if head.Live || !told.found.Contains(uint32(head.ID)) {
				continue
			}
			heir, err := s.Store.Resolve(ctx, head.PublicID)
			if errors.Is(err, store.ErrNotFound) {
				continue
			}
			if err != nil {
				return nil, err
			}
			if told.found.CheckedAdd(uint32(heir.ID)) {
				heirs.Add(uint32(heir.ID))
			}
			if told.ended.Contains(uint32(head.ID)) {
				told.ended.Add(uint32(heir.ID))
			}
		}
	}
}

// renewed returns the rows that have arrived or got a new version after one change and up to another, and those that have since.
func (s *Sender) renewed(ctx context.Context, after, upTo int64) (within, later *roaring.Bitmap, err error) {
	within, later = roaring.New(), roaring.New()
	for {
		heads, err := s.Store.News(ctx, after, changesAtOnce)
		if err != nil || len(heads) == 0 {
			return within, later, err
		}
		for _, head := range heads {
			if head.Seq <= upTo {
				within.Add(uint32(head.ID))
			} else {
				later.Add(uint32(head.ID))
			}
			after = head.Seq
		}
	}
}

// sectionsOf names the documents that were stored last for each event, and counts them all.
func (s *Sender) sectionsOf(ctx context.Context, rowsByEvent map[event]*roaring.Bitmap) ([]section, error) {
	var sections []section
	for _, what := range []event{arrived, changed, ended} {
		rows := rowsByEvent[what].ToArray()
		if len(rows) == 0 {
			continue
		}
		slices.Reverse(rows)
		documents, err := index.Documents(ctx, s.Store, rows[:min(len(rows), listedInMail)])
		if err != nil {
			return nil, err
		}
		own := section{event: what, total: len(rows)}
		for _, p := range documents {
			own.entries = append(own.entries, s.entryOf(&p.Doc))
		}
		sections = append(sections, own)
	}
	return sections, nil
}

func (s *Sender) entryOf(d *document.Document) entry {
	facts := slices.DeleteFunc([]string{d.Title, d.Number, d.Region, d.Day()}, func(fact string) bool { return fact == "" })
	link := d.URL
	if s.Config.PublicURL != "" {
		link = s.Config.PublicURL + "/documents/" + d.ID
	}
	return entry{strings.Join(facts, " · "), link}
}

// sourceNews names each source that has become broken or incomplete since it was last well.
func (s *Sender) sourceNews(ctx context.Context, sub store.Subscription) ([]section, store.Progress, error) {
	progress := sub.Progress
	progress.Troubles = nil
	sources, err := s.Store.Sources(ctx)
	if err != nil {
		return nil, progress, err
	}
	entries := map[event][]entry{}
	for _, src := range sources {
		run, err := s.Store.LastRun(ctx, src.ID)
		if err != nil {
			return nil, progress, err
		}
		trouble, why := event(sub.Progress.Troubles[src.ID]), "" // a run that is under way changes nothing
		if !run.FinishedAt.IsZero() {
			report, err := harvest.ReportOf(&run)
			if err != nil {
				return nil, progress, err
			}
			trouble, why = troubleIn(&report, sub.Lang)
		}
		if trouble == "" || !src.IsActive() {
			continue
		}
		if progress.Troubles == nil {
			progress.Troubles = map[string]string{}
		}
		progress.Troubles[src.ID] = string(trouble)
		if string(trouble) != sub.Progress.Troubles[src.ID] {
			entries[trouble] = append(entries[trouble], entry{text: src.Name + ": " + weburl.HideKeys(why)})
		}
	}
	var news []section
	for _, trouble := range []event{broken, incomplete} {
		if len(entries[trouble]) > 0 {
			news = append(news, section{trouble, entries[trouble], len(entries[trouble])})
		}
	}
	return news, progress, nil
}

// troubleIn passes over a run that the user has limited or stopped, which is no news to them.
func troubleIn(report *harvest.Report, lang string) (trouble event, why string) {
	switch {
	case report.Health == harvest.Broken:
		return broken, withDetail(cause.Say(lang, report.CauseCodes...), report.Cause)
	case report.HasGaps():
		sign := report.Incomplete[0]
		return incomplete, withDetail(cause.Say(lang, sign.Code), sign.Reason)
	}
	return "", ""
}

func withDetail(words, technical string) string { return words + " (" + technical + ")" }

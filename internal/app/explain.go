package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/actalib/acta/internal/ident"
	"github.com/actalib/acta/internal/record"
	"github.com/actalib/acta/internal/store"
	"github.com/actalib/acta/internal/weburl"
)

// Event is one line of a page's story.
type Event struct {
	Stage string `json:"stage"`
	// Source is empty for what all sources share.
	Source string `json:"source,omitempty"`
	What   string `json:"what"`
}

// Explain tells all that happened to the page with a URL or id.
func (l *Library) Explain(ctx context.Context, page string) ([]Event, error) {
	url, notURL := weburl.Canonical(page)
	id := ident.PublicID(url)
	if notURL != nil {
		id = page
	}
	records, err := l.Store.RecordsAt(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := l.nameSources(ctx, records); err != nil {
		return nil, err
	}
	if len(records) > 0 {
		url = records[0].Doc.URL
	}
	story, err := l.fetchStory(ctx, url)
	for i := 0; err == nil && i < len(records); i++ {
		var more []Event
		more, err = l.recordStory(ctx, &records[i])
		story = append(story, more...)
	}
	if err == nil && len(story) == 0 {
		err = fmt.Errorf("%s: %w in the library: no source has met it; give a whole URL or an id, as 'acta search --json' shows them", page, store.ErrNotFound)
	}
	return story, err
}

func (l *Library) fetchStory(ctx context.Context, url string) ([]Event, error) {
	sources, err := l.Store.Sources(ctx)
	if err != nil {
		return nil, err
	}
	var story []Event
	for _, src := range sources {
		task, err := l.Store.Task(ctx, src.ID, url)
		if err != nil {
			return nil, err
		}
		if task == nil {
			continue
		}
		what := fmt.Sprintf("met as %s; last outcome: %s", task.Kind, cmp.Or(task.Outcome, "waiting"))
		if task.Reason.Message != "" {
			what += ": " + task.Reason.Message
		}
		story = append(story, Event{"crawled", src.Name, what})
	}
	responses, err := l.Store.ResponsesTo(ctx, url)
	for _, r := range responses {
		story = append(story, Event{"fetched", "", fmt.Sprintf("%s: HTTP %d, %s, from %s", r.Time.Format(time.RFC3339), r.Status, r.ContentType(), r.URL)})
	}
	return story, err
}

func (l *Library) recordStory(ctx context.Context, record *record.Record) ([]Event, error) {
	d := &record.Doc
	var story []Event
	tell := func(stage, format string, args ...any) {
		story = append(story, Event{stage, d.Source, fmt.Sprintf(format, args...)})
	}
	tell("extracted", "version %d of %s: %q, kind %s, %d characters", d.Version, d.ChangedAt.Format(time.RFC3339), d.Title, cmp.Or(d.Kind, "unknown"), len([]rune(d.Text)))
	for _, name := range slices.Sorted(maps.Keys(d.Evidence)) {
		if field := d.Field(name); field != nil && name != "text" {
			tell("extracted", "%s %q, by %s %s", name, *field, d.Evidence[name].Method, d.Evidence[name].XPath)
		}
	}
	for _, note := range record.Steps {
		tell(note.Step, "%s", note.Did)
	}
	if !d.GoneAt.IsZero() {
		tell("gone", "not found since %s", d.GoneAt.Format(time.RFC3339))
	}
	if record.Excluded != "" {
		tell("excluded", "not in the library, because %s", record.Excluded)
		return story, nil
	}
	matches, err := l.Store.Matches(ctx, record.ID)
	if err != nil {
		return nil, err
	}
	for _, match := range matches {
		other, err := l.Store.RecordByID(ctx, match.Record)
		if err != nil {
			return nil, err
		}
		src, err := l.Store.Source(ctx, other.Doc.Source)
		if err != nil {
			return nil, err
		}
		tell("matched", "%s (%s): %s", other.Doc.URL, src.Name, match.Reason)
	}
	p, err := l.Store.Resolve(ctx, d.ID)
	switch {
	case err != nil:
		return nil, err
	case p.Doc.ID != d.ID:
		tell("merged", "into document %s, the preferred copy, at %s", p.Doc.ID, p.Doc.URL)
	default:
		tell("published", "as document %s, with %d reposts", d.ID, len(p.Doc.AlsoAt))
	}
	if v := p.Doc.Validity; v != nil && v.Status != "" {
		tell("validity", "%s: %s", v.Status, v.Because)
	}
	return story, nil
}

package mcp

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/app"
)

type showInput struct {
	Name   string `json:"name" jsonschema:"An id, a URL or a citation"`
	On     string `json:"on,omitempty" jsonschema:"A day, for the edition and the force of that day"`
	Offset int    `json:"offset,omitempty" jsonschema:"The character to begin at: the next_offset of the reply before"`
}

type showOutput struct {
	card
	// extent counts characters.
	extent
	Provision string `json:"provision,omitempty"`
	Because   string `json:"status_because,omitempty" jsonschema:"The sentence that the status rests on"`
	Text      string `json:"text"`
}

func (t tools) show(ctx context.Context, in showInput) (showOutput, error) {
	shown, err := t.lib.Show(ctx, in.Name, in.On)
	if err != nil {
		return showOutput{}, err
	}
	out, text := showOutput{card: cardOf(shown.Document)}, shown.Document.FullText()
	if v := shown.Document.Validity; v != nil {
		out.Because = cut(v.Because, passageRunes)
	}
	if p := shown.Passage; p != nil {
		out.Citation, out.Provision, text = p.Citation, p.Provision, p.Text
	}
	runes := []rune(text)
	start := min(max(in.Offset, 0), len(runes))
	end := min(start+pageRunes, len(runes))
	out.Text, out.extent = string(runes[start:end]), extentOf(len(runes), end)
	return out, nil
}

type referencesInput struct {
	Name string `json:"name" jsonschema:"An id, a URL or a citation"`
	paging
}

type referencesOutput struct {
	Document card `json:"document"`
	RefersTo struct {
		extent
		References []document.Reference `json:"references"`
	} `json:"refers_to"`
	ReferredToBy searchOutput `json:"referred_to_by"`
}

func (t tools) references(ctx context.Context, in referencesInput) (out referencesOutput, err error) {
	shown, err := t.lib.Show(ctx, in.Name, "")
	if err != nil {
		return out, err
	}
	d := shown.Document
	out.Document = cardOf(d)
	others := slices.DeleteFunc(d.References, func(r document.Reference) bool { return r.ID == d.ID })
	out.RefersTo.References, out.RefersTo.extent, err = pageOf(others, in.paging)
	if err != nil {
		return out, err
	}
	out.ReferredToBy, err = t.hits(ctx, app.Query{Cites: d.ID}, in.paging)
	return out, err
}

type changesInput struct {
	Name    string `json:"name,omitempty" jsonschema:"A document's id, URL or citation, to compare its editions"`
	Earlier string `json:"earlier,omitempty" jsonschema:"The edition to compare it with, if not the one before"`
	Query   string `json:"query,omitempty" jsonschema:"Without a document: words that the changed documents must have"`
	Since   string `json:"since,omitempty" jsonschema:"Without a document: the first day of change, such as 2026-03-05"`
	filters
	paging
}

type changesOutput struct {
	extent
	Documents []hit            `json:"documents,omitempty"`
	From      *app.WorkEdition `json:"from,omitempty"`
	To        *app.WorkEdition `json:"to,omitempty"`
	Articles  []changedArticle `json:"articles,omitempty"`
}

type changedArticle struct {
	Kind string `json:"kind"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	Text string `json:"text" jsonschema:"With [-removed-] and {+added+} words"`
}

func (t tools) changes(ctx context.Context, in changesInput) (changesOutput, error) {
	if in.Name != "" {
		return t.changedArticles(ctx, in)
	}
	query, err := t.query(ctx, in.Query, in.filters)
	if err != nil {
		return changesOutput{}, err
	}
	query.Sort = app.ByChange
	if in.Since != "" {
		query.ChangedSince, err = time.ParseInLocation(time.DateOnly, in.Since, t.lib.Config.Location())
		if err != nil {
			return changesOutput{}, callError("since takes a day such as 2026-03-05")
		}
	}
	found, err := t.hits(ctx, query, in.paging)
	return changesOutput{extent: found.extent, Documents: found.Hits}, err
}

func (t tools) changedArticles(ctx context.Context, in changesInput) (changesOutput, error) {
	difference, err := t.lib.DiffEditions(ctx, in.Earlier, in.Name)
	if err != nil {
		return changesOutput{}, err
	}
	changed := slices.DeleteFunc(difference.Changes, func(c app.Change) bool { return c.Kind == app.TextSame })
	page, extent, err := pageOf(changed, in.paging)
	out := changesOutput{extent: extent, From: &difference.From, To: &difference.To}
	for _, change := range page {
		var text strings.Builder
		for _, part := range change.Parts {
			switch part.Kind {
			case app.TextRemoved:
				text.WriteString("[-" + part.Text + "-]")
			case app.TextAdded:
				text.WriteString("{+" + part.Text + "+}")
			default:
				text.WriteString(part.Text)
			}
		}
		out.Articles = append(out.Articles, changedArticle{string(change.Kind), change.From, change.To, cut(text.String(), passageRunes)})
	}
	return out, err
}

type sourcesOutput struct {
	extent
	Sources []source `json:"sources"`
}

type source struct {
	Name        string `json:"name"`
	Region      string `json:"region,omitempty"`
	Documents   int    `json:"documents"`
	Paused      bool   `json:"paused,omitempty"`
	Health      string `json:"health,omitempty" jsonschema:"That of the last harvest; absent for imported documents"`
	Cause       string `json:"cause,omitempty"`
	HarvestedAt string `json:"harvested_at,omitempty"`
}

func (t tools) sources(ctx context.Context, in paging) (sourcesOutput, error) {
	summaries, err := t.lib.SourceSummaries(ctx)
	if err != nil {
		return sourcesOutput{}, err
	}
	page, extent, err := pageOf(summaries, in)
	out := sourcesOutput{extent, []source{}}
	for _, summary := range page {
		s := source{Name: summary.Name, Region: summary.Region, Documents: summary.Documents, Paused: summary.Paused}
		if run := summary.Finished; run != nil {
			s.Health, s.Cause, s.HarvestedAt = string(run.Health), cut(run.Cause, passageRunes), run.FinishedAt.Format(time.RFC3339)
		}
		out.Sources = append(out.Sources, s)
	}
	return out, err
}

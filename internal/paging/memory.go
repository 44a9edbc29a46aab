package paging

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/source"
)

// findingKey follows a page's URL in the raw layer's key of its finding.
const findingKey = "#paging"

// finding is what the browser has found out about a list's page.
type finding struct {
	// Template loads the list with no browser.
	Template *frontier.Template `json:"request,omitempty"`
	// Plain means that the browser showed nothing that the page as served does not.
	Plain bool `json:"plain,omitempty"`
}

func (l *list) remember(learned finding) {
	body, _ := json.Marshal(learned) // a finding holds nothing that JSON cannot
	l.pass.Derive(l.page.Response.URL+findingKey, l.page.Response.URL, "application/json", body)
}

// followFinding reports whether what an earlier run learned makes the browser needless.
func (l *list) followFinding(ctx context.Context, sign sign) (bool, error) {
	stored, err := l.pass.Recall(ctx, l.page.Response.URL+findingKey)
	if stored == nil || err != nil || l.pass.Source.Render == source.RenderAlways {
		return false, err
	}
	var learned finding
	if err := json.Unmarshal(stored.Body, &learned); err != nil {
		return false, err
	}
	template := learned.Template
	if template != nil {
		template.ShownAt = l.page.Response.URL
	}
	if template != nil && template.IsPaged() {
		return !sign.isYears && l.listBy(ctx, template), nil
	}
	if l.Walk || sign.isStated {
		return false, nil
	}
	served := *l.page.Result
	if !learned.Plain && (template == nil || !l.listBy(ctx, template)) {
		return false, nil
	}
	// The list had one page then. If all of that is new, it may have more by now.
	if !slices.ContainsFunc(l.page.Items, func(row document.Item) bool { return l.IsKnown(ctx, row.URL) }) {
		l.page.Result, l.page.Built, l.sheet = &served, false, Sheet{}
		return false, nil
	}
	l.page.Built = true
	l.sheet.Ended = l.sheet.Next == nil
	return true, nil
}

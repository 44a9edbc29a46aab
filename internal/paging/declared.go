package paging

import (
	"context"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
)

// byDeclaration sends the request whose settings the page's markup spells out.
type byDeclaration struct{}

func (byDeclaration) try(ctx context.Context, l *list) (bool, error) {
	served := l.page.Response
	if !l.page.IsHTML() || !engine.MayDeclareRequests(served.Body) {
		return false, nil
	}
	parsed, err := engine.ParsePage(served.Body, served.URL, l.pass.ContentType(served))
	if err != nil {
		return false, err
	}
	for _, request := range engine.DeclaredRequests(parsed) {
		if l.listBy(ctx, &frontier.Template{Request: request, ShownAt: served.URL}) {
			return true, nil
		}
	}
	if l.page.Next == "" {
		return false, nil
	}
	l.followLink()
	return true, nil
}

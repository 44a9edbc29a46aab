package paging

import (
	"context"
	"fmt"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/internal/frontier"
	"github.com/actalib/acta/internal/reader"
)

// byRule loads a start page's list by the request that the source's rules state.
type byRule struct{}

// counterBraces restores the braces of a counter in a path, which resolving escapes.
var counterBraces = strings.NewReplacer("%7B", "{", "%7D", "}")

func (byRule) try(ctx context.Context, l *list) (bool, error) {
	if l.pass.Expect != reader.FirstPage || l.Cursor.Depth > 0 || l.pass.Rules.Request == nil {
		return false, nil
	}
	template := &frontier.Template{Request: *l.pass.Rules.Request, ShownAt: l.page.Response.URL}
	template.URL = counterBraces.Replace(engine.PageAt(template.ShownAt).Resolve(template.URL))
	response, err := l.pass.Part(ctx, template.For(0))
	if err != nil {
		// The error is not wrapped: its 404 must not pass for the page's own.
		return false, fmt.Errorf("the rules' request, %s: %s", template.For(0).URL, err.Error())
	}
	l.showReply(template, 0, response)
	return true, nil
}

package paging

import (
	"context"
	"fmt"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/records"
	"github.com/actalib/acta/internal/frontier"
)

// inData reads a list whose own address gives JSON or XML, and counts its page parameter up or sends its cursor back.
type inData struct{}

func (inData) try(ctx context.Context, l *list) (bool, error) {
	served := l.page
	if !l.pass.Expect.IsList() || served.IsFeed || !engine.IsData(served.Response.Body) {
		return false, nil
	}
	address := served.Response.URL
	template := &frontier.Template{Request: engine.LearnRequest([]records.Request{{URL: address}}), ShownAt: address}
	first := l.showReply(template, 0, served.Response)
	if len(l.page.Items) == 0 { // a single record is a document
		l.page, l.sheet = served, Sheet{}
		return true, nil
	}
	if l.sheet.Next == nil {
		saysMore := first.saysMore || l.sheet.Total > l.Cursor.Rows+len(l.page.Items)
		if working := l.findParameter(ctx, served.Response, saysMore); working != nil {
			l.showReply(working, 0, served.Response)
		}
	}
	const remedy = "put the page parameter in the start URL, as in ?page=1, or state the request in a rules file"
	switch {
	case l.sheet.Next != nil:
	case l.sheet.Total > l.Cursor.Rows+len(l.page.Items):
		l.sheet.Ended = false
		l.sheet.Gap = fmt.Sprintf("the reply holds %d of %d rows; %s", len(l.page.Items), l.sheet.Total, remedy)
	case first.saysMore:
		l.sheet.Ended = false
		l.sheet.Gap = "the reply says that there are more rows; " + remedy
	}
	return true, nil
}

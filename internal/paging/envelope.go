package paging

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/actalib/acta/extract/pattern"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// envelope is what a reply in JSON says around its records.
type envelope struct {
	// next is the address of more records, or "".
	next string
	// saysMore is set when it says that there are more: by a flag, a cursor or a count of pages.
	saysMore bool
	// total is the number of records that a header gives, or 0.
	total int
}

// The paths of an envelope's values, in lower case and with nothing but letters.
var (
	nextPath  = pattern.New(`next(?:page)?(?:link|url|uri|href)?$`)
	morePath  = pattern.New(`(?:has(?:more|next)\w*|next(?:page)?(?:cursor|token)?)$`)
	pagesPath = pattern.New(`(?:totalpages?|pagecount|pages|lastpage)$`)
	notLetter = pattern.New(`[^a-z]`)
)

// envelopeDepth is how deep in objects such values stand, as in _links.next.href.
const envelopeDepth = 3

func envelopeOf(response *raw.Response) (e envelope) {
	for _, name := range []string{"X-Total-Count", "X-Total", "X-WP-Total"} {
		total, _ := strconv.Atoi(response.Header.Get(name)) // a header that is no number says nothing
		e.total = max(e.total, total)
	}
	e.read(gjson.ParseBytes(response.Body), "", response.URL, envelopeDepth)
	return e
}

func (e *envelope) read(value gjson.Result, path, base string, depth int) {
	switch {
	case value.IsObject() && depth > 0:
		for key, member := range value.ForEach {
			e.read(member, path+notLetter.ReplaceAllString(strings.ToLower(key.Str), ""), base, depth-1)
		}
	case value.Type == gjson.String && nextPath.MatchString(path) && strings.ContainsAny(value.Str, "/?"):
		e.next, _ = weburl.Resolve(base, value.Str) // a bad address leads nowhere
	case morePath.MatchString(path):
		isCursor := value.Type == gjson.String && value.Str != "" && value.Str != "false"
		e.saysMore = e.saysMore || value.Type == gjson.True || isCursor || value.Num > 1
	case pagesPath.MatchString(path):
		e.saysMore = e.saysMore || value.Int() > 1
	}
}

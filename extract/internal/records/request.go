package records

import (
	"strconv"

	"github.com/actalib/acta/extract/pattern"
)

// Request is the GET or POST that loads a list page by page. In URL and Body,
// {page} stands for 1, 2, 3 and so on, and {page:0:20} for 0, 20, 40 and so on.
type Request struct {
	URL string `json:"url" yaml:"url"`
	// Body makes the request a POST.
	Body        string `json:"body,omitempty" yaml:"body"`
	ContentType string `json:"content_type,omitempty" yaml:"content_type"`
	// Link is Options.Link for the replies.
	Link string `json:"link,omitempty" yaml:"link"`
}

var counter = pattern.New(`\{page(?::(\d+):(\d+))?\}`)

// IsPaged reports whether the request has more than one page.
func (r Request) IsPaged() bool { return counter.MatchString(r.URL + r.Body) }

// Page returns the request for one page, counting from 0.
func (r Request) Page(n int) Request {
	fill := func(placeholder string) string {
		first, step := 1, 1
		if parts := counter.FindStringSubmatch(placeholder); parts[1] != "" {
			first, _ = strconv.Atoi(parts[1])
			step, _ = strconv.Atoi(parts[2])
		}
		return strconv.Itoa(first + n*step)
	}
	r.URL, r.Body = counter.ReplaceAllStringFunc(r.URL, fill), counter.ReplaceAllStringFunc(r.Body, fill)
	return r
}

var (
	// A number is matched together with the escapes and fractions that hold digits too.
	numberOrEscape = pattern.New(`%[0-9A-Fa-f]{2}|0\.\d{6,}|\d+`)
	pageParameter  = pattern.New(`(?i)(?:^|[?&{,"']|%22)(?:_?page_?(?:no|num|number|index)?|cur+(?:ent)?_?page|current|pagina|p|pn)(?:=|["']\s*:\s*["']?|%22(?:%3A|:)(?:%22)?)(\d{1,5})\b`)
)

// Learn generalises the requests for consecutive pages of a list, starting at
// the first. The numbers that grow are its counters. With one request to go by,
// only a parameter named like a page's number is.
func Learn(seen []Request) Request {
	learned := seen[0]
	if len(seen) > 1 {
		// The first page is often asked for without the counter, so the last two say most.
		a, b := seen[len(seen)-2], seen[len(seen)-1]
		learned = a
		learned.URL, learned.Body = counters(a.URL, b.URL, len(seen)-2), counters(a.Body, b.Body, len(seen)-2)
		if learned.IsPaged() {
			return learned
		}
		learned = seen[0]
	}
	for _, text := range []*string{&learned.Body, &learned.URL} {
		if at := pageParameter.FindStringSubmatchIndex(*text); at != nil {
			*text = (*text)[:at[2]] + "{page:" + (*text)[at[2]:at[3]] + ":1}" + (*text)[at[3]:]
			break
		}
	}
	return learned
}

// counters marks the numbers that grow from a, which is the given page, to b.
func counters(a, b string, page int) string {
	const longest = 6 // digits; more is a timestamp or an id
	mask := func(s string) string { return numberOrEscape.ReplaceAllString(s, "0") }
	if mask(a) != mask(b) {
		return a
	}
	later := numberOrEscape.FindAllString(b, -1)
	return numberOrEscape.ReplaceAllStringFunc(a, func(number string) string {
		from, err := strconv.Atoi(number)
		to, _ := strconv.Atoi(later[0])
		later = later[1:]
		first := from - page*(to-from)
		isCount := err == nil && len(number) <= longest && (len(number) < 2 || number[0] != '0')
		if !isCount || to <= from || first < 0 {
			return number
		}
		return "{page:" + strconv.Itoa(first) + ":" + strconv.Itoa(to-from) + "}"
	})
}

package weburl

import (
	"slices"
	"strings"

	"github.com/actalib/acta/extract/pattern"
)

// longID may be a visitor's session or a document's id. Only a page's other links tell which.
var longID = pattern.New(`(?i)[?&]((?:sid|session)=[0-9a-z]{24,})(?:$|[&#])`)

// SessionIn returns the parameter, as name=value, that most of a page's links with a long id share. It is "" when each has its own.
func SessionIn(links []string) string {
	counts, total := map[string]int{}, 0
	for _, link := range links {
		if !strings.Contains(link, "=") {
			continue
		}
		if match := longID.FindStringSubmatch(link); match != nil {
			counts[match[1]]++
			total++
		}
	}
	for parameter, count := range counts {
		if count > 1 && 2*count > total {
			return parameter
		}
	}
	return ""
}

// Parameters returns an address without its query, and the query's members as name=value.
func Parameters(address string) (base string, parameters []string) {
	base, query, _ := strings.Cut(Served(address), "?")
	if query == "" {
		return base, nil
	}
	return base, strings.Split(query, "&")
}

// Without returns an address without the parameters that drop accepts.
func Without(address string, drop func(parameter string) bool) string {
	base, parameters := Parameters(address)
	route := strings.TrimPrefix(address, Served(address))
	if kept := slices.DeleteFunc(parameters, drop); len(kept) > 0 {
		return base + "?" + strings.Join(kept, "&") + route
	}
	return base + route
}

var identifier = pattern.New(`[0-9a-f]*\d[0-9a-f]*`)

// Shape returns what the addresses of one kind of page share: the path with its numbers and ids masked, and the names of the parameters.
func Shape(address string) string {
	base, parameters := Parameters(address)
	for i, parameter := range parameters {
		parameters[i], _, _ = strings.Cut(parameter, "=")
	}
	slices.Sort(parameters)
	origin := Origin(base)
	return origin + identifier.ReplaceAllString(strings.TrimPrefix(base, origin), "0") + "?" + strings.Join(parameters, "&")
}

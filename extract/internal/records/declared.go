package records

import (
	"bytes"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// MayDeclare reports, without parsing, whether Declared could find a request.
func MayDeclare(body []byte) bool {
	return bytes.Contains(body, []byte("queryData")) || bytes.Contains(body, []byte("dataproxy.jsp"))
}

// Declared returns the list requests whose settings a page spells out for a
// known script library to send, as the pages of Hanweb's two systems do.
func Declared(p *page.Page) (requests []Request) {
	for _, node := range p.Scripts {
		if settings, address := page.Attr(node, "querydata"), page.Attr(node, "url"); settings != "" && address != "" {
			requests = append(requests, unitRequest(p.Resolve(address), settings))
		}
		if node.FirstChild != nil && isJPage.MatchString(node.FirstChild.Data) {
			if request, ok := jpageRequest(p, node.FirstChild.Data); ok {
				requests = append(requests, request)
			}
		}
	}
	return requests
}

func unitRequest(address, settings string) Request {
	query := url.Values{}
	for name, value := range gjson.Parse(strings.ReplaceAll(settings, "'", `"`)).Map() {
		query.Set(name, value.String())
	}
	paging := url.QueryEscape(`{"pageNo":`) + "{page}" + url.QueryEscape(`,"pageSize":15}`)
	return Request{URL: address + "?" + query.Encode() + "&paramJson=" + paging}
}

var (
	isJPage      = pattern.New(`['"]([^'"\s<>]*dataproxy\.jsp)[^'"<>]*['"]`)
	jpageSetting = pattern.New(`(?i)\b(col|webid|path|columnid|sourceContentType|unitid|webname|permissiontype|appid|perPage)['"]?\s*[:=]\s*['"]?([^'",&}\s;]+)`)
)

// jpageRequest asks for three pages' records at a time, as the library does.
func jpageRequest(p *page.Page, source string) (Request, bool) {
	var all strings.Builder
	for _, node := range p.Scripts {
		if node.FirstChild != nil && page.Attr(node, "type") != "text/xml" && strings.Contains(strings.ToLower(node.FirstChild.Data), "unitid") {
			all.WriteString(node.FirstChild.Data + "\n")
		}
	}
	form, size := url.Values{}, 15
	for _, setting := range jpageSetting.FindAllStringSubmatch(source+"\n"+all.String(), -1) {
		if n, err := strconv.Atoi(setting[2]); err == nil && n > 0 && strings.EqualFold(setting[1], "perPage") {
			size = n
		} else if !form.Has(setting[1]) {
			form.Set(setting[1], setting[2])
		}
	}
	group := strconv.Itoa(3 * size)
	return Request{
		URL: p.Resolve(isJPage.FindStringSubmatch(source)[1]) + "?startrecord={page:1:" + group + "}&endrecord={page:" + group + ":" + group +
			"}&perpage=" + strconv.Itoa(size),
		Body: form.Encode(),
	}, form.Has("columnid") && form.Has("unitid")
}

package fetch

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// redirects are the statuses whose Location is where the content is.
var redirects = []int{
	http.StatusMultipleChoices, http.StatusMovedPermanently, http.StatusFound,
	http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect,
}

var refreshHeader = regexp.MustCompile(`(?i)^\s*(\d+)[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)`)

// noticeBytes is the size of a page that only says "you are being redirected".
const noticeBytes = 1024

// locationOf returns where a response sends its reader, or "".
func locationOf(response *raw.Response) string {
	if slices.Contains(redirects, response.Status) {
		return response.Header.Get("Location")
	}
	refresh := refreshHeader.FindStringSubmatch(response.Header.Get("Refresh"))
	if refresh == nil || response.Status != http.StatusOK {
		return ""
	}
	seconds, target := refresh[1], strings.TrimSpace(refresh[2])
	leavesAtOnce := seconds == "0" || seconds == "1"
	resolved, _ := weburl.Resolve(response.URL, target) // a bad address is reported when it is followed
	if resolved != response.URL && (leavesAtOnce || len(response.Body) < noticeBytes) {
		return target
	}
	return ""
}

// redirected returns the request that follows a redirect.
func redirected(request raw.Request, status int, location string) (raw.Request, error) {
	target, err := weburl.Resolve(request.URL, location)
	if err != nil {
		return request, err
	}
	keepsMethod := status == http.StatusTemporaryRedirect || status == http.StatusPermanentRedirect
	if !keepsMethod {
		request.Method, request.Body = "", ""
	}
	if weburl.Origin(target) != weburl.Origin(request.URL) { // a page's token is for its own server
		request.Header = nil
	}
	route := strings.TrimPrefix(request.URL, weburl.Served(request.URL)) // RFC 9110, 10.2.2
	request.URL = target + route
	return request, nil
}

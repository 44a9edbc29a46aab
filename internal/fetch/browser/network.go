package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/actalib/acta/extract/files"
	"github.com/actalib/acta/internal/raw"
	"github.com/actalib/acta/internal/weburl"
)

// maxRequests bounds what one load or click may ask for, so that a page that polls comes to rest.
const maxRequests = 150

var (
	errNotNeeded = errors.New("not needed for the text")
	errTooMany   = fmt.Errorf("the page made more than the limit of %d requests, and may lack something", maxRequests)
	// wireHeaders describe the body as it travelled, not as the fetcher hands it over.
	wireHeaders = []string{"Content-Encoding", "Content-Length", "Transfer-Encoding", "Content-Disposition", "Refresh"}
	// browserHeaders are the browser's own, not the page's.
	browserHeaders = regexp.MustCompile(`^(Sec-.*|User-Agent|Referer|Cookie|Accept-Encoding|Accept-Language|Upgrade-Insecure-Requests|Cache-Control|Pragma)$`)
)

// answer fulfils or fails a request. It never lets the browser send one.
func (t *Tab) answer(e *fetch.EventRequestPaused) {
	response, _ := t.respond(e)
	// The calls fail only when the tab or the request is gone.
	if response == nil {
		_, _ = chromedp.Call(t.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	reply := fetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: int64(response.Status), Body: response.Body}
	for name, values := range response.Header {
		if !slices.Contains(wireHeaders, name) {
			reply.ResponseHeaders = append(reply.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: strings.Join(values, ", ")})
		}
	}
	_, _ = chromedp.Call(t.ctx, fetch.FulfillRequest, reply)
}

func (t *Tab) respond(e *fetch.EventRequestPaused) (*raw.Response, error) {
	isData := e.ResourceType == network.ResourceTypeXHR || e.ResourceType == network.ResourceTypeFetch
	isPage := e.ResourceType == network.ResourceTypeDocument
	isScript := e.ResourceType == network.ResourceTypeScript
	if e.ResourceType == network.ResourceTypeStylesheet { // bundlers wait for their styles
		return &raw.Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/css"}}, Body: []byte("\n")}, nil
	}
	if !isData && !isPage && !isScript {
		return nil, errNotNeeded
	}
	request := requestOf(e.Request, isPage, isData)
	landed, err := t.admit(request)
	if landed != nil || err != nil {
		return landed, err
	}
	if own := t.ownCookies(request.URL); own != "" && !isScript {
		request.Header.Set("Cookie", own)
	}
	response, err := t.load(t.ctx, request, isScript)
	if err == nil {
		t.showCookies(response)
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	if err != nil {
		if !isScript && weburl.Host(request.From) == weburl.Host(request.URL) {
			t.failure = err
		}
		return response, err
	}
	mayBeJSONP := isScript && strings.Contains(request.URL, "?")
	if !isScript || mayBeJSONP {
		t.exchanges = append(t.exchanges, Exchange{request, response})
	}
	switch {
	case isPage && files.Is(response.Body, response.ContentType()): // the tab stays on its page, as for a download
		return &raw.Response{Status: http.StatusNoContent}, nil
	case isPage && weburl.Served(response.URL) != request.URL && e.RedirectedRequestID == "":
		// The fetcher has followed the redirects, and the page must know its own address.
		t.landed[weburl.Served(response.URL)] = response
		return &raw.Response{Status: http.StatusSeeOther, Header: http.Header{"Location": {response.URL}}}, nil
	}
	return response, nil
}

// requestOf records a request whole: its method, its body and the headers that the page gave it.
func requestOf(sent *network.Request, isPage, isData bool) raw.Request {
	request := raw.Request{URL: sent.URL, Header: http.Header{}, ByScript: !isPage}
	if sent.Method != http.MethodGet {
		request.Method = sent.Method
	}
	for _, entry := range sent.PostDataEntries {
		request.Body += string(entry.Bytes)
	}
	for name, value := range sent.Headers {
		name = http.CanonicalHeaderKey(name)
		text, _ := value.(string)
		isDefault := name == "Accept" && (!isData || text == "*/*")
		if name == "Referer" {
			request.From = text
		} else if !browserHeaders.MatchString(name) && !isDefault {
			request.Header.Set(name, text)
		}
	}
	return request
}

// admit counts a request, and refuses one that only reading does not need. It returns the reply that a redirect was made for, if any.
func (t *Tab) admit(request raw.Request) (*raw.Response, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !request.IsGet() && (request.Method != http.MethodPost || t.readOnly) {
		return nil, errNotNeeded
	}
	t.requests++
	if landed := t.landed[request.Key()]; landed != nil {
		delete(t.landed, request.Key())
		return landed, nil
	}
	if t.requests > maxRequests {
		t.cut = cmp.Or(t.cut, errTooMany)
		return nil, errTooMany
	}
	return nil, nil
}

// showCookies lets the page's scripts read the cookies that the server has set.
func (t *Tab) showCookies(response *raw.Response) {
	var fresh []*network.CookieParam
	t.mu.Lock()
	for _, cookie := range response.Cookies {
		if !t.shown[cookie] {
			t.shown[cookie] = true
			fresh = append(fresh, &network.CookieParam{Name: cookie.Name, Value: cookie.Value, URL: response.URL, Path: "/"})
		}
	}
	t.mu.Unlock()
	if len(fresh) > 0 {
		_, _ = chromedp.Call(t.ctx, network.SetCookies, network.SetCookiesParams{Cookies: fresh}) // the fetcher sends them in any case
	}
}

// ownCookies returns, as a header, the cookies that the page's scripts have set.
func (t *Tab) ownCookies(address string) string {
	// While a page is being left, the browser answers no question about it until its request is answered.
	ctx, cancel := context.WithTimeout(t.ctx, cookieTime)
	defer cancel()
	held, err := chromedp.Call(ctx, network.GetCookies, network.GetCookiesParams{URLs: []string{address}})
	if err != nil {
		return ""
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	var own []string
	for _, cookie := range held.Cookies {
		if !t.shown[raw.Cookie{Name: cookie.Name, Value: cookie.Value}] {
			own = append(own, cookie.Name+"="+cookie.Value)
		}
	}
	return strings.Join(own, "; ")
}

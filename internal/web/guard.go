package web

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/app"
)

const (
	mcpPath     = "/mcp"
	healthPath  = "/healthz"
	metricsPath = "/metrics"

	maxRequestBody = 1 << 20
	// maxRequests is how many requests may be under way; further ones are refused at once.
	maxRequests    = 512
	requestTimeout = time.Minute

	contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// guard stands before every route: it decides who may ask, and what a browser may do with the answer.
func (s *Server) guard(next http.Handler) http.Handler {
	crossOrigin := http.NewCrossOriginProtection()
	slots := make(chan struct{}, maxRequests)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // sites must not learn what was searched for
		header.Set("Cache-Control", "no-cache")
		if s.lib.Config.Private {
			header.Set("Cache-Control", "private, no-cache")
		}
		if r.URL.Path == healthPath { // it tells nothing, and a probe must get through however busy the server is
			next.ServeHTTP(w, r)
			return
		}
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
		default:
			header.Set("Retry-After", "1")
			s.turnAway(w, r, tooBusy)
			return
		}
		isScrape := r.URL.Path == metricsPath && isServiceName(r.Host)
		if !s.answersTo(r.Host) && !isScrape {
			s.turnAway(w, r, unknownHost)
			return
		}
		if err := crossOrigin.Check(r); err != nil && r.URL.Path != sparqlPath { // a query changes nothing
			s.turnAway(w, r, refusal{http.StatusForbidden, "error_other_site", err.Error()})
			return
		}
		role, err := s.roleOf(r)
		if err != nil {
			status, message := explain(r.Context(), err)
			s.turnAway(w, r, refusal{status, statusKey(status), message})
			return
		}
		if role < s.needs(r) {
			s.challenge(w, r)
			return
		}
		ctx := app.WithRole(r.Context(), role)
		if !isStream(r.URL.Path) {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, requestTimeout)
			defer cancel()
		}
		r.Body = http.MaxBytesReader(w, r.Body, bodyLimit(r.URL.Path))
		r.URL.RawQuery = strayMarks.ReplaceAllStringFunc(r.URL.RawQuery, escapeStray)
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// refusal is why the guard lets a request no further. Key names the words for a person, and message is for a program.
type refusal struct {
	status       int
	key, message string
}

var (
	tooBusy     = refusal{http.StatusServiceUnavailable, "error_busy", "too many requests at once"}
	unknownHost = refusal{http.StatusForbidden, "error_host", "unknown host name; set public_url in acta.yaml to the address at which Acta is reached"}
)

// turnAway answers a browser with a page in its reader's language, and a program with a line of text.
func (s *Server) turnAway(w http.ResponseWriter, r *http.Request, why refusal) {
	if !wantsPage(r) {
		http.Error(w, why.message, why.status)
		return
	}
	v := s.newVisit(w, r)
	v.fail(&problem{v.T(why.key), why.message, why.status})
}

func wantsPage(r *http.Request) bool { return strings.Contains(r.Header.Get("Accept"), "text/html") }

// strayMarks finds semicolons and percent signs. Browsers send stray ones as they were typed, and
// package url would drop the parameter, so that a search or an export would lose a filter unnoticed.
var strayMarks = regexp.MustCompile(`;|%(?:[[:xdigit:]]{2})?`)

func escapeStray(mark string) string {
	if len(mark) > 1 {
		return mark
	}
	return url.QueryEscape(mark)
}

// isStream reports whether a route's work grows with the library, or with what is sent.
func isStream(path string) bool { return path == "/export" || path == uploadPath }

func bodyLimit(path string) int64 {
	if path == uploadPath {
		return maxUpload
	}
	return maxRequestBody
}

// answersTo defeats DNS rebinding, which needs a name of the attacker's own.
func (s *Server) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	_, err := netip.ParseAddr(name)
	isOwnName := strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, s.host)
	return err == nil || isOwnName || s.isPublicName(host)
}

// isServiceName reports whether a host is a name such as "web", which a container network gives and no stranger can register.
func isServiceName(host string) bool { return host != "" && !strings.Contains(host, ".") }

// isPublicName reports whether a host is one under which the library or its IRIs are published.
func (s *Server) isPublicName(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return name != "" && slices.ContainsFunc([]string{s.lib.Config.PublicURL, s.lib.Config.Linked.Base}, func(address string) bool {
		public, err := url.Parse(address)
		return err == nil && strings.EqualFold(name, public.Hostname())
	})
}

// needs returns the least role for a request. Whatever is not a GET writes, unless it is listed here.
func (s *Server) needs(r *http.Request) app.Role {
	path := r.URL.Path
	onlyReads := r.Method == http.MethodGet || r.Method == http.MethodHead
	postsQuery := path == sparqlPath || path == mcpPath
	switch {
	case path == "/login", path == "/logout", strings.HasPrefix(path, "/static/"):
		return app.Anyone
	case !onlyReads && !postsQuery:
		return app.Administrator
	}
	return s.lib.RoleToRead()
}

// challenge sends a person to the login page, and asks a program for its credential.
func (s *Server) challenge(w http.ResponseWriter, r *http.Request) {
	if wantsPage(r) {
		params := url.Values{"next": {r.URL.RequestURI()}}
		form, err := url.Parse(r.Referer())
		if err == nil && r.Method != http.MethodGet { // a form cannot be sent again, but its page can be shown
			params = url.Values{"next": {form.RequestURI()}, "unsaved": {"1"}}
		}
		http.Redirect(w, r, "/login?"+params.Encode(), http.StatusSeeOther)
		return
	}
	w.Header().Set("WWW-Authenticate", `Bearer realm="Acta"`)
	if r.Header.Get("Sec-Fetch-Mode") == "" { // a feed reader asks for a password only when offered Basic
		w.Header().Add("WWW-Authenticate", `Basic realm="Acta"`)
	}
	http.Error(w, "log in first at /login, or send the password as a bearer token", http.StatusUnauthorized)
}

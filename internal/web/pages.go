package web

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/actalib/acta/internal/app"
)

//go:embed all:templates
var templateFiles embed.FS

// pages holds a template for each page, and the words of each language.
type pages struct {
	templates map[string]*template.Template
	locales   []locale
}

func loadPages() (*pages, error) {
	p := &pages{templates: map[string]*template.Template{}}
	files, err := fs.Glob(templateFiles, "templates/[^_]*.html")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".html")
		p.templates[name], err = template.New(name).Funcs(functions).ParseFS(templateFiles, "templates/_*.html", file)
		if err != nil {
			return nil, err
		}
	}
	p.locales, err = loadLocales()
	return p, err
}

// visit is one request for a page. Templates call its exported methods.
type visit struct {
	locale
	s *Server
	w http.ResponseWriter
	r *http.Request

	Title string
	// Page is the data of the template.
	Page any
	// Problem is why the request was refused or has failed. It gives the page its status.
	Problem *problem
}

type handler func(v *visit) error

// page adapts a handler, and turns its error into a page that names the cause.
func (s *Server) page(handle handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := s.newVisit(w, r)
		err := r.ParseForm()
		if err != nil {
			err = fmt.Errorf("%w: %w", errRequest, err)
		} else {
			err = handle(v)
		}
		if err != nil {
			v.fail(v.problemOf(err))
		}
	})
}

func (s *Server) newVisit(w http.ResponseWriter, r *http.Request) *visit {
	v := &visit{s: s, w: w, r: r}
	v.chooseLanguage()
	return v
}

// fail shows the error page.
func (v *visit) fail(p *problem) {
	v.Problem = p
	if err := v.render("error", v.T("error"), nil); err != nil {
		http.Error(v.w, p.Detail, p.status)
	}
}

func (v *visit) context() context.Context { return v.r.Context() }

func (v *visit) render(name, title string, data any) error {
	v.Title, v.Page = title, data
	var page bytes.Buffer
	if err := v.s.pages.templates[name].ExecuteTemplate(&page, "layout", v); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.Header().Add("Vary", "Accept-Language, Cookie")
	if v.Problem != nil {
		v.w.WriteHeader(v.Problem.status)
	}
	_, _ = page.WriteTo(v.w) // the reader may have left
	return nil
}

func (v *visit) redirect(target string) error {
	http.Redirect(v.w, v.r, target, http.StatusSeeOther)
	return nil
}

// askToLogIn leads to the login page, and from there back to this one.
func (v *visit) askToLogIn() error {
	return v.redirect("/login?next=" + url.QueryEscape(v.r.URL.RequestURI()))
}

// Admin reports whether the visitor may write.
func (v *visit) Admin() bool { return app.RoleOf(v.context()) == app.Administrator }

// LoggedIn reports whether the visitor has any credential.
func (v *visit) LoggedIn() bool { return app.RoleOf(v.context()) != app.Anyone }

// Path returns the page's path, for the menu.
func (v *visit) Path() string { return v.r.URL.Path }

// Param returns a query parameter.
func (v *visit) Param(name string) string { return v.r.URL.Query().Get(name) }

// Params returns all values of a query parameter.
func (v *visit) Params(name string) []string { return v.r.URL.Query()[name] }

// Link returns an address with this page's parameters, those given as name and
// value replaced; an empty value drops one. An empty path means this page.
func (v *visit) Link(target string, pairs ...string) string {
	query := v.r.URL.Query()
	query.Del("offset")
	for pair := range slices.Chunk(pairs, 2) {
		query.Del(pair[0])
		if pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	if target == "" && v.r.Method != http.MethodGet {
		target = "/"
	}
	return (&url.URL{Path: cmp.Or(target, v.r.URL.Path), RawQuery: query.Encode()}).String()
}

// Carry returns an address with this page's parameters as they are, but for those that name a place in a document.
// A document thus leads back to the very page of hits that led to it.
func (v *visit) Carry(target string) string {
	query := v.r.URL.Query()
	query.Del("at")
	query.Del("edition")
	return (&url.URL{Path: target, RawQuery: query.Encode()}).String()
}

// Toggle returns this page's address with one value of a parameter added or taken away.
func (v *visit) Toggle(name, value string) string {
	query := v.r.URL.Query()
	query.Del("offset")
	if at := slices.Index(query[name], value); at >= 0 {
		query[name] = slices.Delete(query[name], at, at+1)
	} else {
		query.Add(name, value)
	}
	return (&url.URL{Path: v.r.URL.Path, RawQuery: query.Encode()}).String()
}

// Moment writes a time in the library's zone.
func (v *visit) Moment(moment time.Time) string {
	return moment.In(v.s.lib.Config.Location()).Format("2006-01-02 15:04")
}

// With pairs the visit with other data, for a nested template.
func (v *visit) With(data any) *visit {
	nested := *v
	nested.Page = data
	return &nested
}

// Posted returns a value of the form that was sent.
func (v *visit) Posted(name string) string { return v.r.PostFormValue(name) }

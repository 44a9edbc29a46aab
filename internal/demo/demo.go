// Package demo serves four small invented portals on loopback, for the
// ordinary code path to harvest.
package demo

import (
	"embed"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/actalib/acta/internal/setting"
	"github.com/actalib/acta/internal/source"
)

// Prefix starts the name of every demo source.
const Prefix = "demo-"

// Tour is what the demo asks of its library.
var Tour = struct {
	// Searches find something in each of the portals' languages.
	Searches []string
	// Revised is an act that has two editions.
	Revised, Question string
	// Topic is one on which two cities answer a Matter differently.
	Topic, Matter string
}{
	Searches: []string{"养老", "subvencion", "библиотеки"},
	Revised:  "临溪市保障性租赁住房管理办法",
	Question: "¿De cuántos euros es la ayuda?",
	Topic:    "养老",
	Matter:   "失能老年人每月护理补贴多少",
}

const (
	perPage = 4
	// FirstPort is that of the first portal. Each tries its own, so that the tutorial and a kept library find it there.
	FirstPort = 18401
)

//go:embed portals
var files embed.FS

// portal is one file of the portals folder.
type portal struct {
	Source source.Source
	// Layout names the template file, and Site is the portal's own name.
	Layout, Site string
	// HasScriptPager leaves the link to a list's next page to a script.
	HasScriptPager bool `yaml:"script_pager"`
	Articles       []article
}

type article struct {
	Title, Date, Number, Issuer, Issued, Text string
	Attachment                                *attachment
	Path                                      string `yaml:"-"`
}

// attachment is a text file.
type attachment struct {
	Name, Text string
	Path       string `yaml:"-"`
}

// Paragraphs returns the article's text, for its template.
func (a article) Paragraphs() []string { return strings.Split(strings.TrimSpace(a.Text), "\n") }

// view is what a template shows: a page of the list, or one article.
type view struct {
	Site, Next string
	Items      []article
	Article    *article
	// Page counts from 1. Pages is set only for a script's pager.
	Page, Pages int
}

// Portals are running demo sites.
type Portals struct {
	Sources []source.Source
	servers []*http.Server
}

// Start serves the portals.
func Start() (*Portals, error) {
	running := &Portals{}
	for i, name := range []string{"qinglan", "linxi", "valdearenas", "severnaya"} {
		if err := running.start(name, FirstPort+i); err != nil {
			running.Close()
			return nil, fmt.Errorf("demo portal %s: %w", name, err)
		}
	}
	return running, nil
}

func (running *Portals) start(name string, port int) error {
	data, err := files.ReadFile("portals/" + name + ".yaml")
	if err != nil {
		return err
	}
	var p portal
	if err := yaml.UnmarshalWithOptions(data, &p, yaml.Strict()); err != nil {
		return err
	}
	layout, err := template.ParseFS(files, "portals/"+p.Layout)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
	}
	server := &http.Server{Handler: p.handler(layout), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	running.servers = append(running.servers, server)
	p.Source.Name, p.Source.Start = Prefix+name, setting.List{"http://" + listener.Addr().String() + listPath(0)}
	err = p.Source.Normalize()
	running.Sources = append(running.Sources, p.Source)
	return err
}

func listPath(page int) string {
	if page == 0 {
		return "/list/index.html"
	}
	return fmt.Sprintf("/list/index_%d.html", page+1)
}

func (p *portal) handler(layout *template.Template) http.Handler {
	views, files := map[string]view{}, map[string]string{}
	for i := range p.Articles {
		a := &p.Articles[i]
		a.Path = fmt.Sprintf("/articles/%d.html", 1000-i)
		views[a.Path] = view{Site: p.Site, Article: a}
		if a.Attachment != nil {
			a.Attachment.Path = fmt.Sprintf("/download?file=%d", 1000-i)
			files[a.Attachment.Path] = a.Attachment.Text
		}
	}
	pages := slices.Collect(slices.Chunk(p.Articles, perPage))
	for i, items := range pages {
		list := view{Site: p.Site, Items: items}
		if p.HasScriptPager {
			list.Page, list.Pages = i+1, len(pages)
		} else if i+1 < len(pages) {
			list.Next = listPath(i + 1)
		}
		views[listPath(i)] = list
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if text, ok := files[r.URL.RequestURI()]; ok {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			w.Header().Set("Content-Disposition", `attachment; filename="annex.txt"`)
			_, _ = io.WriteString(w, text) // the harvest reports a cut body
			return
		}
		v, ok := views[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if err := layout.Execute(w, v); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
}

// Close stops the portals.
func (running *Portals) Close() {
	for _, server := range running.servers {
		_ = server.Close() // nothing is left to do about a listener that will not close
	}
}

package fields

import (
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var metaNames = sync.OnceValue(func() []lexicon.Line { return lexicon.Lines("meta") })

// Declared is what a page states for machines, in meta tags and JSON-LD, by
// meaning: title, site, author, published, dated or modified. The best comes first.
type Declared map[string][]page.Meta

// maxDeclared is how many values of one meaning are kept.
const maxDeclared = 8

// ReadDeclared gathers a page's meta tags and linked data.
func ReadDeclared(p *page.Page) Declared {
	all := slices.Clip(p.Meta)
	for _, script := range p.Scripts {
		if script.FirstChild == nil || !strings.Contains(page.Attr(script, "type"), "ld+json") {
			continue
		}
		data := linkedData{root: gjson.Parse(script.FirstChild.Data), script: script}
		data.read(data.root, 0)
		all = append(all, data.values...)
	}
	declared := Declared{}
	for _, line := range metaNames() {
		meaning := line.Key
		for _, name := range line.Entries {
			for _, meta := range all {
				if meta.Name == name && len(declared[meaning]) < maxDeclared {
					declared[meaning] = append(declared[meaning], meta)
				}
			}
		}
	}
	return declared
}

// First returns the best value of a meaning, if there is one.
func (d Declared) First(meaning string) page.Meta {
	if len(d[meaning]) == 0 {
		return page.Meta{}
	}
	return d[meaning][0]
}

// linkedData reads one script of JSON-LD.
type linkedData struct {
	root   gjson.Result
	script *html.Node
	values []page.Meta
	// namesByID is filled when a node first refers to another.
	namesByID map[string]string
}

func (d *linkedData) read(node gjson.Result, depth int) {
	const maxDepth = 4
	if depth > maxDepth {
		return
	}
	for key, value := range node.ForEach {
		name := strings.ToLower(key.Str)
		switch name {
		case "", "@graph", "mainentity":
			if value.Type == gjson.JSON {
				d.read(value, depth+1)
			}
		case "headline", "datepublished", "datecreated", "datemodified", "uploaddate":
			d.add(name, value.Str)
		case "author", "publisher":
			d.add(name, d.names(name, value))
		}
	}
}

func (d *linkedData) add(name, value string) {
	value = page.Squeeze(html.UnescapeString(value))
	if value != "" {
		d.values = append(d.values, page.Meta{Name: name, Content: value, Node: d.script})
	}
}

// names joins the names of one or more persons or bodies.
func (d *linkedData) names(role string, agents gjson.Result) string {
	var names []string
	for _, agent := range agents.Array() {
		name := agent.Str + agent.Get("name").Str
		if name == "" && role == "author" {
			name = d.nameOf(agent.Get(`\@id`).Str)
		}
		if name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, "; ")
}

// nameOf returns the name of the graph's node that has an id.
func (d *linkedData) nameOf(id string) string {
	if id == "" {
		return ""
	}
	if d.namesByID == nil {
		d.namesByID = map[string]string{}
		for _, node := range d.root.Get(`\@graph`).ForEach {
			d.namesByID[node.Get(`\@id`).Str] = node.Get("name").Str
		}
	}
	return d.namesByID[id]
}

// Method names the way a declared value was found, for its evidence.
func Method(meta page.Meta) string {
	switch {
	case meta.Name == "<table>":
		return "attribute"
	case meta.Name == "list":
		return "list"
	case meta.Name == "<title>":
		return "title element"
	case meta.Node != nil && meta.Node.Data == "script":
		return "json-ld"
	}
	return "meta"
}

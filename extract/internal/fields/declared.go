package fields

import (
	"html"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var metaNames = sync.OnceValue(func() []lexicon.Line { return lexicon.Lines("meta") })

// Declared is what a page states for machines, in meta tags and JSON-LD, by
// meaning: title, site, author, published, dated or modified. The best comes first.
type Declared map[string][]page.Meta

// ReadDeclared gathers a page's meta tags and linked data.
func ReadDeclared(p *page.Page) Declared {
	all := p.Meta[:len(p.Meta):len(p.Meta)]
	for _, script := range p.Scripts {
		if script.FirstChild != nil && strings.Contains(page.Attr(script, "type"), "ld+json") {
			data := gjson.Parse(script.FirstChild.Data)
			readLinkedData(data, sync.OnceValue(func() map[string]string { return namesByID(data) }), 0, func(name, value string) {
				if value = page.Squeeze(html.UnescapeString(value)); value != "" {
					all = append(all, page.Meta{Name: name, Content: value, Node: script})
				}
			})
		}
	}
	declared := Declared{}
	for _, line := range metaNames() {
		meaning := line.Key
		for _, name := range line.Entries {
			for _, meta := range all {
				if meta.Name == name && len(declared[meaning]) < 8 {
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

// namesByID returns the names in a graph, whose nodes refer to one another by id.
func namesByID(data gjson.Result) map[string]string {
	names := map[string]string{}
	for _, node := range data.Get(`\@graph`).ForEach {
		names[node.Get(`\@id`).Str] = node.Get("name").Str
	}
	delete(names, "")
	return names
}

func readLinkedData(node gjson.Result, named func() map[string]string, depth int, add func(name, value string)) {
	if depth > 4 {
		return
	}
	node.ForEach(func(key, value gjson.Result) bool {
		switch name := strings.ToLower(key.Str); name {
		case "", "@graph", "mainentity":
			if value.Type == gjson.JSON {
				readLinkedData(value, named, depth+1, add)
			}
		case "headline", "datepublished", "datecreated", "datemodified", "uploaddate":
			add(name, value.Str)
		case "author", "publisher":
			var names []string
			for _, one := range value.Array() {
				text := one.Str + one.Get("name").Str
				if text == "" && name == "author" {
					text = named()[one.Get(`\@id`).Str]
				}
				if text != "" {
					names = append(names, text)
				}
			}
			add(name, strings.Join(names, "; "))
		}
		return true
	})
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

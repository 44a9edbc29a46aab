package script

import (
	"net/url"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/engine"
)

// maxWritten bounds the markup that one page's scripts may add.
const maxWritten = 4 << 20

// dom is the tree as window.js sees it, which knows a node by its index in nodes.
type dom struct {
	page  *engine.Page
	vm    *goja.Runtime
	hooks *goja.Object
	nodes []*html.Node
	ids   map[*html.Node]int

	current     *html.Node // the running script
	written     []byte
	allowance   int
	destination string
	requested   bool
	asked       []string
	changed     bool
	// interactive is set when a click would change the page in place.
	interactive bool
	// frozen keeps the tree as it is while links' handlers are tried.
	frozen bool
}

func newDOM(parsed *engine.Page) (*dom, error) {
	d := &dom{page: parsed, vm: goja.New(), ids: map[*html.Node]int{}, allowance: maxWritten}
	d.vm.SetMaxCallStackSize(500)
	d.vm.SetParserOptions(noSourceMaps)
	d.id(parsed.Root)
	address, err := url.Parse(parsed.URL)
	if err != nil {
		address = new(url.URL)
	}
	host := d.vm.NewObject()
	for name, value := range map[string]any{
		"href": parsed.URL, "protocol": address.Scheme + ":", "host": address.Host, "hostname": address.Hostname(),
		"port": address.Port(), "pathname": address.EscapedPath(), "query": address.RawQuery, "title": parsed.Title,
		"find": d.find, "create": d.create, "attach": d.attach, "html": d.html, "setHTML": d.setHTML, "setAttr": d.setAttr,
		"text":    func(id int) string { return engine.NodeText(d.nodes[id]) },
		"attr":    func(id int, name string) string { return engine.Attr(d.nodes[id], strings.ToLower(name)) },
		"parent":  func(id int) int { return d.id(d.nodes[id].Parent) },
		"write":   func(markup string) { d.written = append(d.written, d.allow(markup)...) },
		"go":      func(target string) { d.destination = parsed.Resolve(target) },
		"listen":  func() { d.interactive = true },
		"request": d.request,
	} {
		if err := host.Set(name, value); err != nil {
			return nil, err
		}
	}
	setup, err := d.vm.RunProgram(window())
	if err != nil {
		return nil, err
	}
	install, _ := goja.AssertFunction(setup)
	hooks, err := install(d.vm.GlobalObject(), host)
	if err != nil {
		return nil, err
	}
	d.hooks = hooks.ToObject(d.vm)
	return d, nil
}

func (d *dom) call(hook string, args ...any) (goja.Value, error) {
	function, _ := goja.AssertFunction(d.hooks.Get(hook))
	values := make([]goja.Value, len(args))
	for i, arg := range args {
		values[i] = d.vm.ToValue(arg)
	}
	return function(goja.Undefined(), values...)
}

// maxAsked is how many of a page's requests are noted.
const maxAsked = 3

// request notes that a script asks a server. The target is empty unless it only reads. What a press would send is not noted.
func (d *dom) request(target string) {
	d.requested = true
	if address := d.page.Resolve(target); target != "" && address != "" && !d.frozen && len(d.asked) < maxAsked {
		d.asked = append(d.asked, address)
	}
}

func (d *dom) id(node *html.Node) int {
	id, ok := d.ids[node]
	if !ok && node != nil {
		id, d.ids[node], d.nodes = len(d.nodes), len(d.nodes), append(d.nodes, node)
	}
	return id
}

func (d *dom) allow(markup string) string {
	d.allowance -= len(markup)
	if d.allowance < 0 || d.frozen {
		return ""
	}
	return markup
}

func (d *dom) find(under int, selector string) []any {
	var ids []any
	if matcher, err := cascadia.ParseGroup(selector); err == nil {
		for _, node := range cascadia.QueryAll(d.nodes[under], matcher) {
			ids = append(ids, d.id(node))
		}
	}
	return ids
}

func (d *dom) create(tag string) int {
	tag = strings.ToLower(tag)
	return d.id(&html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))})
}

func (d *dom) attach(parent, child int) {
	node := d.nodes[child]
	for above := d.nodes[parent]; above != nil; above = above.Parent {
		if above == node {
			return
		}
	}
	if d.frozen || child == 0 || isVoid(d.nodes[parent]) {
		return
	}
	if node.Parent != nil {
		node.Parent.RemoveChild(node)
	}
	d.nodes[parent].AppendChild(node)
	d.changed = true
}

// isVoid reports whether an element can have no children; a tree with some cannot be written.
func isVoid(node *html.Node) bool {
	return strings.Contains(" area base br col embed hr img input keygen link meta param source track wbr ", " "+node.Data+" ")
}

func (d *dom) html(id int) string {
	var out strings.Builder
	for child := range d.nodes[id].ChildNodes() {
		_ = html.Render(&out, child) // a Builder takes everything
	}
	return out.String()
}

func (d *dom) setHTML(id int, markup string, keep bool) {
	node := d.nodes[id]
	d.interactive = d.interactive || d.frozen
	if d.frozen || node.Type != html.ElementNode || isVoid(node) {
		return
	}
	for !keep && node.FirstChild != nil {
		node.RemoveChild(node.FirstChild)
	}
	d.insert(node, nil, d.allow(markup))
}

func (d *dom) insert(parent, before *html.Node, markup string) {
	nodes, _ := html.ParseFragment(strings.NewReader(markup), parent) // markup nested too deep adds nothing
	for _, node := range nodes {
		parent.InsertBefore(node, before)
	}
	d.changed = d.changed || len(nodes) > 0
}

func (d *dom) setAttr(id int, name, value string) {
	if node := d.nodes[id]; !d.frozen && node.Type == html.ElementNode {
		setAttr(node, strings.ToLower(name), d.allow(value))
		d.changed = d.changed || name == "href"
	}
}

func setAttr(node *html.Node, name, value string) {
	for i, a := range node.Attr {
		if a.Key == name {
			node.Attr[i].Val = value
			return
		}
	}
	node.Attr = append(node.Attr, html.Attribute{Key: name, Val: value})
}

// flush puts what the running script wrote after it, and reports whether there was any.
func (d *dom) flush() bool {
	markup := string(d.written)
	d.written = nil
	if markup == "" || d.current.Parent == nil {
		return false
	}
	d.insert(d.current.Parent, d.current.NextSibling, markup)
	return true
}

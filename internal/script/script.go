// Package script runs a page's own scripts, without a browser, to read the
// pagers, links and records that they write.
//
// Scripts see a small document and a small jQuery, and nothing of the machine.
// They are interrupted when they take too long, but their memory is not capped,
// so a program that runs strangers' scripts should do it in a child process.
package script

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/net/html"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

const (
	scriptTime   = time.Second
	maxTimeouts  = 2
	maxSource    = 512 << 10
	maxExternals = 10
	maxRetries   = 6 // names that one script may find missing
)

// Page is a response to run.
type Page struct {
	Body             []byte
	URL, ContentType string
	// Wanted is the address of an external script that is run whatever its name, or "".
	Wanted string
}

// Loader returns the source of an external script.
type Loader func(address string) (string, error)

// Outcome is what the scripts did.
type Outcome struct {
	// HTML is the page in UTF-8 with what the scripts wrote, and with an href on
	// each link that only a handler gave. It is nil when nothing changed.
	HTML []byte
	// Redirect is where a script sent the reader.
	Redirect string
	// Items are the records of the page's XML or JSON data, and Next is the
	// address that the data gives for more of them.
	Items []document.Item
	Next  string
	// Requests is set when a script asked a server for data, which it did not get.
	Requests bool
	// Asked holds the addresses of the first few such requests that only read.
	Asked []string
	// Unknown is set when the page has scripts whose effect was not seen.
	Unknown bool
	// Control is set when the page has a "next" or "load more" control that only a browser could work.
	Control bool
	// Problems names the scripts that had to be stopped.
	Problems []string
}

//go:embed window.js
var windowSource string

var window = sync.OnceValue(func() *goja.Program { return goja.MustCompile("window.js", windowSource, false) })

var (
	// pagerFile names the external scripts that are run where they stand. Others
	// are loaded only to find a function that an inline script or a link calls.
	pagerFile   = pattern.New(`(?i)pag[ei]|fenye|list`)
	libraryFile = pattern.New(`(?i)jquery|zepto|bootstrap|swiper|slide|vue|react|angular|layui|polyfill|analytics|gtag|share|vendor|chunk`)
	missingName = pattern.New(`^ReferenceError: ([\w$]+) is not defined`)
)

// external is a script element with a src.
type external struct {
	address, source string
	loaded, ran     bool
}

type run struct {
	*dom
	load      Loader
	externals []*external
	loads     int
	timeouts  int
	outcome   Outcome
}

// Run runs the scripts of a page in order. One that fails is passed over, as in a browser.
func Run(in Page, load Loader) (*Outcome, error) {
	parsed, err := engine.ParsePage(in.Body, in.URL, in.ContentType)
	if err != nil {
		return nil, err
	}
	r := &run{load: load}
	r.dom, err = newDOM(parsed)
	if err != nil {
		return nil, err
	}
	byNode := map[*html.Node]*external{}
	for _, node := range parsed.Scripts {
		if src := engine.Attr(node, "src"); src != "" && !IsLibrary(src) {
			if address := parsed.Resolve(src); address != "" {
				byNode[node] = &external{address: address}
				r.externals = append(r.externals, byNode[node])
			}
		}
	}
	afterSettings, servedControl := false, hasControl(parsed.Root)
	for _, node := range parsed.Scripts {
		if !isJavaScript(node) {
			continue
		}
		r.current = node
		if file := byNode[node]; file != nil && (afterSettings || file.address == in.Wanted || pagerFile.MatchString(fileName(file.address))) {
			r.runExternal(file)
		}
		source := engine.NodeText(node)
		if engine.Attr(node, "src") == "" && len(source) <= maxSource {
			r.runSource(source, mentionsPages(source))
		}
		afterSettings = !r.flush() && countsPages(source)
	}
	r.current = nil
	for r.callHook("pending").ToBoolean() && r.timeouts < maxTimeouts {
		r.attempt(func() error { return r.hook("runPending") }, true)
		r.callHook("dropPending")
	}
	r.outcome.Redirect = r.destination
	r.readIslands()
	r.resolveLinks()
	r.outcome.Unknown = r.outcome.Unknown || r.interactive || slices.ContainsFunc(parsed.Scripts, func(node *html.Node) bool {
		return engine.Attr(node, "type") == "module" || engine.Attr(node, "src") != "" && (byNode[node] == nil || !byNode[node].ran)
	})
	// A pager that a script wrote with no address is on its last page.
	live := r.requested || r.outcome.Unknown && (servedControl || r.interactive)
	r.outcome.Requests, r.outcome.Control = r.requested, live && hasControl(parsed.Root)
	r.outcome.Asked = r.asked
	if r.changed {
		// The page is handed on in UTF-8, but its links' queries are in the charset that it came in.
		for _, link := range parsed.Links {
			if len(link.Href) > utf8.RuneCountInString(link.Href) && strings.Contains(link.Href, "?") && engine.Navigates(link.Href) {
				setAttr(parsed.Elements[link.Element].Node, "href", parsed.Resolve(link.Href))
			}
		}
		var out bytes.Buffer
		if err := html.Render(&out, parsed.Root); err != nil {
			return nil, fmt.Errorf("write the scripted page: %w", err)
		}
		r.outcome.HTML = out.Bytes()
	}
	return &r.outcome, nil
}

// IsLibrary reports whether an external script is named like a library, which knows nothing of the page.
func IsLibrary(address string) bool { return libraryFile.MatchString(fileName(address)) }

func fileName(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return path.Base(address)
}

func isJavaScript(node *html.Node) bool {
	kind := strings.ToLower(engine.Attr(node, "type"))
	return kind == "" || strings.Contains(kind, "javascript") || strings.Contains(kind, "ecmascript")
}

func (r *run) runExternal(file *external) {
	if !file.ran {
		file.ran = true
		r.runSource(r.sourceOf(file), true)
	}
}

func (r *run) sourceOf(file *external) string {
	if !file.loaded && r.loads < maxExternals {
		file.loaded = true
		r.loads++
		// A script that cannot be had defines nothing, as in a browser.
		if source, err := r.load(file.address); err == nil && len(source) <= maxSource {
			file.source = source
		}
	}
	return file.source
}

// htmlComment matches the marks that once hid scripts from browsers without them.
var htmlComment = pattern.New(`(?m)^\s*(<!--|-->).*$`)

// noSourceMaps keeps a comment in a script from making the parser open a file.
var noSourceMaps = parser.WithDisableSourceMaps

// The pages of a site share most of their scripts, so some of those up to keptSource bytes are kept compiled.
const keptPrograms, keptSource = 64, 64 << 10

var programs, _ = lru.New[string, *goja.Program](keptPrograms) // the size is valid

func compile(source string) (*goja.Program, error) {
	if program, isKept := programs.Get(source); isKept {
		return program, nil
	}
	source = strings.Clone(source) // a part of the page would keep all of it alive
	program, err := compileAnew(source)
	if err == nil && len(source) <= keptSource {
		programs.Add(source, program)
	}
	return program, err
}

func compileAnew(source string) (*goja.Program, error) {
	if strings.Contains(source, "<!--") {
		source = htmlComment.ReplaceAllString(source, "")
	}

	tree, err := goja.Parse("", source, noSourceMaps)
	if err != nil {
		return nil, err
	}
	return goja.CompileAST(tree, false)
}

func (r *run) runSource(source string, search bool) {
	if program, err := compile(source); err == nil {
		r.attempt(func() error { _, err := r.vm.RunProgram(program); return err }, search)
	}
}

// attempt runs code. If it lacks a name and search is set, the external script
// that defines the name is run, and then the code again.
func (r *run) attempt(code func() error, search bool) {
	for range maxRetries {
		written := len(r.written)
		err := r.limited(code)
		r.outcome.Unknown = r.outcome.Unknown || err != nil
		exception, ok := errors.AsType[*goja.Exception](err)
		if !ok || !search {
			return
		}
		var message string
		_ = r.limited(func() error { message = exception.Value().String(); return nil }) // a thrown value's toString is the page's code
		name := missingName.FindStringSubmatch(message)
		if name == nil {
			return
		}
		file := r.definer(name[1])
		if file == nil {
			return
		}
		r.written = r.written[:min(written, len(r.written))]
		r.runExternal(file)
	}
}

func (r *run) definer(name string) *external {
	name = regexp.QuoteMeta(name)
	defines := pattern.New(`(function|class)\s+` + name + `\b|\b` + name + `\s*=[^=]`)
	at := slices.IndexFunc(r.externals, func(file *external) bool { return !file.ran && defines.MatchString(r.sourceOf(file)) })
	if at < 0 {
		return nil
	}
	return r.externals[at]
}

var errStopped = fmt.Errorf("a script was stopped after %s", scriptTime)

// limited runs the page's code for at most scriptTime.
func (r *run) limited(code func() error) (err error) {
	if r.timeouts >= maxTimeouts {
		return errStopped
	}
	fired := make(chan struct{})
	timer := time.AfterFunc(scriptTime, func() { r.vm.Interrupt(errStopped); close(fired) })
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("script: %v", cause)
		}
		if !timer.Stop() {
			<-fired
			r.vm.ClearInterrupt()
			r.timeouts++
			if r.timeouts == 1 {
				r.outcome.Problems = append(r.outcome.Problems, errStopped.Error())
			}
			r.written = nil
		}
	}()
	return code()
}

// callHook calls a function of window.js under the time limit.
func (r *run) callHook(name string, args ...any) goja.Value {
	value := goja.Undefined()
	_ = r.limited(func() error {
		result, err := r.call(name, args...)
		if err == nil {
			value = result
		}
		return err
	})
	return value
}

func (r *run) hook(name string, args ...any) error {
	_, err := r.call(name, args...)
	return err
}

// Decode returns the source of an external script. One that names no charset is in its page's.
func Decode(source []byte, contentType string, pageBody []byte, pageType string) string {
	if !strings.Contains(strings.ToLower(contentType), "charset=") {
		contentType = "text/javascript; charset=" + engine.Charset(pageBody, pageType)
	}
	text, _ := engine.Decode(source, contentType)
	return text
}

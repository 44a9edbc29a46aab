package engine

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// This file finds the signs that a script asks the server for links, to fill an empty box in or just below the main content.

var (
	asksServer = pattern.New(`\bfetch\(|XMLHttpRequest|\baxios\b|\.(?:ajax|get|getJSON|post|load)\(`)
	// makesLinks is code that writes an anchor, or puts in markup as the server sends it.
	makesLinks = pattern.New(`<a\s|\.href\s*=|['"]href['"]|\.load\(\s*['"]|\.text\(\)|responseText`)
	namesFiles = pattern.New(`(?i)attachment|download|\bfiles?\b|file_?(?:list|name|url|path)|fujian|附件|adjunt|anexo|вложени`)
	quotesFile = pattern.New(`(?i)\.(?:pdf|docx?|wps|xlsx?|pptx|odt|rtf|ofd|zip|rar|7z)\b|application\\?/(?:pdf|msword|vnd\.)|href=[^>]*download`)
)

// LateLinks is what a script does with such a box.
type LateLinks int

// The findings. A script that does not speak of files more often brings comments or related articles.
const (
	NoLateLinks LateLinks = iota
	SomeLateLinks
	LateFiles
)

// InlineLateLinks returns the most that the page's own scripts do.
func (r *Reading) InlineLateLinks() (found LateLinks) {
	const longestScript = 16 << 10
	if r.page == nil {
		return NoLateLinks
	}
	for _, script := range r.page.Scripts {
		if script.FirstChild == nil || len(script.FirstChild.Data) > longestScript {
			continue
		}
		code := script.FirstChild.Data
		if !asksServer.MatchString(code) || !makesLinks.MatchString(code) {
			continue
		}
		if slices.ContainsFunc(r.vacantBoxes(), func(e *page.Element) bool { return mentionOf(code, e) >= 0 }) {
			found = max(found, lateLinksOf(code))
		}
	}
	return found
}

func lateLinksOf(code string) LateLinks {
	if namesFiles.MatchString(code) {
		return LateFiles
	}
	return SomeLateLinks
}

// LateLinksBy returns what an external script does. It serves a whole site, so only the code around the box's name counts.
func (r *Reading) LateLinksBy(script string) (found LateLinks) {
	const reach = 600 // bytes
	for _, box := range r.vacantBoxes() {
		at := mentionOf(script, box)
		if at < 0 {
			continue
		}
		code := script[max(at-reach, 0):min(at+reach, len(script))]
		if asksServer.MatchString(code) && makesLinks.MatchString(code) {
			found = max(found, lateLinksOf(code))
		}
	}
	return found
}

// FillingScripts returns the addresses of the external scripts that may fill a box. Most pages have empty boxes,
// so it takes one that waits for something, or a script that is named after files.
func (r *Reading) FillingScripts() []string {
	if r.page == nil {
		return nil
	}
	var sources []string
	for _, script := range r.page.Scripts {
		if source := page.Attr(script, "src"); source != "" {
			sources = append(sources, source)
		}
	}
	if len(sources) == 0 {
		return nil
	}
	boxes := r.vacantBoxes()
	if len(boxes) == 0 {
		return nil
	}
	if !slices.ContainsFunc(boxes, r.awaitsContent) {
		sources = slices.DeleteFunc(sources, func(source string) bool { return !namesFiles.MatchString(path.Base(source)) })
	}
	for i, source := range sources {
		sources[i] = r.page.Resolve(source)
	}
	return sources
}

// awaitsContent reports whether an empty box is named after files, stands under a caption, or keeps a part of the page's address.
func (r *Reading) awaitsContent(box *page.Element) bool {
	p := r.page
	isOwnKey := func(a html.Attribute) bool {
		hasFigure := strings.ContainsAny(a.Val, "0123456789")
		return strings.HasPrefix(a.Key, "data-") && hasFigure && (strings.HasPrefix(a.Val, "/") || strings.Contains(path.Base(p.URL), a.Val))
	}
	if namesFiles.MatchString(box.ID+" "+box.Class) || slices.ContainsFunc(box.Node.Attr, isOwnKey) {
		return true
	}
	if box.Stop > box.Start || box.FirstBlock == 0 {
		return false
	}
	above := &p.Blocks[box.FirstBlock-1]
	isCaption := above.Heading > 1 || strings.HasSuffix(above.Text, ":") || strings.HasSuffix(above.Text, "：")
	isUnderCaption := func(image int) bool {
		return p.Elements[image].Start >= above.Start && p.Elements[image].Start <= box.Start
	}
	return isCaption && len(above.Text) <= captionBytes && box.FirstBlock > r.lastOwnBlock() && !slices.ContainsFunc(p.Images, isUnderCaption)
}

// QuotesFile reports whether a server's reply has the name, the type or the link of a document's file.
func QuotesFile(reply []byte) bool { return quotesFile.Regexp().Match(reply) }

// vacantBoxes returns the named elements with no links and next to no text, in or just below the main content.
func (r *Reading) vacantBoxes() (boxes []*page.Element) {
	content := r.contentBox()
	if content == 0 {
		return nil
	}
	p := r.page
	for i := content + 1; i < len(p.Elements) && p.Elements[i].FirstBlock <= p.Elements[content].EndBlock+controlsBelow; i++ {
		e := &p.Elements[i]
		isFillable := slices.Contains([]atom.Atom{atom.Div, atom.Section, atom.Ul, atom.Ol, atom.Tbody, atom.Td, atom.P}, e.Tag)
		isVacant := e.Links() == 0 && e.Stop-e.Start <= captionBytes
		isNamed := e.ID != "" || e.Class != ""
		if isFillable && isVacant && isNamed && !e.In(page.Chrome|page.Header|page.Related) {
			boxes = append(boxes, e)
		}
	}
	return boxes
}

// mentionOf returns where code has an element's id, as a string, a selector or a variable, or a selector of its class. It is -1 if it has not.
func mentionOf(code string, e *page.Element) int {
	var uses []string
	if id := page.Attr(e.Node, "id"); id != "" {
		uses = append(uses, id+`"`, id+`'`, id+".")
	}
	for class := range strings.FieldsSeq(page.Attr(e.Node, "class")) {
		uses = append(uses, "."+class+`"`, "."+class+`'`)
	}
	for _, use := range uses {
		if at := strings.Index(code, use); at >= 0 {
			return at
		}
	}
	return -1
}

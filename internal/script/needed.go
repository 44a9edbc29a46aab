package script

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"github.com/actalib/acta/extract/engine"
	"github.com/actalib/acta/extract/pattern"
)

// maxPagerScript is the size above which an inline script is an application, not a pager.
const maxPagerScript = 16 << 10

var (
	// pageCount follows the "age" of a name such as countPage or createPageHTML:
	// a value or an argument of two or more.
	pageCount = pattern.New(`^\w*\s*(=\s*(parseInt\()?|\(([^()]*,)?\s*)['"]?([2-9]|[1-9]\d+)['"]?\s*([,;)/\r\n]|$)`)
	pagerName = pattern.New(`(?i)(count|total|create|show|all|max)_?page|page_?(count|total|html|nav|bar|num|r\b|s\b)`)
	fileSigns = []string{".pdf", ".doc", ".wps", ".xls", ".ofd", ".zip", "down"}
	fileLink  = pattern.New(`\.(pdf|docx?|wps|xlsx?|ofd|zip)\b\s*([^=\s]|$)|down_?(load)?_?(file|att)|download\(`)
)

// Present reports, without parsing, whether a page has any script or handler.
func Present(body []byte) bool {
	for range scripts(body) {
		return true
	}
	return bytes.Contains(body, []byte("onclick")) || bytes.Contains(body, []byte("onClick")) || bytes.Contains(body, []byte("javascript:"))
}

// MayPage reports, without parsing, whether a script says that there are several
// pages, or holds rows as XML.
func MayPage(body []byte) bool {
	for source := range scripts(body) {
		if len(source) <= maxPagerScript && countsPages(string(source)) || bytes.Contains(source[:min(len(source), 200)], []byte("<datastore")) {
			return true
		}
	}
	return false
}

// MayExtend reports whether scripts could give an article further pages or
// links to files. Most articles have scripts, and few of those do.
func MayExtend(p *engine.Page) bool {
	for _, element := range p.Scripts {
		if element.FirstChild == nil || strings.Contains(engine.Attr(element, "type"), "json") {
			continue
		}
		source := element.FirstChild.Data
		// WordPress's max_num_pages counts the pages of a list of posts beside the article.
		isPager := countsPages(source) && !strings.Contains(source, "max_num_pages")
		writesFileLink := len(source) < 4<<10 && strings.Contains(source, "document.write") && namesFile(source)
		if isPager || writesFileLink {
			return true
		}
	}
	for _, element := range p.Handlers {
		handler := engine.Attr(p.Elements[element].Node, "onclick")
		if namesFile(handler[:min(len(handler), 200)]) {
			return true
		}
	}
	return false
}

// namesFile reports whether code names a file to download. Most code lacks the
// letters that the slow pattern needs.
func namesFile(code string) bool {
	code = strings.ToLower(code)
	return slices.ContainsFunc(fileSigns, func(sign string) bool { return strings.Contains(code, sign) }) && fileLink.MatchString(code)
}

// scripts yields the source of each script element.
func scripts(body []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, name := range []string{"script", "SCRIPT"} {
			for rest := body; ; {
				var source []byte
				_, after, found := bytes.Cut(rest, []byte("<"+name))
				if !found {
					break
				}
				_, after, _ = bytes.Cut(after, []byte(">"))
				source, rest, _ = bytes.Cut(after, []byte("</"+name))
				if !yield(source) {
					return
				}
			}
		}
	}
}

func mentionsPages(source string) bool {
	return strings.Contains(source, "Pag") || strings.Contains(source, "pag") || strings.Contains(source, "fenye") || strings.Contains(source, "document.write")
}

// countsPages reports whether a script says that there are several pages.
func countsPages(source string) bool {
	if len(source) > maxPagerScript {
		return false
	}
	for at := 0; ; {
		next := strings.Index(source[at:], "ge")
		if next < 0 {
			return false
		}
		at += next + len("ge")
		if at < 4 || source[at-3] != 'a' || source[at-4]|0x20 != 'p' {
			continue
		}
		after := source[at:min(len(source), at+100)]
		if pageCount.MatchString(after) && pagerName.MatchString(source[max(0, at-12):min(len(source), at+7)]) {
			return true
		}
	}
}

// OpensRows reports whether a link as long as a title leads somewhere only by script.
func OpensRows(p *engine.Page) bool {
	return slices.ContainsFunc(p.Links, func(link engine.Anchor) bool {
		e := &p.Elements[link.Element]
		isTitle := e.Stop-e.Start >= shortestTitle && e.Within&(engine.Chrome|engine.Header) == 0
		return isTitle && !engine.Navigates(link.Href) && takesArgument.MatchString(link.Href+engine.Attr(e.Node, "onclick"))
	})
}

// shortestTitle tells a row's title from a button's label, in bytes.
const shortestTitle = 24

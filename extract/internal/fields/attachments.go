package fields

import (
	"net/url"
	"path"
	"strings"

	"github.com/actalib/acta/document"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
)

var (
	fileExtensions = lexicon.Table("file")
	downloadCue    = lexicon.Cue("download")
	moreWords      = lexicon.Table("more")
)

// IsFile reports whether an address or a name ends in the extension of a
// document file, in its path or in a value of its query.
func IsFile(address string) bool { return fileName(address) != "" }

func fileName(address string) string {
	for part := range strings.FieldsFuncSeq(address, func(r rune) bool { return r == '?' || r == '&' || r == '#' || r == ';' }) {
		if ext := path.Ext(part); len(ext) > 1 && len(ext) <= 5 && fileExtensions()[strings.ToLower(ext[1:])] != "" && !strings.HasSuffix(path.Dir(part), ":") {
			return part[strings.LastIndexAny(part, "/=")+1:]
		}
	}
	return ""
}

// Attachments returns the files linked or embedded between two offsets of the page's text.
func Attachments(p *page.Page, from, to int) []document.Attachment {
	var found []document.Attachment
	index := map[string]int{}
	add := func(element int, href, name string) {
		e := &p.Elements[element]
		if e.Stop < from || e.Start > to || e.Within&(page.Menu|page.Footer|page.Comment|page.Advert) != 0 {
			return
		}
		named, served := IsFile(name) && !strings.Contains(name, "/"), downloadCue(href) && strings.Contains(href, "?") && name != ""
		if !IsFile(href) && !named && !served {
			return
		}
		address := p.Resolve(href)
		if title := page.Squeeze(page.Attr(e.Node, "title")); name == "" || lexicon.Look(moreWords(), name) != "" && title != "" {
			name = title
		}
		if name == "" {
			name, _ = url.PathUnescape(fileName(href))
		}
		if at, seen := index[address]; seen && len(name) > len(found[at].Name) && name != fileName(href) {
			found[at].Name = name
		} else if !seen && address != "" && address != p.URL {
			index[address] = len(found)
			found = append(found, document.Attachment{URL: address, Name: name})
		}
	}
	for _, link := range p.Links {
		if e := &p.Elements[link.Element]; e.Stop >= from && e.Start <= to {
			add(link.Element, link.Href, page.Squeeze(p.TextOf(link.Element)))
		}
	}
	for _, frame := range p.Frames {
		node := p.Elements[frame].Node
		add(frame, page.Attr(node, "src")+page.Attr(node, "data"), "")
	}
	return found
}

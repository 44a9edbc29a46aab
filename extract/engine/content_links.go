package engine

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/actalib/acta/extract/internal/fields"
	"github.com/actalib/acta/extract/internal/lexicon"
	"github.com/actalib/acta/extract/internal/page"
	"github.com/actalib/acta/extract/pattern"
)

// ContentLink is a link in or just below a page's main content.
type ContentLink struct {
	// URL is empty for a link that only a script follows.
	URL, Text, XPath string
	// NamesFile is set when its words or its markup announce a file.
	NamesFile bool
}

const (
	// filesBelow is how many blocks below the content a box of files may stand.
	filesBelow = 30
	// controlsBelow is the same for buttons, and longestLabel the bytes of their text.
	controlsBelow, longestLabel = 5, 300
	// captionBytes is how far after a link its format and size are written.
	captionBytes = 40
	// longestViewerScript is the bytes of a script that only shows a file.
	longestViewerScript = 2 << 10
)

var (
	fileCaption = pattern.New(`(?i)\b(?:pdf|docx?|xlsx?|odt|rtf|zip|rar)\b|\d\s?(?:[km]i?b|[км]б)(?:\PL|$)`)
	fileFolder  = pattern.New(`(?i)\.(?:pdf|docx?|xlsx?|odt|zip)/`)
	fetchCue    = lexicon.Cue("fetch")
	fetchWords  = lexicon.Table("fetch")
)

// NamesContent reports whether a link's text says what the file holds, unlike "Download" or "PDF".
func NamesContent(text string) bool {
	rest := lexicon.Fold(fileCaption.ReplaceAllString(text, ""))
	return strings.Trim(rest, "0123456789") != "" && fetchWords()[rest] == ""
}

// ContentLinks returns the links of the main content, and those below it that announce a file.
func (r *Reading) ContentLinks() []ContentLink {
	p := r.page
	if p == nil {
		return nil
	}
	first, last := slices.Index(r.keep, true), len(r.keep)-1
	for first >= 0 && !r.keep[last] {
		last--
	}
	var links []ContentLink
	for _, link := range p.Links {
		e := &p.Elements[link.Element]
		isNear := e.FirstBlock >= first && e.FirstBlock <= last+filesBelow
		if !isNear || e.Hidden || e.Within&(page.Chrome|page.Header) != 0 {
			continue
		}
		isContent := first >= 0 && e.FirstBlock <= last+controlsBelow // a line that is only a link is seldom kept
		namesFile := announcesFile(p, link)
		if !isContent && !namesFile {
			continue
		}
		found := ContentLink{URL: p.Resolve(link.Href), Text: page.Squeeze(p.TextOf(link.Element)), NamesFile: namesFile}
		switch {
		case found.URL == p.URL:
		case found.URL != "":
			links = append(links, found)
		// Outside a table of files, a mere icon offers the page itself as a PDF.
		case namesFile && callsScript(e, link.Href) && (found.Text != "" || p.Elements[e.Parent].Tag == atom.Td):
			found.XPath = page.XPath(e.Node)
			links = append(links, found)
		}
	}
	return slices.Concat(links, fileControls(p, first, last+controlsBelow), unlinkedFiles(p, first, last+controlsBelow))
}

// quotedFile is a file's address in a script.
var quotedFile = pattern.New(`(?i)['"]([^'"\s+<>]+[^'"\s+<>/]\.(?:pdf|docx?|ofd))['"]`)

// unlinkedFiles returns the files that the choices of a select, or a viewer's script, name between two blocks.
func unlinkedFiles(p *page.Page, first, last int) (links []ContentLink) {
	add := func(address, text string) {
		if address = p.Resolve(address); address != "" {
			links = append(links, ContentLink{URL: address, Text: text, NamesFile: true})
		}
	}
	for i := range p.Elements {
		e := &p.Elements[i]
		isWrapper := e.Tag == atom.Body || e.Tag == atom.Html || i == 0
		if isWrapper || e.EndBlock <= first || e.FirstBlock > last || isOutOfContent(e) {
			continue
		}
		for child := range e.Node.ChildNodes() {
			switch {
			case child.DataAtom == atom.Script && child.FirstChild != nil && len(child.FirstChild.Data) < longestViewerScript:
				for _, match := range quotedFile.FindAllStringSubmatch(child.FirstChild.Data, -1) {
					if strings.Contains(match[1], "/") { // a bare name is a label, or a part of an address
						add(match[1], "")
					}
				}
			case child.DataAtom == atom.Select:
				for option := range child.Descendants() {
					if value := page.Attr(option, "value"); fields.IsFile(value) {
						add(value, NodeText(option))
					}
				}
			}
		}
	}
	return links
}

// fileControls returns what gives a file and is no link, between two blocks: an embedded file, or a control that announces one.
func fileControls(p *page.Page, first, last int) (controls []ContentLink) {
	for i := range p.Elements {
		e := &p.Elements[i]
		isNear := e.FirstBlock >= first && e.FirstBlock <= last
		isBare := len(e.Node.Attr) == 0 && e.Tag != atom.Button
		if !isNear || isBare || e.Tag == atom.A || isOutOfContent(e) {
			continue
		}
		if e.Tag == atom.Embed || e.Tag == atom.Object {
			if fileCaption.MatchString(page.Attr(e.Node, "type")) {
				controls = append(controls, ContentLink{URL: p.Resolve(page.Attr(e.Node, "src") + page.Attr(e.Node, "data")), NamesFile: true})
			}
			continue
		}
		address := addressOfControl(e)
		isPressed := submits(e) || callsScript(e, "")
		if address == "" && !isPressed || e.Links() > 0 || e.Stop-e.Start > longestLabel {
			continue
		}
		label := page.Squeeze(p.TextOf(i) + page.Attr(e.Node, "value"))
		switch {
		case !fetchCue(label) && !fileCaption.MatchString(label):
		case address != "":
			controls = append(controls, ContentLink{URL: p.Resolve(address), Text: label, NamesFile: true})
		default:
			controls = append(controls, ContentLink{XPath: page.XPath(e.Node), Text: label, NamesFile: true})
		}
	}
	return slices.DeleteFunc(controls, func(c ContentLink) bool { return c.URL == p.URL || c.URL+c.XPath == "" })
}

// submits reports whether a control sends its form.
func submits(e *page.Element) bool {
	kind := page.Attr(e.Node, "type")
	return kind == "submit" || kind == "" && e.Tag == atom.Button && e.Node.Parent.DataAtom == atom.Form
}

var openedAddress = pattern.New(`(?:\bopen\(|location(?:\.href)?\s*=)\s*['"]([^'"]+)['"]\s*(?:[,;)]|$)`)

// addressOfControl returns the address that a control's handler or data attribute spells out, or "".
func addressOfControl(e *page.Element) string {
	for _, attribute := range e.Node.Attr {
		switch attribute.Key {
		case "data-url", "data-href", "data-file":
			return attribute.Val
		case "onclick":
			if match := openedAddress.FindStringSubmatch(attribute.Val); match != nil {
				return match[1]
			}
		}
	}
	return ""
}

// callsScript reports whether a link's handler says which thing it wants, unlike window.print().
func callsScript(e *page.Element, href string) bool {
	code := page.Attr(e.Node, "onclick") + href
	return strings.Contains(code, "('") || strings.Contains(code, `("`) || numberArgument.MatchString(code)
}

var numberArgument = pattern.New(`\([1-9]`)

// AnnouncesFile reports whether a link's address, words or markup say that it gives a file.
func AnnouncesFile(p *Page, link Anchor) bool {
	return fields.IsFile(link.Href) || announcesFile(p, link)
}

func announcesFile(p *page.Page, link page.Link) bool {
	e := &p.Elements[link.Element]
	after, _, _ := strings.Cut(lexicon.Head(p.Text[e.Stop:], captionBytes), "\n")
	words := lexicon.Head(p.TextOf(link.Element), 300) + " " + page.Attr(e.Node, "title")
	markup := page.Attr(e.Node, "type") + " " + e.Class
	if e.End > link.Element+1 {
		icon := &p.Elements[link.Element+1]
		markup += " " + icon.Class + " " + page.Attr(icon.Node, "alt") + " " + path.Base(page.Attr(icon.Node, "src"))
	}
	hasAttribute := page.HasAttr(e.Node, "download")
	return hasAttribute || fetchCue(words) || fileFolder.MatchString(link.Href) || fileCaption.MatchString(words+" "+after+" "+markup)
}

// ContentFrames returns the addresses of the frames that are not part of the site's chrome.
func (r *Reading) ContentFrames() []string {
	if r.page == nil {
		return nil
	}
	var addresses []string
	for _, frame := range r.page.Frames {
		e := &r.page.Elements[frame]
		isFrame := e.Tag == atom.Iframe || e.Tag == atom.Frame
		address := r.page.Resolve(page.Attr(e.Node, "src"))
		if isFrame && !isOutOfContent(e) && address != "" && address != r.page.URL {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// Embeds reports whether the page holds a frame or an embedded object, such as a video player.
func (r *Reading) Embeds() bool {
	if r.page == nil {
		return false
	}
	for node := range r.page.Root.Descendants() {
		if node.DataAtom == atom.Video || node.DataAtom == atom.Audio {
			return true
		}
	}
	return len(r.page.Frames) > 0
}

func isOutOfContent(e *page.Element) bool { return e.Hidden || e.Within&(page.Chrome|page.Header) != 0 }

package xmltree

import (
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// Declaration opens a document that Markup wrote.
const Declaration = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"

// deepest keeps the output within the 256 levels that libxml2 reads by default.
const deepest = 250

// Markup returns a node as well-formed XML. Characters that XML forbids are
// dropped from text and become _ in names. The elements of an HTML tree are in
// no namespace, so that plain XPath finds them in any tool.
func Markup(n *html.Node) string {
	w := writer{prefixes: map[string]string{}}
	if n.Type != html.DocumentNode {
		return w.top(n)
	}
	var parts []string
	for child := range n.ChildNodes() {
		parts = append(parts, w.top(child))
	}
	return strings.Join(parts, "\n")
}

type writer struct {
	strings.Builder
	// prefixes holds the namespaces that are used, and declared on no element that is being written.
	prefixes map[string]string
}

// top writes a node and then declares on it the prefixes that turned out to be used.
func (w *writer) top(n *html.Node) string {
	w.Reset()
	clear(w.prefixes)
	w.node(n, 0, nil)
	markup := w.String()
	if len(w.prefixes) == 0 {
		return markup
	}
	declarations := ""
	for _, prefix := range slices.Sorted(maps.Keys(w.prefixes)) {
		declarations += " xmlns:" + prefix + `="` + attributeEscaper.Replace(legal(w.prefixes[prefix])) + `"`
	}
	at := strings.IndexAny(markup, " />")
	return markup[:at] + declarations + markup[at:]
}

var (
	textEscaper      = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attributeEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;")
)

func (w *writer) node(n *html.Node, depth int, declared []string) {
	switch n.Type {
	case html.TextNode:
		w.WriteString(textEscaper.Replace(legal(n.Data)))
	case html.CommentNode:
		w.WriteString(comment(legal(n.Data)))
	case html.RawNode:
		w.WriteString("<?" + strings.TrimSpace(legal(n.Data)) + "?>")
	case html.ElementNode:
		w.element(n, depth, declared)
	}
}

func (w *writer) element(n *html.Node, depth int, declared []string) {
	attributes := slices.DeleteFunc(slices.Clone(n.Attr), func(a html.Attribute) bool {
		prefix, declares := declaredPrefix(a.Key)
		if declares && isURI(n.Namespace) && (prefix == "" || isURI(a.Val)) {
			declared = append(slices.Clip(declared), prefix)
			return false
		}
		return declares
	})
	name := w.name(n.Data, n.Namespace, declared)
	w.WriteString("<" + name)
	written := map[string]bool{}
	for _, a := range attributes {
		key := a.Key
		if _, declares := declaredPrefix(key); !declares {
			key = w.name(key, a.Namespace, declared)
		}
		if !written[key] {
			written[key] = true
			w.WriteString(" " + key + `="` + attributeEscaper.Replace(legal(a.Val)) + `"`)
		}
	}
	// Past the deepest level, an element's children follow it.
	closed := n.FirstChild == nil || depth >= deepest && Top(n) != nil
	if closed {
		w.WriteString("/")
	}
	w.WriteString(">")
	for child := range n.ChildNodes() {
		w.node(child, depth+1, declared)
	}
	if !closed {
		w.WriteString("</" + name + ">")
	}
}

// isURI tells a namespace from the words "svg" and "math", with which HTML trees mark foreign elements.
func isURI(namespace string) bool { return strings.Contains(namespace, ":") }

// name returns a legal name, and notes its prefix.
func (w *writer) name(name, namespace string, declared []string) string {
	prefix, local, prefixed := strings.Cut(name, ":")
	if name == "xml:lang" {
		return name
	}
	hasBothParts := prefixed && prefix != "" && local != ""
	isReserved := prefix == "xml" || prefix == "xmlns"
	if !hasBothParts || isReserved {
		return legalName(name)
	}
	prefix = legalName(prefix)
	if !slices.Contains(declared, prefix) && w.prefixes[prefix] == "" {
		if !isURI(namespace) {
			namespace = "urn:prefix:" + url.PathEscape(prefix)
		}
		w.prefixes[prefix] = namespace
	}
	return prefix + ":" + legalName(local)
}

// legalName keeps to the letters that every edition of XML 1.0 allows in a name.
func legalName(name string) string {
	const longest = 1000
	name = strings.Map(func(r rune) rune {
		isASCII := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
		isLatin := r >= 'À' && r <= 'ÿ' && unicode.IsLetter(r)
		isRussian := r >= 'А' && r <= 'я'
		isChinese := r >= 0x4e00 && r <= 0x9fa5
		isAlphanumeric := isASCII || isLatin || isRussian || isChinese
		if isAlphanumeric || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, name[:min(len(name), longest)])
	if name == "" || strings.ContainsRune("0123456789-.", rune(name[0])) {
		return "_" + name
	}
	return name
}

// legal drops the characters that XML 1.0 forbids.
func legal(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\f' || r == '\v':
			return ' '
		case r < ' ' && r != '\t' && r != '\n' && r != '\r', r == 0xfffe, r == 0xffff:
			return -1
		}
		return r
	}, text)
}

func comment(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "--", "- -"), "--", "- -")
	if strings.HasSuffix(text, "-") {
		text += " "
	}
	return "<!--" + text + "-->"
}
